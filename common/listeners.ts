import { guard, type Report } from './guard.ts';

/** A listener may be asynchronous. */
export type Listener<Values extends unknown[]> = (...values: Values) => unknown;

/**
 * The listeners of one event. `Emitter`, a router's hooks, a store's watchers and a grid's `onEdit` all keep theirs here. A
 * listener that is added or removed during an event makes no difference until the next.
 */
export class Listeners<Values extends unknown[]> {
  // Each has a wrapper, so that a function that is added twice is also removed one at a time.
  #entries: readonly { readonly listener: Listener<Values> }[] = [];

  get isEmpty(): boolean {
    return this.#entries.length === 0;
  }

  /** Returns a function that removes the listener. */
  add(listener: Listener<Values>, place: 'first' | 'last' = 'last'): () => void {
    const entry = { listener };
    this.#entries = place === 'first' ? [entry, ...this.#entries] : [...this.#entries, entry];
    return () => {
      this.#entries = this.#entries.filter((other) => other !== entry);
    };
  }

  /** Calls them in order. One that throws or rejects is reported, and the others still run. */
  call(report: Report, ...values: Values): void {
    for (const { listener } of this.#entries) guard(report, () => listener(...values));
  }
}
