// Where jump point search has to stop: the tiles at which a cheapest path may turn.
//
// On regular ground that is where a wall at the side ends, which gives the tile a forced neighbour. For a run eastward:
//
//     corners are not cut      corners are cut
//         # .                      # .
//         . J →                  . J →
//
// The pruning rules of the search look at the 3×3 tiles around a tile. They fail if any of those is irregular, so such
// a tile is a stop in every direction, and the search goes on from it by single steps. So is the end of a link.
//
// Most runs end at a wall and find nothing. So a second board tells of every tile whether its run ends at a stop, as
// the sign of a jump distance does in JPS+. An edit changes that along its lines, but only by a few words. Both boards are
// mended when a search next jumps, which near its goal or on weighted ground none does.

import { create, free } from '../../common/heap';
import { Bitboard, WORD_BITS } from '../map/bitboard';
import { Directions, STRAIGHTS } from '../map/directions';
import { Rect, Rects } from '../map/rect';
import { DirtyRects } from './dirty-rects';
import { Graph } from './graph';

@unmanaged
export class JumpPoints {
  /** For scans in four directions. */
  stops: Bitboard;
  /** For scans in four directions: whether a run from the tile meets a stop before a wall. */
  leadsToStop: Bitboard;
  /** For scans in four directions: the open tiles with an irregular one among the 3×3 around them, or with the end of a link. */
  nearIrregular: Bitboard;
  nearIrregularCount: i32;
  /** Where `stops` and `leadsToStop` may be wrong. */
  stale: DirtyRects;

  allocate(graph: Graph): void {
    this.stops = Bitboard.create(graph.scanBits, false);
    this.leadsToStop = Bitboard.create(graph.scanBits, false);
    this.nearIrregular = Bitboard.create(graph.scanBits, false);
    this.stale = create<DirtyRects>();
    this.stale.allocate(graph);
  }

  destroy(): void {
    if (changetype<usize>(this.stale)) this.stale.destroy();
    free(this.nearIrregular);
    free(this.leadsToStop);
    free(this.stops);
    free(this);
  }

  /** Takes note that the graph has changed at some places. */
  invalidate(graph: Graph, places: Rect): void {
    const around = graph.clip(Rects.grow(places, 1));
    this.stale.add(around);
    if (graph.irregularCount === 0 && this.nearIrregularCount === 0 && graph.links.length === 0) return;
    for (let y = Rects.top(around); y <= Rects.bottom(around); y++) {
      for (let x = Rects.left(around); x <= Rects.right(around); x++) this.updateNearIrregular(graph, x, y);
    }
  }

  refresh(graph: Graph): void {
    while (this.stale.count > 0) this.updateLines(graph, this.stale.pop());
  }

  private updateLines(graph: Graph, around: Rect): void {
    const left = Rects.left(around);
    const top = Rects.top(around);
    const right = Rects.right(around);
    const bottom = Rects.bottom(around);
    for (let y = top; y <= bottom; y++) {
      this.updateLine(graph, graph.tileAt(left, y), Rects.width(around), graph.stride);
      this.updateLine(graph, graph.reversed(graph.tileAt(right, y)), Rects.width(around), graph.stride);
    }
    for (let x = left; x <= right; x++) {
      this.updateLine(graph, graph.columnBit(x, top), Rects.height(around), graph.columnStride);
      this.updateLine(graph, graph.reversed(graph.columnBit(x, bottom)), Rects.height(around), graph.columnStride);
    }
  }

  /** Finds the stops among `count` tiles of a line, a word at a time. The lines beside it lie `stride` bits away. */
  private updateLine(graph: Graph, first: i32, count: i32, stride: i32): void {
    const walls = graph.walls;
    // A wall at the side ends between a tile and the one before it, or if corners are cut, the one after it.
    const offset = i32(graph.cutsCorners) - 1;
    for (let bit = first, end = first + count; bit < end; bit += WORD_BITS) {
      const oneSide = walls.wordAt(bit + offset - stride);
      const otherSide = walls.wordAt(bit + offset + stride);
      const forced = ((oneSide & ~(oneSide >> 1)) | (otherSide & ~(otherSide >> 1))) & ~walls.wordAt(bit);
      this.stops.setWord(bit, min(end - bit, WORD_BITS), forced | this.nearIrregular.wordAt(bit));
    }
    this.updateLeads(graph, first, count);
  }

  /** Spreads each stop back over the open tiles before it, after a change to `count` tiles of a line. */
  private updateLeads(graph: Graph, bit: i32, count: i32): void {
    const walls = graph.walls.words;
    const stops = this.stops.words;
    const leads = this.leadsToStop.words;
    for (let word = (bit + count - 2) >> 6; word >= 0; word--) {
      const carry = stops[word + 1] | (leads[word + 1] & ~walls[word + 1]);
      const found = fillDown((stops[word] >> 1) | (carry << 63), ~walls[word] >> 1);
      const carriesOn = ((found ^ leads[word]) & 1) !== 0;
      leads[word] = found;
      if (word << 6 < bit && !carriesOn) return;
    }
  }

  private updateNearIrregular(graph: Graph, x: i32, y: i32): void {
    const tile = graph.tileAt(x, y);
    const isNear =
      !graph.walls.has(tile) && (graph.irregular.hasNear(tile, graph.stride) || graph.links.hasEndOn(tile));
    if (this.nearIrregular.has(tile) === isNear) return;
    this.nearIrregular.flipForScans(graph, x, y);
    this.nearIrregularCount += isNear ? 1 : -1;
  }
}

/** Spreads bits downward through `open` ones. It is a Kogge-Stone fill: each round doubles how far they have got. */
function fillDown(bits: u64, open: u64): u64 {
  bits |= open & (bits >> 1);
  open &= open >> 1;
  bits |= open & (bits >> 2);
  open &= open >> 2;
  bits |= open & (bits >> 4);
  open &= open >> 4;
  bits |= open & (bits >> 8);
  open &= open >> 8;
  bits |= open & (bits >> 16);
  open &= open >> 16;
  return bits | (open & (bits >> 32));
}

/** The straight directions of arrival for which a tile has a forced neighbour. `open` tells its open neighbours. */
export function forcedArrivals(open: i32, cutsCorners: bool): i32 {
  // Bit d of a mask that is turned back by n eighths tells of direction d + n.
  const right = Directions.turnAll(open, -2);
  const left = Directions.turnAll(open, 2);
  const forced = cutsCorners
    ? (~right & Directions.turnAll(open, -1)) | (~left & Directions.turnAll(open, 1))
    : (right & ~Directions.turnAll(open, -3)) | (left & ~Directions.turnAll(open, 3));
  return forced & STRAIGHTS;
}
