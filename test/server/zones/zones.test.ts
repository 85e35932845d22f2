import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { type Transport, WorldClient } from 'wayfield/client';
import { type LocalZoneOptions, Router, serveWorld, Zones, type ZonesOptions } from 'wayfield/server';
import { decodeCommand, WORLD_FRAME_ID } from '../../../src/protocol/world/commands.ts';
import { forAllAsync } from '../../support/property.ts';
import { at, expectViewEqual, Stage, settle } from '../world/stage.ts';

const account = { bank: new Map() };

function realm(hooks: Partial<LocalZoneOptions> = {}, options: ZonesOptions = {}) {
  const zones = new Zones({
    join: () => ({ zone: 'town', ...at(1.5, 1.5), speed: 9, state: { gold: 5 }, account }),
    ...options,
  });
  const stages = [new Stage(), new Stage({ tickRate: 10 })];
  const log = [];
  const [town, cave] = ['town', 'cave'].map((name, index) => {
    const { world } = stages[index];
    for (const event of ['join', 'leave', 'disconnect', 'reconnect'] as const) {
      world.on(event, (_, detail?) => log.push([name, event, detail].join(' ').trim()));
    }
    return zones.host(world, { name, ...hooks });
  });
  zones.on('error', (error) => stages[0].errors.push(error));
  onTestFinished(() => zones.dispose());
  const step = () => {
    for (const { world } of zones.all()) world.step();
  };
  const player = () => zones.all().flatMap(({ world }) => world.players())[0];
  return { zones, town, cave, log, step, player, errors: stages[0].errors };
}

/** A client whose link holds each side's messages until it is told to deliver. It speaks an older revision on request. */
async function visit(entrance: Pick<Zones, 'connect'>, step: () => void, revision = 2) {
  const wire = { up: [], down: [], links: 0, cut() {}, deliver(_side: 'up' | 'down') {} };
  const transport: Transport = async (listener) => {
    const [up, down] = [[], []];
    const session = entrance.connect({
      send: (bytes) => down.push(() => listener.receive(bytes)),
      close: (reason) => down.push(() => listener.closed(reason)),
    });
    Object.assign(wire, { up, down, links: wire.links + 1 });
    wire.cut = () => {
      up.length = down.length = 0;
      session.close();
      listener.closed();
    };
    const send = (bytes: Uint8Array) => {
      const { type } = decodeCommand(bytes);
      if (type === 'hello') up.push(() => session.receive(Uint8Array.of(...bytes.subarray(0, -1), revision)));
      else if (type !== 'arrived' || revision === 2) up.push(() => session.receive(bytes));
    };
    return { send, close: session.close };
  };
  wire.deliver = (side) => {
    for (const deliver of wire[side].splice(0)) deliver();
  };
  const client = new WorldClient({ transport, join: 'ada', reconnect: { minDelayMs: 0, maxDelayMs: 0 } });
  const heard = [];
  client.on('message', (name, data) => heard.push(data ?? name));
  client.on('error', (error) => heard.push(error));
  onTestFinished(() => client.close());
  const sync = async () => {
    await settle();
    await settle();
    wire.deliver('up');
    step();
    wire.deliver('down');
    wire.deliver('up');
  };
  const connected = client.connect().catch((error) => error.message);
  await sync();
  return { client, wire, heard, sync, connected };
}

describe.each([0, 1, 2])('a client of revision %i', (revision) => {
  it('changes world on its one link, with its state, its account and its messages', async () => {
    const { zones, town, cave, log, step, player } = realm({ carry: () => 'key' });
    const { client, wire, heard, sync } = await visit(zones, step, revision);
    const [said, zonesHeard] = [[], []];
    client.on('chat', ({ text }) => said.push(text));
    client.on('zone', (name) => zonesHeard.push([name, client.status]));
    cave.world.spawn(at(9, 9));
    cave.world.on('message', ({ isArriving }, name) => said.push([name, isArriving]));
    player().send('before');
    town.world.say('farewell');
    client.send('early');
    client.goTo(at(30, 30));
    expect(await town.transfer(player(), 'cave', at(8, 8))).toEqual({ moved: true });
    player().send('after');
    await sync();
    client.send('late');
    await sync();
    expect([heard, said]).toEqual([
      ['before', 'after'],
      [['early', true], 'farewell', ['late', false]],
    ]);
    expect(log).toEqual(['town join', 'town leave released', 'cave join key', 'cave reconnect']);
    expect(player()).toMatchObject({ data: 'ada', entity: { x: 8, speed: 9, state: { gold: 5 }, isMoving: false } });
    expect(player().account).toBe(account);
    expect([wire.links, client.tickRate, zonesHeard]).toEqual([1, 10, revision === 2 ? [['cave', 'open']] : []]);
    expectViewEqual(cave.world, client);
    client.goTo(at(30, 30));
    await sync();
    expect(player().entity.isMoving).toBe(true);
  });

  it('finds its player after a transfer that happened while its link was lost', async () => {
    const { zones, town, cave, step, player } = realm();
    const { client, wire, heard, sync } = await visit(zones, step, revision);
    wire.cut();
    player().send('before');
    expect(await town.transfer(player(), 'cave', at(8, 8))).toEqual({ moved: true });
    player().send('after');
    await sync();
    expect([heard, town.world.players(), player().isConnected]).toEqual([['before', 'after'], [], true]);
    expectViewEqual(cave.world, client);
  });
});

