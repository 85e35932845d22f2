// What `Quadtree` and `KeyedQuadtree` share: a tree in the kernel, and the checked calls to it. Each takes the name of
// the public method, for its errors.

import {
  checkCoordinate,
  checkCount,
  checkDistance,
  checkInteger,
  checkNumber,
  checkOptionalFunction,
  checkOptions,
  checkOrder,
  MAX_COORDINATE,
  MAX_UINT32,
  outOfRange,
  wrongType,
} from '../../common/check.ts';
import { checkBounds } from '../runtime/bounds.ts';
import { Handle } from '../runtime/handle.ts';
import type { LinearMemory } from '../runtime/memory.ts';
import type { Box } from '../types.ts';
import { EVERY_ITEM, MAX_ITEMS, type QuadtreeExports, quadtreeKernel } from './kernel.ts';
import type { NearestOptions, PairsOptions, QuadtreeOptions, RaycastOptions, RayHit } from './options.ts';

/** With a filter, the first round fetches at least this many, and each further round this many times more. */
const FIRST_ROUND = 8;
const ROUND_GROWTH = 8;

export function tooManyItems(method: string): RangeError {
  return new RangeError(`${method}: a tree holds at most ${MAX_ITEMS} items, the limit`);
}

function throwForQuery(method: string, minX: number, minY: number, maxX: number, maxY: number): void {
  checkNumber(method, 'minX', minX);
  checkNumber(method, 'minY', minY);
  checkNumber(method, 'maxX', maxX);
  checkNumber(method, 'maxY', maxY);
  checkOrder(method, 'minX', minX, 'maxX', maxX);
  checkOrder(method, 'minY', minY, 'maxY', maxY);
}

/** One short test, since the separate checks take a seventh of a point pick. NaN is never in order. */
function checkQuery(method: string, minX: number, minY: number, maxX: number, maxY: number): void {
  const areNumbers =
    typeof minX === 'number' && typeof minY === 'number' && typeof maxX === 'number' && typeof maxY === 'number';
  if (!(areNumbers && minX <= maxX && minY <= maxY)) throwForQuery(method, minX, minY, maxX, maxY);
}

/** JavaScript's bit operators give signed results, as in `1 << 31` and `~RED`, so a mask may be signed or not. */
function checkMask(method: string, name: string, mask: number): number {
  checkInteger(method, name, mask, -(2 ** 31), MAX_UINT32);
  return mask >>> 0;
}

export class Tree {
  readonly exports: QuadtreeExports;
  readonly memory: LinearMemory;
  readonly #handle: Handle;
  /**
   * Programs older than layers may pass stray arguments where masks and options now go. They never call `setLayers`, so
   * until that is called, a value of the wrong type is ignored there.
   */
  #isStrict = false;

  constructor(method: string, options: QuadtreeOptions) {
    checkOptions(method, options);
    const { bounds: hint } = options;
    const bounds = hint === undefined ? undefined : checkBounds(method, hint);
    // Floats are finest near the origin, so it goes to the point of the bounds that is nearest to (0, 0).
    const originX = bounds ? Math.min(Math.max(0, bounds.minX), bounds.maxX) : 0;
    const originY = bounds ? Math.min(Math.max(0, bounds.minY), bounds.maxY) : 0;
    const { exports, memory } = quadtreeKernel.get();
    this.exports = exports;
    this.memory = memory;
    quadtreeKernel.caller = method;
    this.#handle = new Handle(this, exports.create(originX, originY), exports.destroy);
  }

  /** Every call to the kernel begins with this, after the caller's getters have run. It throws once disposed. */
  address(method: string): number {
    quadtreeKernel.caller = method;
    return this.#handle.address(method);
  }

  dispose(): void {
    this.#handle.release();
  }

  set(method: string, id: number, minX: number, minY: number, maxX: number, maxY: number): void {
    checkCoordinate(method, 'minX', minX);
    checkCoordinate(method, 'minY', minY);
    checkCoordinate(method, 'maxX', maxX);
    checkCoordinate(method, 'maxY', maxY);
    checkOrder(method, 'minX', minX, 'maxX', maxX);
    checkOrder(method, 'minY', minY, 'maxY', maxY);
    if (!this.exports.set(this.address(method), id, minX, minY, maxX, maxY)) throw tooManyItems(method);
  }

  /** `key` is what an error shows for the id. */
  setLayers(method: string, id: number, layers: number, name: string, key: unknown): void {
    const mask = checkMask(method, 'layers', layers);
    if (!this.exports.setLayers(this.address(method), id, mask)) throw outOfRange(method, name, 'in the tree', key);
    this.#isStrict = true;
  }

