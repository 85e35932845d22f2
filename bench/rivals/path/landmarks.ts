import { EMPTY, HeapQueue } from './queues.ts';
import { type SearchTree, UNSEEN } from './search-tree.ts';
import { boundingStep, lowestBit, type TileMap } from './tile-map.ts';

export const LANDMARKS = 8;

/** A repair makes each step costlier by its cost shifted right by this, which is 1/64 of it. */
const INFLATION_SHIFT = 6;
/** Undoes the inflation in a bound. It is a hair less than exact, so that rounding never makes a bound too high. */
export const DEFLATION = 1 / (1 + 2 ** -INFLATION_SHIFT) - 1e-7;

/**
 * Every tile's distance from eight landmarks, for the ALT heuristic (Goldberg and Harrelson, 2005).
 *
 * The bound holds while the distances of any two neighbours differ by no more than the step between them. A costlier
 * tile or a wall cannot break that. Around a cheaper tile, distances are lowered until it holds again. That repair
 * uses inflated steps, so that it dies out near the edit instead of running to the edge of the map.
 */
export class Landmarks {
  /** `LANDMARKS` per tile. Tiles that no landmark reaches hold `UNSEEN`, so between them the bound is 0. */
  readonly distances: Int32Array;
  /** The lowest cost that each tile has had. */
  readonly floor: TileMap;
  /** Whether a bound must be multiplied by `DEFLATION`. */
  isRepaired = false;
  private readonly queue = new HeapQueue();

  /**
   * Spreads the landmarks over the component of `seed`, each as far as possible from those before it. `flood` leaves
   * the distances from a tile in `tree`, and returns the farthest tile.
   */
  constructor(map: TileMap, seed: number, flood: (tile: number) => number, tree: SearchTree) {
    const tileCount = map.costs.length;
    const distances = new Int32Array(tileCount * LANDMARKS).fill(UNSEEN);
    const toNearest = new Int32Array(tileCount).fill(UNSEEN);
    let landmark = flood(seed);
    for (let k = 0; k < LANDMARKS; k++) {
      flood(landmark);
      let farthest = 0;
      for (let tile = 0; tile < tileCount; tile++) {
        const distance = tree.finalCost(tile);
        if (distance < 0) continue;
        distances[tile * LANDMARKS + k] = distance;
        if (distance < toNearest[tile]) toNearest[tile] = distance;
        if (toNearest[tile] <= farthest) continue;
        farthest = toNearest[tile];
        landmark = tile;
      }
    }
    this.distances = distances;
    this.floor = map.copy();
  }

  /** Follows an edit. */
  update(tile: number, cost: number): void {
    const lowest = this.floor.costs[tile];
    if (cost === 0 || (lowest !== 0 && cost >= lowest)) return;
    this.floor.setCost(tile, cost);
    for (let k = 0; k < LANDMARKS; k++) this.lowerAround(tile, k);
    this.isRepaired = true;
  }

  private lowerAround(edited: number, k: number): void {
    const { distances, queue } = this;
    const { costs, moves, offsets } = this.floor;
    // A dug tile also opens diagonal steps between its neighbours.
    queue.push(edited, distances[edited * LANDMARKS + k]);
    for (let direction = 0; direction < 8; direction++) {
      const next = edited + offsets[direction];
      if (costs[next] !== 0) queue.push(next, distances[next * LANDMARKS + k]);
    }
    for (let tile = queue.pop(); tile !== EMPTY; tile = queue.pop()) {
      const soFar = distances[tile * LANDMARKS + k];
      for (let left = moves[tile]; left !== 0; left &= left - 1) {
        const direction = lowestBit(left);
        const next = tile + offsets[direction];
        const step = boundingStep(direction, costs[tile], costs[next]);
        const distance = soFar + step + (step >> INFLATION_SHIFT);
        if (distance >= distances[next * LANDMARKS + k]) continue;
        distances[next * LANDMARKS + k] = distance;
        queue.push(next, distance);
      }
    }
  }
}
