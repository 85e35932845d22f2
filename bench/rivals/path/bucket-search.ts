import type { Heuristic } from './heuristic.ts';
import { BucketQueue, EMPTY, FLOOD_SHIFT } from './queues.ts';
import type { SearchTree } from './search-tree.ts';
import { boundingStep, lowestBit, NO_ARRIVAL, STEP_COST, STEP_X, STEP_Y, type TileMap } from './tile-map.ts';

/** A* and Dijkstra's algorithm, one step at a time, for any costs. The result is left in the tree. */
export class BucketSearch {
  private readonly queue = new BucketQueue();
  private readonly arrivals: Uint8Array;

  constructor(
    private readonly map: TileMap,
    private readonly tree: SearchTree,
    private readonly heuristic: Heuristic,
  ) {
    this.arrivals = new Uint8Array(map.costs.length);
  }

  /** Whether the goal was reached. */
  search(start: number, goal: number): boolean {
    const { tree, queue, heuristic, arrivals } = this;
    const { costs, moves, even, successors, offsets, stride } = this.map;
    heuristic.aimAt(goal);
    tree.plant(start);
    arrivals[start] = NO_ARRIVAL;
    queue.restart(start, heuristic.estimate(start, start % stride, (start / stride) | 0));
    for (let tile = queue.pop(); tile !== EMPTY; tile = queue.pop()) {
      if (tile === goal) return true;
      const soFar = tree.close(tile);
      if (soFar < 0) continue;
      const y = (tile / stride) | 0;
      const x = tile - y * stride;
      for (let left = moves[tile] & successors[even[tile] & arrivals[tile]]; left !== 0; left &= left - 1) {
        const direction = lowestBit(left);
        const next = tile + offsets[direction];
        const cost = soFar + STEP_COST[direction] * costs[next];
        if (!tree.improve(next, cost, tile)) continue;
        arrivals[next] = direction + 1;
        queue.push(next, cost + heuristic.estimate(next, x + STEP_X[direction], y + STEP_Y[direction]));
      }
    }
    return false;
  }

  /**
   * Finds the cost from every tile to `goal`, and returns one of the farthest. With `symmetric`, a step costs its
   * `boundingStep`.
   */
  flood(goal: number, symmetric: boolean): number {
    const { tree, queue, arrivals } = this;
    const { costs, moves, even, successors, offsets } = this.map;
    const isBounding = symmetric && this.map.costlyTiles > 0;
    let farthest = goal;
    tree.plant(goal);
    arrivals[goal] = NO_ARRIVAL;
    queue.restart(goal, 0);
    for (let tile = queue.pop(); tile !== EMPTY; tile = queue.pop()) {
      const soFar = tree.close(tile);
      if (soFar < 0) continue;
      farthest = tile;
      const entering = costs[tile];
      for (let left = moves[tile] & successors[even[tile] & arrivals[tile]]; left !== 0; left &= left - 1) {
        const direction = lowestBit(left);
        const next = tile + offsets[direction];
        const cost =
          soFar + (isBounding ? boundingStep(direction, entering, costs[next]) : STEP_COST[direction] * entering);
        if (!tree.improve(next, cost, tile)) continue;
        arrivals[next] = direction + 1;
        queue.push(next, cost >> FLOOD_SHIFT);
      }
    }
    return farthest;
  }
}
