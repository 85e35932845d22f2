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
// the sign of a jump distance does in JPS+. An edit changes that along its lines, but only by a few words.

import { free } from '../../common/heap';
import { Bitboard } from '../map/bitboard';
import { Directions, STRAIGHTS } from '../map/directions';
import { Rect, Rects } from '../map/rect';
import { Graph } from './graph';

@unmanaged
export class JumpPoints {
  /** For scans in four directions. */
  stops: Bitboard;
  /** For scans in four directions: whether a run from the tile meets a stop before a wall. */
  leadsToStop: Bitboard;
  /** The open tiles with an irregular one among the 3×3 around them, or with the end of a link. */
  nearIrregular: Bitboard;
  nearIrregularCount: i32;

  allocate(graph: Graph): void {
    this.stops = Bitboard.create(graph.scanBits, false);
    this.leadsToStop = Bitboard.create(graph.scanBits, false);
    this.nearIrregular = Bitboard.create(graph.tileCount, false);
  }

  destroy(): void {
    free(this.nearIrregular);
    free(this.leadsToStop);
    free(this.stops);
    free(this);
  }

  /** Catches up with the graph at some places. */
  update(graph: Graph, places: Rect): void {
    const around = graph.clip(Rects.grow(places, 1));
    const mayBeIrregular = graph.irregularCount > 0 || this.nearIrregularCount > 0 || graph.links.length > 0;
    this.stops.setForScans(graph, around, false);
    for (let y = Rects.top(around); y <= Rects.bottom(around); y++) {
      for (let x = Rects.left(around); x <= Rects.right(around); x++) {
        const tile = graph.tileAt(x, y);
        const isNearIrregular = mayBeIrregular && this.updateNearIrregular(graph, tile);
        if (graph.walls.has(tile)) continue;
        const arrivals = isNearIrregular ? STRAIGHTS : forcedArrivals(graph.openAround(tile), graph.cutsCorners);
        for (let rest = arrivals; rest; rest &= rest - 1) this.stops.raise(graph.scanBit(x, y, ctz(rest)));
      }
    }
    for (let y = Rects.top(around); y <= Rects.bottom(around); y++) {
      this.updateLeads(graph, graph.tileAt(Rects.left(around), y), Rects.width(around));
      this.updateLeads(graph, graph.reversed(graph.tileAt(Rects.right(around), y)), Rects.width(around));
    }
    for (let x = Rects.left(around); x <= Rects.right(around); x++) {
      this.updateLeads(graph, graph.columnBit(x, Rects.top(around)), Rects.height(around));
      this.updateLeads(graph, graph.reversed(graph.columnBit(x, Rects.bottom(around))), Rects.height(around));
    }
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

  @inline private updateNearIrregular(graph: Graph, tile: i32): bool {
    const isNear =
      !graph.walls.has(tile) && (graph.irregular.hasNear(tile, graph.stride) || graph.links.hasEndOn(tile));
    if (this.nearIrregular.has(tile) !== isNear) {
      this.nearIrregular.flip(tile);
      this.nearIrregularCount += isNear ? 1 : -1;
    }
    return isNear;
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
