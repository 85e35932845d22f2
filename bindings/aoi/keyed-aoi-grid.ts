import { checkOptionalFunction } from '../../common/check.ts';
import { Resource } from '../runtime/handle.ts';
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

/**
 * An {@link AoiGrid} that takes any `Map` key, such as an object or a string, in place of the id. Ties for the last
 * place under `maxVisible` are broken the same way for the same calls, but in no stated order.
 */
export class KeyedAoiGrid<Key> extends Resource {
  readonly #grid: Grid;
  readonly #table = new KeyTable<Key>();
  /** A removed key keeps its id until the tick that reports its leaving. */
  readonly #removedIds = new Set<number>();

  constructor(options: AoiOptions) {
    super();
    this.#grid = new Grid('new KeyedAoiGrid', options);
  }

  /** The number of entities, counting the additions and removals since the last tick. */
  get size(): number {
    return this.#grid.exports.size(this.#grid.address('KeyedAoiGrid.size'));
  }

  /** Throws if the key is present. A key that was removed since the last tick comes back as a new entity. */
  add(key: Key, x: number, y: number, options?: AoiEntityOptions): void {
    const method = 'KeyedAoiGrid.add';
    const encoded = options === undefined ? undefined : encodeOptions(method, options);
    const id = this.#table.idOf(key);
    if (!this.#grid.add(method, id ?? this.#table.nextId, x, y, encoded)) throw alreadyInGrid(method, 'key', key);
    if (id === undefined) this.#table.add(key);
    else this.#removedIds.delete(id);
  }

  /** Changes the options given. Throws if the key is absent, or if its range would pass a `leaveRange` given for it. */
  configure(key: Key, options: AoiEntityOptions): void {
    const method = 'KeyedAoiGrid.configure';
    const encoded = encodeOptions(method, options);
    if (!this.#grid.configure(method, this.#idOf(key), encoded)) throw notInGrid(method, 'key', key);
  }

  /** Moves an entity any distance. Throws if the key is absent. */
  move(key: Key, x: number, y: number): void {
    if (!this.#grid.move('KeyedAoiGrid.move', this.#idOf(key), x, y)) throw notInGrid('KeyedAoiGrid.move', 'key', key);
  }

  /** Returns false if the key was absent. Its watchers get a leave at the next tick; it gets no more events itself. */
  remove(key: Key): boolean {
    const { exports } = this.#grid;
    const grid = this.#grid.address('KeyedAoiGrid.remove');
    const id = this.#idOf(key);
    if (!exports.remove(grid, id)) return false;
    if (exports.remembers(grid, id)) this.#removedIds.add(id);
    else this.#table.delete(id);
    return true;
  }

  /**
   * From the next tick the watcher sees the target at any distance within their instance, whatever its `visible`,
   * layers and walls. It is not shared with a team, and ends when either is removed. Throws if either is absent.
   */
  reveal(watcher: Key, target: Key): void {
    this.#grid.reveal('KeyedAoiGrid.reveal', this.#idOf(watcher), this.#idOf(target), true, [watcher, target]);
  }

  /** Ends a `reveal`, if there is one. The watcher may still see the target by range. Throws if either is absent. */
  unreveal(watcher: Key, target: Key): void {
    this.#grid.reveal('KeyedAoiGrid.unreveal', this.#idOf(watcher), this.#idOf(target), false, [watcher, target]);
  }

  /** Whether the key is present, counting the additions and removals since the last tick. */
  has(key: Key): boolean {
    return this.#grid.has('KeyedAoiGrid.has', this.#idOf(key));
  }

  /**
   * Applies the changes since the last tick, and then tells the listener all leaves, all enters and all moves. The
   * listener may do anything; if it throws, it misses the rest. A tick that is refused for its size or for lack of
   * memory keeps its changes pending. If only the moves are too many, the leaves and enters are told before the error.
   */
  tick(listener: KeyedAoiListener<Key> = {}): void {
    const method = 'KeyedAoiGrid.tick';
    checkListener(method, listener);
    checkOptionalFunction(method, 'listener.move', listener.move);
    const events = this.#grid.tick(method);
    // Every id becomes a key before the listener has a chance to change what it stands for.
    const entered = listener.enter ? this.#table.keysOf(events.entered) : [];
    const left = listener.leave ? this.#table.keysOf(events.left) : [];
    for (const id of this.#removedIds) this.#table.delete(id);
    this.#removedIds.clear();
    let moves: Moves<Key> | undefined;
    try {
      if (listener.move) moves = this.#moves(method);
    } finally {
      announce(listener, entered, left);
    }
    if (moves) announceMoves(listener, moves);
  }

  /** What a watcher saw as of the last tick, in no particular order. Empty for a key that was absent then. */
  visibleTo(watcher: Key): Key[] {
    return this.#table.keysOf(this.#grid.visibleTo('KeyedAoiGrid.visibleTo', this.#idOf(watcher)));
  }

  /** Who saw a target as of the last tick, in no particular order. Empty for a key that was absent then. */
  watchersOf(target: Key): Key[] {
    return this.#table.keysOf(this.#grid.watchersOf('KeyedAoiGrid.watchersOf', this.#idOf(target)));
  }

  /** Per watcher, the targets that `move` would be told of for the last tick, laid out as by `AoiGrid.updates`. */
  updates(): { watchers: Key[]; offsets: Uint32Array; targets: Key[] } {
    return this.#moves('KeyedAoiGrid.updates');
  }

  /** Frees the grid now, and lets go of its keys. A second call does nothing, and any other use throws. */
  dispose(): void {
    this.#grid.dispose();
    this.#table.clear();
    this.#removedIds.clear();
  }

  /** No entity has the next id, so an unknown key gets the same checks and answers as an absent id. */
  #idOf(key: Key): number {
    return this.#table.idOf(key) ?? this.#table.nextId;
  }

  #moves(method: string): Moves<Key> {
    const { watchers, offsets, targets } = this.#grid.updates(method);
    return { watchers: this.#table.keysOf(watchers), offsets, targets: this.#table.keysOf(targets) };
  }
}
