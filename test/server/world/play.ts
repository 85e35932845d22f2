// A small game, played hard over real WebSockets. Players click, hold the mouse, chat, drop and return, while monsters
// of mixed sizes chase them and doors open and shut, on weighted ground. Some monsters and players have a profile:
// gates bar their team, and change hands. Portals between the rooms come and go. The world is stepped by hand, and each tick
// waits for the sockets, so that everything can be checked after it.

import { once } from 'node:events';
import { type AddressInfo, connect, createServer as createTcpServer, type Socket } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { type MovementProfile, PathGrid, type Point } from 'wayfield';
import { WorldClient } from 'wayfield/client';
import { createServer, type Entity, type LinkCrossing, type Player, serveWorld, World } from 'wayfield/server';
import { withPatches } from '../../../bench/workloads/map-variants.ts';
import { Random } from '../../../bench/workloads/random.ts';
import { at, expectViewEqual } from './stage.ts';

const HOST = '127.0.0.1';
const ROOM = 16;
const DOOR_WIDTH = 3;
/** Someone who has a way may stand still for so many ticks in a row, while it is planned. */
const MAX_STALL = 6;
/** The terrain of each team's gates. */
const GATES = [1, 2];

export interface Scale {
  seed: number;
  rooms: number;
  players: number;
  monsters: number;
  searchBudget: number;
  ticks: number;
}

interface Mover {
  entity: Entity;
  size: number;
  /** As `connected` takes it. */
  unit: { size?: number; profile?: MovementProfile };
  /** From its top-left tile's points to its own. */
  shift: number;
  /** How far it has walked in this tick, up to `last`. */
  walked: number;
  hasCrossed: boolean;
  /** Where its latest order leads, until that ends. */
  goal?: Point;
  last: Point;
  stall: number;
}

const gap = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

async function until(isDone: () => unknown) {
  for (let turns = 0; !isDone(); turns++) {
    if (turns > 60_000) throw new Error(`it never happened: ${isDone}`);
    await new Promise((resolve) => (turns < 200 ? setImmediate(resolve) : setTimeout(resolve, 1)));
  }
}

/** Square rooms, with a door in each wall between two. */
function buildCastle(rooms: number, random: Random) {
  const side = rooms * ROOM;
  const { costs } = withPatches({ width: side, height: side, costs: new Uint8Array(side * side).fill(1) });
  const grid = new PathGrid(side, side, { costs });
  const doors: [x: number, y: number, width: number, height: number][] = [];
  for (let wall = ROOM; wall < side; wall += ROOM) {
    grid.fill(wall, 0, 1, side, 0);
    grid.fill(0, wall, side, 1, 0);
    for (let room = 0; room < side; room += ROOM) {
      const along = () => room + 1 + random.below(ROOM - DOOR_WIDTH - 1);
      doors.push([wall, along(), 1, DOOR_WIDTH], [along(), wall, DOOR_WIDTH, 1]);
    }
  }
  // They are shut when the grid is prepared, so that each opens a short cut.
  grid.prepare();
  for (const door of doors) grid.fill(...door, 1);
  return { grid, doors };
}

/** One player's way to the server, which can be cut. Connections that are made meanwhile wait. */
async function openLine(port: number) {
  const sockets = new Set<Socket>();
  let waiting: Socket[] | undefined;
  const join = (near: Socket) => {
    const far = connect({ host: HOST, port, noDelay: true }).on('error', () => {});
    sockets.add(near).add(far);
    near.pipe(far).pipe(near);
  };
  const relay = createTcpServer({ noDelay: true }, (near) => {
    near.on('error', () => {});
    if (waiting) waiting.push(near);
    else join(near);
  });
  await once(relay.listen(0, HOST), 'listening');
  const cut = () => {
    waiting = [];
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  };
  const mend = () => {
    waiting?.forEach(join);
    waiting = undefined;
  };
  onTestFinished(() => {
    cut();
    relay.close();
  });
  return { url: `ws://${HOST}:${(relay.address() as AddressInfo).port}`, cut, mend };
}

