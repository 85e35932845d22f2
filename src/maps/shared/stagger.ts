// Where Tiled draws the cells of staggered and hexagonal maps. They lie in lines, of which every other one is shifted
// by half a cell. The formulas here treat the lines as rows, and `orient` swaps x and y for a map whose lines are
// columns.

import type { Point } from '../../../bindings/types.ts';
import type { TiledMap } from '../tiled/types.ts';

export class Stagger {
  /** Pixels from a cell to the next in its line. */
  readonly step: number;
  /** Pixels from a line to the next. */
  readonly pitch: number;
  /** Pixels by which the points of a line's cells reach in between those of the next. */
  readonly overlap: number;
  readonly shiftsColumns: boolean;
  readonly #shiftedParity: number;

  constructor(method: string, map: TiledMap, { axis, index, hexSideLength }: NonNullable<TiledMap['stagger']>) {
    this.shiftsColumns = axis === 'x';
    this.#shiftedParity = index === 'odd' ? 1 : 0;
    const size = this.orient({ x: map.tileWidth, y: map.tileHeight });
    // A staggered map keeps the side that it had if it was once hexagonal.
    const side = map.orientation === 'hexagonal' ? hexSideLength : 0;
    if (side < 0 || side > size.y) {
      const expected = `from 0 to the tile ${this.shiftsColumns ? 'width' : 'height'} (${size.y})`;
      throw new RangeError(`${method}: ${map.path}: hexsidelength must be ${expected}, got ${side}`);
    }
    // Tiled halves in whole pixels. Exact halves would drift from its picture by up to a pixel for each cell.
    this.step = 2 * Math.floor(size.x / 2);
    this.overlap = Math.floor((size.y - side) / 2);
    this.pitch = this.overlap + side;
    if (this.step === 0 || this.pitch === 0) {
      const tiles = `tiles of ${map.tileWidth} × ${map.tileHeight} pixels`;
      throw new RangeError(`${method}: ${map.path}: ${tiles} are too small for a ${map.orientation} map`);
    }
  }

  orient(point: Point): Point {
    return this.shiftsColumns ? { x: point.y, y: point.x } : point;
  }

  /** In cells: a half, or 0. */
  shiftOf(line: number): number {
    return (line & 1) === this.#shiftedParity ? 0.5 : 0;
  }

  centreOf(cell: Point): Point {
    const { x, y } = this.orient(cell);
    return this.orient({ x: (x + this.shiftOf(y) + 0.5) * this.step, y: (y + 0.5) * this.pitch + this.overlap / 2 });
  }

  bottomLeftOf(cell: Point): Point {
    const centre = this.centreOf(cell);
    const size = this.orient({ x: this.step, y: this.pitch + this.overlap });
    return { x: centre.x - size.x / 2, y: centre.y + size.y / 2 };
  }
}
