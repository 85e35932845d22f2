// `connected`: plain, and with what makes the map's connected components an unsafe answer.

import type { PathGrid } from 'wayfield';
import { BASELINE, type Contestant, OURS, type Row, type Runner } from '../harness/row.ts';
import type { Settings } from '../harness/suite.ts';
import { costAt, eroded, withRoomFor } from '../workloads/map-variants.ts';
import { preparedGrid } from './baseline.ts';
import type { Trial } from './games.ts';
import { busyTile, oneWayGrid } from './option-games.ts';
import { cheapestCost, type Rules } from './referee.ts';
import { type Game, gradedRow } from './rows.ts';

const SIZE = 2;
const SEALED_EVERY = 4;

/** Builds a wall round every fourth goal, with room inside for a large unit, so that some answers are no. */
function withSomeGoalsSealed(trial: Trial): Trial {
  const costs = trial.costs.slice();
  for (const { goal } of trial.scenarios.filter((_, i) => i % SEALED_EVERY === 1)) {
    for (let dy = -1; dy <= SIZE; dy++) {
      for (let dx = -1; dx <= SIZE; dx++) {
        const isRing = Math.min(dx, dy) < 0 || Math.max(dx, dy) === SIZE;
        if (isRing && costAt(trial, goal.x + dx, goal.y + dy) > 0) costs[(goal.y + dy) * trial.width + goal.x + dx] = 0;
      }
    }
  }
  return { ...trial, costs };
}

function asker(name: string, trial: Trial, rules: Rules, createGrid: () => PathGrid, size?: number): Contestant {
  const options = size ? { size } : undefined;
  function start(): Runner<boolean[]> {
    const grid = createGrid();
    return {
      run: () => trial.scenarios.map(({ start, goal }) => grid.connected(start, goal, options)),
      answer: (found) => trial.scenarios.map((quest, i) => Number(found[i] === cheapestCost(rules, quest) < Infinity)),
      dispose: () => grid.dispose(),
    };
  }
  return { name, role: 'ours', start };
}

const plain = (name: string, trial: Trial): Contestant => asker(name, trial, trial, () => preparedGrid(trial));

const GAMES: Record<string, Game> = {
  connected: (trial) => [plain(OURS, trial)],
  'connected, with a one-way tile': (trial) => {
    const oneWay = busyTile(trial);
    return [plain(BASELINE, trial), asker(OURS, trial, { ...trial, oneWay }, () => oneWayGrid(trial, oneWay))];
  },
  [`connected, with size ${SIZE}`]: (trial) => [
    plain(BASELINE, trial),
    asker(OURS, trial, eroded(trial, SIZE), () => preparedGrid(trial), SIZE),
  ],
};

export function connectedRows({ quick, maps }: Settings): Row[] {
  const sources = maps.main.map((source) => ({ ...source, load: () => withRoomFor(source.load(), SIZE) }));
  return Object.entries(GAMES).map(([name, game]) =>
    gradedRow(name, 'per call, a quarter of the goals walled in', sources, quick ? 8 : 20, (trial) =>
      game(withSomeGoalsSealed(trial)),
    ),
  );
}
