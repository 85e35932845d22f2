// Turns a path of tiles into the points of a route, in three stages:
//
//   1. waypoints.ts        a safe line through the centre of every tile
//   2. string-pulling.ts   the corners that are left when that line is pulled taut
//   3. curve.ts            the points of a curve that rounds those corners
//
// The last two stages accept nothing that clearance.ts has not passed.

import { create } from '../../common/heap';
import { NO_FAULT } from '../../common/input';
import { List } from '../../common/list';
import { Vector } from '../map/vectors';
import { Clearance, EPSILON, headingOf, Verdict } from './clearance';
import { CurveFitter } from './curve';
import { costOfSegment } from './line-of-sight';
import { Obstacles } from './obstacles';
import { StringPuller } from './string-pulling';
import { Waypoints } from './waypoints';

/** Holds the scratch memory of every stage. No call depends on the one before, so one smoother serves all maps. */
@unmanaged
export class Smoother {
  private waypoints: Waypoints;
  clearance: Clearance;
  private puller: StringPuller;
  private fitter: CurveFitter;

  static create(): Smoother {
    const smoother = create<Smoother>();
    smoother.waypoints = Waypoints.create();
    smoother.clearance = Clearance.create();
    smoother.puller = StringPuller.create();
    smoother.fitter = CurveFitter.create();
    return smoother;
  }

  /** The result of `smooth`: for each point x, y, and 1 if it is a sharp corner. */
  get points(): List<f64> {
    return this.fitter.points;
  }

  /**
   * Smooths the packed points of a path from `first` up to `end`. `from` lies in the first tile and `to` in the last.
   * Returns NO_FAULT, or the index of a point that cannot be walked to.
   */
  smooth(
    obstacles: Obstacles,
    path: List<u32>,
    first: i32,
    end: i32,
    from: Vector,
    to: Vector,
    radius: f64,
    isCurved: bool,
  ): i32 {
    const fault = this.waypoints.lay(obstacles, path, first, end, from, to);
    if (fault !== NO_FAULT) return fault;
    this.clearance.forRoute(obstacles, radius, from, to, this.waypoints.tiles);
    this.puller.pull(obstacles, this.waypoints, this.clearance);
    this.fitter.fit(this.waypoints, this.puller.corners, this.clearance, isCurved);
    return NO_FAULT;
  }

  /** Makes the result a straight line. */
  join(from: Vector, to: Vector): void {
    this.fitter.join(from, to);
  }

  /** Whether a straight route keeps its radius, with no exception for its ends, and touches no tile above a cost. */
  isOpen(obstacles: Obstacles, from: Vector, to: Vector, radius: f64, maxCost: f32): bool {
    this.clearance.forLineOfSight(obstacles, max(radius, EPSILON));
    return this.clearance.test(from, to, 0, headingOf(f64x2.sub(to, from)), maxCost) === Verdict.CLEAR;
  }

  hasLineOfSight(obstacles: Obstacles, from: Vector, to: Vector, radius: f64): bool {
    if (costOfSegment(obstacles, from, to) === Infinity) return false;
    if (radius === 0) return true;
    this.clearance.forLineOfSight(obstacles, radius);
    return this.clearance.test(from, to, 0, 0, Infinity) !== Verdict.BLOCKED;
  }
}
