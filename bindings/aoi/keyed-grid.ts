// What `KeyedAoiGrid` and the server's `AoiViews` share: a grid whose entities have keys in place of ids. Each call takes
// the name of the public method, for its errors.

import { checkOptionalFunction } from '../../common/check.ts';
import { KeyTable } from '../runtime/key-table.ts';
import { announce, checkListener, type KeyedAoiListener } from './events.ts';
import { alreadyInGrid, Grid, notInGrid } from './grid.ts';
import { type AoiEntityOptions, type AoiOptions, encodeOptions } from './options.ts';

interface Moves<Key> {
  watchers: Key[];
  offsets: Uint32Array;
  targets: Key[];
}

function announceMoves<Key>(listener: KeyedAoiListener<Key>, { watchers, offsets, targets }: Moves<Key>): void {
  watchers.forEach((watcher, index) => {
    for (let at = offsets[index]; at < offsets[index + 1]; at++) listener.move?.(watcher, targets[at]);
  });
}

export class KeyedGrid<Key> {
  readonly #grid: Grid;
  readonly #table = new KeyTable<Key>();
  /** A deleted key keeps its id until the tick that reports its leaving. */
  readonly #deletedIds = new Set<number>();

  constructor(method: string, options: AoiOptions) {
    this.#grid = new Grid(method, options);
  }

  /** Throws if the grid has been disposed of. */
  checkLive(method: string): void {
    this.#grid.address(method);
  }

  size(method: string): number {
    return this.#grid.exports.size(this.#grid.address(method));
  }

  add(method: string, key: Key, x: number, y: number, options: AoiEntityOptions | undefined): void {
    const encoded = options === undefined ? undefined : encodeOptions(method, options);
    const id = this.#table.idOf(key);
    if (!this.#grid.add(method, id ?? this.#table.nextId, x, y, encoded)) throw alreadyInGrid(method, 'key', key);
    if (id === undefined) this.#table.add(key);
    else this.#deletedIds.delete(id);
  }

  configure(method: string, key: Key, options: AoiEntityOptions): void {
    const encoded = encodeOptions(method, options);
    if (!this.#grid.configure(method, this.#idOf(key), encoded)) throw notInGrid(method, 'key', key);
  }

  move(method: string, key: Key, x: number, y: number): void {
    if (!this.#grid.move(method, this.#idOf(key), x, y)) throw notInGrid(method, 'key', key);
  }

  /** Returns false if the key was absent. */
  delete(method: string, key: Key): boolean {
    const grid = this.#grid;
    const id = this.#idOf(key);
    if (!grid.delete(method, id)) return false;
    if (grid.exports.remembers(grid.address(method), id)) this.#deletedIds.add(id);
    else this.#table.delete(id);
    return true;
  }

  reveal(method: string, watcher: Key, target: Key, isRevealed: boolean): void {
    this.#grid.reveal(method, this.#idOf(watcher), this.#idOf(target), isRevealed, [watcher, target]);
  }

  has(method: string, key: Key): boolean {
    return this.#grid.has(method, this.#idOf(key));
  }

  tick(method: string, listener: KeyedAoiListener<Key>): void {
    checkListener(method, listener);
    checkOptionalFunction(method, 'listener.move', listener.move);
    const events = this.#grid.tick(method);
    // Every id becomes a key before the listener has a chance to change what it stands for.
    const entered = listener.enter ? this.#table.keysOf(events.entered) : [];
    const left = listener.leave ? this.#table.keysOf(events.left) : [];
    for (const id of this.#deletedIds) this.#table.delete(id);
    this.#deletedIds.clear();
    let moves: Moves<Key> | undefined;
    try {
      if (listener.move) moves = this.updates(method);
    } finally {
      announce(listener, entered, left);
    }
    if (moves) announceMoves(listener, moves);
  }

  visibleTo(method: string, watcher: Key): Key[] {
    return this.#table.keysOf(this.#grid.visibleTo(method, this.#idOf(watcher)));
  }

  watchersOf(method: string, target: Key): Key[] {
    return this.#table.keysOf(this.#grid.watchersOf(method, this.#idOf(target)));
  }

  updates(method: string): Moves<Key> {
    const { watchers, offsets, targets } = this.#grid.updates(method);
    return { watchers: this.#table.keysOf(watchers), offsets, targets: this.#table.keysOf(targets) };
  }

  dispose(): void {
    this.#grid.dispose();
    this.#table.clear();
    this.#deletedIds.clear();
  }

  /** No entity has the next id, so an unknown key gets the same checks and answers as an absent id. */
  #idOf(key: Key): number {
    return this.#table.idOf(key) ?? this.#table.nextId;
  }
}
