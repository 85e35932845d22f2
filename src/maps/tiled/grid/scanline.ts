// Scanline rasterization: which tiles an outline covers, found row by row. Each edge gives a span of tiles in the rows
// that it passes, and the even-odd rule fills the inside. Tiles are first shrunk by the tolerance, so that a shape that
// only grazes a tile does not cover it.

import type { Point } from '../../../../bindings/types.ts';
import type { Outline } from './outlines.ts';

/** Is given the tiles of row `y` from `first` to `last`, both included. */
export type OnSpan = (y: number, first: number, last: number) => void;

/** Squares or pointy-topped hexes, 1 wide, in rows that are 1 apart. */
export interface TileRows {
  width: number;
  height: number;
  /** How far a hex's point sticks out of its row. Its upright sides stop as far short of the row's edge. */
  tip: number;
  /** How far to the right a row starts. */
  shiftOf(row: number): number;
}

export const SQUARES = { tip: 0, shiftOf: (): number => 0 };

/** Absorbs rounding, so that a shape that only touches a tile does not cover it. */
export const EPSILON = 1e-9;
/** Moves a line off the borders of tiles and onto those that they belong to. It is uneven, to miss corners too. */
const NUDGE = { x: 1e-6, y: 1.618e-6 };

const xAt = (from: Point, to: Point, y: number) => from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);

/** A tile that has shrunk about its centre until its sides have moved in by `inset`. */
class InsetTile {
  /** From the middle of the row to the top of the inset tile. */
  readonly reach: number;
  /** From the middle of the row to where the inset tile starts to narrow. */
  readonly #shoulder: number;
  readonly #tip: number;
  readonly #inset: number;

  constructor(tip: number, inset: number) {
    this.reach = (0.5 + tip) * (1 - 2 * inset);
    this.#shoulder = (0.5 - tip) * (1 - 2 * inset);
    this.#tip = tip;
    this.#inset = inset;
  }

  /**
   * A segment enters just those inset tiles of a row whose full width overlaps the span that this returns. An inset tile
   * is convex, so the ends of the span come from the ends of the segment within the row, or from the shoulders.
   */
  spanOf(from: Point, to: Point, middle: number): [left: number, right: number] {
    const [top, bottom] = [Math.min(from.y, to.y), Math.max(from.y, to.y)];
    let [left, right] = [Infinity, -Infinity];
    for (const level of [-this.reach, -this.#shoulder, this.#shoulder, this.reach]) {
      const y = Math.min(Math.max(middle + level, top), bottom);
      const x = top === bottom ? (level < 0 ? from : to).x : xAt(from, to, y);
      const narrowing = this.#tip === 0 ? 0 : Math.max(0, Math.abs(y - middle) - this.#shoulder) / (4 * this.#tip);
      left = Math.min(left, x + this.#inset + narrowing);
      right = Math.max(right, x - this.#inset - narrowing);
    }
    return [left, right];
  }
}

/** Reports the tiles that the outline enters by more than `inset`, and tells whether there were any. */
function scan({ points, closed }: Outline, inset: number, rows: TileRows, onSpan: OnSpan): boolean {
  let found = false;
  const emitSpan = (y: number, left: number, right: number) => {
    const shift = rows.shiftOf(y);
    const [first, last] = [Math.floor(left - shift), Math.ceil(right - shift) - 1];
    if (first <= last) found = true;
    const [start, end] = [Math.max(first, 0), Math.min(last, rows.width - 1)];
    if (start <= end && y >= 0 && y < rows.height) onSpan(y, start, end);
  };
  const insetTile = new InsetTile(rows.tip, inset);
  const margin = 0.5 - insetTile.reach;
  const crossings = new Map<number, number[]>();
  points.forEach((from, index) => {
    const to = points[index + 1] ?? (closed ? points[0] : from);
    const [top, bottom] = [Math.min(from.y, to.y), Math.max(from.y, to.y)];
    // Rows just outside count too, or a shape that barely overshoots into the map would pass for a thin one.
    const endRow = Math.min(Math.ceil(bottom - margin), rows.height + 1);
    for (let y = Math.max(Math.floor(top + margin), -1); y < endRow; y++) {
      const middle = y + 0.5;
      emitSpan(y, ...insetTile.spanOf(from, to, middle));
      if (!closed || top > middle || bottom <= middle) continue;
      const row = crossings.get(y) ?? [];
      row.push(xAt(from, to, middle));
      crossings.set(y, row);
    }
  });
  // The inside lies between every other pair of crossings.
  for (const [y, row] of crossings) {
    row.sort((a, b) => a - b);
    for (let index = 0; index + 1 < row.length; index += 2) emitSpan(y, row[index] + inset, row[index + 1] - inset);
  }
  return found;
}

/** A polygon covers the tiles that it enters by more than `tolerance`, or if it is too thin for that, all that it enters. */
export function rasterizeOutline(outline: Outline, tolerance: number, rows: TileRows, onSpan: OnSpan): void {
  if (!outline.closed) {
    const points = outline.points.map(({ x, y }) => ({ x: x + NUDGE.x, y: y + NUDGE.y }));
    scan({ points, closed: false }, 0, rows, onSpan);
  } else if (!scan(outline, tolerance + EPSILON, rows, onSpan)) {
    scan(outline, EPSILON, rows, onSpan);
  }
}
