import type { Point } from 'wayfield';
import { PITCH } from './block-flood.ts';
import { BlockTables, BORDER, firstHolding } from './block-tables.ts';
import type { BucketSearch } from './bucket-search.ts';
import type { Heuristic } from './heuristic.ts';
import { HopUnpacker } from './hop-unpacker.ts';
import { HeapQueue } from './queues.ts';
import { type SearchTree, UNSEEN } from './search-tree.ts';
import type { TileMap } from './tile-map.ts';

/** A query must span more tiles than this, which also puts its ends in different blocks. */
const SHORT_TRIP = 2 * PITCH;
/** In place of a block: the tile was reached straight from the start. */
const FROM_START = -1;

/**
 * Block A* (Yap, Burch, Holte and Schaeffer, 2011). The heap holds blocks, keyed by the least estimated total of their
 * border tiles that have improved. Expanding one is a min-plus product of those tiles with its table.
 */
export class BlockSearch {
  readonly tables: BlockTables;
  private readonly unpacker: HopUnpacker;
  private readonly queue = new HeapQueue();
  /** Per tile: the cheapest way found so far, and the block that it last crossed. */
  private readonly costs: Int32Array;
  private readonly crossed: Int32Array;
  private readonly touchedTiles: number[] = [];
  /** Per block: its key in the heap, and the costs of its border when it was last expanded. */
  private readonly keys: Int32Array;
  private readonly expanded: Int32Array;
  private readonly isTouched: Uint8Array;
  private readonly touchedBlocks: number[] = [];
  /** Per border tile of the block at hand. */
  private readonly border = new Int32Array(BORDER);
  private readonly sources = new Int32Array(BORDER);
  private readonly toGoal = new Int32Array(BORDER);
  /** The cheapest whole way found so far, and its last border tile. */
  private best = UNSEEN;
  private lastTile = 0;

  constructor(
    private readonly map: TileMap,
    tree: SearchTree,
    private readonly heuristic: Heuristic,
    steps: BucketSearch,
  ) {
    this.tables = new BlockTables(map);
    this.unpacker = new HopUnpacker(map, tree, steps);
    const blockCount = this.tables.columns * this.tables.rows;
    this.costs = new Int32Array(map.costs.length).fill(UNSEEN);
    this.crossed = new Int32Array(map.costs.length);
    this.keys = new Int32Array(blockCount).fill(UNSEEN);
    this.expanded = new Int32Array(blockCount * BORDER).fill(UNSEEN);
    this.isTouched = new Uint8Array(blockCount);
  }

  /** Whether a query is long enough to gain from blocks. */
  suits(start: Point, goal: Point): boolean {
    return Math.max(Math.abs(start.x - goal.x), Math.abs(start.y - goal.y)) > SHORT_TRIP;
  }

  /** The tiles of the cheapest path of a query that `suits`, goal first. They last until the next search. */
  search(start: number, goal: number): Int32Array | undefined {
    const { map, tables, queue, keys } = this;
    this.reset();
    this.heuristic.aimAt(goal);
    const from = map.pointOf(start);
    const to = map.pointOf(goal);
    const goalBlock = tables.connect(to.x, to.y, true, this.toGoal);
    this.spread(tables.connect(from.x, from.y, false, this.border), FROM_START);
    while (queue.hasBelow(this.best)) {
      const block = queue.pop();
      if (keys[block] === UNSEEN) continue;
      keys[block] = UNSEEN;
      if (block === goalBlock) this.arrive(block);
      this.expand(block);
    }
    return this.best < UNSEEN ? this.unpack(start, goal) : undefined;
  }

  private reset(): void {
    for (const tile of this.touchedTiles) this.costs[tile] = UNSEEN;
    for (const block of this.touchedBlocks) {
      this.keys[block] = UNSEEN;
      this.isTouched[block] = 0;
      this.expanded.fill(UNSEEN, block * BORDER, (block + 1) * BORDER);
    }
    this.touchedTiles.length = 0;
    this.touchedBlocks.length = 0;
    this.queue.clear();
    this.best = UNSEEN;
  }

