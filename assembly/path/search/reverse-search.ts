// Notices a goal that is shut in by avoided tiles, which the components know nothing of. A few steps backward from the
// goal show that, where a search from the start would flood the whole map.

import { Rects } from '../map/rect';
import { hasRoomOn } from './crossing';
import { SparseLabels } from './labels';
import { NearestTiles } from './nearest';
import { Avoiding } from './overlay';
import { Query } from './query';
import { Search } from './search';

/** Every search that may be shut out pays for up to so many tiles. */
const MAX_TILES: i32 = 256;
/** Each enclosure that is passed over takes another scan for the nearest tiles. */
const MAX_SCANS: i32 = 4;

function add(seen: SparseLabels, tile: i32): void {
  seen.reserve(1);
  seen.of(tile);
}

/** Adds the tiles that lead to those in `seen`, from the `first` on. Returns true if they are few, and lack the start. */
function isEnclosed(search: Search, query: Query, seen: SparseLabels, first: i32): bool {
  const profile = search.profile;
  const start = profile.tileAt(query.startX, query.startY);
  for (let index = first; index < seen.count; index++) {
    const tile = seen.at(index).tile;
    if (seen.count > MAX_TILES || tile === start) return false;
    for (let rest = Avoiding.entrances(profile, search.avoided, tile); rest; rest &= rest - 1) {
      add(seen, tile + profile.offset(ctz(rest)));
    }
    let end = profile.links.hasEndOn(tile) ? profile.links.firstEndOn(tile) : null;
    while (end) {
      if (end.isExit && hasRoomOn(profile, search.avoided, end.otherTile)) add(seen, end.otherTile);
      end = end.nextOnTile;
    }
  }
  return true;
}

/** True only if no arrival tile can be reached. `seen` is scratch. */
export function isGoalEnclosed(search: Search, query: Query, seen: SparseLabels): bool {
  const profile = search.profile;
  const goal = search.goal;
  seen.clear();
  for (let point = 0; point < goal.points.length; point++) {
    if (!goal.isOnMap(point)) continue;
    const square = profile.clip(goal.squareAround(point));
    const centre = goal.centreAt(point);
    for (let y = Rects.top(square); y <= Rects.bottom(square); y++) {
      for (let x = Rects.left(square); x <= Rects.right(square); x++) {
        if (!Avoiding.fits(profile, search.avoided, x, y)) continue;
        if (goal.isInArea(centre, Rects.ofTile(x, y))) add(seen, profile.tileAt(x, y));
      }
      if (seen.count > MAX_TILES) return false;
    }
  }
  return isEnclosed(search, query, seen, 0);
}

/** Fills `nearest` with the tiles nearest to a goal, passing over those that are seen to be shut in. */
export function findNearestUnenclosed(search: Search, query: Query, nearest: NearestTiles, seen: SparseLabels): void {
  seen.clear();
  for (let scans = 0; scans < MAX_SCANS; scans++) {
    const first = seen.count;
    nearest.find(search, query, seen);
    const tiles = nearest.tiles;
    for (let index = 0; index < tiles.length; index++) add(seen, search.profile.tileAt(tiles.x(index), tiles.y(index)));
    if (!isEnclosed(search, query, seen, first)) return;
  }
}
