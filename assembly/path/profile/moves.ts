// Derives a graph from its map, one rectangle at a time.

import { DIAGONALS } from '../map/directions';
import { Rect, Rects } from '../map/rect';
import { Graph } from './graph';

/** Brings the walls up to date by eroding the map's. Returns whether any changed. */
function erodeWalls(graph: Graph, places: Rect): bool {
  const size = graph.size;
  const walls = graph.walls;
  const mapWalls = graph.map.walls;
  const bottom = Rects.bottom(places);
  let hasChanged = false;
  for (let x = Rects.left(places); x <= Rects.right(places); x++) {
    for (let y = bottom + size - 1, openRows = 0; y >= Rects.top(places); y--) {
      const tile = graph.tileAt(x, y);
      openRows = mapWalls.isClear(tile, size) ? openRows + 1 : 0;
      const isWall = openRows < size;
      if (y > bottom || walls.has(tile) === isWall) continue;
      walls.flipForScans(graph, x, y);
      graph.openCount += isWall ? -1 : 1;
      hasChanged = true;
    }
  }
  return hasChanged;
}

/** A large unit needs the exits of all the tiles that it covers. */
function gatherClosedExits(graph: Graph, places: Rect): void {
  const size = graph.size;
  const directionBits = i16x8(1, 2, 4, 8, 16, 32, 64, 128);
  const bottom = Rects.bottom(places);
  for (let x = Rects.left(places); x <= Rects.right(places); x++) {
    // Per direction, for how many more rows upward the unit covers a tile where it is closed.
    let rowsLeft = i16x8.splat(0);
    for (let y = bottom + size - 1; y >= Rects.top(places); y--) {
      const tile = graph.tileAt(x, y);
      let closedInRow = 0;
      for (let column = 0; column < size; column++) closedInRow |= graph.map.closedExits[tile + column];
      const isClosed = i16x8.eq(v128.and(i16x8.splat(i16(closedInRow)), directionBits), directionBits);
      rowsLeft = v128.bitselect(i16x8.splat(i16(size)), i16x8.sub_sat_u(rowsLeft, i16x8.splat(1)), isClosed);
      if (y <= bottom) graph.closedExits[tile] = u8(i16x8.bitmask(i16x8.ne(rowsLeft, i16x8.splat(0))));
    }
  }
}

/** Returns whether any tile has become irregular or regular. */
export function markIrregular(graph: Graph, places: Rect): bool {
  let hasChanged = false;
  const baseCost = graph.map.baseCost;
  for (let y = Rects.top(places); y <= Rects.bottom(places); y++) {
    for (let tile = graph.tileAt(Rects.left(places), y), end = tile + Rects.width(places); tile < end; tile++) {
      const isIrregular = graph.closedExits[tile] !== 0 || (graph.costs[tile] !== baseCost && !graph.walls.has(tile));
      if (graph.irregular.has(tile) === isIrregular) continue;
      graph.irregular.flip(tile);
      graph.irregularCount += isIrregular ? 1 : -1;
      hasChanged = true;
    }
  }
  return hasChanged;
}

function dropClosedMoves(graph: Graph, tile: i32, moves: i32): i32 {
  moves &= ~i32(graph.closedExits[tile]);
  for (let rest = moves & DIAGONALS; rest; rest &= rest - 1) {
    const diagonal = ctz(rest);
    const closedDetours = i32(graph.isDetourClosed(tile, diagonal, 1)) + i32(graph.isDetourClosed(tile, diagonal, -1));
    if (closedDetours >= (graph.hasWidth ? 1 : 2)) moves ^= 1 << diagonal;
  }
  return moves;
}

export class Moves {
  /** The steps that the unit can take from a tile. */
  @inline static find(graph: Graph, tile: i32): i32 {
    if (graph.walls.has(tile)) return 0;
    const moves = graph.applyDiagonalRule(graph.openAround(tile)) & graph.neighbours(tile);
    return graph.isNearClosedExit(tile) ? dropClosedMoves(graph, tile, moves) : moves;
  }
}

/** The places of the unit on which an edit bears. */
export function placesAffected(graph: Graph, edited: Rect): Rect {
  const places = Rects.of(0, 0, graph.width - graph.size, graph.height - graph.size);
  return Rects.intersection(Rects.placesOver(edited, graph.size), places);
}

/** Catches up with the map's walls and exits at some places. Returns whether any step can have changed. */
export function updateMoves(graph: Graph, places: Rect): bool {
  let hasChanged = erodeWalls(graph, places);
  const hadClosedExits = graph.hasClosedExits;
  graph.hasClosedExits = graph.map.tilesWithClosedExits > 0;
  if (!hasChanged && !hadClosedExits && !graph.hasClosedExits) return false;
  if (graph.size > 1 && (hadClosedExits || graph.hasClosedExits)) gatherClosedExits(graph, places);

  const around = graph.clip(Rects.grow(places, 1));
  for (let y = Rects.top(around); y <= Rects.bottom(around); y++) {
    for (let tile = graph.tileAt(Rects.left(around), y), end = tile + Rects.width(around); tile < end; tile++) {
      const moves = u8(Moves.find(graph, tile));
      hasChanged = bool(i32(hasChanged) | i32(moves !== graph.moves[tile]));
      graph.moves[tile] = moves;
    }
  }
  return hasChanged;
}
