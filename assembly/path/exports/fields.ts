// The answers that cover an area.

import { create as createStruct } from '../../common/heap';
import { input, NO_FAULT } from '../../common/input';
import { List } from '../../common/list';
import { FlowField, findFlowField as fillFlowField, listReachable as fillReachable } from '../fields/floods';
import { Headings } from '../fields/headings';
import { LiveField } from '../fields/live-field';
import { NO_TILE } from '../map/layout';
import { PathSearch } from '../queries/path-search';
import { PackedPoints } from '../search/path';

import { NO_POINT, workspace } from './shared';

const field = FlowField.create();
const reachedCosts = List.create<f64>();

export function findFlowField(search: PathSearch): void {
  fillFlowField(search, field);
}

/** Lists the tiles as a path, and returns the list that `withCosts` fills. */
export function listReachable(search: PathSearch, withCosts: bool): List<f64> {
  fillReachable(search, withCosts ? reachedCosts : null);
  return reachedCosts;
}

/** It must be followed by `allocateLiveField`, or else by `destroyLiveField`. */
export function createLiveField(): Headings {
  return createStruct<Headings>();
}

/** Returns the search to which the field's query must be stated. */
export function allocateLiveField(headings: Headings): PathSearch {
  headings.field = createStruct<LiveField>();
  headings.field.allocate();
  headings.field.search = PathSearch.create(workspace);
  return headings.field.search;
}

export function destroyLiveField(headings: Headings): void {
  headings.destroy();
}

export function updateLiveField(headings: Headings, maxExpansions: f64): bool {
  return headings.field.update(i32(maxExpansions));
}

/** The tile must be on the map. */
export function liveCostAt(headings: Headings, x: i32, y: i32): f64 {
  return headings.field.labels.of(headings.field.search.grid.map.tileAt(x, y)).cost;
}

/** A packed point, or NO_POINT. The tile must be on the map. */
export function liveNext(headings: Headings, x: i32, y: i32): i32 {
  const map = headings.field.search.grid.map;
  const next = headings.field.nextTile(map.tileAt(x, y));
  return next === NO_TILE ? NO_POINT : PackedPoints.of(map.xOf(next), map.yOf(next));
}

/** Replaces the positions in the input by headings. Returns NO_FAULT, or the index of a number that is not finite. */
export function findHeadings(headings: Headings, count: i32): i32 {
  const numbers = input();
  for (let index = 0; index < 2 * count; index++) {
    if (!isFinite(numbers[index])) return index;
  }
  headings.begin(workspace.obstacles, workspace.smoother.clearance);
  for (let index = 0; index < count; index++) numbers.setVector(2 * index, headings.at(numbers.getVector(2 * index)));
  return NO_FAULT;
}

export function fieldCostList(): List<f32> {
  return field.costs;
}

export function fieldDirectionList(): List<u8> {
  return field.directions;
}

export function fieldLinkList(): List<u32> {
  return field.links;
}
