import { Checks, input, NO_FAULT } from '../common/input';
import { Pool } from '../common/pool';
import { Slice } from '../common/slice';
import { Entity, UNCHANGED } from './entity';
import { Grid } from './grid';

/** A move keeps the position that it overwrote in the input, in place of the first of its two doubles. */
function takeBack(grid: Grid, firstId: i32, count: i32, earlierChanges: i32): void {
  const overwritten = changetype<Slice<u64>>(input());
  const words = changetype<Slice<u32>>(input());
  for (let index = count - 1; index >= 0; index--) grid.get(words[firstId + index]).position = overwritten[2 * index];
  for (let index = earlierChanges; index < grid.changes.length; index++) grid.changes[index].change = UNCHANGED;
  grid.changes.length = earlierChanges;
}

/**
 * Moves all the entities in the input or none: it holds `count` positions, then as many 32-bit ids. Returns NO_FAULT,
 * or the index of the first entry whose position is bad or whose id is absent. Taking moves back after a fault spares
 * every sound batch a second pass over its entities.
 */
export function moveMany(grid: Grid, count: i32): i32 {
  const positions = input();
  const overwritten = changetype<Slice<u64>>(positions);
  const words = changetype<Slice<u32>>(positions);
  const firstId = 4 * count;
  const earlierChanges = grid.changes.length;
  const changes = grid.changes.items;
  let changeCount = earlierChanges;
  let index = 0;
  let entity = changetype<Entity>(0);
  for (; index < count; index++) {
    const id = words[firstId + index];
    // Most batches follow the order of the records, so the next one is tried before the hash table is. An unchanged
    // entity is present, which spares reading its traits from another cache line.
    if (index === 0 || entity.id !== id || (entity.change !== UNCHANGED && !entity.traits)) {
      const found = grid.findPresent(id);
      if (!found) break;
      entity = found;
    }
    const position = positions.getVector(2 * index);
    if (i64x2.bitmask(Checks.areCoordinates(position)) !== 0b11) break;
    const rounded = i64x2.extract_lane(f32x4.demote_f64x2_zero(position), 0);
    const previous = entity.position;
    overwritten[2 * index] = previous;
    if (rounded !== previous) {
      entity.position = rounded;
      if (entity.change === UNCHANGED) {
        entity.change = changeCount;
        changes[changeCount++] = entity;
      }
    }
    entity = Pool.after<Entity>(entity);
  }
  grid.changes.length = changeCount;
  if (index === count) return NO_FAULT;
  takeBack(grid, firstId, index, earlierChanges);
  return index;
}
