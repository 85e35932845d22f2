// Ray casts and swept circles. A circle that moves along a segment touches a box where its centre enters the box grown
// by the radius, with rounded corners (their Minkowski sum). The slab test finds where the centre enters the grown box
// with square corners. If that point lies in a corner square, the only way further in is through the corner's circle,
// so the circle decides. See Ericson, Real-Time Collision Detection, 5.5.7.

import { BinaryHeap } from '../common/binary-heap';
import { LANES, Lanes } from '../common/lanes';
import { Boxes } from './box';
import { Branch } from './branch';
import { Item } from './item';
import { LayerFilter } from './layers';
import { isLeaf } from './layout';
import { ItemSet, Leaf } from './leaf';
import { ROUNDING, sumOfMagnitudes, UNDERFLOW } from './probes';
import { Quad } from './quad';

/** What `firstTouch` returns for an item that is missed. */
const MISSED: f64 = -1;

function dot(a: v128, b: v128): f64 {
  const products = f64x2.mul(a, b);
  return f64x2.extract_lane(products, 0) + f64x2.extract_lane(products, 1);
}

@unmanaged
export class SegmentProbe extends LayerFilter {
  private possible: v128;
  // The bounding box of the sweep, and the band that it covers as leastOffset ≤ normal · point ≤ greatestOffset.
  private minX: v128;
  private minY: v128;
  private maxX: v128;
  private maxY: v128;
  private normalX: v128;
  private normalY: v128;
  private leastOffset: v128;
  private greatestOffset: v128;
  private start: v128;
  /** The start, measured from the tree's origin. */
  private from: v128;
  private delta: v128;
  private radius: f64;
  // The lanes of a branch that lie on the side that the segment comes from, in x and in y.
  firstColumn: i32;
  firstRow: i32;

  set(origin: v128, start: v128, end: v128, radius: f64): void {
    const from = f64x2.sub(start, origin);
    const delta = f64x2.sub(end, start);
    this.start = start;
    this.from = from;
    this.delta = delta;
    this.radius = radius;
    this.firstColumn = i64x2.bitmask(delta) & 1 ? 0b1010 : 0b0101;
    this.firstRow = i64x2.bitmask(delta) & 2 ? 0b1100 : 0b0011;
    this.clip(1);

    const length = max(sumOfMagnitudes(delta), f64.MIN_VALUE);
    const normal = f64x2(-f64x2.extract_lane(delta, 1) / length, f64x2.extract_lane(delta, 0) / length);
    const halfWidth = radius * sqrt(dot(normal, normal));
    this.normalX = f32x4.splat(f32(f64x2.extract_lane(normal, 0)));
    this.normalY = f32x4.splat(f32(f64x2.extract_lane(normal, 1)));
    this.leastOffset = f32x4.splat(f32(dot(normal, from) - halfWidth));
    this.greatestOffset = f32x4.splat(f32(dot(normal, from) + halfWidth));
    const magnitude = sumOfMagnitudes(from) + sumOfMagnitudes(f64x2.sub(end, origin)) + 2 * radius;
    this.possible = f32x4.splat(f32(magnitude * ROUNDING + UNDERFLOW));
  }

  /** Rules out whatever is surely touched after `t`. */
  clip(t: f64): void {
    const to = f64x2.add(this.from, f64x2.mul(this.delta, f64x2.splat(t)));
    const radius = f64x2.splat(this.radius);
    const box = Boxes.round(f64x2.sub(f64x2.pmin(this.from, to), radius), f64x2.add(f64x2.pmax(this.from, to), radius));
    this.minX = v128.shuffle<f32>(box, box, 0, 0, 0, 0);
    this.minY = v128.shuffle<f32>(box, box, 1, 1, 1, 1);
    this.maxX = v128.shuffle<f32>(box, box, 2, 2, 2, 2);
    this.maxY = v128.shuffle<f32>(box, box, 3, 3, 3, 3);
  }

  @inline reaches(quad: Quad): i32 {
    return Lanes.atMost(this.score(quad), this.possible);
  }

  /** The widest gap along the two axes and the segment's normal. */
  @inline score(quad: Quad): v128 {
    // Clipping to the segment's box first keeps the products small, and so their error.
    const minX = f32x4.pmax(quad.minX, this.minX);
    const minY = f32x4.pmax(quad.minY, this.minY);
    const maxX = f32x4.pmin(quad.maxX, this.maxX);
    const maxY = f32x4.pmin(quad.maxY, this.maxY);
    const left = f32x4.mul(minX, this.normalX);
    const right = f32x4.mul(maxX, this.normalX);
    const top = f32x4.mul(minY, this.normalY);
    const bottom = f32x4.mul(maxY, this.normalY);
    const least = f32x4.add(f32x4.pmin(left, right), f32x4.pmin(top, bottom));
    const greatest = f32x4.add(f32x4.pmax(left, right), f32x4.pmax(top, bottom));
    const across = f32x4.pmax(f32x4.sub(least, this.greatestOffset), f32x4.sub(this.leastOffset, greatest));
    // For an empty lane `across` may be NaN, and pmax then returns its first operand.
    return f32x4.pmax(f32x4.pmax(f32x4.sub(minX, maxX), f32x4.sub(minY, maxY)), across);
  }

