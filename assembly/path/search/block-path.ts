// Turns the result of a search over blocks into steps. Neither parents nor directions are stored. Going back from the
// goal, the port before each is the one whose g-cost and table entry add up to its own. The hop between them is mostly
// one of the two ways with a single bend, and is otherwise found by a local search.

import { Rects } from '../map/rect';
import { BlockTable } from '../profile/block-tables';
import { BLOCK_PITCH, Blocks } from '../profile/blocks';
import { retraceSteps } from './a-star';
import { BlockNode, BlockSearch } from './block-nodes';
import { Jumps } from './jump-rules';
import { TIE } from './labels';
import { chooseCorner, NO_CORNER } from './lines';
import { PackedPoints, Path } from './path';

/** A table's costs are sums of floats, and right to this share. */
const PRECISION: f64 = 1.5e-5;
/** What `retraceHop` gives when there is no way back, which only an edit can bring about. */
const NO_WAY: f64 = -1;

/** Lays a path back from the goal to the start. Returns false if an edit has broken it. */
export function retraceBlocks(state: BlockSearch, path: Path): bool {
  const profile = state.search.profile;
  const approach = state.approach;
  for (let index = 1; index < approach.length; index++) path.retraceTo(approach[index]);
  let cost = approach.cost;
  while (cost !== NO_WAY && profile.tileAt(path.x, path.y) !== state.start) cost = retraceHop(state, cost, path);
  return cost !== NO_WAY;
}

function tableOf(state: BlockSearch, node: BlockNode): BlockTable {
  const profile = state.search.profile;
  return profile.tables.of(profile, node.column, node.row, state.local.tableScratch);
}

/** Goes back from a tile on a border, whose g-cost is `cost`, across one block. Returns the g-cost there. */
function retraceHop(state: BlockSearch, cost: f64, path: Path): f64 {
  const blocks = Blocks.over(state.search.profile, Rects.ofTile(path.x, path.y));
  // Looking through a table is cheaper than a local search, so every table gets its turn first.
  for (let byTiles = 0; byTiles <= 1; byTiles++) {
    for (let row = Rects.top(blocks); row <= Rects.bottom(blocks); row++) {
      for (let column = Rects.left(blocks); column <= Rects.right(blocks); column++) {
        const node = state.findBlock(column, row);
        if (!node || (byTiles ? !node.hasStart && !node.hasAvoided : node.hasAvoided)) continue;
        const before = byTiles ? retraceByTiles(state, node, cost, path) : retraceByTable(state, node, cost, path);
        if (before !== NO_WAY) return before;
      }
    }
  }
  return NO_WAY;
}

/** A block's sources, without those on the tile that the path has got back to. */
function sourcesElsewhere(node: BlockNode, path: Path): u64 {
  const x = path.x - i32(node.column) * BLOCK_PITCH;
  const y = path.y - i32(node.row) * BLOCK_PITCH;
  return node.sources & ~Blocks.portsAt(x, y);
}

function retraceByTiles(state: BlockSearch, node: BlockNode, cost: f64, path: Path): f64 {
  const profile = state.search.profile;
  const table = tableOf(state, node);
  const maxCost = cost * TIE + PRECISION * table.leastCost;
  const start = PackedPoints.of(profile.xOf(state.start), profile.yOf(state.start));
  if (node.hasStart && retraceBend(state, start, maxCost, path)) return 0;
  const local = state.enterLocally(
    node,
    node.hasAvoided ? sourcesElsewhere(node, path) & table.openPorts : 0,
    node.hasStart,
  );
  if (!local.findTile(path.x, path.y, table.leastCost, maxCost)) return NO_WAY;
  retraceSteps(local, path);
  return local.tree.costOf(PackedPoints.tile(profile, path.head));
}

function retraceByTable(state: BlockSearch, node: BlockNode, cost: f64, path: Path): f64 {
  const table = tableOf(state, node);
  const to = i32(ctz(Blocks.portsAt(path.x - i32(node.column) * BLOCK_PITCH, path.y - i32(node.row) * BLOCK_PITCH)));
  let from = 0;
  let least: f64 = Infinity;
  for (let rest = sourcesElsewhere(node, path) & table.openPorts; rest; rest &= rest - 1) {
    const port = i32(ctz(rest));
    const total = state.costAt(node, port) + table.cost(port, to);
    if (total >= least) continue;
    least = total;
    from = port;
  }
  if (least === Infinity || least > cost + PRECISION * table.cost(from, to)) return NO_WAY;

  const maxCost = table.cost(from, to) * (1 + PRECISION);
  const point = PackedPoints.of(node.xOf(from), node.yOf(from));
  if (!retraceBend(state, point, maxCost, path)) {
    const local = state.enterLocally(node, 0, false);
    local.addSource(PackedPoints.tile(local.profile, point), 0);
    if (!local.findTile(path.x, path.y, table.leastCost, maxCost)) return NO_WAY;
    retraceSteps(local, path);
  }
  return state.costAt(node, from);
}

/** Goes back to a point with at most one bend, if that costs no more than `maxCost`. Returns whether it did. */
function retraceBend(state: BlockSearch, point: u32, maxCost: f64, path: Path): bool {
  const profile = state.search.profile;
  const corner = chooseCorner(
    profile,
    state.search.avoided,
    point,
    Jumps.corner(profile, point, path.head),
    path.head,
    maxCost,
  );
  if (corner === NO_CORNER) return false;
  path.retraceTo(corner);
  path.retraceTo(point);
  return true;
}
