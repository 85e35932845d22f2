// A query, checked and copied out of the caller's objects before the kernel hears of it.

import { checkArray } from '../runtime/arrays.ts';
import {
  checkBoolean,
  checkCount,
  checkDistance,
  checkFinite,
  checkInteger,
  checkObject,
  checkOptions,
} from '../runtime/check.ts';
import type { Handle } from '../runtime/handle.ts';
import type { Point } from '../types.ts';
import { pathKernelFor } from './kernel.ts';
import type { PathOptions } from './types.ts';

export const MAX_SIDE = 32_768;
export const MAX_TILES = 2 ** 24;

/** Far beyond any map, yet near enough that squared distances stay exact. */
const FAR = 2 ** 25;

/** Points are tiles: whole, and within ±FAR. Lists hold x, y, x, y, … */
export interface Query {
  /** The public method that asks. */
  readonly method: string;
  readonly startX: number;
  readonly startY: number;
  readonly goals: readonly number[];
  /** A route has width, so it cuts no corner. */
  readonly isForRoute: boolean;
  readonly options: Required<Omit<PathOptions, 'avoid'>> & { avoid: readonly number[] };
}

/** A query, with the way from the kernel's answer to the caller's. */
export interface Question<Result> {
  readonly query: Query;
  /** Copies the answer of a search out of the kernel. What it returns may then run the caller's code. */
  read(search: number, status: number): () => Result;
}

const DEFAULTS: Query['options'] = {
  closest: false,
  range: 0,
  size: 1,
  avoid: [],
  maxCost: Infinity,
  maxExpansions: Infinity,
  turnsOnly: false,
};

function refusePoint(method: string, name: string, point: Point): never {
  checkObject(method, name, point);
  checkFinite(method, `${name}.x`, point.x);
  checkFinite(method, `${name}.y`, point.y);
  throw new RangeError(`${method}: ${name} changed during the call`);
}

/** A copy of a point. `index` is its place in a list. */
export function readPoint(method: string, name: string, point: Point, index?: number): Point {
  const x = point?.x;
  const y = point?.y;
  if (Number.isFinite(x) && Number.isFinite(y)) return { x, y };
  return refusePoint(method, index === undefined ? name : `${name}[${index}]`, point);
}

export function nearby(coordinate: number): number {
  return Math.min(Math.max(coordinate, -FAR), FAR);
}

export function tileOf(coordinate: number): number {
  return Math.floor(nearby(coordinate));
}

export function readTiles(method: string, name: string, points: readonly Point[]): number[] {
  const count = checkArray(method, name, points, MAX_TILES);
  const tiles: number[] = [];
  for (let index = 0; index < count; index++) {
    const { x, y } = readPoint(method, name, points[index], index);
    tiles.push(tileOf(x), tileOf(y));
  }
  return tiles;
}

export function readGoals(method: string, name: string, goal: Point | readonly Point[]): number[] {
  if (Array.isArray(goal)) return readTiles(method, name, goal);
  const { x, y } = readPoint(method, name, goal as Point);
  return [tileOf(x), tileOf(y)];
}

function readOptions(method: string, options: PathOptions): Query['options'] {
  checkOptions(method, options);
  const {
    closest = false,
    range = 0,
    size = 1,
    maxCost = Infinity,
    maxExpansions = Infinity,
    turnsOnly = false,
    avoid,
  } = options;
  checkBoolean(method, 'closest', closest);
  checkDistance(method, 'range', range);
  checkInteger(method, 'size', size, 1, MAX_SIDE);
  checkDistance(method, 'maxCost', maxCost);
  checkCount(method, 'maxExpansions', maxExpansions);
  checkBoolean(method, 'turnsOnly', turnsOnly);
  const avoided = avoid === undefined ? DEFAULTS.avoid : readTiles(method, 'avoid', avoid);
  return { closest, range, size, avoid: avoided, maxCost, maxExpansions, turnsOnly };
}

/** `start` has been through `readPoint`. */
export function makeQuery(
  method: string,
  start: Point,
  goals: readonly number[],
  options: PathOptions | undefined,
  isForRoute = false,
): Query {
  return {
    method,
    startX: tileOf(start.x),
    startY: tileOf(start.y),
    goals,
    isForRoute,
    options: options === undefined ? DEFAULTS : readOptions(method, options),
  };
}

/** States a query to one of the kernel's searches, by default the one that is shared. Returns that search. */
export function stateQuery(grid: Handle, query: Query, ownSearch?: number): number {
  const { method, goals, options } = query;
  const { exports } = pathKernelFor(method);
  const search = ownSearch ?? exports.getSharedSearch();
  exports.begin(search, grid.address(method), query.startX, query.startY, query.isForRoute);
  for (let index = 0; index < goals.length; index += 2) exports.addGoal(search, goals[index], goals[index + 1]);
  if (options === DEFAULTS) return search;

  const { size, range, maxCost, maxExpansions, closest, avoid } = options;
  exports.setOptions(search, size, range, maxCost, maxExpansions, closest);
  for (let index = 0; index < avoid.length; index += 2) exports.avoid(search, avoid[index], avoid[index + 1]);
  return search;
}