class Guest {
  /** The number of each tick comes as a message, and none may go missing or come twice. */
  readonly ticksHeard: number[] = [];
  readonly chatsHeard: string[] = [];
  /** The last tick before which the server has had all of this client's orders. */
  ordersIn = -1;
  returnsAt = 0;
  heldAt?: Point;
  player: Player;
  mover: Mover;

  constructor(
    readonly client: WorldClient,
    readonly line: Awaited<ReturnType<typeof openLine>>,
  ) {
    client.on('message', (_, tick) => this.ticksHeard.push(tick as number));
    client.on('chat', ({ text }) => this.chatsHeard.push(text));
  }
}

class Match {
  readonly random: Random;
  readonly grid: PathGrid;
  readonly doors: ReturnType<typeof buildCastle>['doors'];
  readonly world: World;
  readonly guests: Guest[] = [];
  readonly monsters: Mover[] = [];
  readonly movers = new Map<Entity, Mover>();
  readonly errors: unknown[] = [];
  /** The ends of each, by its id. */
  readonly portals = new Map<number, { from: Point; to: Point; oneWay: boolean }>();
  /** By team, and then by size. */
  readonly profiles: MovementProfile[][];
  readonly counts = { arrivals: 0, swings: 0, drops: 0, captures: 0, crossings: 0 };

  constructor({ seed, rooms, monsters, searchBudget }: Scale) {
    this.random = new Random(seed);
    ({ grid: this.grid, doors: this.doors } = buildCastle(rooms, this.random));
    this.profiles = GATES.map((gate) =>
      [1, 2, 3].map((size) => this.grid.createProfile({ size, terrainCosts: { [gate]: 0 } })),
    );
    for (const profile of this.profiles.flat()) profile.prepare();
    for (let count = 0; count < rooms; count++) this.openPortal();
    this.world = new World({
      grid: this.grid,
      range: 14,
      searchBudget,
      reconnectGraceMs: Infinity,
      joinTimeoutMs: Infinity,
      // One player in three has no team.
      join: ({ data }) => ({ ...this.inRoom(), speed: 6, profile: this.profiles[(data as number) % 3]?.[0] }),
      allowMove: ({ entity }, to) => {
        this.movers.get(entity).goal = to;
        return true;
      },
    });
    this.world.on('error', (error) => this.errors.push(error));
    this.world.on('arrive', () => this.counts.arrivals++);
    this.world.on('cross', (entity, link) => this.checkCrossing(this.movers.get(entity), link));
    for (const event of ['arrive', 'noRoute'] as const) {
      this.world.on(event, (entity) => {
        this.movers.get(entity).goal = undefined;
      });
    }
    this.world.on('join', (player) => {
      const guest = this.guests[player.data as number];
      guest.player = player;
      guest.mover = this.track(player.entity, 1);
    });
    this.world.on('message', (player, _, tick) => {
      this.guests[player.data as number].ordersIn = tick as number;
    });
    this.world.on('tick', (tick) => {
      for (const { player } of this.guests) player?.send('tick', tick);
    });
    for (let index = 0; index < monsters; index++) {
      const size = 1 + (index % 3);
      const profile = this.profiles[Math.floor(index / 3) % 3]?.[size - 1];
      const { x, y } = this.inRoom();
      const shift = profile ? (size - 1) / 2 : 0;
      this.monsters.push(this.track(this.world.spawn({ x: x + shift, y: y + shift, speed: 2 + size, profile }), size));
    }
  }

  track(entity: Entity, size: number) {
    const { profile } = entity;
    const [unit, shift] = profile ? [{ profile }, (size - 1) / 2] : [{ size }, 0];
    const last = at(entity.x, entity.y);
    this.movers.set(entity, { entity, size, unit, shift, last, walked: 0, hasCrossed: false, stall: 0 });
    return this.movers.get(entity);
  }

  /** A place where a unit of any size fits. */
  inRoom() {
    const coordinate = () => ROOM * this.random.below(this.grid.width / ROOM) + this.random.between(1.5, ROOM - 3);
    return at(coordinate(), coordinate());
  }

  get present() {
    return this.guests.filter(({ returnsAt }) => returnsAt === 0);
  }

