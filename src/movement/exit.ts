// The way out for a unit that a wall was built on.

import type { PathGrid, Point, RouteOptions } from '../../bindings/index.ts';
import { distanceBetween, isSameTile } from './order.ts';
import { fitsOn, hasPath, isClear, isInWall, isOnMap, pointOn, sizeOf, tileAt, type UnitOptions } from './unit.ts';
import type { WallAges } from './wall-ages.ts';

/** In steps along the axes. A unit that is buried deeper stays where it is. */
const MAX_DEPTH = 16;

function coversAvoided(tile: Point, options: RouteOptions): boolean {
  const size = sizeOf(options);
  return (
    options.avoid?.some(({ x, y }) => x >= tile.x && x < tile.x + size && y >= tile.y && y < tile.y + size) ?? false
  );
}

/**
 * How much older than the unit's own the oldest wall on a line out of it is. That is Infinity across a closed exit, and
 * the count stops once it passes `limit`. It goes by steps along the axes.
 */
function ageAlong(
  grid: PathGrid,
  from: Point,
  to: Point,
  unit: UnitOptions,
  ages: WallAges | undefined,
  limit: number,
): number {
  if (!isOnMap(grid, from)) return 0;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const tile = { x: Math.floor(from.x), y: Math.floor(from.y) };
  const ownStamp = ages?.stampOf(tile) ?? 0;
  let age = 0;
  while (age <= limit && !isSameTile(tile, to)) {
    const toColumn = tile.x === Math.floor(to.x) ? Infinity : (tile.x + Number(dx > 0) - from.x) / dx;
    const toRow = tile.y === Math.floor(to.y) ? Infinity : (tile.y + Number(dy > 0) - from.y) / dy;
    const direction = toColumn < toRow ? (dx > 0 ? 'e' : 'w') : dy > 0 ? 's' : 'n';
    if (!grid.getExits(tile.x, tile.y).includes(direction)) return Infinity;
    if (toColumn < toRow) tile.x += Math.sign(dx);
    else tile.y += Math.sign(dy);
    if (ages && isInWall(grid, tile, unit)) age = Math.max(age, ownStamp - ages.stampOf(tile));
  }
  return age;
}

/** The tiles that lie so many steps along the axes from another. */
function* tilesAround({ x, y }: Point, depth: number): Generator<Point> {
  for (let dx = -depth; dx <= depth; dx++) {
    const rise = depth - Math.abs(dx);
    for (let dy = -rise; dy <= rise; dy += 2 * rise || 1) yield { x: x + dx, y: y + dy };
  }
}

/** One that leads to the goal wins, and then the one that is least out of the way. */
function chooseExit(grid: PathGrid, exits: Point[], from: Point, to: Point, unit: UnitOptions): Point | undefined {
  const connected = exits.filter((exit) => hasPath(grid, exit, to, unit));
  const lengthBy = (exit: Point): number => distanceBetween(from, exit) + distanceBetween(exit, to);
  return (connected.length > 0 ? connected : exits).sort((a, b) => lengthBy(a) - lengthBy(b))[0];
}

/**
 * Where the unit stands on the nearest tile with room for it, of those that lie behind the newest walls and no closed
 * exit. Depth counts steps along the axes, so that the unit does not slip diagonally between two walls. `work` is the
 * number of tiles looked at.
 */
export function findExit(
  grid: PathGrid,
  from: Point,
  to: Point,
  options: RouteOptions,
  ages: WallAges | undefined,
): { exit: Point | undefined; work: number } {
  let work = 1;
  const start = tileAt(from, options);
  // Only `avoid` stands in its way, and that is no wall to leave.
  if (fitsOn(grid, start, options)) return { exit: undefined, work };
  // A large unit whose own point is in the open is merely squeezed, and must not cross a wall to find room.
  const isSqueezed = !isInWall(grid, from, options);
  let best = { age: Infinity, depth: 0, exits: [] as Point[] };
  for (let depth = 1; depth <= MAX_DEPTH && best.age > 0; depth++) {
    for (const tile of tilesAround(start, depth)) {
      work++;
      if (!fitsOn(grid, tile, options) || coversAvoided(tile, options)) continue;
      const point = pointOn(tile, options);
      if (isSqueezed && !isClear(grid, from, point, options)) continue;
      const age = isSqueezed ? 0 : ageAlong(grid, from, point, options, ages, best.age);
      if (age < best.age) best = { age, depth, exits: [] };
      if (age === best.age && depth === best.depth) best.exits.push(point);
    }
  }
  return { exit: chooseExit(grid, best.exits, from, to, options), work };
}
