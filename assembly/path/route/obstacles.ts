// The map as one unit sees it. Routes read the map through this class alone, and treat the unit as one tile.

import { Grid } from '../map/grid';
import { closedExits, fits } from '../map/moves';

/** The most tiles that one read of a row or a column may ask for. */
export const TILES_PER_READ: i32 = 56;

/**
 * A read of a row or a column gives a bit for each of `count` tiles, the first in the lowest bit. Those tiles lie on the
 * map, and the bits above them may hold anything.
 */
@unmanaged
export class Obstacles {
  private grid: Grid;
  private size: i32;
  /** The last column and row in which the unit lies on the map. */
  lastX: i32;
  lastY: i32;
  /** What every open tile costs that is not irregular. */
  baseCost: f32;
  /** An irregular tile has a closed exit, or is open and does not cost `baseCost`. */
  hasIrregularTiles: bool;
  hasClosedExits: bool;

  view(grid: Grid, size: i32): void {
    this.grid = grid;
    this.size = size;
    this.lastX = grid.width - size;
    this.lastY = grid.height - size;
    this.baseCost = f32(grid.census.leastCost);
    this.hasClosedExits = grid.restrictedTiles !== 0;
    this.hasIrregularTiles = this.hasClosedExits || !grid.census.isUniform;
  }

  /** Takes any x and y. Everything off the map is a wall. */
  @inline isWall(x: i32, y: i32): bool {
    return !fits(this.grid, x, y, this.size);
  }

  /** Takes a tile on the map. The cost of a wall may be anything. */
  @inline costAt(x: i32, y: i32): f32 {
    return this.grid.costs[this.grid.tileAt(x, y)];
  }

  /** The directions in which a tile may not be left. The tile may lie one step off the map. */
  @inline closedExitsAt(x: i32, y: i32): i32 {
    return this.hasClosedExits ? closedExits(this.grid, x, y, this.size) : 0;
  }

  /** The line is a column, with positions down it, or else a row. */
  @inline wallsInLine(isColumn: bool, line: i32, position: i32, count: i32): u64 {
    if (this.size !== 1) return this.gatherWalls(isColumn, line, position, count);
    return select(this.grid.columns, this.grid.rows, isColumn).wallsFrom(line, position);
  }

  irregularInRow(y: i32, x: i32, count: i32): u64 {
    let bits: u64 = 0;
    for (let index = 0; index < count; index++) {
      const cost = this.costAt(x + index, y);
      bits |= u64((cost !== 0 && cost !== this.baseCost) || this.closedExitsAt(x + index, y) !== 0) << index;
    }
    return bits;
  }

  private gatherWalls(isColumn: bool, line: i32, position: i32, count: i32): u64 {
    let bits: u64 = 0;
    for (let index = 0; index < count; index++) {
      bits |= u64(isColumn ? this.isWall(line, position + index) : this.isWall(position + index, line)) << index;
    }
    return bits;
  }
}
