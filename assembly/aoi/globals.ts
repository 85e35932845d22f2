// Distance means nothing to a global target, so it enters or leaves a view only when it or the watcher is reconfigured.

import { Lane } from './cell';
import { classifySplit } from './classify';
import { Grid } from './grid';
import { reserve } from './lists';
import { Instance, Plane, Role } from './plane';
import { settleTransitions } from './transitions';

/**
 * Classifies a watcher with every global, or a global with every watcher. The second leaves out the watchers that are
 * reconfigured, as they meet every global anyway.
 */
function classifyWithAll(grid: Grid, instance: Instance, lane: Lane, isWatcher: bool): void {
  const planes = instance.planes;
  const cells = grid.scratch.nearCells;
  for (let which = 0; which < planes.length; which++) {
    const plane = planes[which];
    if (isWatcher ? !plane.isGlobal : plane.role !== Role.Watcher) continue;
    plane.listAllCells(cells);
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at];
      reserve<v128>(grid.scratch.transitions, cell.count);
      for (let index = 0; index < cell.count; index++) {
        const other = cell.lane(index);
        if (isWatcher) classifySplit(grid, lane, other);
        else if (!other.isSplit || !other.entity.isReconfigured) classifySplit(grid, other, lane);
      }
      settleTransitions(grid);
    }
  }
}

export function classifyGlobals(grid: Grid): void {
  if (grid.reconfiguredCount === 0) return;
  for (let at = 0; at < grid.dirtyCells.length; at++) {
    const cell = grid.dirtyCells[at];
    if (!cell.hasSplits) continue;
    const plane = Plane.of(cell);
    for (let index = 0; index < cell.count; index++) {
      const lane = cell.lane(index);
      if (!lane.isSplit || !lane.entity.isReconfigured) continue;
      if (plane.role === Role.Watcher) classifyWithAll(grid, plane.instance, lane, true);
      if (plane.isGlobal) classifyWithAll(grid, plane.instance, lane, false);
    }
  }
}
