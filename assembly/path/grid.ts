// A map with its profiles. The default profile, for a unit of one tile, is always there. The others are made when a
// query first needs them, and are a cache: dropping one changes no answer.

import { create, free } from '../common/heap';
import { List } from '../common/list';
import { Rect, Rects } from './map/rect';
import { Diagonals, TileMap } from './map/tile-map';
import { Landmarks } from './profile/landmarks';
import { Profile } from './profile/profile';

const MAX_CACHED_PROFILES: i32 = 16;

@unmanaged
export class Grid {
  map: TileMap;
  defaultProfile: Profile;
  /** The one used last comes last. */
  cachedProfiles: List<Profile>;
  /** They are incomplete if `prepare` ran out of memory. */
  landmarks: Landmarks | null;

  /** If memory runs out, `destroy` frees what was taken. */
  allocate(width: i32, height: i32, diagonals: Diagonals): void {
    this.cachedProfiles = List.create<Profile>();
    this.map = TileMap.create(width, height, diagonals);
    this.map.allocate();
  }

  /** Takes in the costs that the wrapper has written to the new map. */
  adoptCosts(): void {
    this.map.adoptCosts();
    this.defaultProfile = Profile.create(this.map, 1, false);
    this.defaultProfile.build();
  }

  destroy(): void {
    const landmarks = this.landmarks;
    if (landmarks) landmarks.destroy();
    while (changetype<usize>(this.cachedProfiles) && this.cachedProfiles.length > 0) this.removeProfile(0).destroy();
    this.cachedProfiles.destroy();
    if (changetype<usize>(this.defaultProfile)) this.defaultProfile.destroy();
    if (changetype<usize>(this.map)) this.map.destroy();
    free(this);
  }

  fill(rect: Rect, cost: f32): void {
    if (this.map.fill(rect, cost)) this.finishEdit(this.map.updateBaseCost() ? this.map.bounds : rect);
  }

  setClosedExits(x: i32, y: i32, closed: u8): void {
    if (this.map.setClosedExits(this.map.tileAt(x, y), closed)) this.finishEdit(Rects.ofTile(x, y));
  }

  private finishEdit(rect: Rect): void {
    this.defaultProfile.update(rect);
    const landmarks = this.defaultProfile.landmarks;
    if (landmarks) landmarks.noteEdit(this.defaultProfile, rect);
    for (let index = this.cachedProfiles.length - 1; index >= 0; index--) {
      const profile = this.cachedProfiles[index];
      // One that nobody uses is dropped once keeping it up has cost as much as making it again would.
      if (profile.isBuilt && profile.upkeep < this.map.tileCount) profile.update(rect);
      else this.removeProfile(index).destroy();
    }
    this.map.edits.add(rect);
  }

  /** Replaces the landmarks by empty ones, which no search uses until `finishLandmarks`. */
  beginLandmarks(): Landmarks {
    const old = this.landmarks;
    if (old) old.destroy();
    this.defaultProfile.landmarks = this.landmarks = null;
    // A search that is paused learns of the change as it does of an edit.
    this.map.edits.add(Rects.empty);
    const landmarks = create<Landmarks>();
    this.landmarks = landmarks;
    landmarks.allocate(this.defaultProfile);
    return landmarks;
  }

  finishLandmarks(landmarks: Landmarks): void {
    landmarks.placedAt = this.map.edits.version;
    this.defaultProfile.landmarks = landmarks;
  }

  @inline profileFor(size: i32, isRoute: bool): Profile {
    const map = this.map;
    const hasWidth = isRoute && map.diagonals !== Diagonals.NEVER && (map.cutsCorners || map.tilesWithClosedExits > 0);
    return size === 1 && !hasWidth ? this.defaultProfile : this.cachedProfile(size, hasWidth);
  }

  private cachedProfile(size: i32, hasWidth: bool): Profile {
    const profiles = this.cachedProfiles;
    let index = profiles.length - 1;
    while (index >= 0 && !(profiles[index].size === size && profiles[index].hasWidth === hasWidth)) index--;
    if (index >= 0 && profiles[index].isBuilt) {
      profiles.push(this.removeProfile(index));
    } else {
      if (index >= 0 || profiles.length === MAX_CACHED_PROFILES) this.removeProfile(max(index, 0)).destroy();
      profiles.reserve(1);
      profiles.push(Profile.create(this.map, size, hasWidth));
      profiles[profiles.length - 1].build();
    }
    const profile = profiles[profiles.length - 1];
    profile.landmarks = this.defaultProfile.landmarks;
    profile.upkeep = 0;
    return profile;
  }

  private removeProfile(index: i32): Profile {
    const profiles = this.cachedProfiles;
    const profile = profiles[index];
    for (; index < profiles.length - 1; index++) profiles[index] = profiles[index + 1];
    profiles.length--;
    return profile;
  }
}
