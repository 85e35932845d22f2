// Checking the caller's arrays, and copying them into a kernel.

import { checkCoordinate, checkOrder, isUint32, outOfRange, wrongType } from '../../common/check.ts';
import type { LinearMemory } from './memory.ts';

/** The class of a typed array, also of one from another realm, where `instanceof` fails. */
export function typedArrayKind(value: unknown): string | undefined {
  return ArrayBuffer.isView(value) ? (value as Uint8Array)[Symbol.toStringTag] : undefined;
}

function holdsOnlyNumbers(values: ArrayLike<number>): values is Float64Array {
  return typedArrayKind(values)?.startsWith('Big') === false;
}

/** Returns the length, which must not pass `maxLength`. */
export function checkArray(method: string, name: string, values: ArrayLike<unknown>, maxLength = Infinity): number {
  const length = typeof values === 'object' ? values?.length : undefined;
  if (!isUint32(length)) throw wrongType(method, name, 'an array or a typed array', values);
  if (length > maxLength) throw outOfRange(method, `${name}.length`, `at most ${maxLength}, the limit`, length);
  return length;
}

/** Returns the number of records in a flat array that has `stride` numbers for each. */
export function checkRecords(
  method: string,
  name: string,
  values: ArrayLike<number>,
  stride: number,
  maxCount: number,
): number {
  const length = checkArray(method, name, values, stride * maxCount);
  if (length % stride !== 0) throw outOfRange(method, `${name}.length`, `a multiple of ${stride}`, length);
  return length / stride;
}

export function checkLength(
  method: string,
  name: string,
  values: ArrayLike<number>,
  expected: number,
  reason: string,
): void {
  const length = checkArray(method, name, values);
  if (length !== expected) throw outOfRange(method, `${name}.length`, `${expected} (${reason})`, length);
}

export function checkOut(method: string, out: Uint32Array): void {
  if (typedArrayKind(out) !== 'Uint32Array') throw wrongType(method, 'out', 'a Uint32Array', out);
}

/** Throws for the box at `values[start]`, which a kernel has found to be bad: its minima, then its maxima. */
export function throwForBox(
  method: string,
  name: string,
  values: ArrayLike<number>,
  start: number,
  axes: number,
): never {
  const nameOf = (offset: number): string => `${name}[${start + offset}]`;
  for (let offset = 0; offset < 2 * axes; offset++) checkCoordinate(method, nameOf(offset), values[start + offset]);
  for (let axis = 0; axis < axes; axis++) {
    checkOrder(method, nameOf(axis), values[start + axis], nameOf(axes + axis), values[start + axes + axis]);
  }
  throw new RangeError(`${method}: ${name} changed during the call`);
}

/** One of the caller's arrays, with the names by which an error refers to it. */
export interface Argument {
  readonly method: string;
  readonly name: string;
  readonly values: ArrayLike<number>;
}

export function numberAt({ method, name, values }: Argument, index: number): number {
  const value = values[index];
  if (typeof value !== 'number') throw wrongType(method, `${name}[${index}]`, 'a number', value);
  return value;
}

function copyTyped(
  target: Float64Array | Uint32Array,
  at: number,
  values: Float64Array,
  start: number,
  count: number,
): void {
  target.set(count === values.length ? values : values.subarray(start, start + count), at);
}

export function writeDoubles(
  memory: LinearMemory,
  address: number,
  argument: Argument,
  start: number,
  count: number,
): void {
  const { f64 } = memory;
  const at = address >>> 3;
  if (holdsOnlyNumbers(argument.values)) copyTyped(f64, at, argument.values, start, count);
  else for (let index = 0; index < count; index++) f64[at + index] = numberAt(argument, start + index);
}
