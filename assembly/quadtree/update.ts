// Changes to single items. Only a new item can be rejected for lack of memory: one that cannot be reinserted stays in its
// leaf, whose box then follows it, and leaves that cannot be merged stay apart.

import { free, hasRoom } from '../common/heap';
import { LANES } from '../common/lanes';
import { Slice } from '../common/slice';
import { Box, Boxes } from './box';
import { attach, Branch, branchAt } from './branch';
import { build } from './build';
import { cellCorner, centreOf, commonSide } from './cells';
import { DETACHED, Item } from './item';
import { ALL_LAYERS } from './layers';
import { isLeaf, laneAt, NO_CHILD, Place } from './layout';
import { Leaf, MAX_LEAF_ITEMS } from './leaf';
import { NODE_ROOM, Tree } from './tree';

/** Sibling leaves merge at this many items in all. It is far below a full leaf, so that splits and merges do not alternate. */
const MERGE_ITEMS: i32 = MAX_LEAF_ITEMS / 2;

/** Passes a change in a branch's lanes up the tree, as far as it alters a box or a mask. */
function refitAbove(changed: Branch): void {
  for (let branch = changed; branch.place; branch = branchAt(branch.place)) {
    const parent = branchAt(branch.place);
    const bounds = branch.bounds;
    const layers = branch.allLayers;
    const lane = laneAt(branch.place);
    if (Boxes.equal(bounds, parent.box(lane)) && layers === parent.layersAt(lane)) return;
    parent.setBox(lane, bounds);
    parent.setLayersAt(lane, layers);
  }
}

/** Gives a leaf's lane its new size and box, after an item with the box `changed` came or went. */
function refitLeaf(leaf: Leaf, changed: Box): void {
  const parent = branchAt(leaf.place);
  const lane = laneAt(leaf.place);
  parent.setContent(lane, leaf.asChild);
  if (Boxes.surrounds(parent.box(lane), changed)) return;
  parent.setBox(lane, leaf.bounds);
  refitAbove(parent);
}

/** Gives a leaf's lane the layers of its items. Bits go as well as come, so that the masks stay tight. */
function refitLayers(leaf: Leaf): void {
  const parent = branchAt(leaf.place);
  const layers = leaf.uniteLayers();
  leaf.allLayers = layers;
  if (layers === parent.layersAt(laneAt(leaf.place))) return;
  parent.setLayersAt(laneAt(leaf.place), layers);
  refitAbove(parent);
}

export function setLayers(item: Item, layers: u32): void {
  Leaf.holding(item).setLayersAt(item.index, layers);
  refitLayers(Leaf.holding(item));
}

/** Marks the exact bounds above a place as out of date. Above a branch without them, no branch has them. */
function forgetExactBounds(place: Place): void {
  for (let above = place; above && branchAt(above).hasExactBounds; above = branchAt(above).place) {
    branchAt(above).hasExactBounds = false;
  }
}

/** Finds the lane for a point, and makes a branch where the point lies beside a compressed one. */
function findPlace(tree: Tree, point: v128): Place {
  let branch = tree.root;
  while (true) {
    const lane = branch.isOverflow ? tree.randomLane() : branch.laneOf(point);
    const child = branch.content(lane);
    if (child === NO_CHILD || isLeaf(child)) return branch.placeOf(lane);
    const below = Branch.of(child);
    if (!below.covers(point)) {
      const side = commonSide(point, below.corner, 2 * below.side);
      const fork = Branch.create(cellCorner(point, side), side);
      forgetExactBounds(branch.placeOf(lane));
      attach(fork.placeOf(fork.laneOf(below.corner)), child);
      attach(branch.placeOf(lane), fork.asChild);
      return fork.placeOf(fork.laneOf(point));
    }
    branch = below;
  }
}

function splitLeaf(tree: Tree, leaf: Leaf, extra: Item, layers: u32): void {
  const items = Slice.allocate<Item>(MAX_LEAF_ITEMS + LANES);
  for (let index = 0; index < MAX_LEAF_ITEMS; index++) items[index] = leaf.item(index);
  items[MAX_LEAF_ITEMS] = extra;
  const isBuilt = build(leaf.place, tree.origin, items, 0, MAX_LEAF_ITEMS + 1);
  assert(isBuilt, 'room for a split was promised');
  if (tree.hasLayers) {
    for (let index = 0; index < MAX_LEAF_ITEMS; index++) setLayers(leaf.item(index), leaf.layersAt(index));
    setLayers(extra, layers);
  }
  free(items);
  free(leaf);
}

