import { checkId } from '../../common/check.ts';
import { checkArray, checkLength } from '../runtime/arrays.ts';
import { Resource } from '../runtime/handle.ts';
import { Staging } from '../runtime/staging.ts';
import { type AoiEvents, type AoiListener, type AoiUpdates, announce, checkListener } from './events.ts';
import { alreadyInGrid, Grid, notInGrid } from './grid.ts';
import { MAX_ENTITIES } from './kernel.ts';
import { type AoiEntityOptions, type AoiOptions, encodeOptions } from './options.ts';

/**
 * Tracks who sees whom among moving entities, by integer id. Changes take effect at the next `tick`, which reports
 * their net result. Positions are rounded to 32-bit floats, the world has no edge, and nothing sees itself.
 *
 * @example
 * ```js
 * import { AoiGrid } from 'wayfield';
 *
 * const aoi = new AoiGrid({ range: 10 });
 * aoi.add(1, 0, 0); // a player: id, x, y
 * aoi.add(2, 5, 0, { watches: false }); // a monster
 * console.log([...aoi.tick().entered]); // [ 1, 2 ]
 * aoi.move(2, 50, 0);
 * console.log([...aoi.tick().left]); // [ 1, 2 ]
 * ```
 */
export class AoiGrid extends Resource {
  readonly #grid: Grid;

  constructor(options: AoiOptions) {
    super();
    this.#grid = new Grid('new AoiGrid', options);
  }

  /** The number of entities, counting the additions and removals since the last tick. */
  get size(): number {
    return this.#grid.exports.size(this.#grid.address('AoiGrid.size'));
  }

  /** Throws if the id is present. An id that was removed since the last tick comes back as a new entity. */
  add(id: number, x: number, y: number, options?: AoiEntityOptions): void {
    const method = 'AoiGrid.add';
    checkId(method, 'id', id);
    const encoded = options === undefined ? undefined : encodeOptions(method, options);
    if (!this.#grid.add(method, id, x, y, encoded)) throw alreadyInGrid(method, 'id', id);
  }

  /** Changes the options given. Throws if the id is absent, or if its range would pass a `leaveRange` given for it. */
  configure(id: number, options: AoiEntityOptions): void {
    const method = 'AoiGrid.configure';
    checkId(method, 'id', id);
    if (!this.#grid.configure(method, id, encodeOptions(method, options))) throw notInGrid(method, 'id', id);
  }

  /** Moves an entity any distance. Throws if the id is absent. */
  move(id: number, x: number, y: number): void {
    checkId('AoiGrid.move', 'id', id);
    if (!this.#grid.move('AoiGrid.move', id, x, y)) throw notInGrid('AoiGrid.move', 'id', id);
  }

  /** Moves many entities, with two numbers per id: all of them or none. A repeated id's last position wins. */
  moveMany(ids: ArrayLike<number>, positions: ArrayLike<number>): void {
    const method = 'AoiGrid.moveMany';
    const count = checkArray(method, 'ids', ids, MAX_ENTITIES);
    checkLength(method, 'positions', positions, 2 * count, 'two numbers per id');
    const staging = Staging.borrow();
    const stagedIds = staging.ids({ method, name: 'ids', values: ids }, count);
    const stagedPositions = staging.numbers({ method, name: 'positions', values: positions }, 2 * count);
    this.#grid.moveMany(method, stagedIds, stagedPositions);
    staging.giveBack();
  }

  /** Returns false if the id was absent. Its watchers get a leave at the next tick; it gets no more events itself. */
  delete(id: number): boolean {
    checkId('AoiGrid.delete', 'id', id);
    this.#grid.address('AoiGrid.delete');
    // A subclass may have overridden the older name.
    return this.remove(id);
  }

  /**
   * The older name of {@link AoiGrid.delete}.
   *
   * @deprecated Use {@link AoiGrid.delete}.
   */
  remove(id: number): boolean {
    checkId('AoiGrid.remove', 'id', id);
    return this.#grid.delete('AoiGrid.remove', id);
  }

  /**
   * From the next tick the watcher sees the target at any distance within their instance, whatever its `visible`,
   * layers and walls. It is not shared with a team, and ends when either is removed. Throws if either is absent.
   */
  reveal(watcher: number, target: number): void {
    checkId('AoiGrid.reveal', 'watcher', watcher);
    checkId('AoiGrid.reveal', 'target', target);
    this.#grid.reveal('AoiGrid.reveal', watcher, target, true);
  }

  /** Ends a `reveal`, if there is one. The watcher may still see the target by range. Throws if either is absent. */
  unreveal(watcher: number, target: number): void {
    checkId('AoiGrid.unreveal', 'watcher', watcher);
    checkId('AoiGrid.unreveal', 'target', target);
    this.#grid.reveal('AoiGrid.unreveal', watcher, target, false);
  }

  /** Whether the id is present, counting the additions and removals since the last tick. */
  has(id: number): boolean {
    checkId('AoiGrid.has', 'id', id);
    return this.#grid.has('AoiGrid.has', id);
  }

  /**
   * Applies the changes since the last tick, and returns who entered and left whose view. The listener is called once
   * the tick is complete, so it may do anything; if it throws, it misses the rest of the events. A tick that throws
   * for its size or for lack of memory keeps its changes pending.
   */
  tick(listener?: AoiListener): AoiEvents {
    if (listener !== undefined) checkListener('AoiGrid.tick', listener);
    const events = this.#grid.tick('AoiGrid.tick');
    if (listener) announce(listener, events.entered, events.left);
    return events;
  }

  /** Per watcher, the targets whose position changed in the last tick and that were in view both before and after. */
  updates(): AoiUpdates {
    return this.#grid.updates('AoiGrid.updates');
  }

  /** What a watcher saw as of the last tick, in no particular order. Empty for an id that was absent then. */
  visibleTo(watcher: number): number[] {
    checkId('AoiGrid.visibleTo', 'watcher', watcher);
    return this.#grid.visibleTo('AoiGrid.visibleTo', watcher);
  }

  /** Who saw a target as of the last tick, in no particular order. Empty for an id that was absent then. */
  watchersOf(target: number): number[] {
    checkId('AoiGrid.watchersOf', 'target', target);
    return this.#grid.watchersOf('AoiGrid.watchersOf', target);
  }

  /** Frees the grid now. A second call does nothing, and any other use throws. */
  dispose(): void {
    this.#grid.dispose();
  }
}
