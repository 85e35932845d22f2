// Entities are kept apart by what a search for them has to allow for:
//
//   grid ── instance ── plane ── cell ── lanes
//
// A plane is an endless, hashed grid of cells for the entities of one instance that have the same role, are all global
// or all not, all have a size or none, and see and are seen about equally far. So one far-sighted watcher or one huge
// boss does not widen everyone's searches, and entities that do not watch are never compared with each other.

import { HashTable } from '../common/hash-table';
import { create, free } from '../common/heap';
import { List } from '../common/list';
import { Cell } from './cell';
import { reset } from './lists';
import { BLIND, Traits, widen } from './traits';

export const enum Role {
  Target = 1,
  Watcher = 2,
  StoringWatcher = 4,
}

/** A cell is this much wider than the ranges in it, so that walkers need look only at the nine cells around. */
const CELL_PER_RANGE: f64 = 1.15;

/** A step's length is rounded. */
const DRIFT_FACTOR: f64 = 1 + 1e-6;

@unmanaged
export class Plane extends HashTable<Cell> {
  cellsPerUnit: f64;
  /** The grid's for this role, when the plane was made. */
  usualRange: f64;
  /** A longer step than this along an axis splits an entity. */
  maxStep: f32;
  /** The longest step out of a cell in this tick, along an axis. No position is farther outside its lane's cell. */
  drift: f32;
  /** The greatest squared leave range that any of its entities has had. */
  outer: f32;
  /** The greatest radius that any of them has had. */
  radius: f32;
  /** How many of its cells the search for crossings has finished with in this tick. */
  doneCells: i32;
  role: Role;
  isGlobal: bool;
  isSized: bool;
  instance: Instance;

  @inline static of(cell: Cell): Plane {
    return changetype<Plane>(cell.plane);
  }

  /** The squared distance beyond which a watcher with this squared leave range sees none of its entities. */
  reachFrom(outer: f32): f32 {
    return this.isGlobal ? Infinity : widen(outer, this.radius);
  }

  /** Whether a watcher with this squared leave range may stay, although another plane might suit it better. */
  suits(outer: f32): bool {
    const area = this.maxStep * this.maxStep;
    return outer <= area * 2 && (outer * 16 >= area || this.maxStep < 2 * this.usualRange);
  }

  /** The column and row of a point, in the first two lanes. They saturate, and so keep the order of coordinates. */
  @inline indicesOf(point: v128): v128 {
    return i32x4.trunc_sat_f64x2_s_zero(f64x2.floor(f64x2.mul(point, f64x2.splat(this.cellsPerUnit))));
  }

  /** A cell's square, shrunk by more than any rounding. Far from the origin, nothing is left of it. */
  interiorOf(column: i32, row: i32): v128 {
    const edges = f32x4.convert_i32x4_s(i32x4(column, row, ~column, ~row));
    const slack = f32x4.mul(f32x4.add(f32x4.abs(edges), f32x4.splat(1)), f32x4.splat(1e-5));
    return f32x4.mul(f32x4.add(edges, slack), f32x4.splat(this.maxStep));
  }

  /** Keeps the table at most a quarter full, so that most look-ups end at their first slot. */
  reserveCell(): void {
    this.reserve(this.size + 2);
  }

  @inline cellAt(column: i32, row: i32): Cell | null {
    let slot = this.home(Cell.hashOf(column, row));
    let cell = this.at(slot);
    // One branch for both tests, since only the two together can be predicted. Reading through null is harmless.
    while (i32(cell !== null) & i32(!changetype<Cell>(cell).isAt(column, row))) {
      slot = this.after(slot);
      cell = this.at(slot);
    }
    return cell;
  }

  /** Lists the cells that may hold a position within the squared distance `limit` of some bounds, as a cell has them. */
  listCellsNear(bounds: v128, limit: f32, cells: List<Cell>): void {
    const reach = f64x2.splat(Cell.coveringDistance(limit) + f64(this.drift) * DRIFT_FACTOR);
    const negatedMaxima = v128.shuffle<f32>(bounds, bounds, 2, 3, 2, 3);
    const first = this.indicesOf(f64x2.sub(f64x2.promote_low_f32x4(bounds), reach));
    const last = this.indicesOf(f64x2.sub(reach, f64x2.promote_low_f32x4(negatedMaxima)));
    const left = i32x4.extract_lane(first, 0);
    const top = i32x4.extract_lane(first, 1);
    const right = i32x4.extract_lane(last, 0);
    const bottom = i32x4.extract_lane(last, 1);
    cells.length = 0;
    // Bounds around nothing are inside out.
    if (left > right) return;
    if ((f64(right) - left + 1) * (f64(bottom) - top + 1) > this.capacity) {
      for (let slot = 0; slot < this.capacity; slot++) {
        const cell = this.at(slot);
        if (cell && cell.column >= left && cell.column <= right && cell.row >= top && cell.row <= bottom)
          cells.push(cell);
      }
      return;
    }
    const found = cells.reset((right - left + 1) * (bottom - top + 1));
    let length = 0;
    for (let down = 0; down <= bottom - top; down++) {
      for (let across = 0; across <= right - left; across++) {
        const cell = this.cellAt(left + across, top + down);
        found[length] = changetype<Cell>(cell);
        length += i32(cell !== null);
      }
    }
    cells.length = length;
  }

  listAllCells(cells: List<Cell>): void {
    const found = reset(cells, this.size + 1);
    let length = 0;
    for (let slot = 0, capacity = this.capacity; slot < capacity; slot++) {
      const cell = this.at(slot);
      found[length] = changetype<Cell>(cell);
      length += i32(cell !== null);
    }
    cells.length = length;
  }

  destroy(): void {
    for (let slot = 0; slot < this.capacity; slot++) {
      const cell = this.at(slot);
      if (cell) cell.freeLanes();
    }
    this.clear();
    free(this);
  }
}

@unmanaged
export class Instance {
  /** Its number. */
  hash: u32;
  planes: List<Plane>;

  /** Finds or makes the plane for an entity. Its cells suit `usualRange`, doubled until the entity's own fits. */
  planeFor(traits: Traits, usualRange: f64): Plane {
    let side = usualRange * CELL_PER_RANGE;
    while (side * side < traits.outer || side < traits.radius) side *= 2;
    const cellsPerUnit = 1 / side;
    const role = traits.storesView ? Role.StoringWatcher : traits.sees ? Role.Watcher : Role.Target;
    for (let index = 0; index < this.planes.length; index++) {
      const plane = this.planes[index];
      const hasScale = plane.cellsPerUnit === cellsPerUnit && plane.usualRange === usualRange;
      const hasKind = plane.role === role && plane.isGlobal === traits.isGlobal && plane.isSized === traits.isSized;
      if (hasScale && hasKind) return plane;
    }
    this.planes.reserve(1);
    const plane = create<Plane>();
    plane.cellsPerUnit = cellsPerUnit;
    plane.maxStep = f32(side);
    plane.usualRange = usualRange;
    plane.outer = BLIND;
    plane.role = role;
    plane.isGlobal = traits.isGlobal;
    plane.isSized = traits.isSized;
    plane.instance = this;
    this.planes.push(plane);
    return plane;
  }

  removePlane(plane: Plane): void {
    let index = 0;
    while (this.planes[index] !== plane) index++;
    this.planes[index] = this.planes[this.planes.length - 1];
    this.planes.length--;
    plane.destroy();
  }

  destroy(): void {
    for (let index = 0; index < this.planes.length; index++) this.planes[index].destroy();
    this.planes.destroy();
    free(this);
  }
}
