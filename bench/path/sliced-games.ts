// `startSearch`, beside a plain `findPath`.

import type { PathGrid, Point } from 'wayfield';
import { besidePlain, plainLaps } from './baseline.ts';
import type { Game } from './rows.ts';

/** Each search is stepped to its end before the next one starts. */
export function sliced(expansions: number): Game {
  return (trial) => {
    const find = (grid: PathGrid): Point[][] =>
      trial.scenarios.map(({ start, goal }) => {
        const search = grid.startSearch(start, goal);
        for (;;) {
          const result = search.step(expansions);
          if (result) return result.path;
        }
      });
    return besidePlain(trial, () => plainLaps(trial, find));
  };
}

/** All searches are under way at once, and each gets a step in turn. */
export function slicedInTurn(expansions: number): Game {
  return (trial) => {
    function find(grid: PathGrid): Point[][] {
      const paths = new Array<Point[]>(trial.scenarios.length);
      let waiting = trial.scenarios.map(({ start, goal }, index) => ({ index, search: grid.startSearch(start, goal) }));
      while (waiting.length > 0) {
        waiting = waiting.filter(({ index, search }) => {
          const result = search.step(expansions);
          if (result) paths[index] = result.path;
          return !result;
        });
      }
      return paths;
    }
    return besidePlain(trial, () => plainLaps(trial, find));
  };
}
