import { outOfRange, wrongType } from '../../../common/check.ts';

const EXPECTED = 'made of plain objects, arrays, strings, finite numbers, booleans and null';

export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  // An object from another realm has that realm's Object.prototype.
  return Array.isArray(value) || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The JSON of a value, or '' for undefined. It throws for what JSON would change silently, such as NaN or a Map. */
export function toJsonText(method: string, name: string, value: unknown): string {
  let fault: Error | undefined;
  function check(this: Record<string, unknown>, key: string, part: unknown): unknown {
    const original = this[key];
    // `part` differs if the object has a `toJSON`, and in an array undefined would become null.
    const isObjectChanged =
      typeof original === 'object' && original !== null && (!isPlain(original) || part !== original);
    const isGap = original === undefined && Array.isArray(this);
    if (isObjectChanged || isGap || ['function', 'symbol', 'bigint'].includes(typeof original))
      fault = wrongType(method, name, EXPECTED, original);
    else if (typeof original === 'number' && !Number.isFinite(original))
      fault = outOfRange(method, name, EXPECTED, original);
    if (fault) throw fault;
    return part;
  }
  try {
    return JSON.stringify(value, check) ?? '';
  } catch (cause) {
    throw fault ?? new TypeError(`${method}: ${name} cannot be written as JSON (${cause})`, { cause });
  }
}
