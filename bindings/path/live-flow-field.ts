import { checkCount, checkFinite, checkObject, outOfRange, wrongType } from '../../common/check.ts';
import { checkRecords, typedArrayKind, writeDoubles } from '../runtime/arrays.ts';
import { Resource } from '../runtime/handle.ts';
import { NO_FAULT } from '../runtime/kernel.ts';
import { NestedHandle } from '../runtime/nested-handle.ts';
import { MAX_TILES, unpack } from '../runtime/points.ts';
import { Staging } from '../runtime/staging.ts';
import type { Point } from '../types.ts';
import { GridPart } from './grid-part.ts';
import { pathKernelFor } from './kernel.ts';
import { checkInUse, type Query, stateQuery } from './query.ts';

/**
 * The way to a goal from every tile, which follows the grid's edits. It throws once its grid, its profile or its goal
 * set is disposed of.
 */
export interface LiveFlowField extends Disposable {
  /**
   * Catches up with the edits of the grid and of the goal set, doing work only where ways have changed. Returns whether
   * it is up to date. Until then, the tiles that are being worked on have no way, or one that is not the cheapest.
   */
  update(maxExpansions?: number): boolean;
  /** Infinity if there is no way, or the point is off the map. */
  costAt(x: number, y: number): number;
  /** The tile to step to, or the other end of a link. It is undefined on a goal, where there is no way, and off the map. */
  next(x: number, y: number): Point | undefined;
  /**
   * A unit vector at any angle that does not lead into a wall, even before `update`. It is (0, 0) on a goal, where there
   * is no way, and where `next` is across a link.
   */
  headingAt(x: number, y: number, out?: Point): Point;
  /** `headingAt` for many positions, given as x, y, x, y, … `out` must be at least as long, and may be `positions`. */
  headingsAt(positions: ArrayLike<number>, out?: Float64Array): Float64Array;
  /** Frees the field now. A second call does nothing, and any other use throws. */
  dispose(): void;
}

export class LiveField extends Resource implements LiveFlowField {
  /** Holding it keeps the grid, the profile and the goal set from being collected. */
  readonly #query: Query;
  readonly #handle: NestedHandle;

  constructor(query: Query) {
    super();
    const { method, grid, goals, options } = query;
    checkInUse(method, query);
    const parts = [options.profile, goals].filter((part) => part instanceof GridPart).map(GridPart.handleOf);
    const { exports } = pathKernelFor(method);
    this.#query = query;
    this.#handle = new NestedHandle(this, exports.createLiveField(), exports.destroyLiveField, 'field', [
      grid.handle,
      ...parts,
    ]);
    this.#handle.build(method, (field) => {
      stateQuery(query, exports.allocateLiveField(field));
      exports.updateLiveField(field, Infinity);
    });
  }

  update(maxExpansions = Infinity): boolean {
    const method = 'LiveFlowField.update';
    checkCount(method, 'maxExpansions', maxExpansions);
    return pathKernelFor(method).exports.updateLiveField(this.#handle.address(method), maxExpansions) !== 0;
  }

  costAt(x: number, y: number): number {
    const field = this.#addressFor('LiveFlowField.costAt', x, y);
    return this.#isOnMap(x, y) ? this.#query.grid.runtime.exports.liveCostAt(field, x, y) : Infinity;
  }

  next(x: number, y: number): Point | undefined {
    const field = this.#addressFor('LiveFlowField.next', x, y);
    return this.#isOnMap(x, y) ? unpack(this.#query.grid.runtime.exports.liveNext(field, x, y)) : undefined;
  }

  headingAt(x: number, y: number, out: Point = { x: 0, y: 0 }): Point {
    const method = 'LiveFlowField.headingAt';
    checkObject(method, 'out', out);
    const field = this.#addressFor(method, x, y);
    const { exports, memory } = pathKernelFor(method);
    const at = exports.reserveInput(2) >>> 3;
    memory.f64[at] = x;
    memory.f64[at + 1] = y;
    exports.findHeadings(field, 1);
    // Writing to `out` may run the caller's code.
    const headingY = memory.f64[at + 1];
    out.x = memory.f64[at];
    out.y = headingY;
    return out;
  }

  headingsAt(positions: ArrayLike<number>, out?: Float64Array): Float64Array {
    const method = 'LiveFlowField.headingsAt';
    const length = 2 * checkRecords(method, 'positions', positions, 2, MAX_TILES);
    if (out !== undefined && typedArrayKind(out) !== 'Float64Array')
      throw wrongType(method, 'out', 'a Float64Array', out);
    if (out && out.length < length) throw outOfRange(method, 'out.length', `at least ${length}`, out.length);
    const staging = Staging.borrow();
    const values = staging.numbers({ method, name: 'positions', values: positions }, length);
    const field = this.#handle.address(method);
    const { exports, memory } = pathKernelFor(method);
    const address = exports.reserveInput(length);
    writeDoubles(memory, address, { method, name: 'positions', values }, 0, length);
    staging.giveBack();
    const fault = exports.findHeadings(field, length / 2);
    if (fault !== NO_FAULT) checkFinite(method, `positions[${fault}]`, values[fault]);
    const headings = out ?? new Float64Array(length);
    headings.set(memory.f64.subarray(address >>> 3, (address >>> 3) + length));
    return headings;
  }

  dispose(): void {
    this.#handle.release();
  }

  #addressFor(method: string, x: number, y: number): number {
    checkFinite(method, 'x', x);
    checkFinite(method, 'y', y);
    return this.#handle.address(method);
  }

  #isOnMap(x: number, y: number): boolean {
    const { width, height } = this.#query.grid;
    return x >= 0 && y >= 0 && x < width && y < height;
  }
}
