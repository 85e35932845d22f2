import type { Point } from 'wayfield';
import { BlockSearch } from './block-search.ts';
import { BucketSearch } from './bucket-search.ts';
import { Components } from './components.ts';
import { Heuristic } from './heuristic.ts';
import { JumpSearch } from './jump-search.ts';
import { Landmarks } from './landmarks.ts';
import { SearchTree } from './search-tree.ts';
import { STRAIGHT, TileMap } from './tile-map.ts';
import { type TracedPath, tracePath, traceTiles } from './trace.ts';

const NO_DIRECTION = 255;

export interface PathfinderOptions {
  /** Row by row: 0 for a wall, otherwise a whole cost. */
  costs: Uint8Array;
  diagonals?: 'no-cutting' | 'never';
}

/**
 * Cheapest paths in plain JavaScript: jump point search where costs are uniform, and A* on a ring of buckets where
 * they are not, or a search over blocks once prepared. Points must be whole and on the map.
 */
export class Pathfinder {
  private readonly map: TileMap;
  private readonly tree: SearchTree;
  private readonly heuristic: Heuristic;
  private readonly jumps: JumpSearch;
  private readonly steps: BucketSearch;
  private readonly components: Components;
  private blocks: BlockSearch | undefined;

  constructor(width: number, height: number, { costs, diagonals }: PathfinderOptions) {
    this.map = new TileMap(width, height, costs, diagonals !== 'never');
    this.tree = new SearchTree(this.map.costs.length);
    this.heuristic = new Heuristic(this.map);
    this.jumps = new JumpSearch(this.map, this.tree, this.heuristic);
    this.components = new Components(this.map);
    this.steps = new BucketSearch(this.map, this.tree, this.heuristic);
  }

  /** Places landmarks and, on weighted ground, builds the blocks' tables. Both are kept up through edits. */
  prepare(): void {
    const { map, tree, heuristic, steps } = this;
    heuristic.landmarks = new Landmarks(map, this.components.tileOfLargest(), (tile) => steps.flood(tile, true), tree);
    this.blocks = map.costlyTiles > 0 ? new BlockSearch(map, tree, heuristic, steps) : undefined;
  }

  setCost(x: number, y: number, cost: number): void {
    const tile = this.map.tileAt(x, y);
    const old = this.map.costs[tile];
    if (cost === old) return;
    this.map.setCost(tile, cost);
    if (old === 0 || cost === 0) {
      this.jumps.stops.update(x + 1, y + 1);
      this.components.update(tile);
    }
    this.heuristic.landmarks?.update(tile, cost);
    this.blocks?.tables.invalidate(x, y);
  }

  /** With no way there, the path is empty and its cost is `Infinity`. */
  findPath(start: Point, goal: Point, options?: { turnsOnly?: boolean }): TracedPath {
    const { map } = this;
    const from = map.tileAt(start.x, start.y);
    const to = map.tileAt(goal.x, goal.y);
    const turnsOnly = options?.turnsOnly ?? false;
    if (this.components.mayJoin(from, to)) {
      if (map.costlyTiles > 0 && this.blocks?.suits(start, goal)) {
        const tiles = this.blocks.search(from, to);
        if (tiles) return traceTiles(map, tiles, turnsOnly);
      } else if ((map.costlyTiles === 0 ? this.jumps : this.steps).search(from, to)) {
        return tracePath(map, this.tree, to, turnsOnly);
      }
      this.components.separate(from);
    }
    return { cost: Number.POSITIVE_INFINITY, path: [] };
  }

  /** Each tile's cost to an open goal, and its next step as a direction clockwise from north. */
  flowField(goal: Point): { costs: Float32Array; directions: Uint8Array } {
    const { map, tree } = this;
    const { width, height, stride, offsets } = map;
    this.steps.flood(map.tileAt(goal.x, goal.y), false);
    const directionOfOffset = new Uint8Array(2 * stride + 3).fill(NO_DIRECTION);
    for (let direction = 0; direction < 8; direction++) directionOfOffset[offsets[direction] + stride + 1] = direction;
    const costs = new Float32Array(width * height).fill(Number.POSITIVE_INFINITY);
    const directions = new Uint8Array(width * height).fill(NO_DIRECTION);
    for (let y = 0, at = 0; y < height; y++) {
      for (let tile = map.tileAt(0, y), end = tile + width; tile < end; tile++, at++) {
        const cost = tree.finalCost(tile);
        if (cost < 0) continue;
        costs[at] = cost * (1 / STRAIGHT);
        directions[at] = directionOfOffset[tree.parents[tile] - tile + stride + 1];
      }
    }
    return { costs, directions };
  }
}
