import type { Point } from '../../bindings/types.ts';
import {
  badNumber,
  checkFinite,
  checkFunction,
  checkObject,
  checkText,
  outOfRange,
  wrongType,
} from '../../common/check.ts';

/** Small enough that a position stays within what the kernels accept after it is scaled and projected. */
const MAX_MAGNITUDE = 1e9;

function isAmount(value: number): boolean {
  return typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE;
}

export function checkAmount(
  method: string,
  name: string,
  value: number,
  min = -MAX_MAGNITUDE,
  max = MAX_MAGNITUDE,
): void {
  if (!(typeof value === 'number' && value >= min && value <= max)) {
    throw badNumber(method, name, `a number from ${min} to ${max}`, value);
  }
}

/** For a value that is worked out, and so may be larger than one that is given. */
export function checkPixel(method: string, name: string, point: Point): void {
  checkObject(method, name, point);
  if (!Number.isFinite(point.x)) checkFinite(method, `${name}.x`, point.x);
  if (!Number.isFinite(point.y)) checkFinite(method, `${name}.y`, point.y);
}

export function checkPoint(method: string, name: string, point: Point): void {
  checkObject(method, name, point);
  // Walkers come here in every step, so the names are put together only for a failure.
  if (!isAmount(point.x)) checkAmount(method, `${name}.x`, point.x);
  if (!isAmount(point.y)) checkAmount(method, `${name}.y`, point.y);
}

export function checkRaisedPoint(method: string, name: string, point: Point & { z?: number }): void {
  checkPoint(method, name, point);
  if (point.z !== undefined) checkAmount(method, `${name}.z`, point.z);
}

export function checkOptionalText(method: string, name: string, value: string | undefined): void {
  if (value !== undefined) checkText(method, name, value);
}

/** For an object that need only have the methods that will be called. */
export function checkMethods<Value>(
  method: string,
  name: string,
  value: Value,
  ...keys: (keyof Value & string)[]
): void {
  checkObject(method, name, value);
  for (const key of keys) checkFunction(method, `${name}.${key}`, value[key]);
}

export function checkList(method: string, name: string, value: unknown, shortest = 0): void {
  if (!Array.isArray(value)) throw wrongType(method, name, 'an array', value);
  if (value.length < shortest) throw outOfRange(method, `${name}.length`, `at least ${shortest}`, value.length);
}

export function checkNotDisposed(method: string, what: string, isDisposed: boolean): void {
  if (isDisposed) throw new Error(`${method}: the ${what} has been disposed`);
}

/** The same for games, scenes, nodes, modules and other owners. Programs rely on the word "destroyed" in its message. */
export function checkAlive(method: string, what: string, isDisposed: boolean | undefined): void {
  if (isDisposed) throw new Error(`${method}: the ${what} has been destroyed`);
}
