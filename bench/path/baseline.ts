// The plain `findPath` on a prepared one-cost map, against which options are timed.

import { PathGrid, type Point } from 'wayfield';
import { BASELINE, type Implementation, OURS, type Runner } from '../harness/row.ts';
import { tuned } from './adapters.ts';
import { walkedCost } from './finder.ts';
import { grade } from './reference.ts';
import type { Problem } from './workloads.ts';

export function preparedGrid({ width, height, costs }: Problem, cutsCorners = false): PathGrid {
  const grid = new PathGrid(width, height, { costs, diagonals: cutsCorners ? 'cut-corners' : 'no-cutting' });
  grid.prepare();
  return grid;
}

/** Each scenario's cheapest path without any option, by the tuned rival. */
export function plainPaths(problem: Problem): Point[][] {
  const finder = tuned.create(problem);
  return problem.scenarios.map(({ start, goal }) => finder.find(start, goal));
}

export function plainCosts(problem: Problem): number[] {
  return plainPaths(problem).map((path, i) => walkedCost(problem, problem.scenarios[i], path));
}

/** For any way of finding the plain paths. */
export function plainRunner(problem: Problem, find: (grid: PathGrid) => Point[][]): Runner<Point[][]> {
  const grid = preparedGrid(problem);
  return {
    run: () => find(grid),
    answer: (paths) =>
      plainCosts(problem).map((cost, i) => grade(walkedCost(problem, problem.scenarios[i], paths[i]), cost)),
    dispose: () => grid.dispose(),
  };
}

export function besidePlain(problem: Problem, start: () => Runner): Implementation[] {
  const find = (grid: PathGrid): Point[][] =>
    problem.scenarios.map(({ start, goal }) => grid.findPath(start, goal).path);
  return [
    { name: BASELINE, role: 'ours', start: () => plainRunner(problem, find) },
    { name: OURS, role: 'ours', start },
  ];
}
