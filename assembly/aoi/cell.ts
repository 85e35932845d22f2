// A cell keeps its entities in groups of four lanes, one column per field:
//
//   | oldX × 4 | oldY × 4 | x × 4 | y × 4 | inner × 4 | outer × 4 | id × 4 | traits × 4 | entity × 4 |
//
// A position of NaN is within no range. Spare lanes have two such. An entity that is added, removed, configured or
// moved far is split for one tick: a ghost lane has only its old position, and an arrival lane only its new one.

import { DEBUG } from '../common/debug';
import { allocate, free, tryAllocate } from '../common/heap';
import { LANES, Lanes } from '../common/lanes';
import { List } from '../common/list';
import { Entity } from './entity';
import { BLIND, Traits } from './traits';

/** Which position of a lane is meant. Each value is the offset of an x column. */
export const enum Moment {
  Old = 0,
  New = 32,
}

const COLUMN_BYTES: usize = 16;
const CACHE_LINE_BYTES: usize = 64;
/** Four of these bytes make a NaN. */
const SPARE_BYTE: u8 = 0xff;
/** The f32 test accepts distances a little beyond the range: by rounding, and where a square underflows to 0. */
const ROUNDING_FACTOR: f64 = 1 + 1e-6;
const UNDERFLOW_DISTANCE: f64 = 1e-22;
const MIN_SHRUNK_CAPACITY: i32 = 32;
/** Found by search: with it, the cells of a rectangle seldom share a slot of a hash table that is a quarter full. */
const ROW_STRIDE: u32 = 42533;

@unmanaged
export class Group {
  oldX: v128;
  oldY: v128;
  x: v128;
  y: v128;
  inner: v128;
  outer: v128;
  ids: v128;
  traits: v128;
  entities: v128;

  /** Spare lanes are among them. */
  @inline get changedLanes(): i32 {
    return i32x4.bitmask(v128.or(f32x4.ne(this.x, this.oldX), f32x4.ne(this.y, this.oldY)));
  }

  /** The addresses of its four lanes. */
  @inline get lanes(): v128 {
    return i32x4.add(i32x4.splat(changetype<i32>(this)), i32x4(0, 4, 8, 12));
  }

  @inline lane(index: i32): Lane {
    return changetype<Lane>(changetype<usize>(this) + index * sizeof<f32>());
  }
}

/** One entity's fields in a group, by the address of its `oldX`. */
@unmanaged
export class Lane {
  @inline get oldX(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<Group>('oldX'));
  }

  @inline get oldY(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<Group>('oldY'));
  }

  @inline get x(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<Group>('x'));
  }

  @inline get y(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<Group>('y'));
  }

  /** BLIND also for a watcher that stores its view, or whose range is changing. */
  @inline get inner(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<Group>('inner'));
  }

  @inline get outer(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<Group>('outer'));
  }

  @inline get id(): u32 {
    return load<u32>(changetype<usize>(this), offsetof<Group>('ids'));
  }

  @inline get traits(): Traits {
    return load<Traits>(changetype<usize>(this), offsetof<Group>('traits'));
  }

  @inline get entity(): Entity {
    return load<Entity>(changetype<usize>(this), offsetof<Group>('entities'));
  }

  @inline get isGhost(): bool {
    return isNaN(this.x);
  }

  @inline get isArrival(): bool {
    return isNaN(this.oldX);
  }

  @inline get isSplit(): bool {
    return isNaN(this.x + this.oldX);
  }

  @inline get hasChanged(): bool {
    return bool(i32(this.x !== this.oldX) | i32(this.y !== this.oldY));
  }

  /** A column's value in all four lanes. Unlike a plain splat, V8 does not redo this load in each turn of a loop. */
  @inline splat(column: usize): v128 {
    return v128.load_splat<f32>(changetype<usize>(this) + column);
  }

  @inline place(moment: Moment, x: f32, y: f32): void {
    store<f32>(changetype<usize>(this) + moment, x);
    store<f32>(changetype<usize>(this) + moment, y, COLUMN_BYTES);
  }

  @inline assign(entity: Entity, traits: Traits): void {
    const address = changetype<usize>(this);
    store<f32>(address, traits.storesView ? BLIND : traits.inner, offsetof<Group>('inner'));
    store<f32>(address, traits.storesView ? BLIND : traits.outer, offsetof<Group>('outer'));
    store<u32>(address, entity.id, offsetof<Group>('ids'));
    store<Traits>(address, traits, offsetof<Group>('traits'));
    store<Entity>(address, entity, offsetof<Group>('entities'));
  }

  /** Leaves the lane's own view out of the search for crossings, until the next `assign`. */
  blind(): void {
    store<f32>(changetype<usize>(this), BLIND, offsetof<Group>('inner'));
    store<f32>(changetype<usize>(this), BLIND, offsetof<Group>('outer'));
  }

  copyFrom(source: Lane): void {
    for (let column: usize = 0; column < offsetof<Group>(); column += COLUMN_BYTES) {
      store<u32>(changetype<usize>(this) + column, load<u32>(changetype<usize>(source) + column));
    }
  }
}

