// The depth kernel's exports. A sort reads the input and leaves its result in `drawingOrder`.
//
// The working state of all calls lives here, and is passed to the functions that use it.

import { DEBUG } from '../common/debug';
import { throwLargeResult } from '../common/host';
import { input, NO_FAULT, reserveInput as reserveDoubles } from '../common/input';
import { LIST_BYTES, List } from '../common/list';
import { Slice } from '../common/slice';
import { Boxes } from './boxes';
import { Constraints, resetConstraints } from './constraints';
import { hasTooManyOverlaps, needsNoConstraints } from './dense-scenes';
import { findDrawOrder, TopologicalSort } from './draw-order';
import { Hierarchy, searchHierarchy } from './hierarchy';
import { KEY_PADDING, RadixSorter, sortKeys } from './radix-sort';
import { Sweep, sweepScene } from './sweep';
import { Sampler } from './sweep-plan';

const order = changetype<List<u32>>(memory.data(LIST_BYTES));
const selection = changetype<List<u32>>(memory.data(LIST_BYTES));
const byRank = changetype<List<u32>>(memory.data(LIST_BYTES));
const keyList = changetype<List<f64>>(memory.data(LIST_BYTES));
const sorter = RadixSorter.create();
const constraints = Constraints.create();
const sweep = Sweep.create(constraints, sorter, Sampler.create(sorter));
const hierarchy = Hierarchy.create(constraints, sorter);
const topologicalSort = TopologicalSort.create(constraints);

export function reserveInput(doubles: i32): Slice<f64> {
  return reserveDoubles(doubles + KEY_PADDING);
}

/** Sorts the indices in the input and drops repeats. The wrapper then copies in the keys or boxes that they select. */
export function selectIndices(count: i32): List<u32> {
  const indices = input();
  sortKeys(sorter, indices, count, selection);
  let length = 0;
  for (let next = 0, previous: f64 = -1; next < count; next++) {
    const index = indices[selection[next]];
    selection[length] = u32(index);
    length += i32(index !== previous);
    previous = index;
  }
  selection.length = length;
  return selection;
}

/** Returns NO_FAULT, or the position of a NaN. */
export function sortByDepth(count: i32): i32 {
  const keys = input();
  if (sortKeys(sorter, keys, count, order)) return NO_FAULT;
  let fault = 0;
  while (!isNaN(keys[fault])) fault++;
  return fault;
}

/** Returns NO_FAULT, or the position of a bad box. */
export function sortBoxes(count: i32): i32 {
  const boxes = changetype<Boxes>(input());
  const centreSums = keyList.reset(count + KEY_PADDING);
  for (let box = 0; box < count; box++) {
    if (!boxes.isValid(box)) return box;
    centreSums[box] = boxes.centreSum(box);
  }
  sortKeys(sorter, centreSums, count, byRank);
  resetConstraints(constraints, byRank);
  if (!needsNoConstraints(boxes, count)) findConstraints(boxes, count);
  findDrawOrder(topologicalSort, count, order);
  turnRanksIntoIndices();
  return NO_FAULT;
}

function findConstraints(boxes: Boxes, count: i32): void {
  if (hasTooManyOverlaps(boxes, count)) throwLargeResult();
  if (sweepScene(sweep, boxes, count, byRank[count / 2])) return;
  constraints.list.length = 0;
  searchHierarchy(hierarchy, boxes, count);
}

function turnRanksIntoIndices(): void {
  const length = order.length;
  const entries = order.items;
  const table = byRank.items;
  for (let index = 0; index < length; index++) entries[index] = table[entries[index]];
}

function checkPermutation(): void {
  const seen = keyList.reset(order.length);
  seen.zero(0, order.length);
  for (let index = 0; index < order.length; index++) {
    assert(order[index] < u32(order.length) && seen[order[index]]++ === 0, 'the order is no permutation');
  }
}

export function drawingOrder(): List<u32> {
  if (DEBUG) checkPermutation();
  return order;
}
