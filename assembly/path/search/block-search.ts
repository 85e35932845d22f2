// A* over whole blocks, for weighted ground: Block A* (Yap, Burch, Holte and Schaeffer, 2011), with a table of its own
// for each block. It is exact, because a table holds the true cheapest costs between a block's ports.
//
// G-costs are kept only on the borders of blocks. The open list holds blocks, each by the best of its pending ports:
// those that a neighbour has improved. Expanding a block is a min-plus product of those ports' g-costs with its table,
//
//     g[to] = min(g[to], g[from] + table[from][to])     for each pending `from` and all 64 `to`,
//
// after which the improved ports are pending in the blocks beyond. Tables know nothing of the start, the goal or the
// avoided tiles, so the blocks that hold those also get a local search.
//
// G-costs are doubles, because a long path needs them. The product is in floats, relative to one of its ports.

import { Lanes } from '../../common/lanes';
import { Directions } from '../map/directions';
import { Rect, Rects } from '../map/rect';
import { BlockTable, ROW_BYTES } from '../profile/block-tables';
import { BLOCK_SIDE, Blocks, PORT_COUNT, SIDE_BYTES, SIDE_COUNT } from '../profile/blocks';
import { retraceSteps } from './a-star';
import { BlockNode, BlockSearch, BorderNode } from './block-nodes';
import { UNREACHED } from './labels';
import { ABSENT } from './node-pool';
import { NO_NODE } from './open-list';
import { PackedPoints } from './path';

/** An expansion of a block takes about as long as this many of a tile, and counts as that. */
const BLOCK_EXPANSIONS: i32 = 16;
/** A block with avoided tiles needs a flood. That pays while fewer than one in so many has any, after a few free ones. */
const AVOID_PENALTY: i32 = 2;
const FREE_AVOID_CREDIT: i32 = 10;
/** In mean costs of a tile. */
const BUCKET_WIDTH: f64 = 0.1;
/** In steps. Costly ground elsewhere must not widen a bucket so far that cheap blocks are expanded over and over. */
const MAX_BUCKET_WIDTH: f64 = 4;
/** A cost must fall by this share of the cheapest step to count as lower. Less may be only rounding. */
const TOLERANCE: f64 = 2e-5;
/** The ports of one product differ in g-cost by no more than so many of the cheapest step, so that floats will do. */
const MAX_SPREAD: f64 = 256;
/** Twice the rounding of a float. With it, no port's g-cost is rounded down. */
const ROUND_UP: f64 = 1.2e-7;

const SIDE_PORTS: i32 = (1 << BLOCK_SIDE) - 1;
/** A source of the product: the address of its row, and as a float its g-cost less the base. */
const ENTRY_BYTES: usize = 8;

/** The tree must be clear. */
export function beginBlocks(state: BlockSearch, x: i32, y: i32): void {
  const search = state.search;
  const profile = search.profile;
  const holder = Blocks.over(profile, Rects.ofTile(x, y));
  state.start = profile.tileAt(x, y);
  state.avoidCredit = FREE_AVOID_CREDIT;
  state.blocks.clear();
  state.borders.clear();
  state.reserve();
  const node = state.blocks.at(state.blockIndexAt(Rects.left(holder), Rects.top(holder)));
  node.hasStart = node.isStartPending = true;
  requeueBlocks(state, search.heuristic.estimateAt(profile, state.start));
}

/** Returns false if it has paused or given up. */
export function runBlocks(state: BlockSearch): bool {
  const search = state.search;
  const open = search.tree.open;
  for (let index = open.pop(); index !== NO_NODE; index = open.pop()) {
    const priority = state.blocks.at(index).priority;
    if (priority > search.bound || !open.isDue(priority)) continue;
    if (!search.mayExpand(index)) return false;
    search.expansions += BLOCK_EXPANSIONS - 1;
    state.reserve();
    expand(state, index);
    state.avoidCredit += 1 - AVOID_PENALTY * i32(state.blocks.at(index).hasAvoided);
    if (state.hasGivenUp) return false;
  }
  return true;
}

/** Carries the pending ports across a block. */
function expand(state: BlockSearch, index: i32): void {
  const search = state.search;
  const node = state.blocks.at(index);
  const table = search.profile.tables.of(search.profile, node.column, node.row, state.local.tableScratch);
  const pending = node.pending & table.openPorts;
  const base = pending ? state.costAt(node, i32(ctz(pending))) : 0;
  // The scratch is free again.
  const entries = state.local.tableScratch;
  const sources = listSources(state, node, table, base, entries);
  const entriesEnd = entries + usize(popcnt(sources)) * ENTRY_BYTES;
  node.sources |= sources;
  node.pending = pending & ~sources;
  if (node.pending) search.tree.open.insert(index, node.priority);
  else node.priority = Infinity;

  const includesStart = node.isStartPending;
  node.isStartPending = false;
  if (!sources && !includesStart) return;
  if (includesStart || node.hasAvoided) {
    crossByTiles(state, node, table, sources, includesStart);
  } else {
    for (let side = 0; side < SIDE_COUNT; side++) {
      if (Ports.onSide(table.openPorts, side)) crossByTable(state, node, table, side, entries, entriesEnd, base);
    }
  }
  if (node.hasGoal) approachGoal(state, index, sources, includesStart);
}

