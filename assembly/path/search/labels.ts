// What a search knows of a tile. A label is one double, the g-cost: the cheapest cost from the start so far. Its last
// bits are given up, so that a step touches one cache line:
//
//   | g-cost | is expanded | is a source | is unpruned | direction of arrival: 3 bits |

import { Slice } from '../../common/slice';
import { ABSENT, NodePool } from './node-pool';
import { PackedPoints } from './path';

export const UNREACHED: f64 = Infinity;

/** A cost must fall by more than this factor to count as lower. Less is only rounding. */
export const TIE: f64 = 1 + 1e-11;

const DIRECTION_BITS: i64 = 0b000111;
/** Every step from the tile is tried, whatever the direction of arrival. */
const UNPRUNED: i64 = 0b001000;
const IS_SOURCE: i64 = 0b010000;
export const SOURCE: i32 = i32(IS_SOURCE | UNPRUNED);
/** A source has no direction, so those bits tell whether a link led to it. */
export const BY_LINK: i32 = SOURCE | 1;
const EXPANDED: i64 = 0b100000;
const FLAG_BITS: i64 = 0b111111;

/** The address of a label. */
@unmanaged
export class Label {
  /** It compares as the g-cost does, up to rounding. */
  value: f64;

  @inline private get bits(): i64 {
    return load<i64>(changetype<usize>(this));
  }

  @inline private set bits(bits: i64) {
    store<i64>(changetype<usize>(this), bits);
  }

  @inline get cost(): f64 {
    return reinterpret<f64>(this.bits & ~FLAG_BITS);
  }

  @inline get arrival(): i32 {
    return i32(this.bits & DIRECTION_BITS);
  }

  @inline get isExpanded(): bool {
    return (this.bits & EXPANDED) !== 0;
  }

  @inline get isUnpruned(): bool {
    return (this.bits & UNPRUNED) !== 0;
  }

  @inline get isSource(): bool {
    return (this.bits & IS_SOURCE) !== 0;
  }

  @inline get isByLink(): bool {
    return (this.bits & BY_LINK) === BY_LINK;
  }

  @inline isReachedBy(direction: i32): bool {
    return (this.bits & (IS_SOURCE | DIRECTION_BITS)) === direction;
  }

  @inline isImprovedBy(cost: f64): bool {
    return cost * TIE < this.value;
  }

  /** The same for a cost that may be 0, where the flags would count. */
  @inline isImprovedByLink(cost: f64): bool {
    return cost * TIE < this.cost;
  }

  /** `arrival` is a direction, SOURCE or BY_LINK. */
  @inline set(cost: f64, arrival: i32): void {
    this.bits = (reinterpret<i64>(cost) & ~FLAG_BITS) | arrival;
  }

  @inline markExpanded(): void {
    this.bits |= EXPANDED;
  }

  /** Has a reached tile expanded again, in every direction. */
  @inline reopen(): void {
    if (this.value !== UNREACHED) this.bits = (this.bits & ~EXPANDED) | UNPRUNED;
  }
}

/** A label for every tile of the map. */
@unmanaged
export class DenseLabels extends Slice<f64> {
  @inline of(tile: i32): Label {
    return changetype<Label>(this.span(tile, 1));
  }

  /**
   * The directions in which a tile's neighbour would be improved. Each pair of costs is for a straight direction and the
   * diagonal after it, and has been multiplied by TIE.
   */
  @inline improvedAround(tile: i32, stride: i32, north: v128, east: v128, south: v128, west: v128): i32 {
    return (
      this.improvedBy(north, tile - stride, tile - stride + 1) |
      (this.improvedBy(east, tile + 1, tile + stride + 1) << 2) |
      (this.improvedBy(south, tile + stride, tile + stride - 1) << 4) |
      (this.improvedBy(west, tile - 1, tile - stride - 1) << 6)
    );
  }

  @inline private improvedBy(costs: v128, first: i32, second: i32): i32 {
    // Two narrow loads can be served from recent stores, where a wide one would wait for them.
    const labels = v128.load_lane<f64>(this.span(second, 1), v128.load_zero<f64>(this.span(first, 1)), 1);
    return i64x2.bitmask(f64x2.lt(costs, labels));
  }
}

@unmanaged
export class TileNode {
  tile: i32;
  /** For a jump point: the index of the node that it was reached from. */
  parent: i32;
  labelValue: f64;
  /** For a jump point: its place. */
  point: u32;

  @inline get x(): i32 {
    return PackedPoints.x(this.point);
  }

  @inline get y(): i32 {
    return PackedPoints.y(this.point);
  }

  @inline get label(): Label {
    return changetype<Label>(changetype<usize>(this) + offsetof<TileNode>('labelValue'));
  }
}

/** Labels for only the tiles that a search has met. */
@unmanaged
export class SparseLabels extends NodePool<TileNode> {
  /** The index of a tile's node, which is added if there is none. Room must be reserved. */
  @inline nodeOf(tile: i32): i32 {
    const count = this.count;
    const index = this.findOrAdd(tile);
    if (index === count) this.at(index).label.value = UNREACHED;
    return index;
  }

  of(tile: i32): Label {
    return this.at(this.nodeOf(tile)).label;
  }

  find(tile: i32): Label | null {
    const index = this.indexOf(tile);
    return index === ABSENT ? null : this.at(index).label;
  }
}
