// All who follow a route. The path kernel holds their positions, which it writes many ticks ahead.

import { type WalkerList, WalkerTable } from '../../../bindings/path/walker-table.ts';
import { distanceAt, type Walk } from '../../protocol/world/motion.ts';
import type { Slots, Slotted } from './slots.ts';

export class Walkers<Walker extends Slotted> {
  tick = 0;
  count = 0;
  readonly #slots: Slots<Walker>;
  readonly #tickRate: number;
  readonly #table: WalkerTable;

  constructor(method: string, slots: Slots<Walker>, tickRate: number) {
    this.#slots = slots;
    this.#tickRate = tickRate;
    this.#table = new WalkerTable(method, tickRate);
  }

  xOf(slot: number): number {
    return this.#table.coordinate(slot, false);
  }

  yOf(slot: number): number {
    return this.#table.coordinate(slot, true);
  }

  distanceOf(walk: Walk): number {
    return distanceAt(walk, this.tick, this.#tickRate);
  }

  /** The share of this tick that a walk which ends in it has not needed. */
  spareTimeOf(walk: Walk): number {
    return walk.speed > 0 ? ((this.distanceOf(walk) - walk.route.length) * this.#tickRate) / walk.speed : 0;
  }

  /** The walk must start at this tick. */
  add({ id, slot }: Walker, { route, startDistance, speed }: Walk): void {
    this.#table.add(slot, id, route, startDistance, speed);
    this.count++;
  }

  remove({ slot }: Walker): void {
    this.#table.delete(slot);
    this.count--;
  }

  /** Moves on by a tick, and returns the entities that have reached their route's end. The caller removes them. */
  advance(): Walker[] {
    this.tick++;
    // A listener may have disposed of the world, which then has no walkers.
    return this.count === 0 ? [] : this.#table.advance().map((slot) => this.#slots.at(slot));
  }

  /** They go by slot, which is also the order of the AOI grid's records, so the grid finds each without a look-up. */
  gather(): WalkerList {
    return this.#table.gather();
  }

  dispose(): void {
    this.#table.dispose();
  }
}
