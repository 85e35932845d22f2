// The length of a cubic, from the five terms of its squared speed. `assembly/path/route/tracer.ts` makes the same sums.

// Five-point Gauss-Legendre quadrature on 0..1. The weights are symmetric about the middle node.
const NODE_0 = 0.046910077030668;
const NODE_1 = 0.23076534494715845;
const NODE_2 = 0.5;
const NODE_3 = 0.7692346550528415;
const NODE_4 = 0.953089922969332;
const OUTER_WEIGHT = 0.11846344252809454;
const INNER_WEIGHT = 0.23931433524968324;
const MIDDLE_WEIGHT = 0.28444444444444444;

/** Distances are right to this share of a piece's length. */
export const PRECISION = 1e-8;

/** Rounding can take a square that is nearly 0 below it. */
export function rootOfQuartic(a: number, b: number, c: number, d: number, e: number, t: number): number {
  return Math.sqrt(Math.abs(a + t * (b + t * (c + t * (d + t * e)))));
}

/** The length of a curved piece from one t to another. `at` is where the terms of its squared speed are. */
export function arcLength(terms: readonly number[], at: number, from: number, to: number): number {
  const a = terms[at];
  const b = terms[at + 1];
  const c = terms[at + 2];
  const d = terms[at + 3];
  const e = terms[at + 4];
  const width = to - from;
  const meanSpeed =
    OUTER_WEIGHT * rootOfQuartic(a, b, c, d, e, from + width * NODE_0) +
    INNER_WEIGHT * rootOfQuartic(a, b, c, d, e, from + width * NODE_1) +
    MIDDLE_WEIGHT * rootOfQuartic(a, b, c, d, e, from + width * NODE_2) +
    INNER_WEIGHT * rootOfQuartic(a, b, c, d, e, from + width * NODE_3) +
    OUTER_WEIGHT * rootOfQuartic(a, b, c, d, e, from + width * NODE_4);
  return meanSpeed * width;
}
