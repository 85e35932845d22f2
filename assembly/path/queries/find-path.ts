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
import { Avoiding } from '../search/overlay';
import { PackedPoints } from '../search/path';
import { Status } from '../search/query';
import { growTree, takeInEdits } from './algorithms';
import { layDirectPath } from './direct-path';
import { layPath } from './lay-path';
import { Algorithm, PathSearch, Target } from './path-search';
import { startsInRange } from './route-ends';
import { layStraightRoute } from './straight-route';
import { aimHeuristic, canCatchUp, chooseTarget, goalsAsSet, headFor, setGoal } from './targets';

/**
 * Bringing the components up to date after an edit costs more than a short search, and so does looking whether avoided
 * tiles shut the goal in. So a search first gets this many expansions to succeed without.
 */
const TRIAL_EXPANSIONS: i64 = 256;
/** Fewer goals are read at once. */
const MIN_UNREAD_GOALS: i32 = 32;
/** A search that edits have held up more often is finished in one slice, so that they cannot starve it. */
const MAX_SETBACKS: i32 = 4;
/** A path's cost is above its g-cost by less than this factor, for rounding alone. */
const SAME_COST: f64 = 1 + 3e-5;

/**
 * Searches for up to `slice` more expansions. Unless it returns PENDING, the workspace's path holds the answer. After
 * HELD_BACK the tree is kept, and the next slice lays the path again.
 */
export function advance(search: PathSearch, slice: i64, maxTurns: f64 = Infinity): Status {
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
  const canPause = search.target !== Target.NONE && search.expansions < maxExpansions;
  if (status <= Status.PARTIAL && canPause && search.workspace.path.length > maxTurns) status = Status.HELD_BACK;
  // Without any allowance the direct path has not been tried, so the next slice starts afresh.
  if (status >= Status.PENDING && search.allowance > 0) tree.isPaused = true;
  else tree.clear();
  return status;
}

/** Whether `advance` would find a path. */
export function isConnected(search: PathSearch): bool {
  if (search.query.avoid.length > 0 || search.query.maxCost < Infinity)
    return advance(search, i64.MAX_VALUE) === Status.FOUND;
  search.target = Target.NONE;
  search.readsGoals = true;
  return screen(search) === Status.PENDING && search.workspace.nearest.isAnyArrivalReachable(search, search.query);
}

/** Returns the answer if it needs no search, and otherwise PENDING. */
function screen(search: PathSearch): Status {
  const query = search.query;
  search.workspace.clearPath();
  if (!search.grid.map.contains(query.startX, query.startY)) return Status.OUT_OF_BOUNDS;
  search.attach();
  if (search.target === Target.NONE) {
    setOwnGoal(search);
    if (query.hasGoals && !search.goal.hasPointOnMap && !query.wantsClosest) return Status.OUT_OF_BOUNDS;
  } else if (search.target === Target.GOAL_SET) {
    search.goal.set = goalsAsSet(search);
  }
  if (!Avoiding.fits(search.profile, search.avoided, query.startX, query.startY)) return Status.BLOCKED_START;
  return query.hasGoals ? Status.PENDING : Status.UNREACHABLE;
}

function setOwnGoal(search: PathSearch): void {
  const set = search.query.goalSet;
  const triesSet = !search.readsGoals && (set ? set.size >= MIN_UNREAD_GOALS : isListWorthMarking(search));
  setGoal(search, triesSet ? Target.GOAL_SET : Target.GOALS);
}

/** Whether Dijkstra's algorithm is likely to meet a goal of a list in less time than sorting the list would take. */
function isListWorthMarking(search: PathSearch): bool {
  const query = search.query;
  const goals = query.goals;
  // A route needs its goal's exact position, and a budget goes further with a heuristic.
  if (goals.length < MIN_UNREAD_GOALS || query.isForRoute || query.maxExpansions < i64.MAX_VALUE) return false;
  const around = Rects.grow(Rects.ofTile(query.startX, query.startY), i32(0.5 * sqrt(f64(goals.length))));
  const near = search.grid.map.clip(around);
  for (let index = 0; index < goals.length; index++) {
    if (Rects.contains(near, goals.x(index), goals.y(index))) return true;
  }
  return false;
}

