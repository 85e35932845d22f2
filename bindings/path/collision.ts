// The calls behind `slide` and `raycast`.

import { checkDistance, checkOptions, MAX_COORDINATE } from '../../common/check.ts';
import { readPoint } from '../runtime/points.ts';
import type { Point } from '../types.ts';
import type { GridCore } from './grid-core.ts';
import { pathKernelFor } from './kernel.ts';
import { addressFor, readProfile } from './query.ts';
import type { PathOptions } from './types.ts';

/** Where a ray meets a wall. */
export interface WallHit extends Point {
  /** How far along the segment the point lies, from 0 to 1. */
  t: number;
  /** The tile that the ray could not enter. At the map's edge it lies off the map. */
  tile: Point;
  /** Of the face that was hit. It is (0, 0) if the ray starts in a wall. */
  normal: Point;
}

type BodyOptions = Pick<PathOptions, 'profile'>;

const MAX_RADIUS = 256;

function gridFor(method: string, grid: GridCore, options: BodyOptions): number {
  checkOptions(method, options);
  return addressFor(method, grid, readProfile(method, grid, options.profile));
}

/** The factor that brings an offset within what the kernel can square. Any map ends long before that. */
function scaleFor({ x, y }: Point): number {
  return Math.min(MAX_COORDINATE / Math.max(Math.abs(x), Math.abs(y)), 1);
}

export function slide(
  grid: GridCore,
  givenFrom: Point,
  givenDelta: Point,
  radius: number,
  options: BodyOptions,
): Point {
  const method = 'PathGrid.slide';
  const from = readPoint(method, 'from', givenFrom);
  const delta = readPoint(method, 'delta', givenDelta);
  checkDistance(method, 'radius', radius, MAX_RADIUS);
  const address = gridFor(method, grid, options);
  const { exports, memory } = pathKernelFor(method);
  const scale = scaleFor(delta);
  const at = exports.slide(address, from.x, from.y, scale * delta.x, scale * delta.y, radius) >>> 3;
  return { x: memory.f64[at], y: memory.f64[at + 1] };
}

export function raycast(grid: GridCore, givenFrom: Point, givenTo: Point, options: BodyOptions): WallHit | undefined {
  const method = 'PathGrid.raycast';
  const from = readPoint(method, 'from', givenFrom);
  const to = readPoint(method, 'to', givenTo);
  const address = gridFor(method, grid, options);
  const { exports, memory } = pathKernelFor(method);
  const scale = scaleFor(to);
  const at = exports.raycast(address, from.x, from.y, scale * to.x, scale * to.y) >>> 3;
  if (at === 0) return undefined;
  const { f64 } = memory;
  return {
    x: f64[at],
    y: f64[at + 1],
    t: scale * f64[at + 6],
    tile: { x: f64[at + 2], y: f64[at + 3] },
    normal: { x: f64[at + 4], y: f64[at + 5] },
  };
}
