// Lays a flat curve on the ground. Seen from above it stays the same curve, so it keeps its clearance.

import type { Spline } from './spline.ts';
import { intervalOf, magnitude, type Pose, type Track } from './track.ts';

const SAMPLES_PER_TILE = 8;

/** For each piece of a flat curve, the heights under it, evenly spaced and without those of its two ends. */
export function sampleGround(flat: Spline, heightAt: (x: number, y: number) => number): number[][] {
  const pose: Pose = { x: 0, y: 0, z: 0, dx: 0, dy: 0, dz: 0 };
  const starts = flat.pointDistances();
  return starts.slice(1).map((end, piece) => {
    const length = end - starts[piece];
    const intervals = Math.ceil(length * SAMPLES_PER_TILE);
    return Array.from({ length: intervals - 1 }, (_, sample) => {
      flat.locate(starts[piece] + (length * (sample + 1)) / intervals, pose);
      return heightAt(pose.x, pose.y);
    });
  });
}

/** A flat curve that climbs evenly from each of some heights to the next. */
export class Ground implements Track {
  readonly length: number;
  readonly #flat: Spline;
  // At each sample: its height, the distance along the flat curve, and the distance with the climb.
  readonly #heights: number[];
  readonly #flatDistances = [0];
  readonly #distances = [0];

  /** Takes the height of each of the curve's points, and those between as `sampleGround` gives them. */
  constructor(flat: Spline, pointHeights: readonly number[], between: readonly (readonly number[])[]) {
    this.#flat = flat;
    this.#heights = [pointHeights[0]];
    const starts = flat.pointDistances();
    let length = 0;
    between.forEach((inner, piece) => {
      const spacing = (starts[piece + 1] - starts[piece]) / (inner.length + 1);
      [...inner, pointHeights[piece + 1]].forEach((height, sample) => {
        length += magnitude(spacing, 0, height - this.#heights[this.#heights.length - 1]);
        this.#heights.push(height);
        this.#flatDistances.push(starts[piece] + (sample + 1) * spacing);
        this.#distances.push(length);
      });
    });
    this.length = length;
  }

  locate(distance: number, out: Pose): void {
    const index = intervalOf(this.#distances, distance);
    const share = this.#shareOf(index, distance);
    const run = this.#run(index);
    const rise = this.#rise(index);
    const slope = magnitude(run, 0, rise);
    this.#flat.locate(this.#flatDistance(index, share), out);
    out.z = this.#heights[index] + share * rise;
    if (slope === 0) return;
    out.dx *= run / slope;
    out.dy *= run / slope;
    out.dz = rise / slope;
  }

  writeSpans(memory: Float64Array, distances: number, count: number, spans: number): number {
    for (let at = distances; at < distances + count; at++) {
      const index = intervalOf(this.#distances, memory[at]);
      memory[at] = this.#flatDistance(index, this.#shareOf(index, memory[at]));
    }
    return this.#flat.writeSpans(memory, distances, count, spans);
  }

  /** How far a distance lies from one sample toward the next, from 0 to 1. */
  #shareOf(index: number, distance: number): number {
    const slope = magnitude(this.#run(index), 0, this.#rise(index));
    return slope > 0 ? Math.min((distance - this.#distances[index]) / slope, 1) : 0;
  }

  #flatDistance(index: number, share: number): number {
    return Math.min(this.#flatDistances[index] + share * this.#run(index), this.#flat.length);
  }

  #run(index: number): number {
    return this.#flatDistances[index + 1] - this.#flatDistances[index];
  }

  #rise(index: number): number {
    return this.#heights[index + 1] - this.#heights[index];
  }
}
