// Routes for a unit that plans at once, and whose route is never sent anywhere.

import type { PathGrid, PathStatus, Point, RouteOptions } from '../../bindings/index.ts';
import { crossingTo, type LinkCrossing } from './crossing.ts';
import { findExit } from './exit.ts';
import type { Walkable } from './obstruction.ts';
import type { IndexedRoute } from './route-index.ts';
import { NO_STRETCH } from './stretch-grid.ts';
import type { WallAges } from './wall-ages.ts';

/** The part of a walker's route between two links. */
export class WalkableLeg implements IndexedRoute {
  firstStretch = NO_STRETCH;
  readonly start = 0;

  constructor(
    readonly route: Walkable,
    readonly options: RouteOptions,
    readonly next: WalkableLeg | undefined = undefined,
    public link: LinkCrossing | undefined = undefined,
  ) {}
}

function straight(from: Point, to: Point, z = 0): Walkable {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = length > 0 ? [(to.x - from.x) / length, (to.y - from.y) / length] : [1, 0];
  return {
    length,
    pointAt(distance) {
      const rest = length - Math.min(Math.max(distance, 0), length);
      return { x: to.x - rest * dx, y: to.y - rest * dy, z, dx, dy, dz: 0 };
    },
  };
}

function chain(first: Walkable, second: Walkable): Walkable {
  const length = first.length + second.length;
  return {
    length,
    pointAt(distance) {
      if (distance < first.length) return first.pointAt(distance);
      // The subtraction rounds, and the end must be exact.
      return second.pointAt(distance < length ? distance - first.length : second.length);
    },
  };
}

/** Without a grid the route is straight. From inside a wall it first leads out. */
export function findWalkable(
  grid: PathGrid | undefined,
  from: Point,
  to: Point,
  options: RouteOptions,
  ages: WallAges | undefined,
): { status: PathStatus; leg: WalkableLeg | undefined } {
  if (!grid) return { status: 'found', leg: new WalkableLeg(straight(from, to), options) };
  const direct = grid.findRoute(from, to, options);
  const exit = direct.status === 'blocked-start' ? findExit(grid, from, to, options, ages).exit : undefined;
  const result = exit ? grid.findRoute(exit, to, options) : direct;
  const { status, route, legs } = result;
  if (!route) return { status, leg: undefined };
  let next: WalkableLeg | undefined;
  for (let index = legs.length - 1; index > 0; index--) {
    next = new WalkableLeg(legs[index], options, next, crossingTo(result, index, options));
  }
  if (!exit) return { status, leg: new WalkableLeg(route, options, next) };
  const wayOut = straight(from, exit, route.pointAt(0).z);
  return { status, leg: new WalkableLeg(chain(wayOut, route), options, next) };
}
