// Which entities have been revealed to which players. The AOI grid acts on that, but does not tell it.

import type { Grid } from '../../../bindings/aoi/grid.ts';

type Pairs = Map<number, Set<number>>;

function addPair(pairs: Pairs, from: number, to: number): void {
  pairs.set(from, (pairs.get(from) ?? new Set<number>()).add(to));
}

function deletePair(pairs: Pairs, from: number, to: number): void {
  const others = pairs.get(from);
  if (others?.delete(to) && others.size === 0) pairs.delete(from);
}

/** All by the ids of entities. */
export class Reveals {
  readonly #aoi: Grid;
  readonly #targets: Pairs = new Map();
  readonly #watchers: Pairs = new Map();

  constructor(aoi: Grid) {
    this.#aoi = aoi;
  }

  has(watcher: number, target: number): boolean {
    return this.#targets.get(watcher)?.has(target) ?? false;
  }

  targetsOf(watcher: number): number[] {
    return [...(this.#targets.get(watcher) ?? [])];
  }

  add(method: string, watcher: number, target: number): void {
    this.#aoi.reveal(method, watcher, target, true);
    addPair(this.#targets, watcher, target);
    addPair(this.#watchers, target, watcher);
  }

  delete(method: string, watcher: number, target: number): void {
    this.#aoi.reveal(method, watcher, target, false);
    deletePair(this.#targets, watcher, target);
    deletePair(this.#watchers, target, watcher);
  }

  /** Call it before an entity leaves the AOI grid. */
  forget(method: string, id: number): void {
    if (this.#targets.size === 0) return;
    for (const target of this.#targets.get(id) ?? []) this.delete(method, id, target);
    for (const watcher of this.#watchers.get(id) ?? []) this.delete(method, watcher, id);
  }
}