function approachGoal(state: BlockSearch, index: i32, sources: u64, includesStart: bool): void {
  const search = state.search;
  const local = state.enterLocally(state.blocks.at(index), sources, includesStart);
  const isFound = local.run(search.goal, search.heuristic, search.bound);
  search.expansions += local.expansions;
  if (!isFound || !search.arrive(local.end, local.bestCost)) return;
  const approach = state.approach;
  approach.beginAt(search.profile, local.end);
  retraceSteps(local, approach);
  approach.cost = local.tree.costOf(PackedPoints.tile(search.profile, approach.head));
  approach.push(approach.head);
}

class Ports {
  @inline static onSide(ports: u64, side: i32): i32 {
    return i32(ports >> (side * BLOCK_SIDE)) & SIDE_PORTS;
  }
}

/** Writes an entry for each pending port whose g-cost is near `base`, and returns those ports. */
function listSources(state: BlockSearch, node: BlockNode, table: BlockTable, base: f64, entries: usize): u64 {
  const maxSpread = MAX_SPREAD * table.leastCost;
  let sources = node.pending & table.openPorts;
  for (let rest = sources; rest; rest &= rest - 1) {
    const port = i32(ctz(rest));
    const offset = state.costAt(node, port) - base;
    if (abs(offset) > maxSpread) {
      sources &= ~(u64(1) << port);
      continue;
    }
    store<usize>(entries, table.rowOf(port));
    table.prefetch(port);
    store<f32>(entries, f32(offset + abs(offset) * ROUND_UP), sizeof<usize>());
    entries += ENTRY_BYTES;
  }
  return sources;
}

/** The min-plus product, for the ports of one side. */
function crossByTable(
  state: BlockSearch,
  node: BlockNode,
  table: BlockTable,
  side: i32,
  entries: usize,
  entriesEnd: usize,
  base: f64,
): void {
  const border = state.borderOf(node, side);
  let a = f32x4.splat(Infinity);
  let b = a;
  let c = a;
  let d = a;
  for (let entry = entries; entry < entriesEnd; entry += ENTRY_BYTES) {
    const row = load<usize>(entry) + side * SIDE_BYTES;
    const cost = v128.load32_splat(entry, sizeof<usize>());
    a = f32x4.pmin(a, f32x4.add(cost, v128.load(row)));
    b = f32x4.pmin(b, f32x4.add(cost, v128.load(row, 16)));
    c = f32x4.pmin(c, f32x4.add(cost, v128.load(row, 32)));
    d = f32x4.pmin(d, f32x4.add(cost, v128.load(row, 48)));
  }

  const bases = f64x2.splat(base);
  const tolerance = f64x2.splat(TOLERANCE * table.leastCost);
  const improved =
    Lowering.ofFour(border, 0, a, bases, tolerance) |
    Lowering.ofFour(border, 4, b, bases, tolerance) |
    Lowering.ofFour(border, 8, c, bases, tolerance) |
    Lowering.ofFour(border, 12, d, bases, tolerance);
  if (!improved) return;

  // A port that is reached as cheaply by a step along the border need not be pending. Its neighbour's row covers it.
  const steps = table.stepsAlong(side);
  const undominated =
    Dominance.escapes(steps, a, a, b) |
    (Dominance.escapes(steps + 16, a, b, c) << 4) |
    (Dominance.escapes(steps + 32, b, c, d) << 8) |
    (Dominance.escapes(steps + 48, c, d, d) << 12);
  passOn(state, node, side, improved, undominated);
}

class Dominance {
  /** Which of four costs are lower than any way by a step from beside them. */
  @inline static escapes(steps: usize, before: v128, costs: v128, after: v128): i32 {
    const share = f32x4.splat(f32(1 - TOLERANCE));
    const forward = f32x4.add(v128.shuffle<f32>(before, costs, 3, 4, 5, 6), f32x4.mul(v128.load(steps), share));
    const backward = f32x4.add(
      v128.shuffle<f32>(costs, after, 1, 2, 3, 4),
      f32x4.mul(v128.load(steps, ROW_BYTES), share),
    );
    return Lanes.below(costs, f32x4.pmin(forward, backward));
  }
}

/** Lowers the g-costs of a border, and tells which fell, as one bit per tile. */
class Lowering {
  @inline static ofFour(border: BorderNode, lane: i32, costs: v128, base: v128, tolerance: v128): i32 {
    const low = f64x2.add(base, f64x2.promote_low_f32x4(costs));
    const high = f64x2.add(base, f64x2.promote_low_f32x4(v128.shuffle<f32>(costs, costs, 2, 3, 2, 3)));
    return Lowering.ofTwo(border, lane, low, tolerance) | Lowering.ofTwo(border, lane + 2, high, tolerance);
  }

