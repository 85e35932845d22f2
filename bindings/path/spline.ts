// A centripetal Catmull-Rom curve, measured so that it can be followed by distance. A crowd follows thousands of them in
// each frame, so one is three flat arrays and no objects:
//
//   terms      per piece, the constant, t, t² and t³ terms, each as x, y, z; if it is curved, then the five terms of its
//              squared speed
//   spans      per span of a piece, three numbers: where the piece's terms are, and the first and the last t
//   distances  where each span begins, and then the length
//
// On a curved piece t runs from 0 to 1. A straight piece is one span, in which t is the distance.

/** A point with a height. */
export interface Point3 {
  /** Grows eastward. */
  x: number;
  /** Grows southward. */
  y: number;
  /** The height. It is 0 on a route that was given none. */
  z: number;
}

/** A place on a route. dx, dy and dz are the unit heading. */
export interface Pose extends Point3 {
  /** The heading's eastward part. */
  dx: number;
  /** The heading's southward part. */
  dy: number;
  /** The heading's upward part. */
  dz: number;
}

/** Something to move along. */
export interface Track {
  readonly length: number;
  /** Writes the pose at a distance from 0 to `length`, which must not be 0. */
  locate(distance: number, out: Pose): void;
}

// Five-point Gauss-Legendre quadrature on 0..1. The weights are symmetric about the middle node.
const NODE_0 = 0.046910077030668;
const NODE_1 = 0.23076534494715845;
const NODE_2 = 0.5;
const NODE_3 = 0.7692346550528415;
const NODE_4 = 0.953089922969332;
const OUTER_WEIGHT = 0.11846344252809454;
const INNER_WEIGHT = 0.23931433524968324;
const MIDDLE_WEIGHT = 0.28444444444444444;

/** Distances are right to this share of a piece's length. */
const PRECISION = 1e-8;
const SHORTEST_SPAN = 1 / 4096;
const MAX_NEWTON_STEPS = 30;
/** A tangent this near to the chord, as the square of a sine, lies along it. */
const STRAIGHT = 1e-20;

/** Numbers per span. */
const SPAN = 3;
/** Where among a piece's terms those of its squared speed begin. */
const SPEED_TERMS = 12;
/** Scratch arrays that have grown longer than this are not kept. */
const MAX_SCRATCH = 2 ** 14;

