// The way out for a unit that a wall was built on.

import type { PathGrid, Point, RouteOptions } from '../../bindings/index.ts';
import { distanceBetween } from './order.ts';
import { fitsOn, hasPath, pointOn, sizeOf, tileAt, type UnitOptions } from './unit.ts';

/** In steps along the axes. A unit that is buried deeper stays where it is. */
const MAX_DEPTH = 16;

function centreOf({ x, y }: Point): Point {
  return { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 };
}

/** Whether none of the unit's walls lies between the tiles of two points, however large the unit is. */
function isClear(grid: PathGrid, from: Point, to: Point, { profile }: UnitOptions): boolean {
  const [start, end] = [centreOf(from), centreOf(to)];
  return profile ? !grid.raycast(start, end, { profile }) : grid.lineOfSight(start, end);
}

export function isInWall(grid: PathGrid, point: Point, unit: UnitOptions): boolean {
  return !isClear(grid, point, point, unit);
}

function coversAvoided(tile: Point, options: RouteOptions): boolean {
  const size = sizeOf(options);
  return (
    options.avoid?.some(({ x, y }) => x >= tile.x && x < tile.x + size && y >= tile.y && y < tile.y + size) ?? false
  );
}

/**
 * Where the unit stands on the nearest tile with room for it. Depth counts steps along the axes, so that the unit does not
 * slip diagonally between two older walls. Of equally near tiles, one that leads to the goal wins. `work` is the number
 * of tiles looked at.
 */
export function findExit(
  grid: PathGrid,
  from: Point,
  to: Point,
  options: RouteOptions,
): { exit: Point | undefined; work: number } {
  let work = 1;
  const start = tileAt(from, options);
  // Only `avoid` stands in its way, and that is no wall to leave.
  if (fitsOn(grid, start, options)) return { exit: undefined, work };
  // A large unit whose own point is in the open is merely squeezed, and must not cross a wall to find room.
  const isSqueezed = !isInWall(grid, from, options);
  for (let depth = 1; depth <= MAX_DEPTH; depth++) {
    let exit: Point | undefined;
    let least = Infinity;
    let leadsToGoal = false;
    for (let dx = -depth; dx <= depth; dx++) {
      const rise = depth - Math.abs(dx);
      for (let dy = -rise; dy <= rise; dy += 2 * rise || 1) {
        const tile = { x: start.x + dx, y: start.y + dy };
        work++;
        if (!fitsOn(grid, tile, options) || coversAvoided(tile, options)) continue;
        const point = pointOn(tile, options);
        if (isSqueezed && !isClear(grid, from, point, options)) continue;
        const isConnected = hasPath(grid, point, to, options);
        const length = distanceBetween(from, point) + distanceBetween(point, to);
        if (exit && (isConnected === leadsToGoal ? length >= least : leadsToGoal)) continue;
        exit = point;
        least = length;
        leadsToGoal = isConnected;
      }
    }
    if (exit) return { exit, work };
  }
  return { exit: undefined, work };
}