it('takes private state and facing along, and a hidden route only if that was its own', async () => {
  const { zones, town, step, player } = realm();
  const fog = zones.host(new Stage({ hideRoutes: true }).world, { name: 'fog' });
  const { client, sync } = await visit(zones, step);
  player().setPrivateState({ key: 1 });
  player().entity.face(at(0, -2));
  const hidden = [];
  for (const [from, to] of [
    [town, fog],
    [fog, town],
  ]) {
    from.transfer(player(), to.name, at(8, 8));
    hidden.push(player().entity.hidesRoute);
  }
  player().entity.hidesRoute = true;
  town.transfer(player(), 'cave', at(8, 8));
  await sync();
  expect([...hidden, player().entity.hidesRoute]).toEqual([true, false, true]);
  expect([client.zone, client.privateState, client.self.poseAt(client.lastTick).dy]).toEqual(['cave', { key: 1 }, -1]);
});

it('drops a move that crossed the welcome, also after two transfers in a row', async () => {
  const { zones, town, cave, step, player } = realm();
  const { client, wire } = await visit(zones, step);
  town.transfer(player(), 'cave', at(8, 8));
  step();
  client.goTo(at(30, 30));
  wire.deliver('down');
  client.goTo(at(40, 40));
  cave.transfer(player(), 'town', at(3, 3));
  step();
  wire.deliver('up');
  expect([player().entity.isMoving, player().isArriving]).toEqual([false, true]);
  client.on('zone', () => client.goTo(at(5, 5)));
  wire.deliver('down');
  wire.deliver('up');
  expect([client.zone, player().entity.isMoving]).toEqual(['town', true]);
});

it('delivers each message once and in order, through any transfers and lost links', () =>
  forAllAsync(
    fc.array(fc.constantFrom('send', 'transfer', 'step', 'up', 'down', 'cut', 'sync'), {
      minLength: 15,
      maxLength: 30,
    }),
    30,
    async (actions) => {
      const { zones, town, cave, step, player } = realm();
      const { client, wire, heard, sync } = await visit(zones, step);
      const sent = [];
      for (const action of actions) {
        const [from, to] = town.world.players().length > 0 ? [town, cave] : [cave, town];
        if (action === 'send') player().send('n', sent[sent.push(sent.length) - 1]);
        else if (action === 'transfer') from.transfer(player(), to.name, at(5, 5));
        else if (action === 'step') step();
        else if (action === 'cut') wire.cut();
        else if (action === 'sync') await sync();
        else wire.deliver(action);
      }
      await sync();
      expect([heard, player().isArriving, town.world.players().length + cave.world.players().length]).toEqual([
        sent,
        false,
        1,
      ]);
      expectViewEqual(zones.get(client.zone).world, client);
    },
  ));

it('does not bounce a player who arrives on a door', async () => {
  const { zones, town, cave, step, player, log } = realm();
  const door = { minX: 4, minY: 1, maxX: 5, maxY: 2 };
  town.world.addArea(door, { enter: (entity) => town.transfer(entity.player, 'cave', at(4.5, 1.5)) });
  cave.world.addArea(door, { enter: (entity) => cave.transfer(entity.player, 'town', at(4.5, 1.5)) });
  const { client, sync } = await visit(zones, step);
  const walk = async (x: number) => {
    player().entity.goTo(at(x, 1.5));
    for (let tick = 0; tick < 40; tick++) step();
    await sync();
    return client.zone;
  };
  expect([await walk(9), await walk(9), await walk(1), log.length]).toEqual(['cave', 'cave', 'town', 7]);
});

