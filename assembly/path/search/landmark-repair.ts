// Repairs the landmarks after edits that have made the optimistic map cheaper.
//
// The bound does not need true distances. It needs only that no step changes a distance by more than the step costs. A
// cheaper tile breaks that, and lowering the distances outward from it, by Dijkstra's algorithm, restores it. With true
// step costs the lowering would run on to the edge of the map, through all that lies behind the tile. So a repair
// stretches every step by a small share, and the bound is scaled down to match. A saving of s then dies out within a
// distance of s ÷ stretch, however large the map.
//
// The result is the greatest set of distances that keeps the rule. That does not depend on which edits were repaired
// together, so it makes no difference to later paths when searches are made. The optimistic map forgets a link
// that is removed, so any repair that is due must come before that.

import { Rect, Rects } from '../map/rect';
import { Graph } from '../profile/graph';
import { LANDMARK_COUNT, Landmarks, NO_DISTANCE, SymmetricCost } from '../profile/landmarks';
import { NO_NODE, OpenList } from './open-list';

/** The open list must not stand for any labels. */
export function repairLandmarks(graph: Graph, landmarks: Landmarks, open: OpenList): void {
  const edits = graph.map.edits;
  // After a repair that ran out of memory, the rule may be broken anywhere.
  const isLocal = !landmarks.isBeingRepaired && edits.reachesBackTo(landmarks.firstUnrepairedEdit);
  landmarks.isBeingRepaired = true;
  for (let landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
    open.forgetTouched();
    open.begin(landmarks.leastCost, 0);
    if (!isLocal) relaxRect(graph, landmarks, landmark, open, graph.bounds);
    for (let edit = landmarks.firstUnrepairedEdit; isLocal && edit < edits.version; edit++) {
      relaxRect(graph, landmarks, landmark, open, graph.clip(Rects.grow(edits.rectOf(edit), 1)));
    }
    let lowered = Rects.empty;
    while (true) {
      const tile = open.pop();
      if (tile === NO_NODE) break;
      lowered = Rects.union(lowered, Rects.ofTile(graph.xOf(tile), graph.yOf(tile)));
      relax(graph, landmarks, landmark, open, tile);
    }
    if (!isLocal) lowered = graph.bounds;
    if (!Rects.isEmpty(lowered)) landmarks.forgetBorders(graph, lowered);
  }
  open.forgetTouched();
  landmarks.scale = 1 / (1 + landmarks.stretch);
  landmarks.needsRepair = landmarks.isBeingRepaired = false;
}

function relaxRect(graph: Graph, landmarks: Landmarks, landmark: i32, open: OpenList, rect: Rect): void {
  for (let y = Rects.top(rect); y <= Rects.bottom(rect); y++) {
    for (let x = Rects.left(rect); x <= Rects.right(rect); x++)
      relax(graph, landmarks, landmark, open, graph.tileAt(x, y));
  }
}

/** Lowers and queues the neighbours of a tile that lie too far above it. */
function relax(graph: Graph, landmarks: Landmarks, landmark: i32, open: OpenList, tile: i32): void {
  const distances = landmarks.distances;
  const distance = distances[LANDMARK_COUNT * tile + landmark];
  if (distance === NO_DISTANCE) return;
  const here = landmarks.costs[tile];
  const factor = 1 + landmarks.stretch;
  for (let rest = i32(landmarks.steps[tile]); rest; rest &= rest - 1) {
    const next = tile + graph.offset(ctz(rest));
    const cost = SymmetricCost.ofStep(here, landmarks.costs[next], graph.lengthOf(ctz(rest)));
    if (distances[LANDMARK_COUNT * next + landmark] > distance + factor * cost)
      lower(landmarks, landmark, open, next, distance + factor * cost);
  }
  let end = graph.links.hasEndOn(tile) ? graph.links.firstEndOn(tile) : null;
  while (end) {
    const allowed = distance + factor * end.cost;
    if (distances[LANDMARK_COUNT * end.otherTile + landmark] > allowed)
      lower(landmarks, landmark, open, end.otherTile, allowed);
    end = end.nextOnTile;
  }
}

function lower(landmarks: Landmarks, landmark: i32, open: OpenList, tile: i32, distance: f64): void {
  open.insert(tile, distance);
  landmarks.distances[LANDMARK_COUNT * tile + landmark] = roundDown(distance);
}

/** The greatest float that is no more than a positive number. */
function roundDown(value: f64): f32 {
  return f32(reinterpret<f64>(reinterpret<u64>(value) & (u64(-1) << 29)));
}
