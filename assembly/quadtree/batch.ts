// `setMany`. The batch is read from the wrapper in chunks, once per pass, because a copy of all of it would add a third
// to the memory of a tree. A chunk is its boxes and then its ids.

import { create, hasRoom } from '../common/heap';
import { throwOutOfMemory } from '../common/host';
import { Checks, input, NO_FAULT, reserveInput } from '../common/input';
import { LANES } from '../common/lanes';
import { List } from '../common/list';
import { Pool } from '../common/pool';
import { Slice } from '../common/slice';
import { buildRoot } from './build';
import { DETACHED, Item } from './item';
import { ALL_LAYERS } from './layers';
import { Leaf } from './leaf';
import { prepareRefit, refitAll } from './refit';
import { MAX_ITEMS, NODE_ROOM, Tree } from './tree';
import { detach, insert, update } from './update';

/** Has the wrapper copy `count` entries of the batch, from `start`. */
declare function readChunk(start: i32, count: i32, boxes: usize, ids: usize): void;

const TOO_MANY_ITEMS: i32 = -2;

const CHUNK: i32 = 1024;
/** From this share of the tree on, refitting every leaf is quicker than updating each item. */
const REFIT_SHARE: i32 = 6;

/** A record of no tree, and one after it: where the guessing starts. */
const NO_ITEM = changetype<Item>(memory.data(2 * offsetof<Item>(), 8));

@unmanaged
class Chunk extends Slice<f64> {
  /** Loads the chunk that begins at `start`, and returns its length. */
  @inline load(start: i32, total: i32): i32 {
    const length = min(CHUNK, total - start);
    readChunk(start, length, this.span(0, 4 * length), this.span(4 * length, (length + 1) / 2));
    return length;
  }

  /** As `load`, for a later pass: a batch of one chunk is still there. */
  @inline reload(start: i32, total: i32): i32 {
    return total <= CHUNK ? total : this.load(start, total);
  }

  @inline low(index: i32): v128 {
    return this.getVector(4 * index);
  }

  @inline high(index: i32): v128 {
    return this.getVector(4 * index + 2);
  }

  @inline id(index: i32, length: i32): u32 {
    return changetype<Slice<u32>>(this)[8 * length + index];
  }

  /** The index of the first bad box, or NO_FAULT. The chunk is not empty. */
  findFault(length: i32): i32 {
    let areValid = i32x4.splat(-1);
    let index = 0;
    do areValid = v128.and(areValid, Checks.areIntervals(this.low(index), this.high(index)));
    while (++index < length);
    if (i64x2.all_true(areValid)) return NO_FAULT;
    index = 0;
    while (i64x2.all_true(Checks.areIntervals(this.low(index), this.high(index)))) index++;
    return index;
  }

  /** Whether no id is above `limit`. */
  areIdsAtMost(limit: u32, length: i32): bool {
    const words = changetype<Slice<u32>>(this);
    const end = 9 * length;
    let highest = i32x4.splat(0);
    let index = 8 * length;
    for (; index + LANES <= end; index += LANES) highest = i32x4.max_u(highest, words.getVector(index));
    for (; index < end; index++) highest = i32x4.max_u(highest, i32x4.splat(words[index]));
    return i32x4.all_true(i32x4.le_u(highest, i32x4.splat(limit)));
  }

  /** Batches tend to list their ids in the order in which they were added, which spares the table. */
  @inline static lookUp(tree: Tree, id: u32, previous: Item): Item | null {
    const guess = Pool.after<Item>(previous);
    return guess.holds(id) ? guess : tree.items.find(id);
  }
}

/** The working state of `setMany`. */
@unmanaged
export class Batch {
  /** How many entries have an id that is not in the tree. */
  unknownCount: i32;
  newItems: List<Item>;
  escaped: List<Item>;

  static create(): Batch {
    const batch = create<Batch>();
    batch.newItems = List.create<Item>();
    batch.escaped = List.create<Item>();
    return batch;
  }
}

function findFault(tree: Tree, batch: Batch, total: i32): i32 {
  const chunk = changetype<Chunk>(input());
  let previous = NO_ITEM;
  let unknown = 0;
  for (let start = 0; start < total; start += CHUNK) {
    const length = chunk.load(start, total);
    const fault = chunk.findFault(length);
    if (fault !== NO_FAULT) return start + fault;
    // This spares reading every record, which is the larger part of the pass.
    if (tree.items.isDense && chunk.areIdsAtMost(tree.items.highestId, length)) continue;
    for (let index = 0; index < length; index++) {
      const item = Chunk.lookUp(tree, chunk.id(index, length), previous);
      if (item) previous = item;
      else unknown++;
    }
  }
  batch.unknownCount = unknown;
  return NO_FAULT;
}

