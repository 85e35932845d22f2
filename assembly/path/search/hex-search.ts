// A* on hexes, for the commonest query: one goal, and nothing but the steps to it to go by. It keeps the same state as
// `a-star.ts`, so either can go on from the other. It is quicker because it knows how each step changes the distance.

import { Hexes } from '../map/hexes';
import { NO_TILE } from '../map/layout';
import { Rects } from '../map/rect';
import { DenseLabels } from './labels';
import { NO_NODE } from './open-list';
import { Search } from './search';

export function suitsHexSearch(search: Search): bool {
  const isPlain = !search.avoided && !search.isConfined && search.profile.links.length === 0;
  return search.profile.isHex && isPlain && search.goal.onlyTile !== NO_TILE && search.heuristic.isByDistanceAlone;
}

/** Returns false if it has paused. */
export function runHexSearch(search: Search, labels: DenseLabels): bool {
  const profile = search.profile;
  const costs = profile.costs;
  const open = search.tree.open;
  const goal = search.goal.onlyTile;
  const goalAlong = Rects.left(search.heuristic.box);
  const goalAcross = Rects.top(search.heuristic.box);
  const halfStep = 0.5 * search.heuristic.stepCost;
  const discount = search.heuristic.discount;
  while (true) {
    const tile = open.pop();
    if (tile === NO_NODE) break;
    const label = labels.of(tile);
    if (label.isExpanded) continue;
    const soFar = label.cost;
    const y = profile.yOf(tile);
    const x = tile - profile.tileAt(0, y);
    const along = Hexes.along(profile, x, y) - goalAlong;
    const across = Hexes.across(profile, x, y) - goalAcross;
    if (soFar + halfStep * Hexes.halfSteps(abs(along), abs(across)) - discount > search.bound) continue;
    if (tile === goal && !profile.walls.has(tile)) {
      search.arrive(tile, soFar);
      continue;
    }
    if (!search.mayExpand(tile)) return false;

    const kind = Hexes.kindAt(profile, x, y);
    const moves = profile.moves[tile] & select(0xff, Hexes.onward(kind, label.arrival), label.isUnpruned);
    label.markExpanded();
    for (let rest = i32(moves); rest; rest &= rest - 1) {
      const direction = ctz(rest);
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
