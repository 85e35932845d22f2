// The quadtree kernel's exports. The wrapper has checked every scalar; arrays are checked here. A query's `layers` is a
// mask, or negative for every item.
//
// The working state of all calls lives here, and is passed to the functions that use it.

import { BinaryHeap } from '../common/binary-heap';
import { hasRoom } from '../common/heap';
import { throwOutOfMemory } from '../common/host';
import { input } from '../common/input';
import { LIST_BYTES, List } from '../common/list';
import { Results } from '../common/results';
import { setMany as applyBatch, Batch } from './batch';
import { checkInvariants } from './check';
import { listCells } from './debug-view';
import { Item } from './item';
import { ALL_LAYERS } from './layers';
import { listNearest, NearestSearch } from './nearest';
import { listPairs, PairQuery } from './pairs';
import { BoxProbe, CircleProbe } from './probes';
import { listHits, SegmentProbe } from './raycast';
import { recentreIfGrown } from './recentre';
import { hitsAny, listInBox, listInCircle } from './search';
import { MAX_ITEMS, NODE_ROOM, Tree } from './tree';
import { detach, insert, setLayers as setItemLayers, update } from './update';
import { Walk } from './walk';

export { reserveInput } from '../common/input';

const box = changetype<BoxProbe>(memory.data(offsetof<BoxProbe>(), 16));
const circle = changetype<CircleProbe>(memory.data(offsetof<CircleProbe>(), 16));
const segment = changetype<SegmentProbe>(memory.data(offsetof<SegmentProbe>(), 16));

const results = changetype<Results>(memory.data(offsetof<Results>()));
const offsets = changetype<List<u32>>(memory.data(LIST_BYTES));
const ranking = changetype<BinaryHeap>(memory.data(LIST_BYTES));
const pairQuery = changetype<PairQuery>(memory.data(offsetof<PairQuery>()));
const batch = Batch.create();
const walk = Walk.create();
const nearestSearch = NearestSearch.create();

export function create(originX: f64, originY: f64): Tree {
  return Tree.create(originX, originY);
}

export function destroy(tree: Tree): void {
  tree.destroy();
}

export function clear(tree: Tree): void {
  tree.clear();
}

export function size(tree: Tree): i32 {
  return tree.size;
}

export function find(tree: Tree, id: u32): Item | null {
  return tree.items.find(id);
}

/** Returns false if the id is new and the tree is at its limit. */
export function set(tree: Tree, id: u32, minX: f64, minY: f64, maxX: f64, maxY: f64): bool {
  let item = tree.items.find(id);
  if (item) {
    item.setCorners(f64x2(minX, minY), f64x2(maxX, maxY));
    update(tree, item);
  } else {
    if (tree.size === MAX_ITEMS) return false;
    tree.items.reserve(1);
    if (!hasRoom(NODE_ROOM)) throwOutOfMemory();
    item = tree.items.allocate(id);
    item.setCorners(f64x2(minX, minY), f64x2(maxX, maxY));
    insert(tree, item, ALL_LAYERS);
    recentreIfGrown(tree, ranking, batch.escaped);
  }
  checkInvariants(tree);
  return true;
}

export function setMany(tree: Tree, count: i32): i32 {
  const fault = applyBatch(tree, batch, count);
  recentreIfGrown(tree, ranking, batch.escaped);
  checkInvariants(tree);
  return fault;
}

/** Returns false if the id is absent. */
export function setLayers(tree: Tree, id: u32, layers: u32): bool {
  const item = tree.items.find(id);
  if (!item) return false;
  tree.hasLayers = true;
  setItemLayers(item, layers);
  checkInvariants(tree);
  return true;
}

export function remove(tree: Tree, id: u32): bool {
  const item = tree.items.find(id);
  if (!item) return false;
  detach(tree, item);
  tree.items.release(item);
  if (tree.size === 0) tree.clear();
  checkInvariants(tree);
  return true;
}

export function search(tree: Tree, minX: f64, minY: f64, maxX: f64, maxY: f64, layers: f64): Results {
  box.setLayers(layers);
  box.set(tree.origin, f64x2(minX, minY), f64x2(maxX, maxY));
  results.begin();
  listInBox(walk, tree.root, box, results);
  return results;
}

function searchEach(tree: Tree, count: i32): void {
  const boxes = input();
  for (let index = 0; index < count; index++) {
    box.set(tree.origin, boxes.getVector(4 * index), boxes.getVector(4 * index + 2));
    listInBox(walk, tree.root, box, results);
    offsets[index + 1] = results.length;
  }
}

/** Searches the boxes in the input. `searchOffsets` then tells which ids belong to which. */
export function searchMany(tree: Tree, count: i32, layers: f64): Results {
  box.setLayers(layers);
  offsets.reset(count + 1)[0] = 0;
  offsets.length = count + 1;
  results.begin();
  searchEach(tree, count);
  if (results.isIncomplete) {
    results.beginAgain();
    searchEach(tree, count);
  }
  return results;
}

export function searchOffsets(): List<u32> {
  return offsets;
}

export function collides(tree: Tree, minX: f64, minY: f64, maxX: f64, maxY: f64, layers: f64): bool {
  box.setLayers(layers);
  box.set(tree.origin, f64x2(minX, minY), f64x2(maxX, maxY));
  return hitsAny(tree.root, box);
}

export function within(tree: Tree, x: f64, y: f64, radius: f64, layers: f64): Results {
  circle.setLayers(layers);
  circle.set(tree.origin, x, y, radius);
  results.begin();
  listInCircle(walk, tree.root, circle, results);
  return results;
}

/** `count` is at least 1. */
export function nearest(tree: Tree, x: f64, y: f64, count: i32, maxDistance: f64, layers: f64): Results {
  circle.setLayers(layers);
  circle.set(tree.origin, x, y, maxDistance);
  listNearest(nearestSearch, tree.root, circle, count, results);
  return results;
}

/** The key of each entry is its t. `count` is at least 1. */
export function raycast(
  tree: Tree,
  x0: f64,
  y0: f64,
  x1: f64,
  y1: f64,
  radius: f64,
  count: i32,
  layers: f64,
): BinaryHeap {
  segment.setLayers(layers);
  segment.set(tree.origin, f64x2(x0, y0), f64x2(x1, y1), radius);
  listHits(tree.root, segment, count, ranking);
  return ranking;
}

export function pairs(tree: Tree, isFiltered: bool, firstLayers: u32, secondLayers: u32): Results {
  pairQuery.results = results;
  pairQuery.isFiltered = isFiltered;
  pairQuery.firstLayers = firstLayers;
  pairQuery.secondLayers = secondLayers;
  results.begin();
  listPairs(pairQuery, tree.root);
  if (results.isIncomplete) {
    results.beginAgain();
    listPairs(pairQuery, tree.root);
  }
  return results;
}

export function cells(tree: Tree): List<v128> {
  listCells(tree, ranking);
  return ranking;
}
