// After most items have moved, one pass over the leaves is far cheaper than updating each item up the tree. The
// pass lists the escaped items, whose centres have left their leaf's loose cell, and only those are reinserted.

import { hasRoom } from '../common/heap';
import { Lanes } from '../common/lanes';
import { List } from '../common/list';
import { Box, Boxes } from './box';
import { Branch } from './branch';
import { Group } from './group';
import { Item } from './item';
import { isLeaf } from './layout';
import { Leaf, MAX_LEAF_ITEMS } from './leaf';
import { Tree } from './tree';
import { tryReinsert } from './update';

class LooseCells {
  /** The lanes whose centre is outside `looseCell`. That of a vacant lane is NaN, and so is not. */
  @inline static outside(group: Group, looseCell: Box): i32 {
    const doubled = f32x4.add(looseCell, looseCell);
    const x = f32x4.add(group.minX, group.maxX);
    const y = f32x4.add(group.minY, group.maxY);
    const before = v128.or(
      f32x4.lt(x, v128.shuffle<f32>(doubled, doubled, 0, 0, 0, 0)),
      f32x4.lt(y, v128.shuffle<f32>(doubled, doubled, 1, 1, 1, 1)),
    );
    const beyond = v128.or(
      f32x4.gt(x, v128.shuffle<f32>(doubled, doubled, 2, 2, 2, 2)),
      f32x4.gt(y, v128.shuffle<f32>(doubled, doubled, 3, 3, 3, 3)),
    );
    return i32x4.bitmask(v128.or(before, beyond));
  }
}

/** Makes room for the escaped items of one more leaf. Where memory is short, those found so far stay where they are. */
function reserveEscaped(escaped: List<Item>): void {
  if (escaped.length + MAX_LEAF_ITEMS <= escaped.capacity) return;
  if (hasRoom(u64(2 * escaped.capacity + MAX_LEAF_ITEMS) * sizeof<Item>())) escaped.reserve(MAX_LEAF_ITEMS);
  else escaped.length = 0;
}

function refitLeafBounds(leaf: Leaf, escaped: List<Item>): Box {
  reserveEscaped(escaped);
  const found = escaped.items;
  const looseCell = leaf.looseCell;
  let foundCount = escaped.length;
  let group = leaf.firstGroup;
  for (let rest = leaf.groupCount; rest > 0; rest--, group = group.next) {
    const outside = LooseCells.outside(group, looseCell);
    if (!outside) continue;
    found.setVector(foundCount, Lanes.pack(group.contents, outside));
    foundCount += popcnt(outside);
  }
  escaped.length = foundCount;
  return leaf.bounds;
}

function refitBranch(branch: Branch, escaped: List<Item>): Box {
  branch.hasExactBounds = false;
  let bounds = Boxes.empty();
  for (let lanes = branch.filledLanes; lanes; lanes &= lanes - 1) {
    const child = branch.content(ctz(lanes));
    const box = isLeaf(child) ? refitLeafBounds(Leaf.of(child), escaped) : refitBranch(Branch.of(child), escaped);
    branch.setBox(ctz(lanes), box);
    bounds = Boxes.union(bounds, box);
  }
  return bounds;
}

/** Takes all the memory that `refitAll` cannot do without. */
export function prepareRefit(escaped: List<Item>): void {
  escaped.reset(MAX_LEAF_ITEMS);
}

/** Brings the tree up to date with its items' lanes, after `Leaf.updateLane`. */
export function refitAll(tree: Tree, escaped: List<Item>): void {
  refitBranch(tree.root, escaped);
  for (let index = 0; index < escaped.length; index++) {
    if (!tryReinsert(tree, escaped[index])) break;
  }
}
