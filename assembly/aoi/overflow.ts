// Finding tens of millions of events, only to reject the tick for them, takes seconds. When a crowd arrives in one
// place, a lower bound shows it at once: each arriving watcher sees all that is in range of the whole crowd.

import { throwLargeResult } from '../common/host';
import { MAX_RESULT_LENGTH } from '../common/results';
import { Cell, Lane } from './cell';
import { Grid } from './grid';
import { Plane } from './plane';
import { listInRange } from './views';

const MIN_CROWD: i32 = 512;
const MAX_EVENTS: i64 = MAX_RESULT_LENGTH / 2;

function seesAllInRange(lane: Lane): bool {
  return lane.isArrival && lane.traits.sees !== 0 && lane.traits.team === 0 && !lane.traits.isCapped;
}

/** No more than the number of targets that the cell's arriving watchers will see between them. */
function countSightings(grid: Grid, cell: Cell): i64 {
  let watchers = 0;
  let sees = u32.MAX_VALUE;
  let inner: f32 = Infinity;
  let bounds = f32x4.splat(Infinity);
  for (let index = 0; index < cell.count; index++) {
    const lane = cell.lane(index);
    if (!seesAllInRange(lane)) continue;
    watchers++;
    sees &= lane.traits.sees;
    inner = min(inner, lane.traits.inner);
    bounds = Cell.widen(bounds, lane.x, lane.y);
  }
  if (watchers === 0) return 0;
  const cells = grid.scratch.nearCells;
  const planes = Plane.of(cell).instance.planes;
  let targets = 0;
  for (let which = 0; which < planes.length; which++) {
    planes[which].listCellsNear(bounds, inner, cells);
    for (let at = 0; at < cells.length; at++) {
      for (let index = 0; index < cells[at].count; index++) {
        const lane = cells[at].lane(index);
        const gaps = f32x4.abs(f32x4.sub(f32x4(lane.x, lane.y, -lane.x, -lane.y), bounds));
        const widest = f32x4.max(gaps, v128.shuffle<f32>(gaps, gaps, 2, 3, 0, 1));
        const farthest = grid.distance(f32x4.extract_lane(widest, 0), f32x4.extract_lane(widest, 1));
        targets += i32((sees & lane.traits.layers) !== 0 && farthest <= min(inner, lane.traits.visibleWithin));
      }
    }
  }
  return i64(watchers) * max(targets - 1, 0);
}

export function rejectOverflow(grid: Grid): void {
  if (grid.walls || i64(grid.changes.length) * grid.size <= MAX_EVENTS) return;
  const cells = grid.dirtyCells;
  let enters: i64 = 0;
  for (let at = 0; at < cells.length; at++) {
    if (cells[at].hasSplits && cells[at].count >= MIN_CROWD) enters += countSightings(grid, cells[at]);
  }
  // What was seen already is no event.
  for (let index = 0; index < grid.changes.length && enters > MAX_EVENTS; index++) {
    listInRange(grid, grid.changes[index], grid.scratch.oldView);
    enters -= grid.scratch.oldView.length;
  }
  if (enters > MAX_EVENTS) throwLargeResult();
}
