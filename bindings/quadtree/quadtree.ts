import { checkId, checkNumber, checkOrder } from '../../common/check.ts';
import { checkArray, checkLength, checkOut, checkRecords, throwForBox } from '../runtime/arrays.ts';
import { Resource } from '../runtime/handle.ts';
import { MAX_RESULT_LENGTH, NO_FAULT } from '../runtime/kernel.ts';
import { Staging } from '../runtime/staging.ts';
import type { Box } from '../types.ts';
import { applyBatch, MAX_ITEMS, TOO_MANY_ITEMS } from './kernel.ts';
import type { NearestOptions, PairsOptions, QuadtreeOptions, RaycastOptions, RayHit } from './options.ts';
import { Tree, tooManyItems } from './tree.ts';

function unchanged(ids: number[]): number[] {
  return ids;
}

function checkQueries(method: string, boxes: Float64Array, start: number, length: number): void {
  for (let index = 0; index < length; index += 4) {
    const at = start + index;
    if (boxes[at] <= boxes[at + 2] && boxes[at + 1] <= boxes[at + 3]) continue;
    const nameOf = (offset: number): string => `boxes[${index + offset}]`;
    for (const offset of [0, 1, 2, 3]) checkNumber(method, nameOf(offset), boxes[at + offset]);
    for (const axis of [0, 1])
      checkOrder(method, nameOf(axis), boxes[at + axis], nameOf(axis + 2), boxes[at + axis + 2]);
  }
}

/**
 * A spatial index of moving boxes, by integer id. Results are exact: a loop over all the items would find the same
 * ones. Touching counts as a hit. Wherever a box is taken, leaving out `maxX` and `maxY` means a point. Wherever
 * `layers` is taken, only the items on one of those layers are found.
 *
 * @example
 * ```js
 * import { Quadtree } from 'wayfield';
 *
 * const tree = new Quadtree();
 * tree.set(7, 10, 10, 20, 20); // id, minX, minY, maxX, maxY
 * console.log(tree.search(0, 0, 15, 15)); // [ 7 ]
 * tree.set(7, 40, 40, 50, 50); // the same id moves it
 * console.log(tree.search(0, 0, 15, 15)); // []
 * ```
 */
export class Quadtree extends Resource {
  readonly #tree: Tree;

  constructor(options: QuadtreeOptions = {}) {
    super();
    this.#tree = new Tree('new Quadtree', options);
  }

  /** The number of items. */
  get size(): number {
    return this.#tree.exports.size(this.#tree.address('Quadtree.size'));
  }

  /** Inserts an item, or moves it if the id is present. */
  set(id: number, minX: number, minY: number, maxX: number = minX, maxY: number = minY): void {
    checkId('Quadtree.set', 'id', id);
    this.#tree.set('Quadtree.set', id, minX, minY, maxX, maxY);
  }

