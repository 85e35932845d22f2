// One step of direct movement. The server and a predicting client both call it, and get the same bits.

import type { PathGrid, Point, RouteOptions } from '../../bindings/index.ts';
import { canCross, type LinkCrossing } from './crossing.ts';
import { findExit } from './exit.ts';
import { DEFAULT_RADIUS } from './obstruction.ts';
import { distanceBetween, isSamePoint } from './order.ts';
import { isInWall, isOnMap, pointOn, shiftOf, sizeOf, tileAt, type UnitOptions } from './unit.ts';
import type { WallAges } from './wall-ages.ts';

/** A circle without a radius would come to rest on a wall's edge, which is a point of the wall's tile. */
const MIN_RADIUS = 1 / 64;

export interface SteeringStep {
  /** Where the slide ends. */
  readonly reached: Point;
  /** Where the unit stands afterwards: there, or beyond the link. */
  readonly end: Point;
  readonly link: LinkCrossing | undefined;
}

export function isZero({ x, y }: Point): boolean {
  return x === 0 && y === 0;
}

/** A copy of a finite vector, shortened to a length of 1 if it is longer. */
export function limitDirection({ x, y }: Point): Point {
  // The squares of huge parts would overflow.
  const largest = Math.max(Math.abs(x), Math.abs(y), 1);
  const [across, down] = [x / largest, y / largest];
  const length = Math.max(Math.sqrt(across * across + down * down), 1);
  return { x: across / length, y: down / length };
}

/**
 * The link that a unit takes by stepping from one tile onto another. A step from a link's end takes none, so a unit that
 * has come up wide stairs can walk along them. Ties do not go by id, because a client's copy of a grid has other ids.
 */
function linkEntered(grid: PathGrid, left: Point, from: Point, unit: UnitOptions): LinkCrossing | undefined {
  if (isSamePoint(left, from) || !isOnMap(grid, left) || !isOnMap(grid, from)) return undefined;
  const links = grid.getLinks(from.x, from.y);
  if (links.length === 0 || grid.getLinks(left.x, left.y).length > 0) return undefined;
  return links
    .filter((link) => !link.oneWay || isSamePoint(link.from, from))
    .map(({ id, cost, ...ends }) => ({ id, cost, to: isSamePoint(ends.from, from) ? ends.to : ends.from }))
    .sort((a, b) => a.cost - b.cost || a.to.y - b.to.y || a.to.x - b.to.x)
    .map(({ id, to }) => ({ id, from, to }))
    .find((link) => !isSamePoint(link.to, from) && canCross(grid, link, unit));
}

/** For a unit that a wall was built on. It heads for the nearest open tile, on the side that it is steered to if it can. */
function stepOutOfWall(
  grid: PathGrid,
  from: Point,
  direction: Point,
  stride: number,
  unit: UnitOptions,
  ages: WallAges | undefined,
): Point {
  const ahead = { x: from.x + direction.x, y: from.y + direction.y };
  const { exit } = findExit(grid, from, ahead, unit, ages);
  if (!exit) return from;
  const share = Math.min((stride * distanceBetween(from, ahead)) / distanceBetween(from, exit), 1);
  return { x: from.x + share * (exit.x - from.x), y: from.y + share * (exit.y - from.y) };
}

/**
 * Slides a unit by at most `stride` tiles. It is a circle that keeps as far from walls as its routes do. Only the server
 * has `ages`, so it corrects a buried client that heads out through an older wall.
 */
export function steerStep(
  grid: PathGrid,
  from: Point,
  direction: Point,
  stride: number,
  options: RouteOptions,
  ages?: WallAges,
): SteeringStep {
  const unit = { size: options.size, profile: options.profile };
  const extent = (sizeOf(unit) - 1) / 2;
  const radius = extent + Math.max(options.radius ?? DEFAULT_RADIUS, MIN_RADIUS);
  const toCentre = extent - shiftOf(unit);
  const { x, y } = limitDirection(direction);
  const centre = { x: from.x + toCentre, y: from.y + toCentre };
  const slid = grid.slide(centre, { x: x * stride, y: y * stride }, radius, unit);
  const reached =
    isSamePoint(slid, centre) && isInWall(grid, centre, unit)
      ? stepOutOfWall(grid, from, { x, y }, stride, unit, ages)
      : { x: slid.x - toCentre, y: slid.y - toCentre };
  const link = linkEntered(grid, tileAt(from, unit), tileAt(reached, unit), unit);
  return { reached, end: link ? pointOn(link.to, unit) : reached, link };
}
