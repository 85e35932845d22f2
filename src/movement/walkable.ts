// Routes for a unit that plans at once, and whose route is never sent anywhere.

import type { PathGrid, PathStatus, Point, Route, RouteOptions } from '../../bindings/index.ts';
import { findExit } from './exit.ts';

/** What a walker needs of a `Route`. */
export type Walkable = Pick<Route, 'length' | 'pointAt'>;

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

/** Without a grid the route is straight. From inside a wall it first leads out, and is in the open from `start` on. */
export function findWalkable(
  grid: PathGrid | undefined,
  from: Point,
  to: Point,
  options: RouteOptions,
): { status: PathStatus; route: Walkable | undefined; start: number } {
  if (!grid) return { status: 'found', route: straight(from, to), start: 0 };
  const direct = grid.findRoute(from, to, options);
  const exit = direct.status === 'blocked-start' ? findExit(grid, from, to, options).exit : undefined;
  if (!exit) return { status: direct.status, route: direct.route, start: 0 };
  const { status, route } = grid.findRoute(exit, to, options);
  const wayOut = straight(from, exit, route?.pointAt(0).z);
  return { status, route: route && chain(wayOut, route), start: wayOut.length };
}
