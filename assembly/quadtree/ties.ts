// The k nearest where a great many items are equally near, as when they lie on one spot. Ties go to the smaller id, and
// floats cannot prove a tie, so the lanes rule out none of them. This is a branch and bound on the pair (distance, id):
// nothing below a branch ranks before the distance to its bounds in doubles, paired with its least id.
//
// Those bounds are worked out when a search first needs them, and kept until something below the branch changes.

import { BinaryHeap } from '../common/binary-heap';
import { LANES, Lanes } from '../common/lanes';
import { Branch } from './branch';
import { isLeaf } from './layout';
import { Leaf } from './leaf';
import { CircleProbe } from './probes';

function extendExactBounds(branch: Branch, low: v128, high: v128, id: u32): void {
  branch.exactLow = f64x2.pmin(branch.exactLow, low);
  branch.exactHigh = f64x2.pmax(branch.exactHigh, high);
  branch.leastId = min(branch.leastId, id);
}

function updateExactBounds(branch: Branch): void {
  if (branch.hasExactBounds) return;
  branch.exactLow = f64x2.splat(Infinity);
  branch.exactHigh = f64x2.splat(-Infinity);
  branch.leastId = u32.MAX_VALUE;
  for (let lanes = branch.filledLanes; lanes; lanes &= lanes - 1) {
    const child = branch.content(ctz(lanes));
    if (isLeaf(child)) {
      const leaf = Leaf.of(child);
      for (let index = 0; index < leaf.count; index++) {
        const item = leaf.item(index);
        extendExactBounds(branch, item.low, item.high, item.id);
      }
    } else {
      const below = Branch.of(child);
      updateExactBounds(below);
      extendExactBounds(branch, below.exactLow, below.exactHigh, below.leastId);
    }
  }
  branch.hasExactBounds = true;
}

function offerItems(leaf: Leaf, probe: CircleProbe, count: i32, best: BinaryHeap): void {
  const wanted = probe.isFiltered ? leaf.itemsOn(probe.wanted) : u32.MAX_VALUE;
  for (let index = 0; index < leaf.count; index++) {
    const item = leaf.item(index);
    const distance = probe.squaredDistance(item);
    if (distance <= probe.squaredRadius && wanted & (1 << index)) best.offer(count, distance, item.id, 0);
  }
  if (best.length === count) probe.narrowToScore(f32(best.top.key));
}

/** Of some lanes, the one to search first: the nearest, and among equals the one with the least id. */
function mostPromising(branch: Branch, lanes: i32, scores: v128): i32 {
  let first = u64.MAX_VALUE;
  let firstLane = 0;
  for (let lane = 0, rest = scores; lane < LANES; lane++, rest = v128.shuffle<u32>(rest, rest, 1, 2, 3, 0)) {
    if (!(lanes & (1 << lane))) continue;
    const child = branch.content(lane);
    const id = !isLeaf(child) && Branch.of(child).hasExactBounds ? Branch.of(child).leastId : 0;
    const key = (u64(i32x4.extract_lane(rest, 0) & i32.MAX_VALUE) << 32) | id;
    if (key >= first) continue;
    first = key;
    firstLane = lane;
  }
  return firstLane;
}

/** Offers to `best` the items below a branch that may be among the `count` nearest. */
export function searchAmongTies(branch: Branch, probe: CircleProbe, count: i32, best: BinaryHeap): void {
  const scores = probe.score(branch);
  let lanes = Lanes.atMost(scores, probe.possible);
  // A branch that is only partly in the circle may hold a whole world besides the ties, which is not worth measuring.
  if (lanes === branch.filledLanes && branch.place) updateExactBounds(branch);
  if (branch.hasExactBounds) {
    const distance = probe.squaredDistanceToBox(branch.exactLow, branch.exactHigh);
    if (distance > probe.squaredRadius || (best.length === count && !best.top.ranksAfter(distance, branch.leastId)))
      return;
  }
  if (probe.isFiltered) lanes &= probe.wantedLanes(branch.layers);
  while (lanes) {
    const lane = mostPromising(branch, lanes, scores);
    const child = branch.content(lane);
    if (isLeaf(child)) offerItems(Leaf.of(child), probe, count, best);
    else searchAmongTies(Branch.of(child), probe, count, best);
    lanes &= ~(1 << lane) & Lanes.atMost(scores, probe.possible);
  }
}
