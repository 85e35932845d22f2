// The positions of all who follow a route. Visiting thousands of routes in every tick is mostly cache misses, so each is
// visited once in LOOKAHEAD ticks, and its positions are written ahead. Each block of BLOCK slots has a ring of frames:
//
//   frame of tick t      | x y of slot 0 | x y of slot 1 | … |
//   frame of tick t + 1  | x y of slot 0 | x y of slot 1 | … |
//
// A tick reads across a ring, and a visit writes down it. The blocks keep both to a few pages of memory: one ring for
// everyone would cost a visit a page per position, and a ring each would cost a tick a page per few walkers.

import { traceRoute } from '../../../bindings/path/route.ts';
import { distanceAt, type Walk } from '../../protocol/world/motion.ts';

const LOOKAHEAD = 64;
/** As many as a bit mask holds. */
const BLOCK = 32;
const FRAME_LENGTH = 2 * BLOCK;

function blockOf(slot: number): number {
  return Math.floor(slot / BLOCK);
}

function lowestBit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}

/** Where in its block's ring a slot's x is at a tick. Its y follows. */
function placeOf(slot: number, tick: number): number {
  return FRAME_LENGTH * (tick % LOOKAHEAD) + 2 * (slot % BLOCK);
}

function enlarged<Values extends Uint8Array | Int32Array | Uint32Array | Float64Array>(
  values: Values,
  larger: Values,
): Values {
  larger.set(values);
  return larger;
}

/** What `Walkers` needs to know of an entity. */
export interface Slotted {
  readonly id: number;
  readonly slot: number;
}

export class Walkers<Walker extends Slotted> {
  tick = 0;
  count = 0;
  readonly #bySlot: readonly (Walker | undefined)[];
  readonly #tickRate: number;
  // Scratch for one walker's coming ticks.
  readonly #distances = new Float64Array(LOOKAHEAD);
  readonly #positions = new Float64Array(2 * LOOKAHEAD);
  /** By block, a bit for each slot that walks. */
  #masks = new Int32Array(0);
  /** By block. One in which nobody has ever walked has none. */
  readonly #rings: Float64Array[] = [];
  // By slot.
  #ids = new Uint32Array(0);
  readonly #walks: (Walk | undefined)[] = [];
  /** 1 if its positions go on to the end of its route. */
  #isArriving = new Uint8Array(0);
  /** The next tick at which it needs attention: it arrives then, or its positions end before it. */
  #dueTicks = new Float64Array(0);

  constructor(bySlot: readonly (Walker | undefined)[], tickRate: number) {
    this.#bySlot = bySlot;
    this.#tickRate = tickRate;
  }

  xOf(slot: number): number {
    return this.#rings[blockOf(slot)][placeOf(slot, this.tick)];
  }

  yOf(slot: number): number {
    return this.#rings[blockOf(slot)][placeOf(slot, this.tick) + 1];
  }

  distanceOf(walk: Walk): number {
    return distanceAt(walk, this.tick, this.#tickRate);
  }

  /** The share of this tick that a walk which ends in it has not needed. */
  spareTimeOf(walk: Walk): number {
    return walk.speed > 0 ? ((this.distanceOf(walk) - walk.route.length) * this.#tickRate) / walk.speed : 0;
  }

  /** Its first positions are written at once, while its route is still in the cache. */
  add({ id, slot }: Walker, walk: Walk): void {
    const block = blockOf(slot);
    if (block >= this.#masks.length) this.#grow(2 * block + 1);
    this.#rings[block] ??= new Float64Array(LOOKAHEAD * FRAME_LENGTH);
    this.#masks[block] |= 1 << (slot % BLOCK);
    this.#ids[slot] = id;
    this.#walks[slot] = walk;
    this.count++;
    this.#writeAhead(slot);
  }

  remove({ slot }: Walker): void {
    this.#masks[blockOf(slot)] &= ~(1 << (slot % BLOCK));
    this.#walks[slot] = undefined;
    this.count--;
  }

  /** Moves on by a tick, and returns the entities that have reached their route's end. They are still listed. */
  advance(): Walker[] {
    const tick = ++this.tick;
    const masks = this.#masks;
    const dueTicks = this.#dueTicks;
    const arrivals: Walker[] = [];
    for (let block = 0; block < masks.length; block++) {
      for (let mask = masks[block]; mask !== 0; mask &= mask - 1) {
        const slot = BLOCK * block + lowestBit(mask);
        if (dueTicks[slot] <= tick && this.#visit(slot)) arrivals.push(this.#bySlot[slot] as Walker);
      }
    }
    return arrivals;
  }

  /**
   * Writes the id and the x and y of every walker. They go by slot, which is also the order of the AOI grid's records,
   * so the grid finds each without a look-up.
   */
  gather(ids: Uint32Array, positions: Float64Array): void {
    const masks = this.#masks;
    const idsBySlot = this.#ids;
    const frame = placeOf(0, this.tick);
    let count = 0;
    for (let block = 0; block < masks.length; block++) {
      if (masks[block] === 0) continue;
      const ring = this.#rings[block];
      for (let mask = masks[block]; mask !== 0; mask &= mask - 1) {
        const bit = lowestBit(mask);
        positions[2 * count] = ring[frame + 2 * bit];
        positions[2 * count + 1] = ring[frame + 2 * bit + 1];
        ids[count++] = idsBySlot[BLOCK * block + bit];
      }
    }
  }

  /** Returns whether a walker that is due arrives at this tick. */
  #visit(slot: number): boolean {
    if (this.#isArriving[slot] === 1 && this.#dueTicks[slot] === this.tick) return true;
    this.#writeAhead(slot);
    return this.#dueTicks[slot] === this.tick;
  }

  #writeAhead(slot: number): void {
    const { tick } = this;
    const walk = this.#walks[slot] as Walk;
    const { route } = walk;
    const distances = this.#distances;
    const positions = this.#positions;
    // Blocks take turns, so that a group that sets out together is not visited together.
    const limit = LOOKAHEAD - ((tick + blockOf(slot)) % LOOKAHEAD);
    let count = 0;
    let arrives = false;
    for (; count < limit && !arrives; count++) {
      distances[count] = distanceAt(walk, tick + count, this.#tickRate);
      arrives = distances[count] >= route.length;
    }
    traceRoute(route, distances, count, positions);
    const ring = this.#rings[blockOf(slot)];
    for (let ahead = 0; ahead < count; ahead++) {
      const place = placeOf(slot, tick + ahead);
      ring[place] = positions[2 * ahead];
      ring[place + 1] = positions[2 * ahead + 1];
    }
    this.#dueTicks[slot] = tick + (arrives ? count - 1 : count);
    this.#isArriving[slot] = arrives ? 1 : 0;
  }

  #grow(blocks: number): void {
    this.#masks = enlarged(this.#masks, new Int32Array(blocks));
    this.#ids = enlarged(this.#ids, new Uint32Array(BLOCK * blocks));
    this.#isArriving = enlarged(this.#isArriving, new Uint8Array(BLOCK * blocks));
    while (this.#walks.length < BLOCK * blocks) this.#walks.push(undefined);
    this.#dueTicks = enlarged(this.#dueTicks, new Float64Array(BLOCK * blocks));
  }
}
