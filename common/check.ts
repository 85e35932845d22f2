// Checks of the caller's input. Each is small enough to be inlined, and builds its message only when it fails.

export const MAX_COORDINATE = 1e15;
export const MAX_UINT32 = 0xffff_ffff;

const MAX_QUOTED_LENGTH = 40;

/** A value as a message shows it. It calls none of the value's own code. */
export function describe(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > MAX_QUOTED_LENGTH ? `${value.slice(0, MAX_QUOTED_LENGTH)}…` : value);
  }
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return Object.prototype.toString.call(value);
  return String(value);
}

export function wrongType(method: string, name: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${method}: ${name} must be ${expected}, got ${describe(value)}`);
}

export function outOfRange(method: string, name: string, expected: string, value: unknown): RangeError {
  return new RangeError(`${method}: ${name} must be ${expected}, got ${describe(value)}`);
}

/** A RangeError for a number, and a TypeError for anything else. */
export function badNumber(method: string, name: string, expected: string, value: unknown): Error {
  return (typeof value === 'number' ? outOfRange : wrongType)(method, name, expected, value);
}

export function disposed(method: string): Error {
  return new Error(`${method}: the object has been disposed`);
}

export function isUint32(value: unknown): value is number {
  return typeof value === 'number' && value >>> 0 === value;
}

export function checkId(method: string, name: string, value: number): void {
  if (!isUint32(value)) throw badNumber(method, name, `an integer from 0 to ${MAX_UINT32}`, value);
}

export function checkInteger(method: string, name: string, value: number, min: number, max: number): void {
  if (!(Number.isInteger(value) && value >= min && value <= max)) {
    throw badNumber(method, name, `an integer from ${min} to ${max}`, value);
  }
}

/** A whole number of things, or Infinity for no limit. */
export function checkCount(method: string, name: string, value: number): void {
  if (!((Number.isInteger(value) || value === Infinity) && value >= 0)) {
    throw badNumber(method, name, 'an integer of 0 or more, or Infinity', value);
  }
}

export function checkCoordinate(method: string, name: string, value: number): void {
  if (!(typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE)) {
    throw badNumber(method, name, 'a finite number within ±1e15', value);
  }
}

export function checkFinite(method: string, name: string, value: number): void {
  if (!Number.isFinite(value)) throw badNumber(method, name, 'a finite number', value);
}

/** Infinities pass. */
export function checkNumber(method: string, name: string, value: number): void {
  if (typeof value !== 'number' || Number.isNaN(value)) throw badNumber(method, name, 'a number', value);
}

export function checkDistance(method: string, name: string, value: number, max = Infinity): void {
  if (!(typeof value === 'number' && value >= 0 && value <= max)) {
    throw badNumber(method, name, max === Infinity ? 'a number of 0 or more' : `a number from 0 to ${max}`, value);
  }
}

export function checkOrder(method: string, minName: string, min: number, maxName: string, max: number): void {
  if (max < min) throw outOfRange(method, maxName, `at least ${minName} (${min})`, max);
}

export function checkBoolean(method: string, name: string, value: boolean): void {
  if (typeof value !== 'boolean') throw wrongType(method, name, 'true or false', value);
}

export function checkText(method: string, name: string, value: string): void {
  if (typeof value !== 'string') throw wrongType(method, name, 'a string', value);
}

export function checkFunction(method: string, name: string, value: unknown): void {
  if (typeof value !== 'function') throw wrongType(method, name, 'a function', value);
}

export function checkOptionalFunction(method: string, name: string, value: unknown): void {
  if (value !== undefined) checkFunction(method, name, value);
}

export function checkObject(method: string, name: string, value: unknown): void {
  if (typeof value !== 'object' || value === null) throw wrongType(method, name, 'an object', value);
}

/** For an object whose fields may all be left out. An array is rejected, as it would pass for an empty one. */
export function checkOptions(method: string, options: unknown, name = 'options'): void {
  checkObject(method, name, options);
  if (Array.isArray(options) || ArrayBuffer.isView(options)) throw wrongType(method, name, 'a plain object', options);
}

/** Returns the index of the choice. */
export function checkChoice<T extends string>(method: string, name: string, value: T, choices: readonly T[]): number {
  const index = choices.indexOf(value);
  if (index >= 0) return index;
  const expected = `one of ${choices.map((choice) => `'${choice}'`).join(', ')}`;
  throw (typeof value === 'string' ? outOfRange : wrongType)(method, name, expected, value);
}