/** Puts a detached item into a leaf. The caller has made sure of NODE_ROOM. */
export function insert(tree: Tree, item: Item, layers: u32): void {
  const box = item.boxFrom(tree.origin);
  const place = findPlace(tree, centreOf(box));
  forgetExactBounds(place);
  const child = branchAt(place).content(laneAt(place));
  const leaf: Leaf | null = child === NO_CHILD ? null : Leaf.of(child);

  if (leaf && leaf.count < leaf.capacity) {
    leaf.append(item, box, layers);
    refitLeaf(leaf, box);
    if (tree.hasLayers) refitLayers(leaf);
    return;
  }
  if (leaf && leaf.count === MAX_LEAF_ITEMS) {
    splitLeaf(tree, leaf, item, layers);
  } else {
    const larger = Leaf.create(leaf ? leaf.count + 1 : 1);
    if (leaf) larger.appendAll(leaf);
    larger.append(item, box, layers);
    attach(place, larger.asChild);
    free(leaf);
  }
  refitAbove(branchAt(place));
}

/** One leaf with all the items of a branch, if its children are leaves that hold few. They are freed. */
function mergeLeaves(branch: Branch): Leaf | null {
  const filled = branch.filledLanes;
  if (filled !== branch.leafLanes) return null;
  let count = 0;
  for (let lanes = filled; lanes; lanes &= lanes - 1) count += Leaf.of(branch.content(ctz(lanes))).count;
  if (count > MERGE_ITEMS || !hasRoom(NODE_ROOM)) return null;

  const merged = Leaf.create(count);
  for (let lanes = filled; lanes; lanes &= lanes - 1) {
    const leaf = Leaf.of(branch.content(ctz(lanes)));
    merged.appendAll(leaf);
    free(leaf);
  }
  return merged;
}

/** Replaces a branch that has lost items by its only child or by one leaf, and so on upward. */
function collapse(thinned: Branch): void {
  let branch = thinned;
  while (branch.place) {
    const place = branch.place;
    if (popcnt(branch.filledLanes) === 1) {
      attach(place, branch.content(ctz(branch.filledLanes)));
    } else {
      const merged = mergeLeaves(branch);
      if (!merged) break;
      attach(place, merged.asChild);
    }
    free(branch);
    branch = branchAt(place);
  }
  refitAbove(branch);
}

export function detach(tree: Tree, item: Item): void {
  const leaf = Leaf.holding(item);
  const place = leaf.place;
  const box = leaf.box(item.index);
  forgetExactBounds(place);
  leaf.removeAt(item.index);
  item.place = DETACHED;
  if (leaf.count > 0) {
    refitLeaf(leaf, box);
    if (tree.hasLayers) refitLayers(leaf);
    if (leaf.count > MERGE_ITEMS / 2) return;
  } else {
    attach(place, NO_CHILD);
    free(leaf);
  }
  collapse(branchAt(place));
}

/** Moves an item to the leaf for its centre, if memory allows. */
export function tryReinsert(tree: Tree, item: Item): bool {
  // Taking the item out can merge leaves, which needs room of its own.
  if (!hasRoom(2 * NODE_ROOM)) return false;
  const layers = tree.hasLayers ? Leaf.holding(item).layersAt(item.index) : ALL_LAYERS;
  detach(tree, item);
  insert(tree, item, layers);
  return true;
}

/** Brings the tree up to date with an item whose doubles have changed. */
export function update(tree: Tree, item: Item): void {
  const box = item.boxFrom(tree.origin);
  const leaf = Leaf.holding(item);
  if (!Boxes.contains(leaf.looseCell, Boxes.centre(box)) && tryReinsert(tree, item)) return;
  forgetExactBounds(leaf.place);
  const swept = Boxes.union(leaf.box(item.index), box);
  leaf.setBox(item.index, box);
  refitLeaf(leaf, swept);
}
