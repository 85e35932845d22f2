import { checkChoice, checkDistance, checkFinite, checkOptions, wrongType } from '../../common/check.ts';
import { checkRecords, writeDoubles } from '../runtime/arrays.ts';
import { NO_FAULT } from '../runtime/kernel.ts';
import { MAX_SIDE, MAX_TILES, nearby, readPoint, unpack } from '../runtime/points.ts';
import { Staging } from '../runtime/staging.ts';
import type { Point } from '../types.ts';
import { raycast, slide, type WallHit } from './collision.ts';
import { flattenRows, readSquares } from './costs.ts';
import { readGrid, restoreGrid } from './grid-bytes.ts';
import { GridCore } from './grid-core.ts';
import { pathKernelFor } from './kernel.ts';
import { LiveField, type LiveFlowField } from './live-flow-field.ts';
import { optionChecks } from './option-checks.ts';
import { type PathSearch, SlicedSearch } from './path-search.ts';
import { addressFor, makeQuery, NO_GOALS, ORIGIN, readGoals, readOptions, stateQuery } from './query.ts';
import { readBatch } from './results.ts';
import type { Route } from './route.ts';
import {
  centreShift,
  checkRouteOptions,
  type RouteResult,
  readRouteQuestion,
  type SmoothOptions,
  smoothPath,
} from './smoothing.ts';
import { squareGrids } from './square-grids.ts';
import { type FlowFieldOptions, methodNames, setCore, TileGrid } from './tile-grid.ts';
import {
  DIRECTIONS,
  type Direction,
  type Goals,
  type PathBatch,
  type PathGridOptions,
  type PathOptions,
  type RouteOptions,
} from './types.ts';

const NAMES = /* @__PURE__ */ methodNames('PathGrid');
const ALL_EXITS = 0xff;

/**
 * A map of square tiles to find the cheapest paths on. A step costs its length times the cost of the tile entered, and a
 * cost of 0 is a wall.
 *
 * @example
 * ```js
 * import { PathGrid } from 'wayfield';
 *
 * const grid = new PathGrid(3, 2);
 * grid.setCost(1, 0, 0); // a wall
 * const { status, cost } = grid.findPath({ x: 0, y: 0 }, { x: 2, y: 0 });
 * console.log(status, cost); // found 4
 * ```
 */
export class PathGrid extends TileGrid {
  readonly #core: GridCore;

  /** A side is at most 32,768 tiles, and the map at most 2²⁴. */
  constructor(width: number, height: number, options: PathGridOptions = {}) {
    const method = 'new PathGrid';
    const core = new GridCore(method, width, height, readSquares(method, options), options.costs);
    super();
    setCore(this, core, NAMES);
    this.#core = core;
    squareGrids.set(this, core);
    optionChecks.set(this, (caller, given) => checkRouteOptions(caller, core, given));
  }

  /** A grid of the costs `rows[y][x]`, which are copied. The rows must be equally long. */
  static from(rows: ArrayLike<ArrayLike<number>>, options: Omit<PathGridOptions, 'costs'> = {}): PathGrid {
    const squares = readSquares('PathGrid.from', options);
    const { width, height, costs } = flattenRows('PathGrid.from', rows);
    return new PathGrid(width, height, { ...squares, costs });
  }

