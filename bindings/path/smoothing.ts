// The calls behind `findRoute`, `startRoute` and `smooth`. Each takes the name of the public method, for its errors.

import {
  checkChoice,
  checkCoordinate,
  checkDistance,
  checkOptionalFunction,
  checkOptions,
  MAX_COORDINATE,
  outOfRange,
} from '../../common/check.ts';
import { NO_FAULT } from '../runtime/kernel.ts';
import { MAX_SIDE, readPoint, readTiles } from '../runtime/points.ts';
import type { Point } from '../types.ts';
import type { GridCore } from './grid-core.ts';
import { sampleGround } from './ground.ts';
import { pathKernel } from './kernel.ts';
import { addressFor, makeQuery, NO_GOALS, ORIGIN, type Question, readGoals, readOptions, stateQuery } from './query.ts';
import { readLinkIds } from './results.ts';
import { adoptRoute, type Route, splineOf } from './route.ts';
import { CURVES, mapPoints, type RouteData } from './route-json.ts';
import { type Goals, type MovementProfile, type PathStatus, type RouteOptions, STATUSES } from './types.ts';

/** The answer of `findRoute`. */
export interface RouteResult {
  /** How the search ended. */
  status: PathStatus;
  /** There is one if the status is `'found'` or `'partial'`. If the way crosses a link, it leads only to that. */
  route: Route | undefined;
  /** A route for each stretch between links, of which `route` is the first. Without a way there are none. */
  legs: Route[];
  /** The ids of the links crossed. `links[i]` leads from the end of `legs[i]` to the start of the next. */
  links: number[];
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

/** How far south-east of its top-left tile's points a unit's route runs. */
export function centreShift(profile: MovementProfile | undefined): number {
  return profile ? (profile.size - 1) / 2 : 0;
}

function readCurve({ curve }: Style, shift: number): RouteData {
  const { exports, memory } = pathKernel.get();
  const { f64 } = memory;
  const list = exports.curveList();
  const start = memory.addressOf(list) >>> 3;
  const coordinates = new Array<number>(memory.lengthOf(list));
  let sharp: number[] | undefined;
  // The kernel's list has a flag for a sharp corner where the route has z.
  for (let at = 0; at < coordinates.length; at += 3) {
    coordinates[at] = f64[start + at] + shift;
    coordinates[at + 1] = f64[start + at + 1] + shift;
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

/** For a caller that searches later, and must reject bad options now. */
export function checkRouteOptions(method: string, grid: GridCore, options: RouteOptions): void {
  readStyle(method, options);
  addressFor(method, grid, readOptions(method, grid, options).profile);
}

/** Checks the arguments of a search for a route. */
export function readRouteQuestion(
  method: string,
  grid: GridCore,
  givenFrom: Point,
  to: Goals,
  options: RouteOptions,
): Question<RouteResult> {
  const from = readPoint(method, 'from', givenFrom);
  const goals = readGoals(method, 'to', grid, to);
  const style = readStyle(method, options);
  const query = makeQuery(method, grid, from, goals, options, style.radius);
  return {
    query,
    read(search, statusIndex) {
      const status = STATUSES[statusIndex];
      if (status !== 'found' && status !== 'partial') return () => ({ status, route: undefined, legs: [], links: [] });
      const links = readLinkIds(grid.runtime);
      const flats: RouteData[] = [];
      while (flats.length <= links.length) {
        grid.runtime.exports.smoothLeg(search, statusIndex, flats.length, style.curve !== 'none');
        flats.push(readCurve(style, centreShift(query.options.profile)));
      }
      return () => {
        const legs = flats.map((flat) => layOnGround(method, flat, style));
        return { status, route: legs[0], legs, links };
      };
    },
  };
}

/** Returns a point of a tile. The caller gives it `shift` farther south-east. */
function readEnd(method: string, name: string, given: Point | undefined, x: number, y: number, shift: number): Point {
  if (given === undefined) return { x: x + 0.5, y: y + 0.5 };
  const point = readPoint(method, name, given);
  const end = { x: point.x - shift, y: point.y - shift };
  if (Math.floor(end.x) === x && Math.floor(end.y) === y) return end;
  throw new RangeError(
    `${method}: ${name} must lie in the tile (${x + shift}, ${y + shift}) at that end of the path, got (${point.x}, ${point.y})`,
  );
}

export function smoothPath(method: string, grid: GridCore, path: readonly Point[], options: SmoothOptions): Route {
  const tiles = readTiles(method, 'path', path);
  if (tiles.length === 0) throw outOfRange(method, 'path.length', 'at least 1', 0);
  const style = readStyle(method, options);
  const query = makeQuery(method, grid, ORIGIN, NO_GOALS, options);
  const shift = centreShift(query.options.profile);
  const from = readEnd(method, 'from', options.from, tiles[0], tiles[1], shift);
  const to = readEnd(method, 'to', options.to, tiles[tiles.length - 2], tiles[tiles.length - 1], shift);
  const search = stateQuery(query);
  const { exports } = pathKernel.get();
  const onMap = (coordinate: number): number => (coordinate >= 0 && coordinate < MAX_SIDE ? coordinate : MAX_SIDE);
  for (let at = 0; at < tiles.length; at += 2) exports.setPathPoint(at / 2, onMap(tiles[at]), onMap(tiles[at + 1]));
  const fault = exports.smooth(search, from.x, from.y, to.x, to.y, style.radius, style.curve !== 'none');
  if (fault === NO_FAULT) return layOnGround(method, readCurve(style, shift), style);
  const expected =
    fault === 0
      ? 'an open tile'
      : `an open tile that a route can reach from path[${fault - 1}] in one of the eight directions`;
  throw new RangeError(
    `${method}: path[${fault}] must be ${expected}, got (${tiles[2 * fault]}, ${tiles[2 * fault + 1]})`,
  );
}
