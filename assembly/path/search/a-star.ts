// A*, one step at a time, for any costs and exits. On even ground only the onward steps are tried. Elsewhere, with
// dense labels, all eight are priced and compared at once, which spares a branch for each that improves nothing.

import { DIRECTION_COUNT, Directions } from '../map/directions';
import { NO_TILE } from '../map/layout';
import { Rect, Rects } from '../map/rect';
import { crossLinks } from './crossing';
import { runHexSearch, suitsHexSearch } from './hex-search';
import { DenseLabels, Label, SOURCE, SparseLabels } from './labels';
import { runToNearestGoal } from './nearest-goal';
import { Neighbourhood } from './neighbourhood';
import { NO_NODE } from './open-list';
import { Avoiding } from './overlay';
import { Path } from './path';
import { Search } from './search';

/**
 * In steps. Wider buckets expand more tiles twice, and narrower ones are more often empty. Without a heuristic, a
 * whole step expands none twice.
 */
const BUCKET_WIDTH: f64 = 0.25;

/** The tree must be dense and clear. No priority will be below `least`. */
export function beginAStar(search: Search, least: f64): void {
  search.beginQueue((search.goal.set ? 1 : BUCKET_WIDTH) * search.heuristic.stepCost, least);
}

export function addSource(search: Search, tile: i32, cost: f64): void {
  const label = changetype<Label>(search.tree.labelOf(tile));
  if (!label.isImprovedBy(cost)) return;
  search.tree.open.insert(tile, cost + search.heuristic.estimateAt(search.profile, tile));
  label.set(cost, SOURCE);
}

/** Returns false if it has paused. */
export function runAStar(search: Search): bool {
  const dense = search.tree.dense;
  return dense ? runOn<DenseLabels>(search, dense) : runOn<SparseLabels>(search, search.tree.sparse);
}

/** The loop does not depend on the labels, so a search that has had to move them finds the same path. */
function runOn<Labels>(search: Search, labels: Labels): bool {
  const set = search.goal.set;
  if (set && search.goal.margin === 0) return runToNearestGoal<Labels>(search, labels, set.tiles);
  return suitsHexSearch(search) ? runHexSearch<Labels>(search, labels) : run<Labels>(search, labels);
}

function run<Labels>(search: Search, labels: Labels): bool {
  const profile = search.profile;
  const costs = profile.costs;
  const stride = profile.stride;
  const heuristic = search.heuristic;
  const open = search.tree.open;
  const crossesLinks = profile.links.length > 0 && !search.isConfined;
  while (true) {
    const tile = open.pop();
    if (tile === NO_NODE) break;
    if (labels instanceof SparseLabels) labels.reserve(DIRECTION_COUNT);
    const label = labels.of(tile);
    if (label.isExpanded) continue;
    const soFar = label.cost;
    if (search.end !== NO_TILE && soFar + heuristic.estimateAt(profile, tile) > search.bound) continue;
    const y = profile.yOf(tile);
    const x = tile - profile.tileAt(0, y);
    if (search.goal.contains(x, y) && !profile.walls.has(tile)) {
      search.arrive(tile, soFar);
      continue;
    }
    if (!search.mayExpand(tile)) return false;

    let moves = Avoiding.moves(profile, search.avoided, tile);
    if (search.isConfined) moves &= Neighbourhood.stepsInside(search.window, x, y);
    const above = Neighbourhood.row(costs, tile - stride);
    const level = Neighbourhood.row(costs, tile);
    const below = Neighbourhood.row(costs, tile + stride);
    if (Neighbourhood.isEven(profile, tile, moves, above, level, below) && !label.isUnpruned) {
      moves = Neighbourhood.onward(label.arrival);
    } else if (labels instanceof DenseLabels) {
      moves &= Neighbourhood.improving(labels, tile, stride, soFar, above, level, below, profile.stepLengths);
    }
    label.markExpanded();
    for (let rest = Neighbourhood.straightsFirst(moves); rest; rest &= rest - 1) {
      const direction = ctz(rest) & 7;
      const next = tile + profile.offset(direction);
      const cost = soFar + profile.lengthOf(direction) * costs[next];
      const nextLabel = labels.of(next);
      if (!nextLabel.isImprovedBy(cost) || cost > search.maxCost) continue;
      const estimate = heuristic.estimate(next, x + Directions.stepX(direction), y + Directions.stepY(direction));
      search.noteImprovement(nextLabel);
      // The entry comes first, because only a tile that has one is cleared.
      open.insertInline(next, cost + estimate);
      nextLabel.set(cost, direction);
    }
    if (crossesLinks && profile.links.hasEndOn(tile)) crossLinks(search, tile, soFar, true);
  }
  return true;
}

/** Lays a path back from where it is to the source that it came from. */
export function retraceSteps(search: Search, path: Path): void {
  while (true) {
    const label = changetype<Label>(search.tree.labelOf(search.profile.tileAt(path.x, path.y)));
    if (label.isSource) return;
    path.retrace(label.arrival, 1);
  }
}

/** Has the tiles whose expansion rests on some places expanded again. */
export function reopenTiles(search: Search, places: Rect): void {
  // Pruning at a tile relies on the steps from its neighbours, and those on the tiles beside them.
  const around = search.profile.clip(Rects.grow(places, 2));
  for (let y = Rects.top(around); y <= Rects.bottom(around); y++) {
    for (let x = Rects.left(around); x <= Rects.right(around); x++) {
      const label = search.tree.labelOf(search.profile.tileAt(x, y));
      if (label) label.reopen();
    }
  }
}

/** Queues every tile that is not expanded anew, by the heuristic as it is now. */
export function requeueTiles(search: Search, least: f64): void {
  const open = search.tree.open;
  beginAStar(search, least);
  for (let index = 0, count = open.touchedCount; index < count; index++) {
    const tile = open.touched(index);
    const label = changetype<Label>(search.tree.labelOf(tile));
    if (!label.isExpanded) open.insert(tile, label.cost + search.heuristic.estimateAt(search.profile, tile));
  }
}
