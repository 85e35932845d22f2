// The path to the nearest of many goals.

import { type Goals, PathGrid, type Point } from 'wayfield';
import { OURS, type Runner, TUNED } from '../harness/row.ts';
import { checkedRunner, graderOf } from '../path/checked-runner.ts';
import type { Workload } from '../path/rows.ts';
import { NearestGoal } from '../rivals/path/nearest-goal.ts';
import { scatter } from '../workloads/fixtures.ts';

/** Each scenario gives way to a random start that is not a goal. */
export function nearestOf(goalCount: number): Workload {
  return (problem) => {
    const { width, height, costs } = problem;
    const starts = scatter(problem, goalCount + problem.scenarios.length, 13);
    const goals = starts.splice(0, goalCount);
    const goalTiles = new Set(goals.map(({ x, y }) => y * width + x));
    const isGoal = (x: number, y: number): boolean => goalTiles.has(y * width + x);
    const queries = starts.map((start) => ({ start, goal: goals[0], isGoal }));
    const grader = graderOf(problem, queries);

    function startTuned(): Runner {
      const finder = new NearestGoal(problem, goals);
      return checkedRunner(queries, grader, ({ start }) => finder.findPath(start));
    }

    function startOurs(goalsOn: (grid: PathGrid) => Goals): Runner {
      const grid = new PathGrid(width, height, { costs });
      const target = goalsOn(grid);
      return checkedRunner(queries, grader, ({ start }) => grid.findPath(start, target), grid);
    }

    return [
      { name: TUNED, role: 'rival', start: startTuned },
      { name: `${OURS}, a list of goals`, role: 'ours', start: () => startOurs(() => goals) },
      { name: OURS, role: 'ours', start: () => startOurs((grid) => goalSetOf(grid, goals)) },
    ];
  };
}

function goalSetOf(grid: PathGrid, goals: readonly Point[]): Goals {
  const set = grid.createGoalSet();
  for (const goal of goals) set.add(goal);
  return set;
}
