// The tick: who entered and left whose view, without storing most views.
//
// Every entity has a previous position, as of the last tick, and a current one. For a watcher, each puts a target in
// one of three zones:
//
//              range       leaveRange
//   W ─── Inside ─┤─ Margin ─┤─ Outside ───
//
// A target is seen Inside and is not seen Outside. In the Margin it is seen if it was seen before, and only those pairs
// are stored, in the hysteresis set. So a pair can have an event only if its two distances lie in different zones, which
// takes a few SIMD instructions to test for four pairs. With a range of 10 and a leave range of 12:
//
//   distance   zones                event   hysteresis set
//   13 → 11    Outside → Margin
//   11 →  9    Margin  → Inside     enter                      the pair was not in the set, so it was not seen
//    9 → 11    Inside  → Margin             gains the pair
//   11 → 13    Margin  → Outside    leave   loses the pair     the pair was in the set, so it was seen
//
// The steps are:
//
//   1. Put the current positions beside the previous ones, in cells (staging.ts, sweep.ts).
//   2. Find the pairs that changed zone (crossings.ts, range-changes.ts, globals.ts), and make events of them
//      (classify.ts, transitions.ts).
//   3. Where zones do not tell the view, as with `maxVisible` and walls, compare whole views (stored-views.ts).
//   4. Merge the events of each team's members (teams.ts), and correct those of revealed pairs (reveals.ts).
//   5. Take the memory that is needed, and commit. Until then the tick can be rejected, with every change still pending.

import { throwLargeResult } from '../common/host';
import { findCrossings } from './crossings';
import { Entity } from './entity';
import { classifyGlobals } from './globals';
import { Grid } from './grid';
import { reserve } from './lists';
import { rejectOverflow } from './overflow';
import { PairSet } from './pair-set';
import { Pairs } from './pairs';
import { classifyRangeChanges } from './range-changes';
import { applyReveals } from './reveals';
import { sortByRow } from './row-order';
import { adjustScale } from './scale';
import { commitChanges, stageChanges } from './staging';
import { commitViews, refreshStoredViews, reserveViews } from './stored-views';
import { commitTeams, shareSight } from './teams';

const PREFETCHED_WORDS: i32 = 256;

function classifyAll(grid: Grid): void {
  grid.scratch.transitions.length = 0;
  findCrossings(grid);
  classifyRangeChanges(grid);
  classifyGlobals(grid);
  refreshStoredViews(grid);
}

function findEventsByRange(grid: Grid): void {
  const scratch = grid.scratch;
  scratch.entered.begin();
  scratch.left.begin();
  scratch.newlyHeld.begin();
  scratch.released.begin();
  scratch.newViews.begin();
  classifyAll(grid);
  const lacksEvents = scratch.entered.isIncomplete || scratch.left.isIncomplete;
  if (
    !(lacksEvents || scratch.newlyHeld.isIncomplete || scratch.released.isIncomplete || scratch.newViews.isIncomplete)
  )
    return;
  scratch.entered.beginAgain();
  scratch.left.beginAgain();
  scratch.newlyHeld.beginAgain();
  scratch.released.beginAgain();
  scratch.newViews.beginAgain();
  classifyAll(grid);
}

function applyPairs(hysteresis: PairSet, pairs: Pairs, areAdded: bool): void {
  for (let start = 0; start < pairs.length; start += PREFETCHED_WORDS) {
    const end = min(start + PREFETCHED_WORDS, pairs.length);
    for (let at = start; at < end; at += 2) {
      const watcher = changetype<Entity>(pairs[at]);
      if (watcher.held.spilled > 0) hysteresis.prefetch(PairSet.pairOf(watcher.id, pairs[at + 1]));
    }
    for (let at = start; at < end; at += 2) {
      const watcher = changetype<Entity>(pairs[at]);
      watcher.held.set(hysteresis, watcher.id, pairs[at + 1], areAdded);
    }
  }
}

/** Leaves the events in the scratch lists `entered` and `left`. */
export function runTick(grid: Grid): void {
  const scratch = grid.scratch;
  const entered = scratch.entered;
  adjustScale(grid);
  stageChanges(grid);
  rejectOverflow(grid);
  sortByRow(grid.dirtyCells, scratch);
  findEventsByRange(grid);
  entered.keepsAll = true;
  scratch.left.keepsAll = true;
  shareSight(grid);
  applyReveals(grid);
  if (entered.isIncomplete || scratch.left.isIncomplete) throwLargeResult();

  const lastEntered = grid.lastEntered;
  reserve(lastEntered, entered.length - lastEntered.length);
  const heldCount = grid.heldCount + (scratch.newlyHeld.length - scratch.released.length) / 2;
  grid.hysteresis.reserve(min(heldCount, grid.hysteresis.size + scratch.newlyHeld.length / 2));
  reserveViews(scratch.newViews);

  // Nothing can fail from here on.
  lastEntered.items.copyFrom(entered.items, 0, entered.length);
  lastEntered.length = entered.length;
  applyPairs(grid.hysteresis, scratch.released, false);
  applyPairs(grid.hysteresis, scratch.newlyHeld, true);
  grid.heldCount = heldCount;
  commitViews(scratch.newViews);
  commitTeams(grid);
  grid.reveals.commit();
  commitChanges(grid);
  const walls = grid.walls;
  if (walls) walls.edits.length = 0;
}
