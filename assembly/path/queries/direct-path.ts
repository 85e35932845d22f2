// A shortest way that has one bend and only the cheapest tiles needs no search, and on open ground there often is one.
// It leads to the only goal, or to the nearest of a set. Laying it counts as one expansion.

import { NO_TILE } from '../map/layout';
import { Rects } from '../map/rect';
import { GoalSet } from '../search/goal-set';
import { Jumps } from '../search/jump-rules';
import { chooseCorner, NO_CORNER, SAME_SUM } from '../search/lines';
import { PackedPoints } from '../search/path';
import { findNearbyGoal, leastCostIn } from '../search/surroundings';
import { PathSearch } from './path-search';

/** Lays the direct path and returns true, if there is one. */
export function layDirectPath(search: PathSearch): bool {
  const profile = search.profile;
  const goal = search.goal;
  const set = goal.set;
  // A link may be shorter still, and on hexes the lines of the square grid are not straight.
  if (profile.links.length > 0 || profile.isHex || search.expansions >= search.allowance) return false;
  const end = set && goal.margin === 0 ? nearestOf(search, set) : goal.onlyTile;
  if (end === NO_TILE) return false;

  const from = PackedPoints.of(search.query.startX, search.query.startY);
  const to = PackedPoints.of(profile.xOf(end), profile.yOf(end));
  const bend = Jumps.corner(profile, from, to);
  const length = PackedPoints.distance(profile, from, bend) + PackedPoints.distance(profile, bend, to);
  const cost = length * (set ? leastCostWithin(search, length) : profile.map.histogram.leastCost);
  const corner = chooseCorner(profile, search.avoided, from, bend, to, min(cost * SAME_SUM, search.query.maxCost));
  if (corner === NO_CORNER) return false;

  const path = search.workspace.path;
  path.push(from);
  if (corner !== from && corner !== to) path.push(corner);
  if (to !== from) path.push(to);
  path.cost = cost;
  search.expansions++;
  return true;
}

function nearestOf(search: PathSearch, set: GoalSet): i32 {
  return findNearbyGoal(search.profile, set.tiles, search.query.startX, search.query.startY);
}

/**
 * A lower bound on the costs of the tiles that a walk from the start enters in its first `length`. Every way to a goal
 * is at least that long, so cheaper ground farther off cannot help it.
 */
function leastCostWithin(search: PathSearch, length: f64): f64 {
  const profile = search.profile;
  const least = profile.map.histogram.leastCost;
  if (profile.costs[search.start] === least) return least;
  const around = Rects.grow(Rects.ofTile(search.query.startX, search.query.startY), i32(ceil(length)));
  return leastCostIn(profile, profile.clip(around));
}
