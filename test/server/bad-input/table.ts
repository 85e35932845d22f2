// Every public function and method of `wayfield/server`, `wayfield/server/colyseus` and `wayfield/client`.

import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';
import { PathGrid, Route, SightGrid } from 'wayfield';
import { AoiManager, createServer, createZinxServer, FrameReader, Router, Zones, zinxMessages } from 'wayfield/server';
import { AoiViews } from 'wayfield/server/colyseus';
import {
  also,
  anything,
  between,
  choice,
  count,
  finite,
  flag,
  integer,
  number,
  optional,
  options,
  type Parameters,
  type Probe,
  record,
  refused,
  typed,
} from '../../support/bad-input.ts';
import { useColyseus } from '../colyseus/single-process.ts';
import { at, describeEntities, describeView, Stage } from '../world/stage.ts';
import * as shapes from './shapes.ts';

const { bytes, coordinate, distance, framing, hook, id, json, point, position, text, textBut, zoneName } = shapes;
const colyseus = useColyseus();

function disposedWorld() {
  const { world } = new Stage();
  world.dispose();
  return world;
}

const world = () => also(typed(new Stage().world), () => [{ value: disposedWorld(), isDisposed: true } as Probe]);

const serverFields = {
  host: textBut('127.0.0.1', ''),
  port: integer(0, 0, 65_535),
  wsPort: integer(0, 0, 65_535),
  httpServer: typed(createHttpServer()),
  path: textBut('/play', 'play', '/?a'),
  framing,
  pingIntervalMs: shapes.limit,
  ...shapes.guardFields,
};

const [low, high] = [integer(0, -1e15, 1e15), integer(9, 1, 1e15)];
const cells = integer(3, 1, 9);
const gridFields = { minX: low, maxX: high, cntsX: cells, minY: low, maxY: high, cntsY: cells };
const optionalAll = (fields: Parameters) => options(fields).fields;

/** An older name cannot be given beside its new one, so test/client/deprecated-durations.test.ts probes it. */
const deprecated = { good: undefined, probes: () => [] };

