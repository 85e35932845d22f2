// What a query adds to its profile, without writing to it: the walls of `avoid`, and for jump point search the stops
// that those give and the arrival tiles. There is one overlay. A search that finds another's marks on it draws its own.

import { create, free } from '../../common/heap';
import { List } from '../../common/list';
import { Bitboard } from '../map/bitboard';
import { Layout } from '../map/layout';
import { Rect, Rects } from '../map/rect';
import { Vectors } from '../map/vectors';
import { Graph } from '../profile/graph';
import { forcedArrivals } from '../profile/jump-points';
import { Goal } from './goal';
import { Query } from './query';

/** The most rows and columns that a map has together. */
const MAX_LINES: i32 = 32768 + 512;

@unmanaged
export class Overlay {
  /** The places where the unit would cover an avoided tile. Both boards are for scans in four directions. */
  walls: Bitboard;
  stops: Bitboard;
  /** A bit for each row that has a stop, and then for each column. */
  lines: Bitboard;
  private capacity: i32;
  // What has been drawn, and for a map of which size, so that only that has to be erased.
  private wallRects: List<Rect>;
  private stopRects: List<Rect>;
  private layout: Layout;
  private owner: Query | null;
  private hasStops: bool;

  static create(): Overlay {
    const overlay = create<Overlay>();
    overlay.wallRects = List.create<Rect>();
    overlay.stopRects = List.create<Rect>();
    overlay.layout = create<Layout>();
    overlay.lines = Bitboard.create(MAX_LINES, false);
    return overlay;
  }

  /** Notes that a query has changed, or is gone. */
  @inline disown(query: Query): void {
    if (this.owner === query) this.owner = null;
  }

  /** Notes that a query's goal or its map has changed. */
  @inline invalidateStops(query: Query): void {
    if (this.owner === query) this.hasStops = false;
  }

  drawWalls(graph: Graph, query: Query): void {
    if (this.owner === query) return;
    this.owner = null;
    this.hasStops = false;
    this.erase(this.stops, this.stopRects);
    this.erase(this.walls, this.wallRects);
    this.fitTo(graph);
    for (let index = 0; index < query.avoid.length; index++) {
      this.wallRects.push(graph.clip(Rects.placesOver(query.avoid[index], graph.footprint)));
      this.walls.setForScans(graph, this.wallRects[index], true);
    }
    this.owner = query;
  }

  /** Adds stops around the walls, and with `marksGoal` on the arrival tiles. */
  drawStops(graph: Graph, query: Query, goal: Goal, marksGoal: bool): void {
    this.drawWalls(graph, query);
    if (this.hasStops) return;
    this.erase(this.stops, this.stopRects);
    this.lines.setRange(0, graph.height + graph.width, false);
    for (let index = 0; index < this.wallRects.length; index++) this.addForcedStops(graph, this.wallRects[index]);
    for (let point = 0; marksGoal && point < goal.points.length; point++) {
      if (goal.isOnMap(point)) this.addArea(goal, point);
    }
    this.hasStops = true;
  }

  /** Keeps those of some steps, from a tile or onto it, that the avoided tiles leave possible. */
  @inline restrict(graph: Graph, tile: i32, steps: i32): i32 {
    return this.walls.hasNear(tile, graph.stride) ? steps & this.stepsLeftAt(graph, tile) : steps;
  }

  private stepsLeftAt(graph: Graph, tile: i32): i32 {
    return graph.applyDiagonalRule(Avoiding.openAround(graph, this, tile));
  }

  hasWallIn(rect: Rect): bool {
    for (let y = Rects.top(rect); y <= Rects.bottom(rect); y++) {
      if (!this.walls.isClear(this.layout.tileAt(Rects.left(rect), y), Rects.width(rect))) return true;
    }
    return false;
  }

  private fitTo(layout: Layout): void {
    this.layout.setSize(layout.width, layout.height);
    if (layout.tileCount <= this.capacity) return;
    free(this.walls);
    free(this.stops);
    this.walls = this.stops = changetype<Bitboard>(0);
    this.capacity = 0;
    this.walls = Bitboard.create(layout.scanBits, false);
    this.stops = Bitboard.create(layout.scanBits, false);
    this.capacity = layout.tileCount;
  }

  /** Clears a board's rectangles, and forgets them. */
  private erase(board: Bitboard, rects: List<Rect>): void {
    for (; rects.length > 0; rects.length--) board.setForScans(this.layout, rects[rects.length - 1], false);
  }

  /** Notes a rectangle in which there will be stops. */
  private addStopRect(rect: Rect): void {
    this.stopRects.push(rect);
    this.lines.setRange(Rects.top(rect), Rects.height(rect), true);
    this.lines.setRange(this.layout.height + Rects.left(rect), Rects.width(rect), true);
  }

  private addForcedStops(graph: Graph, walls: Rect): void {
    const around = graph.clip(Rects.grow(walls, 1));
    this.addStopRect(around);
    for (let y = Rects.top(around); y <= Rects.bottom(around); y++) {
      for (let x = Rects.left(around); x <= Rects.right(around); x++) {
        const tile = graph.tileAt(x, y);
        if (this.walls.has(tile)) continue;
        for (
          let rest = forcedArrivals(Avoiding.openAround(graph, this, tile), graph.cutsCorners);
          rest;
          rest &= rest - 1
        ) {
          this.stops.raise(graph.scanBit(x, y, ctz(rest)));
        }
      }
    }
  }

  private addArea(goal: Goal, point: i32): void {
    const layout = this.layout;
    const centre = goal.centreAt(point);
    const square = layout.clip(goal.squareAround(point));
    if (Rects.isEmpty(square)) return;
    this.addStopRect(square);
    for (let y = Rects.top(square); y <= Rects.bottom(square); y++) {
      const reach = goal.reachAt(y - Vectors.y(centre));
      this.addSpan(layout.tileAt(0, y), Vectors.x(centre), reach, Rects.left(square), Rects.right(square));
    }
    for (let x = Rects.left(square); x <= Rects.right(square); x++) {
      const reach = goal.reachAt(x - Vectors.x(centre));
      this.addSpan(layout.columnBit(x, 0), Vectors.y(centre), reach, Rects.top(square), Rects.bottom(square));
    }
  }

  /** Marks a line within `reach` of a centre, from `low` to `high` at most. `line` is the bit of its first tile. */
  private addSpan(line: i32, centre: f64, reach: f64, low: i32, high: i32): void {
    const first = max(i32(ceil(centre - reach)), low);
    const last = min(i32(floor(centre + reach)), high);
    this.stops.setRange(line + first, last - first + 1, true);
    this.stops.setRange(this.layout.reversed(line + last), last - first + 1, true);
  }
}

export class Avoiding {
  /** Whether the unit fits at a place, given the avoided tiles if there are any. */
  static fits(graph: Graph, avoided: Overlay | null, x: i32, y: i32): bool {
    return graph.fits(x, y) && !(avoided && avoided.walls.has(graph.tileAt(x, y)));
  }

  static openAround(graph: Graph, avoided: Overlay | null, tile: i32): i32 {
    return avoided ? graph.openAround(tile) & ~avoided.walls.around(tile, graph.stride) : graph.openAround(tile);
  }

  @inline static moves(graph: Graph, avoided: Overlay | null, tile: i32): i32 {
    return avoided ? avoided.restrict(graph, tile, graph.moves[tile]) : i32(graph.moves[tile]);
  }

  @inline static entrances(graph: Graph, avoided: Overlay | null, tile: i32): i32 {
    return avoided ? avoided.restrict(graph, tile, graph.entrances(tile)) : graph.entrances(tile);
  }
}