@unmanaged
export class Cell {
  hash: u32;
  column: i32;
  row: i32;
  /** See `Plane.of`. */
  plane: usize;
  private groups: usize;
  count: i32;
  /** How many lanes have changed since the last tick, or more. */
  changes: i32;
  private capacity: i32;
  /** minX, minY, −maxX, −maxY around every position, old and new. */
  bounds: v128;
  /** Bounds within which every position belongs to this cell. */
  interior: v128;
  isDirty: bool;
  /** Whether a lane here may be a ghost or an arrival. */
  hasSplits: bool;
  isNearEdit: bool;
  stamp: u64;
  /** For `updates`: the last tick after which it was found to have changed. */
  changedAt: u64;
  /** The team of all its lanes, or 0. Two cells of one team need not be compared. */
  team: u32;
  /** For stored views: the greatest radius of what changed nearby in this tick, and the bounds of the changes. */
  staleRadius: f32;
  staleBounds: v128;

  /** The cell of an entity's previous state. An entity holds only its address, so that imports run one way. */
  @inline static of(entity: Entity): Cell {
    return changetype<Cell>(entity.cell);
  }

  @inline static laneOf(entity: Entity): Lane {
    return Cell.of(entity).lane(entity.index);
  }

  /** No position that passes the test against a squared distance is farther than this. */
  @inline static coveringDistance(limit: f32): f64 {
    return sqrt(f64(limit)) * ROUNDING_FACTOR + UNDERFLOW_DISTANCE;
  }

  @inline static hashOf(column: i32, row: i32): u32 {
    return u32(column) + u32(row) * ROW_STRIDE;
  }

  /** `pmin` and `pmax` pass over a NaN in their second operand, so an absent position widens nothing. */
  @inline static widen(bounds: v128, x: f32, y: f32): v128 {
    return f32x4.pmin(bounds, f32x4(x, y, -x, -y));
  }

  /** The bounds around those of four lanes. */
  @inline static boundsOf(minX: v128, minY: v128, maxX: v128, maxY: v128): v128 {
    const low = v128.shuffle<f32>(Lanes.least(minX), Lanes.least(minY), 0, 4, 0, 4);
    const high = v128.shuffle<f32>(Lanes.greatest(maxX), Lanes.greatest(maxY), 0, 4, 0, 4);
    return v128.shuffle<f32>(low, f32x4.neg(high), 0, 1, 4, 5);
  }

  @inline isAt(column: i32, row: i32): bool {
    return ((this.column ^ column) | (this.row ^ row)) === 0;
  }

  /** One lane of `interior` in all four. See `Lane.splat`. */
  @inline interiorEdge(lane: i32): v128 {
    return v128.load_splat<f32>(changetype<usize>(this) + lane * sizeof<f32>(), offsetof<Cell>('interior'));
  }

  @inline get isBusy(): bool {
    return 2 * this.changes > this.count;
  }

  @inline get groupCount(): i32 {
    return (this.count + LANES - 1) >> 2;
  }

  @inline group(index: i32): Group {
    if (DEBUG) assert(u32(index) < u32(this.capacity >> 2), 'index out of bounds');
    return changetype<Group>(this.groups + index * offsetof<Group>());
  }

  @inline lane(index: i32): Lane {
    return this.group(index >> 2).lane(index & 3);
  }

