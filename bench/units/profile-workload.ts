// A profile that prices the terrain of a shared grid, beside a grid that holds the same costs itself.

import { PathGrid } from 'wayfield';
import { BASELINE, OURS, type Runner } from '../harness/row.ts';
import { preparedGrid } from '../path/baseline.ts';
import { checkedRunner, graderOf } from '../path/checked-runner.ts';
import type { Workload } from '../path/rows.ts';

export const profiledPaths: Workload = (problem) => {
  const { width, height, costs, scenarios } = problem;
  const grader = graderOf(problem, scenarios);

  function startOwnGrid(): Runner {
    const grid = preparedGrid(problem);
    return checkedRunner(scenarios, grader, ({ start, goal }) => grid.findPath(start, goal), grid);
  }

  /** The shared grid has one cost, and each tile's terrain is the cost that the profile gives it. */
  function startProfile(): Runner {
    const grid = new PathGrid(width, height, { costs: costs.map(Math.sign) });
    for (const [tile, cost] of costs.entries()) grid.fillTerrain(tile % width, Math.floor(tile / width), 1, 1, cost);
    const terrainCosts = Object.fromEntries([...new Set(costs)].map((cost) => [cost, cost]));
    const options = { profile: grid.createProfile({ terrainCosts }) };
    options.profile.prepare();
    return checkedRunner(scenarios, grader, ({ start, goal }) => grid.findPath(start, goal, options), grid);
  }

  return [
    { name: BASELINE, role: 'ours', start: startOwnGrid },
    { name: OURS, role: 'ours', start: startProfile },
  ];
};
