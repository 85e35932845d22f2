// The plain `findPath` on a prepared one-cost map, against which options are timed.

import { PathGrid, type Point } from 'wayfield';
import { BASELINE, type Contestant, OURS, type Runner } from '../harness/row.ts';
import { tuned } from './entrants.ts';
import { walkedCost } from './finder.ts';
import type { Trial } from './games.ts';
import { grade } from './referee.ts';

export function preparedGrid({ width, height, costs }: Trial, cutsCorners = false): PathGrid {
  const grid = new PathGrid(width, height, { costs, diagonals: cutsCorners ? 'cut-corners' : 'no-cutting' });
  grid.prepare();
  return grid;
}

/** Each scenario's cheapest path without any option, by the tuned rival. */
export function plainPaths(trial: Trial): Point[][] {
  const finder = tuned.create(trial);
  return trial.scenarios.map(({ start, goal }) => finder.find(start, goal));
}

export function plainCosts(trial: Trial): number[] {
  return plainPaths(trial).map((path, i) => walkedCost(trial, trial.scenarios[i], path));
}

/** For any way of finding the plain paths. */
export function plainLaps(trial: Trial, find: (grid: PathGrid) => Point[][]): Runner<Point[][]> {
  const grid = preparedGrid(trial);
  return {
    run: () => find(grid),
    answer: (paths) => plainCosts(trial).map((cost, i) => grade(walkedCost(trial, trial.scenarios[i], paths[i]), cost)),
    dispose: () => grid.dispose(),
  };
}

export function besidePlain(trial: Trial, start: () => Runner): Contestant[] {
  const find = (grid: PathGrid): Point[][] => trial.scenarios.map(({ start, goal }) => grid.findPath(start, goal).path);
  return [
    { name: BASELINE, role: 'ours', start: () => plainLaps(trial, find) },
    { name: OURS, role: 'ours', start },
  ];
}
