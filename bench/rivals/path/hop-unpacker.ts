import type { BucketSearch } from './bucket-search.ts';
import type { SearchTree } from './search-tree.ts';
import { STEP_COST, type TileMap } from './tile-map.ts';

/** Indexed by 3 × dy + dx + 4. */
const DIRECTION_OF = Uint8Array.of(7, 0, 1, 6, 0, 2, 5, 4, 3);

/** Turns hops across blocks into tiles, from the goal backwards. */
export class HopUnpacker {
  private readonly path: Int32Array;
  private length = 0;

  constructor(
    private readonly map: TileMap,
    private readonly tree: SearchTree,
    private readonly steps: BucketSearch,
  ) {
    this.path = new Int32Array(map.costs.length);
  }

  begin(goal: number): void {
    this.path[0] = goal;
    this.length = 1;
  }

  tiles(): Int32Array {
    return this.path.subarray(0, this.length);
  }

  /** Adds a cheapest way from `from` to the last tile, given its cost. Most are one diagonal and one straight line. */
  hopBack(from: number, cost: number): void {
    const { stride } = this.map;
    const to = this.path[this.length - 1];
    const dy = ((from / stride) | 0) - ((to / stride) | 0);
    const dx = from - to - dy * stride;
    const across = Math.abs(dx);
    const down = Math.abs(dy);
    const diagonal = DIRECTION_OF[3 * Math.sign(dy) + Math.sign(dx) + 4];
    const straight = DIRECTION_OF[(across > down ? Math.sign(dx) : 3 * Math.sign(dy)) + 4];
    const steps = Math.max(across, down);
    const diagonals = Math.min(across, down);
    if (this.tryLines(diagonal, diagonals, straight, steps, cost)) return;
    if (this.tryLines(straight, steps - diagonals, diagonal, steps, cost)) return;
    this.steps.search(from, to);
    const { parents } = this.tree;
    for (let tile = to; tile !== from; tile = parents[tile]) this.path[this.length++] = parents[tile];
  }

  /** Takes `steps` steps, turning from `first` to `second` after `turn`, and keeps them if they cost `cost`. */
  private tryLines(first: number, turn: number, second: number, steps: number, cost: number): boolean {
    const { path, length } = this;
    const { costs, moves, offsets } = this.map;
    let tile = path[length - 1];
    for (let i = 0; i < steps; i++) {
      const direction = i < turn ? first : second;
      if ((moves[tile] & (1 << direction)) === 0) return false;
      cost -= STEP_COST[direction] * costs[tile];
      tile += offsets[direction];
      path[length + i] = tile;
    }
    if (cost === 0) this.length += steps;
    return cost === 0;
  }
}
