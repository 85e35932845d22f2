import { checkRecords, writeDoubles } from '../runtime/arrays.ts';
import {
  badNumber,
  checkChoice,
  checkDistance,
  checkFinite,
  checkInteger,
  checkOptions,
  wrongType,
} from '../runtime/check.ts';
import { Handle, Resource } from '../runtime/handle.ts';
import { NO_FAULT, type Runtime } from '../runtime/kernel.ts';
import { Staging } from '../runtime/staging.ts';
import type { Point } from '../types.ts';
import { checkCost, createGrid, flattenRows } from './costs.ts';
import { type FlowField, fieldFor, readField } from './flow-field.ts';
import { type PathExports, pathKernel, pathKernelFor } from './kernel.ts';
import { type PathSearch, SlicedSearch } from './path-search.ts';
import {
  MAX_SIDE,
  MAX_TILES,
  makeQuery,
  nearby,
  type Question,
  readGoals,
  readPoint,
  stateQuery,
  tileOf,
} from './query.ts';
import { readBatch, readPoints, readResult } from './results.ts';
import type { Route } from './route.ts';
import { type RouteResult, readRouteQuestion, type SmoothOptions, smoothPath } from './smoothing.ts';
import {
  DIAGONALS,
  DIRECTIONS,
  type Direction,
  type PathBatch,
  type PathGridOptions,
  type PathOptions,
  type PathResult,
  type RouteOptions,
} from './types.ts';

/** Options of `flowField`. */
export interface FlowFieldOptions extends Pick<PathOptions, 'maxCost' | 'size' | 'avoid'> {
  /** An earlier field of a grid of this size, which is overwritten and returned. */
  out?: FlowField;
}

/** Is told the tiles that an edit covered. */
export type EditListener = (x: number, y: number, width: number, height: number) => void;

const ALL_EXITS = 0xff;

function checkIndex(method: string, name: string, value: number, limit: number): void {
  if (!(typeof value === 'number' && value >= 0 && value < limit)) {
    throw badNumber(method, name, `on the map, from 0 to below ${limit}`, value);
  }
}

/**
 * A map of tiles to find the cheapest paths on. A step costs its length times the cost of the tile entered, and a
 * cost of 0 is a wall. Every answer is right at once after any edit. Fractional points are floored.
 */
export class PathGrid extends Resource {
  readonly #width: number;
  readonly #height: number;
  readonly #runtime: Runtime<PathExports>;
  readonly #handle: Handle;
  #listeners: readonly EditListener[] = [];

  /** A side is at most 32,768 tiles, and the map at most 2²⁴. */
  constructor(width: number, height: number, options: PathGridOptions = {}) {
    super();
    const grid = createGrid('new PathGrid', width, height, options);
    this.#width = width;
    this.#height = height;
    this.#runtime = pathKernel.get();
    this.#handle = new Handle(this, grid, this.#runtime.exports.destroy);
  }

  /** A grid of the costs `rows[y][x]`, which are copied. The rows must be equally long. */
  static from(rows: ArrayLike<ArrayLike<number>>, options: Pick<PathGridOptions, 'diagonals'> = {}): PathGrid {
    const method = 'PathGrid.from';
    checkOptions(method, options);
    const { diagonals = 'no-cutting' } = options;
    checkChoice(method, 'diagonals', diagonals, DIAGONALS);
    const { width, height, costs } = flattenRows(method, rows);
    return new PathGrid(width, height, { diagonals, costs });
  }

  /** In tiles. */
  get width(): number {
    return this.#width;
  }

  /** In tiles. */
  get height(): number {
    return this.#height;
  }

