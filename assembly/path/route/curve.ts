// Chooses the points of a centripetal Catmull-Rom curve through the corners, so that the curve is safe too.
//
// The curve swings outward on both sides of a corner. Where that is too far, a guard point on each side pins it to the
// leg; between two guards it is straight. Guards move in until the swing fits, and a corner without room is left sharp.
//
//   ────────●──────● corner
//         guard    │
//                  ● guard
//
// `bindings/path/spline-builder.ts` builds the same curve from the points.

import { create } from '../../common/heap';
import { List } from '../../common/list';
import { Records } from '../../common/records';
import { Vector, Vectors } from '../map/vectors';
import { isBezierClear } from './bezier';
import { Clearance } from './clearance';
import { Waypoint, Waypoints } from './waypoints';

// A corner's guard distance.
const UNGUARDED: f64 = Infinity;
const SHARP: f64 = 0;

/** Each time, guards move in to this share of their distance. */
const TIGHTENING: f64 = 0.4;
const MIN_GUARD: f64 = 0.02;
/** A guard is left out on a side where it would lie beyond this share of the way to the next corner. */
const MAX_GUARD_SHARE: f64 = 0.45;

// The sides of a corner, as what they add to its index.
const BACK: i32 = -1;
const AHEAD: i32 = 1;

/** A corner, and the leg from it to the next. */
@unmanaged
class Corner {
  position: Vector;
  /** The leg's unit vector. */
  direction: Vector;
  length: f64;
  guard: f64;
  /** The curve leaves the path only for tiles as cheap as the cheapest of the stretch that the leg replaces. */
  maxCost: f32;

  /** Whether the corner has a guard on a leg of that length. */
  @inline hasGuard(length: f64): bool {
    return this.guard !== SHARP && this.guard < MAX_GUARD_SHARE * length;
  }
}

/**
 * Where a point's Bézier control point lies, in multiples of the sum of the unit vectors of its two chords. The chord
 * `own` is the one that the control point belongs to.
 */
function handleLength(own: f64, other: f64): f64 {
  return own / (3 + 3 * sqrt(own / other));
}

@unmanaged
export class CurveFitter {
  /** The result: for each point x, y, and 1 if it is a sharp corner. */
  points: List<f64>;
  private corners: Records<Corner>;

  static create(): CurveFitter {
    const fitter = create<CurveFitter>();
    fitter.points = List.create<f64>();
    fitter.corners = create<Records<Corner>>();
    return fitter;
  }

  fit(waypoints: Waypoints, corners: List<Waypoint>, clearance: Clearance, isCurved: bool): void {
    this.measureLegs(waypoints, corners, isCurved);
    if (isCurved) this.placeGuards(clearance);
    this.listPoints();
  }

  join(from: Vector, to: Vector): void {
    this.points.length = 0;
    this.addPoint(from, false);
    this.addPoint(to, false);
  }

  private measureLegs(waypoints: Waypoints, corners: List<Waypoint>, isCurved: bool): void {
    this.corners.clear();
    for (let index = 0; index < corners.length; index++) {
      const corner = this.corners.add();
      corner.position = waypoints.positionOf(corners[index]);
      corner.guard = SHARP;
      if (index === corners.length - 1) break;
      const next = waypoints.positionOf(corners[index + 1]);
      corner.length = Vectors.distance(corner.position, next);
      corner.direction = f64x2.div(f64x2.sub(next, corner.position), f64x2.splat(corner.length));
      corner.maxCost = waypoints.cheapestBetween(corners[index], corners[index + 1]);
      if (isCurved && index > 0) corner.guard = UNGUARDED;
    }
  }

  private placeGuards(clearance: Clearance): void {
    for (let leg = 0; leg < this.corners.count - 1; ) {
      const start = this.corners.at(leg);
      const end = this.corners.at(leg + 1);
      const isStartClear = start.guard === SHARP || this.isPieceClear(clearance, leg, AHEAD);
      const isOnePiece = start.guard !== SHARP && !start.hasGuard(start.length) && !end.hasGuard(start.length);
      const isEndClear =
        end.guard === SHARP || (isOnePiece ? isStartClear : this.isPieceClear(clearance, leg + 1, BACK));
      const length = start.length;
      if (!isStartClear) tighten(start, length);
      if (!isEndClear) tighten(end, length);
      if (!isStartClear) leg = this.firstLegShapedBy(leg);
      else if (!isEndClear) leg = this.firstLegShapedBy(leg + 1);
      else leg++;
    }
  }

