import { input } from '../../common/input';
import { List } from '../../common/list';
import { Slice } from '../../common/slice';
import { checkInvariants } from '../check';
import { Grid } from '../grid';
import { Rects } from '../map/rect';
import { Vector, Vectors } from '../map/vectors';
import { Batch, findPaths as findBatch } from '../queries/batch';
import { advance } from '../queries/find-path';
import { PathSearch } from '../queries/path-search';
import { amongPlaces } from '../queries/route-ends';
import { GoalSet } from '../search/goal-set';
import { PackedPoints, Path } from '../search/path';
import { Status } from '../search/query';

import { NO_POINT, workspace } from './shared';

/** A limit that the caller computed as a cost or a distance still holds after rounding. */
const LENIENCE: f64 = 1 + 1e-9;
const SQUARE_LENIENCE: f64 = 1 + 1e-14;

/** For the queries that are answered in one call. */
const sharedSearch = PathSearch.create(workspace);
const batch = Batch.create();

export function getSharedSearch(): PathSearch {
  return sharedSearch;
}

/** `goalSet` may be null. */
export function begin(search: PathSearch, grid: Grid, startX: i32, startY: i32, goalSet: GoalSet | null): void {
  search.begin(grid, startX, startY);
  search.query.goalSet = goalSet;
}

export function addGoal(search: PathSearch, x: f64, y: f64): void {
  search.query.goals.add(f64x2(x, y));
}

/** Returns room for a whole list of goals, which the wrapper must fill with the x and the y of each. */
export function reserveGoals(search: PathSearch, count: i32): Slice<Vector> {
  const goals = search.query.goals;
  goals.reset(count);
  goals.length = count;
  return goals.items;
}

export function setOptions(
  search: PathSearch,
  size: i32,
  range: f64,
  maxCost: f64,
  maxExpansions: f64,
  wantsClosest: bool,
  usesPrepared: bool,
): void {
  const query = search.query;
  query.size = size;
  query.squaredRange = range * range * SQUARE_LENIENCE;
  query.maxCost = maxCost * LENIENCE;
  query.maxExpansions = i64(maxExpansions);
  query.wantsClosest = wantsClosest;
  query.usesPrepared = usesPrepared;
}

export function setRoute(search: PathSearch, fromX: f64, fromY: f64, radius: f64): void {
  const query = search.query;
  query.isForRoute = true;
  query.followsCentre = search.grid.rules !== null;
  query.from = f64x2(fromX, fromY);
  query.radius = radius;
  // A start that is on the map stays so, though the unit may have no room there.
  if (!search.grid.map.contains(query.startX, query.startY)) return;
  const start = amongPlaces(search, query.from);
  const isOff = min(Vectors.x(start), Vectors.y(start)) < 0;
  query.startX = isOff ? search.grid.map.width - 1 : Vectors.column(start);
  query.startY = isOff ? search.grid.map.height - 1 : Vectors.row(start);
}

export function avoid(search: PathSearch, x: i32, y: i32): void {
  if (search.grid.map.contains(x, y)) search.query.avoid.push(Rects.ofTile(x, y));
}

export function step(search: PathSearch, maxExpansions: f64, maxTurns: f64): Status {
  const status = advance(search, i64(maxExpansions), maxTurns);
  checkInvariants(search.grid);
  return status;
}

export function expansionsOf(search: PathSearch): f64 {
  return f64(search.expansions);
}

/** A query with no options, stated and answered in one call. Its goal is a tile, unless there is a set. */
export function findPath(
  grid: Grid,
  startX: i32,
  startY: i32,
  goalX: f64,
  goalY: f64,
  goalSet: GoalSet | null,
): Status {
  begin(sharedSearch, grid, startX, startY, goalSet);
  if (!goalSet) addGoal(sharedSearch, goalX, goalY);
  return step(sharedSearch, Infinity, Infinity);
}

/** Answers the queries in the input, with a search's options. Returns NO_FAULT, or the index of a number that is not finite. */
export function findPaths(search: PathSearch, count: i32): i32 {
  return findBatch(search, input(), count, batch);
}

/** The packed point nearest to a search's start where its unit fits, or NO_POINT. An exact position settles ties. */
export function findNearestOpen(search: PathSearch, x: f64, y: f64): i32 {
  search.attach();
  const nearest = workspace.nearest;
  nearest.findOpen(search, search.query);
  const index = nearest.tiles.indexNearest(f64x2(x, y));
  return index < 0 ? NO_POINT : PackedPoints.of(nearest.tiles.x(index), nearest.tiles.y(index));
}

export function pathList(): Path {
  return workspace.path;
}

export function pathCost(): f64 {
  return workspace.path.cost;
}

export function pathLinkList(): List<u32> {
  return workspace.links;
}

export function batchCostList(): List<f64> {
  return batch.costs;
}

export function batchOffsetList(): List<u32> {
  return batch.offsets;
}

export function batchTurnList(): List<u32> {
  return batch.turns;
}
