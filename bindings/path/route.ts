import {
  checkChoice,
  checkCoordinate,
  checkInteger,
  checkNumber,
  checkObject,
  checkOptions,
  outOfRange,
} from '../../common/check.ts';
import { checkArray } from '../runtime/arrays.ts';
import type { Point } from '../types.ts';
import { Ground } from './ground.ts';
import { CURVES, mapPoints, type RouteData, type RouteJSON, readRouteJSON, writeRouteJSON } from './route-json.ts';
import { Spline } from './spline.ts';
import { distanceBetween, type Point3, type Pose, type Track } from './track.ts';
import type { Curve } from './types.ts';

const MAX_POINTS = 2 ** 24;

/** JavaScript can call a private constructor, but not with this. */
const CHECKED = Symbol();

const always = (): boolean => true;
const never = (): boolean => false;

/** The curve of a route, or for one on the ground its shadow at height 0. */
export function splineOf({ curve, coordinates, sharp, ground }: RouteData): Spline {
  const through = ground ? coordinates.map((value, at) => (at % 3 === 2 ? 0 : value)) : coordinates;
  if (curve === 'none') return new Spline(through, always);
  if (!sharp) return new Spline(through, never);
  const corners = new Set(sharp);
  return new Spline(through, (index) => corners.has(index));
}

/** Makes a route of data that needs no checking and that nobody else holds. */
export let adoptRoute: (data: RouteData) => Route;

/** What defines a route, without the copy that `points` and `toJSON` make. It must not be changed. */
export let dataOf: (route: Route) => RouteData;

/** For the kernel, which finds many positions along a route at once. */
export let trackOf: (route: Route) => Track;

/** A curve to move along at constant speed. It is plain data: it needs no dispose, and following it loads no kernel. */
export class Route {
  /** In three dimensions. */
  readonly length: number;
  readonly #data: RouteData;
  readonly #track: Track;
  #points: readonly Readonly<Point3>[] | undefined;

  static {
    adoptRoute = (data) => new Route(data, CHECKED);
    dataOf = (route) => route.#data;
    trackOf = (route) => route.#track;
  }

  private constructor(data: RouteData, proof: typeof CHECKED) {
    if (proof !== CHECKED) throw new TypeError('new Route: use Route.through or Route.fromJSON');
    const { coordinates, ground } = data;
    const spline = splineOf(data);
    this.#data = data;
    this.#track = ground
      ? new Ground(
          spline,
          mapPoints(coordinates, (_x, _y, z) => z),
          ground,
        )
      : spline;
    this.length = this.#track.length;
  }

  /** Those that it passes through. No two in a row coincide. */
  get points(): readonly Readonly<Point3>[] {
    this.#points ??= mapPoints(this.#data.coordinates, (x, y, z) => ({ x, y, z }));
    return this.#points;
  }

  /** The centripetal Catmull-Rom curve through some points, as in three.js. A point given twice in a row counts once. */
  static through(points: readonly (Point & { z?: number })[], options: { curve?: Curve } = {}): Route {
    const method = 'Route.through';
    const count = checkArray(method, 'points', points, MAX_POINTS);
    if (count === 0) throw outOfRange(method, 'points.length', 'at least 1', count);
    checkOptions(method, options);
    const { curve = 'catmull-rom' } = options;
    checkChoice(method, 'curve', curve, CURVES);

    const coordinates: number[] = [];
    let previous: Point3 | undefined;
    for (let index = 0; index < count; index++) {
      const given = points[index];
      checkObject(method, `points[${index}]`, given);
      const { x, y, z = 0 } = given;
      const point = { x, y, z };
      for (const axis of ['x', 'y', 'z'] as const) checkCoordinate(method, `points[${index}].${axis}`, point[axis]);
      if (previous && distanceBetween(previous, point) === 0) continue;
      coordinates.push(x, y, z);
      previous = point;
    }
    return new Route({ curve, coordinates, sharp: undefined, ground: undefined }, CHECKED);
  }

  /** The route that `toJSON` described. Anything else is rejected, with the part that is wrong. */
  static fromJSON(json: unknown): Route {
    return new Route(readRouteJSON('Route.fromJSON', json), CHECKED);
  }

  /** The pose at a distance along the route, clamped to its ends. On a route without length the heading is +x. */
  pointAt(distance: number, out: Pose = { x: 0, y: 0, z: 0, dx: 0, dy: 0, dz: 0 }): Pose {
    checkNumber('Route.pointAt', 'distance', distance);
    checkObject('Route.pointAt', 'out', out);
    if (this.length === 0) {
      out.dx = 1;
      out.dy = out.dz = 0;
    } else {
      this.#track.locate(Math.min(Math.max(distance, 0), this.length), out);
      if (distance < this.length) return out;
    }
    // The end is exact, so that arrival can be tested with ===.
    const { coordinates } = this.#data;
    const end = coordinates.length - 3;
    out.x = coordinates[end];
    out.y = coordinates[end + 1];
    out.z = coordinates[end + 2];
    return out;
  }

  /** At least two points, evenly spaced, both ends included. */
  sample(count: number): Point3[] {
    checkInteger('Route.sample', 'count', count, 2, MAX_POINTS);
    const pose = this.pointAt(0);
    return Array.from({ length: count }, (_, index) => {
      const { x, y, z } = this.pointAt(this.length * (index / (count - 1)), pose);
      return { x, y, z };
    });
  }

  /** A copy of all that defines the route, with a version. `JSON.stringify` calls it. */
  toJSON(): RouteJSON {
    return writeRouteJSON(this.#data);
  }
}
