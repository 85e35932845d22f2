// Lines along the borders of square tiles, such as fences. They close exits, and the tiles on both sides stay open.

import type { PathGrid } from '../../../../bindings/path/path-grid.ts';
import { DIRECTIONS, type Direction } from '../../../../bindings/path/types.ts';
import type { Point } from '../../../../bindings/types.ts';
import type { Outline } from './outlines.ts';
import { EPSILON } from './scanline.ts';
import type { SquareMapping } from './square-mapping.ts';

export class ThinWalls {
  readonly #mapping: SquareMapping;
  readonly #tolerance: number;
  /** By the tile's index, a bit for each of `DIRECTIONS`. */
  readonly #closedExits = new Map<number, number>();

  constructor(mapping: SquareMapping, tolerance: number) {
    this.#mapping = mapping;
    this.#tolerance = tolerance + EPSILON;
  }

  /** Extracts the segments of an outline on the screen that follow a border, and returns what is left of it. */
  extract(outline: Outline): Outline[] {
    const { points, closed } = outline;
    if (closed) return [outline];
    const onGrid = points.map(this.#mapping.screenToPoint);
    const pieces: Point[][] = [points.slice(0, 1)];
    for (let index = 1; index < points.length; index++) {
      const [from, to] = [onGrid[index - 1], onGrid[index]];
      if (this.#closeIfOnBorder(from, to, 'x') || this.#closeIfOnBorder(from, to, 'y')) pieces.push([]);
      pieces[pieces.length - 1].push(points[index]);
    }
    if (pieces.length === 1) return [outline];
    // A corner that was clicked twice, or nearly so, is no post in the tile beside the fence.
    return pieces.filter((piece) => !this.#isPointLike(piece)).map((piece) => ({ points: piece, closed }));
  }

  closeExitsOf(grid: PathGrid): void {
    for (const [index, closed] of this.#closedExits) {
      const exits = DIRECTIONS.filter((_, bit) => !(closed & (1 << bit)));
      grid.setExits(index % grid.width, Math.floor(index / grid.width), exits);
    }
  }

  #isPointLike(piece: readonly Point[]): boolean {
    const onGrid = piece.map(this.#mapping.screenToPoint);
    const [first] = onGrid;
    return onGrid.every(({ x, y }) => Math.max(Math.abs(x - first.x), Math.abs(y - first.y)) <= 2 * this.#tolerance);
  }

  /** Whether a segment follows a border that runs along an axis. If so, it closes the exits across it. */
  #closeIfOnBorder(from: Point, to: Point, along: 'x' | 'y'): boolean {
    const across = along === 'x' ? 'y' : 'x';
    const border = Math.round(from[across]);
    if (Math.max(Math.abs(from[across] - border), Math.abs(to[across] - border)) > this.#tolerance) return false;
    const first = Math.floor(Math.min(from[along], to[along]) + this.#tolerance);
    const end = Math.ceil(Math.max(from[along], to[along]) - this.#tolerance);
    // A point, or a stub that crosses the border rather than follows it.
    if (first >= end || Math.abs(to[along] - from[along]) <= Math.abs(to[across] - from[across])) return false;
    const limit = along === 'x' ? this.#mapping.width : this.#mapping.height;
    for (let at = Math.max(first, 0); at < Math.min(end, limit); at++) {
      if (along === 'x') this.#separate({ x: at, y: border - 1 }, 's', { x: at, y: border }, 'n');
      else this.#separate({ x: border - 1, y: at }, 'e', { x: border, y: at }, 'w');
    }
    return true;
  }

  #separate(before: Point, forward: Direction, after: Point, back: Direction): void {
    const { width, height } = this.#mapping;
    if (before.x < 0 || before.y < 0 || after.x >= width || after.y >= height) return;
    this.#close(before.y * width + before.x, forward);
    this.#close(after.y * width + after.x, back);
  }

  #close(index: number, exit: Direction): void {
    this.#closedExits.set(index, (this.#closedExits.get(index) ?? 0) | (1 << DIRECTIONS.indexOf(exit)));
  }
}
