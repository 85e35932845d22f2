// The two ends of a tick. Staging brings the lanes in line with the changes; it leaves every old position in place and
// can be repeated, so a tick may be rejected at any point. Committing makes the current states the previous ones and cannot fail.

import { create, hasRoom } from '../common/heap';
import { throwOutOfMemory } from '../common/host';
import { List } from '../common/list';
import { Cell, Moment } from './cell';
import { Entity, UNCHANGED } from './entity';
import { Grid } from './grid';
import { HeldTargets } from './held-targets';
import { reserve } from './lists';
import { Instance, Plane, Role } from './plane';
import { sweepCells } from './sweep';
import { Traits } from './traits';

/** More than an instance without planes takes. */
const INSTANCE_ROOM: u64 = 128;
/** Staging one entity by itself takes about as long as sweeping this many. */
const MAX_SWEPT_PER_MOVER: i32 = 2;

/** Finds or makes a cell, and marks it dirty. */
function openCell(grid: Grid, plane: Plane, column: i32, row: i32): Cell {
  plane.reserveCell();
  reserve(grid.dirtyCells, 1);
  let cell = plane.cellAt(column, row);
  if (!cell) {
    grid.cells.reserve(1);
    cell = grid.cells.take();
    cell.hash = Cell.hashOf(column, row);
    cell.column = column;
    cell.row = row;
    cell.plane = changetype<usize>(plane);
    cell.bounds = f32x4.splat(Infinity);
    cell.interior = plane.interiorOf(column, row);
    plane.add(cell);
    grid.targetCellCount += i32(plane.role === Role.Target);
  }
  if (!cell.isDirty) grid.markDirty(cell);
  return cell;
}

function openInstance(grid: Grid, number: u32): Instance {
  const known = grid.instances.find(number);
  if (known) return known;
  grid.instances.reserve(1);
  if (!hasRoom(INSTANCE_ROOM)) throwOutOfMemory();
  const instance = create<Instance>();
  instance.hash = number;
  instance.planes = List.create<Plane>();
  grid.instances.add(instance);
  return instance;
}

function reserveHeld(grid: Grid, entity: Entity, traits: Traits): void {
  if (traits.inner === traits.outer || traits.storesView || changetype<usize>(entity.held)) return;
  entity.held = HeldTargets.create(grid.heldBlocks, entity.id);
}

function stageArrival(grid: Grid, entity: Entity, traits: Traits): void {
  reserveHeld(grid, entity, traits);
  const plane = openInstance(grid, traits.instance).planeFor(traits, grid.usualRangeFor(traits.sees === 0));
  const indices = plane.indicesOf(f64x2(entity.x, entity.y));
  const cell = openCell(grid, plane, i32x4.extract_lane(indices, 0), i32x4.extract_lane(indices, 1));
  entity.arrivalIndex = cell.append(traits.team);
  entity.arrivalCell = changetype<usize>(cell);
  const lane = cell.lane(entity.arrivalIndex);
  lane.assign(entity, traits);
  lane.place(Moment.New, entity.x, entity.y);
  cell.enclose(entity.x, entity.y);
  plane.outer = max(plane.outer, traits.outer);
  plane.radius = max(plane.radius, traits.radius);
  cell.changes++;
  cell.hasSplits = true;
}

/** Takes back the arrival that a rejected tick has left, if any. */
export function cancelArrival(entity: Entity): void {
  const cell = changetype<Cell | null>(entity.arrivalCell);
  if (cell) cell.remove(entity.arrivalIndex);
  entity.arrivalCell = 0;
}

/** Moves an entity's lane to the cell of its current position, if that is another. */
function findCell(grid: Grid, entity: Entity, from: Cell): Cell {
  const indices = Plane.of(from).indicesOf(f64x2(entity.x, entity.y));
  const column = i32x4.extract_lane(indices, 0);
  const row = i32x4.extract_lane(indices, 1);
  if (column === from.column && row === from.row) return from;
  const to = openCell(grid, Plane.of(from), column, row);
  const index = to.append(from.lane(entity.index).traits.team);
  to.lane(index).copyFrom(from.lane(entity.index));
  to.enclose(entity.oldX, entity.oldY);
  from.remove(entity.index);
  entity.cell = changetype<usize>(to);
  entity.index = index;
  return to;
}

function stageSplit(grid: Grid, entity: Entity): void {
  grid.scratch.splits.push(entity);
  const cell = changetype<Cell | null>(entity.cell);
  if (cell) {
    cell.lane(entity.index).place(Moment.New, NaN, NaN);
    cell.changes++;
    cell.hasSplits = true;
  }
  const traits = entity.traits;
  if (traits) stageArrival(grid, entity, traits);
}

/** Returns false, and does nothing, if the step is too long or the plane is out of scale. */
function stageStep(grid: Grid, entity: Entity, from: Cell): bool {
  const plane = Plane.of(from);
  if (plane.usualRange !== grid.usualRangeFor(plane.role === Role.Target)) return false;
  const x = entity.x;
  const y = entity.y;
  const point = f32x4(x, y, -x, -y);
  let cell = from;
  if (!i32x4.all_true(f32x4.gt(point, from.interior))) {
    const step = max(abs(x - entity.oldX), abs(y - entity.oldY));
    if (step > plane.maxStep) return false;
    plane.drift = max(plane.drift, step);
    cell = findCell(grid, entity, from);
  }
  cell.lane(entity.index).place(Moment.New, x, y);
  cell.bounds = f32x4.pmin(cell.bounds, point);
  cell.changes++;
  return true;
}

