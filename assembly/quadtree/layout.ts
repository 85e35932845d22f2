// The tree's layout.
//
//   Branch  | minX×4 | minY×4 | maxX×4 | maxY×4 | child×4 | layers×4 | its cell | its place | exact bounds |
//   Leaf    | loose cell | its place | count | capacity | layers | Group | Group | … | layers×4 | layers×4 | …
//   Group   | minX×4 | minY×4 | maxX×4 | maxY×4 | item×4  | id×4 |
//   Item    | id | its place | the caller's four doubles |
//
// An item is placed by its centre, and every lane holds the tight box of all that lies below it, so a query needs only
// the lanes. They are 32-bit floats, relative to the tree's origin; the doubles settle what those leave in doubt.
// The tree is compressed: a branch's cell is any power-of-two square inside its parent's quadrant, and every branch
// but the root has at least two children.
//
// A branch's lane also holds the union of the layers below it, so that a query skips whole subtrees. The items' own
// layers lie behind a leaf's groups, in cache lines that a query without layers never loads.
//
// Each record has a file of its own. This one has the tagged addresses by which they refer to each other.

import { ALIGNMENT } from '../common/heap';

/** A node's address with the index of one of its lanes in the low bits. */
export type Place = usize;
export const LANE_BITS: usize = ALIGNMENT - 1;

/**
 * A branch's address, NO_CHILD, or a leaf's address with LEAF_TAG and its number of groups in the low bits. A query
 * thus knows how far to scan before the leaf has arrived from memory.
 */
export type Child = usize;
export const NO_CHILD: Child = 0;
export const LEAF_TAG: usize = 1;

export function isLeaf(child: Child): bool {
  return (child & LEAF_TAG) !== 0;
}

export function groupCountOf(leaf: Child): i32 {
  return i32(leaf & LANE_BITS) >> 1;
}

export function laneAt(place: Place): i32 {
  return i32(place & LANE_BITS);
}
