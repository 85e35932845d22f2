// The positions of a server's walkers. To write some ahead, the wrapper calls `planWalk`, gives the tracer the spans of
// the route that hold the planned distances, and calls `traceWalk`.

import { create } from '../../common/heap';
import { List } from '../../common/list';
import { Vector, Vectors } from '../map/vectors';
import { Tracer } from '../route/tracer';
import { Walkers } from '../route/walkers';

const tracer = Tracer.create();

export function getTracer(): Tracer {
  return tracer;
}

export function createWalkers(): Walkers {
  return create<Walkers>();
}

export function allocateWalkers(walkers: Walkers, tickRate: f64): void {
  walkers.allocate(tickRate);
}

export function destroyWalkers(walkers: Walkers): void {
  walkers.destroy();
}

export function addWalker(
  walkers: Walkers,
  slot: i32,
  id: u32,
  startDistance: f64,
  speed: f64,
  length: f64,
  endX: f64,
  endY: f64,
): void {
  const walk = walkers.add(slot, id);
  walk.startDistance = startDistance;
  walk.speed = speed;
  walk.length = length;
  walk.end = f64x2(endX, endY);
}

export function removeWalker(walkers: Walkers, slot: i32): void {
  walkers.remove(slot);
}

export function walkerCoordinate(walkers: Walkers, slot: i32, isY: bool): f64 {
  const position = walkers.positionOf(slot);
  return isY ? Vectors.y(position) : Vectors.x(position);
}

export function planWalk(walkers: Walkers, slot: i32): i32 {
  return walkers.plan(tracer, slot);
}

export function traceWalk(walkers: Walkers, slot: i32, underWay: i32, spanCount: i32): void {
  tracer.trace(underWay, spanCount);
  walkers.write(tracer, slot, underWay);
}

export function advanceWalkers(walkers: Walkers): List<u32> {
  walkers.advance();
  return walkers.due;
}

/** Returns the ids. */
export function gatherWalkers(walkers: Walkers): List<u32> {
  walkers.gather();
  return walkers.ids;
}

export function walkerPositionList(walkers: Walkers): List<Vector> {
  return walkers.positions;
}
