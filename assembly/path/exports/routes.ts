// Lines of sight, and smoothing.

import { List } from '../../common/list';
import { Grid } from '../grid';
import { PathSearch } from '../queries/path-search';
import { amongPlaces, centreOfPoint, findRouteEnd } from '../queries/route-ends';
import { PackedPoints } from '../search/path';
import { Status } from '../search/query';

import { workspace } from './shared';

const obstacles = workspace.obstacles;
const smoother = workspace.smoother;

export function hasLineOfSight(grid: Grid, fromX: f64, fromY: f64, toX: f64, toY: f64, radius: f64, size: i32): bool {
  obstacles.view(grid.profileFor(size, false), null);
  return smoother.hasLineOfSight(obstacles, f64x2(fromX, fromY), f64x2(toX, toY), radius);
}

/** For a path that the caller gives, in place of one that was found. */
export function setPathPoint(index: i32, x: i32, y: i32): void {
  workspace.path.length = index;
  workspace.path.push(PackedPoints.of(x, y));
}

/** Smooths that path for a search's unit. Returns NO_FAULT, or the index of a point of it that cannot be walked to. */
export function smooth(
  search: PathSearch,
  fromX: f64,
  fromY: f64,
  toX: f64,
  toY: f64,
  radius: f64,
  isCurved: bool,
): i32 {
  search.attach();
  obstacles.view(search.profile, search.avoided);
  const path = workspace.path;
  return smoother.smooth(obstacles, path, 0, path.length, f64x2(fromX, fromY), f64x2(toX, toY), radius, isCurved);
}

/** Smooths one leg of the path that a search for a route has just found. */
export function smoothLeg(search: PathSearch, status: Status, leg: i32, isCurved: bool): void {
  const path = workspace.path;
  const links = workspace.links;
  const isLast = 2 * leg === links.length;
  const first = leg > 0 ? i32(links[2 * leg - 2]) : 0;
  const end = isLast ? path.length : i32(links[2 * leg]);
  const from = leg > 0 ? centreOfPoint(path[first]) : amongPlaces(search, search.query.from);
  const to = isLast ? findRouteEnd(search, status, first, from) : centreOfPoint(path[end - 1]);
  if (search.isStraight) {
    smoother.join(from, to);
    return;
  }
  obstacles.view(search.profile, search.avoided);
  smoother.smooth(obstacles, path, first, end, from, to, search.query.radius, isCurved);
}

export function curveList(): List<f64> {
  return smoother.points;
}
