// `connected`: plain, and with what makes the map's connected components an unsafe answer.

import type { PathGrid } from 'wayfield';
import { BASELINE, type Implementation, OURS, type Row, type Runner } from '../harness/row.ts';
import type { Settings } from '../harness/suite.ts';
import { costAt, eroded, withRoomFor } from '../workloads/map-variants.ts';
import { preparedGrid } from './baseline.ts';
import { busyTile, oneWayGrid } from './option-workloads.ts';
import { cheapestCost, type Rules } from './reference.ts';
import { gradedRow, type Workload } from './rows.ts';
import type { Problem } from './workloads.ts';

const SIZE = 2;
const SEALED_EVERY = 4;

/** Builds a wall round every fourth goal, with room inside for a large unit, so that some answers are no. */
function withSomeGoalsSealed(problem: Problem): Problem {
  const costs = problem.costs.slice();
  for (const { goal } of problem.scenarios.filter((_, i) => i % SEALED_EVERY === 1)) {
    for (let dy = -1; dy <= SIZE; dy++) {
      for (let dx = -1; dx <= SIZE; dx++) {
        const isRing = Math.min(dx, dy) < 0 || Math.max(dx, dy) === SIZE;
        if (isRing && costAt(problem, goal.x + dx, goal.y + dy) > 0)
          costs[(goal.y + dy) * problem.width + goal.x + dx] = 0;
      }
    }
  }
  return { ...problem, costs };
}

function connectedCalls(
  name: string,
  problem: Problem,
  rules: Rules,
  createGrid: () => PathGrid,
  size?: number,
): Implementation {
  const options = size ? { size } : undefined;
  function start(): Runner<boolean[]> {
    const grid = createGrid();
    return {
      run: () => problem.scenarios.map(({ start, goal }) => grid.connected(start, goal, options)),
      answer: (found) =>
        problem.scenarios.map((query, i) => Number(found[i] === cheapestCost(rules, query) < Infinity)),
      dispose: () => grid.dispose(),
    };
  }
  return { name, role: 'ours', start };
}

const plain = (name: string, problem: Problem): Implementation =>
  connectedCalls(name, problem, problem, () => preparedGrid(problem));

const WORKLOADS: Record<string, Workload> = {
  connected: (problem) => [plain(OURS, problem)],
  'connected, with a one-way tile': (problem) => {
    const oneWay = busyTile(problem);
    return [
      plain(BASELINE, problem),
      connectedCalls(OURS, problem, { ...problem, oneWay }, () => oneWayGrid(problem, oneWay)),
    ];
  },
  [`connected, with size ${SIZE}`]: (problem) => [
    plain(BASELINE, problem),
    connectedCalls(OURS, problem, eroded(problem, SIZE), () => preparedGrid(problem), SIZE),
  ],
};

export function connectedRows({ quick, maps }: Settings): Row[] {
  const sources = maps.main.map((source) => ({ ...source, load: () => withRoomFor(source.load(), SIZE) }));
  return Object.entries(WORKLOADS).map(([name, workload]) =>
    gradedRow(name, 'per call, a quarter of the goals walled in', sources, quick ? 8 : 20, (problem) =>
      workload(withSomeGoalsSealed(problem)),
    ),
  );
}