// `Math.hypot` and `Math.pow` differ between engines in their last bits, and `Math.sqrt` does not.
export function magnitude(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function distanceBetween(a: Point3, b: Point3): number {
  return magnitude(b.x - a.x, b.y - a.y, b.z - a.z);
}

/** The index of the last of some ascending values that is at most `value`, the final one apart. */
export function intervalOf(values: readonly number[], value: number): number {
  let low = 0;
  for (let high = values.length - 1; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (values[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

/** Rounding can take a square that is nearly 0 below it. */
function rootOfQuartic(a: number, b: number, c: number, d: number, e: number, t: number): number {
  return Math.sqrt(Math.abs(a + t * (b + t * (c + t * (d + t * e)))));
}

/** The length of a curved piece from one t to another. `at` is where the terms of its squared speed are. */
function arcLength(terms: readonly number[], at: number, from: number, to: number): number {
  const a = terms[at];
  const b = terms[at + 1];
  const c = terms[at + 2];
  const d = terms[at + 3];
  const e = terms[at + 4];
  const width = to - from;
  const meanSpeed =
    OUTER_WEIGHT * rootOfQuartic(a, b, c, d, e, from + width * NODE_0) +
    INNER_WEIGHT * rootOfQuartic(a, b, c, d, e, from + width * NODE_1) +
    MIDDLE_WEIGHT * rootOfQuartic(a, b, c, d, e, from + width * NODE_2) +
    INNER_WEIGHT * rootOfQuartic(a, b, c, d, e, from + width * NODE_3) +
    OUTER_WEIGHT * rootOfQuartic(a, b, c, d, e, from + width * NODE_4);
  return meanSpeed * width;
}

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

  dot(other: Vector): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  /** Turns the chord beyond one end of `chord` into the velocity at that end, which bisects the bend between the two. */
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

/** Writes a spline's three arrays into scratch ones, from which the spline copies just as much as it needs. */
class SplineBuilder {
  readonly terms: number[] = [];
  readonly spans: number[] = [];
  readonly distances = [0];
  termCount = 0;
  spanCount = 0;
  readonly #chord = new Vector();
  readonly #startTangent = new Vector();
  readonly #endTangent = new Vector();
  readonly #square = new Vector();
  readonly #cube = new Vector();
  /** The parts of a piece that are yet to be measured: the last t of each, and its estimated length. */
  readonly #pending: number[] = [];

  build(coordinates: readonly number[], isSharp: (index: number) => boolean): void {
    this.termCount = this.spanCount = 0;
    const pieceCount = coordinates.length / 3 - 1;
    for (let index = 0; index < pieceCount; index++) {
      const at = 3 * index;
      const startsRound = index > 0 && !isSharp(index);
      const endsRound = index + 1 < pieceCount && !isSharp(index + 1);
      const chord = this.#chord.setChord(coordinates, at);
      const startTangent = this.#startTangent.setChord(coordinates, startsRound ? at - 3 : at);
      const endTangent = this.#endTangent.setChord(coordinates, endsRound ? at + 3 : at);
      if (startsRound) startTangent.bendToward(chord);
      if (endsRound) endTangent.bendToward(chord);

      const piece = this.termCount;
      for (let axis = 0; axis < 3; axis++) this.terms[this.termCount++] = coordinates[at + axis];
      if (startTangent.liesAlong(chord) && endTangent.liesAlong(chord)) this.#addLine(piece, chord);
      else this.#addCubic(piece, chord, startTangent, endTangent);
    }
  }

  #addTerm({ x, y, z }: Vector): void {
    const { terms, termCount } = this;
    terms[termCount] = x;
    terms[termCount + 1] = y;
    terms[termCount + 2] = z;
    this.termCount += 3;
  }

  #addSpan(piece: number, from: number, to: number, length: number): void {
    const { spans, distances } = this;
    const span = this.spanCount++;
    spans[SPAN * span] = piece;
    spans[SPAN * span + 1] = from;
    spans[SPAN * span + 2] = to;
    distances[span + 1] = distances[span] + length;
  }

  #addLine(piece: number, { x, y, z }: Vector): void {
    const length = magnitude(x, y, z);
    this.#addTerm(this.#startTangent.set(x / length, y / length, z / length));
    this.#addTerm(this.#square.set(0, 0, 0));
    this.#addTerm(this.#square);
    this.#addSpan(piece, 0, Infinity, length);
  }

  #addCubic(piece: number, chord: Vector, startTangent: Vector, endTangent: Vector): void {
    const cube = this.#cube.setSum(startTangent, 1, endTangent, 1).setSum(this.#cube, 1, chord, -2);
    const square = this.#square.setSum(chord, 1, startTangent, -1).setSum(this.#square, 1, cube, -1);
    this.#addTerm(startTangent);
    this.#addTerm(square);
    this.#addTerm(cube);
    const { terms } = this;
    terms[this.termCount++] = startTangent.dot(startTangent);
    terms[this.termCount++] = 4 * startTangent.dot(square);
    terms[this.termCount++] = 4 * square.dot(square) + 6 * startTangent.dot(cube);
    terms[this.termCount++] = 12 * square.dot(cube);
    terms[this.termCount++] = 9 * cube.dot(cube);
    this.#divide(piece);
  }

  /**
   * Adaptive quadrature: halves a piece until the halves of each part add up to the part's own estimate. It keeps its
   * own stack, because an engine allocates every fraction that is passed to a recursive call.
   */
  #divide(piece: number): void {
    const { terms } = this;
    const pending = this.#pending;
    const at = piece + SPEED_TERMS;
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
      this.#addSpan(piece, from, middle, first);
      this.#addSpan(piece, middle, to, second);
      if (depth === 0) return;
      from = to;
      estimate = pending[--depth];
      to = pending[--depth];
    }
  }
}

