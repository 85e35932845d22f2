import { HashTable } from '../common/hash-table';
import { create, free, hasRoom } from '../common/heap';
import { throwOutOfMemory } from '../common/host';
import { List } from '../common/list';
import { Pool } from '../common/pool';
import { Cell } from './cell';
import { Entity, UNCHANGED } from './entity';
import { HeldTargets } from './held-targets';
import { reserve } from './lists';
import { PairSet } from './pair-set';
import { Instance } from './plane';
import { Relation } from './relation';
import { Scratch } from './scratch';
import { Options, Traits, TraitsTable } from './traits';
import { Walls } from './walls';

export const MAX_ENTITIES: i32 = 1 << 22;

/** More than an empty grid takes. */
const GRID_ROOM: u64 = 4096;

@unmanaged
export class Grid {
  /** The number of entities that are not removed. */
  size: i32;
  isSquare: bool;
  /** The range that the finest cells suit. */
  usualRange: f64;
  /** How much wider the cells of entities that see nothing are, how many such cells there are, and how many lanes. */
  targetWidening: f64;
  targetCellCount: i32;
  targetCount: i32;
  /** How many times an entity was reconfigured since `usualRange` was last reconsidered. */
  reconfigurations: i64;
  ticks: u64;
  private lastStamp: u64;
  /** Takes the result of loads that only fill the cache, so that the compiler keeps them. */
  lastFetched: i32;
  scratch: Scratch;
  entities: Pool<Entity>;
  /** A removed entity stays here until the next tick. */
  byId: HashTable<Entity>;
  private lastFound: Entity | null;
  traits: TraitsTable;
  defaultTraits: Traits;
  instances: HashTable<Instance>;
  /** Side by side, as staging touches them in no order. */
  cells: Pool<Cell>;
  /** Who has changed since the last tick. It has room for everyone. */
  changes: List<Entity>;
  /** So many of the changes, from the first, may be more than a move. */
  reconfiguredCount: i32;
  dirtyCells: List<Cell>;
  /**
   * Targets that are in view although out of range, as they have not yet passed the leave range. Positions tell all
   * the rest of a view, so nothing more is stored, except for the watchers of stored-views.ts. Each watcher's
   * first few are in its `held` instead.
   */
  hysteresis: PairSet;
  heldBlocks: Pool<HeldTargets>;
  /** The size of the whole hysteresis set. */
  heldCount: i32;
  /** The cells that the last tick changed, and its enter events. */
  lastDirtyCells: List<Cell>;
  lastEntered: List<u32>;
  /** The watchers of this tick of whom only the range has changed. */
  rangeChanges: List<Entity>;
  walls: Walls | null;
  /** From each team to its members, to those of them that watch, and to all that it sees. */
  members: Relation;
  audience: Relation;
  sightings: Relation;
  /** From watcher to target. */
  reveals: Relation;

  static create(scratch: Scratch, range: f64, leaveRange: f64, isSquare: bool, hasWalls: bool): Grid {
    if (!hasRoom(GRID_ROOM)) throwOutOfMemory();
    const grid = create<Grid>();
    grid.isSquare = isSquare;
    grid.usualRange = f32(leaveRange) * f32(leaveRange) > 0 ? leaveRange : 1;
    grid.targetWidening = 1;
    grid.entities = create<Pool<Entity>>();
    grid.byId = create<HashTable<Entity>>();
    grid.traits = TraitsTable.create(range, leaveRange);
    const defaultOptions = changetype<Options>(memory.data(offsetof<Options>(), 8));
    defaultOptions.setDefaults(range, hasWalls);
    grid.defaultTraits = grid.traits.acquire(defaultOptions);
    grid.instances = create<HashTable<Instance>>();
    grid.cells = create<Pool<Cell>>();
    grid.changes = List.create<Entity>();
    grid.dirtyCells = List.create<Cell>();
    grid.hysteresis = create<PairSet>();
    grid.heldBlocks = create<Pool<HeldTargets>>();
    grid.lastDirtyCells = List.create<Cell>();
    grid.lastEntered = List.create<u32>();
    grid.rangeChanges = List.create<Entity>();
    grid.members = Relation.create();
    grid.audience = Relation.create();
    grid.sightings = Relation.create();
    grid.reveals = Relation.create();
    grid.scratch = scratch;
    if (hasWalls) grid.walls = create<Walls>();
    return grid;
  }

  destroy(): void {
    for (let slot = 0; slot < this.byId.capacity; slot++) {
      const entity = this.byId.at(slot);
      if (entity) entity.dropView();
    }
    for (let slot = 0; slot < this.instances.capacity; slot++) {
      const instance = this.instances.at(slot);
      if (instance) instance.destroy();
    }
    this.entities.clear();
    this.byId.clear();
    this.instances.clear();
    this.cells.clear();
    free(this.entities);
    free(this.byId);
    free(this.instances);
    free(this.cells);
    this.traits.destroy();
    this.changes.destroy();
    this.dirtyCells.destroy();
    this.hysteresis.destroy();
    this.heldBlocks.clear();
    free(this.heldBlocks);
    this.lastDirtyCells.destroy();
    this.lastEntered.destroy();
    this.rangeChanges.destroy();
    this.members.destroy();
    this.audience.destroy();
    this.sightings.destroy();
    this.reveals.destroy();
    const walls = this.walls;
    if (walls) walls.destroy();
    free(this);
  }

