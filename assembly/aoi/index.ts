// The area of interest kernel's exports. The wrapper has checked every scalar; arrays are checked here.
//
// Calls between ticks only note changes. tick.ts explains how a tick finds the events.

import { input } from '../common/input';
import { List } from '../common/list';
import { Slice } from '../common/slice';
import { checkInvariants } from './check';
import { Entity } from './entity';
import { Grid, MAX_ENTITIES } from './grid';
import { setRevealed, touchReveals } from './reveals';
import { Scratch } from './scratch';
import { cancelArrival } from './staging';
import { runTick } from './tick';
import { Options, Traits } from './traits';
import { listUpdates } from './updates';
import { listTargets, listWatchers } from './views';
import { Walls } from './walls';

export { reserveInput } from '../common/input';
export { moveMany } from './batch';

const enum Status {
  Done,
  Absent,
  Present,
  Full,
  /** The input then holds the options in full. */
  RangesOutOfOrder,
}

const scratch = Scratch.create();

/** A grid with walls needs `allocateWalls` next. */
export function create(range: f64, leaveRange: f64, isSquare: bool, hasWalls: bool): Grid {
  return Grid.create(scratch, range, leaveRange, isSquare, hasWalls);
}

export function allocateWalls(grid: Grid, width: i32, height: i32, tileSize: f64): void {
  changetype<Walls>(grid.walls).allocate(width, height, tileSize);
}

/** The input holds runs of tiles, as `SightMap.listChanges` gives them: `length` u32 in all. */
export function editWalls(grid: Grid, length: i32): void {
  const runs = changetype<Slice<u32>>(input());
  for (let at = 0; at < length; at += 3) changetype<Walls>(grid.walls).fill(runs[at], runs[at + 1], runs[at + 2] !== 0);
}

/** Both ids are present. */
export function reveal(grid: Grid, watcher: u32, target: u32, isRevealed: bool): void {
  setRevealed(grid.reveals, watcher, target, isRevealed);
}

export function destroy(grid: Grid): void {
  grid.destroy();
}

export function size(grid: Grid): i32 {
  return grid.size;
}

export function has(grid: Grid, id: u32): bool {
  return grid.findPresent(id) !== null;
}

/** Whether the id is present, or was at the last tick. */
export function remembers(grid: Grid, id: u32): bool {
  return grid.find(id) !== null;
}

/** Acquires the traits that the options in the input make of `base`. Returns null if the ranges are out of order. */
function applyOptions(grid: Grid, base: Traits): Traits | null {
  const options = changetype<Options>(input());
  options.completeFrom(base.options);
  return options.areInOrder ? grid.traits.acquire(options) : null;
}

export function add(grid: Grid, id: u32, x: f32, y: f32, hasOptions: bool): Status {
  const known = grid.find(id);
  if (known && known.traits) return Status.Present;
  if (grid.size === MAX_ENTITIES) return Status.Full;
  if (!known) grid.reserveEntity();
  const traits = hasOptions ? applyOptions(grid, grid.defaultTraits) : grid.defaultTraits;
  if (!traits) return Status.RangesOutOfOrder;
  if (!hasOptions) traits.users++;
  const entity = known ? known : grid.allocateEntity(id);
  grid.reconfigure(entity, traits);
  grid.move(entity, x, y);
  grid.size++;
  return Status.Done;
}

export function configure(grid: Grid, id: u32): Status {
  const entity = grid.find(id);
  const base = entity ? entity.traits : null;
  if (!entity || !base) return Status.Absent;
  const traits = applyOptions(grid, base);
  if (!traits) return Status.RangesOutOfOrder;
  if (traits.instance !== base.instance || traits.watches !== base.watches) touchReveals(grid.reveals, id, false);
  grid.reconfigure(entity, traits);
  return Status.Done;
}

export function move(grid: Grid, id: u32, x: f32, y: f32): Status {
  const entity = grid.findPresent(id);
  if (!entity) return Status.Absent;
  grid.move(entity, x, y);
  return Status.Done;
}

export function remove(grid: Grid, id: u32): bool {
  const entity = grid.find(id);
  if (!entity || !entity.traits) return false;
  grid.reconfigure(entity, null);
  touchReveals(grid.reveals, id, true);
  grid.size--;
  entity.wasRemoved = true;
  if (!entity.oldTraits) {
    // Nobody has seen it.
    cancelArrival(entity);
    grid.forgetChange(entity);
    grid.freeEntity(entity);
  }
  return true;
}

/** Returns the enter events. `leaveEvents` then gives the others. */
export function tick(grid: Grid): List<u32> {
  runTick(grid);
  checkInvariants(grid);
  return scratch.entered;
}

export function leaveEvents(): List<u32> {
  return scratch.left;
}

/** Returns the targets. `updateWatchers` and `updateOffsets` then tell whose they are. */
export function updates(grid: Grid): List<u32> {
  listUpdates(grid);
  return scratch.targets;
}

export function updateWatchers(): List<u32> {
  return scratch.watchers;
}

export function updateOffsets(): List<u32> {
  return scratch.offsets;
}

/** Replaces each entity found by its id. */
function idsOf(found: List<Entity>): List<u32> {
  const ids = changetype<List<u32>>(found);
  for (let index = 0; index < found.length; index++) ids[index] = found[index].id;
  return ids;
}

export function visibleTo(grid: Grid, id: u32): List<u32> {
  const watcher = grid.find(id);
  const found = scratch.view;
  found.length = 0;
  if (watcher) listTargets(grid, watcher, found);
  return idsOf(found);
}

export function watchersOf(grid: Grid, id: u32): List<u32> {
  const target = grid.find(id);
  const found = scratch.view;
  found.length = 0;
  if (target) listWatchers(grid, target, found);
  return idsOf(found);
}
