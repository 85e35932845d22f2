// Follows a curve by distance. `spline-builder.ts` describes its array, and its pieces, knots and spans.

import { arcLength, PRECISION, rootOfQuartic } from './arc-length.ts';
import { SPEED_TERMS, SplineBuilder, TERMS_PER_PIECE } from './spline-builder.ts';
import { intervalOf, magnitude, type Pose, type Track } from './track.ts';

const MAX_NEWTON_STEPS = 30;
/** Scratch arrays that have grown longer than this are not kept. */
const MAX_SCRATCH = 2 ** 14;

/** Building runs none of the caller's code, so all splines can share one builder. */
let spareBuilder: SplineBuilder | undefined;

export class Spline implements Track {
  readonly length: number;
  readonly #values: readonly number[];
  readonly #knotCount: number;

  /**
   * Takes x, y and z of each point. No two points in a row may coincide. At a sharp one the curve ends and begins afresh.
   */
  constructor(coordinates: readonly number[], isSharp: (index: number) => boolean) {
    const builder = spareBuilder ?? new SplineBuilder();
    this.#values = builder.build(coordinates, isSharp);
    this.#knotCount = builder.knotCount;
    this.length = this.#values[this.#knotCount - 1];
    spareBuilder = this.#values.length <= MAX_SCRATCH ? builder : undefined;
  }

  /** The distance at each of the points. */
  pointDistances(): number[] {
    return this.#values.slice(0, this.#knotCount).filter((_, knot) => Number.isInteger(this.#knot(knot)));
  }

  locate(distance: number, out: Pose): void {
    const span = intervalOf(this.#values, distance, this.#knotCount);
    const piece = this.#pieceOf(span);
    const t = this.#parameterAt(span, distance);
    out.x = this.#position(piece, t);
    out.y = this.#position(piece + 1, t);
    out.z = this.#position(piece + 2, t);
    // Where the curve turns right back it stands still for an instant, so the heading is taken just beside that.
    if (!this.#face(piece, t, out)) this.#face(piece, t + (0.5 - t) * Math.sqrt(PRECISION), out);
  }

  /** Each span is laid out as `Span` in `assembly/path/route/tracer.ts`. */
  writeSpans(memory: Float64Array, distances: number, count: number, spans: number): number {
    const values = this.#values;
    const first = intervalOf(values, memory[distances], this.#knotCount);
    const between = intervalOf(values, memory[distances + count - 1], this.#knotCount) - first + 1;
    // Where the spans outnumber the distances, most of them hold none.
    const spanCount = Math.min(between, count);
    for (let index = 0, at = spans; index < spanCount; index++) {
      const span = between > count ? intervalOf(values, memory[distances + index], this.#knotCount) : first + index;
      const pieceIndex = Math.floor(this.#knot(span));
      const piece = this.#pieceOf(span);
      memory[at++] = values[span];
      memory[at++] = values[span + 1];
      memory[at++] = this.#knot(span) - pieceIndex;
      memory[at++] = this.#knot(span + 1) - pieceIndex;
      for (let term = 0; term < SPEED_TERMS; term += 3) {
        memory[at++] = values[piece + term];
        memory[at++] = values[piece + term + 1];
      }
      for (let term = SPEED_TERMS; term < TERMS_PER_PIECE; term++) memory[at++] = values[piece + term];
    }
    return spanCount;
  }

  /** Writes the heading, and returns false if there is none. */
  #face(piece: number, t: number, out: Pose): boolean {
    const dx = this.#velocity(piece, t);
    const dy = this.#velocity(piece + 1, t);
    const dz = this.#velocity(piece + 2, t);
    const speed = magnitude(dx, dy, dz);
    if (speed === 0) return false;
    out.dx = dx / speed;
    out.dy = dy / speed;
    out.dz = dz / speed;
    return true;
  }

  #knot(index: number): number {
    return this.#values[this.#knotCount + index];
  }

  /** Where the terms of a span's piece are. */
  #pieceOf(span: number): number {
    return 2 * this.#knotCount + TERMS_PER_PIECE * Math.floor(this.#knot(span));
  }

  /** `axis` is where a piece's terms are, plus 0, 1 or 2. */
  #position(axis: number, t: number): number {
    const terms = this.#values;
    return terms[axis] + t * (terms[axis + 3] + t * (terms[axis + 6] + t * terms[axis + 9]));
  }

  #velocity(axis: number, t: number): number {
    const terms = this.#values;
    return terms[axis + 3] + t * (2 * terms[axis + 6] + 3 * t * terms[axis + 9]);
  }

  /** On a curved span it uses Newton's method, which falls back on halving if a step leaves the bracket. */
  #parameterAt(span: number, distance: number): number {
    const values = this.#values;
    const along = distance - values[span];
    const pieceIndex = Math.floor(this.#knot(span));
    const first = this.#knot(span) - pieceIndex;
    const last = this.#knot(span + 1) - pieceIndex;
    if (last - first === 1) return along;
    const length = values[span + 1] - values[span];
    if (!(along > 0 && along < length)) return along > 0 ? last : first;
    const at = this.#pieceOf(span) + SPEED_TERMS;
    let low = first;
    let high = last;
    let t = low + ((high - low) * along) / length;
    for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
      const excess = arcLength(values, at, first, t) - along;
      if (excess > 0) high = t;
      else low = t;
      const speed = rootOfQuartic(values[at], values[at + 1], values[at + 2], values[at + 3], values[at + 4], t);
      const next = t - excess / speed;
      t = next >= low && next <= high ? next : (low + high) / 2;
      // Each step squares the error, so the one just taken needs no check.
      if (t === next && excess * excess <= length * length * PRECISION) break;
    }
    return t;
  }
}
