// Takes a query to its answer, in one slice or in many: `findPath` is a slice without a limit.
//
//   1. Screen the start and the goals.
//   2. Choose a target. The components tell without a search whether the goals can be reached, and if they cannot,
//      which tiles `closest` should head for.
//   3. Grow a search tree toward it, for as long as the slice allows.
//   4. If the map was edited in the meantime, take that in and go on. Edits are ignored until this point, so a door
//      that swings during a long search holds it up once.
//   5. Lay the path. If an edit has blocked it or made it costlier, start again.

import { NO_TILE } from '../map/layout';
import { Rects } from '../map/rect';
import { Jumps } from '../search/jump-rules';
import { repairLandmarks } from '../search/landmark-repair';
import { chooseCorner, costOfOpenStretch, costOfStretch, NO_CORNER } from '../search/lines';
import { Avoiding } from '../search/overlay';
import { PackedPoints } from '../search/path';
import { Status } from '../search/query';
import { findNearestUnenclosed, isGoalEnclosed } from '../search/reverse-search';
import { straighten } from '../search/straighten';
import { beginTree, growTree, retrace, takeInEdits } from './algorithms';
import { Algorithm, PathSearch, Target } from './path-search';

/** After an edit, a search gets this many expansions to succeed before the components are brought up to date. */
const TRIAL_BEFORE_COMPONENTS: i64 = 256;
/** And this many before it looks whether avoided tiles shut its goal in, which costs more than a short search does. */
const TRIAL_BEFORE_REVERSE_SEARCH: i64 = 32;
/** A search that edits have held up this often is finished in one slice, so that they cannot starve it. */
const MAX_SETBACKS: i32 = 4;
/** A path's cost is above its g-cost by less than this factor, for rounding alone. */
const SAME_COST: f64 = 1 + 3e-5;

/** Searches for up to `slice` more expansions. Unless it returns PENDING, the workspace's path holds the answer. */
export function advance(search: PathSearch, slice: i64): Status {
  const tree = search.tree;
  const maxExpansions = search.query.maxExpansions;
  const isOverdue = search.setbacks > MAX_SETBACKS;
  search.allowance = isOverdue ? maxExpansions : search.allowance + min(slice, maxExpansions - search.allowance);
  if (!tree.isPaused) search.target = Target.NONE;
  // If memory runs out from here on, the tree counts as lost.
  tree.isPaused = false;
  let status = screen(search);
  if (status === Status.PENDING) status = proceed(search);
  if (status === Status.PENDING && search.expansions >= maxExpansions) status = Status.OUT_OF_BUDGET;
  if (status === Status.PENDING) tree.isPaused = true;
  else tree.clear();
  return status;
}

/** Whether `advance` would find a path. */
export function isConnected(search: PathSearch): bool {
  if (search.query.avoid.length > 0) return advance(search, i64.MAX_VALUE) === Status.FOUND;
  search.target = Target.NONE;
  return screen(search) === Status.PENDING && search.workspace.nearest.isAnyArrivalReachable(search, search.query);
}

/** Returns the answer if it needs no search, and otherwise PENDING. */
function screen(search: PathSearch): Status {
  const query = search.query;
  search.workspace.path.clear();
  if (!search.grid.map.contains(query.startX, query.startY)) return Status.OUT_OF_BOUNDS;
  search.attach();
  if (search.target === Target.NONE) {
    setGoal(search, Target.GOALS);
    if (query.goals.length > 0 && search.goal.isEmpty && !query.wantsClosest) return Status.OUT_OF_BOUNDS;
  }
  if (!Avoiding.fits(search.profile, search.avoided, query.startX, query.startY)) return Status.BLOCKED_START;
  return query.goals.length === 0 ? Status.UNREACHABLE : Status.PENDING;
}

function proceed(search: PathSearch): Status {
  const query = search.query;
  if (search.target === Target.NONE && layDirectPath(search)) return Status.FOUND;
  if (search.target === Target.NONE) start(search);
  else if (search.aimedAt !== search.mapVersion) aimHeuristic(search);

  while (search.target !== Target.NONE) {
    if (!growTree(search, search.allowance)) return Status.PENDING;
    if (search.caughtUpAt !== search.mapVersion) {
      search.setbacks++;
      if (canCatchUp(search)) takeInEdits(search);
      else restart(search);
    } else if (search.end !== NO_TILE) {
      if (layPath(search, search.end, search.bestCost))
        return search.target === Target.SUBSTITUTES ? Status.PARTIAL : Status.FOUND;
      restart(search);
    } else if (search.target === Target.EVERYWHERE) {
      const end = search.workspace.nearest.findReached(search, query);
      if (layPath(search, end, search.tree.costOf(end))) return Status.PARTIAL;
      restart(search);
    } else {
      headFor(search, query.wantsClosest ? Target.EVERYWHERE : Target.NONE);
    }
  }
  return Status.UNREACHABLE;
}

