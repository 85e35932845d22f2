import type { Box, Point } from 'wayfield';
import type { Edit } from '../../bench/workloads/edits.ts';
import type { Terrain } from '../../bench/workloads/maps.ts';

/** What a world is like before its first tick. An agent's id is its index. */
export interface Setting {
  /** With every door open. */
  terrain: Terrain;
  bounds: Box;
  /** x, y per agent. */
  positions: Float64Array;
  /** How far an agent sees. */
  range: number;
  /** The side of an agent's box. */
  bodySize: number;
}

export interface PathQuery {
  start: Point;
  goal: Point;
}

/** The heavy work of a tick, which either the kernels or plain JavaScript can do. */
export interface Systems {
  /** Makes the edits, then finds the cheapest path of each query, as its ends and turns. It is empty if there is none. */
  findPaths(queries: readonly PathQuery[], edits: readonly Edit[]): { cost: number; path: Point[] }[];
  /** Moves every agent's box, then finds those on each screen. Both take four numbers per box. */
  cull(bodies: Float64Array, screens: Float64Array): { offsets: Uint32Array; ids: Uint32Array };
  /** Moves every agent, and tells who gained or lost sight of whom, as watcher, target, watcher, target, … */
  watch(positions: Float64Array): { entered: Uint32Array; left: Uint32Array };
  /** The indices of the depths, far to near. */
  sort(depths: Float64Array): Uint32Array;
  dispose(): void;
}
