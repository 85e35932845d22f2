// The path kernel's exports. The wrapper has checked every argument. For a query it calls `begin` on a search, adds
// what differs from the defaults, and then calls for one answer.
//
//   map/       what the user has set
//   profile/   what is derived from a map for one kind of unit
//   search/    the state of a search, and the algorithms
//   queries/   from a question to its answer; start reading at `find-path.ts`
//   route/     from a path to a smooth route

import { create as createStruct } from '../common/heap';
import { input } from '../common/input';
import { List } from '../common/list';
import { checkInvariants } from './check';
import { Grid } from './grid';
import { Rects } from './map/rect';
import { Diagonals } from './map/tile-map';
import { Batch, findPaths as findBatch } from './queries/batch';
import { FlowField, findFlowField as fillFlowField } from './queries/fields';
import { advance } from './queries/find-path';
import { PathSearch } from './queries/path-search';
import { prepare as prepareGrid } from './queries/prepare';
import { Workspace } from './queries/workspace';
import { Obstacles } from './route/obstacles';
import { Smoother } from './route/smoother';
import { PackedPoints, Path } from './search/path';
import { Status } from './search/query';

export { reserveInput } from '../common/input';
export { listReachable } from './queries/fields';
export { isConnected } from './queries/find-path';

/** A limit that the caller computed as a cost or a distance still holds after rounding. */
const LENIENCE: f64 = 1 + 1e-9;
const SQUARE_LENIENCE: f64 = 1 + 1e-14;

// All the kernel's own state is here. Everything else is handed what it works on.
const workspace = Workspace.create();
/** For the queries that are answered in one call. */
const sharedSearch = PathSearch.create(workspace);
const field = FlowField.create();
const batch = Batch.create();
const obstacles = createStruct<Obstacles>();
const smoother = Smoother.create();
/** A sliced search that has ended, whose buffers the next one takes over. */
let spareSearch: PathSearch | null = null;

// Grids

/** It must be followed by `allocate`, the costs, and `adopt`, or else by `destroy`. */
export function create(): Grid {
  return createStruct<Grid>();
}

export function allocate(grid: Grid, width: i32, height: i32, diagonals: Diagonals): void {
  grid.allocate(width, height, diagonals);
}

export function costAddress(grid: Grid, x: i32, y: i32): usize {
  return grid.map.costs.span(grid.map.tileAt(x, y), 1);
}

export function adopt(grid: Grid): void {
  grid.adoptCosts();
  checkInvariants(grid);
}

export function destroy(grid: Grid): void {
  grid.destroy();
}

export function fill(grid: Grid, x: i32, y: i32, width: i32, height: i32, cost: f32): void {
  grid.fill(Rects.of(x, y, x + width - 1, y + height - 1), cost);
  checkInvariants(grid);
}

export function closedExits(grid: Grid, x: i32, y: i32): i32 {
  return grid.map.closedExits[grid.map.tileAt(x, y)];
}

export function setClosedExits(grid: Grid, x: i32, y: i32, closed: u8): void {
  grid.setClosedExits(x, y, closed);
  checkInvariants(grid);
}

export function prepare(grid: Grid): void {
  prepareGrid(grid, workspace);
  checkInvariants(grid);
}

// Searches

export function getSharedSearch(): PathSearch {
  return sharedSearch;
}

export function createSearch(): PathSearch {
  const spare = spareSearch;
  spareSearch = null;
  return spare ? spare : PathSearch.create(workspace);
}

export function destroySearch(search: PathSearch): void {
  search.tree.clear();
  if (spareSearch) search.destroy();
  else spareSearch = search;
}

export function begin(search: PathSearch, grid: Grid, startX: i32, startY: i32, isForRoute: bool): void {
  search.begin(grid, startX, startY);
  search.query.isForRoute = isForRoute;
}

export function addGoal(search: PathSearch, x: i32, y: i32): void {
  search.query.goals.add(x, y);
}

export function setOptions(
  search: PathSearch,
  size: i32,
  range: f64,
  maxCost: f64,
  maxExpansions: f64,
  wantsClosest: bool,
): void {
  const query = search.query;
  query.size = size;
  query.squaredRange = range * range * SQUARE_LENIENCE;
  query.maxCost = maxCost * LENIENCE;
  query.maxExpansions = i64(maxExpansions);
  query.wantsClosest = wantsClosest;
}

export function avoid(search: PathSearch, x: i32, y: i32): void {
  if (search.grid.map.contains(x, y)) search.query.avoid.push(Rects.ofTile(x, y));
}

export function step(search: PathSearch, maxExpansions: f64): Status {
  const status = advance(search, i64(maxExpansions));
  checkInvariants(search.grid);
  return status;
}

export function expansionsOf(search: PathSearch): f64 {
  return f64(search.expansions);
}

/** A query with one goal and no options, stated and answered in one call. */
export function findPath(grid: Grid, startX: i32, startY: i32, goalX: i32, goalY: i32): Status {
  begin(sharedSearch, grid, startX, startY, false);
  addGoal(sharedSearch, goalX, goalY);
  return step(sharedSearch, Infinity);
}

/** Answers the queries in the input. Returns NO_FAULT, or the index of a number that is not finite. */
export function findPaths(grid: Grid, count: i32): i32 {
  return findBatch(sharedSearch, grid, input(), count, batch);
}

export function findFlowField(search: PathSearch): void {
  fillFlowField(search, field);
}

// Routes

export function hasLineOfSight(grid: Grid, fromX: f64, fromY: f64, toX: f64, toY: f64, radius: f64, size: i32): bool {
  obstacles.view(grid.profileFor(size, false), null);
  return smoother.hasLineOfSight(obstacles, f64x2(fromX, fromY), f64x2(toX, toY), radius);
}

/** For a path that the caller gives, in place of one that was found. */
export function setPathPoint(index: i32, x: i32, y: i32): void {
  workspace.path.length = index;
  workspace.path.push(PackedPoints.of(x, y));
}

/** Smooths the path for a search's unit. Returns NO_FAULT, or the index of a point of it that cannot be walked to. */
export function smooth(
  search: PathSearch,
  fromX: f64,
  fromY: f64,
  toX: f64,
  toY: f64,
  radius: f64,
  isCurved: bool,
): i32 {
  search.attach();
  obstacles.view(search.profile, search.avoided);
  return smoother.smooth(obstacles, workspace.path, f64x2(fromX, fromY), f64x2(toX, toY), radius, isCurved);
}

// Where the answers are

export function pathList(): Path {
  return workspace.path;
}

export function pathCost(): f64 {
  return workspace.path.cost;
}

export function curveList(): List<f64> {
  return smoother.points;
}

export function fieldCostList(): List<f32> {
  return field.costs;
}

export function fieldDirectionList(): List<u8> {
  return field.directions;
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