  @inline private static ofTwo(border: BorderNode, lane: i32, costs: v128, tolerance: v128): i32 {
    const at = border.costs + lane * sizeof<f64>();
    const isLower = f64x2.lt(f64x2.add(costs, tolerance), v128.load(at));
    v128.store(at, v128.bitselect(costs, v128.load(at), isLower));
    return i64x2.bitmask(isLower) << lane;
  }
}

function crossByTiles(state: BlockSearch, node: BlockNode, table: BlockTable, sources: u64, includesStart: bool): void {
  const profile = state.search.profile;
  const local = state.enterLocally(node, sources, includesStart);
  local.flood();
  state.search.expansions += local.expansions;
  for (let side = 0; side < SIDE_COUNT; side++) {
    if (!Ports.onSide(table.openPorts, side)) continue;
    const border = state.borderOf(node, side);
    let improved = 0;
    for (let lane = 0, port = side * BLOCK_SIDE; lane < BLOCK_SIDE; lane++, port++) {
      if (!table.isOpen(port)) continue;
      const cost = local.tree.costOf(profile.tileAt(node.xOf(port), node.yOf(port)));
      if (cost + TOLERANCE * table.leastCost >= border.cost(lane)) continue;
      store<f64>(border.costs + lane * sizeof<f64>(), cost);
      improved |= 1 << lane;
    }
    if (improved) passOn(state, node, side, improved, SIDE_PORTS);
  }
}

/** Makes those improved tiles of a side that are `undominated` pending in the block beyond it. */
function passOn(state: BlockSearch, node: BlockNode, side: i32, improved: i32, undominated: i32): void {
  const search = state.search;
  const fresh = improved & undominated;
  node.pending &= ~(u64(improved) << (side * BLOCK_SIDE));
  const column = i32(node.column) + Directions.stepX(2 * side);
  const row = i32(node.row) + Directions.stepY(2 * side);
  if (u32(column) >= u32(Blocks.across(search.profile)) || u32(row) >= u32(Blocks.down(search.profile))) return;

  const border = state.borders.at(node.borderIndex(side));
  let priority = f64x2.splat(Infinity);
  for (let rest = fresh; rest; rest &= rest - 1) {
    priority = f64x2.pmin(priority, f64x2.splat(border.cost(ctz(rest)) + border.estimate(ctz(rest))));
  }
  const index = state.blockIndexAt(column, row);
  const beyond = state.blocks.at(index);
  beyond.setBorderIndex(Blocks.opposite(side), node.borderIndex(side));
  const shift = Blocks.opposite(side) * BLOCK_SIDE;
  beyond.pending = (beyond.pending & ~(u64(improved) << shift)) | (u64(fresh) << shift);
  if (f64x2.extract_lane(priority, 0) >= beyond.priority) return;
  beyond.priority = f64x2.extract_lane(priority, 0);
  search.tree.open.insert(index, beyond.priority);
}

/** Has every reached port of a block carried across it again. */
function reopen(state: BlockSearch, node: BlockNode): void {
  node.isStartPending = node.hasStart;
  for (let port = 0; port < PORT_COUNT; port++) {
    if (node.borderIndex(port >> 4) !== ABSENT && state.costAt(node, port) !== UNREACHED)
      node.pending |= u64(1) << port;
  }
}

/** Has the blocks that hold some places expanded again. */
export function reopenBlocks(state: BlockSearch, places: Rect): void {
  const blocks = Blocks.over(state.search.profile, places);
  for (let row = Rects.top(blocks); row <= Rects.bottom(blocks); row++) {
    for (let column = Rects.left(blocks); column <= Rects.right(blocks); column++) {
      const node = state.findBlock(column, row);
      if (node) reopen(state, node);
    }
  }
}

/** Queues every block with pending ports anew, by the heuristic as it is now. */
export function requeueBlocks(state: BlockSearch, least: f64): void {
  const search = state.search;
  const meanCost = search.profile.map.histogram.meanCost;
  search.beginQueue(min(BUCKET_WIDTH * meanCost, MAX_BUCKET_WIDTH * search.heuristic.stepCost), least);
  for (let index = 0; index < state.borders.count; index++) state.estimate(state.borders.at(index));
  for (let index = 0; index < state.blocks.count; index++) {
    const node = state.blocks.at(index);
    node.priority = node.isStartPending ? least : Infinity;
    for (let rest = node.pending; rest; rest &= rest - 1) {
      const port = i32(ctz(rest));
      const border = state.borders.at(node.borderIndex(port >> 4));
      node.priority = min(node.priority, border.cost(port & 15) + border.estimate(port & 15));
    }
    if (node.priority < Infinity) search.tree.open.insert(index, node.priority);
  }
}
