// Watchers whose view does not follow from crossings: one target's place under `maxVisible` depends on all the others,
// and a wall can hide a target at any distance. Such a watcher stores its whole view, and works it out anew whenever
// something within its reach changes. So does one that starts or stops storing in this tick.

import { List } from '../common/list';
import { Candidates } from './candidates';
import { Cell } from './cell';
import { newZone } from './classify';
import { markSeen, reportDifference } from './difference';
import { Entity } from './entity';
import { Grid } from './grid';
import { reserve } from './lists';
import { Instance, Plane, Role } from './plane';
import { sortByRow } from './row-order';
import { widen, Zone } from './traits';
import { chooseView } from './view-choice';
import { listInRange } from './views';
import { Walls } from './walls';

const VIEW_HEADER: i32 = 2;
/** Sorting the candidates pays only if several capped watchers search them. */
const MIN_CAPPED_TO_SORT: i32 = 8;

/** Notes, in each cell of storing watchers that may see into `bounds`, that something of this radius changed there. */
function markStale(grid: Grid, plane: Plane, bounds: v128, radius: f32, isEdit: bool, stale: u64): void {
  const cells = grid.scratch.nearCells;
  plane.listCellsNear(bounds, widen(plane.outer, radius), cells);
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    if (cell.stamp !== stale) {
      grid.scratch.watcherCells.push(cell);
      cell.stamp = stale;
      cell.staleBounds = bounds;
      cell.staleRadius = 0;
      cell.isNearEdit = false;
    }
    cell.staleBounds = f32x4.pmin(cell.staleBounds, bounds);
    cell.staleRadius = max(cell.staleRadius, radius);
    if (isEdit) cell.isNearEdit = true;
  }
}

function markNearChanges(grid: Grid, source: Cell, stale: u64): void {
  const from = Plane.of(source);
  const planes = from.instance.planes;
  for (let which = 0; which < planes.length; which++) {
    const plane = planes[which];
    // A global's step changes no view but its own.
    if (plane.role !== Role.StoringWatcher || (from.isGlobal && !source.hasSplits && plane !== from)) continue;
    const radius: f32 = from.isGlobal && source.hasSplits ? Infinity : from.radius;
    markStale(grid, plane, source.isBusy ? source.bounds : source.changedBounds, radius, false, stale);
  }
}

/** An edit lies between a watcher and a target only if it is within reach of both. */
function markNearEdit(grid: Grid, instance: Instance, bounds: v128, stale: u64): void {
  const planes = instance.planes;
  for (let which = 0; which < planes.length; which++) {
    const plane = planes[which];
    if (plane.role !== Role.StoringWatcher) continue;
    let radius: f32 = 0;
    for (let other = 0; other < planes.length; other++) {
      const targets = planes[other];
      if (targets.radius <= radius) continue;
      targets.listCellsNear(bounds, targets.reachFrom(plane.outer), grid.scratch.nearCells);
      if (grid.scratch.nearCells.length > 0) radius = targets.radius;
    }
    markStale(grid, plane, bounds, radius, true, stale);
  }
}

function markNearEdits(grid: Grid, walls: Walls, stale: u64): void {
  for (let at = 0; at < walls.edits.length; at++) {
    for (let slot = 0; slot < grid.instances.capacity; slot++) {
      const instance = grid.instances.at(slot);
      if (instance) markNearEdit(grid, instance, walls.edits[at], stale);
    }
  }
}

