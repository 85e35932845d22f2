import type { Adapter } from '../harness/row.ts';
import type { BoxWorld } from '../workloads/boxes.ts';
import type { IdScheme } from '../workloads/ids.ts';

export type IndexAdapter<Ability = unknown> = Adapter<BoxWorld, BoxIndex & Ability>;

/** A rectangle as rbush and quadtree-ts return it, or an id. */
export type Hit = number | { data?: number };

export interface Batch {
  offsets: Uint32Array;
  ids: Uint32Array;
}

/**
 * A spatial index over the boxes of one world. Queries are passed as an array and a position in it, because doubles
 * passed to a method that differs by implementation would be boxed.
 */
export interface BoxIndex {
  readonly ids: IdScheme;
  /** Takes in the present position of every box. A static index rebuilds. */
  load(): void;
  search(queries: Float64Array, at: number): Hit[];
  searchMany?(queries: Float64Array): Batch;
  /** Takes in the present position of one box. */
  set?(index: number): void;
  dispose?(): void;
}

export interface Movable {
  set(index: number): void;
}

export interface FindsNearest {
  nearest(queries: Float64Array, at: number, count: number): number[];
}

export interface FindsPairs {
  pairs(): ArrayLike<number>;
}
