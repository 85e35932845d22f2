// The positions of all who follow a route. Visiting thousands of routes in every tick is mostly cache misses, so each is
// visited once in LOOKAHEAD ticks, and its positions are written ahead into a ring of frames:
//
//   frame of tick t      | x y of slot 0 | x y of slot 1 | … |
//   frame of tick t + 1  | x y of slot 0 | x y of slot 1 | … |
//
// A frame is what the indexes take in one call.

import { traceRoute } from '../../../bindings/path/route.ts';
import { distanceAt, type Walk } from '../../protocol/world/motion.ts';
import type { Body } from './body.ts';

export const NO_SLOT = -1;

const LOOKAHEAD = 32;
/** So many neighbouring slots are visited in the same tick, since they share the frames' cache lines. */
const BLOCK = 64;
const FIRST_CAPACITY = 16;

function enlarged<Values extends Uint32Array | Float64Array>(values: Values, larger: Values): Values {
  larger.set(values);
  return larger;
}

export class Walkers<State> {
  tick = 0;
  /** By slot. */
  readonly bodies: Body<State>[] = [];
  readonly #tickRate: number;
  // Scratch for one walker's coming ticks.
  readonly #distances = new Float64Array(LOOKAHEAD);
  readonly #positions = new Float64Array(2 * LOOKAHEAD);
  #ids = new Uint32Array(FIRST_CAPACITY);
  /** The next tick at which each slot needs attention: it arrives then, or its positions end before it. */
  #dueTicks = new Float64Array(FIRST_CAPACITY);
  #frames = Array.from({ length: LOOKAHEAD }, () => new Float64Array(2 * FIRST_CAPACITY));

  constructor(tickRate: number) {
    this.#tickRate = tickRate;
  }

  get ids(): Uint32Array {
    return this.#ids.subarray(0, this.bodies.length);
  }

  /** The positions at this tick. It is longer than needed. */
  get frame(): Float64Array {
    return this.#frames[this.tick % LOOKAHEAD];
  }

  distanceOf(walk: Walk): number {
    return distanceAt(walk, this.tick, this.#tickRate);
  }

  /** Its first positions are written at once, while its route is still in the cache. */
  add(body: Body<State>): void {
    const slot = this.bodies.length;
    if (slot === this.#ids.length) this.#grow();
    this.#seat(body, slot);
    this.#writeAhead(slot);
  }

  /** The last walker takes its slot. */
  remove(body: Body<State>): void {
    const { slot } = body;
    body.settle();
    const last = this.bodies.pop() as Body<State>;
    if (last === body) return;
    const from = last.slot;
    const lastTick = Math.min(this.#dueTicks[from], this.tick + LOOKAHEAD - 1);
    for (let tick = this.tick; tick <= lastTick; tick++) {
      const frame = this.#frames[tick % LOOKAHEAD];
      frame[2 * slot] = frame[2 * from];
      frame[2 * slot + 1] = frame[2 * from + 1];
    }
    this.#dueTicks[slot] = this.#dueTicks[from];
    this.#seat(last, slot);
  }

  /** Moves on by a tick, and returns the bodies that have reached their route's end. They are still listed. */
  advance(): Body<State>[] {
    const tick = ++this.tick;
    const dueTicks = this.#dueTicks;
    const arrivals: Body<State>[] = [];
    for (let slot = 0; slot < this.bodies.length; slot++) {
      if (dueTicks[slot] <= tick && this.#writeAhead(slot)) arrivals.push(this.bodies[slot]);
    }
    return arrivals;
  }

  #seat(body: Body<State>, slot: number): void {
    body.slot = slot;
    this.bodies[slot] = body;
    this.#ids[slot] = body.id;
  }

  /** Returns whether the body arrives at this tick. */
  #writeAhead(slot: number): boolean {
    const walk = this.bodies[slot].walk as Walk;
    const { route } = walk;
    const distances = this.#distances;
    const positions = this.#positions;
    // Blocks take turns, so that a crowd that sets out together is not visited together.
    const limit = LOOKAHEAD - ((this.tick + Math.floor(slot / BLOCK)) % LOOKAHEAD);
    let count = 0;
    let arrives = false;
    for (; count < limit && !arrives; count++) {
      distances[count] = distanceAt(walk, this.tick + count, this.#tickRate);
      arrives = distances[count] >= route.length;
    }
    traceRoute(route, distances, count, positions);
    for (let ahead = 0; ahead < count; ahead++) {
      const frame = this.#frames[(this.tick + ahead) % LOOKAHEAD];
      frame[2 * slot] = positions[2 * ahead];
      frame[2 * slot + 1] = positions[2 * ahead + 1];
    }
    this.#dueTicks[slot] = this.tick + (arrives ? count - 1 : count);
    return arrives && count === 1;
  }

  #grow(): void {
    const capacity = 2 * this.#ids.length;
    this.#ids = enlarged(this.#ids, new Uint32Array(capacity));
    this.#dueTicks = enlarged(this.#dueTicks, new Float64Array(capacity));
    this.#frames = this.#frames.map((frame) => enlarged(frame, new Float64Array(2 * capacity)));
  }
}