  /** Reads each cache line of the lanes, and returns a sum that means nothing. */
  @inline prefetch(): i32 {
    let sum = 0;
    const end = this.groups + usize(this.groupCount) * offsetof<Group>();
    for (let address = this.groups; address < end; address += CACHE_LINE_BYTES) sum += load<i32>(address);
    return sum;
  }

  /** Writes eight addresses at a time, so that most cells take one turn of the loop. */
  @inline listGroups(list: List<Group>): void {
    const count = this.groupCount;
    list.reserve(count + 2 * LANES);
    const size = i32(offsetof<Group>());
    const items = list.items;
    const end = list.length + count;
    let addresses = i32x4.add(i32x4.splat(i32(this.groups)), i32x4(0, size, 2 * size, 3 * size));
    for (let at = list.length; at < end; at += 2 * LANES) {
      items.setVector(at, addresses);
      items.setVector(at + LANES, i32x4.add(addresses, i32x4.splat(LANES * size)));
      addresses = i32x4.add(addresses, i32x4.splat(2 * LANES * size));
    }
    list.length = end;
  }

  /** Returns the index of a new lane, which has no position yet. */
  @inline append(team: u32): i32 {
    if (this.count === this.capacity) this.grow();
    this.team = this.count === 0 || team === this.team ? team : 0;
    return this.count++;
  }

  /** Fills the gap with the last lane. */
  remove(index: i32): void {
    const lastIndex = --this.count;
    const last = this.lane(lastIndex);
    if (index !== lastIndex) {
      this.lane(index).copyFrom(last);
      if (last.isArrival) last.entity.arrivalIndex = index;
      else last.entity.index = index;
    }
    last.place(Moment.Old, NaN, NaN);
    last.place(Moment.New, NaN, NaN);
  }

  @inline enclose(x: f32, y: f32): void {
    this.bounds = Cell.widen(this.bounds, x, y);
  }

  /** Like `bounds`, around only the lanes that have changed. */
  get changedBounds(): v128 {
    let bounds = f32x4.splat(Infinity);
    for (let index = 0, count = this.groupCount; index < count; index++) {
      const group = this.group(index);
      for (let mask = group.changedLanes; mask; mask &= mask - 1) {
        const lane = group.lane(ctz(mask));
        bounds = Cell.widen(Cell.widen(bounds, lane.x, lane.y), lane.oldX, lane.oldY);
      }
    }
    return bounds;
  }

  /** Makes the new positions the old ones, and gives back the room of a crowd that has moved on. It cannot fail. */
  commit(): void {
    let minX = f32x4.splat(Infinity);
    let minY = minX;
    let maxX = f32x4.splat(-Infinity);
    let maxY = maxX;
    for (let index = 0, count = this.groupCount; index < count; index++) {
      const group = this.group(index);
      const x = group.x;
      const y = group.y;
      group.oldX = x;
      group.oldY = y;
      minX = f32x4.pmin(minX, x);
      minY = f32x4.pmin(minY, y);
      maxX = f32x4.pmax(maxX, x);
      maxY = f32x4.pmax(maxY, y);
    }
    this.bounds = Cell.boundsOf(minX, minY, maxX, maxY);
    this.changes = 0;
    this.isDirty = false;
    this.hasSplits = false;
    if (this.capacity <= max(4 * this.count, MIN_SHRUNK_CAPACITY)) return;
    const groupCount = 2 * this.groupCount;
    const groups = tryAllocate(u64(groupCount) * offsetof<Group>());
    if (groups) this.relocate(groups, groupCount);
  }

  freeLanes(): void {
    free(this.groups);
  }

  private grow(): void {
    const groupCount = this.groupCount + (this.groupCount >> 1) + 1;
    this.relocate(allocate(u64(groupCount) * offsetof<Group>()), groupCount);
  }

  private relocate(groups: usize, groupCount: i32): void {
    const usedBytes = usize(this.groupCount) * offsetof<Group>();
    memory.copy(groups, this.groups, usedBytes);
    memory.fill(groups + usedBytes, SPARE_BYTE, usize(groupCount) * offsetof<Group>() - usedBytes);
    free(this.groups);
    this.groups = groups;
    this.capacity = groupCount * LANES;
  }
}
