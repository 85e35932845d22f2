// A route whose goal is in plain sight, over only the cheapest ground, needs neither a search nor smoothing: both would end
// in the straight line. Finding that out counts as one expansion.

import { NO_TILE } from '../map/layout';
import { PackedPoints } from '../search/path';
import { PathSearch } from './path-search';
import { amongPlaces } from './route-ends';

/** Returns true if the route is straight. The path then holds only the tiles of its ends. */
export function layStraightRoute(search: PathSearch): bool {
  const query = search.query;
  const profile = search.profile;
  const end = search.goal.onlyTile;
  if (!query.isForRoute || query.goals.length !== 1 || query.squaredRange > 0 || query.maxCost < Infinity) return false;
  // A link may be shorter still.
  if (end === NO_TILE || end === search.start || profile.links.length > 0) return false;
  if (search.expansions >= search.allowance) return false;

  const workspace = search.workspace;
  const from = amongPlaces(search, query.from);
  const to = amongPlaces(search, query.goals[0]);
  workspace.obstacles.view(profile, search.avoided);
  if (!workspace.smoother.isOpen(workspace.obstacles, from, to, query.radius, f32(profile.map.histogram.leastCost)))
    return false;
  workspace.path.push(PackedPoints.of(query.startX, query.startY));
  workspace.path.push(PackedPoints.of(profile.xOf(end), profile.yOf(end)));
  search.isStraight = true;
  search.expansions++;
  return true;
}