export const FUNCTIONS: Record<string, () => Parameters> = {
  encodeFrame: () => ({ framing, id: id(1), body: bytes }),
  'new FrameReader': () => ({ framing, maxBodyBytes: count(9) }),
  'new Router': () => ({}),
  createServer: () => ({ options: optional(options({ router: typed(new Router()), ...serverFields })) }),
  createZinxServer: () => ({
    options: optional(
      options({ ...serverFields, grid: record(gridFields), spawn: hook, onStart: hook, onStop: hook, onError: hook }),
    ),
  }),
  'new AoiManager': () => gridFields,
  'new World': () => {
    const freed = new PathGrid(1, 1);
    freed.dispose();
    const fields = {
      grid: also(typed(new PathGrid(4, 4)), () => [{ value: freed, isDisposed: true } as Probe]),
      ...optionalAll({
        tickRate: between(20, 1, 1000),
        range: distance(0.5, 5e14),
        leaveRange: distance(0.5, 1e15),
        searchBudget: number(9, (value) => value > 0 && Math.floor(value) === value, 0),
        routes: shapes.routeOptions,
        hideRoutes: flag(true),
        profiles: typed({}, 'object'),
        reconnectGraceMs: distance(9),
        reconnectGrace: deprecated,
        joinTimeoutMs: distance(9),
        joinTimeout: deprecated,
        steering: flag(true),
        prediction: flag(true),
        inputDelayMs: distance(9, 500),
        maxResendBytes: distance(9),
        maxChatBytesPerSecond: distance(9),
        maxChatLength: distance(9),
        maxChatsPerSecond: distance(9),
        join: hook,
        allowMove: hook,
        allowChase: hook,
        random: hook,
        sight: typed(new SightGrid(2, 2)),
        filterChat: hook,
      }),
    };
    return { options: record(fields, true) };
  },
  'new Zones': () => ({ options: optional(options({ join: hook, joinTimeoutMs: distance(9) })) }),
  serveWorld: () => ({ world: world(), router: typed(new Router()) }),
  'new AoiViews': () => {
    const bounds = record({ minX: coordinate, minY: coordinate, maxX: coordinate, maxY: coordinate });
    const rest = optionalAll({ leaveRange: distance(1, 1e15), shape: choice('square'), bounds, position: hook });
    const walls = optionalAll({
      sight: typed(new SightGrid(2, 2)),
      tileSize: number(2, (size) => size > 0 && size <= 1e15, 0),
    });
    return { options: record({ range: distance(1, 1e15), ...rest, ...walls }, true) };
  },
  hostZone: () => {
    const rest = {
      namespace: zoneName,
      accept: hook,
      carry: hook,
      onReplaced: hook,
      transferTimeoutMs: integer(9, 1, 600_000),
      ...shapes.guardFields,
    };
    return { world: world(), options: record({ name: zoneName, ...optionalAll(rest) }, true) };
  },
  'new WorldClient': () => {
    const pause = distance(9, 3_600_000);
    const pauses = options({ minDelayMs: pause, maxDelayMs: pause }, false);
    const reconnect = {
      good: false,
      probes: (name) => pauses.probes(name).filter(({ value }) => value !== true),
    };
    const transport = { ...hook, good: undefined };
    const rest = {
      transport,
      join: json,
      reconnect,
      timeoutMs: distance(9),
      timeout: deprecated,
      delayMs: distance(9, 1000),
      delay: deprecated,
      leaves: choice('drawn'),
      prediction: record({ PathGrid: typed(PathGrid), heightAt: optional(hook) }, true),
      now: hook,
    };
    return { options: record({ url: text('ws://127.0.0.1:1'), ...optionalAll(rest) }, true) };
  },
  webSocketTransport: () => ({ url: text('ws://127.0.0.1:1'), options: optional(options({ framing })) }),
  zoneTransport: () => ({
    colyseus: typed({ joinById() {} }),
    firstZone: zoneName,
    options: optional(options({ namespace: zoneName })),
  }),
};

/** An object in use. */
export interface Subject {
  object: object;
  methods: Record<string, Parameters>;
  /** What a refused call must leave as it was. */
  inspect?(): unknown;
  /** Its members that the typings do not show. */
  hidden?: string[];
  /** After `end`, every method but those that it `spares` throws the `error`. */
  ending?: { end(): unknown; error: string; spares: string[] };
}

const bare = (names: string) => Object.fromEntries(names.split(' ').map((name) => [name, {}]));
const disposal = (object: Disposable, spares = '') => ({
  end: () => object[Symbol.dispose](),
  error: 'the object has been disposed',
  spares: spares.split(' '),
});

/** A player who watches an NPC. A refused call must change neither the world nor what the client is told. */
async function scene() {
  const stage = new Stage();
  const npc = stage.world.spawn({ ...at(2, 2), state: { hp: 1 } });
  const guest = await stage.join(at(3, 3));
  const inspect = () => {
    stage.step();
    const entities = stage.world.entities();
    const motions = entities.map(({ isMoving, speed, profile }) => [isMoving, speed, profile]);
    return [describeEntities(entities), motions, describeView(guest.client, stage.world.tick), guest.news()];
  };
  return { ...guest, world: stage.world, npc, inspect };
}

/** An entity is refused as its own target, and so is one of another world that has the same id as one here. */
const notAnother = (self: object) => (name: string) =>
  [self, new Stage().world.spawn(at(1, 1))].map((value) => refused(TypeError, name, value, '[object Object]'));

const int32 = integer(1, -(2 ** 31), 2 ** 31 - 1);
const float = number(1, () => true);
const zinxPosition = options({ x: float, y: float, z: float, v: float });
const codec = (name: string, fields: Parameters) => () => ({
  object: zinxMessages[name],
  methods: { encode: { message: options(fields) }, decode: { body: bytes } },
});
const serverMethods = bare('router connections listen close');

