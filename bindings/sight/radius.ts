import { checkDistance } from '../../common/check.ts';

/** More than the squared diagonal of the largest map. */
const MAX_SQUARED = 2 ** 31 - 1;

/** Checks a radius, and returns the greatest dx² + dy² that lies within it. */
export function squareRadius(method: string, radius: number): number {
  checkDistance(method, 'radius', radius);
  return Math.min(Math.floor(radius * radius), MAX_SQUARED);
}
