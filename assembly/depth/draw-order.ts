// From constraints to a drawing order. Boxes go out by rank, which already satisfies most constraints; one that must
// follow a box of higher rank first pulls that forward, by a depth-first walk.
//
// The walk finds strongly connected components (Pearce's form of Tarjan's algorithm). The boxes of a cycle are walked
// again along strict constraints alone, and go out in the order in which that walk finishes them. That breaks only
// constraints that lie on a cycle, weak ones before strict ones. Every choice is by rank, so the way a cycle is broken
// depends on its own boxes and on nothing else in the scene.

import { BinaryHeap } from '../common/binary-heap';
import { create } from '../common/heap';
import { List } from '../common/list';
import { Constraint, Constraints } from './constraints';

const NO_CONSTRAINT: i32 = -1;

// A box's state. During a walk it is the earliest visit that the box is known to reach, counted from 1.
const IN_RANK_ORDER: i32 = 0;
const MUST_PULL: i32 = -1;
const DRAWN: i32 = i32.MAX_VALUE;

/** The working state of the walk. */
@unmanaged
export class TopologicalSort {
  constraints: Constraints;
  firstConstraints: List<i32>;
  states: List<i32>;
  /** Three numbers per box on the walk's path: its rank, its visit, and where its part of `pending` starts. */
  path: List<i32>;
  /** The boxes still to be visited from those on the path. */
  pending: List<i32>;
  /** Boxes whose walk is over but whose component's is not. */
  finished: List<i32>;
  cycle: BinaryHeap;
  unsorted: BinaryHeap;
  visits: i32;

  static create(constraints: Constraints): TopologicalSort {
    const walk = create<TopologicalSort>();
    walk.constraints = constraints;
    walk.firstConstraints = create<List<i32>>();
    walk.states = create<List<i32>>();
    walk.path = create<List<i32>>();
    walk.pending = create<List<i32>>();
    walk.finished = create<List<i32>>();
    walk.cycle = create<BinaryHeap>();
    walk.unsorted = create<BinaryHeap>();
    return walk;
  }
}

function linkConstraints(walk: TopologicalSort, count: i32): void {
  const first = walk.firstConstraints.reset(count);
  const state = walk.states.reset(count);
  const list = walk.constraints.list.items;
  const length = walk.constraints.list.length;
  memory.fill(first.span(0, count), u8(NO_CONSTRAINT), count * sizeof<i32>());
  state.zero(0, count);
  for (let index = 0; index < length; index++) {
    const constraint = Constraint.at(list, index);
    const later = i32(constraint.link);
    constraint.link = first[later];
    first[later] = index;
    state[later] |= MUST_PULL * i32(constraint.earlier > later);
  }
}

function visit(walk: TopologicalSort, box: i32, strictOnly: bool): void {
  walk.states.items[box] = ++walk.visits;
  walk.path.pushInline(box);
  walk.path.pushInline(walk.visits);
  walk.path.pushInline(walk.pending.length);
  for (let index = walk.firstConstraints.items[box]; index !== NO_CONSTRAINT; ) {
    const constraint = Constraint.at(walk.constraints.list.items, index);
    const earlier = constraint.earlier;
    if (walk.states.items[earlier] !== DRAWN && (constraint.isStrict || !strictOnly))
      walk.unsorted.insert(0, earlier, 0);
    index = constraint.link;
  }
  for (; walk.unsorted.length > 0; walk.unsorted.removeTop()) walk.pending.pushInline(walk.unsorted.top.id);
}

function draw(walk: TopologicalSort, box: i32, order: List<u32>): void {
  walk.states.items[box] = DRAWN;
  order.items[order.length++] = box;
}

/** Draws the component at the end of `finished`, from `start`. */
function drawComponent(walk: TopologicalSort, start: i32, strictOnly: bool, order: List<u32>): void {
  const isSettled = strictOnly || walk.finished.length - start === 1;
  for (let index = start; index < walk.finished.length; index++) {
    const box = walk.finished[index];
    if (isSettled) {
      draw(walk, box, order);
    } else {
      walk.states.items[box] = MUST_PULL;
      walk.cycle.insert(0, box, 0);
    }
  }
  walk.finished.length = start;
  if (isSettled) return;

  walk.cycle.sort();
  for (let index = 0; index < walk.cycle.length; index++) {
    const box = walk.cycle.entry(index).id;
    if (walk.states.items[box] !== DRAWN) drawFrom(walk, box, true, order);
  }
  walk.cycle.length = 0;
}

/** Draws a box, after all that it must follow. */
function drawFrom(walk: TopologicalSort, root: i32, strictOnly: bool, order: List<u32>): void {
  const state = walk.states.items;
  const pathStart = walk.path.length;
  visit(walk, root, strictOnly);
  while (walk.path.length > pathStart) {
    const box = walk.path[walk.path.length - 3];
    if (walk.pending.length > walk.path[walk.path.length - 1]) {
      const earlier = walk.pending[walk.pending.length - 1];
      if (state[earlier] <= IN_RANK_ORDER) {
        visit(walk, earlier, strictOnly);
      } else {
        state[box] = min(state[box], state[earlier]);
        walk.pending.length--;
      }
      continue;
    }

    const firstVisit = walk.path[walk.path.length - 2];
    walk.path.length -= 3;
    walk.finished.pushInline(box);
    if (state[box] < firstVisit) continue;
    let start = walk.finished.length - 1;
    while (start > 0 && state[walk.finished[start - 1]] >= firstVisit) start--;
    drawComponent(walk, start, strictOnly, order);
  }
}

/** Fills `order` with the ranks of `count` boxes, in drawing order. */
export function findDrawOrder(walk: TopologicalSort, count: i32, order: List<u32>): void {
  linkConstraints(walk, count);
  order.reset(count + 1);
  // A walk that ran out of memory leaves these behind.
  walk.path.length = walk.pending.length = walk.finished.length = walk.cycle.length = walk.unsorted.length = 0;
  walk.visits = 0;
  const state = walk.states.items;
  const drawn = order.items;
  let length = 0;
  for (let box = 0; box < count; box++) {
    const current = state[box];
    if (current === MUST_PULL) {
      order.length = length;
      drawFrom(walk, box, false, order);
      length = order.length;
    } else {
      drawn[length] = box;
      state[box] = DRAWN;
      length += i32(current === IN_RANK_ORDER);
    }
  }
  order.length = length;
}
