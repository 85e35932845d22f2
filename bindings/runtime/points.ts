// Points, checked and copied out of the caller's objects.

import { checkFinite, checkObject } from '../../common/check.ts';
import type { Point } from '../types.ts';
import { checkArray } from './arrays.ts';

export const MAX_SIDE = 32_768;
export const MAX_TILES = 2 ** 24;

/** Far beyond any map, yet near enough that squared distances stay exact. */
const FAR = 2 ** 25;

function throwForPoint(method: string, name: string, point: Point): never {
  checkObject(method, name, point);
  checkFinite(method, `${name}.x`, point.x);
  checkFinite(method, `${name}.y`, point.y);
  throw new RangeError(`${method}: ${name} changed during the call`);
}

/** A copy of a point. `index` is its place in a list. */
export function readPoint(method: string, name: string, point: Point, index?: number): Point {
  const x = point?.x;
  const y = point?.y;
  if (Number.isFinite(x) && Number.isFinite(y)) return { x, y };
  return throwForPoint(method, index === undefined ? name : `${name}[${index}]`, point);
}

export function nearby(coordinate: number): number {
  return Math.min(Math.max(coordinate, -FAR), FAR);
}

export function tileOf(coordinate: number): number {
  return Math.floor(nearby(coordinate));
}

/** As x, y, x, y, …, each within ±FAR. */
export function readPositions(method: string, name: string, points: readonly Point[]): number[] {
  const count = checkArray(method, name, points, MAX_TILES);
  const positions = new Array<number>(2 * count);
  for (let index = 0; index < count; index++) {
    const { x, y } = readPoint(method, name, points[index], index);
    positions[2 * index] = nearby(x);
    positions[2 * index + 1] = nearby(y);
  }
  return positions;
}

export function readTiles(method: string, name: string, points: readonly Point[]): number[] {
  return readPositions(method, name, points).map(Math.floor);
}

/** The kernel packs a tile with x in the low half, and gives −1 for none. */
export function unpack(point: number): Point | undefined {
  return point < 0 ? undefined : { x: point & 0xffff, y: point >> 16 };
}
