import { badNumber, checkInteger, MAX_COORDINATE, MAX_UINT32, outOfRange } from '../../../common/check.ts';

/** The arguments of zinx's `NewAOIManager`, all integers. Its y is the world's Z. */
export interface ZinxGrid {
  /** Where the first column starts. */
  minX: number;
  /** Above `minX`. The last column also takes in all beyond. */
  maxX: number;
  /** The number of columns. */
  cntsX: number;
  /** Where the first row starts. */
  minY: number;
  /** Above `minY`. The last row also takes in all beyond. */
  maxY: number;
  /** The number of rows. */
  cntsY: number;
}

/** One cell of an `AoiManager`, which covers `[minX, maxX) × [minY, maxY)`. */
export interface ZinxCell {
  /** Its number, row by row from 0. */
  gid: number;
  /** Included. */
  minX: number;
  /** Not included. */
  maxX: number;
  /** Included. */
  minY: number;
  /** Not included. */
  maxY: number;
}

/** Returns the size of a cell on the axis. As in Go it is a whole number, so the cells may end short of `max`. */
function checkAxis(method: string, prefix: string, axis: 'X' | 'Y', grid: ZinxGrid): number {
  const [min, max, count] = [grid[`min${axis}`], grid[`max${axis}`], grid[`cnts${axis}`]];
  checkInteger(method, `${prefix}min${axis}`, min, -MAX_COORDINATE, MAX_COORDINATE);
  checkInteger(method, `${prefix}max${axis}`, max, min + 1, MAX_COORDINATE);
  checkInteger(method, `${prefix}cnts${axis}`, count, 1, max - min);
  return Math.floor((max - min) / count);
}

function indexOn(position: number, min: number, size: number, count: number): number {
  return Math.max(0, Math.min(Math.floor((Math.trunc(position) - min) / size), count - 1));
}

/** How zinx numbers its cells: row by row, from the minimum corner. */
export class CellLayout {
  readonly #minX: number;
  readonly #minY: number;
  readonly #columns: number;
  readonly #rows: number;
  readonly #width: number;
  readonly #height: number;

  /** `prefix` goes before the arguments' names in errors. */
  constructor(method: string, prefix: string, { minX, maxX, cntsX, minY, maxY, cntsY }: ZinxGrid) {
    const grid = { minX, maxX, cntsX, minY, maxY, cntsY };
    this.#width = checkAxis(method, prefix, 'X', grid);
    this.#height = checkAxis(method, prefix, 'Y', grid);
    if (cntsX * cntsY > MAX_UINT32) {
      throw outOfRange(method, `${prefix}cntsX × ${prefix}cntsY`, `at most ${MAX_UINT32}`, cntsX * cntsY);
    }
    this.#minX = minX;
    this.#minY = minY;
    this.#columns = cntsX;
    this.#rows = cntsY;
  }

  has(gid: number): boolean {
    return gid >= 0 && gid < this.#columns * this.#rows;
  }

  checkGid(method: string, gid: number): void {
    if (!(Number.isInteger(gid) && this.has(gid))) {
      throw badNumber(method, 'gid', `an integer from 0 to ${this.#columns * this.#rows - 1}`, gid);
    }
  }

  /** A position off the grid, however far, is in the nearest edge cell. */
  gidAt(x: number, y: number): number {
    const row = indexOn(y, this.#minY, this.#height, this.#rows);
    return row * this.#columns + indexOn(x, this.#minX, this.#width, this.#columns);
  }

  /** The 3 × 3 block in zinx's order: the cell itself, then the others column by column. */
  around(gid: number): number[] {
    const column = gid % this.#columns;
    const row = (gid - column) / this.#columns;
    const gids = [gid];
    for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, this.#columns - 1); x++) {
      for (let y = Math.max(row - 1, 0); y <= Math.min(row + 1, this.#rows - 1); y++) {
        if (x !== column || y !== row) gids.push(y * this.#columns + x);
      }
    }
    return gids;
  }

  cell(gid: number): ZinxCell {
    const minX = this.#minX + (gid % this.#columns) * this.#width;
    const minY = this.#minY + Math.floor(gid / this.#columns) * this.#height;
    return { gid, minX, maxX: minX + this.#width, minY, maxY: minY + this.#height };
  }
}
