import { DEFLATION, LANDMARKS, type Landmarks } from './landmarks.ts';
import { DIAGONAL, HALF_STRAIGHT, STRAIGHT, type TileMap } from './tile-map.ts';

/** A consistent lower bound on the cost to the goal: the distance on an empty map, or the landmarks' bound if greater. */
export class Heuristic {
  landmarks: Landmarks | undefined;
  private readonly goalDistances = new Int32Array(LANDMARKS);
  /** What a diagonal step saves over two straight ones. */
  private readonly saving: number;
  private goalX = 0;
  private goalY = 0;
  private goalCost = 0;

  constructor(private readonly map: TileMap) {
    this.saving = map.diagonals ? 2 * STRAIGHT - DIAGONAL : 0;
  }

  aimAt(goal: number): void {
    const { landmarks } = this;
    this.goalY = (goal / this.map.stride) | 0;
    this.goalX = goal - this.goalY * this.map.stride;
    if (!landmarks) return;
    this.goalCost = landmarks.floor.costs[goal];
    for (let k = 0; k < LANDMARKS; k++) this.goalDistances[k] = landmarks.distances[goal * LANDMARKS + k];
  }

  estimate(tile: number, x: number, y: number): number {
    const { landmarks, goalDistances } = this;
    const dx = magnitude(x - this.goalX);
    const dy = magnitude(y - this.goalY);
    const unobstructed = STRAIGHT * (dx + dy) - this.saving * (dx + dy - greater(dx, dy));
    if (landmarks === undefined) return unobstructed;
    const { distances, floor } = landmarks;
    const at = tile * LANDMARKS;
    let bound = 0;
    for (let k = 0; k < LANDMARKS; k++) bound = greater(bound, magnitude(distances[at + k] - goalDistances[k]));
    if (landmarks.isRepaired) bound = (bound * DEFLATION) | 0;
    if (floor.costlyTiles > 0) bound += HALF_STRAIGHT * (this.goalCost - floor.costs[tile]);
    return greater(unobstructed, bound);
  }
}

// `Math.abs` and `Math.max` for integers, without branches: which landmark wins is hard to predict.

export function magnitude(value: number): number {
  return ((value ^ (value >> 31)) - (value >> 31)) | 0;
}

export function greater(a: number, b: number): number {
  const lead = (a - b) | 0;
  return (a - (lead & (lead >> 31))) | 0;
}