  /** The grid that `toBytes` described. Bytes that are damaged, or not a `PathGrid`'s, are rejected with the reason. */
  static fromBytes(bytes: Uint8Array): PathGrid {
    const stored = readGrid('PathGrid.fromBytes', bytes, false);
    const grid = new PathGrid(stored.width, stored.height, { ...stored.topology, costs: stored.costs });
    restoreGrid('PathGrid.fromBytes', grid.#core, stored);
    return grid;
  }

  /** Sets the directions in which a tile may be left; at first, all. A thin wall closes the exits on both its sides. */
  setExits(x: number, y: number, exits: readonly Direction[]): void {
    const method = 'PathGrid.setExits';
    if (!Array.isArray(exits)) throw wrongType(method, 'exits', 'an array of directions', exits);
    let closed = ALL_EXITS;
    for (const [index, exit] of exits.entries())
      closed &= ~(1 << checkChoice(method, `exits[${index}]`, exit, DIRECTIONS));
    this.#core.runtime.exports.setClosedExits(this.#core.addressFor(method, x, y), x, y, closed);
    this.#core.announce([x, y, 1, 1]);
  }

  /** The directions in which a tile may be left, clockwise from north, whatever walls stand around it. */
  getExits(x: number, y: number): Direction[] {
    const { exports, memory } = this.#core.runtime;
    const closed = memory.u8[exports.closedExitsAddress(this.#core.addressFor('PathGrid.getExits', x, y), x, y) >>> 0];
    return DIRECTIONS.filter((_, index) => !(closed & (1 << index)));
  }

  /**
   * Whether the straight line between two exact points meets no wall and no closed exit, and keeps `radius` from walls
   * and the map's edge. A line through a corner touches the tiles beside it. A point off the map sees nothing. A large
   * unit must fit all the way. As on its routes, the points name its top-left tile with `size`, and its centre with a
   * `profile`.
   */
  lineOfSight(from: Point, to: Point, radius = 0, options: Pick<PathOptions, 'size' | 'profile'> = {}): boolean {
    const method = 'PathGrid.lineOfSight';
    const a = readPoint(method, 'from', from);
    const b = readPoint(method, 'to', to);
    checkDistance(method, 'radius', radius, MAX_SIDE);
    checkOptions(method, options);
    const { size, profile } = readOptions(method, this.#core, { size: options.size, profile: options.profile });
    const grid = addressFor(method, this.#core, profile);
    const place = (coordinate: number): number => nearby(coordinate) - centreShift(profile);
    const { exports } = pathKernelFor(method);
    return exports.hasLineOfSight(grid, place(a.x), place(a.y), place(b.x), place(b.y), radius, size) !== 0;
  }

  /** The first wall, closed exit or edge of the map on a segment between two exact points, if there is one. */
  raycast(from: Point, to: Point, options: Pick<PathOptions, 'profile'> = {}): WallHit | undefined {
    return raycast(this.#core, from, to, options);
  }

  /**
   * Moves a circle with a radius of up to 256 by `delta`, sliding along walls and thin walls, and returns where it ends.
   * It never tunnels, whatever the length. A circle that already overlaps a wall cannot go deeper, and one whose centre
   * is in a wall stays there. A profile says which tiles are walls; its size plays no part.
   */
  slide(from: Point, delta: Point, radius: number, options: Pick<PathOptions, 'profile'> = {}): Point {
    return slide(this.#core, from, delta, radius, options);
  }

  /**
   * The tile nearest to a point's own where the unit fits, whether or not there is a way to it. Of equally near ones,
   * it is the one whose centre is nearest to the exact point.
   */
  nearestOpen(point: Point, options: Pick<PathOptions, 'size' | 'profile'> = {}): Point | undefined {
    const method = 'PathGrid.nearestOpen';
    const start = readPoint(method, 'point', point);
    checkOptions(method, options);
    const query = makeQuery(method, this.#core, start, NO_GOALS, { size: options.size, profile: options.profile });
    return unpack(this.#core.runtime.exports.findNearestOpen(stateQuery(query), nearby(start.x), nearby(start.y)));
  }

  /**
   * Many paths in one call and without an object per tile. A query is four numbers: the start's x and y, then the goal's.
   * The options hold for each.
   */
  findPaths(queries: ArrayLike<number>, options?: Omit<PathOptions, 'turnsOnly'>): PathBatch {
    const method = 'PathGrid.findPaths';
    const count = checkRecords(method, 'queries', queries, 4, MAX_TILES);
    const query = makeQuery(method, this.#core, ORIGIN, NO_GOALS, options);
    const staging = Staging.borrow();
    const values = staging.numbers({ method, name: 'queries', values: queries }, 4 * count);
    const { exports, memory } = pathKernelFor(method);
    writeDoubles(memory, exports.reserveInput(4 * count), { method, name: 'queries', values }, 0, 4 * count);
    staging.giveBack();
    const fault = exports.findPaths(stateQuery(query), count);
    if (fault !== NO_FAULT) checkFinite(method, `queries[${fault}]`, values[fault]);
    return readBatch(this.#core.runtime);
  }

  /**
   * A smooth route that keeps clear of walls and never cuts a corner. It starts exactly at `from`. It ends exactly at a
   * goal when `'found'` without `range`, and otherwise in the centre of its last tile, or at `from` if that is the first.
   * With a `profile`, its points are the unit's centre, and it ends within the true distance `range` of the goal.
   *
   * @example
   * ```js
   * import { PathGrid } from 'wayfield';
   *
   * const grid = new PathGrid(32, 32);
   * const { route } = grid.findRoute({ x: 0.5, y: 0.5 }, { x: 6.5, y: 8.5 });
   * const { x, y } = route.pointAt(5); // where a unit is after walking 5 tiles
   * console.log(route.length, x, y); // 10 3.5 4.5
   * ```
   */
  findRoute(from: Point, to: Goals, options: RouteOptions = {}): RouteResult {
    const { query, read } = readRouteQuestion('PathGrid.findRoute', this.#core, from, to, options);
    const search = stateQuery(query);
    return read(search, this.#core.runtime.exports.step(search, Infinity, Infinity))();
  }

  /** Like `findRoute`, in slices, as `startSearch` is to `findPath`. */
  startRoute(from: Point, to: Goals, options: RouteOptions = {}): PathSearch<RouteResult> {
    return new SlicedSearch(readRouteQuestion('PathGrid.startRoute', this.#core, from, to, options));
  }

  /**
   * The second half of `findRoute`, for a path of every tile or of its turns. A cut corner is walked round. A path that
   * is empty, crosses a wall or squeezes between two is rejected. Smooth the legs between links one by one.
   */
  smooth(path: readonly Point[], options: SmoothOptions = {}): Route {
    return smoothPath('PathGrid.smooth', this.#core, path, options);
  }

  /** Like `flowField`, but kept in the kernel, where `update` repairs it after edits. It is up to date at first. */
  liveFlowField(goal: Goals, options: Omit<FlowFieldOptions, 'out'> = {}): LiveFlowField {
    const method = 'PathGrid.liveFlowField';
    const goals = readGoals(method, 'goal', this.#core, goal);
    checkOptions(method, options);
    const { size, profile, avoid, range, maxCost } = options;
    return new LiveField(makeQuery(method, this.#core, ORIGIN, goals, { size, profile, avoid, range, maxCost }));
  }
}