/** Returns false unless only the range has changed, and the watcher can stay in its plane. */
function stageRangeChange(grid: Grid, entity: Entity, cell: Cell): bool {
  const traits = entity.traits;
  const plane = Plane.of(cell);
  if (!traits || entity.wasRemoved || plane.role !== Role.Watcher || !plane.suits(traits.outer)) return false;
  reserve(grid.rangeChanges, 1);
  reserveHeld(grid, entity, traits);
  if (!traits.differsOnlyInRange(changetype<Traits>(entity.oldTraits)) || !stageStep(grid, entity, cell)) return false;
  Cell.laneOf(entity).blind();
  plane.outer = max(plane.outer, traits.outer);
  grid.rangeChanges.push(entity);
  return true;
}

/** Gives the lanes their ranges back: the current ones if the tick is committed, and otherwise the previous ones. */
function endRangeChanges(grid: Grid, isCommitted: bool): void {
  for (let index = 0; index < grid.rangeChanges.length; index++) {
    const entity = grid.rangeChanges[index];
    if (isCommitted) commitTraits(grid, entity);
    Cell.laneOf(entity).assign(entity, changetype<Traits>(entity.oldTraits));
  }
  grid.rangeChanges.length = 0;
}

function commitTraits(grid: Grid, entity: Entity): void {
  const traits = entity.traits;
  if (traits) traits.users++;
  grid.traits.release(entity.oldTraits);
  entity.oldTraits = traits;
}

function stageEntity(grid: Grid, entity: Entity): void {
  const cell = changetype<Cell | null>(entity.cell);
  if (entity.arrivalCell) cancelArrival(entity);
  if (cell && !cell.isDirty) grid.markDirty(cell);
  const keepsLane =
    cell !== null && (entity.isReconfigured ? stageRangeChange(grid, entity, cell) : stageStep(grid, entity, cell));
  if (!keepsLane) stageSplit(grid, entity);
}

export function stageChanges(grid: Grid): void {
  endRangeChanges(grid, false);
  const changes = grid.changes;
  const reconfigured = grid.reconfiguredCount;
  grid.scratch.splits.length = 0;
  // Only a rejected tick leaves dirty cells.
  if (grid.dirtyCells.length > 0 || (changes.length - reconfigured) * MAX_SWEPT_PER_MOVER <= grid.size) {
    for (let index = 0; index < changes.length; index++) stageEntity(grid, changes[index]);
    return;
  }
  const leavers = grid.scratch.leavers;
  sweepCells(grid, leavers);
  for (let index = 0; index < reconfigured; index++) stageEntity(grid, changes[index]);
  for (let index = 0; index < leavers.length; index++) {
    if (leavers[index].change >= reconfigured) stageEntity(grid, leavers[index]);
  }
}

function commitSplit(grid: Grid, entity: Entity): void {
  const ghostCell = changetype<Cell | null>(entity.cell);
  if (ghostCell) {
    ghostCell.remove(entity.index);
    grid.targetCount -= i32(Plane.of(ghostCell).role === Role.Target);
  }
  const cell = changetype<Cell | null>(entity.arrivalCell);
  const traits = entity.traits;
  entity.cell = changetype<usize>(cell);
  entity.index = entity.arrivalIndex;
  entity.arrivalCell = 0;
  if (cell) {
    // The lane stops being an arrival now, as the next ghost to go may move it.
    cell.lane(entity.index).place(Moment.Old, entity.x, entity.y);
    grid.targetCount += i32(Plane.of(cell).role === Role.Target);
  }
  commitTraits(grid, entity);
  entity.wasRemoved = false;
  if (!traits) grid.freeEntity(entity);
  else if (!traits.storesView) entity.dropView();
}

function closeCell(grid: Grid, cell: Cell): void {
  const plane = Plane.of(cell);
  const instance = plane.instance;
  plane.remove(cell);
  grid.targetCellCount -= i32(plane.role === Role.Target);
  cell.freeLanes();
  grid.cells.give(cell);
  if (plane.size > 0) return;
  instance.removePlane(plane);
  if (instance.planes.length > 0) return;
  grid.instances.remove(instance);
  instance.destroy();
}

function commitCells(grid: Grid): void {
  const cells = grid.dirtyCells;
  let kept = 0;
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    Plane.of(cell).drift = 0;
    Plane.of(cell).doneCells = 0;
    if (cell.count === 0) {
      closeCell(grid, cell);
    } else {
      cell.commit();
      cells[kept++] = cell;
    }
  }
  cells.length = kept;
  grid.dirtyCells = grid.lastDirtyCells;
  grid.dirtyCells.length = 0;
  grid.lastDirtyCells = cells;
}

export function commitChanges(grid: Grid): void {
  const changes = grid.changes;
  const tick = ++grid.ticks;
  endRangeChanges(grid, true);
  const entities = changes.items;
  for (let index = 0, count = changes.length; index < count; index++) {
    const entity = entities[index];
    if (entity.hasMoved) entity.movedAt = tick;
    entity.change = UNCHANGED;
    entity.oldPosition = entity.position;
  }
  changes.length = 0;
  grid.reconfiguredCount = 0;
  const splits = grid.scratch.splits;
  for (let index = 0; index < splits.length; index++) commitSplit(grid, splits[index]);
  commitCells(grid);
}
