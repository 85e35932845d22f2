// Works out the whole of one watcher's view from the candidates around it. The targets that it saw at the last tick
// bear the stamp `seen`.

import { LANES, Lanes } from '../common/lanes';
import { Candidates } from './candidates';
import { Entity } from './entity';
import { Grid } from './grid';
import { keepNearest } from './nearest';
import { Scratch } from './scratch';
import { Traits } from './traits';
import { filterByWalls } from './wall-filter';

/** A capped watcher first searches this much more area than its view took at the last tick, and then doubles it. */
const SEARCH_SLACK: f32 = 1.4;
/** After so many searches that found too few, it searches its whole range. */
const MAX_SEARCHES: i32 = 5;

/** For a grid without masks, teams or sizes. */
function filterByDistance(scratch: Scratch, watcher: Entity, traits: Traits, seen: u64): void {
  const targets = scratch.view.items;
  const distances = scratch.distances.items;
  const inner = f32x4.splat(traits.inner);
  const outer = f32x4.splat(traits.outer);
  let kept = 0;
  scratch.padView();
  for (let index = 0, count = scratch.view.length; index < count; index += LANES) {
    const four = targets.getVector(index);
    const distance = distances.getVector(index);
    const isNear = f32x4.le(distance, v128.bitselect(outer, inner, Entity.haveStamp(four, seen)));
    const mask = i32x4.bitmask(v128.and(isNear, i32x4.ne(four, i32x4.splat(changetype<i32>(watcher)))));
    targets.setVector(kept, Lanes.pack(four, mask));
    distances.setVector(kept, Lanes.pack(distance, mask));
    kept += popcnt(mask);
  }
  scratch.view.length = kept;
}

function filterByTraits(scratch: Scratch, watcher: Entity, traits: Traits, seen: u64): void {
  const targets = scratch.view.items;
  const distances = scratch.distances.items;
  let kept = 0;
  for (let index = 0, count = scratch.view.length; index < count; index++) {
    const target = targets[index];
    const distance = distances[index];
    const theirs = changetype<Traits>(target.traits);
    const isInside = i32(distance <= theirs.seenWithin(traits.inner));
    const isHeld = i32(target.stamp === seen) & i32(distance <= theirs.seenWithin(traits.outer));
    targets[kept] = target;
    distances[kept] = distance;
    kept += i32(target !== watcher) & traits.accepts(theirs) & (isInside | isHeld);
  }
  scratch.view.length = kept;
}

/** Leaves the view in `scratch.view`. */
export function chooseView(grid: Grid, candidates: Candidates, watcher: Entity, seen: u64, isNearEdit: bool): void {
  const traits = changetype<Traits>(watcher.traits);
  const view = grid.scratch.view;
  const walls = grid.walls;
  const reach = candidates.reachFrom(traits.outer);
  let limit = traits.isCapped && watcher.lastReach > 0 ? min(watcher.lastReach * SEARCH_SLACK, reach) : reach;
  watcher.lastReach = 0;
  for (let searches = 1; ; searches++) {
    candidates.collect(grid, watcher.x, watcher.y, limit);
    if (grid.traits.selectives === 0) filterByDistance(grid.scratch, watcher, traits, seen);
    else filterByTraits(grid.scratch, watcher, traits, seen);
    if (walls) filterByWalls(grid, walls, watcher, seen, isNearEdit);
    if (view.length >= traits.maxVisible) {
      const lastKey = keepNearest(grid.scratch, traits, seen);
      if (traits.inner > 0) watcher.lastReach = lastKey / traits.inner;
      // Nothing beyond the search can rank better than a seen target at its edge.
      if (lastKey < limit * traits.inner) break;
    }
    if (limit === reach) break;
    limit = searches < MAX_SEARCHES ? min(limit * 2, reach) : reach;
  }
  const globals = grid.scratch.globals;
  for (let index = 0; index < globals.length; index++) {
    const target = globals[index];
    if (target !== watcher && traits.accepts(changetype<Traits>(target.traits))) view.push(target);
  }
}