/** Makes records for a chunk's new ids, unless that makes more than `limit` new items. */
function allocateChunk(tree: Tree, newItems: List<Item>, chunk: Chunk, length: i32, limit: i32): bool {
  const items = newItems.items;
  let count = newItems.length;
  let index = 0;
  for (; index < length; index++) {
    const id = chunk.id(index, length);
    // Ids that ascend are known to be new, which spares a bulk load the call.
    let item: Item | null = id > tree.items.highestId ? null : tree.items.find(id);
    if (!item) {
      if (count === limit) break;
      item = tree.items.allocate(id);
      items[count++] = item;
    } else if (item.place !== DETACHED) {
      continue;
    }
    item.setCorners(chunk.low(index), chunk.high(index));
  }
  newItems.length = count;
  return index === length;
}

/** Checks the boxes too, unless an earlier pass has. Returns what `setMany` does. */
function allocateNewItems(tree: Tree, newItems: List<Item>, total: i32, limit: i32, isChecked: bool): i32 {
  const chunk = changetype<Chunk>(input());
  for (let start = 0; start < total; start += CHUNK) {
    const length = isChecked ? chunk.reload(start, total) : chunk.load(start, total);
    const fault = isChecked ? NO_FAULT : chunk.findFault(length);
    if (fault !== NO_FAULT) return start + fault;
    if (!allocateChunk(tree, newItems, chunk, length, limit)) return TOO_MANY_ITEMS;
  }
  return NO_FAULT;
}

function insertNewItems(tree: Tree, newItems: List<Item>): bool {
  if (newItems.length === tree.size) return buildRoot(tree.root, tree.origin, newItems.items, newItems.length);
  for (let index = 0; index < newItems.length; index++) {
    if (!hasRoom(NODE_ROOM)) return false;
    insert(tree, newItems[index], ALL_LAYERS);
  }
  return true;
}

function freeNewItems(tree: Tree, newItems: List<Item>): void {
  if (newItems.length === tree.size) {
    tree.clear();
    return;
  }
  for (let index = 0; index < newItems.length; index++) {
    const item = newItems[index];
    if (item.place !== DETACHED) detach(tree, item);
    tree.items.release(item);
  }
}

/** Adds all the new ids, of which there are at most `most`, or none. Returns what `setMany` does. */
function addNewItems(tree: Tree, newItems: List<Item>, total: i32, most: i32, isChecked: bool): i32 {
  const limit = min(most, MAX_ITEMS - tree.size);
  tree.items.reserve(limit);
  newItems.reset(limit);
  const fault = allocateNewItems(tree, newItems, total, limit, isChecked);
  const isInserted = fault === NO_FAULT && insertNewItems(tree, newItems);
  if (!isInserted) freeNewItems(tree, newItems);
  newItems.release();
  tree.items.trim();
  if (fault === NO_FAULT && !isInserted) throwOutOfMemory();
  return fault;
}

function moveAll(tree: Tree, escaped: List<Item>, total: i32): void {
  const chunk = changetype<Chunk>(input());
  const origin = tree.origin;
  const updatesEach = total < tree.size / REFIT_SHARE;
  let previous = NO_ITEM;
  for (let start = 0; start < total; start += CHUNK) {
    const length = chunk.reload(start, total);
    for (let index = 0; index < length; index++) {
      const item = Chunk.lookUp(tree, chunk.id(index, length), previous);
      if (!item) continue;
      item.setCorners(chunk.low(index), chunk.high(index));
      if (updatesEach) update(tree, item);
      // The processor does not wait for these scattered writes, as it would for reading the records leaf by leaf.
      else Leaf.updateLane(item, origin);
      previous = item;
    }
  }
  if (!updatesEach) refitAll(tree, escaped);
}

/** Returns NO_FAULT, the index of a bad box, or TOO_MANY_ITEMS. Moves come last, because they cannot be rejected. */
export function setMany(tree: Tree, batch: Batch, total: i32): i32 {
  if (total === 0) return NO_FAULT;
  reserveInput(5 * min(total, CHUNK));
  prepareRefit(batch.escaped);
  // An empty tree is easily restored, so one pass can both check the batch and take it in.
  if (tree.size === 0) return addNewItems(tree, batch.newItems, total, total, false);
  let fault = findFault(tree, batch, total);
  if (fault === NO_FAULT && batch.unknownCount > 0)
    fault = addNewItems(tree, batch.newItems, total, batch.unknownCount, true);
  if (fault === NO_FAULT && batch.unknownCount < total) moveAll(tree, batch.escaped, total);
  return fault;
}
