// A world and real clients on a simulated clock, joined by links that delay each message and keep their order.

import { expect, onTestFinished } from 'vitest';
import { PathGrid, type Point } from 'wayfield';
import { type ClientOptions, type Transport, WorldClient } from 'wayfield/client';
import { type Session, World, type WorldOptions } from 'wayfield/server';
import { Random } from '../../../bench/workloads/random.ts';
import { type BatchRecord, decodeBatch } from '../../../src/protocol/world/batch.ts';
import { settle } from '../world/stage.ts';

export const FRAME_MS = 16;
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const pointOf = ({ x, y }: Point) => ({ x, y });

/** One direction of a link: 75 ms, give or take 30. */
class Pipe {
  stalledUntil = 0;
  #queue: { due: number; deliver(): void }[] = [];

  constructor(readonly network: Network) {}

  send(deliver: () => void) {
    this.#queue.push({ due: this.network.now + this.network.random.between(45, 105), deliver });
  }

  flush() {
    const { now } = this.network;
    while (now >= this.stalledUntil && this.#queue[0]?.due <= now) this.#queue.shift().deliver();
  }

  clear() {
    this.#queue = [];
  }
}

export class Network {
  now = 0;
  readonly random: Random;
  readonly world: World;
  readonly grid: PathGrid;
  /** What new clients connect to. */
  front: Pick<World, 'connect'>;
  readonly errors: unknown[] = [];
  readonly #worlds = new Set<World>();
  readonly #work: (() => void)[] = [];

  constructor(seed = 1, options: Partial<WorldOptions> = {}) {
    this.random = new Random(seed);
    this.world = this.addWorld(options);
    this.front = this.world;
    this.grid = this.world.grid;
    onTestFinished(() => {
      for (const world of this.#worlds) world.dispose();
      expect(this.errors).toEqual([]);
    });
  }

  /** A client's join data is where it spawns. */
  addWorld(options: Partial<WorldOptions>) {
    const grid = options.grid ?? new PathGrid(40, 40);
    const world = new World({ grid, range: 99, prediction: true, join: ({ data }) => data as never, ...options });
    world.on('error', (error) => this.errors.push(error));
    this.#worlds.add(world);
    let due = this.now;
    this.#work.push(() => {
      for (; due <= this.now && this.#worlds.has(world); due += 1000 / world.tickRate) world.step();
    });
    return world;
  }

  closeWorld(world: World) {
    this.#worlds.delete(world);
    world.dispose();
  }

  run(milliseconds: number) {
    for (const end = this.now + milliseconds; this.now < end; ) {
      this.now += 2;
      for (const work of this.#work) work();
    }
  }

  /** `pace` is how fast the client's clock runs. */
  async join(spawn: object, { pace = 1, ...options }: Partial<ClientOptions> & { pace?: number } = {}) {
    const [up, down] = [new Pipe(this), new Pipe(this)];
    const guest = {
      up,
      down,
      front: this.front,
      isHidden: false,
      records: [] as BatchRecord[],
      corrections: [] as number[],
      frames: [] as Point[],
      cut: () => {},
      session: undefined as Session,
    };
    const transport: Transport = async (listener) => {
      const send = (bytes: Uint8Array) => {
        guest.records.push(...decodeBatch(bytes).records);
        down.send(() => listener.receive(bytes));
      };
      const session = guest.front.connect({ send, close() {} });
      guest.session = session;
      guest.cut = () => {
        for (const pipe of [up, down]) pipe.clear();
        session.close();
        listener.closed('cut');
      };
      return { send: (bytes) => up.send(() => session.receive(bytes)), close() {} };
    };
    const client = new WorldClient({
      transport,
      join: spawn,
      prediction: { PathGrid },
      now: () => pace * this.now,
      timeoutMs: Infinity,
      reconnect: { minDelayMs: 0, maxDelayMs: 0 },
      ...options,
    });
    client.on('error', (error) => this.errors.push(error));
    client.on('correction', (error) => guest.corrections.push(error));
    onTestFinished(() => client.close());
    this.#work.push(() => {
      up.flush();
      down.flush();
      if (this.now % FRAME_MS !== 0 || guest.isHidden || !client.self) return;
      client.update();
      guest.frames.push(pointOf(client.self));
    });
    const connected = client.connect();
    await this.reconnect();
    await connected;
    guest.frames.length = 0;
    return Object.assign(guest, { client, entity: this.world.entity(client.self.id) });
  }

  /** Lets clients dial, and gives them the time to be welcomed and to get the grid. */
  async reconnect() {
    await settle();
    await settle();
    this.run(640);
  }
}

export type Guest = Awaited<ReturnType<Network['join']>>;

export function longestStep(points: readonly Point[]) {
  return Math.max(...points.slice(1).map((point, index) => distance(point, points[index])));
}

/** Waits for all to come to rest. */
export function expectAgreement(network: Network, { client, entity }: Pick<Guest, 'client' | 'entity'>) {
  for (let waits = 0; waits < 100 && (waits < 2 || entity.isMoving); waits++) network.run(500);
  network.run(1500);
  expect(pointOf(client.self)).toEqual(pointOf(entity));
  expect([client.self.isMoving, entity.isMoving]).toEqual([false, false]);
}

/** Walls, swamps, thin walls and water, with a clearing round (20, 20). */
export function roughGrid(seed: number) {
  const random = new Random(seed);
  const grid = new PathGrid(40, 40);
  const below = (limit: number) => random.below(limit);
  for (let count = 0; count < 50; count++) {
    grid.fill(below(37), below(37), 1 + below(3), 1 + below(3), count % 4 === 0 ? 3 : 0);
    if (count % 5 === 0) grid.setExits(below(40), below(40), ['n', 's', 'w']);
    if (count % 10 === 0) grid.fillTerrain(below(37), below(37), 3, 3, 1);
  }
  grid.fill(18, 18, 5, 5, 1);
  grid.fillTerrain(18, 18, 5, 5, 0);
  return grid;
}