function refresh(grid: Grid, candidates: Candidates, watcher: Entity, isNearEdit: bool): void {
  const scratch = grid.scratch;
  const view = scratch.view;
  let oldView = changetype<List<Entity>>(watcher.view);
  if (!watcher.storedView) {
    oldView = scratch.oldView;
    listInRange(grid, watcher, oldView);
    for (let index = 0; index < oldView.length; index++) {
      if (grid.isHeld(watcher, oldView[index])) scratch.released.addByAddress(watcher, oldView[index]);
    }
  }
  const seen = markSeen(grid, watcher, oldView);
  const traits = watcher.traits;
  view.length = 0;
  if (traits && traits.sees !== 0) chooseView(grid, candidates, watcher, seen, isNearEdit);
  if (
    !reportDifference(watcher, oldView, view, seen, scratch.entered, scratch.left) &&
    watcher.storedView &&
    watcher.storesView
  )
    return;
  if (watcher.storesView) {
    const newViews = scratch.newViews;
    newViews.expect(VIEW_HEADER + view.length);
    newViews.pushPair(changetype<u32>(watcher), view.length);
    memory.copy(
      newViews.items.span(newViews.length, view.length),
      view.items.span(0, view.length),
      view.length * sizeof<Entity>(),
    );
    newViews.length += view.length;
    return;
  }
  for (let index = 0; index < view.length; index++) {
    if (newZone(grid, watcher, view[index]) === Zone.Margin) scratch.newlyHeld.addByAddress(watcher, view[index]);
  }
}

/** For a watcher that has been removed or no longer stores its view. It may be anywhere by now. */
function refreshDeparted(grid: Grid, candidates: Candidates, watcher: Entity): void {
  const traits = watcher.traits;
  if (traits && traits.sees !== 0) {
    const instance = Plane.of(changetype<Cell>(watcher.arrivalCell)).instance;
    candidates.gather(grid, instance, f32x4(watcher.x, watcher.y, -watcher.x, -watcher.y), traits.outer);
  }
  refresh(grid, candidates, watcher, true);
}

function refreshCell(grid: Grid, candidates: Candidates, cell: Cell): void {
  const stale = grid.scratch.staleWatchers;
  stale.length = 0;
  let bounds = f32x4.splat(Infinity);
  let outer: f32 = 0;
  let cappedCount = 0;
  for (let index = 0; index < cell.count; index++) {
    const lane = cell.lane(index);
    if (lane.isGhost) {
      if (!lane.entity.storesView) refreshDeparted(grid, candidates, lane.entity);
      continue;
    }
    const point = f32x4(lane.x, lane.y, -lane.x, -lane.y);
    if (grid.distanceBetween(point, cell.staleBounds) > widen(lane.traits.outer, cell.staleRadius)) continue;
    stale.push(lane.entity);
    bounds = f32x4.pmin(bounds, point);
    outer = max(outer, lane.traits.outer);
    cappedCount += i32(lane.traits.isCapped);
  }
  if (stale.length === 0) return;
  candidates.gather(grid, Plane.of(cell).instance, bounds, outer);
  if (cappedCount >= MIN_CAPPED_TO_SORT) candidates.sortIntoBuckets(grid);
  for (let index = 0; index < stale.length; index++) refresh(grid, candidates, stale[index], cell.isNearEdit);
}

export function refreshStoredViews(grid: Grid): void {
  if (grid.traits.storers === 0) return;
  const cells = grid.scratch.watcherCells;
  const stale = grid.freshStamp();
  const walls = grid.walls;
  cells.length = 0;
  for (let at = 0; at < grid.dirtyCells.length; at++) markNearChanges(grid, grid.dirtyCells[at], stale);
  if (walls) markNearEdits(grid, walls, stale);
  sortByRow(cells, grid.scratch);
  const candidates = changetype<Candidates>(memory.data(offsetof<Candidates>(), 8));
  for (let at = 0; at < cells.length; at++) refreshCell(grid, candidates, cells[at]);
}

export function reserveViews(newViews: List<u32>): void {
  for (let at = 0; at < newViews.length; at += VIEW_HEADER + newViews[at + 1]) {
    const watcher = changetype<Entity>(newViews[at]);
    const known = watcher.view;
    const stored = known ? known : List.create<Entity>();
    watcher.view = stored;
    reserve(stored, i32(newViews[at + 1]) - stored.length);
  }
}

export function commitViews(newViews: List<u32>): void {
  for (let at = 0; at < newViews.length; at += VIEW_HEADER + newViews[at + 1]) {
    const stored = changetype<List<Entity>>(changetype<Entity>(newViews[at]).view);
    const length = i32(newViews[at + 1]);
    stored.length = length;
    memory.copy(stored.items.span(0, length), newViews.items.span(at + VIEW_HEADER, length), length * sizeof<Entity>());
  }
}
