// The kind of unit that a route is for. A route names a unit's top-left tile if it has a `size`, and its centre if it has
// a `profile`. Tiles, as in `connected` and `getLinks`, always name the top-left one.

import type { MovementProfile, PathGrid, Point, RouteOptions } from '../../bindings/index.ts';

export type UnitOptions = Pick<RouteOptions, 'size' | 'profile'>;

export function sizeOf({ size, profile }: UnitOptions): number {
  return profile ? profile.size : (size ?? 1);
}

/** How far south-east of its top-left tile's points a unit's route runs. */
export function shiftOf({ profile }: UnitOptions): number {
  return profile ? (profile.size - 1) / 2 : 0;
}

/** The top-left tile of a unit that is at a point of its route. */
export function tileAt({ x, y }: Point, unit: UnitOptions): Point {
  const shift = shiftOf(unit);
  return { x: Math.floor(x - shift), y: Math.floor(y - shift) };
}

/** The point of its route at which a unit stands squarely on a top-left tile. */
export function pointOn({ x, y }: Point, unit: UnitOptions): Point {
  const offset = 0.5 + shiftOf(unit);
  return { x: x + offset, y: y + offset };
}

/** Whether a unit fits with its top-left on a tile. */
export function fitsOn(grid: PathGrid, tile: Point, unit: UnitOptions): boolean {
  const point = pointOn(tile, unit);
  return grid.lineOfSight(point, point, 0, unit);
}

/** Whether a unit fits at a point of its route. */
export function hasRoom(grid: PathGrid, point: Point, unit: UnitOptions): boolean {
  return fitsOn(grid, tileAt(point, unit), unit);
}

export function isOnMap(grid: PathGrid, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < grid.width && y < grid.height;
}

function centreOf({ x, y }: Point): Point {
  return { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 };
}

/** Whether none of the unit's walls lies between the tiles of two points, however large the unit is. */
export function isClear(grid: PathGrid, from: Point, to: Point, { profile }: UnitOptions): boolean {
  const [start, end] = [centreOf(from), centreOf(to)];
  return profile ? !grid.raycast(start, end, { profile }) : grid.lineOfSight(start, end);
}

export function isInWall(grid: PathGrid, point: Point, unit: UnitOptions): boolean {
  return !isClear(grid, point, point, unit);
}

/** Whether the map has a path between two points of a route, whatever the options besides the unit's. */
export function hasPath(grid: PathGrid, from: Point, to: Point, { size, profile }: UnitOptions): boolean {
  const unit = { size, profile };
  return grid.connected(tileAt(from, unit), tileAt(to, unit), unit);
}

export function namesUnit({ size, profile }: UnitOptions): boolean {
  return size !== undefined || profile !== undefined;
}

/** A search takes only one of `size` and `profile`, so either of them replaces both. */
export function override(defaults: RouteOptions, options: RouteOptions): RouteOptions {
  const { size, profile } = namesUnit(options) ? options : defaults;
  return { ...defaults, ...options, size, profile };
}

export function withProfile(routes: RouteOptions, profile: MovementProfile | undefined): RouteOptions {
  return profile ? override(routes, { profile }) : routes;
}
