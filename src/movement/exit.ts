// The way out for a unit that a wall was built on.

import type { PathGrid, Point, RouteOptions } from '../../bindings/index.ts';
import { distanceBetween, isSameTile } from './order.ts';

/** In steps along the axes. A unit that is buried deeper stays where it is. */
const MAX_DEPTH = 16;

function centreOf({ x, y }: Point): Point {
  return { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 };
}

/** Whether a unit fits on a point's tile. */
export function hasRoom(grid: PathGrid, point: Point, unit?: Pick<RouteOptions, 'size'>): boolean {
  const centre = centreOf(point);
  return grid.lineOfSight(centre, centre, 0, unit);
}

/**
 * The centre of the nearest tile with room for the unit. Depth counts steps along the axes, so that the unit does not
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
  // Only `avoid` stands in its way, and that is no wall to leave.
  if (hasRoom(grid, from, options)) return { exit: undefined, work };
  // A large unit whose top-left tile is open is merely squeezed, and must not cross a wall to find room.
  const isSqueezed = hasRoom(grid, from);
  const centre = centreOf(from);
  const unit = { size: options.size };
  for (let depth = 1; depth <= MAX_DEPTH; depth++) {
    let exit: Point | undefined;
    let least = Infinity;
    let leadsToGoal = false;
    for (let dx = -depth; dx <= depth; dx++) {
      const rise = depth - Math.abs(dx);
      for (let dy = -rise; dy <= rise; dy += 2 * rise || 1) {
        const tile = { x: centre.x + dx, y: centre.y + dy };
        work++;
        if (!hasRoom(grid, tile, unit) || (isSqueezed && !grid.lineOfSight(centre, tile))) continue;
        if (options.avoid?.some((avoided) => isSameTile(avoided, tile))) continue;
        const isConnected = grid.connected(tile, to, unit);
        const length = distanceBetween(from, tile) + distanceBetween(tile, to);
        if (exit && (isConnected === leadsToGoal ? length >= least : leadsToGoal)) continue;
        exit = tile;
        least = length;
        leadsToGoal = isConnected;
      }
    }
    if (exit) return { exit, work };
  }
  return { exit: undefined, work };
}
