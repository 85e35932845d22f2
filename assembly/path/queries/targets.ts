// Chooses where a search heads, and aims its goal test and its heuristic there.

import { repairLandmarks } from '../search/landmark-repair';
import { Status } from '../search/query';
import { findNearestUnenclosed, isGoalEnclosed } from '../search/reverse-search';
import { beginTree } from './algorithms';
import { PathSearch, Target } from './path-search';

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
  if (target !== Target.GOALS) setGoal(search, target);
  aimHeuristic(search);
  beginTree(search);
  return Status.PENDING;
}

export function setGoal(search: PathSearch, target: Target): void {
  if (target === Target.SUBSTITUTES) search.goal.set(search.profile, search.substitutes, 0);
  else search.goal.set(search.profile, search.query.sortedGoals, search.query.squaredRange);
}

export function aimHeuristic(search: PathSearch): void {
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
export function canCatchUp(search: PathSearch): bool {
  if (!search.grid.map.edits.reachesBackTo(search.caughtUpAt)) return false;
  if (search.target !== Target.SUBSTITUTES) return true;
  setGoal(search, Target.GOALS);
  const isSame =
    chooseTarget(search) === Target.SUBSTITUTES && search.substitutes.equals(search.workspace.nearest.tiles);
  setGoal(search, Target.SUBSTITUTES);
  return isSame;
}
