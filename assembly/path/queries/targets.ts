// Chooses where a search heads, and aims its goal test and its heuristic there.

import { Rects } from '../map/rect';
import { Profile } from '../profile/profile';
import { EPSILON } from '../route/clearance';
import { GoalSet } from '../search/goal-set';
import { repairLandmarks } from '../search/landmark-repair';
import { Status } from '../search/query';
import { findNearestUnenclosed, isGoalEnclosed } from '../search/reverse-search';
import { beginTree } from './algorithms';
import { PathSearch, Target } from './path-search';
import { Workspace } from './workspace';

/** The goal test must be that of the query's goals. For SUBSTITUTES, it leaves them in the workspace. */
export function chooseTarget(search: PathSearch): Target {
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

/** Begins a tree toward a target. Returns PENDING, or UNREACHABLE if there is no target. */
export function headFor(search: PathSearch, target: Target): Status {
  search.target = target;
  if (target === Target.NONE) return Status.UNREACHABLE;
  if (target === Target.SUBSTITUTES) search.substitutes.copy(search.workspace.nearest.tiles);
  if (target === Target.SUBSTITUTES || target === Target.EVERYWHERE) setGoal(search, target);
  aimHeuristic(search);
  beginTree(search);
  return Status.PENDING;
}

export function setGoal(search: PathSearch, target: Target): void {
  const goal = search.goal;
  const query = search.query;
  const map = search.grid.map;
  if (target === Target.SUBSTITUTES) {
    goal.measureTiles(map, 1);
    goal.setPoints(search.substitutes, 0);
    return;
  }
  // Without a range, a goal names the unit's top-left tile, or for a route its centre.
  const hasRange = query.squaredRange > 0;
  if (query.followsCentre) goal.measureExactly(map, map.footprint, hasRange ? 0.5 - max(query.radius, EPSILON) : 0);
  else goal.measureTiles(map, hasRange ? map.footprint : 1);
  if (target === Target.GOAL_SET) goal.followSet(goalsAsSet(search), query.squaredRange);
  else goal.setPoints(query.listGoals(), query.squaredRange);
  search.goalsReadAt = query.goalVersion;
}

/** The query's own set, or else the marks of its list. Those last only until another search runs. */
export function goalsAsSet(search: PathSearch): GoalSet {
  const set = search.query.goalSet;
  return set ? set : search.workspace.goalMarks.draw(search.grid.map, search.query);
}

export function repairIfDue(profile: Profile, workspace: Workspace): void {
  const landmarks = profile.landmarks;
  if (!landmarks || !landmarks.needsRepair) return;
  workspace.floodTree.clear();
  repairLandmarks(profile, landmarks, workspace.floodTree.open);
}

export function aimHeuristic(search: PathSearch): void {
  const profile = search.profile;
  const query = search.query;
  const workspace = search.workspace;
  if (search.target === Target.EVERYWHERE || search.target === Target.GOAL_SET) {
    search.heuristic.clear(profile);
  } else {
    if (query.usesPrepared) repairIfDue(profile, workspace);
    search.heuristic.ignoresLandmarks = !query.usesPrepared;
    search.heuristic.aim(profile, search.goal, query.startX, query.startY, workspace.reachability, workspace.passages);
  }
  workspace.overlay.invalidateStops(query);
  search.aimedAt = search.mapVersion;
}

/** Whether the tree is still of use after the edits that it has missed. */
export function canCatchUp(search: PathSearch): bool {
  const profile = search.profile;
  const edits = profile.map.edits;
  if (!edits.reachesBackTo(search.caughtUpAt) || search.goalsReadAt !== search.query.goalVersion) return false;
  // An edit at the end of a link bears on tiles far away.
  for (let edit = search.caughtUpAt; edit < edits.version; edit++) {
    const places = profile.clip(Rects.placesOver(edits.rectOf(edit), profile.size));
    if (!Rects.isEmpty(places) && profile.links.hasEndIn(profile, places)) return false;
  }
  if (search.target !== Target.SUBSTITUTES) return true;
  setGoal(search, Target.GOALS);
  const isSame =
    chooseTarget(search) === Target.SUBSTITUTES && search.substitutes.equals(search.workspace.nearest.tiles);
  setGoal(search, Target.SUBSTITUTES);
  return isSame;
}
