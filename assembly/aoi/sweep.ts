// Staging one entity at a time writes to the cells in no order, and waits for memory at each. When most entities have
// moved, it is cheaper to go through all the lanes in order, and fetch the positions of four entities at once.

import { LANES, Lanes } from '../common/lanes';
import { List } from '../common/list';
import { Cell } from './cell';
import { Entity } from './entity';
import { Grid } from './grid';
import { reserve } from './lists';
import { Plane } from './plane';

const PREFETCHED_CELLS: i32 = 16;

/** Gives the lanes that stay within the cell their new positions, and lists the entities of the other moved ones. */
function sweepCell(cell: Cell, leavers: List<Entity>): void {
  reserve(leavers, cell.count + LANES);
  const found = leavers.items;
  const left = cell.interiorEdge(0);
  const top = cell.interiorEdge(1);
  // As in all bounds, these two are negated.
  const right = cell.interiorEdge(2);
  const bottom = cell.interiorEdge(3);
  const zero = f32x4.splat(0);
  let minX = f32x4.splat(Infinity);
  let minY = minX;
  let maxX = f32x4.splat(-Infinity);
  let maxY = maxX;
  let changes = 0;
  let length = leavers.length;
  for (let index = 0, count = cell.groupCount; index < count; index++) {
    const group = cell.group(index);
    const oldX = group.oldX;
    const oldY = group.oldY;
    // A spare lane reads from address 0, which is harmless, and its result is not used.
    const isUsed = f32x4.eq(oldX, oldX);
    const entities = v128.and(group.entities, isUsed);
    const first = Entity.positionsOf(i32x4.extract_lane(entities, 0), i32x4.extract_lane(entities, 1));
    const second = Entity.positionsOf(i32x4.extract_lane(entities, 2), i32x4.extract_lane(entities, 3));
    const x = v128.shuffle<f32>(first, second, 0, 2, 4, 6);
    const y = v128.shuffle<f32>(first, second, 1, 3, 5, 7);
    const hasMoved = v128.and(isUsed, v128.or(f32x4.ne(x, oldX), f32x4.ne(y, oldY)));
    const isInside = v128.and(
      v128.and(f32x4.gt(x, left), f32x4.gt(f32x4.sub(zero, x), right)),
      v128.and(f32x4.gt(y, top), f32x4.gt(f32x4.sub(zero, y), bottom)),
    );
    const steps = v128.and(hasMoved, isInside);
    const newX = v128.bitselect(x, oldX, steps);
    const newY = v128.bitselect(y, oldY, steps);
    group.x = newX;
    group.y = newY;
    minX = f32x4.pmin(minX, newX);
    minY = f32x4.pmin(minY, newY);
    maxX = f32x4.pmax(maxX, newX);
    maxY = f32x4.pmax(maxY, newY);
    changes += popcnt(i32x4.bitmask(steps));
    const leaving = i32x4.bitmask(v128.andnot(hasMoved, isInside));
    if (!leaving) continue;
    found.setVector(length, Lanes.pack(entities, leaving));
    length += popcnt(leaving);
  }
  leavers.length = length;
  cell.bounds = f32x4.pmin(cell.bounds, Cell.boundsOf(minX, minY, maxX, maxY));
  cell.changes = changes;
}

/**
 * Brings cells, then their lanes, then their entities into the cache. Short loops let many misses overlap. WebAssembly
 * has no prefetch, so these are loads, and their sum must be kept.
 */
function prefetch(cells: List<Cell>, start: i32, end: i32): i32 {
  let sum = 0;
  // The two fields lie on either side of the bounds.
  for (let index = start; index < end; index++) sum += cells[index].count + i32(cells[index].isDirty);
  for (let index = start; index < end; index++) sum += cells[index].prefetch();
  for (let index = start; index < end; index++) {
    const cell = cells[index];
    for (let at = 0, count = cell.count >> 2; at < count; at++) {
      const group = cell.group(at);
      sum += i32(group.lane(0).entity.position + group.lane(1).entity.position);
      sum += i32(group.lane(2).entity.position + group.lane(3).entity.position);
    }
  }
  return sum;
}

function sweepPlane(grid: Grid, plane: Plane, leavers: List<Entity>): void {
  const cells = grid.scratch.nearCells;
  plane.listAllCells(cells);
  // A cell that has been written to must not miss the list for lack of memory.
  reserve(grid.dirtyCells, cells.length);
  for (let start = 0; start < cells.length; start += PREFETCHED_CELLS) {
    const end = min(start + PREFETCHED_CELLS, cells.length);
    grid.lastFetched = prefetch(cells, start, end);
    for (let index = start; index < end; index++) {
      sweepCell(cells[index], leavers);
      if (cells[index].changes > 0) grid.markDirty(cells[index]);
    }
  }
}

/** Stages every step within a cell, and lists who else has moved. No cell may be dirty yet. */
export function sweepCells(grid: Grid, leavers: List<Entity>): void {
  leavers.length = 0;
  for (let slot = 0; slot < grid.instances.capacity; slot++) {
    const instance = grid.instances.at(slot);
    if (!instance) continue;
    for (let which = 0; which < instance.planes.length; which++) sweepPlane(grid, instance.planes[which], leavers);
  }
}
