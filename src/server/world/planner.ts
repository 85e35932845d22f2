// Finds routes within a budget of expansions per tick. Each errand first gets one short search, which is enough for
// most. The rest wait their turn for sliced searches, which take what is left of each tick and at least half of it.

import type { PathGrid, PathSearch, RouteResult } from '../../../bindings/index.ts';
import type { Body, Errand } from './body.ts';

/** Each search is charged what it was allowed. */
const SHORT_SEARCH = 256;
const SLICE = 4096;
/** Only so many long searches run at once, because each holds memory for what it has visited. */
const LONG_SEARCHES = 4;

interface LongSearch extends Errand {
  search?: PathSearch<RouteResult>;
}

export interface PlannerHost<State> {
  /** The body must stand still until its search ends. */
  halt(body: Body<State>): void;
  finish(body: Body<State>, errand: Errand, result: RouteResult): void;
  fail(body: Body<State>, error: unknown): void;
}

export class Planner<State> {
  readonly #grid: PathGrid;
  readonly #host: PlannerHost<State>;
  readonly #ofPlayers = new Map<Body<State>, Errand>();
  readonly #ofNpcs = new Map<Body<State>, Errand>();
  readonly #longOfPlayers = new Map<Body<State>, LongSearch>();
  readonly #longOfNpcs = new Map<Body<State>, LongSearch>();
  readonly #running = new Map<Body<State>, LongSearch>();
  /** Everyone in one of the queues, for a quick answer about those who are not. */
  readonly #waiting = new Set<Body<State>>();
  #left = 0;
  #playersGoFirst = true;

  constructor(grid: PathGrid, host: PlannerHost<State>) {
    this.#grid = grid;
    this.#host = host;
  }

  has(body: Body<State>): boolean {
    return this.#waiting.has(body);
  }

  /** A body that is still waiting for its short search keeps its place. */
  request(body: Body<State>, errand: Errand): void {
    const queue = body.viewer ? this.#ofPlayers : this.#ofNpcs;
    if (!queue.has(body)) this.cancel(body);
    queue.set(body, errand);
    this.#waiting.add(body);
  }

  cancel(body: Body<State>): void {
    if (this.#waiting.size === 0 || !this.#waiting.delete(body)) return;
    this.#running.get(body)?.search?.cancel();
    for (const queue of [this.#ofPlayers, this.#ofNpcs, this.#longOfPlayers, this.#longOfNpcs, this.#running])
      queue.delete(body);
  }

  cancelAll(): void {
    for (const body of this.#waiting) this.cancel(body);
  }

  run(budget: number): void {
    const hasLong = this.#running.size + this.#longOfPlayers.size + this.#longOfNpcs.size > 0;
    const reserve = hasLong && budget < Infinity ? Math.ceil(budget / 2) : 0;
    this.#left = budget - reserve;
    // Players come first, but leave a share to the NPCs.
    this.#runShort(this.#ofPlayers, this.#ofNpcs.size > 0 && budget < Infinity ? Math.floor(this.#left / 4) : 0);
    this.#runShort(this.#ofNpcs, 0);
    this.#left += reserve;
    this.#runLong();
  }

  #spend(wanted: number): number {
    const allowed = Math.min(wanted, this.#left);
    this.#left -= allowed;
    return allowed;
  }

  #runShort(queue: Map<Body<State>, Errand>, floor: number): void {
    // What a listener asks for during the run waits for the next tick.
    let rest = queue.size;
    for (const [body, errand] of queue) {
      if (rest-- === 0 || this.#left <= floor) return;
      const { maxExpansions = Infinity } = errand.options;
      const allowed = this.#spend(Math.max(Math.min(SHORT_SEARCH, maxExpansions), 1));
      const options = { ...errand.options, maxExpansions: Math.min(allowed, maxExpansions) };
      queue.delete(body);
      this.#attempt(body, errand, () => {
        const result = this.#grid.findRoute(body, errand.to, options);
        if (result.status !== 'out-of-budget' || allowed >= maxExpansions) return result;
        (body.viewer ? this.#longOfPlayers : this.#longOfNpcs).set(body, { ...errand });
        return undefined;
      });
    }
  }

  #runLong(): void {
    while (this.#left > 0) {
      if (this.#running.size < LONG_SEARCHES) this.#admit();
      const [next] = this.#running;
      if (!next) return;
      const [body, long] = next;
      this.#running.delete(body);
      this.#running.set(body, long);
      this.#attempt(body, long, () => {
        long.search ??= this.#grid.startRoute(body, long.to, long.options);
        this.#host.halt(body);
        return long.search.step(this.#spend(SLICE));
      });
    }
  }

  /** Players and NPCs take turns, so that neither waits behind a crowd of the other. */
  #admit(): void {
    this.#playersGoFirst = !this.#playersGoFirst;
    const takesPlayer = this.#longOfNpcs.size === 0 || (this.#playersGoFirst && this.#longOfPlayers.size > 0);
    const queue = takesPlayer ? this.#longOfPlayers : this.#longOfNpcs;
    const [next] = queue;
    if (!next) return;
    queue.delete(next[0]);
    this.#running.set(...next);
  }

  /** A search can throw, because it calls the game's `heightAt`. */
  #attempt(body: Body<State>, errand: Errand, search: () => RouteResult | undefined): void {
    let result: RouteResult | undefined;
    try {
      result = search();
    } catch (error) {
      this.cancel(body);
      this.#host.fail(body, error);
    }
    if (!result || !this.#waiting.has(body)) return;
    this.cancel(body);
    this.#host.finish(body, errand, result);
  }
}
