import { Rect, Rects } from '../map/rect';
import { Blocks, PORT_COUNT } from '../profile/blocks';
import { retraceSteps } from './a-star';
import { BlockNode, BlockSearch, IS_BLOCK } from './block-nodes';
import { crossByTable, crossByTiles, ENTRY_BYTES, listSources } from './block-product';
import { crossLinks } from './crossing';
import { SOURCE, UNREACHED } from './labels';
import { ABSENT } from './node-pool';
import { NO_NODE } from './open-list';
import { PackedPoints } from './path';
import { Search } from './search';

/** An expansion of a block takes about as long as this many of a tile, and counts as that. */
const BLOCK_EXPANSIONS: i32 = 16;
/** A block with avoided tiles needs a flood. That pays while fewer than one in so many has any, after a few free ones. */
const AVOID_PENALTY: i32 = 2;
const FREE_AVOID_CREDIT: i32 = 10;
/** In mean costs of a tile. */
const BUCKET_WIDTH: f64 = 0.1;
/** In steps. Costly ground elsewhere must not widen a bucket so far that cheap blocks are expanded over and over. */
const MAX_BUCKET_WIDTH: f64 = 4;
/** The tree must be clear. */
export function beginBlocks(state: BlockSearch, x: i32, y: i32): void {
  const search = state.search;
  const profile = search.profile;
  state.start = profile.tileAt(x, y);
  state.avoidCredit = FREE_AVOID_CREDIT;
  state.blocks.clear();
  state.borders.clear();
  search.tree.sparse.reserve(1);
  search.tree.sparse.of(state.start).set(0, SOURCE);
  requeueBlocks(state, search.heuristic.estimateAt(profile, state.start));
}

/** Returns false if it has paused or given up. */
export function runBlocks(state: BlockSearch): bool {
  const search = state.search;
  const open = search.tree.open;
  while (true) {
    const entry = open.pop();
    if (entry === NO_NODE) break;
    let index = entry & ~IS_BLOCK;
    if (entry & IS_BLOCK ? !isBlockDue(state, index) : !isSeedDue(search, index)) continue;
    if (!search.mayExpand(entry)) return false;
    search.expansions += BLOCK_EXPANSIONS - 1;
    state.reserve();
    if (entry & IS_BLOCK) expandBlock(state, index);
    else index = expandSeed(state, index);
    state.avoidCredit += 1 - AVOID_PENALTY * i32(state.blocks.at(index).hasAvoided);
    if (state.hasGivenUp) return false;
  }
  return true;
}

function isBlockDue(state: BlockSearch, index: i32): bool {
  const priority = state.blocks.at(index).priority;
  return priority <= state.search.bound && state.search.tree.open.isDue(priority);
}

function isSeedDue(search: Search, index: i32): bool {
  const seed = search.tree.sparse.at(index);
  if (!seed.label.isSource || seed.label.isExpanded) return false;
  return seed.label.cost + search.heuristic.estimateAt(search.profile, seed.tile) <= search.bound;
}

/** Carries the pending ports across a block. */
function expandBlock(state: BlockSearch, index: i32): void {
  const node = state.blocks.at(index);
  const table = state.tableOf(node);
  const pending = node.pending & table.openPorts;
  const base = pending ? state.costAt(node, i32(ctz(pending))) : 0;
  // The scratch is free again.
  const entries = state.local.tableScratch;
  const sources = listSources(state, node, table, base, entries);
  node.sources |= sources;
  node.pending = pending & ~sources;
  if (node.pending) state.search.tree.open.insert(index | IS_BLOCK, node.priority);
  else node.priority = Infinity;
  if (!sources) return;

  if (node.hasAvoided || node.hasGoal) state.enterLocally(node, sources);
  if (node.hasAvoided) crossByTiles(state, node, table);
  else crossByTable(state, node, table, entries, entries + usize(popcnt(sources)) * ENTRY_BYTES, base);
  if (node.hasGoal) approachGoal(state);
}

/** Carries a seed's g-cost across a block that holds it, and returns the index of that. */
function expandSeed(state: BlockSearch, seedIndex: i32): i32 {
  const search = state.search;
  const profile = search.profile;
  const seed = search.tree.sparse.at(seedIndex);
  const tile = seed.tile;
  const cost = seed.label.cost;
  seed.label.markExpanded();
  const holder = Blocks.over(profile, Rects.ofTile(profile.xOf(tile), profile.yOf(tile)));
  const index = state.blockIndexAt(Rects.left(holder), Rects.top(holder));
  const node = state.blocks.at(index);
  const table = state.tableOf(node);
  const terminal = table.terminalOn(tile);
  if (tile === state.start) node.hasStart = true;

  state.enterLocally(node, 0).addSource(tile, cost);
  if (terminal === table.terminalEnd || node.hasAvoided) {
    crossByTiles(state, node, table);
  } else {
    const entry = state.local.tableScratch;
    store<usize>(entry, table.rowOfTerminal(terminal));
    store<f32>(entry, 0, sizeof<usize>());
    crossByTable(state, node, table, entry, entry + ENTRY_BYTES, cost);
  }
  if (terminal !== table.terminalEnd) crossLinks(search, tile, cost, false);
  if (node.hasGoal) approachGoal(state);
  return index;
}

/** The local search must have its sources. */
function approachGoal(state: BlockSearch): void {
  const search = state.search;
  const local = state.local;
  const isFound = local.run(search.goal, search.heuristic, search.bound);
  search.expansions += local.expansions;
  if (!isFound || !search.arrive(local.end, local.bestCost)) return;
  const approach = state.approach;
  approach.beginAt(search.profile, local.end);
  retraceSteps(local, approach);
  approach.cost = local.tree.costOf(PackedPoints.tile(search.profile, approach.head));
  approach.push(approach.head);
}

/** Has every reached port of a block carried across it again. */
function reopen(state: BlockSearch, node: BlockNode): void {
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

/** Queues every block with pending ports and every seed anew, by the heuristic as it is now. */
export function requeueBlocks(state: BlockSearch, least: f64): void {
  const search = state.search;
  const meanCost = search.profile.map.histogram.meanCost;
  search.beginQueue(min(BUCKET_WIDTH * meanCost, MAX_BUCKET_WIDTH * search.heuristic.stepCost), least);
  for (let index = 0; index < state.borders.count; index++) state.estimate(state.borders.at(index));
  for (let index = 0; index < state.blocks.count; index++) {
    const node = state.blocks.at(index);
    node.priority = Infinity;
    for (let rest = node.pending; rest; rest &= rest - 1) {
      const port = i32(ctz(rest));
      const border = state.borders.at(node.borderIndex(port >> 4));
      node.priority = min(node.priority, border.cost(port & 15) + border.estimate(port & 15));
    }
    if (node.priority < Infinity) search.tree.open.insert(index | IS_BLOCK, node.priority);
  }
  for (let index = 0; index < search.tree.sparse.count; index++) {
    const seed = search.tree.sparse.at(index);
    if (!seed.label.isSource) continue;
    seed.label.reopen();
    search.tree.open.insert(index, seed.label.cost + search.heuristic.estimateAt(search.profile, seed.tile));
  }
}