  async admit(count: number, port: number) {
    for (let index = 0; index < count; index++) {
      const line = await openLine(port);
      const reconnect = { minDelayMs: 1, maxDelayMs: 1 };
      const client = new WorldClient({ url: line.url, join: index, reconnect, timeoutMs: Infinity });
      client.on('error', (error) => this.errors.push(error));
      onTestFinished(() => client.close());
      this.guests.push(new Guest(client, line));
    }
    const connections = this.guests.map(({ client }) => client.connect());
    await until(() => this.guests.every(({ player }) => player));
    this.world.step();
    await Promise.all(connections);
  }

  isAnyoneIn([x, y, width, height]: Match['doors'][number]) {
    return [...this.movers.values()].some(({ entity, size, shift }) => {
      const [left, top] = [entity.x - shift, entity.y - shift];
      return left + size > x && left - 0.5 < x + width && top + size > y && top - 0.5 < y + height;
    });
  }

  /** A door does not shut on anyone. */
  swingDoor() {
    const door = this.doors[this.random.below(this.doors.length)];
    const isOpen = this.grid.getCost(door[0], door[1]) > 0;
    if (isOpen && (this.random.chance(0.6) || this.isAnyoneIn(door))) return;
    this.grid.fill(...door, isOpen ? 0 : 1);
    this.counts.swings++;
  }

  /** Bars a door to one team, or to none. */
  captureGate() {
    const door = this.doors[this.random.below(this.doors.length)];
    if (this.random.chance(0.8) || this.isAnyoneIn(door)) return;
    this.grid.fillTerrain(...door, GATES[this.random.below(2 * GATES.length)] ?? 0);
    this.counts.captures++;
  }

  /** Some begin where another ends. */
  openPortal() {
    const { random } = this;
    const tile = ({ x, y } = this.inRoom()) => at(Math.floor(x), Math.floor(y));
    const from = tile(random.chance(0.3) ? [...this.portals.values()].at(-1)?.to : undefined);
    const portal = { from, to: tile(), oneWay: random.chance(0.3) };
    this.portals.set(this.grid.addLink(from, portal.to, { cost: random.below(4), oneWay: portal.oneWay }), portal);
  }

  movePortal() {
    if (this.random.chance(0.95)) return;
    const [oldest] = this.portals.keys();
    this.grid.removeLink(oldest);
    this.portals.delete(oldest);
    this.openPortal();
  }

  chase() {
    this.monsters.forEach((monster, index) => {
      // Some give their order again in every tick, as a first monster that anyone writes does.
      if (index % 2 && (this.world.tick + index) % 10) return;
      const { x, y } = this.guests[index % this.guests.length].player.entity;
      monster.goal = at(x, y);
      monster.entity.goTo(monster.goal, { size: monster.unit.size, range: 3, closest: true });
    });
  }

  async dropAndReturn() {
    for (const guest of this.guests) {
      if (guest.returnsAt === 0 && this.random.chance(0.01)) {
        guest.returnsAt = this.world.tick + 1 + this.random.below(12);
        guest.line.cut();
        this.counts.drops++;
        await until(() => !guest.player.isConnected);
      } else if (guest.returnsAt > 0 && guest.returnsAt <= this.world.tick) {
        guest.line.mend();
        await until(() => guest.player.isConnected);
        guest.returnsAt = 0;
      }
    }
  }

  useMouse(guest: Guest) {
    const { random } = this;
    if (random.chance(0.03)) guest.heldAt = guest.heldAt ? undefined : this.inRoom();
    const { heldAt, client } = guest;
    if (heldAt) client.goTo(at(heldAt.x + random.between(-0.3, 0.3), heldAt.y + random.between(-0.3, 0.3)));
    else if (random.chance(0.04))
      client.goTo(at(random.between(0, this.grid.width), random.between(0, this.grid.height)));
    if (random.chance(0.01)) client.say(`hello at ${this.world.tick}`);
  }

