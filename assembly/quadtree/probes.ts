// The shapes that a query can have. Each gives four boxes a score in 32-bit floats. A score below `sure` is a hit and
// one above `possible` is a miss; in between, `hits` decides on the caller's doubles. `reaches` gives the lanes
// that are not misses.

import { MAX_COORDINATE } from '../common/input';
import { Lanes } from '../common/lanes';
import { Box, Boxes } from './box';
import { Item } from './item';
import { LayerFilter } from './layers';
import { Quad } from './quad';

/** A safe bound on the relative error of the few float operations in a score. */
export const ROUNDING: f64 = 1e-6;
/** A distance whose square is still a normal float. */
export const UNDERFLOW: f64 = 1e-18;
/** Beyond any item, yet finite, so that no score is NaN and the infinite score of an empty lane is never a hit. */
const FAR: f64 = 4 * MAX_COORDINATE;

export function sumOfMagnitudes(point: v128): f64 {
  return abs(f64x2.extract_lane(point, 0)) + abs(f64x2.extract_lane(point, 1));
}

@unmanaged
export class BoxProbe extends LayerFilter {
  minX: v128;
  minY: v128;
  maxX: v128;
  maxY: v128;
  private low: v128;
  private high: v128;

  set(origin: v128, low: v128, high: v128): void {
    const box = Boxes.round(f64x2.sub(low, origin), f64x2.sub(high, origin));
    this.setRounded(f32x4.pmin(f32x4.pmax(box, f32x4.splat(f32(-FAR))), f32x4.splat(f32(FAR))));
    this.low = low;
    this.high = high;
  }

  /** Sets the box for `score` alone. */
  @inline setRounded(box: Box): void {
    this.minX = v128.shuffle<f32>(box, box, 0, 0, 0, 0);
    this.minY = v128.shuffle<f32>(box, box, 1, 1, 1, 1);
    this.maxX = v128.shuffle<f32>(box, box, 2, 2, 2, 2);
    this.maxY = v128.shuffle<f32>(box, box, 3, 3, 3, 3);
  }

  // Rounding keeps order, so only a gap of exactly zero is in doubt.
  @inline get sure(): v128 {
    return f32x4.splat(0);
  }

  @inline get possible(): v128 {
    return f32x4.splat(0);
  }

  @inline reaches(quad: Quad): i32 {
    const inX = v128.and(f32x4.le(quad.minX, this.maxX), f32x4.le(this.minX, quad.maxX));
    const inY = v128.and(f32x4.le(quad.minY, this.maxY), f32x4.le(this.minY, quad.maxY));
    return i32x4.bitmask(v128.and(inX, inY));
  }

  /** The wider of the gaps on the two axes. */
  @inline static gap(quad: Quad, minX: v128, minY: v128, maxX: v128, maxY: v128): v128 {
    const gapX = f32x4.pmax(f32x4.sub(quad.minX, maxX), f32x4.sub(minX, quad.maxX));
    const gapY = f32x4.pmax(f32x4.sub(quad.minY, maxY), f32x4.sub(minY, quad.maxY));
    return f32x4.pmax(gapX, gapY);
  }

  @inline score(quad: Quad): v128 {
    return BoxProbe.gap(quad, this.minX, this.minY, this.maxX, this.maxY);
  }

  @inline hits(item: Item): bool {
    return touches(item, this.low, this.high);
  }
}

export function touches(item: Item, low: v128, high: v128): bool {
  return i64x2.all_true(v128.and(f64x2.le(item.low, high), f64x2.le(low, item.high)));
}

@unmanaged
export class CircleProbe extends LayerFilter {
  sure: v128;
  possible: v128;
  private x: v128;
  private y: v128;
  private centre: v128;
  /** How far rounding can have moved the centre, and any side near it. */
  private error: f64;
  squaredRadius: f64;

  set(origin: v128, x: f64, y: f64, radius: f64): void {
    this.centre = f64x2(x, y);
    const local = f64x2.sub(this.centre, origin);
    this.x = f32x4.splat(f32(f64x2.extract_lane(local, 0)));
    this.y = f32x4.splat(f32(f64x2.extract_lane(local, 1)));
    this.error = sumOfMagnitudes(local) * ROUNDING + UNDERFLOW;
    const inner = min(max(radius * (1 - ROUNDING) - this.error, 0), FAR);
    this.sure = f32x4.splat(f32(inner * inner));
    this.squaredRadius = radius * radius;
    const outer = min(radius, FAR) * (1 + ROUNDING) + this.error;
    this.possible = f32x4.splat(f32(outer * outer));
  }

  /** Rules out whatever is surely farther than a box with this score. Both scores can be in error. */
  @inline narrowToScore(score: f32): void {
    const outer = sqrt(score) * f32(1 + 3 * ROUNDING) + f32(3 * this.error);
    this.possible = f32x4.pmin(this.possible, f32x4.splat(outer * outer));
  }

  @inline reaches(quad: Quad): i32 {
    return Lanes.atMost(this.score(quad), this.possible);
  }

  /** The squared distance. */
  @inline score(quad: Quad): v128 {
    const zero = f32x4.splat(0);
    const dx = f32x4.pmax(f32x4.pmax(f32x4.sub(quad.minX, this.x), f32x4.sub(this.x, quad.maxX)), zero);
    const dy = f32x4.pmax(f32x4.pmax(f32x4.sub(quad.minY, this.y), f32x4.sub(this.y, quad.maxY)), zero);
    return Lanes.squaredLength(dx, dy);
  }

  @inline squaredDistance(item: Item): f64 {
    return this.squaredDistanceToBox(item.low, item.high);
  }

  @inline squaredDistanceToBox(low: v128, high: v128): f64 {
    const centre = this.centre;
    const gap = f64x2.pmax(f64x2.pmax(f64x2.sub(low, centre), f64x2.sub(centre, high)), f64x2.splat(0));
    const squares = f64x2.mul(gap, gap);
    return f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1);
  }

  @inline hits(item: Item): bool {
    return this.squaredDistance(item) <= this.squaredRadius;
  }
}
