// Prepared paths on a map with links, beside the same scenarios with none.

import { PathGrid } from 'wayfield';
import { BASELINE, OURS, type Runner, TUNED } from '../harness/row.ts';
import { checkedRunner, graderOf } from '../path/checked-runner.ts';
import type { Workload } from '../path/rows.ts';
import { LinkPathfinder } from '../rivals/path/link-pathfinder.ts';
import { type Link, planLinks } from '../workloads/fixtures.ts';

export function linkedPaths(linkCount: number): Workload {
  return (problem) => {
    const { width, height, costs, scenarios } = problem;
    const links = planLinks(problem, linkCount);
    const crossings = links.flatMap((link) => [link, { ...link, from: link.to, to: link.from }]);
    const linkFrom = new Map(crossings.map((link) => [link.from.y * width + link.from.x, link]));
    const grader = graderOf({ ...problem, linkFrom }, scenarios);

    function startTuned(): Runner {
      const finder = new LinkPathfinder(problem, links);
      return checkedRunner(scenarios, grader, ({ start, goal }) => finder.findPath(start, goal));
    }

    function startOurs(added: readonly Link[], itsGrader = grader): Runner {
      const grid = new PathGrid(width, height, { costs });
      for (const { from, to, cost } of added) grid.addLink(from, to, { cost });
      grid.prepare();
      return checkedRunner(scenarios, itsGrader, ({ start, goal }) => grid.findPath(start, goal), grid);
    }

    return [
      { name: `${TUNED}, no block tables`, role: 'rival', start: startTuned },
      { name: BASELINE, role: 'ours', start: () => startOurs([], graderOf(problem, scenarios)) },
      { name: OURS, role: 'ours', start: () => startOurs(links) },
    ];
  };
}