  /** Steps once every order has arrived, and returns once every batch has. */
  async step() {
    const { tick } = this.world;
    const senders = this.present.filter(({ client }) => client.send('ready', tick));
    await until(() => senders.every(({ ordersIn }) => ordersIn === tick));
    this.world.step();
    await until(() => this.present.every(({ ticksHeard }) => ticksHeard.at(-1) === tick + 1));
    expect(this.errors).toEqual([]);
    for (const { client } of this.present) expectViewEqual(this.world, client);
    for (const mover of this.movers.values()) this.check(mover);
  }

  /** The way to the near end counts toward the tick's stride, and the way on from the far end too. */
  checkCrossing(mover: Mover, { id, from, to }: LinkCrossing) {
    const { entity, shift } = mover;
    const portal = this.portals.get(id);
    expect(portal, `entity ${entity.id} has crossed a link that is gone`).toBeDefined();
    const ways = [[portal.from, portal.to], ...(portal.oneWay ? [] : [[portal.to, portal.from]])];
    expect(ways).toContainEqual([from, to]);
    const [near, far] = [from, to].map(({ x, y }) => at(x + 0.5 + shift, y + 0.5 + shift));
    expect(at(entity.x, entity.y)).toEqual(far);
    mover.walked += gap(mover.last, near);
    mover.last = far;
    mover.hasCrossed = true;
    this.counts.crossings++;
  }

  check(mover: Mover) {
    const { entity, size, unit, shift, goal, last, hasCrossed } = mover;
    const here = at(entity.x, entity.y);
    const who = `entity ${entity.id} of size ${size} at ${here.x}, ${here.y} in tick ${this.world.tick}`;
    const hasWayTo = ({ x, y }: Point) =>
      this.grid.connected(at(here.x - shift, here.y - shift), at(x - shift, y - shift), unit);
    if (!hasWayTo(here)) expect.fail(`${who} is in a wall`);
    const stride = mover.walked + gap(here, last);
    if (stride > entity.speed / this.world.tickRate + 1e-6) expect.fail(`${who} has jumped by ${stride}`);
    const isFar = goal && gap(goal, here) > 5;
    mover.stall = isFar && stride === 0 && !hasCrossed && hasWayTo(goal) ? mover.stall + 1 : 0;
    mover.walked = 0;
    mover.hasCrossed = false;
    if (mover.stall > MAX_STALL) expect.fail(`${who} has a way to ${goal.x}, ${goal.y}, but stands still`);
    mover.last = here;
  }

  /** With every door open, each player holds the mouse on one point, and must get exactly there. */
  async gather() {
    for (const door of this.doors) this.grid.fill(...door, 1);
    for (const door of this.doors) this.grid.fillTerrain(...door, 0);
    const spot = this.inRoom();
    const isThere = ({ player }: Guest) => Math.hypot(player.entity.x - spot.x, player.entity.y - spot.y) < 1e-3;
    for (let ticks = 0; !this.guests.every(isThere) || this.present.length < this.guests.length; ticks++) {
      expect(ticks, 'the players never gather').toBeLessThan(12 * this.grid.width);
      await this.dropAndReturn();
      for (const { client } of this.present) client.goTo(spot);
      this.chase();
      await this.step();
    }
  }
}

export async function play(scale: Scale) {
  const match = new Match(scale);
  const server = createServer({ host: HOST, wsPort: 0, limits: { maxMessagesPerSecond: Infinity } });
  onTestFinished(async () => {
    await server.close();
    match.world.dispose();
    match.grid.dispose();
  });
  serveWorld(match.world, server.router);
  await match.admit(scale.players, (await server.listen()).wsPort);

  for (let tick = 0; tick < scale.ticks; tick++) {
    await match.dropAndReturn();
    match.swingDoor();
    match.captureGate();
    match.movePortal();
    match.chase();
    for (const guest of match.present) match.useMouse(guest);
    await match.step();
  }
  await match.gather();

  const everyTick = Array.from({ length: match.world.tick }, (_, index) => index + 1);
  for (const { ticksHeard } of match.guests) expect(ticksHeard).toEqual(everyTick);
  const chats = match.guests.flatMap(({ chatsHeard }) => chatsHeard).length;
  expect(Math.min(chats, ...Object.values(match.counts)), 'some part of the game never happened').toBeGreaterThan(0);
  return { ...match.counts, chats, ticks: match.world.tick };
}
