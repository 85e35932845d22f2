import type { Point } from 'wayfield';
import type { Terrain } from '../../workloads/maps.ts';
import { BucketQueue, EMPTY, FLOOD_SHIFT } from './queues.ts';
import { UNSEEN } from './search-tree.ts';
import { lowestBit, NO_ARRIVAL, STEP_COST, STRAIGHT, TileMap } from './tile-map.ts';

const EXPANDED = 0;
const QUEUED = 1;
/** Queued, and tries all its steps: the tiles that pruning would leave them to may have lost their costs. */
const SEED = 2;

/**
 * A flow field that repairs itself, as in Ramalingam and Reps (1996). The tiles whose way led through an edit become
 * orphans, and the flood goes on from the tiles around them. The goal must stay open.
 */
export class RepairedField {
  private readonly map: TileMap;
  private readonly costs: Int32Array;
  /** The direction in which the flood entered each tile, plus one. The way to the goal leads back against it. */
  private readonly arrivals: Uint8Array;
  private readonly states: Uint8Array;
  private readonly orphans: Int32Array;
  private readonly seeds: Int32Array;
  private readonly queue = new BucketQueue();
  private orphanCount = 0;
  private seedCount = 0;

  constructor({ width, height, costs }: Terrain, goal: Point) {
    this.map = new TileMap(width, height, costs, true);
    const count = this.map.costs.length;
    this.costs = new Int32Array(count).fill(UNSEEN);
    this.arrivals = new Uint8Array(count);
    this.states = new Uint8Array(count);
    this.orphans = new Int32Array(count);
    this.seeds = new Int32Array(count);
    const root = this.map.tileAt(goal.x, goal.y);
    this.costs[root] = 0;
    this.seed(root);
    this.update();
  }

  costAt(x: number, y: number): number {
    const cost = this.costs[this.map.tileAt(x, y)];
    return cost === UNSEEN ? Number.POSITIVE_INFINITY : cost / STRAIGHT;
  }

  /** Sets the cost of a rectangle of tiles. The field is right again after `update`. */
  fill(left: number, top: number, width: number, height: number, cost: number): void {
    const { map } = this;
    for (let y = top; y < top + height; y++)
      for (let x = left; x < left + width; x++) map.setCost(map.tileAt(x, y), cost);
    for (let y = top - 1; y <= top + height; y++)
      for (let x = left - 1; x <= left + width; x++) this.examine(map.tileAt(x, y));
  }

  update(): void {
    while (this.orphanCount > 0) this.visitNeighbours(this.orphans[--this.orphanCount]);
    if (this.queueSeeds()) this.flood();
  }

  /** Makes an orphan of a tile whose step has gone or become costlier, and a seed of any other. */
  private examine(tile: number): void {
    const { costs, map } = this;
    if (costs[tile] === UNSEEN) return;
    if (this.arrivals[tile] === NO_ARRIVAL) {
      this.seed(tile);
      return;
    }
    const direction = this.arrivals[tile] - 1;
    const parent = tile - map.offsets[direction];
    const hasStep = (map.moves[parent] >> direction) & 1;
    if (hasStep && costs[parent] + STEP_COST[direction] * map.costs[parent] <= costs[tile]) this.seed(tile);
    else this.orphan(tile);
  }

  private orphan(tile: number): void {
    this.costs[tile] = UNSEEN;
    this.orphans[this.orphanCount++] = tile;
  }

  private seed(tile: number): void {
    if (this.states[tile] === SEED) return;
    this.states[tile] = SEED;
    this.seeds[this.seedCount++] = tile;
  }

  /** Makes orphans of an orphan's children, and seeds of its other neighbours. */
  private visitNeighbours(tile: number): void {
    const { costs, arrivals } = this;
    const { offsets } = this.map;
    for (let direction = 0; direction < 8; direction++) {
      const next = tile + offsets[direction];
      if (costs[next] === UNSEEN) continue;
      if (arrivals[next] === direction + 1) this.orphan(next);
      else this.seed(next);
    }
  }

  /** Queues the seeds that have not become orphans, and says whether there are any. */
  private queueSeeds(): boolean {
    const { costs, states, seeds, seedCount, queue } = this;
    let kept = 0;
    let cheapest = EMPTY;
    for (let i = 0; i < seedCount; i++) {
      const tile = seeds[i];
      if (costs[tile] === UNSEEN) states[tile] = EXPANDED;
      else seeds[kept++] = tile;
      if (costs[tile] < costs[cheapest]) cheapest = tile;
    }
    this.seedCount = 0;
    if (kept === 0) return false;
    queue.restart(cheapest, costs[cheapest] >> FLOOD_SHIFT);
    for (let i = 0; i < kept; i++) queue.push(seeds[i], costs[seeds[i]] >> FLOOD_SHIFT);
    return true;
  }

  private flood(): void {
    const { costs, arrivals, states, queue } = this;
    const { costs: tileCosts, moves, even, successors, offsets } = this.map;
    for (let tile = queue.pop(); tile !== EMPTY; tile = queue.pop()) {
      const state = states[tile];
      if (state === EXPANDED) continue;
      states[tile] = EXPANDED;
      const soFar = costs[tile];
      const entering = tileCosts[tile];
      const onward = successors[state === SEED ? NO_ARRIVAL : even[tile] & arrivals[tile]];
      for (let left = moves[tile] & onward; left !== 0; left &= left - 1) {
        const direction = lowestBit(left);
        const next = tile + offsets[direction];
        const cost = soFar + STEP_COST[direction] * entering;
        if (cost >= costs[next]) continue;
        costs[next] = cost;
        arrivals[next] = direction + 1;
        states[next] = QUEUED;
        queue.push(next, cost >> FLOOD_SHIFT);
      }
    }
  }
}
