// What a frame needs to know of each node, side by side in memory. The nodes on screen lie scattered over the heap, and
// fetching their objects would cost a frame more than culling and sorting do.
//
//   numbers of a row:   x  y  scale  angle  alpha   rank  depth
//                       pose after the last step    sort keys
//
// Beside them each row has a byte of flags, its look and its placement.

import type { Placement } from './placement.ts';
import type { DrawnPose } from './transform.ts';
import type { Look } from './types.ts';

const X = 0;
const Y = 1;
const SCALE = 2;
const ANGLE = 3;
const ALPHA = 4;
const RANK = 5;
const DEPTH = 6;
const STRIDE = 7;
const FIRST_CAPACITY = 16;

/** It is drawn between two steps, so the row's pose and depth do not hold. */
export const MOVING = 1;
/** It is ordered by a solid. */
export const SOLID = 2;
/** It is the root of a bitmap. */
export const CACHED = 4;
/** It can be picked, but is transparent or part of a bitmap. */
export const UNDRAWN = 8;

const ORDERS_PER_LAYER = 2 ** 32;

function flagsOf(placement: Placement): number {
  const { previous, depthSource, cacheRoot, alpha } = placement;
  return (
    (previous || depthSource.previous ? MOVING : 0) |
    (depthSource.properties.solid ? SOLID : 0) |
    (cacheRoot === placement ? CACHED : 0) |
    ((cacheRoot ?? placement) !== placement || alpha === 0 ? UNDRAWN : 0)
  );
}

function copiedInto<Numbers extends Float64Array | Uint8Array>(larger: Numbers, numbers: Numbers): Numbers {
  larger.set(numbers);
  return larger;
}

export class Rows {
  readonly #placements: (Placement | undefined)[] = [];
  readonly #looks: (Look | undefined)[] = [];
  readonly #free: number[] = [];
  #numbers = new Float64Array(FIRST_CAPACITY * STRIDE);
  #flags = new Uint8Array(FIRST_CAPACITY);

  /** Returns a blank row, which may have been another node's. */
  add(placement: Placement): number {
    const row = this.#free.pop() ?? this.#placements.length;
    if (row === this.#flags.length) {
      this.#numbers = copiedInto(new Float64Array(2 * row * STRIDE), this.#numbers);
      this.#flags = copiedInto(new Uint8Array(2 * row), this.#flags);
    }
    this.#placements[row] = placement;
    this.#looks[row] = undefined;
    return row;
  }

  remove(row: number): void {
    this.#placements[row] = this.#looks[row] = undefined;
    this.#flags[row] = 0;
    this.#free.push(row);
  }

  write(placement: Placement, pose: DrawnPose, depth: number): void {
    const numbers = this.#numbers;
    const at = placement.row * STRIDE;
    numbers[at + X] = pose.x;
    numbers[at + Y] = pose.y;
    numbers[at + SCALE] = pose.scale;
    numbers[at + ANGLE] = pose.angle;
    numbers[at + ALPHA] = pose.alpha;
    numbers[at + RANK] = placement.layer * ORDERS_PER_LAYER + placement.order;
    numbers[at + DEPTH] = depth;
    this.#flags[placement.row] = flagsOf(placement);
    const look = placement.isShown ? placement.properties.look : undefined;
    this.#looks[placement.row] = look && placement.wrapLook ? placement.wrapLook(look) : look;
  }

  /** Notes that a node has come to rest. */
  settle(row: number): void {
    this.#flags[row] &= ~MOVING;
  }

  /** The row must be in use. */
  placementOf(row: number): Placement {
    return this.#placements[row] as Placement;
  }

  /** Undefined too if the node is hidden, or the row has been freed. */
  lookOf(row: number): Look | undefined {
    return this.#looks[row];
  }

  has(row: number, flag: number): boolean {
    return (this.#flags[row] & flag) !== 0;
  }

  /** Rises with the layer, and within a layer with the order in the tree. */
  rankOf(row: number): number {
    return this.#numbers[row * STRIDE + RANK];
  }

  layerOf(row: number): number {
    return Math.floor(this.rankOf(row) / ORDERS_PER_LAYER);
  }

  depthOf(row: number): number {
    return this.#numbers[row * STRIDE + DEPTH];
  }

  readPose(row: number, out: DrawnPose): DrawnPose {
    const numbers = this.#numbers;
    const at = row * STRIDE;
    out.x = numbers[at + X];
    out.y = numbers[at + Y];
    out.scale = numbers[at + SCALE];
    out.angle = numbers[at + ANGLE];
    out.alpha = numbers[at + ALPHA];
    return out;
  }
}