  /** The least t in 0..1 at which the circle touches the item's box, or MISSED. Points are measured from the start. */
  firstTouch(item: Item): f64 {
    const zero = f64x2.splat(0);
    const low = f64x2.sub(item.low, this.start);
    const high = f64x2.sub(item.high, this.start);
    const grownLow = f64x2.sub(low, f64x2.splat(this.radius));
    const grownHigh = f64x2.add(high, f64x2.splat(this.radius));
    const isStill = f64x2.eq(this.delta, zero);
    const isBeside = v128.or(f64x2.gt(grownLow, zero), f64x2.lt(grownHigh, zero));
    if (v128.any_true(v128.and(isStill, isBeside))) return MISSED;
    const atLow = f64x2.div(grownLow, this.delta);
    const atHigh = f64x2.div(grownHigh, this.delta);
    const enters = v128.bitselect(zero, f64x2.pmin(atLow, atHigh), isStill);
    const leaves = v128.bitselect(f64x2.splat(1), f64x2.pmax(atLow, atHigh), isStill);
    const first = max(max(f64x2.extract_lane(enters, 0), f64x2.extract_lane(enters, 1)), 0);
    const last = min(min(f64x2.extract_lane(leaves, 0), f64x2.extract_lane(leaves, 1)), 1);
    if (first > last) return MISSED;
    if (this.radius === 0) return first;

    const entry = f64x2.mul(this.delta, f64x2.splat(first));
    const closest = f64x2.pmin(f64x2.pmax(entry, low), high);
    return i64x2.all_true(f64x2.ne(entry, closest)) ? this.firstTouchOfCorner(closest) : first;
  }

  /** Solves |t × delta − corner| = radius. The cross product spares the discriminant a cancellation on long segments. */
  private firstTouchOfCorner(corner: v128): f64 {
    const delta = this.delta;
    const squaredRadius = this.radius * this.radius;
    if (dot(corner, corner) <= squaredRadius) return 0;
    const along = dot(corner, delta);
    const across = dot(corner, f64x2(-f64x2.extract_lane(delta, 1), f64x2.extract_lane(delta, 0)));
    // A line that passes the circle by gives NaN.
    const t = (along - sqrt(dot(delta, delta) * squaredRadius - across * across)) / dot(delta, delta);
    return along > 0 && t <= 1 ? max(t, 0) : MISSED;
  }
}

function castInLeaf(leaf: Leaf, probe: SegmentProbe, count: i32, hits: BinaryHeap): void {
  let reached: ItemSet = 0;
  for (let index = 0, end = leaf.count, group = leaf.firstGroup; index < end; index += LANES, group = group.next) {
    reached |= probe.reaches(group) << index;
  }
  if (probe.isFiltered) reached &= leaf.itemsOn(probe.wanted);
  for (; reached; reached &= reached - 1) {
    const item = leaf.item(ctz(reached));
    const t = probe.firstTouch(item);
    if (t !== MISSED) hits.offer(count, t, item.id, 0);
  }
  if (hits.length === count) probe.clip(hits.top.key);
}

/** Goes front to back, so that the first hits cut the segment short. */
function castInBranch(branch: Branch, probe: SegmentProbe, count: i32, hits: BinaryHeap): void {
  let lanes = probe.reaches(branch);
  if (probe.isFiltered) lanes &= probe.wantedLanes(branch.layers);
  while (lanes) {
    // The side that the segment comes from goes first: in y if there is a choice, and then in x.
    const inRow = select(lanes & probe.firstRow, lanes, lanes & probe.firstRow);
    const lane = ctz(select(inRow & probe.firstColumn, inRow, inRow & probe.firstColumn));
    const child = branch.content(lane);
    if (isLeaf(child)) castInLeaf(Leaf.of(child), probe, count, hits);
    else castInBranch(Branch.of(child), probe, count, hits);
    lanes ^= 1 << lane;
    if (hits.length === count) lanes &= probe.reaches(branch);
  }
}

/** Lists the first `count` items on a segment, by their first touch and then by id. */
export function listHits(root: Branch, probe: SegmentProbe, count: i32, hits: BinaryHeap): void {
  hits.length = 0;
  castInBranch(root, probe, count, hits);
  hits.sort();
}