  private arrive(block: number): void {
    const { tiles } = this.tables.tableOf(block);
    for (let i = 0; i < tiles.length; i++) {
      const total = this.costs[tiles[i]] + this.toGoal[i];
      if (total >= this.best) continue;
      this.best = total;
      this.lastTile = tiles[i];
    }
  }

  private expand(block: number): void {
    const { costs, border, sources, expanded } = this;
    const { tiles, costs: table } = this.tables.tableOf(block);
    const count = tiles.length;
    let sourceCount = 0;
    for (let i = 0; i < count; i++) {
      border[i] = costs[tiles[i]];
      if (border[i] < expanded[block * BORDER + i]) sources[sourceCount++] = i;
    }
    for (let s = 0; s < sourceCount; s++) {
      const i = sources[s];
      const soFar = border[i];
      // A source that is reached as cheaply through another adds nothing. Those listed beside it are the likeliest.
      if (soFar < costs[tiles[i]]) continue;
      if (s > 0 && border[sources[s - 1]] + table[sources[s - 1] * count + i] <= soFar) continue;
      if (s + 1 < sourceCount && border[sources[s + 1]] + table[sources[s + 1] * count + i] <= soFar) continue;
      for (let j = 0, at = i * count; j < count; j++, at++) {
        // The lesser of two, without a branch that would be hard to predict.
        const gain = (soFar + table[at] - border[j]) | 0;
        border[j] += gain & (gain >> 31);
      }
    }
    for (let i = 0; i < count; i++) expanded[block * BORDER + i] = border[i];
    this.spread(block, block);
  }

  /** Records the costs in `border` that are improvements, and queues the other blocks that share those tiles. */
  private spread(block: number, crossed: number): void {
    const { costs, border, tables, keys } = this;
    const { stride } = this.map;
    const { tiles } = tables.tableOf(block);
    for (let i = 0; i < tiles.length; i++) {
      const tile = tiles[i];
      if (border[i] >= costs[tile]) continue;
      if (costs[tile] === UNSEEN) this.touchedTiles.push(tile);
      costs[tile] = border[i];
      this.crossed[tile] = crossed;
      const y = ((tile / stride) | 0) - 1;
      const x = tile - (y + 1) * stride - 1;
      const key = border[i] + this.heuristic.estimate(tile, x + 1, y + 1);
      for (let row = firstHolding(y); row <= tables.lastRow(y); row++) {
        for (let column = firstHolding(x); column <= tables.lastColumn(x); column++) {
          const other = row * tables.columns + column;
          if (other !== block && key < keys[other]) this.enqueue(other, key);
        }
      }
    }
  }

  private enqueue(block: number, key: number): void {
    if (!this.isTouched[block]) this.touchedBlocks.push(block);
    this.isTouched[block] = 1;
    this.keys[block] = key;
    this.queue.push(block, key);
  }

  private unpack(start: number, goal: number): Int32Array {
    const { costs, unpacker } = this;
    unpacker.begin(goal);
    unpacker.hopBack(this.lastTile, this.best - costs[this.lastTile]);
    let tile = this.lastTile;
    while (this.crossed[tile] !== FROM_START) {
      const entry = this.entryTo(tile);
      unpacker.hopBack(entry, costs[tile] - costs[entry]);
      tile = entry;
    }
    unpacker.hopBack(start, costs[tile]);
    return unpacker.tiles();
  }

  /** The border tile from which the cheapest way crossed a block to `exit`. Finding it again spares every expansion. */
  private entryTo(exit: number): number {
    const { costs } = this;
    const { tiles, costs: table } = this.tables.tableOf(this.crossed[exit]);
    const count = tiles.length;
    const j = tiles.indexOf(exit);
    for (let i = 0; i < count; i++) {
      if (i !== j && costs[tiles[i]] + table[i * count + j] === costs[exit]) return tiles[i];
    }
    throw new Error('no border tile leads to one that was reached');
  }
}
