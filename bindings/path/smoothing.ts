// The calls behind `findRoute`, `startRoute` and `smooth`. Each takes the name of the public method, for its errors.

import {
  checkChoice,
  checkCoordinate,
  checkDistance,
  checkOptionalFunction,
  checkOptions,
  MAX_COORDINATE,
  outOfRange,
} from '../runtime/check.ts';
import type { Handle } from '../runtime/handle.ts';
import { NO_FAULT } from '../runtime/kernel.ts';
import type { Point } from '../types.ts';
import { sampleGround } from './ground.ts';
import { pathKernel } from './kernel.ts';
import { MAX_SIDE, makeQuery, type Question, readGoals, readPoint, readTiles, stateQuery } from './query.ts';
import { readPathEnd } from './results.ts';
import { adoptRoute, type Route, splineOf } from './route.ts';
import { CURVES, mapPoints, type RouteData } from './route-json.ts';
import { type PathStatus, type RouteOptions, STATUSES } from './types.ts';

/** The answer of `findRoute`. */
export interface RouteResult {
  /** How the search ended. */
  status: PathStatus;
  /** There is one if the status is `'found'` or `'partial'`. */
  route: Route | undefined;
}

/** Options of `smooth`. */
export interface SmoothOptions extends RouteOptions {
  /** Where in the path's first tile the route starts. Default: its centre. */
  from?: Point;
  /** Where in the path's last tile the route ends. Default: its centre. */
  to?: Point;
}

type Style = Required<Pick<RouteOptions, 'radius' | 'curve'>> & Pick<RouteOptions, 'heightAt'>;

const MAX_RADIUS = 0.5;

function readStyle(method: string, options: RouteOptions): Style {
  checkOptions(method, options);
  const { radius = 0.25, curve = 'catmull-rom', heightAt } = options;
  checkDistance(method, 'radius', radius, MAX_RADIUS);
  checkChoice(method, 'curve', curve, CURVES);
  checkOptionalFunction(method, 'heightAt', heightAt);
  return { radius, curve, heightAt };
}

function smoothInKernel(search: number, from: Point, to: Point, { radius, curve }: Style): number {
  return pathKernel.get().exports.smooth(search, from.x, from.y, to.x, to.y, radius, curve !== 'none');
}

function readCurve({ curve }: Style): RouteData {
  const { exports, memory } = pathKernel.get();
  const { f64 } = memory;
  const list = exports.curveList();
  const start = memory.addressOf(list) >>> 3;
  const coordinates = new Array<number>(memory.lengthOf(list));
  let sharp: number[] | undefined;
  // The kernel's list has a flag for a sharp corner where the route has z.
  for (let at = 0; at < coordinates.length; at += 3) {
    coordinates[at] = f64[start + at];
    coordinates[at + 1] = f64[start + at + 1];
    coordinates[at + 2] = 0;
    if (f64[start + at + 2] === 0 || curve === 'none') continue;
    sharp ??= [];
    sharp.push(at / 3);
  }
  return { curve, coordinates, sharp, ground: undefined };
}

/** This runs the caller's code, so it comes after the kernel has been left. */
function layOnGround(method: string, flat: RouteData, { heightAt }: Style): Route {
  if (!heightAt) return adoptRoute(flat);
  const checkedHeight = (x: number, y: number): number => {
    const height = heightAt(x, y);
    if (!(Number.isFinite(height) && Math.abs(height) <= MAX_COORDINATE))
      checkCoordinate(method, `heightAt(${x}, ${y})`, height);
    return height;
  };
  const ground = sampleGround(splineOf(flat), checkedHeight);
  const coordinates = mapPoints(flat.coordinates, (x, y) => [x, y, checkedHeight(x, y)]).flat();
  return adoptRoute({ ...flat, coordinates, ground });
}

function centreOf(x: number, y: number): Point {
  return { x: x + 0.5, y: y + 0.5 };
}

/** Checks the arguments of a search for a route. */
export function readRouteQuestion(
  method: string,
  givenFrom: Point,
  givenTo: Point,
  options: RouteOptions,
): Question<RouteResult> {
  const from = readPoint(method, 'from', givenFrom);
  const to = readPoint(method, 'to', givenTo);
  const style = readStyle(method, options);
  const query = makeQuery(method, from, readGoals(method, 'to', to), options, true);
  return {
    query,
    read(search, statusIndex) {
      const status = STATUSES[statusIndex];
      const last = readPathEnd(pathKernel.get());
      if (!last) return () => ({ status, route: undefined });
      // A unit that is already on the tile where it should stop stays where it is.
      const stop = last.isStart ? from : centreOf(last.x, last.y);
      smoothInKernel(search, from, status === 'found' && query.options.range === 0 ? to : stop, style);
      const flat = readCurve(style);
      return () => ({ status, route: layOnGround(method, flat, style) });
    },
  };
}

function readEnd(method: string, name: string, given: Point | undefined, x: number, y: number): Point {
  if (given === undefined) return centreOf(x, y);
  const point = readPoint(method, name, given);
  if (Math.floor(point.x) === x && Math.floor(point.y) === y) return point;
  throw new RangeError(
    `${method}: ${name} must lie in the tile (${x}, ${y}) at that end of the path, got (${point.x}, ${point.y})`,
  );
}

export function smoothPath(method: string, grid: Handle, path: readonly Point[], options: SmoothOptions): Route {
  const tiles = readTiles(method, 'path', path);
  if (tiles.length === 0) throw outOfRange(method, 'path.length', 'at least 1', 0);
  const style = readStyle(method, options);
  const from = readEnd(method, 'from', options.from, tiles[0], tiles[1]);
  const to = readEnd(method, 'to', options.to, tiles[tiles.length - 2], tiles[tiles.length - 1]);
  const search = stateQuery(grid, makeQuery(method, from, [], options));
  const { exports } = pathKernel.get();
  const onMap = (coordinate: number): number => (coordinate >= 0 && coordinate < MAX_SIDE ? coordinate : MAX_SIDE);
  for (let at = 0; at < tiles.length; at += 2) exports.setPathPoint(at / 2, onMap(tiles[at]), onMap(tiles[at + 1]));
  const fault = smoothInKernel(search, from, to, style);
  if (fault === NO_FAULT) return layOnGround(method, readCurve(style), style);
  const expected =
    fault === 0
      ? 'an open tile'
      : `an open tile that a route can reach from path[${fault - 1}] in one of the eight directions`;
  throw new RangeError(
    `${method}: path[${fault}] must be ${expected}, got (${tiles[2 * fault]}, ${tiles[2 * fault + 1]})`,
  );
}
