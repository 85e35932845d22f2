// Paths on a map of one cost, read as odd-r hexes.

import createGraph, { type Node } from 'ngraph.graph';
import { aStar } from 'ngraph.path';
import { HexGrid, type Point } from 'wayfield';
import { OURS, type Runner, TUNED } from '../harness/row.ts';
import { checkedRunner, type Grader, graderOf } from '../path/checked-runner.ts';
import type { Workload } from '../path/rows.ts';
import type { Problem } from '../path/workloads.ts';
import { HexPathfinder } from '../rivals/path/hex-pathfinder.ts';
import { costAt } from '../workloads/map-variants.ts';

export const NGRAPH = 'ngraph.path';

/** A hex with its axial column, from which distances are quickest to take. */
interface Hex extends Point {
  q: number;
}

function stepsBetween({ data: a }: Node<Hex>, { data: b }: Node<Hex>): number {
  return (Math.abs(a.q - b.q) + Math.abs(a.y - b.y) + Math.abs(a.q - b.q + a.y - b.y)) >> 1;
}

/** Its graph has whole numbers as ids, no walls, and one link of the default length for each pair of neighbours. */
function ngraphRunner(problem: Problem, grader: Grader): Runner<Node<Hex>[][]> {
  const graph = createGraph<Hex, undefined>();
  const idOf = ({ x, y }: Point): number => y * problem.width + x;
  for (let y = 0; y < problem.height; y++) {
    for (let x = 0; x < problem.width; x++) {
      if (costAt(problem, x, y) === 0) continue;
      const { id } = graph.addNode(idOf({ x, y }), { x, y, q: x - (y >> 1) });
      const northEast = { x: x + (y & 1), y: y - 1 };
      for (const earlier of [{ x: x - 1, y }, { x: northEast.x - 1, y: y - 1 }, northEast])
        if (costAt(problem, earlier.x, earlier.y) > 0) graph.addLink(idOf(earlier), id);
    }
  }
  const finder = aStar(graph, { heuristic: stepsBetween });
  return {
    run: () => problem.scenarios.map(({ start, goal }) => finder.find(idOf(start), idOf(goal))),
    answer: (paths) => grader(paths.map((nodes) => nodes.map(({ data }) => data).reverse())),
  };
}

export const hexPaths: Workload = (problem) => {
  const { width, height, costs, scenarios } = problem;
  const grader = graderOf({ ...problem, isHex: true }, scenarios);

  function startTuned(): Runner {
    const finder = new HexPathfinder(problem);
    return checkedRunner(scenarios, grader, ({ start, goal }) => finder.findPath(start, goal));
  }

  function startOurs(): Runner {
    const grid = new HexGrid(width, height, { costs, layout: 'odd-r' });
    return checkedRunner(scenarios, grader, ({ start, goal }) => grid.findPath(start, goal), grid);
  }

  return [
    { name: NGRAPH, role: 'peer', start: () => ngraphRunner(problem, grader) },
    { name: TUNED, role: 'rival', start: startTuned },
    { name: OURS, role: 'ours', start: startOurs },
  ];
};
