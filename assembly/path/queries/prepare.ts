import { Grid } from '../grid';
import { Profile } from '../profile/profile';
import { placeLandmarks } from '../search/landmark-placement';
import { prefersJumps } from './algorithms';
import { Workspace } from './workspace';

/** Does now what would otherwise be done bit by bit, as searches need it. */
function catchUp(profile: Profile, workspace: Workspace): void {
  if (profile.components.isStale) profile.components.refresh(profile);
  if (prefersJumps(profile, true)) profile.jumpPoints.refresh(profile);
  else profile.tables.buildAll(profile, workspace.local.tableScratch);
}

/** Places landmarks, and on weighted ground builds the tables of the blocks. Answers are right if memory runs out. */
export function prepare(grid: Grid, workspace: Workspace): void {
  const profile = grid.defaultProfile;
  const old = profile.landmarks;
  if (!old || old.placedAt !== grid.map.edits.version) {
    const landmarks = grid.beginLandmarks();
    placeLandmarks(profile, landmarks, workspace.floodTree, workspace.labels, workspace.components);
    grid.finishLandmarks(landmarks);
  }
  catchUp(profile, workspace);
  for (let index = 0; index < grid.cachedProfiles.length; index++) {
    if (grid.cachedProfiles[index].isBuilt) catchUp(grid.cachedProfiles[index], workspace);
  }
}
