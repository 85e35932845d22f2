// Fits a centripetal Catmull-Rom curve, and measures it so that it can be followed by distance. A crowd follows thousands of
// them in each frame, so one is a single flat array and no objects. Its three parts share a few cache lines:
//
//   distances  the distance at each knot
//   knots      where each span begins, as the index of its piece plus t, and then the number of pieces
//   terms      per piece, the constant, t, t² and t³ terms, each as x, y, z, and then the five terms of its squared speed
//
// On a curved piece t runs from 0 to 1, over two spans or more. They end at multiples of a power of two, so a knot is
// exact. A straight piece is one span, in which t is the distance.

import { arcLength, PRECISION } from './arc-length.ts';
import { magnitude } from './track.ts';

export const TERMS_PER_PIECE = 17;
/** Where among a piece's terms those of its squared speed begin. */
export const SPEED_TERMS = 12;

const SHORTEST_SPAN = 1 / 4096;
/** A tangent this near to the chord, as the square of a sine, lies along it. */
const STRAIGHT = 1e-20;

/** A vector that is overwritten in place, so that building a piece makes no garbage. */
class Vector {
  x = NaN;
  y = NaN;
  z = NaN;

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  /** Becomes the chord from a point to the next. `at` is where the point's coordinates are. */
  setChord(coordinates: readonly number[], at: number): this {
    return this.set(
      coordinates[at + 3] - coordinates[at],
      coordinates[at + 4] - coordinates[at + 1],
      coordinates[at + 5] - coordinates[at + 2],
    );
  }

  setSum(a: Vector, aWeight: number, b: Vector, bWeight: number): this {
    return this.set(a.x * aWeight + b.x * bWeight, a.y * aWeight + b.y * bWeight, a.z * aWeight + b.z * bWeight);
  }

  writeTo(array: number[], at: number): void {
    array[at] = this.x;
    array[at + 1] = this.y;
    array[at + 2] = this.z;
  }

  dot(other: Vector): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  /** Turns the chord beyond one end of `chord` into the velocity at that end, which bisects their bend. */
  bendToward(chord: Vector): void {
    const length = Math.sqrt(chord.dot(chord));
    const otherLength = Math.sqrt(this.dot(this));
    const share = Math.sqrt(otherLength) / (Math.sqrt(otherLength) + Math.sqrt(length));
    this.setSum(chord, share, this, (share * length) / otherLength);
  }

  liesAlong(chord: Vector): boolean {
    const share = this.dot(chord) / chord.dot(chord);
    const x = this.x - chord.x * share;
    const y = this.y - chord.y * share;
    const z = this.z - chord.z * share;
    return x * x + y * y + z * z <= STRAIGHT * chord.dot(chord);
  }
}

/** Builds splines. The number of spans is not known beforehand, so it keeps scratch arrays to copy the parts from. */
export class SplineBuilder {
  knotCount = 1;
  readonly #distances = [0];
  readonly #knots = [0];
  readonly #terms: number[] = [];
  readonly #chord = new Vector();
  readonly #startTangent = new Vector();
  readonly #endTangent = new Vector();
  readonly #square = new Vector();
  readonly #cube = new Vector();
  /** The parts of a piece that are yet to be measured: the last t of each, and its estimated length. */
  readonly #pending: number[] = [];

  /** Returns the spline's array. */
  build(coordinates: readonly number[], isSharp: (index: number) => boolean): number[] {
    const pieceCount = coordinates.length / 3 - 1;
    const terms = this.#terms;
    this.knotCount = 1;
    for (let index = 0; index < pieceCount; index++) {
      const at = 3 * index;
      const startsRound = index > 0 && !isSharp(index);
      const endsRound = index + 1 < pieceCount && !isSharp(index + 1);
      const chord = this.#chord.setChord(coordinates, at);
      const startTangent = this.#startTangent.setChord(coordinates, startsRound ? at - 3 : at);
      const endTangent = this.#endTangent.setChord(coordinates, endsRound ? at + 3 : at);
      if (startsRound) startTangent.bendToward(chord);
      if (endsRound) endTangent.bendToward(chord);

      const piece = TERMS_PER_PIECE * index;
      for (let axis = 0; axis < 3; axis++) terms[piece + axis] = coordinates[at + axis];
      if (startTangent.liesAlong(chord) && endTangent.liesAlong(chord)) this.#addLine(terms, index);
      else this.#addCubic(terms, index);
    }
    return this.#pack(TERMS_PER_PIECE * pieceCount);
  }

  #pack(termCount: number): number[] {
    const { knotCount } = this;
    const values = new Array<number>(2 * knotCount + termCount);
    for (let knot = 0; knot < knotCount; knot++) {
      values[knot] = this.#distances[knot];
      values[knotCount + knot] = this.#knots[knot];
    }
    for (let term = 0; term < termCount; term++) values[2 * knotCount + term] = this.#terms[term];
    return values;
  }

  /** Adds a span that ends at a knot. */
  #addSpan(knot: number, length: number): void {
    const index = this.knotCount++;
    this.#knots[index] = knot;
    this.#distances[index] = this.#distances[index - 1] + length;
  }

  #addLine(terms: number[], index: number): void {
    const piece = TERMS_PER_PIECE * index;
    const { x, y, z } = this.#chord;
    const length = magnitude(x, y, z);
    this.#startTangent.set(x / length, y / length, z / length).writeTo(terms, piece + 3);
    for (let term = 6; term < TERMS_PER_PIECE; term++) terms[piece + term] = 0;
    this.#addSpan(index + 1, length);
  }

  /** Turns the cubic's Hermite form, a chord and two tangents, into powers of t. */
  #addCubic(terms: number[], index: number): void {
    const piece = TERMS_PER_PIECE * index;
    const linear = this.#startTangent;
    const cube = this.#cube.setSum(linear, 1, this.#endTangent, 1).setSum(this.#cube, 1, this.#chord, -2);
    const square = this.#square.setSum(this.#chord, 1, linear, -1).setSum(this.#square, 1, cube, -1);
    linear.writeTo(terms, piece + 3);
    square.writeTo(terms, piece + 6);
    cube.writeTo(terms, piece + 9);
    const at = piece + SPEED_TERMS;
    terms[at] = linear.dot(linear);
    terms[at + 1] = 4 * linear.dot(square);
    terms[at + 2] = 4 * square.dot(square) + 6 * linear.dot(cube);
    terms[at + 3] = 12 * square.dot(cube);
    terms[at + 4] = 9 * cube.dot(cube);
    this.#divide(terms, index);
  }

  /**
   * Adaptive quadrature: halves a piece until the halves of each part add up to the part's own estimate. It keeps its
   * own stack, because an engine allocates every fraction that is passed to a recursive call.
   */
  #divide(terms: readonly number[], index: number): void {
    const pending = this.#pending;
    const at = TERMS_PER_PIECE * index + SPEED_TERMS;
    let from = 0;
    let to = 1;
    let estimate = arcLength(terms, at, from, to);
    const tolerance = estimate * PRECISION;
    for (let depth = 0; ; ) {
      const middle = (from + to) / 2;
      const first = arcLength(terms, at, from, middle);
      const second = arcLength(terms, at, middle, to);
      if (to - from > SHORTEST_SPAN && Math.abs(first + second - estimate) > tolerance) {
        pending[depth++] = to;
        pending[depth++] = second;
        to = middle;
        estimate = first;
        continue;
      }
      this.#addSpan(index + middle, first);
      this.#addSpan(index + to, second);
      if (depth === 0) return;
      from = to;
      estimate = pending[--depth];
      to = pending[--depth];
    }
  }
}