  /** Checks a query's `layers`, and returns them as the kernel takes them. */
  maskOf(method: string, layers: number | undefined): number {
    if (layers === undefined || (typeof layers !== 'number' && !this.#isStrict)) return EVERY_ITEM;
    return checkMask(method, 'layers', layers);
  }

  /** The options of a method that once took none, or none in place of a stray argument. */
  optionsOf<Options>(options: Options): Options | undefined {
    const isStray = typeof options !== 'object' || options === null || Symbol.iterator in options;
    return isStray && !this.#isStrict ? undefined : options;
  }

  get(method: string, id: number): Box | undefined {
    const item = this.exports.find(this.address(method), id);
    // An item is its id and its place, eight bytes in all, and then its box.
    return item === 0 ? undefined : this.#boxAt((item >>> 3) + 1);
  }

  /** Returns the address of a list. */
  search(method: string, minX: number, minY: number, maxX: number, maxY: number, layers?: number): number {
    checkQuery(method, minX, minY, maxX, maxY);
    const mask = this.maskOf(method, layers);
    return this.exports.search(this.address(method), minX, minY, maxX, maxY, mask);
  }

  collides(method: string, minX: number, minY: number, maxX: number, maxY: number, layers?: number): boolean {
    checkQuery(method, minX, minY, maxX, maxY);
    const mask = this.maskOf(method, layers);
    return this.exports.collides(this.address(method), minX, minY, maxX, maxY, mask) !== 0;
  }

  /** Returns the address of a list. */
  within(method: string, x: number, y: number, radius: number, layers?: number): number {
    checkCoordinate(method, 'x', x);
    checkCoordinate(method, 'y', y);
    checkDistance(method, 'radius', radius);
    const mask = this.maskOf(method, layers);
    return this.exports.within(this.address(method), x, y, radius, mask);
  }

  /** `keysOf` turns the ids of a round into keys, before the filter has a chance to change what they stand for. */
  nearest<Key>(
    method: string,
    x: number,
    y: number,
    options: NearestOptions<Key>,
    keysOf: (ids: number[]) => Key[],
  ): Key[] {
    checkCoordinate(method, 'x', x);
    checkCoordinate(method, 'y', y);
    checkOptions(method, options);
    const { count = 1, maxDistance = Infinity, layers, filter } = options;
    checkCount(method, 'count', count);
    checkDistance(method, 'maxDistance', maxDistance);
    checkOptionalFunction(method, 'filter', filter);
    const mask = this.maskOf(method, layers);
    if (!filter || count === 0) return keysOf(this.#nearestIds(method, x, y, count, maxDistance, mask));

    // The filter runs between calls to the kernel, never inside one, so it may do anything.
    const passed: Key[] = [];
    let asked: Key[] = [];
    for (let round = Math.max(2 * count, FIRST_ROUND); ; round *= ROUND_GROWTH) {
      const keys = keysOf(this.#nearestIds(method, x, y, round, maxDistance, mask));
      // A round begins with the keys of the last one, unless the filter has changed the tree.
      const known =
        asked.every((key, index) => key === keys[index]) && asked.length <= keys.length ? undefined : new Set(asked);
      for (let index = known ? 0 : asked.length; index < keys.length; index++) {
        const key = keys[index];
        if (!known?.has(key) && filter(key) && passed.push(key) === count) return passed;
      }
      if (keys.length < round) return passed;
      asked = known ? [...new Set([...asked, ...keys])] : keys;
    }
  }

  raycast(method: string, x0: number, y0: number, x1: number, y1: number, given?: RaycastOptions): RayHit[] {
    checkCoordinate(method, 'x0', x0);
    checkCoordinate(method, 'y0', y0);
    checkCoordinate(method, 'x1', x1);
    checkCoordinate(method, 'y1', y1);
    const options = this.optionsOf(given);
    if (options !== undefined) checkOptions(method, options);
    const { layers, radius = 0, count = Infinity } = options ?? {};
    const mask = this.maskOf(method, layers);
    checkDistance(method, 'radius', radius, MAX_COORDINATE);
    checkCount(method, 'count', count);
    const tree = this.address(method);
    if (count === 0) return [];
    const list = this.exports.raycast(tree, x0, y0, x1, y1, radius, Math.min(count, MAX_ITEMS), mask);
    const { u32, f64 } = this.memory;
    const hits: RayHit[] = [];
    // An entry is sixteen bytes: t, then the id.
    for (let rest = this.memory.lengthOf(list), at = this.memory.addressOf(list); rest > 0; rest--, at += 16) {
      hits.push({ id: u32[(at >>> 2) + 2], t: f64[at >>> 3] });
    }
    return hits;
  }

  /** Returns the address of a list. */
  pairs(method: string, options: PairsOptions = {}): number {
    checkOptions(method, options);
    const { between } = options;
    if (between === undefined) return this.exports.pairs(this.address(method), false, 0, 0);
    if (!Array.isArray(between)) throw wrongType(method, 'between', 'an array of two masks', between);
    if (between.length !== 2) throw outOfRange(method, 'between.length', '2', between.length);
    const first = checkMask(method, 'between[0]', between[0]);
    const second = checkMask(method, 'between[1]', between[1]);
    return this.exports.pairs(this.address(method), true, first, second);
  }

  cells(method: string): Box[] {
    const corners = this.exports.cells(this.address(method));
    const start = this.memory.addressOf(corners) >>> 3;
    return Array.from({ length: this.memory.lengthOf(corners) / 2 }, (_, index) => this.#boxAt(start + 4 * index));
  }

  #nearestIds(method: string, x: number, y: number, count: number, maxDistance: number, mask: number): number[] {
    const tree = this.address(method);
    if (count === 0) return [];
    return this.memory.toArray(this.exports.nearest(tree, x, y, Math.min(count, MAX_ITEMS), maxDistance, mask));
  }

  #boxAt(index: number): Box {
    const { f64 } = this.memory;
    return { minX: f64[index], minY: f64[index + 1], maxX: f64[index + 2], maxY: f64[index + 3] };
  }
}