/** Building runs none of the caller's code, so all splines can share one builder. */
let spareBuilder: SplineBuilder | undefined;

export class Spline implements Track {
  readonly length: number;
  readonly #terms: readonly number[];
  readonly #spans: readonly number[];
  readonly #distances: readonly number[];

  /**
   * Takes x, y and z of each point. No two points in a row may coincide. At a sharp one the curve ends and begins afresh.
   */
  constructor(coordinates: readonly number[], isSharp: (index: number) => boolean) {
    const builder = spareBuilder ?? new SplineBuilder();
    builder.build(coordinates, isSharp);
    const { terms, spans, distances, termCount, spanCount } = builder;
    this.#terms = terms.slice(0, termCount);
    this.#spans = spans.slice(0, SPAN * spanCount);
    this.#distances = distances.slice(0, spanCount + 1);
    this.length = distances[spanCount];
    spareBuilder = terms.length + spans.length <= MAX_SCRATCH ? builder : undefined;
  }

  /** The distance at each of the points. */
  pointDistances(): number[] {
    return this.#distances.filter((_, span) => !(this.#spans[SPAN * span + 1] > 0));
  }

  locate(distance: number, out: Pose): void {
    const span = intervalOf(this.#distances, distance);
    const piece = this.#spans[SPAN * span];
    const along = distance - this.#distances[span];
    const isStraight = this.#spans[SPAN * span + 2] === Infinity;
    const t = isStraight ? along : this.#parameterAt(span, along);
    out.x = this.#position(piece, t);
    out.y = this.#position(piece + 1, t);
    out.z = this.#position(piece + 2, t);
    // Where the curve turns right back it stands still for an instant, so the heading is taken just beside that.
    if (!this.#face(piece, t, out)) this.#face(piece, t + (0.5 - t) * Math.sqrt(PRECISION), out);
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

  #spanLength(span: number): number {
    return this.#distances[span + 1] - this.#distances[span];
  }

  /** `axis` is where a piece's terms are, plus 0, 1 or 2. */
  #position(axis: number, t: number): number {
    const terms = this.#terms;
    return terms[axis] + t * (terms[axis + 3] + t * (terms[axis + 6] + t * terms[axis + 9]));
  }

  #velocity(axis: number, t: number): number {
    const terms = this.#terms;
    return terms[axis + 3] + t * (2 * terms[axis + 6] + 3 * t * terms[axis + 9]);
  }

  #speed(piece: number, t: number): number {
    const terms = this.#terms;
    const at = piece + SPEED_TERMS;
    return rootOfQuartic(terms[at], terms[at + 1], terms[at + 2], terms[at + 3], terms[at + 4], t);
  }

  /** Newton's method, which falls back on halving if a step leaves the bracket. */
  #parameterAt(span: number, along: number): number {
    const piece = this.#spans[SPAN * span];
    const first = this.#spans[SPAN * span + 1];
    const length = this.#spanLength(span);
    let low = first;
    let high = this.#spans[SPAN * span + 2];
    if (!(along > 0 && along < length)) return along > 0 ? high : low;
    let t = low + ((high - low) * along) / length;
    for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
      const excess = arcLength(this.#terms, piece + SPEED_TERMS, first, t) - along;
      if (excess > 0) high = t;
      else low = t;
      const next = t - excess / this.#speed(piece, t);
      t = next >= low && next <= high ? next : (low + high) / 2;
      // Each step squares the error, so the one just taken needs no check.
      if (t === next && excess * excess <= length * length * PRECISION) break;
    }
    return t;
  }
}
