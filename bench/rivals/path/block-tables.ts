import { BLOCK_SHIFT, BlockFlood, cellAt, PITCH } from './block-flood.ts';
import type { TileMap } from './tile-map.ts';

/** The most border tiles that a block has. */
export const BORDER = 4 * PITCH;

/** Clockwise from the top-left corner. */
const PERIMETER = Array.from({ length: BORDER }, (_, i) => {
  const along = i % PITCH;
  const side = i >> BLOCK_SHIFT;
  return { x: [along, PITCH, PITCH - along, 0][side], y: [0, along, PITCH, PITCH - along][side] };
});

export interface BlockTable {
  /** The open border tiles, clockwise. */
  tiles: Int32Array;
  /** The same, as cells of the block. */
  cells: Int32Array;
  /** The cheapest way inside the block from the ith of them to the jth, at `i * tiles.length + j`. */
  costs: Int32Array;
}

/** Cuts a map into blocks that share their border tiles, each with a table that is rebuilt when next needed. */
export class BlockTables {
  readonly columns: number;
  readonly rows: number;
  private readonly tables: (BlockTable | undefined)[];
  private readonly flooder: BlockFlood;

  constructor(private readonly map: TileMap) {
    this.columns = Math.max(1, Math.ceil((map.width - 1) / PITCH));
    this.rows = Math.max(1, Math.ceil((map.height - 1) / PITCH));
    this.flooder = new BlockFlood(map);
    this.tables = Array.from({ length: this.columns * this.rows }, (_, block) => this.build(block));
  }

  /** The last column of blocks that holds the caller's x. */
  lastColumn(x: number): number {
    return Math.min(x >> BLOCK_SHIFT, this.columns - 1);
  }

  lastRow(y: number): number {
    return Math.min(y >> BLOCK_SHIFT, this.rows - 1);
  }

  /** Follows an edit at the caller's (x, y). */
  invalidate(x: number, y: number): void {
    for (let row = firstHolding(y); row <= this.lastRow(y); row++) {
      for (let column = firstHolding(x); column <= this.lastColumn(x); column++) {
        this.tables[row * this.columns + column] = undefined;
      }
    }
  }

  tableOf(block: number): BlockTable {
    this.tables[block] ??= this.build(block);
    return this.tables[block];
  }

  /**
   * Fills `out` with the costs from the caller's (x, y) to each border tile of its block or, with `backwards`, from
   * each to it. Returns the block.
   */
  connect(x: number, y: number, backwards: boolean, out: Int32Array): number {
    const [column, row] = [this.lastColumn(x), this.lastRow(y)];
    const block = row * this.columns + column;
    const { cells } = this.tableOf(block);
    const { flooder } = this;
    flooder.load(column * PITCH, row * PITCH);
    flooder.flood(cellAt(x - column * PITCH, y - row * PITCH), backwards);
    for (let i = 0; i < cells.length; i++) out[i] = flooder.distances[cells[i]];
    return block;
  }

  private build(block: number): BlockTable {
    const { map, flooder } = this;
    const left = (block % this.columns) * PITCH;
    const top = Math.floor(block / this.columns) * PITCH;
    const tiles: number[] = [];
    const cells: number[] = [];
    for (const { x, y } of PERIMETER) {
      if (left + x >= map.width || top + y >= map.height) continue;
      const tile = map.tileAt(left + x, top + y);
      if (map.costs[tile] === 0) continue;
      tiles.push(tile);
      cells.push(cellAt(x, y));
    }
    const count = cells.length;
    const costs = new Int32Array(count * count);
    flooder.load(left, top);
    for (let i = 0; i < count; i++) {
      flooder.flood(cells[i], false);
      for (let j = 0; j < count; j++) costs[i * count + j] = flooder.distances[cells[j]];
    }
    return { tiles: Int32Array.from(tiles), cells: Int32Array.from(cells), costs };
  }
}

/** The first column or row of blocks that holds the caller's x or y. */
export function firstHolding(at: number): number {
  return Math.max(at - 1, 0) >> BLOCK_SHIFT;
}