  /** Inserts or moves many items, with four numbers per id: all of them or none. A repeated id's last box wins. */
  setMany(ids: ArrayLike<number>, boxes: ArrayLike<number>): void {
    const method = 'Quadtree.setMany';
    const count = checkArray(method, 'ids', ids, MAX_ITEMS);
    checkLength(method, 'boxes', boxes, 4 * count, 'four numbers per id');
    const staging = Staging.borrow();
    const stagedIds = staging.ids({ method, name: 'ids', values: ids }, count);
    const stagedBoxes = staging.numbers({ method, name: 'boxes', values: boxes }, 4 * count);
    const fault = applyBatch(this.#tree.address(method), stagedIds, stagedBoxes);
    if (fault === TOO_MANY_ITEMS) throw tooManyItems(method);
    if (fault !== NO_FAULT) throwForBox(method, 'boxes', stagedBoxes, 4 * fault, 2);
    staging.giveBack();
  }

  /**
   * Puts an item on the layers of a 32-bit mask. A query with `layers` finds the item if the two masks share a bit, and
   * one without finds every item. A new item is on all layers, and keeps its own as it moves. An absent id throws.
   */
  setLayers(id: number, layers: number): void {
    checkId('Quadtree.setLayers', 'id', id);
    this.#tree.setLayers('Quadtree.setLayers', id, layers, 'id', id);
  }

  /** A copy of the item's box, exactly as it was given. */
  get(id: number): Box | undefined {
    checkId('Quadtree.get', 'id', id);
    return this.#tree.get('Quadtree.get', id);
  }

  /** Whether the id is present. */
  has(id: number): boolean {
    checkId('Quadtree.has', 'id', id);
    return this.#tree.exports.find(this.#tree.address('Quadtree.has'), id) !== 0;
  }

  /** Returns false if the id was absent. */
  delete(id: number): boolean {
    checkId('Quadtree.delete', 'id', id);
    return this.#tree.exports.remove(this.#tree.address('Quadtree.delete'), id) !== 0;
  }

  /** Deletes every item. */
  clear(): void {
    this.#tree.exports.clear(this.#tree.address('Quadtree.clear'));
  }

  /** The ids present at the time of the call, so the tree may be changed while they are read. */
  keys(): IterableIterator<number> {
    const list = this.#tree.search('Quadtree.keys', -Infinity, -Infinity, Infinity, Infinity);
    return this.#tree.memory.toUint32Array(list).values();
  }

  /** The ids of the items that touch a box, each once. The box may use ±Infinity. */
  search(minX: number, minY: number, maxX: number = minX, maxY: number = minY, layers?: number): number[] {
    return this.#tree.memory.toArray(this.#tree.search('Quadtree.search', minX, minY, maxX, maxY, layers));
  }

  /** Like `search`, without garbage: writes as many ids as fit, and returns how many there are. */
  searchInto(
    out: Uint32Array,
    minX: number,
    minY: number,
    maxX: number = minX,
    maxY: number = minY,
    layers?: number,
  ): number {
    checkOut('Quadtree.searchInto', out);
    return this.#tree.memory.copyInto(out, this.#tree.search('Quadtree.searchInto', minX, minY, maxX, maxY, layers));
  }

  /** Searches many boxes, of four numbers each. Query i found `ids[offsets[i]]` up to `ids[offsets[i + 1]]`. */
  searchMany(boxes: ArrayLike<number>, layers?: number): { offsets: Uint32Array; ids: Uint32Array };
  searchMany(boxes: ArrayLike<number>, layers?: number, array?: unknown): { offsets: Uint32Array; ids: Uint32Array } {
    const method = 'Quadtree.searchMany';
    const { exports, memory } = this.#tree;
    const count = checkRecords(method, 'boxes', boxes, 4, MAX_RESULT_LENGTH - 1);
    // As a callback of `map` or `forEach`, it is passed an index and an array. That index is no mask.
    const mask = this.#tree.maskOf(method, array === undefined ? layers : undefined);
    const staging = Staging.borrow();
    const queries = staging.numbers({ method, name: 'boxes', values: boxes }, 4 * count);
    const tree = this.#tree.address(method);
    const input = exports.reserveInput(4 * count) >>> 3;
    memory.f64.set(queries, input);
    staging.giveBack();
    checkQueries(method, memory.f64, input, 4 * count);
    const ids = memory.toUint32Array(exports.searchMany(tree, count, mask));
    return { offsets: memory.toUint32Array(exports.searchOffsets()), ids };
  }

  /** Whether any item touches a box. It stops at the first. */
  collides(minX: number, minY: number, maxX: number = minX, maxY: number = minY, layers?: number): boolean {
    return this.#tree.collides('Quadtree.collides', minX, minY, maxX, maxY, layers);
  }

  /** The ids of the items whose box is at most `radius` from a point. */
  within(x: number, y: number, radius: number, layers?: number): number[] {
    return this.#tree.memory.toArray(this.#tree.within('Quadtree.within', x, y, radius, layers));
  }

  /** Like `within`, without garbage: writes as many ids as fit, and returns how many there are. */
  withinInto(out: Uint32Array, x: number, y: number, radius: number, layers?: number): number {
    checkOut('Quadtree.withinInto', out);
    return this.#tree.memory.copyInto(out, this.#tree.within('Quadtree.withinInto', x, y, radius, layers));
  }

  /** The ids of the items whose box is nearest to a point, nearest first. Ties go to the smaller id. */
  nearest(x: number, y: number, options: NearestOptions = {}): number[] {
    return this.#tree.nearest('Quadtree.nearest', x, y, options, unchanged);
  }

  /** The items on a segment, first touch first. `t` runs from 0 at its start to 1 at its end; ties go to the smaller id. */
  raycast(x0: number, y0: number, x1: number, y1: number, options?: RaycastOptions): RayHit[] {
    return this.#tree.raycast('Quadtree.raycast', x0, y0, x1, y1, options);
  }

  /** Every pair of items that touch, once, as a, b, a, b, … */
  pairs(options?: PairsOptions): Uint32Array {
    return this.#tree.memory.toUint32Array(this.#tree.pairs('Quadtree.pairs', this.#tree.optionsOf(options)));
  }

  /** Like `pairs`, without garbage: writes as many ids as fit, and returns how many there are, which is two per pair. */
  pairsInto(out: Uint32Array, options?: PairsOptions): number {
    checkOut('Quadtree.pairsInto', out);
    return this.#tree.memory.copyInto(out, this.#tree.pairs('Quadtree.pairsInto', options));
  }

  /** The tree's nodes, for drawing. An empty tree has none. */
  cells(): Box[] {
    return this.#tree.cells('Quadtree.cells');
  }

  /** Frees the tree now. A second call does nothing, and any other use throws. */
  dispose(): void {
    this.#tree.dispose();
  }
}
