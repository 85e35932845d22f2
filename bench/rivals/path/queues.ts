import { DIAGONAL, HALF_STRAIGHT, STRAIGHT } from './tile-map.ts';

/** What `pop` returns when nothing is left. It is a border tile, which no search queues. */
export const EMPTY = 0;

/**
 * With no heuristic, costs that are less than a step apart cannot improve each other, so they can share a bucket. A
 * flood's priority is its cost shifted right by this.
 */
export const FLOOD_SHIFT = Math.floor(Math.log2(STRAIGHT));

/** The most by which one step raises an estimated total, when a tile costs at most 255. */
const STEEPEST_RISE = 255 * (2 * DIAGONAL + HALF_STRAIGHT);
const RING_MASK = 2 ** Math.ceil(Math.log2(STEEPEST_RISE)) - 1;
const NO_ENTRY = 0;

function doubled(array: Int32Array): Int32Array {
  const grown = new Int32Array(2 * array.length);
  grown.set(array);
  return grown;
}

/** A ring of stacks, one per priority, for searches whose priorities never fall and rise by little. */
export class BucketQueue {
  private readonly heads = new Int32Array(RING_MASK + 1);
  /** Two numbers per entry: its tile, and the next entry in its bucket or among the free ones. */
  private entries: Int32Array = new Int32Array(1024);
  private entriesEnd = 2;
  private free = NO_ENTRY;
  private size = 0;
  private bucket = 0;

  /** Empties the queue and adds its first tile. */
  restart(tile: number, priority: number): void {
    while (this.size > 0) this.pop();
    this.bucket = priority & RING_MASK;
    this.push(tile, priority);
  }

  push(tile: number, priority: number): void {
    let entry = this.free;
    if (entry === NO_ENTRY) {
      entry = this.entriesEnd;
      this.entriesEnd += 2;
      if (entry === this.entries.length) this.entries = doubled(this.entries);
    } else {
      this.free = this.entries[entry + 1];
    }
    const { heads, entries } = this;
    entries[entry] = tile;
    entries[entry + 1] = heads[priority & RING_MASK];
    heads[priority & RING_MASK] = entry;
    this.size++;
  }

  pop(): number {
    if (this.size === 0) return EMPTY;
    const { heads, entries } = this;
    let { bucket } = this;
    while (heads[bucket] === NO_ENTRY) bucket = (bucket + 1) & RING_MASK;
    const entry = heads[bucket];
    heads[bucket] = entries[entry + 1];
    entries[entry + 1] = this.free;
    this.free = entry;
    this.bucket = bucket;
    this.size--;
    return entries[entry];
  }
}

/** A binary heap, for jumps, whose priorities lie far apart. Among equals, a new tile comes out first. */
export class HeapQueue {
  private tiles: Int32Array = new Int32Array(1024);
  private priorities: Int32Array = new Int32Array(1024);
  private size = 0;

  clear(): void {
    this.size = 0;
  }

  /** Whether anything is queued with a priority below `limit`. */
  hasBelow(limit: number): boolean {
    return this.size > 0 && this.priorities[0] < limit;
  }

  push(tile: number, priority: number): void {
    if (this.size === this.tiles.length) {
      this.tiles = doubled(this.tiles);
      this.priorities = doubled(this.priorities);
    }
    const { tiles, priorities } = this;
    let hole = this.size++;
    for (let parent = (hole - 1) >> 1; hole > 0 && priorities[parent] >= priority; parent = (hole - 1) >> 1) {
      tiles[hole] = tiles[parent];
      priorities[hole] = priorities[parent];
      hole = parent;
    }
    tiles[hole] = tile;
    priorities[hole] = priority;
  }

  pop(): number {
    if (this.size === 0) return EMPTY;
    const { tiles, priorities } = this;
    const first = tiles[0];
    const size = --this.size;
    const priority = priorities[size];
    let hole = 0;
    for (let child = 1; child < size; child = 2 * hole + 1) {
      child += +(priorities[child + 1] < priorities[child]);
      if (priorities[child] >= priority) break;
      tiles[hole] = tiles[child];
      priorities[hole] = priorities[child];
      hole = child;
    }
    tiles[hole] = tiles[size];
    priorities[hole] = priority;
    return first;
  }
}
