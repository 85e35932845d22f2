// What it costs to walk along straight and diagonal lines, between packed points.

import { Graph } from '../profile/graph';
import { Overlay } from './overlay';
import { PackedPoints, Path } from './path';

export const NO_CORNER: u32 = u32.MAX_VALUE;

/** Adding up the same costs in another order changes the sum by less than this factor. */
export const SAME_SUM: f64 = 1 + 1e-12;

/** The cost of a line, or Infinity if one of its steps is not allowed. */
export function costOfLine(graph: Graph, avoided: Overlay | null, from: u32, to: u32): f64 {
  const direction = PackedPoints.direction(from, to);
  const steps = PackedPoints.steps(from, to);
  if (((direction & 1) | graph.irregularCount) === 0 && !avoided) {
    const bit = graph.scanBit(PackedPoints.x(from), PackedPoints.y(from), direction);
    return graph.walls.isClear(bit, steps + 1) ? f64(steps) * graph.map.baseCost : Infinity;
  }
  const offset = graph.offset(direction);
  const first = PackedPoints.tile(graph, from);
  const last = first + steps * offset;
  let allowed = 1 << direction;
  let total: f64 = 0;
  if (graph.irregularCount > 0) {
    for (let tile = first; tile !== last && allowed; tile += offset) {
      allowed &= graph.moves[tile];
      total += graph.costs[tile + offset];
    }
  } else {
    for (let tile = first; tile !== last && allowed; tile += offset) allowed &= graph.moves[tile];
    total = f64(steps) * graph.map.baseCost;
  }
  for (let tile = first; avoided && tile !== last && allowed; tile += offset)
    allowed = avoided.restrict(graph, tile, allowed);
  return allowed ? total * graph.lengthOf(direction) : Infinity;
}

/** The cost of a path between two of its points, or Infinity if it is blocked. */
export function costOfStretch(graph: Graph, avoided: Overlay | null, path: Path, first: i32, last: i32): f64 {
  let total: f64 = 0;
  for (let index = first; index < last; index++) total += costOfLine(graph, avoided, path[index], path[index + 1]);
  return total;
}

/** The same for a path that is known to be open, which spares reading even ground. */
export function costOfOpenStretch(graph: Graph, path: Path, first: i32, last: i32): f64 {
  if (graph.irregularCount > 0) return costOfStretch(graph, null, path, first, last);
  let length: f64 = 0;
  for (let index = first; index < last; index++) length += PackedPoints.distance(graph, path[index], path[index + 1]);
  return length * graph.map.baseCost;
}

function isBendWithin(graph: Graph, avoided: Overlay | null, from: u32, corner: u32, to: u32, maxCost: f64): bool {
  if (!graph.contains(PackedPoints.x(corner), PackedPoints.y(corner))) return false;
  const cost = costOfLine(graph, avoided, from, corner);
  return cost <= maxCost && cost + costOfLine(graph, avoided, corner, to) <= maxCost;
}

/**
 * Two lines that meet at `corner` can be walked in either order. Returns the corner of the first order that is open and
 * within a finite `maxCost`, or NO_CORNER.
 */
export function chooseCorner(
  graph: Graph,
  avoided: Overlay | null,
  from: u32,
  corner: u32,
  to: u32,
  maxCost: f64,
): u32 {
  if (isBendWithin(graph, avoided, from, corner, to, maxCost)) return corner;
  const opposite = from + to - corner;
  return corner !== from && corner !== to && isBendWithin(graph, avoided, from, opposite, to, maxCost)
    ? opposite
    : NO_CORNER;
}
