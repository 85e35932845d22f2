// Every overlapping pair once, by walking the tree against itself. With two masks, the layers below a node tell which
// layers its partners must be on, and the walk skips the nodes that have none of those.

import { ALL_LANES, LANES, Lanes } from '../common/lanes';
import { Results } from '../common/results';
import { Box } from './box';
import { Branch } from './branch';
import { Layers } from './layers';
import { Child, isLeaf } from './layout';
import { ItemSet, Leaf, MAX_LEAF_ITEMS } from './leaf';
import { BoxProbe, touches } from './probes';
import { Quad } from './quad';

@unmanaged
export class PairQuery {
  results: Results;
  /** Whether a pair needs one item on `firstLayers` and the other on `secondLayers`. */
  isFiltered: bool;
  firstLayers: u32;
  secondLayers: u32;

  /** The layers that can pair with `layers`. */
  @inline partnersOf(layers: u32): u32 {
    return (
      select(this.secondLayers, 0, layers & this.firstLayers) | select(this.firstLayers, 0, layers & this.secondLayers)
    );
  }

  /** Those of `lanes` whose masks can pair with `layers`. */
  @inline keep(lanes: i32, masks: v128, layers: u32): i32 {
    return this.isFiltered ? lanes & Layers.lanesOn(masks, this.partnersOf(layers)) : lanes;
  }
}

class Pairs {
  /** The gap between a box and each of four others. It is zero where rounding leaves their touch in doubt. */
  @inline static gap(quad: Quad, box: Box): v128 {
    const minX = v128.shuffle<f32>(box, box, 0, 0, 0, 0);
    const minY = v128.shuffle<f32>(box, box, 1, 1, 1, 1);
    return BoxProbe.gap(
      quad,
      minX,
      minY,
      v128.shuffle<f32>(box, box, 2, 2, 2, 2),
      v128.shuffle<f32>(box, box, 3, 3, 3, 3),
    );
  }

  @inline static reached(quad: Quad, box: Box): i32 {
    return Lanes.atMost(Pairs.gap(quad, box), f32x4.splat(0));
  }

  /** Pairs the item at `index` of `source` with each of the `others` of `leaf` that it overlaps. */
  @inline static match(
    results: Results,
    source: Leaf,
    index: i32,
    leaf: Leaf,
    others: ItemSet,
    goesSecond: bool,
  ): void {
    if (!others) return;
    results.expect(2 * MAX_LEAF_ITEMS);
    const box = source.box(index);
    const id = i32x4.splat(source.groupOf(index).id(index & 3));
    const pairs = results.items;
    let count = results.length;
    const start = ctz(others) & ~3;
    for (let wanted = others >> start, group = leaf.groupOf(start); wanted; wanted >>= LANES, group = group.next) {
      const gap = Pairs.gap(group, box);
      let hits = Lanes.below(gap, f32x4.splat(0)) & wanted;
      for (let unsure = (Lanes.atMost(gap, f32x4.splat(0)) & wanted) ^ hits; unsure; unsure &= unsure - 1) {
        const item = source.item(index);
        hits |= i32(touches(group.item(ctz(unsure)), item.low, item.high)) << ctz(unsure);
      }
      const ids = Lanes.pack(group.ids, hits);
      const firsts = goesSecond ? ids : id;
      const seconds = goesSecond ? id : ids;
      pairs.setVector(count, v128.shuffle<u32>(firsts, seconds, 0, 4, 1, 5));
      pairs.setVector(count + LANES, v128.shuffle<u32>(firsts, seconds, 2, 6, 3, 7));
      count += 2 * popcnt(hits);
    }
    results.length = count;
  }
}

/** Pairs the `chosen` items of `source` with those of `leaf`. Within one leaf, only with the later ones. */
function pairAll(results: Results, source: Leaf, chosen: ItemSet, leaf: Leaf): void {
  const all = u32.MAX_VALUE >> (MAX_LEAF_ITEMS - leaf.count);
  for (let rest = chosen; rest; rest &= rest - 1) {
    const index = i32(ctz(rest));
    Pairs.match(results, source, index, leaf, source === leaf ? all & (-2 << index) : all, false);
  }
}

