import { Resource } from '../runtime/handle.ts';
import type { KeyedAoiListener } from './events.ts';
import { KeyedGrid } from './keyed-grid.ts';
import { exposeKeyedGrid } from './keyed-grid-of.ts';
import type { AoiEntityOptions, AoiOptions } from './options.ts';

/**
 * An {@link AoiGrid} that takes any `Map` key, such as an object or a string, in place of the id. Ties for the last
 * place under `maxVisible` are broken the same way for the same calls, but in no stated order.
 */
export class KeyedAoiGrid<Key> extends Resource {
  readonly #grid: KeyedGrid<Key>;

  static {
    exposeKeyedGrid(KeyedAoiGrid, KeyedGrid);
  }

  constructor(options: AoiOptions) {
    super();
    this.#grid = new KeyedGrid('new KeyedAoiGrid', options);
  }

  /** The number of entities, counting the additions and removals since the last tick. */
  get size(): number {
    return this.#grid.size('KeyedAoiGrid.size');
  }

  /** Throws if the key is present. A key that was removed since the last tick comes back as a new entity. */
  add(key: Key, x: number, y: number, options?: AoiEntityOptions): void {
    this.#grid.add('KeyedAoiGrid.add', key, x, y, options);
  }

  /** Changes the options given. Throws if the key is absent, or if its range would pass a `leaveRange` given for it. */
  configure(key: Key, options: AoiEntityOptions): void {
    this.#grid.configure('KeyedAoiGrid.configure', key, options);
  }

  /** Moves an entity any distance. Throws if the key is absent. */
  move(key: Key, x: number, y: number): void {
    this.#grid.move('KeyedAoiGrid.move', key, x, y);
  }

  /** Returns false if the key was absent. Its watchers get a leave at the next tick; it gets no more events itself. */
  delete(key: Key): boolean {
    this.#grid.checkLive('KeyedAoiGrid.delete');
    // A subclass may have overridden the older name.
    return this.remove(key);
  }

  /**
   * The older name of {@link KeyedAoiGrid.delete}.
   *
   * @deprecated Use {@link KeyedAoiGrid.delete}.
   */
  remove(key: Key): boolean {
    return this.#grid.delete('KeyedAoiGrid.remove', key);
  }

  /**
   * From the next tick the watcher sees the target at any distance within their instance, whatever its `visible`,
   * layers and walls. It is not shared with a team, and ends when either is removed. Throws if either is absent.
   */
  reveal(watcher: Key, target: Key): void {
    this.#grid.reveal('KeyedAoiGrid.reveal', watcher, target, true);
  }

  /** Ends a `reveal`, if there is one. The watcher may still see the target by range. Throws if either is absent. */
  unreveal(watcher: Key, target: Key): void {
    this.#grid.reveal('KeyedAoiGrid.unreveal', watcher, target, false);
  }

  /** Whether the key is present, counting the additions and removals since the last tick. */
  has(key: Key): boolean {
    return this.#grid.has('KeyedAoiGrid.has', key);
  }

  /**
   * Applies the changes since the last tick, and then tells the listener all leaves, all enters and all moves. The
   * listener may do anything; if it throws, it misses the rest. A tick that throws for its size or for lack of
   * memory keeps its changes pending. If only the moves are too many, the leaves and enters are told before the error.
   */
  tick(listener: KeyedAoiListener<Key> = {}): void {
    this.#grid.tick('KeyedAoiGrid.tick', listener);
  }

  /** What a watcher saw as of the last tick, in no particular order. Empty for a key that was absent then. */
  visibleTo(watcher: Key): Key[] {
    return this.#grid.visibleTo('KeyedAoiGrid.visibleTo', watcher);
  }

  /** Who saw a target as of the last tick, in no particular order. Empty for a key that was absent then. */
  watchersOf(target: Key): Key[] {
    return this.#grid.watchersOf('KeyedAoiGrid.watchersOf', target);
  }

  /** Per watcher, the targets that `move` would be told of for the last tick, laid out as by `AoiGrid.updates`. */
  updates(): { watchers: Key[]; offsets: Uint32Array; targets: Key[] } {
    return this.#grid.updates('KeyedAoiGrid.updates');
  }

  /** Frees the grid now, and lets go of its keys. A second call does nothing, and any other use throws. */
  dispose(): void {
    this.#grid.dispose();
  }
}
