// A served world whose entities stroll from place to place.

import type { Point } from 'wayfield';
import type { Entity, World, WorldOptions } from 'wayfield/server';
import type { Terrain } from '../workloads/maps.ts';
import { Random } from '../workloads/random.ts';
import type { Library } from './library.ts';
import { type Loopback, listenOnLoopback } from './loopback.ts';

export const TICK_RATE = 20;
export const RANGE = 24;
const IN_VIEW = 50;
/** An NPC's stroll leads up to this far on each axis, which is a walk of about five seconds. */
const STROLL_REACH = 25;

/** The index is the same for an entity in every implementation, whatever the order in which clients join. */
export type Tag = { index: number };

/** The side of a square in which so many entities each have IN_VIEW others in range. */
export function sideFor(count: number): number {
  return Math.ceil(RANGE * Math.sqrt((Math.PI * count) / IN_VIEW));
}

/** An open point within `reach` of another, on each axis. */
export function strollFrom(from: Point, reach: number, { width, height, costs }: Terrain, random: Random): Point {
  while (true) {
    const x = random.between(Math.max(from.x - reach, 0), Math.min(from.x + reach, width));
    const y = random.between(Math.max(from.y - reach, 0), Math.min(from.y + reach, height));
    if (costs[Math.floor(y) * width + Math.floor(x)] > 0) return { x, y };
  }
}

export interface ServedCrowd {
  world: World<Tag>;
  loopback: Loopback;
  /** By index. The first are those of the players, once they have joined. */
  entities: Entity<Tag>[];
  /** Sends the entities from an index on from place to place, for ever. */
  stroll(first: number): void;
  close(): Promise<void>;
}

export async function serveCrowd(
  { PathGrid, World, createServer, serveWorld }: Library,
  terrain: Terrain,
  count: number,
  players: number,
  extras: Pick<WorldOptions<Tag>, 'leaveRange' | 'allowMove'> = {},
): Promise<ServedCrowd> {
  const random = new Random(8);
  const homes = Array.from({ length: count }, () => strollFrom({ x: 0, y: 0 }, Infinity, terrain, random));
  const spawnOf = (index: number): Point & { state: Tag } => ({ ...homes[index], state: { index } });
  const grid = new PathGrid(terrain.width, terrain.height, { costs: terrain.costs });
  // Joining takes a while, and the world is not stepped at its rate until all have. The first release knows
  // `joinTimeoutMs` only by its old name.
  const options = { grid, tickRate: TICK_RATE, range: RANGE, joinTimeout: Infinity, ...extras };
  const world = new World<Tag>({ ...options, join: ({ data }) => spawnOf(data as number) });
  const entities = new Array<Entity<Tag>>(count);
  for (let index = players; index < count; index++) entities[index] = world.spawn(spawnOf(index));
  world.on('join', ({ entity }) => {
    entities[entity.state.index] = entity;
  });

  const loopback = await listenOnLoopback();
  const server = createServer({ httpServer: loopback.http });
  serveWorld(world, server.router);
  await server.listen();
  return {
    world,
    loopback,
    entities,
    stroll(first) {
      const sendOn = (entity: Entity<Tag>): void => {
        if (entity.state.index >= first) entity.goTo(strollFrom(entity, STROLL_REACH, terrain, random));
      };
      world.on('arrive', sendOn);
      world.on('noRoute', sendOn);
      entities.forEach(sendOn);
    },
    async close() {
      await server.close();
      loopback.close();
      world.dispose();
      grid.dispose();
    },
  };
}
