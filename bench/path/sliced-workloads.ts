// `startSearch`, beside a plain `findPath`.

import type { PathGrid, Point } from 'wayfield';
import { besidePlain, plainRunner } from './baseline.ts';
import type { Workload } from './rows.ts';

/** Each search is stepped to its end before the next one starts. */
export function sliced(expansions: number): Workload {
  return (problem) => {
    const find = (grid: PathGrid): Point[][] =>
      problem.scenarios.map(({ start, goal }) => {
        const search = grid.startSearch(start, goal);
        for (;;) {
          const result = search.step(expansions);
          if (result) return result.path;
        }
      });
    return besidePlain(problem, () => plainRunner(problem, find));
  };
}

/** All searches are under way at once, and each gets a step in turn. */
export function slicedInTurn(expansions: number): Workload {
  return (problem) => {
    function find(grid: PathGrid): Point[][] {
      const paths = new Array<Point[]>(problem.scenarios.length);
      let waiting = problem.scenarios.map(({ start, goal }, index) => ({
        index,
        search: grid.startSearch(start, goal),
      }));
      while (waiting.length > 0) {
        waiting = waiting.filter(({ index, search }) => {
          const result = search.step(expansions);
          if (result) paths[index] = result.path;
          return !result;
        });
      }
      return paths;
    }
    return besidePlain(problem, () => plainRunner(problem, find));
  };
}