it('fails as a zone on Colyseus does', async () => {
  const accept = vi.fn<() => true | string>(() => 'level 9 only');
  const { zones, town, cave, step, player, errors } = realm({ accept });
  const { heard, sync } = await visit(zones, step);
  const ada = player();
  const reasonOf = async (zone: string) => (await town.transfer(ada, zone, at(8, 8)))['reason' as 'moved'];
  expect([await reasonOf('moon'), await reasonOf('cave')]).toEqual(['zone-down', 'level 9 only']);
  expect(accept).toHaveBeenCalledWith({ from: 'town', x: 8, y: 8, state: { gold: 5 }, data: 'ada' });
  accept.mockReturnValueOnce(false as never).mockReturnValue(true);
  expect([await reasonOf('cave'), errors.splice(0).length]).toEqual(['zone-down', 1]);
  await expect(reasonOf('town')).rejects.toThrow('Zone.transfer: zone must be another zone');
  await expect(cave.transfer(ada, 'town', at(1, 1))).rejects.toThrow('player must be a player of this world');
  town.world.on('leave', () => cave.close());
  expect([await reasonOf('cave'), await reasonOf('cave')]).toEqual(['zone-down', 'already-leaving']);
  await sync();
  expect([player().entity.x, player().isConnected, heard.length, heard[0]]).toEqual([
    1.5,
    true,
    4,
    { zone: 'moon', reason: 'zone-down' },
  ]);
});

it.each([
  ['closed', 'the zone has closed'],
  ['disposed of', 'the world has closed'],
])('has the players of a zone that is %s log in anew, and frees its name', async (how, reason) => {
  const { zones, town, cave, log, step, player } = realm();
  const { client, heard, sync } = await visit(zones, step);
  town.transfer(player(), 'cave', at(8, 8));
  player().send('the roof falls in');
  if (how === 'closed') cave.close();
  else cave.world.dispose();
  await sync();
  await sync();
  expect([client.zone, heard, log.slice(4)]).toEqual([
    'town',
    ['the roof falls in'],
    [`cave leave ${reason}`, 'town join'],
  ]);
  expect(zones.host(new Stage().world, { name: 'cave' })).toBe(zones.get('cave'));
});

it('abandons a login for a zone that is not there, and drops a link that never joins', async () => {
  const { zones, step, errors } = realm({}, { join: () => ({ zone: 'moon', ...at(1, 1) }) });
  const abandoned = [];
  zones.on('abandon', ({ data }) => abandoned.push(data));
  const { connected } = await visit(zones, step);
  expect([await connected, abandoned]).toEqual(['WorldClient.connect: the server could not admit the player', ['ada']]);
  expect(String(errors.splice(0))).toContain('zone must be the name of a hosted zone, got "moon"');
  const reason = await new Promise((close) => new Zones({ joinTimeoutMs: 1 }).connect({ send() {}, close }));
  expect(reason).toBe('the join took too long');
});

it('hosts a name and a world once, and serves one world per router', () => {
  const { zones, town, cave } = realm();
  expect(() => zones.host(new Stage().world, { name: 'town' })).toThrow('Zones.host: zone town is already hosted');
  expect(() => zones.host(town.world, { name: 'twin' })).toThrow('Zones.host: the world is already a zone');
  const router = new Router();
  serveWorld(town.world, router);
  expect(() => serveWorld(cave.world, router)).toThrow('serveWorld: one world per router');
});

it("serves a game's own stand-in for a world", () => {
  const router = new Router();
  const receive = vi.fn();
  serveWorld({ players: () => [], connect: () => ({ receive, close() {} }) } as never, router);
  router.dispatch({} as never, WORLD_FRAME_ID, Uint8Array.of(7));
  expect(receive.mock.calls).toEqual([[Uint8Array.of(7)]]);
});

it.each(['open', 'lost'])(
  'release and admit move a client whose link is %s, and it comes back to the new world',
  async (state) => {
    const [here, there] = [new Stage({ join: () => ({ ...at(1, 1), account }) }), new Stage()];
    const { client, wire, heard, sync } = await visit(here.world, () => [here.step(), there.step()]);
    const [player] = here.world.players();
    there.world.on('message', (sender, name) => sender.send(name));
    if (state === 'lost') wire.cut();
    player.send('here');
    player.release();
    client.send('between');
    wire.deliver('up');
    expect(() => there.world.admit({ ...at(NaN, 8), token: player.token })).toThrow(RangeError);
    const moved = there.world.admit({ ...at(8, 8), token: player.token });
    await sync();
    expect([client.self.x, heard, wire.links]).toEqual(
      state === 'open' ? [8, ['here', 'between'], 1] : [8, ['here'], 2],
    );
    wire.cut();
    await sync();
    expect([client.self.x, moved.isConnected, moved.account, here.world.players()]).toEqual([8, true, account, []]);
  },
);