export const SUBJECTS: Record<string, () => Subject | Promise<Subject>> = {
  async World() {
    const { world, npc, player, inspect } = await scene();
    const stranger = await scene();
    const centre = point(coordinate);
    const admission = {
      ...shapes.spawnFields,
      privateState: optional(shapes.state),
      token: textBut('t', ''),
      data: anything(1),
      account: anything(1),
      carried: anything(1),
    };
    const foreign = (value: object) => (name: string) => [refused(TypeError, name, value, '[object Object]')];
    const methods = {
      ...bare('grid tickRate tick entities players step start stop'),
      on: { event: choice('tick'), listener: hook },
      spawn: { options: record(shapes.spawnFields, true) },
      admit: { admission: record(admission, true) },
      entity: { id: id(1) },
      visibleTo: { player: also(typed(player), foreign(stranger.player)) },
      within: { centre, radius: distance(5), options: optional(options({ instance: id(1) })) },
      nearest: {
        centre,
        options: optional(options({ count: count(2), maxDistance: distance(5), filter: hook, instance: id(1) })),
      },
      say: {
        text: text('hi'),
        options: optional(
          options({
            from: also(typed(npc), foreign(stranger.npc)),
            scope: choice('all'),
            to: optional(typed(undefined, 'array')),
          }),
        ),
      },
      addArea: {
        shape: also(typed([at(0, 0), at(1, 1)], 'object', 'array'), (name) => [
          refused(RangeError, `${name}.length`, [at(0, 0)], '1'),
          refused(RangeError, `${name}[1].y`, [at(0, 0), at(0, NaN)], 'NaN'),
          refused(TypeError, `${name}.minX`, { x: 1, y: 1 }, 'undefined'),
        ]),
        listeners: optional(options({ enter: hook, appear: hook, leave: hook })),
      },
      after: { seconds: distance(9), callback: hook },
      every: { seconds: distance(9), callback: hook },
      save: { options: optional(options({ carry: hook })) },
      connect: { link: typed({ send() {}, close() {} }), context: anything(1) },
    };
    // It needs an empty world, so its bad input is in ../world/saving.test.ts.
    const hidden = ['restore'];
    return { object: world, methods, inspect, hidden, ending: disposal(world, 'grid tickRate tick stop connect') };
  },
  Zones() {
    const zones = new Zones();
    const methods = {
      ...bare('all'),
      on: { event: choice('abandon'), listener: hook },
      host: {
        world: typed(new Stage().world),
        options: record({ name: zoneName, ...optionalAll({ accept: hook, carry: hook }) }, true),
      },
      get: { name: text('cave') },
      connect: { link: typed({ send() {}, close() {} }), context: anything(1) },
    };
    return { object: zones, methods, inspect: () => zones.all(), ending: disposal(zones, 'connect') };
  },
  async Entity() {
    const { npc, entity, inspect } = await scene();
    const spares = 'instance target isInReach id x y facing state route isMoving isRemoved player remove';
    const far = (name: string) => [
      refused(RangeError, `each point of ${name}`, Route.through([at(0, 1e15)]), `${1e15}`),
    ];
    const methods = {
      ...bare(spares),
      speed: { speed: distance(3, 1e15) },
      profile: { profile: shapes.profile },
      hidesRoute: { hidesRoute: flag(true) },
      emit: { name: text('hit'), data: json },
      face: { direction: point(finite(5)) },
      setState: { changes: shapes.state },
      setSight: { sight: options(shapes.sightFields) },
      goTo: { to: point(finite(5)), options: optional(shapes.routeOptions) },
      follow: { route: also(typed(Route.through([at(0, 0), at(4, 4)])), far) },
      steer: { direction: point(finite(1)) },
      body: { body: shapes.body },
      chase: {
        options: optional(
          options({
            target: also(typed(entity), notAnother(npc)),
            range: distance(1),
            among: choice('all'),
            reach: distance(1, 2.5e14),
            giveUpRange: distance(9),
          }),
        ),
      },
      wander: {
        options: optional(options({ home: point(position), radius: distance(3, 2.5e14), rest: distance(1, 2.5e14) })),
      },
      stop: {},
      moveTo: { x: position, y: position },
      teleport: { x: position, y: position },
    };
    const ending = { end: () => npc.remove(), error: 'entity 1 has been removed', spares: spares.split(' ') };
    return { object: npc, methods, inspect, ending };
  },
  async Player() {
    const { player, npc, inspect } = await scene();
    const entity = also(typed(npc), notAnother(player.entity));
    const methods = {
      reveal: { entity },
      unreveal: { entity },
      ...bare('entity data token context account isConnected isArriving privateState release'),
      setPrivateState: { changes: shapes.state },
      send: { name: text('loot'), data: json },
      kick: { reason: text('bye') },
    };
    return { object: player, methods, inspect, hidden: ['attach', 'detach', 'withdraw', 'handle'] };
  },
  async Session() {
    const { world, inspect } = await scene();
    return { object: world.connect({ send() {}, close() {} }), methods: { receive: { bytes }, close: {} }, inspect };
  },
  async WorldClient() {
    const { client, inspect } = await scene();
    const methods = {
      ...bare('status zone entities self grid privateState tickRate lastTick tick connect stop close'),
      on: { event: choice('enter'), listener: hook },
      update: { tick: optional(finite(1)) },
      goTo: { to: point(finite(5)) },
      steer: { direction: point(finite(1)) },
      say: { text: text('hi'), scope: optional(choice('all')) },
      send: { name: text('buy'), data: json },
    };
    return { object: client, methods, inspect };
  },
  async RemoteEntity() {
    const { client, inspect } = await scene();
    const poseAt = { tick: finite(1), out: optional(typed({}, 'object', 'array')) };
    const methods = { ...bare('id x y z dx dy dz state route isMoving'), poseAt };
    return {
      object: client.self,
      methods,
      inspect,
      hidden: ['update', 'setPrediction', 'snap', 'move', 'step', 'setStride', 'rest', 'face', 'change'],
    };
  },
  Router() {
    const router = new Router();
    const heard = [];
    const hear = () => heard.push('a call');
    const connection = typed({ isOpen: true }, 'object', 'array');
    router.on(1, hear);
    for (const add of ['onStart', 'onStop', 'onRefuse', 'onError']) router[add](hear);
    const methods = {
      on: { id: id(2), handler: hook },
      off: { id: id(1) },
      ...Object.fromEntries(['onStart', 'onStop', 'onRefuse', 'onError'].map((add) => [add, { hook }])),
      start: { connection },
      dispatch: { connection, id: id(1), body: bytes },
      stop: { connection, reason: text('idle') },
      refuse: { remoteAddress: text('::1'), reason: text('server-full') },
      report: { error: anything(1), connection: anything(undefined) },
    };
    const inspect = () => [
      [1, 2].map((id) => router.dispatch(connection.good as never, id, Uint8Array.of())),
      heard.splice(0),
    ];
    return { object: router, methods, inspect };
  },
  async Connection() {
    const server = createServer({ port: 0 });
    const started = new Promise<never>((resolve) => server.router.onStart(resolve));
    const socket = connect((await server.listen()).port, '127.0.0.1').resume();
    onTestFinished(() => Promise.all([once(socket, 'close'), server.close()]).then(() => {}));
    const connection: { isOpen: boolean; getProperty(key: string): unknown } = await started;
    const key = text('1');
    const methods = {
      ...bare('id remoteAddress isOpen'),
      send: { id: id(1), body: bytes },
      close: { reason: optional(text('bye')) },
      getProperty: { key },
      setProperty: { key, value: anything(1) },
      removeProperty: { key },
    };
    const hidden = 'meter start receive closeFor hangUp envelopeBytes writeEnvelope'.split(' ');
    return { object: connection, methods, hidden, inspect: () => [connection.isOpen, connection.getProperty('1')] };
  },
  Server: () => ({ object: createServer(), methods: serverMethods }),
  ZinxServer: () => ({ object: createZinxServer({ port: 0 }), methods: { ...serverMethods, players: {} } }),
  FrameReader() {
    const reader = new FrameReader('length-first', 9);
    const inspect = () => {
      const frames = [];
      reader.push(Uint8Array.of(1, 0, 0, 0, 2, 0, 0, 0, 3), (id, body) => frames.push(id, ...body));
      return frames;
    };
    return { object: reader, methods: { push: { chunk: bytes, onFrame: hook } }, inspect };
  },
  AoiManager() {
    const manager = new AoiManager(0, 9, 3, 0, 9, 3);
    manager.addPidToGrid(1, 0);
    const [place, gid] = [{ x: coordinate, y: coordinate }, integer(0, 0, 8)];
    const methods = {
      getGidByPos: place,
      getSurroundGridsByGid: { gid: number(0, Number.isInteger) },
      getPidsByPos: place,
      getPidsByGid: { gid },
      addPidToGrid: { pid: id(2), gid },
      removePidFromGrid: { pid: id(1), gid },
      addToGridByPos: { pid: id(2), ...place },
      removeFromGridByPos: { pid: id(1), ...place },
    };
    return { object: manager, methods, inspect: () => manager.getPidsByPos(4, 4), ending: disposal(manager) };
  },
  SyncPid: codec('SyncPid', { pid: int32 }),
  Talk: codec('Talk', { content: text('hi') }),
  Position: codec('Position', zinxPosition.fields),
  BroadCast: codec('BroadCast', {
    pid: int32,
    tp: int32,
    content: { ...text(''), good: undefined },
    p: { ...zinxPosition, good: undefined },
    actionData: { ...int32, good: undefined },
  }),
  SyncPlayers: codec('SyncPlayers', { ps: typed([{ pid: 1 }], 'array') }),
  AoiViews() {
    const views = new AoiViews({ range: 5 });
    const [view, unit] = [new Set(), at(0, 0)];
    views.add(unit, { view: { add: (seen) => view.add(seen), remove: (seen) => view.delete(seen) } });
    views.add(at(1, 1));
    const fields = {
      ...shapes.sightFields,
      watches: flag(true),
      radius: distance(1, 1e15),
      visibleRange: distance(1),
      team: integer(1, 0, 2 ** 32 - 1),
    };
    const entity = also(typed(at(2, 2), 'object', 'array'), () => [
      refused(RangeError, "an entity's y", at(0, NaN), 'NaN'),
    ]);
    const methods = {
      ...bare('size update'),
      has: { entity: anything(unit) },
      add: { entity, options: optional(options({ ...fields, view: typed({ add() {}, remove() {} }) })) },
      configure: { entity: anything(unit), options: options(fields) },
      reveal: { watcher: anything(unit), target: anything(unit) },
      unreveal: { watcher: anything(unit), target: anything(unit) },
      delete: { entity: anything(unit) },
      remove: { entity: anything(unit) },
    };
    const inspect = () => [views.update(), views.size, [...view]];
    return { object: views, methods, inspect, ending: disposal(views) };
  },
  async Zone() {
    const { zone, log, playerNamed } = await colyseus.host('town');
    const { messages } = await colyseus.join('town', 'ada');
    const transfer = { player: typed(playerNamed('ada')), zone: textBut('cave', '', 'town'), to: point(position) };
    const methods = { ...bare('name close'), transfer };
    return { object: zone, methods, hidden: ['open'], inspect: () => [log.length, messages.length] };
  },
};
