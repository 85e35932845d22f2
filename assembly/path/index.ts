// The path kernel's exports. The wrapper has checked every argument. For a query it calls `begin`, adds what differs
// from the defaults, and then calls for one answer.

import { create as createStruct } from '../common/heap';
import { List } from '../common/list';
import { checkInvariants } from './map/check';
import { adoptCosts, closeExits, fill as fillRectangle } from './map/edits';
import { Diagonals, Grid } from './map/grid';
import { Obstacles } from './route/obstacles';
import { Smoother } from './route/smoother';
import { batchCosts, batchOffsets, batchTurns } from './search/batch';
import { fieldCosts, fieldDirections } from './search/fields';
import { plan } from './search/plan';
import { prepare as placeLandmarks } from './search/prepare';
import { goals, query, Status } from './search/query';
import { SlicedSearch } from './search/sliced';
import { Trail, trail } from './search/trail';

export { reserveInput } from '../common/input';
export { findPaths } from './search/batch';
export { findFlowField, listReachable } from './search/fields';

/** A limit that the caller computed as a cost or a distance still holds after rounding. */
const LENIENCE: f64 = 1 + 1e-9;
const SQUARE_LENIENCE: f64 = 1 + 1e-14;

// Grids

/** It must be followed by `allocate`, the costs, and `adopt`, or else by `destroy`. */
export function create(width: i32, height: i32, diagonals: Diagonals): Grid {
  return Grid.create(width, height, diagonals);
}

export function allocate(grid: Grid): void {
  grid.allocate();
}

export function costAddress(grid: Grid, x: i32, y: i32): usize {
  return grid.costs.span(grid.tileAt(x, y), 1);
}

export function adopt(grid: Grid): void {
  adoptCosts(grid);
  checkInvariants(grid);
}

export function destroy(grid: Grid): void {
  grid.destroy();
}

export function fill(grid: Grid, x: i32, y: i32, width: i32, height: i32, cost: f32): void {
  fillRectangle(grid, x, y, width, height, cost);
  checkInvariants(grid);
}

export function closedExits(grid: Grid, x: i32, y: i32): i32 {
  return grid.closed[grid.tileAt(x, y)];
}

export function setClosedExits(grid: Grid, x: i32, y: i32, closed: u8): void {
  closeExits(grid, x, y, closed);
  checkInvariants(grid);
}

export function prepare(grid: Grid): void {
  query.begin(grid, 0, 0);
  placeLandmarks(grid);
  checkInvariants(grid);
}

// Stating a query

export function begin(grid: Grid, startX: i32, startY: i32): void {
  query.begin(grid, startX, startY);
}

export function addGoal(x: i32, y: i32): void {
  goals.add(x, y);
}

export function setOptions(size: i32, range: f64, maxCost: f64, maxExpansions: f64, wantsClosest: bool): void {
  query.size = size;
  query.squaredRange = range * range * SQUARE_LENIENCE;
  query.maxCost = maxCost * LENIENCE;
  query.budget = i64(maxExpansions);
  query.wantsClosest = wantsClosest;
}

export function forbidCuts(): void {
  query.forbidsCuts = true;
}

/** It must be followed by `stopAvoiding`, whatever happens. */
export function avoid(x: i32, y: i32): void {
  query.avoid(x, y);
}

export function stopAvoiding(): void {
  query.setAvoiding(false);
  checkInvariants(query.grid);
}

// Paths

export function findPath(): Status {
  return plan(true);
}

export function isConnected(): bool {
  return plan(false) === Status.FOUND;
}

export function createSearch(): SlicedSearch {
  return SlicedSearch.create();
}

export function stepSearch(search: SlicedSearch, maxExpansions: f64): Status {
  return search.step(i64(maxExpansions));
}

export function destroySearch(search: SlicedSearch): void {
  search.destroy();
}

// Routes

const obstacles = createStruct<Obstacles>();
const smoother = Smoother.create();

export function hasLineOfSight(grid: Grid, fromX: f64, fromY: f64, toX: f64, toY: f64, radius: f64): bool {
  obstacles.view(grid, 1);
  return smoother.hasLineOfSight(obstacles, f64x2(fromX, fromY), f64x2(toX, toY), radius);
}

/** For a path that the caller gives, in place of one that was found. */
export function setTrailPoint(index: i32, x: i32, y: i32): void {
  trail.length = index;
  trail.push(x | (y << 16));
}

/** Smooths the trail. Returns NO_FAULT, or the index of a point of it that cannot be walked to. */
export function smooth(fromX: f64, fromY: f64, toX: f64, toY: f64, radius: f64, isCurved: bool): i32 {
  obstacles.view(query.grid, query.size);
  return smoother.smooth(obstacles, trail, f64x2(fromX, fromY), f64x2(toX, toY), radius, isCurved);
}

// Where the answers are

export function trailList(): Trail {
  return trail;
}

export function trailCost(): f64 {
  return trail.cost;
}

export function curveList(): List<f64> {
  return smoother.points;
}

export function fieldCostList(): List<f32> {
  return fieldCosts;
}

export function fieldDirectionList(): List<u8> {
  return fieldDirections;
}

export function batchCostList(): List<f64> {
  return batchCosts;
}

export function batchOffsetList(): List<u32> {
  return batchOffsets;
}

export function batchTurnList(): List<u32> {
  return batchTurns;
}
