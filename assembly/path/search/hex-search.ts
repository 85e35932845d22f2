// A* on hexes, for the commonest query: one goal, and nothing but the steps to it to go by. It keeps the same state as
// `a-star.ts`, so either can go on from the other.
//
// It is quicker because `hex-rules.ts` leaves most hexes only one step to take. An expansion follows such steps at once,
// without the open list, for as long as the ground is cheap. On costly ground a way round would often beat it later.

import { DIRECTION_COUNT } from '../map/directions';
import { Hexes } from '../map/hexes';
import { NO_TILE } from '../map/layout';
import { Rects } from '../map/rect';
import { HexRules } from './hex-rules';
import { SparseLabels } from './labels';
import { NO_NODE } from './open-list';
import { Search } from './search';

/** An expansion follows no more steps, so that one that leads away from the goal does not cross the whole map. */
const LONGEST_RUN: i32 = 16;

export function suitsHexSearch(search: Search): bool {
  const isPlain = !search.avoided && !search.isConfined && search.profile.links.length === 0;
  return search.profile.isHex && isPlain && search.goal.onlyTile !== NO_TILE && search.heuristic.isByDistanceAlone;
}

/** Returns false if it has paused. */
export function runHexSearch<Labels>(search: Search, labels: Labels): bool {
  const profile = search.profile;
  const costs = profile.costs;
  const open = search.tree.open;
  const goal = search.goal.onlyTile;
  const goalAlong = Rects.left(search.heuristic.box);
  const goalAcross = Rects.top(search.heuristic.box);
  const stepCost = search.heuristic.stepCost;
  const halfStep = 0.5 * stepCost;
  const discount = search.heuristic.discount;
  while (true) {
    let tile = open.pop();
    if (tile === NO_NODE) break;
    if (labels instanceof SparseLabels) labels.reserve(LONGEST_RUN + DIRECTION_COUNT);
    const label = labels.of(tile);
    if (label.isExpanded) continue;
    let soFar = label.cost;
    const y = profile.yOf(tile);
    const x = tile - profile.tileAt(0, y);
    let along = Hexes.along(profile, x, y) - goalAlong;
    let across = Hexes.across(profile, x, y) - goalAcross;
    if (soFar + halfStep * Hexes.halfSteps(abs(along), abs(across)) - discount > search.bound) continue;
    if (tile === goal && !profile.walls.has(tile)) {
      search.arrive(tile, soFar);
      continue;
    }
    if (!search.mayExpand(tile)) return false;

    let kind = Hexes.kindAt(profile, x, y);
    let moves = i32(profile.moves[tile]);
    if (!label.isUnpruned) moves &= HexRules.successors(profile, tile, kind, label.arrival);
    label.markExpanded();
    // On mixed ground neither test can be predicted, but both together mostly fail.
    for (let steps = 0; i32(costs[tile] <= stepCost) & i32(popcnt(moves) === 1) && steps < LONGEST_RUN; steps++) {
      const direction = ctz(moves);
      const next = tile + profile.offset(direction);
      const cost = soFar + costs[next];
      const nextLabel = labels.of(next);
      if (next === goal || !nextLabel.isImprovedBy(cost) || cost > search.maxCost) break;
      open.touch(next);
      nextLabel.set(cost, direction);
      nextLabel.markExpanded();
      tile = next;
      soFar = cost;
      along += Hexes.stepAlong(kind, direction);
      across += Hexes.stepAcross(kind, direction);
      kind = Hexes.kindAfter(kind, direction);
      moves = i32(profile.moves[tile]) & HexRules.successors(profile, tile, kind, direction);
    }

    for (; moves; moves &= moves - 1) {
      const direction = ctz(moves);
      const next = tile + profile.offset(direction);
      const cost = soFar + costs[next];
      const nextLabel = labels.of(next);
      if (!nextLabel.isImprovedBy(cost) || cost > search.maxCost) continue;
      const halfSteps = Hexes.halfSteps(
        abs(along + Hexes.stepAlong(kind, direction)),
        abs(across + Hexes.stepAcross(kind, direction)),
      );
      search.noteImprovement(nextLabel);
      open.insertInline(next, cost + halfStep * halfSteps - discount);
      nextLabel.set(cost, direction);
    }
  }
  return true;
}