  /** A tile's cost, rounded to a 32-bit float. The tile must be on the map. */
  getCost(x: number, y: number): number {
    const { exports, memory } = this.#runtime;
    return memory.f32[exports.costAddress(this.#addressFor('PathGrid.getCost', x, y), x, y) >>> 2];
  }

  /** Sets a tile's cost: 0 for a wall, otherwise from 1/16 to 256. */
  setCost(x: number, y: number, cost: number): void {
    const grid = this.#addressFor('PathGrid.setCost', x, y);
    checkCost('PathGrid.setCost', 'cost', cost);
    this.#runtime.exports.fill(grid, x, y, 1, 1, cost);
    this.#announce(x, y, 1, 1);
  }

  /** Sets the cost of a rectangle of tiles, which must lie wholly on the map. */
  fill(x: number, y: number, width: number, height: number, cost: number): void {
    const method = 'PathGrid.fill';
    const grid = this.#addressFor(method, x, y);
    checkInteger(method, 'width', width, 0, this.#width - Math.floor(x));
    checkInteger(method, 'height', height, 0, this.#height - Math.floor(y));
    checkCost(method, 'cost', cost);
    this.#runtime.exports.fill(grid, x, y, width, height, cost);
    this.#announce(x, y, width, height);
  }

  /** Sets the directions in which a tile may be left; at first, all. A thin wall closes the exits on both its sides. */
  setExits(x: number, y: number, exits: readonly Direction[]): void {
    const method = 'PathGrid.setExits';
    if (!Array.isArray(exits)) throw wrongType(method, 'exits', 'an array of directions', exits);
    let closed = ALL_EXITS;
    for (const [index, exit] of exits.entries())
      closed &= ~(1 << checkChoice(method, `exits[${index}]`, exit, DIRECTIONS));
    this.#runtime.exports.setClosedExits(this.#addressFor(method, x, y), x, y, closed);
    this.#announce(x, y, 1, 1);
  }

  /**
   * Calls `listener` with the rectangle of each edit, once that is made. Returns a function that removes it. If
   * listeners throw, the others are still called, and the edit then throws the first error.
   */
  onEdit(listener: EditListener): () => void {
    this.#handle.address('PathGrid.onEdit');
    if (typeof listener !== 'function') throw wrongType('PathGrid.onEdit', 'listener', 'a function', listener);
    const entry: EditListener = (...rectangle) => listener(...rectangle);
    this.#listeners = [...this.#listeners, entry];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== entry);
    };
  }

  /** The directions in which a tile may be left, clockwise from north, whatever walls stand around it. */
  getExits(x: number, y: number): Direction[] {
    const closed = this.#runtime.exports.closedExits(this.#addressFor('PathGrid.getExits', x, y), x, y);
    return DIRECTIONS.filter((_, index) => !(closed & (1 << index)));
  }

  /**
   * Spends time and memory to make later searches faster. Call it once, when the level has loaded: what it builds is
   * repaired locally after every edit.
   */
  prepare(): void {
    pathKernelFor('PathGrid.prepare').exports.prepare(this.#handle.address('PathGrid.prepare'));
  }

  /** Whether `findPath` would find a path. It needs no search unless there is an `avoid`. */
  connected(from: Point, to: Point, options: Pick<PathOptions, 'size' | 'avoid'> = {}): boolean {
    const method = 'PathGrid.connected';
    const start = readPoint(method, 'from', from);
    const goals = readGoals(method, 'to', to);
    checkOptions(method, options);
    const query = makeQuery(method, start, goals, { size: options.size, avoid: options.avoid });
    return this.#runtime.exports.isConnected(stateQuery(this.#handle, query)) !== 0;
  }

  /**
   * Whether the straight line between two exact points meets no wall and no closed exit, and keeps `radius` from walls
   * and the map's edge. A line through a corner touches the tiles beside it. A point off the map sees nothing. With
   * `size`, the points name a large unit's top-left tile, and the whole unit must fit all the way.
   */
  lineOfSight(from: Point, to: Point, radius = 0, options: Pick<PathOptions, 'size'> = {}): boolean {
    const method = 'PathGrid.lineOfSight';
    const a = readPoint(method, 'from', from);
    const b = readPoint(method, 'to', to);
    checkDistance(method, 'radius', radius, MAX_SIDE);
    checkOptions(method, options);
    const { size = 1 } = options;
    checkInteger(method, 'size', size, 1, MAX_SIDE);
    const grid = this.#handle.address(method);
    const { exports } = pathKernelFor(method);
    return exports.hasLineOfSight(grid, nearby(a.x), nearby(a.y), nearby(b.x), nearby(b.y), radius, size) !== 0;
  }

  /** The cheapest path to a goal, or to the cheapest of several. When there is none, the status says why. */
  findPath(start: Point, goal: Point | readonly Point[], options?: PathOptions): PathResult {
    const method = 'PathGrid.findPath';
    const from = readPoint(method, 'start', start);
    // The commonest query crosses into the kernel once, which on a small map is a good part of its time.
    if (options === undefined && !Array.isArray(goal)) {
      const to = readPoint(method, 'goal', goal as Point);
      const grid = this.#handle.address(method);
      const status = pathKernelFor(method).exports.findPath(
        grid,
        tileOf(from.x),
        tileOf(from.y),
        tileOf(to.x),
        tileOf(to.y),
      );
      return readResult(this.#runtime, status, false);
    }
    const query = makeQuery(method, from, readGoals(method, 'goal', goal), options);
    const status = this.#runtime.exports.step(stateQuery(this.#handle, query), Infinity);
    return readResult(this.#runtime, status, query.options.turnsOnly);
  }

  /** Many paths in one call and without an object per tile. A query is four numbers: the start's x and y, then the goal's. */
  findPaths(queries: ArrayLike<number>): PathBatch {
    const method = 'PathGrid.findPaths';
    const count = checkRecords(method, 'queries', queries, 4, MAX_TILES);
    const staging = Staging.borrow();
    const values = staging.numbers({ method, name: 'queries', values: queries }, 4 * count);
    const { exports, memory } = pathKernelFor(method);
    writeDoubles(memory, exports.reserveInput(4 * count), { method, name: 'queries', values }, 0, 4 * count);
    staging.giveBack();
    const fault = exports.findPaths(this.#handle.address(method), count);
    if (fault !== NO_FAULT) checkFinite(method, `queries[${fault}]`, values[fault]);
    return readBatch(this.#runtime);
  }

  /** Like `findPath`, in slices. Nothing is searched until the first `step`, and many searches can be under way. */
  startSearch(start: Point, goal: Point | readonly Point[], options?: PathOptions): PathSearch {
    const method = 'PathGrid.startSearch';
    const query = makeQuery(method, readPoint(method, 'start', start), readGoals(method, 'goal', goal), options);
    const read = (_search: number, status: number): (() => PathResult) => {
      const result = readResult(this.#runtime, status, query.options.turnsOnly);
      return () => result;
    };
    return this.#slice({ query, read });
  }

  /**
   * A smooth route that keeps clear of walls and never cuts a corner. It starts exactly at `from`. It ends exactly at
   * `to` when `'found'` without `range`, and otherwise in the centre of its last tile, or at `from` if that is the first.
   */
  findRoute(from: Point, to: Point, options: RouteOptions = {}): RouteResult {
    const { query, read } = readRouteQuestion('PathGrid.findRoute', from, to, options);
    const search = stateQuery(this.#handle, query);
    return read(search, this.#runtime.exports.step(search, Infinity))();
  }

  /** Like `findRoute`, in slices, as `startSearch` is to `findPath`. */
  startRoute(from: Point, to: Point, options: RouteOptions = {}): PathSearch<RouteResult> {
    return this.#slice(readRouteQuestion('PathGrid.startRoute', from, to, options));
  }

  /**
   * The second half of `findRoute`, for a path of every tile or of its turns. A cut corner is walked round. A path that
   * is empty, crosses a wall or squeezes between two is refused.
   */
  smooth(path: readonly Point[], options: SmoothOptions = {}): Route {
    return smoothPath('PathGrid.smooth', this.#handle, path, options);
  }

  /** The cheapest way to a goal from every tile at once, for a crowd. A goal on a wall or off the map is left out. */
  flowField(goal: Point | readonly Point[], options: FlowFieldOptions = {}): FlowField {
    const method = 'PathGrid.flowField';
    const goals = readGoals(method, 'goal', goal);
    checkOptions(method, options);
    const { maxCost, size, avoid, out } = options;
    const query = makeQuery(method, { x: 0, y: 0 }, goals, { maxCost, size, avoid });
    const field = fieldFor(method, out, this.#width, this.#height);
    this.#runtime.exports.findFlowField(stateQuery(this.#handle, query));
    readField(this.#runtime, field);
    return field;
  }

  /** Every tile that costs at most `maxCost` to reach, the start first. From a wall or off the map there are none. */
  reachable(start: Point, maxCost: number): Point[] {
    const method = 'PathGrid.reachable';
    const from = readPoint(method, 'start', start);
    checkDistance(method, 'maxCost', maxCost);
    this.#runtime.exports.listReachable(stateQuery(this.#handle, makeQuery(method, from, [], { maxCost })));
    return readPoints(this.#runtime);
  }

  /** Frees the grid now. A second call does nothing, and any other use throws, as do its unfinished searches. */
  dispose(): void {
    this.#handle.release();
  }

  #slice<Result>(question: Question<Result>): PathSearch<Result> {
    this.#handle.address(question.query.method);
    return new SlicedSearch({ owner: this, handle: this.#handle }, question);
  }

  #announce(x: number, y: number, width: number, height: number): void {
    const errors: unknown[] = [];
    for (const listener of this.#listeners) {
      try {
        listener(Math.floor(x), Math.floor(y), width, height);
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  #addressFor(method: string, x: number, y: number): number {
    checkIndex(method, 'x', x, this.#width);
    checkIndex(method, 'y', y, this.#height);
    return this.#handle.address(method);
  }
}
