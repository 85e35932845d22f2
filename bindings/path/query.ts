// A query, checked and copied out of the caller's objects before the kernel hears of it.

import {
  checkBoolean,
  checkCount,
  checkDistance,
  checkInteger,
  checkOptions,
  outOfRange,
  wrongType,
} from '../../common/check.ts';
import { MAX_SIDE, nearby, readPoint, readPositions, readTiles, tileOf } from '../runtime/points.ts';
import type { Point } from '../types.ts';
import { TileSet } from './goal-set.ts';
import type { GridCore } from './grid-core.ts';
import { GridPart } from './grid-part.ts';
import { pathKernelFor } from './kernel.ts';
import { Profile } from './movement-profile.ts';
import type { GoalSet, Goals, MovementProfile, PathOptions } from './types.ts';

/** Lists hold x, y, x, y, … */
export interface Query {
  /** The public method that asks. */
  readonly method: string;
  readonly grid: GridCore;
  readonly start: Point;
  readonly goals: readonly number[] | TileSet;
  readonly options: Required<Omit<PathOptions, 'avoid' | 'profile'>> & {
    avoid: readonly number[];
    profile: Profile | undefined;
  };
  /** Set for a route: its clearance. */
  readonly radius: number | undefined;
}

/** A query, with the way from the kernel's answer to the caller's. */
export interface Question<Result> {
  readonly query: Query;
  /** Copies the answer of a search out of the kernel. What it returns may then run the caller's code. */
  read(search: number, status: number): () => Result;
}

export const NO_GOALS: Query['goals'] = [];
export const ORIGIN: Point = { x: 0, y: 0 };

const DEFAULTS: Query['options'] = {
  closest: false,
  range: 0,
  size: 1,
  profile: undefined,
  avoid: [],
  maxCost: Infinity,
  maxExpansions: Infinity,
  usePrepared: true,
  turnsOnly: false,
};

export function readGoals(method: string, name: string, grid: GridCore, goal: Goals): Query['goals'] {
  if (Array.isArray(goal)) return readPositions(method, name, goal);
  if (goal instanceof TileSet) {
    GridPart.checkOwner(method, name, goal, grid);
    return goal;
  }
  const { x, y } = readPoint(method, name, goal as Point);
  return [nearby(x), nearby(y)];
}

export function readProfile(method: string, grid: GridCore, profile: MovementProfile | undefined): Profile | undefined {
  if (profile === undefined) return undefined;
  if (!(profile instanceof Profile)) throw wrongType(method, 'profile', 'the result of createProfile', profile);
  GridPart.checkOwner(method, 'profile', profile, grid);
  return profile;
}

/** The kernel's grid for a unit: that of its profile, or else the grid's own. */
export function addressFor(method: string, grid: GridCore, profile: Profile | undefined): number {
  const address = grid.handle.address(method);
  return profile ? GridPart.handleOf(profile).addressAsPart(method) : address;
}

/** The kernel's goal set, or 0 for a list. */
function goalSetAddress(method: string, goals: Query['goals']): number {
  return goals instanceof TileSet ? GridPart.handleOf(goals).addressAsPart(method) : 0;
}

/** Throws if the grid, the profile or the goal set of a query has been disposed of. */
export function checkInUse(method: string, { grid, goals, options }: Query): void {
  addressFor(method, grid, options.profile);
  goalSetAddress(method, goals);
}

export function readOptions(method: string, grid: GridCore, options: PathOptions | undefined): Query['options'] {
  if (options === undefined) return DEFAULTS;
  checkOptions(method, options);
  const {
    closest = false,
    range = 0,
    size,
    maxCost = Infinity,
    maxExpansions = Infinity,
    usePrepared = true,
    turnsOnly = false,
    avoid,
  } = options;
  const profile = readProfile(method, grid, options.profile);
  checkBoolean(method, 'closest', closest);
  checkDistance(method, 'range', range);
  if (size !== undefined) {
    checkInteger(method, 'size', size, 1, 'layout' in grid.topology ? 1 : MAX_SIDE);
    if (profile) throw outOfRange(method, 'size', 'left out when there is a profile, which has its own', size);
  }
  checkDistance(method, 'maxCost', maxCost);
  checkCount(method, 'maxExpansions', maxExpansions);
  checkBoolean(method, 'usePrepared', usePrepared);
  checkBoolean(method, 'turnsOnly', turnsOnly);
  const avoided = avoid === undefined ? DEFAULTS.avoid : readTiles(method, 'avoid', avoid);
  return { closest, range, size: size ?? 1, profile, avoid: avoided, maxCost, maxExpansions, usePrepared, turnsOnly };
}

/** `start` has been through `readPoint`. */
export function makeQuery(
  method: string,
  grid: GridCore,
  start: Point,
  goals: Query['goals'],
  options: PathOptions | undefined,
  radius?: number,
): Query {
  return { method, grid, start, goals, options: readOptions(method, grid, options), radius };
}

/** States a query to one of the kernel's searches, by default the one that is shared. Returns that search. */
export function stateQuery({ method, grid, start, goals, options, radius }: Query, ownSearch?: number): number {
  const address = addressFor(method, grid, options.profile);
  const { exports, memory } = pathKernelFor(method);
  const search = ownSearch ?? exports.getSharedSearch();
  exports.begin(search, address, tileOf(start.x), tileOf(start.y), goalSetAddress(method, goals));
  if (!(goals instanceof TileSet)) {
    const at = exports.reserveGoals(search, goals.length / 2) >>> 3;
    const { f64 } = memory;
    for (let index = 0; index < goals.length; index++) f64[at + index] = goals[index];
  }
  if (radius !== undefined) exports.setRoute(search, start.x, start.y, radius);
  if (options === DEFAULTS) return search;

  const { size, range, maxCost, maxExpansions, closest, usePrepared, avoid } = options;
  exports.setOptions(search, size, range, maxCost, maxExpansions, closest, usePrepared);
  for (let index = 0; index < avoid.length; index += 2) exports.avoid(search, avoid[index], avoid[index + 1]);
  return search;
}

/**
 * Answers a query that has no options, and returns its status. It crosses into the kernel once, which on a small map
 * saves a good part of its time.
 */
export function findPlainPath(method: string, grid: GridCore, start: Point, goal: Point | GoalSet): number {
  let to = ORIGIN;
  let set = 0;
  if (goal instanceof TileSet) {
    GridPart.checkOwner(method, 'goal', goal, grid);
    grid.handle.address(method);
    set = GridPart.handleOf(goal).addressAsPart(method);
  } else {
    to = readPoint(method, 'goal', goal as Point);
  }
  const address = grid.handle.address(method);
  return pathKernelFor(method).exports.findPath(
    address,
    tileOf(start.x),
    tileOf(start.y),
    nearby(to.x),
    nearby(to.y),
    set,
  );
}
