// The map as one unit sees it: its graph, and the tiles that its query avoids. Routes read the map through this class.

import { Graph } from '../profile/graph';
import { Avoiding, Overlay } from '../search/overlay';

/** A read of a row or a column gives a bit for each of WORD_BITS tiles, the first in the lowest bit. */
@unmanaged
export class Obstacles {
  private graph: Graph;
  private avoided: Overlay | null;
  /** The last column and row in which the unit lies on the map. */
  lastX: i32;
  lastY: i32;
  /** What every open tile costs that is not irregular. */
  baseCost: f32;
  /** An irregular tile has a closed exit, or is open and does not cost `baseCost`. */
  hasIrregularTiles: bool;
  hasClosedExits: bool;

  view(graph: Graph, avoided: Overlay | null): void {
    this.graph = graph;
    this.avoided = avoided;
    this.lastX = graph.width - graph.size;
    this.lastY = graph.height - graph.size;
    this.baseCost = graph.map.baseCost;
    this.hasClosedExits = graph.hasClosedExits;
    this.hasIrregularTiles = graph.irregularCount > 0;
  }

  /** Takes any x and y. Everything off the map is a wall. */
  @inline isWall(x: i32, y: i32): bool {
    return !Avoiding.fits(this.graph, this.avoided, x, y);
  }

  /** Takes a tile on the map. The cost of a wall may be anything. */
  @inline costAt(x: i32, y: i32): f32 {
    return this.graph.costs[this.graph.tileAt(x, y)];
  }

  /** The directions in which a tile may not be left. The tile may lie one step off the map. */
  @inline closedExitsAt(x: i32, y: i32): i32 {
    return this.hasClosedExits ? i32(this.graph.closedExits[this.graph.tileAt(x, y)]) : 0;
  }

  /** The line is a column, with positions down it, or else a row. */
  @inline wallsInLine(isColumn: bool, line: i32, position: i32): u64 {
    const graph = this.graph;
    const avoided = this.avoided;
    const bit = select(graph.columnBit(line, position), graph.tileAt(position, line), isColumn);
    return avoided ? graph.walls.wordAt(bit) | avoided.walls.wordAt(bit) : graph.walls.wordAt(bit);
  }

  @inline irregularInRow(y: i32, x: i32): u64 {
    return this.graph.irregular.wordAt(this.graph.tileAt(x, y));
  }
}
