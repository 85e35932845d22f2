import type { Box, Point } from 'wayfield';
import { type PatrolOptions, Patrols } from './patrols.ts';
import { Random } from './random.ts';

export const LARGEST_SIDE = 32;
const SMALLEST_SIDE = 4;
const HUGE_SIDE = 1024;
const CLUSTERS = 20;
const PATROL: PatrolOptions = { speed: 2, stepsPerLeg: 64 };
/** Queries differ from iteration to iteration, so that neither the caches nor the branch predictor learn them. */
const QUERY_BATCHES = 16;

export interface BoxLayout {
  count: number;
  clustered: boolean;
  /** The share of boxes that are 1,024 on a side. */
  hugeShare?: number;
}

/** Moving boxes in a square of side 40√n. The same layout always gives the same world. */
export class BoxWorld {
  readonly count: number;
  readonly bounds: Box;
  /** minX, minY, maxX, maxY per box. */
  readonly boxes: Float64Array;
  readonly patrols: Patrols;
  private readonly random = new Random(2);
  private readonly side: number;
  private readonly clusters: Point[];

  constructor({ count, clustered, hugeShare = 0 }: BoxLayout) {
    const { random } = this;
    const side = 40 * Math.sqrt(count);
    this.count = count;
    this.side = side;
    this.bounds = { minX: 0, minY: 0, maxX: side, maxY: side };
    this.clusters = Array.from({ length: clustered ? CLUSTERS : 0 }, () => ({
      x: side * random.between(0.1, 0.9),
      y: side * random.between(0.1, 0.9),
    }));
    this.boxes = this.scatter(count, (index) =>
      index < hugeShare * count ? HUGE_SIDE : random.between(SMALLEST_SIDE, LARGEST_SIDE),
    );
    this.patrols = new Patrols(this.boxes, 4, PATROL);
  }

  /** Returns a source of batches of square queries, which fall where the boxes are. */
  queries(count: number, side: number): () => Float64Array {
    const batches = Array.from({ length: QUERY_BATCHES }, () => this.scatter(count, () => side));
    let iteration = 0;
    return () => batches[iteration++ % QUERY_BATCHES];
  }

  private scatter(count: number, sideOf: (index: number) => number): Float64Array {
    const boxes = new Float64Array(4 * count);
    for (let index = 0; index < count; index++) {
      const { x, y } = this.place();
      const halfWidth = sideOf(index) / 2;
      const halfHeight = sideOf(index) / 2;
      boxes[4 * index] = x - halfWidth;
      boxes[4 * index + 1] = y - halfHeight;
      boxes[4 * index + 2] = x + halfWidth;
      boxes[4 * index + 3] = y + halfHeight;
    }
    return boxes;
  }

  private place(): Point {
    const { random, side, clusters } = this;
    if (clusters.length === 0) return { x: random.between(0, side), y: random.between(0, side) };
    const { x, y } = clusters[random.below(clusters.length)];
    return { x: x + random.gaussian(side / 40), y: y + random.gaussian(side / 40) };
  }
}
