// Queries that list all that a probe touches.

import { ALL_LANES, LANES, Lanes } from '../common/lanes';
import { Results } from '../common/results';
import { Branch } from './branch';
import { Group } from './group';
import { isLeaf } from './layout';
import { Leaf } from './leaf';
import { BoxProbe, CircleProbe } from './probes';
import { gatherGroups, Walk } from './walk';

/** Appends the hits in the gathered groups from `start` on. */
function scanGroups<Probe>(walk: Walk, start: i32, groupCount: i32, probe: Probe, results: Results): void {
  const ids = results.items;
  const found = walk.groups.items;
  let count = results.length;
  for (let index = start; index < groupCount; index++) {
    const group = changetype<Group>(found[index] & ~ALL_LANES);
    const score = probe.score(group);
    const wanted = ~i32(found[index]);
    let hits = Lanes.below(score, probe.sure) & wanted;
    for (let unsure = (Lanes.atMost(score, probe.possible) & wanted) ^ hits; unsure; unsure &= unsure - 1) {
      hits |= i32(probe.hits(group.item(ctz(unsure)))) << ctz(unsure);
    }
    ids.setVector(count, Lanes.pack(group.ids, hits));
    count += popcnt(hits);
  }
  results.length = count;
}

/** Appends the id of every item that the circle touches. */
export function listInCircle(walk: Walk, root: Branch, probe: CircleProbe, results: Results): void {
  const groupCount = gatherGroups<CircleProbe>(walk, root, probe);
  results.expect(groupCount * LANES);
  scanGroups<CircleProbe>(walk, 0, groupCount, probe, results);
}

/** Appends the id of every item that the box touches. Without layers or ties, a loop that fits the registers will do. */
export function listInBox(walk: Walk, root: Branch, probe: BoxProbe, results: Results): void {
  const groupCount = gatherGroups<BoxProbe>(walk, root, probe);
  results.expect(groupCount * LANES);
  const ids = results.items;
  const found = walk.groups.items;
  const minX = probe.minX;
  const minY = probe.minY;
  const maxX = probe.maxX;
  const maxY = probe.maxY;
  let count = results.length;
  let index = 0;
  for (const end = probe.isFiltered ? 0 : groupCount; index < end; index++) {
    const group = changetype<Group>(found[index]);
    const gap = BoxProbe.gap(group, minX, minY, maxX, maxY);
    if (i32x4.bitmask(f32x4.eq(gap, f32x4.splat(0)))) break;
    const hits = i32x4.bitmask(gap);
    ids.setVector(count, Lanes.pack(group.ids, hits));
    count += popcnt(hits);
  }
  results.length = count;
  if (index < groupCount) scanGroups<BoxProbe>(walk, index, groupCount, probe, results);
}

function hitsAnyInLeaf(leaf: Leaf, probe: BoxProbe): bool {
  for (let index = 0, group = leaf.firstGroup; index < leaf.count; index += LANES, group = group.next) {
    let lanes = probe.reaches(group);
    if (probe.isFiltered) lanes &= probe.wantedLanes(leaf.groupLayers(index));
    for (; lanes; lanes &= lanes - 1) {
      if (probe.hits(group.item(ctz(lanes)))) return true;
    }
  }
  return false;
}

/** Goes depth first, to stop at the first hit. */
export function hitsAny(branch: Branch, probe: BoxProbe): bool {
  let lanes = probe.reaches(branch);
  if (probe.isFiltered) lanes &= probe.wantedLanes(branch.layers);
  for (; lanes; lanes &= lanes - 1) {
    const child = branch.content(ctz(lanes));
    if (isLeaf(child) ? hitsAnyInLeaf(Leaf.of(child), probe) : hitsAny(Branch.of(child), probe)) return true;
  }
  return false;
}