/**
 * Pairs the `chosen` items of `source` that are on one mask with the items of `leaf` that are on the other. Two items
 * that are both on both masks fit either way round, and are listed only in the first way, or only as earlier and later.
 */
function pairOneWay(query: PairQuery, source: Leaf, chosen: ItemSet, leaf: Leaf, goesSecond: bool): void {
  const ownLayers = goesSecond ? query.secondLayers : query.firstLayers;
  const otherLayers = goesSecond ? query.firstLayers : query.secondLayers;
  let rest = chosen & source.itemsOn(ownLayers);
  if (!rest) return;
  const partners = leaf.itemsOn(otherLayers);
  for (; rest; rest &= rest - 1) {
    const index = i32(ctz(rest));
    let others = partners;
    if (source.layersAt(index) & otherLayers) {
      if (source === leaf) others &= ~leaf.itemsOn(ownLayers) | (-2 << index);
      else if (goesSecond) others &= ~leaf.itemsOn(ownLayers);
    }
    Pairs.match(query.results, source, index, leaf, others, goesSecond);
  }
}

function pairWithinLeaf(query: PairQuery, leaf: Leaf): void {
  if (query.isFiltered) {
    // One way round finds every pair here, so it starts from the mask with fewer items.
    const isSecondRarer = popcnt(leaf.itemsOn(query.secondLayers)) < popcnt(leaf.itemsOn(query.firstLayers));
    pairOneWay(query, leaf, u32.MAX_VALUE, leaf, isSecondRarer);
  } else {
    // The last item has no later one.
    pairAll(query.results, leaf, (1 << (leaf.count - 1)) - 1, leaf);
  }
}

/** Pairs the items of `source` with those of another leaf, whose box is `box`. */
function pairLeaves(query: PairQuery, source: Leaf, leaf: Leaf, box: Box): void {
  let chosen: ItemSet = 0;
  for (let index = 0; index < source.count; index += LANES)
    chosen |= Pairs.reached(source.groupOf(index), box) << index;
  if (!chosen) return;
  if (query.isFiltered) {
    pairOneWay(query, source, chosen, leaf, false);
    pairOneWay(query, source, chosen, leaf, true);
  } else {
    pairAll(query.results, source, chosen, leaf);
  }
}

/** Pairs what lies below `child`, which has `box` and `layers`, with what lies below some lanes of a branch. */
function pairAcross(query: PairQuery, child: Child, box: Box, layers: u32, branch: Branch, lanes: i32): void {
  for (let rest = query.keep(lanes & Pairs.reached(branch, box), branch.layers, layers); rest; rest &= rest - 1) {
    const lane = ctz(rest);
    const other = branch.content(lane);
    // The two sides take turns to be opened, which keeps them alike in size.
    if (!isLeaf(child)) pairAcross(query, other, branch.box(lane), branch.layersAt(lane), Branch.of(child), ALL_LANES);
    else if (!isLeaf(other)) pairAcross(query, child, box, layers, Branch.of(other), ALL_LANES);
    else pairLeaves(query, Leaf.of(other), Leaf.of(child), box);
  }
}

export function listPairs(query: PairQuery, branch: Branch): void {
  for (let lanes = branch.filledLanes; lanes; lanes &= lanes - 1) {
    const child = branch.content(ctz(lanes));
    const box = branch.box(ctz(lanes));
    const layers = branch.layersAt(ctz(lanes));
    if (!query.isFiltered || query.partnersOf(layers) & layers) {
      if (isLeaf(child)) pairWithinLeaf(query, Leaf.of(child));
      else listPairs(query, Branch.of(child));
    }
    pairAcross(query, child, box, layers, branch, lanes & (lanes - 1));
  }
}
