import { checkBoolean, checkDistance, checkFunction, checkInteger, checkOptions } from '../../common/check.ts';
import { Resource } from '../runtime/handle.ts';
import { readPoint } from '../runtime/points.ts';
import type { Point } from '../types.ts';
import { checkCost } from './costs.ts';
import { type FlowField, fieldFor, readField } from './flow-field.ts';
import { TileSet } from './goal-set.ts';
import { writeGrid } from './grid-bytes.ts';
import type { GridCore } from './grid-core.ts';
import { pathKernelFor } from './kernel.ts';
import { addLink, listLinks, removeLink } from './links.ts';
import { MAX_TERRAIN, Profile } from './movement-profile.ts';
import { type PathSearch, SlicedSearch } from './path-search.ts';
import { findPlainPath, makeQuery, NO_GOALS, ORIGIN, readGoals, stateQuery } from './query.ts';
import { readReached, readResult, type TurnFinder } from './results.ts';
import type {
  EditListener,
  GoalSet,
  Goals,
  GridLink,
  LinkOptions,
  MovementProfile,
  PathOptions,
  PathResult,
  ProfileOptions,
  ReachedTile,
} from './types.ts';

/** Options of `flowField`. */
export interface FlowFieldOptions extends Pick<PathOptions, 'size' | 'profile' | 'avoid' | 'range' | 'maxCost'> {
  /** An earlier field of a grid of this size, which is overwritten and returned. */
  out?: FlowField;
}

/** Options of `reachable`. */
export interface ReachableOptions extends Pick<PathOptions, 'size' | 'profile' | 'avoid'> {
  /** Give each tile the `cost` of reaching it. */
  withCosts?: boolean;
}

/** Options of `connected`. */
export type ConnectedOptions = Omit<PathOptions, 'closest' | 'usePrepared' | 'turnsOnly'>;

const METHODS = [
  'getCost',
  'setCost',
  'fill',
  'getTerrain',
  'fillTerrain',
  'addLink',
  'removeLink',
  'getLinks',
  'onEdit',
  'createProfile',
  'createGoalSet',
  'prepare',
  'connected',
  'findPath',
  'startSearch',
  'flowField',
  'reachable',
  'toBytes',
] as const;

type MethodNames = Readonly<Record<(typeof METHODS)[number], string>>;

/** What errors call the methods of a class. They are joined once, because that takes longer than the shortest calls. */
export function methodNames(className: string): MethodNames {
  return Object.fromEntries(METHODS.map((method) => [method, `${className}.${method}`])) as MethodNames;
}

/** The state behind a grid, for the library's own checks of options. */
export let coreOf: (grid: TileGrid) => GridCore;

/** A subclass's constructor calls it. As arguments of `super`, these types would be part of the public typings. */
export let setCore: (grid: TileGrid, core: GridCore, names: MethodNames, findTurns?: TurnFinder) => void;

/** What `PathGrid` and `HexGrid` have in common. Every answer is right at once after any edit. Fractional points are floored. */
export abstract class TileGrid extends Resource {
  #core!: GridCore;
  #names!: MethodNames;
  #findTurns: TurnFinder | undefined;

  static {
    coreOf = (grid) => grid.#core;
    setCore = (grid, core, names, findTurns) => {
      grid.#core = core;
      grid.#names = names;
      grid.#findTurns = findTurns;
    };
  }

  /** In tiles. */
  get width(): number {
    return this.#core.width;
  }

  /** In tiles. */
  get height(): number {
    return this.#core.height;
  }

