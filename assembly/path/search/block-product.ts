// Carries g-costs across one block, to its ports and its terminals: by a min-plus product with its table, or by a flood
// of its tiles. `block-search.ts` tells when.
//
// G-costs are doubles, because a long path needs them. The product is in floats, relative to one of its ports.

import { Lanes } from '../../common/lanes';
import { Directions } from '../map/directions';
import { BlockTable, ROW_BYTES } from '../profile/block-tables';
import { BLOCK_SIDE, Blocks, PORT_COUNT, SIDE_BYTES, SIDE_COUNT } from '../profile/blocks';
import { BlockNode, BlockSearch, BorderNode, IS_BLOCK } from './block-nodes';
import { crossLinks } from './crossing';
import { Search } from './search';

/** A cost must fall by this share of the cheapest step to count as lower. Less may be only rounding. */
const TOLERANCE: f64 = 2e-5;
/** The ports of one product differ in g-cost by no more than so many of the cheapest step, so that floats will do. */
const MAX_SPREAD: f64 = 256;
/** Twice the rounding of a float. With it, no port's g-cost is rounded down. */
const ROUND_UP: f64 = 1.2e-7;

const SIDE_PORTS: i32 = (1 << BLOCK_SIDE) - 1;
/** A source of the product: the address of its row, and as a float its g-cost less the base. */
export const ENTRY_BYTES: usize = 8;

class Ports {
  @inline static onSide(ports: u64, side: i32): i32 {
    return i32(ports >> (side * BLOCK_SIDE)) & SIDE_PORTS;
  }
}

/** Writes an entry for each pending port whose g-cost is near `base`, and returns those ports. */
export function listSources(state: BlockSearch, node: BlockNode, table: BlockTable, base: f64, entries: usize): u64 {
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

export function crossByTable(
  state: BlockSearch,
  node: BlockNode,
  table: BlockTable,
  entries: usize,
  entriesEnd: usize,
  base: f64,
): void {
  for (let side = 0; side < SIDE_COUNT; side++) {
    if (Ports.onSide(table.openPorts, side)) crossToSide(state, node, table, side, entries, entriesEnd, base);
  }
  for (let terminal = PORT_COUNT; terminal < table.terminalEnd; terminal++) {
    let least = f32x4.splat(Infinity);
    for (let entry = entries; entry < entriesEnd; entry += ENTRY_BYTES) {
      const across = v128.load32_splat(table.toTerminal(load<usize>(entry), terminal));
      least = f32x4.pmin(least, f32x4.add(v128.load32_splat(entry, sizeof<usize>()), across));
    }
    reachTerminal(state.search, table, terminal, base + f32x4.extract_lane(least, 0));
  }
}

/** The min-plus product, for the ports of one side. */
function crossToSide(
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

/** The local search must have its sources. */
export function crossByTiles(state: BlockSearch, node: BlockNode, table: BlockTable): void {
  const profile = state.search.profile;
  const local = state.local;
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
  for (let terminal = PORT_COUNT; terminal < table.terminalEnd; terminal++) {
    reachTerminal(state.search, table, terminal, local.tree.costOf(table.tileOf(terminal)));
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
  search.tree.open.insert(index | IS_BLOCK, beyond.priority);
}

/** Labels a terminal that has been walked to, and crosses its links. */
function reachTerminal(search: Search, table: BlockTable, terminal: i32, cost: f64): void {
  if (cost > search.bound) return;
  search.tree.sparse.reserve(1);
  const label = search.tree.sparse.of(table.tileOf(terminal));
  if (cost + TOLERANCE * table.leastCost >= label.cost) return;
  label.set(cost, 0);
  crossLinks(search, table.tileOf(terminal), cost, false);
}
