// Chooses the quickest way to expand nodes for a map and a query, and drives it. All three give a cheapest path.

import { NO_TILE } from '../map/layout';
import { Rect, Rects } from '../map/rect';
import { Profile } from '../profile/profile';
import { addSource, beginAStar, reopenTiles, requeueTiles, retraceSteps, runAStar } from '../search/a-star';
import { retraceBlocks } from '../search/block-path';
import { beginBlocks, reopenBlocks, requeueBlocks, runBlocks } from '../search/block-search';
import { GoalSet } from '../search/goal-set';
import { reopenJumpPoints, requeueJumpPoints } from '../search/jump-point-edits';
import { beginJumps, retraceJumps, runJumps } from '../search/jump-point-search';
import { Path } from '../search/path';
import { Algorithm, PathSearch, Target } from './path-search';

// Jumping is quicker while no more than this share of the open tiles is near an irregular one: than blocks, and than
// steps. Both sides of each limit take about the same time.
const JUMPS_BEAT_BLOCKS: f64 = 0.02;
const JUMPS_BEAT_STEPS: f64 = 0.06;
/** So many such tiles are few on any map. */
const FEW_TILES: i32 = 64;

// Jumps and blocks both look far around the start. So a goal within so many tiles is first tried by steps, for about as
// many expansions as that would take.
const NEAR_FOR_JUMPS: i32 = 4;
const STEPS_BEFORE_JUMPS: i64 = 24;
const NEAR_FOR_BLOCKS: i32 = 20;
const STEPS_BEFORE_BLOCKS: i64 = 320;
/** Reading a goal of a set takes as long as so many expansions, and an expansion as long as testing so many rows. */
const STEPS_PER_GOAL: i64 = 3;
const ROWS_PER_STEP: i64 = 8;
/** Blocks have the room to pay off only within at least this budget. */
const MIN_BLOCK_BUDGET: i64 = 2048;
/** Blocks go by floats, so they also look at paths that seem to pass `maxCost` by up to this factor. */
const BLOCK_LENIENCE: f64 = 1 + 5e-5;

export function prefersJumps(profile: Profile, isPrepared: bool): bool {
  if (profile.isHex) return false;
  const share = isPrepared ? JUMPS_BEAT_BLOCKS : JUMPS_BEAT_STEPS;
  const count = profile.jumpPoints.nearIrregularCount;
  return count <= i32(share * profile.openCount) || count <= min(FEW_TILES, i32(JUMPS_BEAT_STEPS * profile.openCount));
}

function chooseAlgorithm(search: PathSearch): Algorithm {
  if (search.target === Target.EVERYWHERE || search.target === Target.GOAL_SET) return Algorithm.STEPS;
  const isPrepared = search.profile.landmarks !== null && search.query.usesPrepared;
  const mayUseBlocks = isPrepared && !search.needsExactCosts && search.query.maxExpansions >= MIN_BLOCK_BUDGET;
  if (prefersJumps(search.profile, mayUseBlocks)) return Algorithm.JUMPS;
  return mayUseBlocks ? Algorithm.BLOCKS : Algorithm.STEPS;
}

/** Dijkstra's algorithm looks for a goal of a set for about as long as reading the set would take. */
function stepsBeforeReading(search: PathSearch): i64 {
  const rowsPerTest = 2 * search.goal.margin + 1;
  return (STEPS_PER_GOAL * changetype<GoalSet>(search.goal.set).size * ROWS_PER_STEP) / (ROWS_PER_STEP + rowsPerTest);
}

/** Starts a new tree from the start. The goal and the heuristic must be set. */
export function beginTree(search: PathSearch): void {
  const algorithm = chooseAlgorithm(search);
  const isJumps = algorithm === Algorithm.JUMPS;
  const near = isJumps ? NEAR_FOR_JUMPS : NEAR_FOR_BLOCKS;
  const isNear =
    algorithm !== Algorithm.STEPS &&
    search.goal.overlaps(Rects.grow(Rects.ofTile(search.query.startX, search.query.startY), near));
  search.stepsUntil = isNear ? search.expansions + (isJumps ? STEPS_BEFORE_JUMPS : STEPS_BEFORE_BLOCKS) : i64.MAX_VALUE;
  if (search.target === Target.GOAL_SET) search.stepsUntil = search.expansions + stepsBeforeReading(search);
  // A later change of algorithm keeps this, so that edits before it are still checked against the target.
  search.caughtUpAt = search.mapVersion;
  begin(search, isNear ? Algorithm.STEPS : algorithm);
}

