// Dijkstra's algorithm to the nearest tile of a goal set. It keeps the same state as `a-star.ts`, so either can go on
// from the other. It is quicker because it tests for a goal as soon as it steps onto one, and then drops every step that
// costs as much.

import { Bitboard } from '../map/bitboard';
import { DIRECTION_COUNT } from '../map/directions';
import { crossLinks } from './crossing';
import { DenseLabels, SparseLabels } from './labels';
import { Neighbourhood } from './neighbourhood';
import { NO_NODE } from './open-list';
import { Avoiding } from './overlay';
import { Search } from './search';

/** Returns false if it has paused. */
export function runToNearestGoal<Labels>(search: Search, labels: Labels, goals: Bitboard): bool {
  const profile = search.profile;
  const costs = profile.costs;
  const stride = profile.stride;
  const open = search.tree.open;
  const hasLinks = profile.links.length > 0;
  const leastMove = hasLinks ? 0 : profile.map.histogram.leastCost;
  while (true) {
    const tile = open.pop();
    if (tile === NO_NODE) break;
    if (labels instanceof SparseLabels) labels.reserve(DIRECTION_COUNT);
    const label = labels.of(tile);
    const soFar = label.cost;
    if (goals.has(tile) && !profile.walls.has(tile)) {
      search.arrive(tile, soFar);
      continue;
    }
    if (label.isExpanded || soFar + leastMove > search.bound) continue;
    if (!search.mayExpand(tile)) return false;

    label.markExpanded();
    let moves = Avoiding.moves(profile, search.avoided, tile);
    // Even ground is not pruned here. It mostly gives a direct path, and elsewhere the test costs more than it saves.
    if (labels instanceof DenseLabels) {
      const above = Neighbourhood.row(costs, tile - stride);
      const level = Neighbourhood.row(costs, tile);
      const below = Neighbourhood.row(costs, tile + stride);
      moves &= Neighbourhood.improving(labels, tile, stride, soFar, above, level, below, profile.stepLengths);
    }
    for (let rest = moves; rest; rest &= rest - 1) {
      const direction = ctz(rest);
      const next = tile + profile.offset(direction);
      const cost = soFar + profile.lengthOf(direction) * costs[next];
      const isGoal = goals.has(next);
      const nextLabel = labels.of(next);
      if (cost + (isGoal ? 0 : leastMove) > search.bound || !nextLabel.isImprovedBy(cost)) continue;
      open.insertInline(next, cost);
      nextLabel.set(cost, direction);
      if (isGoal && search.arrive(next, cost)) open.endAt(search.bound - leastMove);
    }
    if (hasLinks && profile.links.hasEndOn(tile)) crossLinks(search, tile, soFar, true);
  }
  return true;
}
