// The state of a search over blocks: the g-costs on the borders that it has reached, and which blocks are open.

import { create, free } from '../../common/heap';
import { Rect } from '../map/rect';
import { BlockTable } from '../profile/block-tables';
import { BLOCK_PITCH, BLOCK_SIDE, Blocks, SIDE_COUNT } from '../profile/blocks';
import { UNREACHED } from './labels';
import { LocalSearch } from './local-search';
import { ABSENT, NodePool } from './node-pool';
import { Path } from './path';
import { Search } from './search';

/** In the open list it marks a block's index. A seed is there by the index of its label. */
export const IS_BLOCK: i32 = 1 << 30;

const COST_BYTES: i32 = BLOCK_SIDE * sizeof<f64>();

@unmanaged
export class BorderNode {
  border: i32;
  /** One of the blocks beside it, and which of that one's sides it is. */
  column: u16;
  row: u16;
  side: i64;
  // The g-costs of its 16 tiles as doubles, and then their estimates as floats. Each is read as one array.
  costs0: v128;
  costs1: v128;
  costs2: v128;
  costs3: v128;
  costs4: v128;
  costs5: v128;
  costs6: v128;
  costs7: v128;
  estimates0: v128;
  estimates1: v128;
  estimates2: v128;
  estimates3: v128;

  @inline get costs(): usize {
    return changetype<usize>(this) + offsetof<BorderNode>('costs0');
  }

  @inline get estimates(): usize {
    return changetype<usize>(this) + offsetof<BorderNode>('estimates0');
  }

  @inline cost(lane: i32): f64 {
    return load<f64>(this.costs + lane * sizeof<f64>());
  }

  @inline estimate(lane: i32): f64 {
    return load<f32>(this.estimates + lane * sizeof<f32>());
  }
}

@unmanaged
export class BlockNode {
  block: i32;
  column: u16;
  row: u16;
  /** The least g-cost plus estimate among the pending ports. */
  priority: f64;
  /** Per side, the index of its border's node, or ABSENT. */
  borders: v128;
  /** The ports that have been improved from outside, and whose costs have not yet been carried across the block. */
  pending: u64;
  /** The ports whose costs have ever been. */
  sources: u64;
  hasStart: bool;
  hasGoal: bool;
  hasAvoided: bool;
  padding: u32;

  @inline borderIndex(side: i32): i32 {
    return load<i32>(changetype<usize>(this) + side * sizeof<i32>(), offsetof<BlockNode>('borders'));
  }

  @inline setBorderIndex(side: i32, index: i32): void {
    store<i32>(changetype<usize>(this) + side * sizeof<i32>(), index, offsetof<BlockNode>('borders'));
  }

  @inline get bounds(): Rect {
    return Blocks.boundsOf(this.column, this.row);
  }

  @inline xOf(port: i32): i32 {
    return i32(this.column) * BLOCK_PITCH + Blocks.portX(port);
  }

  @inline yOf(port: i32): i32 {
    return i32(this.row) * BLOCK_PITCH + Blocks.portY(port);
  }
}

/** What searching by blocks adds to the state of a search. */
@unmanaged
export class BlockSearch {
  search: Search;
  local: LocalSearch;
  blocks: NodePool<BlockNode>;
  borders: NodePool<BorderNode>;
  start: i32;
  /** Each expansion of a block earns one, and one of a block with avoided tiles costs more. */
  avoidCredit: i32;
  /** The best path's way through its last block, backward. Its cost is the g-cost where that way begins. */
  approach: Path;

  static create(search: Search, local: LocalSearch): BlockSearch {
    const state = create<BlockSearch>();
    state.search = search;
    state.local = local;
    state.approach = create<Path>();
    state.blocks = create<NodePool<BlockNode>>();
    state.borders = create<NodePool<BorderNode>>();
    return state;
  }

  destroy(): void {
    this.approach.destroy();
    this.borders.destroy();
    this.blocks.destroy();
    free(this);
  }

  /** Whether so many of its blocks have had avoided tiles that going step by step would be quicker. */
  @inline get hasGivenUp(): bool {
    return this.avoidCredit < 0;
  }

  /** Makes room for the nodes that one expansion can add. */
  @inline reserve(): void {
    this.blocks.reserve(SIDE_COUNT + 1);
    this.borders.reserve(SIDE_COUNT);
  }

  @inline private static keyOf(column: i32, row: i32): i32 {
    return (row << 12) + column;
  }

  @inline tableOf(node: BlockNode): BlockTable {
    const profile = this.search.profile;
    return profile.tables.of(profile, node.column, node.row, this.local.tableScratch);
  }

  findBlock(column: i32, row: i32): BlockNode | null {
    const index = this.blocks.indexOf(BlockSearch.keyOf(column, row));
    return index === ABSENT ? null : this.blocks.at(index);
  }

  /** The index of a block's node, which is added if there is none. */
  blockIndexAt(column: i32, row: i32): i32 {
    const count = this.blocks.count;
    const index = this.blocks.findOrAdd(BlockSearch.keyOf(column, row));
    if (index < count) return index;
    const node = this.blocks.at(index);
    const avoided = this.search.avoided;
    node.column = u16(column);
    node.row = u16(row);
    node.priority = Infinity;
    node.borders = i32x4.splat(ABSENT);
    node.pending = node.sources = 0;
    node.hasStart = false;
    node.hasGoal = this.search.goal.overlaps(node.bounds);
    node.hasAvoided = avoided ? avoided.hasWallIn(this.search.profile.clip(node.bounds)) : false;
    return index;
  }

  /** The node of a side's border, which is added if there is none. */
  @inline borderOf(node: BlockNode, side: i32): BorderNode {
    if (node.borderIndex(side) === ABSENT) this.linkBorder(node, side);
    return this.borders.at(node.borderIndex(side));
  }

  /** The port's side must have a node. */
  @inline costAt(node: BlockNode, port: i32): f64 {
    return this.borders.at(node.borderIndex(port >> 4)).cost(port & 15);
  }

  private linkBorder(node: BlockNode, side: i32): void {
    const count = this.borders.count;
    const index = this.borders.findOrAdd(Blocks.borderOf(this.search.profile, node.column, node.row, side));
    node.setBorderIndex(side, index);
    if (index < count) return;
    const border = this.borders.at(index);
    border.column = node.column;
    border.row = node.row;
    border.side = side;
    for (let at = 0; at < COST_BYTES; at += 16) v128.store(border.costs + at, f64x2.splat(UNREACHED));
    this.estimate(border);
  }

  @inline estimate(border: BorderNode): void {
    const search = this.search;
    search.heuristic.estimateSide(search.profile, border.column, border.row, i32(border.side), border.estimates);
  }

  /** Has the local search start on a block, from some of its ports. */
  enterLocally(node: BlockNode, ports: u64): LocalSearch {
    const local = this.local;
    local.enter(this.search, node.bounds);
    for (; ports; ports &= ports - 1) {
      const port = i32(ctz(ports));
      local.addSource(this.search.profile.tileAt(node.xOf(port), node.yOf(port)), this.costAt(node, port));
    }
    return local;
  }
}
