// Timers on the world's clock. Each waits in the bucket of its tick, so a tick looks only at those that are due.

import { guard } from '../../../common/guard.ts';

/** Keeps rounding from costing a tick: 3 × 0.1 seconds must be six ticks at 20 a second. */
const EPSILON = 1e-12;

/** The ticks that a time takes, rounded up. */
export function ticksOf(seconds: number, tickRate: number): number {
  return Math.ceil(seconds * tickRate * (1 - EPSILON));
}

interface Timer {
  readonly call: () => unknown;
  /** The tick of its next call, given how many it has had. Undefined once it is done. */
  readonly dueAfter: (calls: number) => number | undefined;
  calls: number;
  due: number;
}

export class Timers {
  readonly #tickRate: number;
  readonly #report: (error: unknown) => void;
  readonly #buckets = new Map<number, Set<Timer>>();
  /** Counts the steps. It is not the world's tick, which a restore sets. */
  #now = 0;

  constructor(tickRate: number, report: (error: unknown) => void) {
    this.#tickRate = tickRate;
    this.#report = report;
  }

  /** Each of these three returns a function that cancels the timer. */
  afterTicks(ticks: number, call: () => unknown): () => void {
    const due = this.#now + ticks;
    return this.#start(call, (calls) => (calls === 0 ? due : undefined));
  }

  after(seconds: number, call: () => unknown): () => void {
    return this.afterTicks(ticksOf(seconds, this.#tickRate), call);
  }

  /** Every call is timed from the start, so an interval that is no whole number of ticks does not drift. */
  every(seconds: number, call: () => unknown): () => void {
    const start = this.#now;
    return this.#start(call, (calls) => start + ticksOf((calls + 1) * seconds, this.#tickRate));
  }

  /** Call it as a tick begins, so that a timer that any of its listeners starts counts from this tick. */
  advance(): void {
    this.#now++;
  }

  run(): void {
    const bucket = this.#buckets.get(this.#now);
    if (!bucket) return;
    for (const timer of bucket) {
      this.#remove(timer);
      timer.calls++;
      this.#schedule(timer);
      guard(this.#report, timer.call);
    }
  }

  clear(): void {
    for (const bucket of this.#buckets.values()) bucket.clear();
    this.#buckets.clear();
  }

  #start(call: Timer['call'], dueAfter: Timer['dueAfter']): () => void {
    const timer = { call, dueAfter, calls: 0, due: 0 };
    this.#schedule(timer);
    return () => this.#remove(timer);
  }

  #schedule(timer: Timer): void {
    const due = timer.dueAfter(timer.calls);
    if (due === undefined) return;
    timer.due = Math.max(due, this.#now + 1);
    this.#buckets.set(timer.due, (this.#buckets.get(timer.due) ?? new Set<Timer>()).add(timer));
  }

  #remove(timer: Timer): void {
    const bucket = this.#buckets.get(timer.due);
    if (bucket?.delete(timer) && bucket.size === 0) this.#buckets.delete(timer.due);
  }
}
