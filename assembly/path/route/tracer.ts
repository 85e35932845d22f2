// The positions at many distances along a route, for a server that moves thousands. A client computes each of them in
// `bindings/path/spline.ts`. The two must agree to the last bit, so they make the same sums in the same order.
//
// On a curved span, Newton's method turns a distance into the cubic's parameter t. A step is a long chain of square roots
// and a division, and the next step waits for it. So two distances share each vector, and all pairs take one step before
// any takes its next. The processor then works on several chains at once.

import { create } from '../../common/heap';
import { Records } from '../../common/records';
import { Slice } from '../../common/slice';
import { Vector, Vectors } from '../map/vectors';

// Five-point Gauss-Legendre quadrature on 0..1. The weights are symmetric about the middle node.
const NODE_0: f64 = 0.046910077030668;
const NODE_1: f64 = 0.23076534494715845;
const NODE_2: f64 = 0.5;
const NODE_3: f64 = 0.7692346550528415;
const NODE_4: f64 = 0.953089922969332;
const OUTER_WEIGHT: f64 = 0.11846344252809454;
const INNER_WEIGHT: f64 = 0.23931433524968324;
const MIDDLE_WEIGHT: f64 = 0.28444444444444444;

const PRECISION: f64 = 1e-8;
const MAX_NEWTON_STEPS: i32 = 30;

/** The most distances that one call takes. */
export const MAX_TRACED: i32 = 128;

/** A span of the curve that holds some of the distances, as `Spline.writeSpans` lays it out. */
@unmanaged
class Span {
  /** The distance and the t at each of its ends. */
  start: f64;
  end: f64;
  first: f64;
  last: f64;
  // The terms of the cubic.
  constant: Vector;
  linear: Vector;
  square: Vector;
  cube: Vector;
  // The terms of its squared speed, from the constant up.
  speed0: f64;
  speed1: f64;
  speed2: f64;
  speed3: f64;
  speed4: f64;

  @inline get length(): f64 {
    return this.end - this.start;
  }

  /** On a straight span, t is the distance from its start. */
  @inline get isStraight(): bool {
    return this.last - this.first === 1;
  }

  @inline positionAt(t: f64): Vector {
    return Vectors.move(this.constant, Vectors.move(this.linear, Vectors.move(this.square, this.cube, t), t), t);
  }

  /** At two values of t. Rounding can take a square that is nearly 0 below it. */
  @inline speedsAt(t: v128): v128 {
    let sum = f64x2.add(f64x2.splat(this.speed3), Vectors.scale(t, this.speed4));
    sum = f64x2.add(f64x2.splat(this.speed2), f64x2.mul(t, sum));
    sum = f64x2.add(f64x2.splat(this.speed1), f64x2.mul(t, sum));
    return f64x2.sqrt(f64x2.abs(f64x2.add(f64x2.splat(this.speed0), f64x2.mul(t, sum))));
  }

  /** From the span's start to two values of t. */
  @inline lengthsTo(t: v128): v128 {
    const from = f64x2.splat(this.first);
    const width = f64x2.sub(t, from);
    let meanSpeed = Vectors.scale(this.speedsAt(Vectors.move(from, width, NODE_0)), OUTER_WEIGHT);
    meanSpeed = Vectors.move(meanSpeed, this.speedsAt(Vectors.move(from, width, NODE_1)), INNER_WEIGHT);
    meanSpeed = Vectors.move(meanSpeed, this.speedsAt(Vectors.move(from, width, NODE_2)), MIDDLE_WEIGHT);
    meanSpeed = Vectors.move(meanSpeed, this.speedsAt(Vectors.move(from, width, NODE_3)), INNER_WEIGHT);
    meanSpeed = Vectors.move(meanSpeed, this.speedsAt(Vectors.move(from, width, NODE_4)), OUTER_WEIGHT);
    return f64x2.mul(meanSpeed, width);
  }
}

/** Two distances in a row, one in each lane, and the search for their t. */
@unmanaged
class Pair {
  t: v128;
  /** How far beyond the span's start they lie. */
  along: v128;
  /** The answers lie between these. */
  low: v128;
  high: v128;
  /** A mask of the lanes that need another step. */
  isOpen: v128;
  span: Span;
  /** The indices of its distances. They are the same if the span has only one left. */
  index: i32;
  secondIndex: i32;