function begin(search: PathSearch, algorithm: Algorithm): void {
  const query = search.query;
  search.algorithm = algorithm;
  search.begunAt = search.mapVersion;
  search.reset(algorithm === Algorithm.BLOCKS ? query.maxCost * BLOCK_LENIENCE : query.maxCost);
  if (algorithm === Algorithm.JUMPS) {
    beginJumps(search.jumps, query.startX, query.startY);
  } else if (algorithm === Algorithm.BLOCKS) {
    beginBlocks(search.blocks, query.startX, query.startY);
  } else {
    search.tree.clearToDense(search.workspace.labels, search.profile.tileCount);
    beginAStar(search, search.heuristic.estimateAt(search.profile, search.start));
    addSource(search, search.start, 0);
  }
}

/** Expands nodes until the open list can give no better path, and returns true, or until `limit` expansions in all. */
export function growTree(search: PathSearch, limit: i64): bool {
  if (search.algorithm === Algorithm.STEPS) {
    search.limit = min(limit, search.stepsUntil);
    if (runAStar(search)) return true;
    if (search.expansions < search.stepsUntil) return false;
    if (search.target === Target.GOAL_SET) {
      search.readsGoals = true;
      return true;
    }
    search.stepsUntil = i64.MAX_VALUE;
    begin(search, chooseAlgorithm(search));
    return growTree(search, limit);
  }
  search.limit = limit;
  if (search.algorithm === Algorithm.BLOCKS) {
    if (runBlocks(search.blocks)) return true;
    if (!search.blocks.hasGivenUp) return false;
    begin(search, Algorithm.STEPS);
    return growTree(search, limit);
  }

  const overlay = search.workspace.overlay;
  const marksGoal = search.goal.onlyTile === NO_TILE;
  const needsStops = marksGoal || search.avoided !== null;
  if (needsStops) overlay.drawStops(search.profile, search.query, search.goal, marksGoal);
  search.jumps.attach(needsStops ? overlay : null);
  return runJumps(search.jumps);
}

/** Lays the leg that ends on a tile that the tree has reached. Returns false if an edit has broken the tree. */
export function retrace(search: PathSearch, end: i32, path: Path, isLastLeg: bool): bool {
  path.beginAt(search.profile, end);
  if (search.algorithm === Algorithm.JUMPS) retraceJumps(search.jumps, path);
  else if (search.algorithm === Algorithm.STEPS) retraceSteps(search, path);
  else if (!retraceBlocks(search.blocks, path, isLastLeg)) return false;
  path.finish();
  return true;
}

/**
 * Has the nodes near the edits since the tree last caught up expanded again. Once that is done, no g-cost is above the
 * true cost of its tile. So if the best path can still be walked for its g-cost, it is the cheapest.
 */
export function takeInEdits(search: PathSearch): void {
  const profile = search.profile;
  const edits = profile.map.edits;
  for (; search.caughtUpAt < edits.version; search.caughtUpAt++) {
    const places = profile.clip(Rects.placesOver(edits.rectOf(search.caughtUpAt), profile.size));
    if (!Rects.isEmpty(places)) reopen(search, places);
  }
  const least = search.heuristic.estimateAt(profile, search.start);
  if (search.algorithm === Algorithm.JUMPS) requeueJumpPoints(search, least);
  else if (search.algorithm === Algorithm.STEPS) requeueTiles(search, least);
  else requeueBlocks(search.blocks, least);
}

function reopen(search: PathSearch, places: Rect): void {
  if (search.algorithm === Algorithm.JUMPS) reopenJumpPoints(search, places);
  else if (search.algorithm === Algorithm.STEPS) reopenTiles(search, places);
  else reopenBlocks(search.blocks, places);
}