function proceed(search: PathSearch): Status {
  let status = Status.PENDING;
  if (search.target === Target.NONE) status = start(search);
  else if (search.aimedAt !== search.mapVersion) aimHeuristic(search);
  while (status === Status.PENDING && growTree(search, search.allowance)) status = conclude(search);
  return status;
}

/** Returns the answer, or begins a tree and returns PENDING. The goal test must be that of the query's goals. */
function start(search: PathSearch): Status {
  if (startsInRange(search)) {
    search.workspace.path.push(PackedPoints.of(search.query.startX, search.query.startY));
    search.workspace.path.cost = 0;
    return Status.FOUND;
  }
  if (layStraightRoute(search)) return Status.FOUND;
  if (search.goal.set) return layDirectPath(search) ? Status.FOUND : headFor(search, Target.GOAL_SET);
  if (search.goal.isEmpty || (!search.avoided && !search.profile.components.isStale)) {
    const target = chooseTarget(search);
    return target === Target.GOALS && layDirectPath(search) ? Status.FOUND : headFor(search, target);
  }
  if (layDirectPath(search)) return Status.FOUND;

  // The trial is the start of the search itself. If it proves needless it is not counted, so that no answer depends on
  // whether an earlier query has brought the components up to date.
  const expansions = search.expansions;
  headFor(search, Target.GOALS);
  if (growTree(search, min(search.allowance, expansions + TRIAL_EXPANSIONS)) && search.end !== NO_TILE)
    return Status.PENDING;
  const target = chooseTarget(search);
  if (target === Target.GOALS) return Status.PENDING;
  search.expansions = expansions;
  return headFor(search, target);
}

function restart(search: PathSearch): Status {
  search.workspace.clearPath();
  setOwnGoal(search);
  return start(search);
}

/** Once the tree has nothing left to expand, returns the answer, or gives the tree more to do and returns PENDING. */
function conclude(search: PathSearch): Status {
  if (search.target === Target.GOAL_SET && search.readsGoals) return restart(search);
  if (search.caughtUpAt !== search.mapVersion || search.goalsReadAt !== search.query.goalVersion) {
    search.setbacks++;
    if (!canCatchUp(search)) return restart(search);
    takeInEdits(search);
    return Status.PENDING;
  }
  if (search.end !== NO_TILE) {
    if (!layAnswer(search, search.end, search.bestCost)) return restart(search);
    return search.target === Target.SUBSTITUTES ? Status.PARTIAL : Status.FOUND;
  }
  if (search.target === Target.GOAL_SET && search.query.wantsClosest) {
    search.readsGoals = true;
    return restart(search);
  }
  if (search.target !== Target.EVERYWHERE)
    return headFor(search, search.query.wantsClosest ? Target.EVERYWHERE : Target.NONE);
  const end = search.workspace.nearest.findReached(search, search.query);
  return layAnswer(search, end, search.tree.costOf(end)) ? Status.PARTIAL : restart(search);
}

/** Lays the path to a tile that has a g-cost. Returns false if the path does not bear that out. */
function layAnswer(search: PathSearch, end: i32, cost: f64): bool {
  const path = search.workspace.path;
  const wasEdited = search.begunAt !== search.mapVersion;
  path.cost = layPath(search, end);
  const isCertain = !wasEdited && search.algorithm !== Algorithm.BLOCKS;
  if (isCertain || path.cost <= min(cost * SAME_COST, search.query.maxCost)) return true;
  if (wasEdited) search.setbacks++;
  else search.needsExactCosts = true;
  return false;
}
