// Builds a subtree from the top down: for a bulk load, and to split a full leaf. One sort into buckets settles several
// levels.

import { hasRoom } from '../common/heap';
import { LANES } from '../common/lanes';
import { Slice } from '../common/slice';
import { Boxes } from './box';
import { attach, Branch, branchAt, quadrantCorner } from './branch';
import { Buckets, MAX_LEVELS, OVERFLOW_LEVELS } from './buckets';
import { cellCorner, clampToCell, commonSide, enclosingRadius, finestSide } from './cells';
import { Item } from './item';
import { laneAt, Place } from './layout';
import { Leaf, MAX_LEAF_ITEMS } from './leaf';

/** More than a branch takes. */
const ONE_NODE: u64 = 1024;

function buildLeaf(place: Place, origin: v128, items: Slice<Item>, start: i32, count: i32): bool {
  const leaf = Leaf.tryFrom(items, start, count, origin);
  if (!leaf) return false;
  attach(place, leaf.asChild);
  return true;
}

/** Builds the cell that is made of `span` buckets from `first`. */
function buildCell(
  place: Place,
  buckets: Buckets,
  first: i32,
  span: i32,
  corner: v128,
  side: f64,
  isOverflow: bool,
): bool {
  const count = buckets.count(first, span);
  if (count === 0) return true;
  if (count <= MAX_LEAF_ITEMS || span === 1)
    return build(place, buckets.origin, buckets.items, buckets.starts[first], count);

  const quarter = span / LANES;
  for (let lane = 0; lane < LANES; lane++) {
    if (buckets.count(first + lane * quarter, quarter) < count) continue;
    return buildCell(
      place,
      buckets,
      first + lane * quarter,
      quarter,
      quadrantCorner(corner, side, lane),
      side / 2,
      false,
    );
  }

  if (!hasRoom(ONE_NODE)) return false;
  const branch = Branch.create(corner, side);
  branch.isOverflow = isOverflow;
  const isBuilt = buildQuadrants(branch, buckets, first, quarter, corner, side);
  attach(place, branch.asChild);
  return isBuilt;
}

function buildQuadrants(branch: Branch, buckets: Buckets, first: i32, quarter: i32, corner: v128, side: f64): bool {
  let isBuilt = true;
  for (let lane = 0; isBuilt && lane < LANES; lane++) {
    const inner = quadrantCorner(corner, side, lane);
    isBuilt = buildCell(branch.placeOf(lane), buckets, first + lane * quarter, quarter, inner, side / 2, false);
  }
  return isBuilt;
}

/** About one bucket per item, so that the dense parts of an uneven world seldom need a second sort. */
function levelsFor(count: i32): i32 {
  return min((32 - clz(count | MAX_LEAF_ITEMS)) >> 1, MAX_LEVELS);
}

/** Builds the smallest cell at `place` that holds the items that `buckets` has measured. */
function buildMeasured(place: Place, buckets: Buckets, items: Slice<Item>, start: i32, count: i32): bool {
  // A leaf keeps items a little outside its quadrant, but the new cell has to lie inside.
  const quadrant = branchAt(place).quadrantCorner(laneAt(place));
  const quadrantSide = branchAt(place).quadrantSide;
  const low = clampToCell(Boxes.low(buckets.centres), quadrant, quadrantSide);
  const high = clampToCell(Boxes.high(buckets.centres), quadrant, quadrantSide);
  const finest = finestSide(low);
  const side = commonSide(low, high, min(finest, quadrantSide));
  const corner = cellCorner(low, side);
  const isOverflow = side <= finest;
  buckets.sort(items, start, count, corner, side, isOverflow ? OVERFLOW_LEVELS : levelsFor(count));
  return buildCell(place, buckets, 0, buckets.length, corner, side, isOverflow);
}

/**
 * Hangs a subtree of `count` items from `items[start]` at `place`. A vector must be readable from any of them. If
 * memory runs out it returns false, and what was built hangs there to be freed.
 */
export function build(place: Place, origin: v128, items: Slice<Item>, start: i32, count: i32): bool {
  if (count <= MAX_LEAF_ITEMS) return buildLeaf(place, origin, items, start, count);
  const buckets = Buckets.prepare(items, start, count, origin, levelsFor(count));
  if (!buckets) return false;
  const isBuilt = buildMeasured(place, buckets, items, start, count);
  buckets.destroy();
  return isBuilt;
}

/** Sorts a square around the origin, whose quarters lie in the root's quadrants. */
function buildAroundOrigin(root: Branch, buckets: Buckets, items: Slice<Item>, count: i32): bool {
  const radius = enclosingRadius(buckets.centres);
  const corner = f64x2.splat(-radius);
  buckets.sort(items, 0, count, corner, 2 * radius, levelsFor(count));
  return buildQuadrants(root, buckets, 0, buckets.length / LANES, corner, 2 * radius);
}

/** Fills an empty root, like `build`. */
export function buildRoot(root: Branch, origin: v128, items: Slice<Item>, count: i32): bool {
  const buckets = Buckets.prepare(items, 0, count, origin, levelsFor(count));
  if (!buckets) return false;
  const lane = root.laneOf(Boxes.low(buckets.centres));
  const isBuilt =
    lane === root.laneOf(Boxes.high(buckets.centres))
      ? buildMeasured(root.placeOf(lane), buckets, items, 0, count)
      : buildAroundOrigin(root, buckets, items, count);
  buckets.destroy();
  return isBuilt;
}
