// Has a paused jump point search take in edits. An expansion looks far beyond its own tile, so the question is which
// nodes can have seen an edit: those within a sweep of a row or a column that runs into it.

import { EAST, NORTH, SOUTH, WEST } from '../map/directions';
import { Rect, Rects } from '../map/rect';
import { Profile } from '../profile/profile';
import { beginJumpQueue, LATER_SWEEP } from './jump-point-search';
import { UNREACHED } from './labels';
import { NO_NODE } from './open-list';
import { Search } from './search';

function stepsToWall(profile: Profile, x: i32, y: i32, direction: i32): i32 {
  return profile.walls.distanceToNext(profile.walls, profile.scanBit(x, y, direction), i32.MAX_VALUE);
}

/** Stretches a rectangle west and east, as far as any of its rows is open. */
function alongRows(profile: Profile, rect: Rect): Rect {
  let west = 0;
  let east = 0;
  for (let y = Rects.top(rect); y <= Rects.bottom(rect); y++) {
    west = max(west, stepsToWall(profile, Rects.left(rect), y, WEST));
    east = max(east, stepsToWall(profile, Rects.right(rect), y, EAST));
  }
  return i32x4.add(rect, i32x4(-west, 0, east, 0));
}

function alongColumns(profile: Profile, rect: Rect): Rect {
  let north = 0;
  let south = 0;
  for (let x = Rects.left(rect); x <= Rects.right(rect); x++) {
    north = max(north, stepsToWall(profile, x, Rects.top(rect), NORTH));
    south = max(south, stepsToWall(profile, x, Rects.bottom(rect), SOUTH));
  }
  return i32x4.add(rect, i32x4(0, -north, 0, south));
}

/** Has a node expanded again if its own jumps, or the one that reached it, can have passed near some places. */
export function reopenJumpPoints(search: Search, places: Rect): void {
  const nodes = search.tree.sparse;
  const around = search.profile.clip(Rects.grow(places, 2));
  const nearRows = Rects.grow(alongRows(search.profile, around), LATER_SWEEP);
  const nearColumns = Rects.grow(alongColumns(search.profile, around), LATER_SWEEP);
  for (let index = 0; index < nodes.count; index++) {
    const node = nodes.at(index);
    if (!node.label.isExpanded) continue;
    const parent = node.parent === NO_NODE ? node : nodes.at(node.parent);
    const jump = Rects.union(Rects.ofTile(node.x, node.y), Rects.ofTile(parent.x, parent.y));
    const mayHaveSeen = Rects.contains(nearRows, node.x, node.y) || Rects.contains(nearColumns, node.x, node.y);
    if (mayHaveSeen || Rects.overlap(jump, around)) node.label.reopen();
  }
}

/** Queues every node that is not expanded anew, by the heuristic as it is now. */
export function requeueJumpPoints(search: Search, least: f64): void {
  const nodes = search.tree.sparse;
  beginJumpQueue(search, least);
  for (let index = 0; index < nodes.count; index++) {
    const node = nodes.at(index);
    if (node.label.isExpanded || node.label.value === UNREACHED) continue;
    // The jump that reached it may be gone, and pruning relies on that.
    node.label.reopen();
    search.tree.open.insert(index, node.label.cost + search.heuristic.estimateAt(search.profile, node.tile));
  }
}