  /** A value that no entity or cell bears yet, nor the one after it, so marks need no clearing. It never wraps. */
  @inline freshStamp(): u64 {
    this.lastStamp += 2;
    return this.lastStamp;
  }

  /** The range that the finest cells of a role suit. */
  @inline usualRangeFor(isTarget: bool): f64 {
    return isTarget ? this.usualRange * this.targetWidening : this.usualRange;
  }

  /** The squared distance, by the grid's shape. */
  @inline distance(dx: f32, dy: f32): f32 {
    return this.isSquare ? max(dx * dx, dy * dy) : dx * dx + dy * dy;
  }

  @inline static distances(isSquare: bool, dx: v128, dy: v128): v128 {
    const xx = f32x4.mul(dx, dx);
    const yy = f32x4.mul(dy, dy);
    return isSquare ? f32x4.pmax(xx, yy) : f32x4.add(xx, yy);
  }

  /** From four positions to some bounds, as a cell has them. An absent position gives NaN. */
  @inline static distancesTo(isSquare: bool, bounds: v128, x: v128, y: v128): v128 {
    const minX = v128.shuffle<f32>(bounds, bounds, 0, 0, 0, 0);
    const minY = v128.shuffle<f32>(bounds, bounds, 1, 1, 1, 1);
    const maxX = f32x4.neg(v128.shuffle<f32>(bounds, bounds, 2, 2, 2, 2));
    const maxY = f32x4.neg(v128.shuffle<f32>(bounds, bounds, 3, 3, 3, 3));
    const dx = f32x4.sub(x, f32x4.pmin(f32x4.pmax(x, minX), maxX));
    return Grid.distances(isSquare, dx, f32x4.sub(y, f32x4.pmin(f32x4.pmax(y, minY), maxY)));
  }

  /** Rounding keeps order, so this is never more than the distance of any two positions within the bounds. */
  @inline distanceBetween(first: v128, second: v128): f32 {
    const sides = f32x4.pmax(f32x4.add(first, v128.shuffle<f32>(second, second, 2, 3, 0, 1)), f32x4.splat(0));
    const gaps = f32x4.pmax(sides, v128.shuffle<f32>(sides, sides, 2, 3, 0, 1));
    return this.distance(f32x4.extract_lane(gaps, 0), f32x4.extract_lane(gaps, 1));
  }

  /** For an id that is present, or was at the last tick. */
  @inline get(id: u32): Entity {
    return changetype<Entity>(this.find(id));
  }

  /**
   * Events come in runs of one watcher, so it tries the last answer first. That also makes it too long for the compiler to
   * copy into every caller. A hot loop uses `byId` itself.
   */
  find(id: u32): Entity | null {
    const last = this.lastFound;
    if (last && last.id === id) return last;
    const entity = this.byId.find(id);
    this.lastFound = entity;
    return entity;
  }

  /** Null also for an entity that is removed. */
  @inline findPresent(id: u32): Entity | null {
    const entity = this.byId.find(id);
    return entity && entity.traits ? entity : null;
  }

  isHeld(watcher: Entity, target: Entity): bool {
    return (
      changetype<usize>(watcher.held) !== 0 &&
      watcher !== target &&
      watcher.held.has(this.hysteresis, watcher.id, target.id)
    );
  }

  reserveEntity(): void {
    this.entities.reserve(1);
    this.byId.reserve(1);
    reserve(this.changes, this.byId.size + 1 - this.changes.length);
  }

  /** Makes the record of a new id, for which room was reserved. */
  allocateEntity(id: u32): Entity {
    const entity = this.entities.take();
    entity.id = id;
    entity.change = UNCHANGED;
    this.byId.add(entity);
    return entity;
  }

  /** Forgets an entity that has no traits and no lane, and is not among the changes. */
  freeEntity(entity: Entity): void {
    entity.dropView();
    if (changetype<usize>(entity.held)) this.heldBlocks.give(entity.held);
    this.lastFound = null;
    this.byId.remove(entity);
    this.entities.give(entity);
  }

  @inline noteChange(entity: Entity): void {
    if (entity.change !== UNCHANGED) return;
    const changes = this.changes;
    entity.change = changes.length++;
    changes[entity.change] = entity;
  }

  /** For an entity that is reconfigured. */
  forgetChange(entity: Entity): void {
    this.swapChange(entity, --this.reconfiguredCount);
    this.swapChange(entity, this.changes.length - 1);
    this.changes.length--;
  }

  private swapChange(entity: Entity, index: i32): void {
    const other = this.changes[index];
    this.changes[entity.change] = other;
    other.change = entity.change;
    this.changes[index] = entity;
    entity.change = index;
  }

  markDirty(cell: Cell): void {
    this.dirtyCells.pushInline(cell);
    cell.isDirty = true;
  }

  @inline move(entity: Entity, x: f32, y: f32): void {
    if (x === entity.x && y === entity.y) return;
    entity.x = x;
    entity.y = y;
    this.noteChange(entity);
  }

  /** Takes over one use of `traits`. Null removes the entity. */
  reconfigure(entity: Entity, traits: Traits | null): void {
    this.traits.release(entity.traits);
    entity.traits = traits;
    this.reconfigurations++;
    this.noteChange(entity);
    if (entity.change >= this.reconfiguredCount) this.swapChange(entity, this.reconfiguredCount++);
  }
}