  /** A tile's cost, rounded to a 32-bit float. The tile must be on the map. */
  getCost(x: number, y: number): number {
    const { exports, memory } = this.#core.runtime;
    return memory.f32[exports.costAddress(this.#core.addressFor(this.#names.getCost, x, y), x, y) >>> 2];
  }

  /** Sets a tile's cost: 0 for a wall, otherwise from 1/16 to 256. */
  setCost(x: number, y: number, cost: number): void {
    const grid = this.#core.addressFor(this.#names.setCost, x, y);
    checkCost(this.#names.setCost, 'cost', cost);
    this.#core.runtime.exports.fill(grid, x, y, 1, 1, cost);
    this.#core.announce([x, y, 1, 1]);
  }

  /** Sets the cost of a rectangle of tiles, which must lie wholly on the map. */
  fill(x: number, y: number, width: number, height: number, cost: number): void {
    const grid = this.#core.addressForArea(this.#names.fill, x, y, width, height);
    checkCost(this.#names.fill, 'cost', cost);
    this.#core.runtime.exports.fill(grid, x, y, width, height, cost);
    this.#core.announce([x, y, width, height]);
  }

  /** A tile's terrain, from 0 to 255; 0 at first. The tile must be on the map. */
  getTerrain(x: number, y: number): number {
    const { exports, memory } = this.#core.runtime;
    const address = exports.terrainAddress(this.#core.addressFor(this.#names.getTerrain, x, y), x, y, false);
    return address === 0 ? 0 : memory.u8[address >>> 0];
  }

  /** Sets the terrain of a rectangle of tiles, which must lie wholly on the map. Only a profile gives terrain a meaning. */
  fillTerrain(x: number, y: number, width: number, height: number, terrain: number): void {
    const method = this.#names.fillTerrain;
    const grid = this.#core.addressForArea(method, x, y, width, height);
    checkInteger(method, 'terrain', terrain, 0, MAX_TERRAIN);
    pathKernelFor(method).exports.fillTerrain(grid, x, y, width, height, terrain);
    this.#core.announce([x, y, width, height]);
  }

  /**
   * Joins two tiles on the map, as stairs or a teleporter do, and returns the link's id. Crossing it costs exactly `cost`,
   * and needs room for the unit at both ends. A grid holds up to 2²⁰ links.
   */
  addLink(from: Point, to: Point, options: LinkOptions): number {
    return addLink(this.#names.addLink, this.#core, from, to, options);
  }

  /** Returns whether there was such a link. Its id is never used again. */
  removeLink(id: number): boolean {
    return removeLink(this.#names.removeLink, this.#core, id);
  }

  /** The links that have an end on a tile, the oldest first. The tile must be on the map. */
  getLinks(x: number, y: number): GridLink[] {
    return listLinks(this.#names.getLinks, this.#core, x, y);
  }

  /**
   * Calls `listener` with the rectangle of each edit, once that is made, and for a link with each of its ends. Returns
   * a function that removes it. If listeners throw, the others are still called, and the edit then throws the first error.
   */
  onEdit(listener: EditListener): () => void {
    const core = this.#core;
    core.handle.address(this.#names.onEdit);
    checkFunction(this.#names.onEdit, 'listener', listener);
    // A rejection comes too late for the edit to throw it, so a promise is left for the host to report.
    return core.listeners.add((...rectangle) => void listener(...rectangle));
  }

  /** Describes a kind of unit, for the `profile` option. It takes as much memory as a grid, so share it between units. */
  createProfile(options: ProfileOptions = {}): MovementProfile {
    return new Profile(this.#names.createProfile, this.#core, options);
  }

  /** An empty set of goals, for many searches for the nearest of many. */
  createGoalSet(): GoalSet {
    return new TileSet(this.#names.createGoalSet, this.#core);
  }

  /**
   * Spends time and memory to make later searches faster. Call it once, when the level has loaded: what it builds is
   * repaired locally after every edit. A profile has a `prepare` of its own.
   */
  prepare(): void {
    pathKernelFor(this.#names.prepare).exports.prepare(this.#core.handle.address(this.#names.prepare));
  }

  /** Whether `findPath` would find a path. It needs no search unless there is an `avoid` or a `maxCost`. */
  connected(from: Point, to: Goals, options: ConnectedOptions = {}): boolean {
    const method = this.#names.connected;
    const start = readPoint(method, 'from', from);
    const goals = readGoals(method, 'to', this.#core, to);
    checkOptions(method, options);
    const { size, profile, avoid, range, maxCost, maxExpansions } = options;
    const query = makeQuery(method, this.#core, start, goals, { size, profile, avoid, range, maxCost, maxExpansions });
    return this.#core.runtime.exports.isConnected(stateQuery(query)) !== 0;
  }

  /** The cheapest path to a goal, or to the cheapest of several. When there is none, the status says why. */
  findPath(start: Point, goal: Goals, options?: PathOptions): PathResult {
    const method = this.#names.findPath;
    const core = this.#core;
    const from = readPoint(method, 'start', start);
    if (options === undefined && !Array.isArray(goal)) {
      return readResult(core.runtime, findPlainPath(method, core, from, goal as Point | GoalSet), false, undefined);
    }
    const query = makeQuery(method, core, from, readGoals(method, 'goal', core, goal), options);
    const status = core.runtime.exports.step(stateQuery(query), Infinity, Infinity);
    return readResult(core.runtime, status, query.options.turnsOnly, this.#findTurns);
  }

  /** Like `findPath`, in slices. Nothing is searched until the first `step`, and many searches can be under way. */
  startSearch(start: Point, goal: Goals, options?: PathOptions): PathSearch {
    const method = this.#names.startSearch;
    const core = this.#core;
    const query = makeQuery(
      method,
      core,
      readPoint(method, 'start', start),
      readGoals(method, 'goal', core, goal),
      options,
    );
    const read = (_search: number, status: number): (() => PathResult) => {
      const result = readResult(core.runtime, status, query.options.turnsOnly, this.#findTurns);
      return () => result;
    };
    return new SlicedSearch({ query, read });
  }

  /**
   * The cheapest way to a goal from every tile at once, for a crowd. A goal off the map is left out.
   *
   * @example
   * ```js
   * import { PathGrid } from 'wayfield';
   *
   * const grid = new PathGrid(64, 64);
   * const field = grid.flowField({ x: 63, y: 0 });
   * console.log(field.costAt(60, 0), field.next(60, 0)); // 3 { x: 61, y: 0 }
   * ```
   */
  flowField(goal: Goals, options: FlowFieldOptions = {}): FlowField {
    const method = this.#names.flowField;
    const core = this.#core;
    const goals = readGoals(method, 'goal', core, goal);
    checkOptions(method, options);
    const { size, profile, avoid, range, maxCost, out } = options;
    const query = makeQuery(method, core, ORIGIN, goals, { size, profile, avoid, range, maxCost });
    const field = fieldFor(method, out, core.width, core.height);
    core.runtime.exports.findFlowField(stateQuery(query));
    readField(core.runtime, field);
    return field;
  }

  /** Every tile that costs at most `maxCost` to reach, the start first. From a wall or off the map there are none. */
  reachable(start: Point, maxCost: number, options: ReachableOptions & { withCosts: true }): ReachedTile[];
  /** The same, without their costs. */
  reachable(start: Point, maxCost: number, options?: ReachableOptions): Point[];
  reachable(start: Point, maxCost: number, options: ReachableOptions = {}): Point[] {
    const method = this.#names.reachable;
    const from = readPoint(method, 'start', start);
    checkDistance(method, 'maxCost', maxCost);
    checkOptions(method, options);
    const { size, profile, avoid, withCosts = false } = options;
    checkBoolean(method, 'withCosts', withCosts);
    const query = makeQuery(method, this.#core, from, NO_GOALS, { size, profile, avoid, maxCost });
    const { runtime } = this.#core;
    return readReached(runtime, runtime.exports.listReachable(stateQuery(query), withCosts), withCosts);
  }

  /** The costs, terrain, exits, links and options, with a version and a checksum. Profiles and `prepare` are not kept. */
  toBytes(): Uint8Array {
    return writeGrid(this.#names.toBytes, this.#core);
  }

  /** Frees the grid now, with its profiles, goal sets and live fields. A second call does nothing, and any other use throws. */
  dispose(): void {
    this.#core.handle.release();
  }
}
