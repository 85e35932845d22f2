// Copies the kernel's answers out.

import type { Runtime } from '../runtime/kernel.ts';
import type { Point } from '../types.ts';
import type { PathExports } from './kernel.ts';
import { type PathBatch, type PathResult, STATUSES } from './types.ts';

/**
 * Makes plain `{ x, y }` objects. An engine gives all such literals one layout, and once any of them has held a
 * fraction it boxes both numbers of every one. Objects from a constructor have their own, and keep small integers inline.
 */
const Tile = function (this: Point, x: number, y: number) {
  this.x = x;
  this.y = y;
} as unknown as new (
  x: number,
  y: number,
) => Point;
Tile.prototype = Object.prototype;

/** The points of the kernel's path, as they are. */
export function readPoints({ exports, memory }: Runtime<PathExports>): Point[] {
  const list = exports.pathList();
  const { u16 } = memory;
  const points = new Array<Point>(memory.lengthOf(list));
  for (let index = 0, at = memory.addressOf(list) >>> 1; index < points.length; index++, at += 2) {
    points[index] = new Tile(u16[at], u16[at + 1]);
  }
  return points;
}

/** The last tile of the kernel's path, and whether it is also the first. It is undefined if there is no path. */
export function readPathEnd({ exports, memory }: Runtime<PathExports>): (Point & { isStart: boolean }) | undefined {
  const list = exports.pathList();
  const length = memory.lengthOf(list);
  const at = (memory.addressOf(list) >>> 1) + 2 * (length - 1);
  return length === 0 ? undefined : { x: memory.u16[at], y: memory.u16[at + 1], isStart: length === 1 };
}

/** Every tile from one point of the path to the next. */
function readEveryTile({ exports, memory }: Runtime<PathExports>): Point[] {
  const list = exports.pathList();
  if (memory.lengthOf(list) === 0) return [];
  const { u16 } = memory;
  const start = memory.addressOf(list) >>> 1;
  const end = start + 2 * memory.lengthOf(list);
  const stepsTo = (at: number): number =>
    Math.max(Math.abs(u16[at] - u16[at - 2]), Math.abs(u16[at + 1] - u16[at - 1]));
  let length = 1;
  for (let at = start + 2; at < end; at += 2) length += stepsTo(at);

  const path = new Array<Point>(length);
  let x = u16[start];
  let y = u16[start + 1];
  path[0] = new Tile(x, y);
  for (let at = start + 2, index = 1; at < end; at += 2) {
    const dx = Math.sign(u16[at] - x) | 0;
    const dy = Math.sign(u16[at + 1] - y) | 0;
    for (const last = index + stepsTo(at); index < last; index++) {
      x += dx;
      y += dy;
      path[index] = new Tile(x, y);
    }
  }
  return path;
}

export function readResult(runtime: Runtime<PathExports>, status: number, turnsOnly: boolean): PathResult {
  const path = turnsOnly ? readPoints(runtime) : readEveryTile(runtime);
  return { status: STATUSES[status], cost: runtime.exports.pathCost(), path };
}

export function readBatch({ exports, memory }: Runtime<PathExports>): PathBatch {
  const costs = memory.addressOf(exports.batchCostList()) >>> 3;
  const turns = memory.addressOf(exports.batchTurnList()) >>> 1;
  return {
    costs: memory.f64.slice(costs, costs + memory.lengthOf(exports.batchCostList())),
    offsets: memory.toUint32Array(exports.batchOffsetList()),
    turns: memory.u16.slice(turns, turns + 2 * memory.lengthOf(exports.batchTurnList())),
  };
}
