// The entities that moved in the last tick near one cell, copied into columns. Each watcher in the cell picks its own
// from them four at a time, and reads no entity's record to do so.

import { LANES, Lanes } from '../common/lanes';
import { List } from '../common/list';
import { Results } from '../common/results';
import { Cell, Group, Lane } from './cell';
import { Entity } from './entity';
import { Grid } from './grid';
import { reset } from './lists';
import { PairSet } from './pair-set';
import { Scratch } from './scratch';
import { Traits } from './traits';

/** Lists the lanes of some cells that were within the squared distance `limit` of some bounds, as a cell has them. */
function listLanesNear(grid: Grid, cells: List<Cell>, bounds: v128, limit: f32, lanes: List<Lane>): void {
  const isSquare = grid.isSquare;
  lanes.length = 0;
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at];
    lanes.reserve(cell.count + LANES);
    const found = lanes.items;
    let length = lanes.length;
    for (let index = 0, count = cell.groupCount; index < count; index++) {
      const group = cell.group(index);
      // An arrival or a spare lane has no old position, and its NaN is within no distance.
      const mask = Lanes.atMost(Grid.distancesTo(isSquare, bounds, group.oldX, group.oldY), f32x4.splat(limit));
      found.setVector(length, Lanes.pack(group.lanes, mask));
      length += popcnt(mask);
    }
    lanes.length = length;
  }
}

export function clearMovers(scratch: Scratch): void {
  scratch.ids.length = 0;
  scratch.hidden.length = 0;
}

/** Fills the columns with the movers of some cells that are within the squared distance `limit` of some bounds. */
export function copyMovers(grid: Grid, cells: List<Cell>, bounds: v128, limit: f32): void {
  const scratch = grid.scratch;
  listLanesNear(grid, cells, bounds, limit, scratch.lanes);
  const lanes = scratch.lanes.items;
  const laneCount = scratch.lanes.length;
  // The last vector may reach past the movers.
  const room = laneCount + LANES;
  const ids = reset(scratch.ids, room);
  const xs = reset(scratch.xs, room);
  const ys = reset(scratch.ys, room);
  const layers = reset(scratch.layers, room);
  const tick = grid.ticks;
  reset(scratch.inMargin, room);
  scratch.hidden.length = 0;
  let count = 0;
  for (let index = 0; index < laneCount; index++) {
    const lane = lanes[index];
    const entity = lane.entity;
    entity.moverIndex = count;
    ids[count] = lane.id;
    xs[count] = lane.oldX;
    ys[count] = lane.oldY;
    layers[count] = lane.traits.layers;
    count += i32(entity.movedAt === tick);
  }
  scratch.ids.length = count;
  xs.setVector(count, f32x4.splat(NaN));
}

/** False only if no mover is within a watcher's leave range. It reads no entity's record. */
export function mayHaveMovers(grid: Grid, watcher: Lane): bool {
  const scratch = grid.scratch;
  const outer = f32x4.splat(watcher.traits.outer);
  for (let index = 0; index < scratch.ids.length; index += LANES) {
    const dx = f32x4.sub(scratch.xs.items.getVector(index), watcher.splat(offsetof<Group>('oldX')));
    const dy = f32x4.sub(scratch.ys.items.getVector(index), watcher.splat(offsetof<Group>('oldY')));
    if (Lanes.atMost(Grid.distances(grid.isSquare, dx, dy), outer)) return true;
  }
  return false;
}

/** Leaves an entity out of the next `listMoversSeen`. It need not be among the movers. */
export function hideMover(scratch: Scratch, entity: Entity): void {
  const index = entity.moverIndex;
  if (index >= scratch.ids.length || scratch.ids[index] !== entity.id) return;
  scratch.hidden.push(entity);
  scratch.layers.items[index] = 0;
}

function showHidden(scratch: Scratch): void {
  const hidden = scratch.hidden;
  for (let index = 0; index < hidden.length; index++) {
    const traits = hidden[index].oldTraits;
    if (traits) scratch.layers.items[hidden[index].moverIndex] = traits.layers;
  }
  hidden.length = 0;
}

/** The look-ups miss the cache together, not one after another. Room must have been made. */
function listHeld(hysteresis: PairSet, inMargin: List<u32>, entity: Entity, targets: Results): void {
  const count = inMargin.length;
  const watcher = entity.id;
  const held = entity.held;
  for (let index = 0; index < count && held.spilled > 0; index++)
    hysteresis.prefetch(PairSet.pairOf(watcher, inMargin[index]));
  const seen = targets.items;
  let length = targets.length;
  for (let index = 0; index < count; index++) {
    const target = inMargin[index];
    seen[length] = target;
    length += i32(held.has(hysteresis, watcher, target));
  }
  targets.length = length;
}

class Columns {
  /** Appends the movers within a watcher's range, and lists those in its margin. It is inlined for each pair of flags. */
  @inline static scan(scratch: Scratch, watcher: Lane, targets: Results, isSquare: bool, hasMargin: bool): void {
    const ids = scratch.ids.items;
    const xs = scratch.xs.items;
    const ys = scratch.ys.items;
    const layers = scratch.layers.items;
    const x = watcher.splat(offsetof<Group>('oldX'));
    const y = watcher.splat(offsetof<Group>('oldY'));
    const inner = v128.load_splat<f32>(changetype<usize>(watcher.traits), offsetof<Traits>('inner'));
    const outer = v128.load_splat<f32>(changetype<usize>(watcher.traits), offsetof<Traits>('outer'));
    const sees = v128.load_splat<u32>(changetype<usize>(watcher.traits), offsetof<Traits>('sees'));
    const seen = targets.items;
    const doubts = scratch.inMargin.items;
    let length = targets.length;
    let doubtCount = 0;
    for (let index = 0, count = scratch.ids.length; index < count; index += LANES) {
      const dx = f32x4.sub(xs.getVector(index), x);
      const dy = f32x4.sub(ys.getVector(index), y);
      const unseen = i32x4.eq(v128.and(layers.getVector(index), sees), i32x4.splat(0));
      // A lane of all ones is a NaN.
      const distance = v128.or(Grid.distances(isSquare, dx, dy), unseen);
      const inside = Lanes.atMost(distance, inner);
      const four = ids.getVector(index);
      seen.setVector(length, Lanes.pack(four, inside));
      length += popcnt(inside);
      if (hasMargin) {
        const inMargin = Lanes.atMost(distance, outer) ^ inside;
        doubts.setVector(doubtCount, Lanes.pack(four, inMargin));
        doubtCount += popcnt(inMargin);
      }
    }
    targets.length = length;
    scratch.inMargin.length = doubtCount;
  }
}

/** Appends the ids of the movers that are in a watcher's view and not hidden. */
export function listMoversSeen(grid: Grid, watcher: Lane, targets: Results): void {
  const scratch = grid.scratch;
  const hasMargin = watcher.traits.inner !== watcher.traits.outer;
  targets.expect(scratch.ids.length + LANES);
  if (grid.isSquare) Columns.scan(scratch, watcher, targets, true, hasMargin);
  else if (hasMargin) Columns.scan(scratch, watcher, targets, false, true);
  else Columns.scan(scratch, watcher, targets, false, false);
  if (scratch.inMargin.length > 0) listHeld(grid.hysteresis, scratch.inMargin, watcher.entity, targets);
  showHidden(scratch);
}
