// Floats are coarse far from the tree's origin, and items that they cannot tell apart are scanned one by one. So each
// time that a tree has doubled, a sample of its items is asked whether the origin should move to them.

import { BinaryHeap } from '../common/binary-heap';
import { hasRoom } from '../common/heap';
import { List } from '../common/list';
import { Item } from './item';
import { Leaf } from './leaf';
import { prepareRefit, refitAll } from './refit';
import { NODE_ROOM, Tree } from './tree';

const SAMPLES: i32 = 31;
/** The origin moves if it is farther from the sample than this many times the width of its middle half. */
const MAX_REMOTENESS: f64 = 1024;

/** A prime above any number of slots, so steps of it visit them all, and in no order. */
const STRIDE: u64 = 2654435761;

/** Where the origin belongs on one axis. */
function chooseOrigin(tree: Tree, origin: f64, isX: bool, sample: BinaryHeap): f64 {
  sample.length = 0;
  for (let slot = 0; sample.length < SAMPLES; slot = i32((slot + STRIDE) % tree.items.slotCount)) {
    const item = tree.items.at(slot);
    if (item) sample.insert(isX ? item.minX : item.minY, 0, 0);
  }
  sample.sort();
  const median = sample.entry(SAMPLES / 2).key;
  const width = sample.entry((3 * SAMPLES) / 4).key - sample.entry(SAMPLES / 4).key;
  return abs(median - origin) > MAX_REMOTENESS * max(width, 1) ? median : origin;
}

export function recentreIfGrown(tree: Tree, sample: BinaryHeap, escaped: List<Item>): void {
  if (tree.size < 2 * max(tree.centredSize, SAMPLES) || !hasRoom(NODE_ROOM)) return;
  tree.centredSize = tree.size;
  const origin = f64x2(
    chooseOrigin(tree, f64x2.extract_lane(tree.origin, 0), true, sample),
    chooseOrigin(tree, f64x2.extract_lane(tree.origin, 1), false, sample),
  );
  if (i64x2.all_true(f64x2.eq(origin, tree.origin))) return;
  prepareRefit(escaped);
  tree.origin = origin;
  for (let slot = 0; slot < tree.items.slotCount; slot++) {
    const item = tree.items.at(slot);
    if (item) Leaf.updateLane(item, origin);
  }
  refitAll(tree, escaped);
}
