// Finds the groups of items that a probe may touch. It goes breadth first, in flat loops that append without
// branching: which lanes are hit is as good as random, and a wrong guess costs the processor more than testing a node.

import { create } from '../common/heap';
import { ALL_LANES, LANES, Lanes } from '../common/lanes';
import { List } from '../common/list';
import { Slice } from '../common/slice';
import { Branch } from './branch';
import { Group } from './group';
import { LayerFilter } from './layers';
import { Child, groupCountOf, isLeaf, NO_CHILD } from './layout';
import { Leaf, MAX_LEAF_ITEMS } from './leaf';

const MAX_LEAF_GROUPS: i32 = MAX_LEAF_ITEMS / LANES;
const FIRST_BUDGET: i32 = 64;

/** The working lists of a walk, and what it found. */
@unmanaged
export class Walk {
  /** The queue of branches, and from `firstLeaf` on the leaves. One list takes one register in the hottest loop. */
  nodes: List<Child>;
  /** How many branches a walk can visit before that list might overflow. */
  budget: i32;
  /** Each is a group's address. Its low bits are set for the lanes that are not on the query's layers. */
  groups: List<usize>;

  static create(): Walk {
    const walk = create<Walk>();
    walk.nodes = List.create<Child>();
    walk.groups = List.create<usize>();
    return walk;
  }

  @inline get firstLeaf(): i32 {
    return LANES * (this.budget + 1);
  }

  raiseBudget(): void {
    const raised = max(2 * this.budget, FIRST_BUDGET);
    this.nodes.reset(2 * LANES * (raised + 1));
    this.budget = raised;
  }
}

/** Skips the levels at which the probe reaches only one child. Returns where it forks, its only leaf, or NO_CHILD. */
function descend<Probe>(root: Branch, probe: Probe): Child {
  let child = root.asChild;
  do {
    const branch = Branch.of(child);
    const lanes = probe.reaches(branch);
    if (popcnt(lanes) !== 1) return select(child, NO_CHILD, lanes);
    child = branch.content(ctz(lanes));
  } while (!isLeaf(child));
  return child;
}

/** Returns the number of leaves listed, or −1 if the budget ran out. */
function gatherLeaves<Probe>(walk: Walk, top: Child, probe: Probe): i32 {
  const nodes = walk.nodes.items;
  let branchEnd = 0;
  let leafEnd = walk.firstLeaf;
  let next = 0;
  let branch = Branch.of(top);
  while (true) {
    let lanes = probe.reaches(branch);
    if (probe.isFiltered) lanes &= probe.wantedLanes(branch.layers);
    const children = branch.contents;
    const leafLanes = lanes & branch.leafLanes;
    nodes.setVector(branchEnd, Lanes.pack(children, lanes ^ leafLanes));
    nodes.setVector(leafEnd, Lanes.pack(children, leafLanes));
    branchEnd += popcnt(lanes ^ leafLanes);
    leafEnd += popcnt(leafLanes);
    if (next === branchEnd) return leafEnd - walk.firstLeaf;
    branch = Branch.of(nodes[next++]);
    if (next === walk.budget) return -1;
  }
}

class Listing {
  /** Writes the addresses of a leaf's groups from `found[start]`, and returns their number. */
  @inline static add(found: Slice<usize>, start: i32, leaf: Child): i32 {
    const stride = i32(offsetof<Group>());
    const first = i32x4.splat(changetype<i32>(Leaf.of(leaf).firstGroup));
    found.setVector(start, i32x4.add(first, i32x4(0, stride, 2 * stride, 3 * stride)));
    found.setVector(start + LANES, i32x4.add(first, i32x4(4 * stride, 5 * stride, 6 * stride, 7 * stride)));
    return groupCountOf(leaf);
  }
}

/** There is at least one leaf. */
function listGroups(walk: Walk, leafCount: i32): i32 {
  const nodes = walk.nodes.items;
  const found = walk.groups.reset(leafCount * MAX_LEAF_GROUPS);
  let count = 0;
  let index = walk.firstLeaf;
  const end = index + leafCount;
  do count += Listing.add(found, count, nodes[index]);
  while (++index < end);
  return count;
}

/** As `listGroups`, but leaves out the groups that have no item on the filter's layers. */
function listWantedGroups(walk: Walk, leafCount: i32, filter: LayerFilter): i32 {
  const found = walk.groups.reset(leafCount * MAX_LEAF_GROUPS);
  let count = 0;
  for (let next = 0; next < leafCount; next++) {
    const leaf = Leaf.of(walk.nodes.items[walk.firstLeaf + next]);
    for (let index = 0; index < leaf.count; index += LANES) {
      const lanes = filter.wantedLanes(leaf.groupLayers(index));
      found[count] = changetype<usize>(leaf.groupOf(index)) + (lanes ^ ALL_LANES);
      count += i32(lanes !== 0);
    }
  }
  return count;
}

/** Lists in `walk.groups` the groups of every leaf that the probe may touch, and returns their number. */
export function gatherGroups<Probe extends LayerFilter>(walk: Walk, root: Branch, probe: Probe): i32 {
  const top = descend<Probe>(root, probe);
  if (top === NO_CHILD) return 0;
  if (walk.budget === 0) walk.raiseBudget();
  let leafCount = 1;
  if (isLeaf(top)) {
    walk.nodes.items[walk.firstLeaf] = top;
  } else {
    while (true) {
      leafCount = gatherLeaves<Probe>(walk, top, probe);
      if (leafCount >= 0) break;
      walk.raiseBudget();
    }
    if (leafCount === 0) return 0;
  }
  return probe.isFiltered ? listWantedGroups(walk, leafCount, probe) : listGroups(walk, leafCount);
}
