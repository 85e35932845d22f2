// A branch: a square cell, with a child for each quadrant.

import { allocate } from '../common/heap';
import { Boxes } from './box';
import { Layers } from './layers';
import { Child, isLeaf, LANE_BITS, laneAt, NO_CHILD, Place } from './layout';
import { Leaf } from './leaf';
import { Quad } from './quad';

/** How far past its quadrant a leaf keeps its items, as a share of the side, so that small moves seldom reinsert. */
const SLACK: f64 = 0.125;

/** Bit 0 of a lane's index is set for the larger x, and bit 1 for the larger y. */
@unmanaged
export class Branch extends Quad {
  /** Per lane, the union of the layers of the items below. */
  layers: v128;
  /** The cell's lower corner, as two doubles. The cell covers [corner, corner + side) on both axes. */
  corner: v128;
  side: f64;
  /** 0 for the root. */
  place: Place;
  /** An overflow node holds centres too close together to be told apart, and spreads them over its lanes at random. */
  isOverflow: bool;
  /** Whether the next three fields are up to date, here and in every branch below. See `ties.ts`. */
  hasExactBounds: bool;
  leastId: u32;
  exactLow: v128;
  exactHigh: v128;

  static create(corner: v128, side: f64): Branch {
    const branch = changetype<Branch>(allocate(offsetof<Branch>()));
    branch.clear();
    branch.place = 0;
    branch.isOverflow = false;
    branch.corner = corner;
    branch.side = side;
    return branch;
  }

  @inline static of(child: Child): Branch {
    assert(child !== NO_CHILD && !isLeaf(child), 'not a branch');
    return changetype<Branch>(child);
  }

  @inline get asChild(): Child {
    return changetype<usize>(this);
  }

  @inline placeOf(lane: i32): Place {
    return changetype<usize>(this) + lane;
  }

  @inline get filledLanes(): i32 {
    return i32x4.bitmask(i32x4.ne(this.contents, i32x4.splat(0)));
  }

  @inline layersAt(lane: i32): u32 {
    return load<u32>(this.laneAddress(lane), offsetof<Branch>('layers'));
  }

  @inline setLayersAt(lane: i32, layers: u32): void {
    store<u32>(this.laneAddress(lane), layers, offsetof<Branch>('layers'));
  }

  @inline get allLayers(): u32 {
    return Layers.union(this.layers);
  }

  @inline get leafLanes(): i32 {
    return i32x4.bitmask(i32x4.shl(this.contents, 31));
  }

  @inline covers(point: v128): bool {
    const end = f64x2.add(this.corner, f64x2.splat(this.side));
    return i64x2.all_true(v128.and(f64x2.le(this.corner, point), f64x2.lt(point, end)));
  }

  @inline laneOf(point: v128): i32 {
    return i64x2.bitmask(f64x2.ge(point, f64x2.add(this.corner, f64x2.splat(this.side * 0.5))));
  }

  @inline get quadrantSide(): f64 {
    return this.isOverflow ? this.side : this.side * 0.5;
  }

  @inline quadrantCorner(lane: i32): v128 {
    return this.isOverflow ? this.corner : quadrantCorner(this.corner, this.side, lane);
  }

  clear(): void {
    this.emptyAll(NO_CHILD);
    this.layers = i32x4.splat(0);
    this.hasExactBounds = false;
  }
}

export function quadrantCorner(corner: v128, side: f64, lane: i32): v128 {
  return f64x2.add(corner, f64x2.mul(f64x2(f64(lane & 1), f64(lane >> 1)), f64x2.splat(side * 0.5)));
}

export function branchAt(place: Place): Branch {
  return changetype<Branch>(place & ~LANE_BITS);
}

/** Hangs `child`, or nothing, at a branch's lane, and gives the lane its box and its layers. */
export function attach(place: Place, child: Child): void {
  const parent = branchAt(place);
  const lane = laneAt(place);
  parent.setContent(lane, child);
  if (child === NO_CHILD) {
    parent.setBox(lane, Boxes.empty());
    parent.setLayersAt(lane, 0);
  } else if (isLeaf(child)) {
    const leaf = Leaf.of(child);
    const corner = parent.quadrantCorner(lane);
    const side = parent.quadrantSide;
    leaf.place = place;
    leaf.looseCell = Boxes.round(
      f64x2.sub(corner, f64x2.splat(side * SLACK)),
      f64x2.add(corner, f64x2.splat(side * (1 + SLACK))),
    );
    parent.setBox(lane, leaf.bounds);
    parent.setLayersAt(lane, leaf.allLayers);
  } else {
    Branch.of(child).place = place;
    parent.setBox(lane, Branch.of(child).bounds);
    parent.setLayersAt(lane, Branch.of(child).allLayers);
  }
}