/** On open ground, a shortest way that has one bend and only the cheapest tiles needs no search. */
function layDirectPath(search: PathSearch): bool {
  const profile = search.profile;
  const goal = search.goal;
  if (goal.onlyTile === NO_TILE || search.expansions >= search.allowance) return false;
  const from = PackedPoints.of(search.query.startX, search.query.startY);
  const to = PackedPoints.of(Rects.left(goal.bounds), Rects.top(goal.bounds));
  const sweepEnd = Jumps.corner(profile, from, to);
  const leastCost =
    (PackedPoints.distance(from, sweepEnd) + PackedPoints.distance(sweepEnd, to)) * profile.map.histogram.leastCost;
  const corner = chooseCorner(
    profile,
    search.avoided,
    from,
    sweepEnd,
    to,
    min(leastCost * (1 + 1e-12), search.query.maxCost),
  );
  if (corner === NO_CORNER) return false;
  const path = search.workspace.path;
  path.push(from);
  if (corner !== from && corner !== to) path.push(corner);
  if (to !== from) path.push(to);
  path.cost = leastCost;
  search.expansions++;
  return true;
}

/** Chooses a target, and begins a tree for it. The goal test must be that of the query's goals. */
function start(search: PathSearch): void {
  const mayBeEnclosed = search.avoided !== null;
  if (search.goal.isEmpty || !(mayBeEnclosed || search.profile.components.isStale)) {
    headFor(search, chooseTarget(search));
    return;
  }

  // A trial is the start of the search itself. If it proves needless, it is not counted, so that no answer depends on
  // whether an earlier query has brought the components up to date.
  const expansions = search.expansions;
  const trial = mayBeEnclosed ? TRIAL_BEFORE_REVERSE_SEARCH : TRIAL_BEFORE_COMPONENTS;
  headFor(search, Target.GOALS);
  if (growTree(search, min(search.allowance, expansions + trial)) && search.end !== NO_TILE) return;
  const target = chooseTarget(search);
  if (target === Target.GOALS) return;
  search.expansions = expansions;
  headFor(search, target);
}

function restart(search: PathSearch): void {
  search.workspace.path.clear();
  setGoal(search, Target.GOALS);
  start(search);
}

/** The goal test must be that of the query's goals. For SUBSTITUTES, it leaves them in the workspace. */
function chooseTarget(search: PathSearch): Target {
  const query = search.query;
  const workspace = search.workspace;
  const mayBeEnclosed = search.avoided !== null;
  const mayArrive = workspace.nearest.isAnyArrivalReachable(search, query);
  if (mayArrive && !(mayBeEnclosed && isGoalEnclosed(search, query, workspace.seen))) return Target.GOALS;
  if (!query.wantsClosest) return Target.NONE;
  if (mayBeEnclosed) findNearestUnenclosed(search, query, workspace.nearest, workspace.seen);
  else workspace.nearest.find(search, query, null);
  return Target.SUBSTITUTES;
}

function headFor(search: PathSearch, target: Target): void {
  search.target = target;
  if (target === Target.NONE) return;
  if (target === Target.SUBSTITUTES) search.substitutes.copy(search.workspace.nearest.tiles);
  if (target !== Target.GOALS) setGoal(search, target);
  aimHeuristic(search);
  beginTree(search);
}

function setGoal(search: PathSearch, target: Target): void {
  if (target === Target.SUBSTITUTES) search.goal.set(search.profile, search.substitutes, 0);
  else search.goal.set(search.profile, search.query.sortedGoals, search.query.squaredRange);
}

function aimHeuristic(search: PathSearch): void {
  const profile = search.profile;
  const query = search.query;
  const workspace = search.workspace;
  const landmarks = profile.landmarks;
  if (landmarks && landmarks.needsRepair) {
    workspace.floodTree.clear();
    repairLandmarks(profile, landmarks, workspace.floodTree.open);
  }
  if (search.target === Target.EVERYWHERE) search.heuristic.clear(profile);
  else search.heuristic.aim(profile, search.goal, query.startX, query.startY, workspace.reachability);
  workspace.overlay.invalidateStops(query);
  search.aimedAt = search.mapVersion;
}

/** Whether the tree is still of use after the edits that it has missed. */
function canCatchUp(search: PathSearch): bool {
  if (!search.grid.map.edits.reachesBackTo(search.caughtUpAt)) return false;
  if (search.target !== Target.SUBSTITUTES) return true;
  setGoal(search, Target.GOALS);
  const isSame =
    chooseTarget(search) === Target.SUBSTITUTES && search.substitutes.equals(search.workspace.nearest.tiles);
  setGoal(search, Target.SUBSTITUTES);
  return isSame;
}

/** Lays the path to a tile that has a g-cost. Returns false if the path does not bear that out. */
function layPath(search: PathSearch, end: i32, cost: f64): bool {
  const profile = search.profile;
  const path = search.workspace.path;
  const wasEdited = search.begunAt !== search.mapVersion;
  const avoided = search.avoided;
  if (retrace(search, end, path)) {
    // String pulling does more for a route.
    if (!search.query.isForRoute) straighten(profile, avoided, path);
    const last = path.length - 1;
    path.cost = wasEdited ? costOfStretch(profile, avoided, path, 0, last) : costOfOpenStretch(profile, path, 0, last);
    const isCertain = !wasEdited && search.algorithm !== Algorithm.BLOCKS;
    if (isCertain || path.cost <= min(cost * SAME_COST, search.query.maxCost)) return true;
  }
  if (wasEdited) search.setbacks++;
  else search.needsExactCosts = true;
  return false;
}
