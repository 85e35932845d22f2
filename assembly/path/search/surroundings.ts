// Looks over the few tiles around a start, a row at a time. That is much quicker than searching them.

import { Bitboard } from '../map/bitboard';
import { NO_TILE } from '../map/layout';
import { Rect, Rects } from '../map/rect';
import { Diagonals } from '../map/tile-map';
import { Graph } from '../profile/graph';

/** In straight steps. A row of the surroundings then fits four vectors of costs. */
const RADIUS: i32 = 7;
/** Lengths are in fixed point, because integers have a minimum without a branch. */
const ONE_STEP: i32 = 1 << 26;

/** The goal that is nearest over open ground, or NO_TILE if none is within RADIUS. */
export function findNearbyGoal(graph: Graph, goals: Bitboard, x: i32, y: i32): i32 {
  const diagonalExtra = graph.diagonals === Diagonals.NEVER ? ONE_STEP : i32((graph.diagonalLength - 1) * ONE_STEP);
  const westward = min(RADIUS, x);
  const onMap = (2 << (westward + min(RADIUS, graph.width - 1 - x))) - 1;
  let nearest = NO_TILE;
  let least = RADIUS * ONE_STEP + 1;
  // The rows come in the order 0, −1, 1, −2, 2, … Those off the map read as its border, which has no goals.
  for (let index = 0, dy = 0; dy * ONE_STEP < least; dy = (++index + 1) >> 1) {
    const middle = graph.tileAt(x, select(max(y - dy, -1), min(y + dy, graph.height), index & 1));
    const row = i32(goals.wordAt(middle - westward)) & onMap;
    const east = ctz(row >> westward);
    const west = clz(row << (31 - westward));
    const dx = min(min(east, west), RADIUS + 1);
    const length = max(dx, dy) * ONE_STEP + min(dx, dy) * diagonalExtra;
    nearest = select(middle + select(east, -west, east <= west), nearest, length < least);
    least = min(length, least);
  }
  return nearest;
}

/**
 * The least cost of the open tiles of a rectangle, which must have one and be at most 16 tiles wide. If it is narrower
 * than 4, a few tiles beside it count too.
 */
export function leastCostIn(graph: Graph, rect: Rect): f32 {
  const costs = graph.costs;
  const last = max(Rects.width(rect) - 4, 0);
  const second = min(4, last);
  const third = min(8, last);
  // Costs compare as their bits do, and taking 1 from a wall's makes them the greatest.
  const one = i32x4.splat(1);
  let least = i32x4.splat(-1);
  for (let y = Rects.top(rect); y <= Rects.bottom(rect); y++) {
    const first = graph.tileAt(Rects.left(rect), y);
    least = i32x4.min_u(least, i32x4.sub(costs.getVector(first), one));
    least = i32x4.min_u(least, i32x4.sub(costs.getVector(first + second), one));
    least = i32x4.min_u(least, i32x4.sub(costs.getVector(first + third), one));
    least = i32x4.min_u(least, i32x4.sub(costs.getVector(first + last), one));
  }
  least = i32x4.min_u(least, v128.shuffle<i32>(least, least, 2, 3, 0, 1));
  return reinterpret<f32>(min<u32>(i32x4.extract_lane(least, 0), i32x4.extract_lane(least, 1)) + 1);
}
