// The k nearest items. A walk, nearer children first, lists candidates in a circle that shrinks to the kth best score
// so far. It looks only at lanes; the caller's doubles then rank the few candidates inside the final circle. Where the
// candidates turn out not to be few, they are tied, and `ties.ts` takes over.

import { BinaryHeap } from '../common/binary-heap';
import { create } from '../common/heap';
import { LANES, Lanes } from '../common/lanes';
import { List } from '../common/list';
import { Branch } from './branch';
import { Item } from './item';
import { Child, groupCountOf, isLeaf } from './layout';
import { Leaf, MAX_LEAF_ITEMS } from './leaf';
import { CircleProbe } from './probes';
import { FEW, rank } from './ranking';
import { searchAmongTies } from './ties';

const LANE_MASK: i32 = LANES - 1;

// The walk gives up after this many candidates, which cost about as much as the search among ties.
const SPARE_CANDIDATES: i32 = 256;
const CANDIDATES_PER_RESULT: i32 = 8;

/** The working state of a search. */
@unmanaged
export class NearestSearch {
  count: i32;
  maxCandidates: i32;
  /** Where many are wanted, the number of candidates at which the circle next shrinks. */
  nextNarrowing: i32;
  candidates: List<Item>;
  scores: List<f32>;
  /** The best scores so far in ascending order, where few are wanted. */
  shortlist: List<f32>;
  /** The exact distances. */
  best: BinaryHeap;

  static create(): NearestSearch {
    const search = create<NearestSearch>();
    search.candidates = List.create<Item>();
    search.scores = List.create<f32>();
    search.shortlist = List.create<f32>();
    search.best = create<BinaryHeap>();
    return search;
  }
}

/** Takes in the scores from `start` on, and returns the `count`th best so far. */
function updateShortlist(search: NearestSearch, start: i32): f32 {
  const count = search.count;
  const list = search.shortlist.items;
  const offered = search.scores.items;
  for (let index = start, end = search.scores.length; index < end; index++) {
    const score = v128.load_splat<f32>(offered.span(index, 1));
    let before = score;
    for (let place = 0; place < count; place += LANES) {
      const kept = list.getVector(place);
      const shifted = v128.shuffle<f32>(before, kept, 3, 4, 5, 6);
      list.setVector(place, f32x4.pmin(kept, f32x4.pmax(shifted, score)));
      before = kept;
    }
  }
  return list[count - 1];
}

/** A score that `count` of the scores do not exceed, and few more. It bisects the bits, which order as the floats do. */
function selectScore(scores: List<f32>, count: i32): f32 {
  const items = scores.items;
  const length = scores.length;
  items.setVector(length, f32x4.splat(Infinity));
  let low = 0;
  let high = reinterpret<i32>(f32.MAX_VALUE);
  while (low < high) {
    const middle = (low + high) >>> 1;
    let within = 0;
    for (let index = 0; index < length; index += LANES) {
      within += popcnt(Lanes.atMost(items.getVector(index), i32x4.splat(middle)));
    }
    if (within < count) low = middle + 1;
    else high = middle;
    if (u32(within - count) <= u32(count >> 3)) break;
  }
  return reinterpret<f32>(high);
}

function visitLeaf(search: NearestSearch, child: Child, probe: CircleProbe): void {
  const leaf = Leaf.of(child);
  const candidates = search.candidates;
  const scores = search.scores;
  candidates.reserve(MAX_LEAF_ITEMS);
  scores.reserve(MAX_LEAF_ITEMS + LANES);
  const items = candidates.items;
  const itemScores = scores.items;
  const start = scores.length;
  let end = start;
  for (
    let index = 0, count = LANES * groupCountOf(child), group = leaf.firstGroup;
    index < count;
    index += LANES, group = group.next
  ) {
    const score = probe.score(group);
    let lanes = Lanes.atMost(score, probe.possible);
    if (probe.isFiltered) lanes &= probe.wantedLanes(leaf.groupLayers(index));
    items.setVector(end, Lanes.pack(group.contents, lanes));
    itemScores.setVector(end, Lanes.pack(score, lanes));
    end += popcnt(lanes);
  }
  if (end === start) return;
  candidates.length = scores.length = end;
  if (search.count <= FEW) {
    probe.narrowToScore(updateShortlist(search, start));
  } else if (end >= search.nextNarrowing) {
    probe.narrowToScore(selectScore(scores, search.count));
    search.nextNarrowing = end + search.count / 2;
  }
}

function visitBranch(search: NearestSearch, branch: Branch, probe: CircleProbe): void {
  // Floats that are not negative compare as their bits do, and the lowest two bits can carry the lane.
  let keys = v128.or(v128.andnot(probe.score(branch), i32x4.splat(LANE_MASK)), i32x4(0, 1, 2, 3));
  if (probe.isFiltered) keys = v128.or(keys, i32x4.shr_u(probe.rejects(branch.layers), 1));
  while (search.scores.length <= search.maxCandidates) {
    const pairs = i32x4.min_s(keys, v128.shuffle<i32>(keys, keys, 2, 3, 0, 1));
    const least = i32x4.min_s(pairs, v128.shuffle<i32>(pairs, pairs, 1, 0, 3, 2));
    const key = i32x4.extract_lane(least, 0);
    if ((key & ~LANE_MASK) > i32x4.extract_lane(probe.possible, 0)) return;
    keys = v128.or(keys, i32x4.shr_u(i32x4.eq(keys, least), 1));

    const child = branch.content(key & LANE_MASK);
    if (isLeaf(child)) visitLeaf(search, child, probe);
    else visitBranch(search, Branch.of(child), probe);
  }
}

/** Puts the candidates that are still inside the circle into `best`, in no order. */
function measureCandidates(search: NearestSearch, probe: CircleProbe): void {
  const best = search.best;
  const scores = search.scores;
  const items = search.candidates.items;
  const possible = f32x4.extract_lane(probe.possible, 0);
  let inside = 0;
  for (let index = 0; index < scores.length; index++) {
    items[inside] = items[index];
    inside += i32(scores[index] <= possible);
  }
  const entries = best.reset(inside + LANES);
  let length = 0;
  for (let index = 0; index < inside; index++) {
    const key = probe.squaredDistance(items[index]);
    entries[length] = i64x2(reinterpret<i64>(key), items[index].id);
    length += i32(key <= probe.squaredRadius);
  }
  best.length = length;
}

/** Lists the `count` items nearest the probe's centre, within its radius, by distance and then by id. */
export function listNearest(search: NearestSearch, root: Branch, probe: CircleProbe, count: i32, ids: List<u32>): void {
  search.count = search.nextNarrowing = count;
  search.maxCandidates = SPARE_CANDIDATES + CANDIDATES_PER_RESULT * count;
  search.candidates.length = search.scores.length = search.best.length = 0;
  const list = search.shortlist.reset(FEW);
  for (let place = 0; place < FEW; place += LANES) list.setVector(place, f32x4.splat(Infinity));
  visitBranch(search, root, probe);
  if (search.scores.length <= search.maxCandidates) measureCandidates(search, probe);
  else searchAmongTies(root, probe, count, search.best);
  rank(search.best, count, ids);
}
