/** How an implementation names the workload's items, which the workload numbers from 0. */
export interface IdScheme {
  idOf(index: number): number;
  indexOf(id: number): number;
}

const MULTIPLIER = 0x45d9f3b;
/** The inverse of the multiplier, modulo 2³². */
const INVERSE = 0x119de1f3;

function mix(value: number, factor: number): number {
  const once = Math.imul(value ^ (value >>> 16), factor);
  const twice = Math.imul(once ^ (once >>> 16), factor);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** A hash that maps 32-bit integers one to one. */
export function scramble(value: number): number {
  return mix(value, MULTIPLIER);
}

export const DENSE_IDS: IdScheme = { idOf: (index) => index, indexOf: (id) => id };

/** Ids scattered over all 32 bits. */
export const RANDOM_IDS: IdScheme = { idOf: scramble, indexOf: (id) => mix(id, INVERSE) };

export function listIds(scheme: IdScheme, count: number): Uint32Array {
  return new Uint32Array(count).map((_, index) => scheme.idOf(index));
}