  /** Makes a first guess. */
  @inline begin(span: Span, distances: Slice<f64>, index: i32, secondIndex: i32): void {
    const along = f64x2.sub(f64x2(distances[index], distances[secondIndex]), f64x2.splat(span.start));
    this.span = span;
    this.index = index;
    this.secondIndex = secondIndex;
    const first = f64x2.splat(span.first);
    const last = f64x2.splat(span.last);
    const length = f64x2.splat(span.length);
    const hasBegun = f64x2.gt(along, f64x2.splat(0));
    const isInside = v128.and(hasBegun, f64x2.lt(along, length));
    const guess = f64x2.add(first, f64x2.div(f64x2.mul(f64x2.sub(last, first), along), length));
    this.t = v128.bitselect(guess, v128.bitselect(last, first, hasBegun), isInside);
    this.along = along;
    this.low = first;
    this.high = last;
    this.isOpen = isInside;
  }

  /** Takes a step, or halves the bracket if the step leaves it. Returns whether another is needed. */
  @inline refine(): bool {
    const span = this.span;
    const t = this.t;
    const excess = f64x2.sub(span.lengthsTo(t), this.along);
    const isOver = f64x2.gt(excess, f64x2.splat(0));
    const low = v128.bitselect(this.low, t, isOver);
    const high = v128.bitselect(t, this.high, isOver);
    const next = f64x2.sub(t, f64x2.div(excess, span.speedsAt(t)));
    const isWithin = v128.and(f64x2.ge(next, low), f64x2.le(next, high));
    const isClose = f64x2.le(f64x2.mul(excess, excess), f64x2.splat(span.length * span.length * PRECISION));
    this.t = v128.bitselect(v128.bitselect(next, Vectors.midpoint(low, high), isWithin), t, this.isOpen);
    this.low = low;
    this.high = high;
    this.isOpen = v128.andnot(this.isOpen, v128.and(isWithin, isClose));
    return v128.any_true(this.isOpen);
  }
}

/** It takes all its memory at the start, so that a tick cannot fail here. */
@unmanaged
export class Tracer {
  /** The input. The wrapper reads these two addresses straight from memory. The distances never decrease. */
  distances: Slice<f64>;
  private spans: Slice<u8>;
  /** The result. */
  positions: Slice<Vector>;
  private pairs: Records<Pair>;
  /** The pairs that need another step. */
  private open: Slice<Pair>;

  static create(): Tracer {
    const tracer = create<Tracer>();
    tracer.distances = Slice.allocate<f64>(MAX_TRACED);
    tracer.spans = Slice.allocate<u8>(MAX_TRACED * offsetof<Span>());
    tracer.positions = Slice.allocate<Vector>(MAX_TRACED);
    tracer.pairs = create<Records<Pair>>();
    for (let index = 0; index < MAX_TRACED; index++) tracer.pairs.add();
    tracer.open = Slice.allocate<Pair>(MAX_TRACED);
    return tracer;
  }

  /** Finds the positions at the first `count` distances. */
  trace(count: i32, spanCount: i32): void {
    const distances = this.distances;
    const positions = this.positions;
    let pairCount = 0;
    for (let which = 0, index = 0; which < spanCount; which++) {
      const span = changetype<Span>(this.spans.span(which * offsetof<Span>(), offsetof<Span>()));
      const end = which === spanCount - 1 ? Infinity : span.end;
      if (span.isStraight) {
        for (; index < count && distances[index] < end; index++)
          positions[index] = span.positionAt(distances[index] - span.start);
        continue;
      }
      while (index < count && distances[index] < end) {
        const next = min(index + 1, count - 1);
        const second = select(next, index, distances[next] < end);
        const pair = this.pairs.at(pairCount);
        pair.begin(span, distances, index, second);
        this.open[pairCount++] = pair;
        index = second + 1;
      }
    }
    solve(this.open, pairCount);
    for (let which = 0; which < pairCount; which++) {
      const pair = this.pairs.at(which);
      positions[pair.index] = pair.span.positionAt(Vectors.x(pair.t));
      positions[pair.secondIndex] = pair.span.positionAt(Vectors.y(pair.t));
    }
  }
}

function solve(open: Slice<Pair>, count: i32): void {
  for (let step = 0; count > 0 && step < MAX_NEWTON_STEPS; step++) {
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const pair = open[index];
      open[kept] = pair;
      kept += i32(pair.refine());
    }
    count = kept;
  }
}
