import { List } from '../common/list';
import { Cell } from './cell';
import { reset } from './lists';
import { Scratch } from './scratch';

/** So few cells fit in the cache in any order. */
const MIN_SORTED: i32 = 128;
const BUCKETS: i32 = 512;

/** Brings the cells of each row together, so that a cell's neighbours are still in the cache when its turn comes. */
export function sortByRow(cells: List<Cell>, scratch: Scratch): void {
  const count = cells.length;
  if (count < MIN_SORTED) return;
  const next = reset(scratch.buckets, BUCKETS + 1);
  const ordered = reset(scratch.sortedCells, count);
  next.zero(0, BUCKETS + 1);
  for (let index = 0; index < count; index++) next[(cells[index].row & (BUCKETS - 1)) + 1] += 1;
  for (let bucket = 1; bucket < BUCKETS; bucket++) next[bucket] += next[bucket - 1];
  for (let index = 0; index < count; index++) {
    const bucket = cells[index].row & (BUCKETS - 1);
    ordered[next[bucket]] = cells[index];
    next[bucket] += 1;
  }
  cells.items.copyFrom(ordered, 0, count);
}
