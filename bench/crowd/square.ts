// Agents on an open square, one per four tiles, each with a goal of its own.

import { Crowd, PathGrid } from 'wayfield';
import { type Adapter, OURS, type Runner, TUNED } from '../harness/row.ts';
import { TunedCrowd } from '../rivals/crowd/crowd.ts';
import { RADIUS, SPEED, STEP } from '../workloads/crowd-scenes.ts';
import { Random } from '../workloads/random.ts';

/**
 * The crowd starts afresh after so many steps, untimed. Otherwise a quick implementation would be timed on one at rest.
 */
const STEPS_PER_RUN = 50;
/** In tiles, round the agents. */
const MARGIN = 2;

/** Points are x, y, x, y, … */
export interface Square {
  side: number;
  starts: Float64Array;
  goals: Float64Array;
}

export interface Simulation {
  /** Returns every position. */
  step(): Float64Array;
  dispose?(): void;
}

export function makeSquare(count: number): Square {
  const random = new Random(3);
  const columns = Math.ceil(Math.sqrt(count));
  const starts = new Float64Array(2 * count).map((_, at) => {
    const line = at % 2 === 0 ? (at >> 1) % columns : Math.floor((at >> 1) / columns);
    return MARGIN + 2 * line + random.between(RADIUS, 2 - RADIUS);
  });
  const goals = starts.map(() => MARGIN + random.between(0, 2 * columns));
  return { side: 2 * (columns + MARGIN), starts, goals };
}

function simulate({ starts, goals }: Square, grid?: PathGrid): Simulation {
  const crowd = new Crowd({ grid });
  const ids = new Uint32Array(starts.length / 2).map((_, id) => id);
  const positions = new Float64Array(starts.length);
  for (const id of ids) {
    crowd.add(id, starts[2 * id], starts[2 * id + 1], { radius: RADIUS, speed: SPEED });
    crowd.goTo(id, { x: goals[2 * id], y: goals[2 * id + 1] });
  }
  return {
    step() {
      crowd.step(STEP);
      return crowd.positions(ids, positions);
    },
    dispose: () => (grid ?? crowd).dispose(),
  };
}

export const ours: Adapter<Square, Simulation> = { name: OURS, role: 'ours', create: (square) => simulate(square) };

export const oursOnGrid: Adapter<Square, Simulation> = {
  name: `${OURS}, on a grid`,
  role: 'ours',
  create: (square) => simulate(square, new PathGrid(square.side, square.side)),
};

export const tuned: Adapter<Square, Simulation> = {
  name: TUNED,
  role: 'rival',
  create({ side, starts, goals }) {
    const crowd = new TunedCrowd(side, starts, goals, RADIUS, SPEED);
    return {
      step() {
        crowd.step(STEP);
        return crowd.positions;
      },
    };
  },
};

/** The mean distance to the goals. */
export function distanceLeft({ goals }: Square, positions: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < goals.length; at += 2)
    sum += Math.hypot(goals[at] - positions[at], goals[at + 1] - positions[at + 1]);
  return sum / (goals.length / 2);
}

export function stepping(square: Square, create: (square: Square) => Simulation): Runner<Float64Array> {
  let simulation = create(square);
  let steps = 0;
  return {
    advance() {
      if (++steps <= STEPS_PER_RUN) return;
      simulation.dispose?.();
      simulation = create(square);
      steps = 1;
    },
    run: () => simulation.step(),
    // No two methods steer alike, so each must only cover a third of what a free walk would.
    answer: (positions) => [
      distanceLeft(square, square.starts) - distanceLeft(square, positions) > (steps * STEP * SPEED) / 3
        ? 1
        : Number.NaN,
    ],
    dispose: () => simulation.dispose?.(),
  };
}
