// A world and real clients, joined by links in memory, so that a test steps every tick itself.

import { expect, onTestFinished } from 'vitest';
import { PathGrid, type Point } from 'wayfield';
import { type ClientOptions, type Transport, WorldClient } from 'wayfield/client';
import { type Entity, type Player, type Session, World, type WorldOptions } from 'wayfield/server';
import type { Random } from '../../../bench/workloads/random.ts';
import { decodeBatch } from '../../../src/protocol/world/batch.ts';
import { encodeCommand } from '../../../src/protocol/world/commands.ts';

export const at = (x: number, y: number) => ({ x, y });

export const apart = (a: Point, b: Point) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** Returns a function that gives how orders and pursuits have gone since it was last called. */
export function listen(world: World) {
  const news: string[] = [];
  for (const name of ['reach', 'lose'] as const)
    world.on(name, ({ id }, target) => news.push(`${name} ${id} ${target.id}`));
  for (const name of ['arrive', 'noRoute'] as const)
    world.on(name, ({ id }, status) => news.push(`${name} ${id} ${status}`));
  return () => news.splice(0);
}

/** Lets promises and due timers run. */
export const settle = () => new Promise((resolve) => setTimeout(resolve));

/** A client's view as of a tick, in the form of `describeEntities`. */
export function describeView(client: WorldClient, tick: number) {
  const entities = [...client.entities.values()].map((entity) => ({
    id: entity.id,
    state: entity.state,
    ...entity.poseAt(tick),
  }));
  return describeEntities(entities);
}

export function describeEntities(entities: Pick<Entity, 'id' | 'x' | 'y' | 'state'>[]) {
  return entities.map(({ id, x, y, state }) => ({ id, x, y, state })).sort((a, b) => a.id - b.id);
}

export function expectViewEqual(world: World, client: WorldClient) {
  const { player } = world.entity(client.self.id);
  expect(describeView(client, world.tick)).toEqual(describeEntities([player.entity, ...world.visibleTo(player)]));
}

/** A client that only keeps the bytes that it is sent. */
interface RawGuest {
  readonly batches: Uint8Array[];
  session?: Session;
  player?: Player;
}

/** Gives a guest a new link, in either wire format. It resumes its player, or else joins at `spawn`. */
export function dial(world: World, guest: RawGuest, spawn: Point, random: Random) {
  guest.session?.close();
  guest.session = world.connect({ send: (bytes) => guest.batches.push(bytes), close() {} }, guest);
  const hello = { version: 1, token: guest.player?.token ?? '', data: JSON.stringify(spawn) };
  guest.session.receive(encodeCommand({ type: 'hello', ...hello, revision: random.chance(0.7) ? 2 : 0 }));
}

export class Stage {
  readonly world: World;
  readonly errors: unknown[] = [];
  /** Where its clients' links go. */
  entrance: Pick<World, 'connect'>;

  /** A client's join data is where it spawns. */
  constructor(options: Partial<WorldOptions> = {}) {
    const grid = options.grid ?? new PathGrid(100, 100);
    this.world = new World({ grid, range: 10, leaveRange: 12, join: ({ data }) => data as never, ...options });
    this.entrance = this.world;
    this.world.on('error', (error) => this.errors.push(error));
    onTestFinished(() => {
      this.world.dispose();
      grid.dispose();
      expect(this.errors).toEqual([]);
    });
  }

  step(count = 1) {
    for (let step = 0; step < count; step++) this.world.step();
  }

  /** Steps until a condition holds, and returns how many steps that took. */
  stepUntil(isDone: () => unknown, each = () => {}) {
    let steps = 0;
    for (; !isDone(); steps++) {
      if (steps > 5000) throw new Error('it never happened');
      this.world.step();
      each();
    }
    return steps;
  }

  /** A client that has not connected yet, with a record of what it was sent and told. */
  client(join: unknown, options: Partial<ClientOptions> = {}) {
    const batches: ReturnType<typeof decodeBatch>[] = [];
    const link = { cut: () => {}, receive: (_bytes: Uint8Array) => {}, isDown: false };
    const transport: Transport = async (listener) => {
      if (link.isDown) throw new Error('the network is down');
      const send = (bytes: Uint8Array) => {
        batches.push(decodeBatch(bytes));
        listener.receive(bytes);
      };
      const session = this.entrance.connect({ send, close: listener.closed }, 'context');
      link.receive = session.receive;
      link.cut = () => {
        session.close();
        listener.closed('cut');
      };
      return { send: session.receive, close: session.close };
    };
    const client = new WorldClient({ transport, join, reconnect: { minDelayMs: 0, maxDelayMs: 0 }, ...options });
    const heard: unknown[][] = [];
    for (const name of ['enter', 'leave', 'teleport'] as const) client.on(name, ({ id }) => heard.push([name, id]));
    for (const name of ['status', 'message', 'noRoute'] as const)
      client.on(name, (...values) => heard.push([name, ...values]));
    client.on('state', ({ id }, changes) => heard.push(['state', id, changes]));
    client.on('chat', ({ id, scope, text }) => heard.push(['chat', id, scope, text]));
    client.on('error', (error) => this.errors.push(error));
    onTestFinished(() => client.close());
    return { client, batches, link, heard, news: () => heard.splice(0) };
  }

  async join(spawn: object, options: Partial<ClientOptions> = {}) {
    const guest = this.client(spawn, options);
    const connected = guest.client.connect();
    await settle();
    this.world.step();
    await connected;
    guest.news();
    const entity = this.world.entity(guest.client.self.id);
    return { ...guest, entity, player: entity.player };
  }
}