  /** An inner corner's guards shape its own legs. They also shape a neighbour's tangent, unless a guard shields that. */
  private firstLegShapedBy(index: i32): i32 {
    const previous = this.corners.at(index - 1);
    return previous.guard === SHARP || previous.hasGuard(previous.length) ? index - 1 : index - 2;
  }

  @inline private legBeside(index: i32, side: i32): Corner {
    return this.corners.at(side === AHEAD ? index : index - 1);
  }

  /** The distance from a corner to the curve's next point on one side. */
  @inline private chordBeside(index: i32, side: i32): f64 {
    const length = this.legBeside(index, side).length;
    const corner = this.corners.at(index);
    const neighbour = this.corners.at(index + side);
    if (corner.hasGuard(length)) return corner.guard;
    return neighbour.hasGuard(length) ? length - neighbour.guard : length;
  }

  /** The control point of a corner on one side, where its chord has that length. The tangent bisects the bend. */
  private controlBeside(index: i32, side: i32, chord: f64): Vector {
    const corner = this.corners.at(index);
    if (corner.guard === SHARP)
      return Vectors.move(corner.position, this.legBeside(index, side).direction, (side * chord) / 3);
    const bisector = f64x2.add(this.corners.at(index - 1).direction, corner.direction);
    return Vectors.move(corner.position, bisector, side * handleLength(chord, this.chordBeside(index, -side)));
  }

  /** Whether the curve is safe from a round corner to its next point on one side. */
  private isPieceClear(clearance: Clearance, index: i32, side: i32): bool {
    const leg = this.legBeside(index, side);
    const corner = this.corners.at(index);
    const neighbour = this.corners.at(index + side);
    const chord = this.chordBeside(index, side);
    const near = corner.position;
    const nearControl = this.controlBeside(index, side, chord);
    let far: Vector;
    let farControl: Vector;
    if (chord < leg.length) {
      // The piece ends at a guard, where the curve runs along the leg.
      const hasTwoGuards = corner.hasGuard(leg.length) && neighbour.hasGuard(leg.length);
      const nextChord = leg.length - chord - (hasTwoGuards ? neighbour.guard : 0);
      far = Vectors.move(near, leg.direction, side * chord);
      farControl = Vectors.move(far, leg.direction, -2 * side * handleLength(chord, nextChord));
    } else {
      far = neighbour.position;
      farControl = this.controlBeside(index + side, -side, chord);
    }
    // One-way exits make the direction of travel matter.
    return side === AHEAD
      ? isBezierClear(clearance, near, nearControl, farControl, far, leg.maxCost)
      : isBezierClear(clearance, far, farControl, nearControl, near, leg.maxCost);
  }

  private listPoints(): void {
    this.points.length = 0;
    this.addPoint(this.corners.at(0).position, false);
    const last = this.corners.count - 1;
    for (let leg = 0; leg < last; leg++) {
      const start = this.corners.at(leg);
      const end = this.corners.at(leg + 1);
      if (start.hasGuard(start.length))
        this.addPoint(Vectors.move(start.position, start.direction, start.guard), false);
      if (end.hasGuard(start.length)) this.addPoint(Vectors.move(end.position, start.direction, -end.guard), false);
      this.addPoint(end.position, leg + 1 < last && end.guard === SHARP);
    }
  }

  private addPoint(point: Vector, isSharp: bool): void {
    this.points.push(Vectors.x(point));
    this.points.push(Vectors.y(point));
    this.points.push(f64(isSharp));
  }
}

/** Moves a corner's guards in, because the curve is not safe on its leg of that length. */
function tighten(corner: Corner, length: f64): void {
  const guard = TIGHTENING * min(corner.guard, length);
  corner.guard = guard < MIN_GUARD ? SHARP : guard;
}
