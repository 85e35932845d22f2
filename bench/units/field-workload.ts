// A flow field that is brought up to date after each new building.

import { PathGrid, type Point } from 'wayfield';
import { type Adapter, type Implementation, implementationsOf, OURS, type Runner, TUNED } from '../harness/row.ts';
import { isCheapestField } from '../path/reference.ts';
import type { Problem } from '../path/workloads.ts';
import { RepairedField } from '../rivals/path/repaired-field.ts';
import { BUILDING_SIDE, footprintOf, planBuildings } from '../workloads/fixtures.ts';
import { costAt } from '../workloads/map-variants.ts';
import type { Terrain } from '../workloads/maps.ts';

export const NEW_FIELD = `${OURS}, a new flowField`;

/** A map with a field to one goal. */
interface Field {
  fill(x: number, y: number, width: number, height: number, cost: number): void;
  update(): void;
  costAt(x: number, y: number): number;
  dispose?(): void;
}

interface Level extends Terrain {
  goal: Point;
}

function createLiveField({ width, height, costs, goal }: Level): Field {
  const grid = new PathGrid(width, height, { costs });
  const field = grid.liveFlowField(goal);
  return {
    fill: grid.fill.bind(grid),
    update: () => field.update(),
    costAt: (x, y) => field.costAt(x, y),
    dispose: () => grid.dispose(),
  };
}

function createRebuiltField({ width, height, costs, goal }: Level): Field {
  const grid = new PathGrid(width, height, { costs });
  const out = grid.flowField(goal);
  return {
    fill: grid.fill.bind(grid),
    update: () => grid.flowField(goal, { out }),
    costAt: (x, y) => out.costs[y * width + x],
    dispose: () => grid.dispose(),
  };
}

const ADAPTERS: Adapter<Level, Field>[] = [
  { name: NEW_FIELD, role: 'ours', create: createRebuiltField },
  { name: TUNED, role: 'rival', create: (level) => new RepairedField(level, level.goal) },
  { name: OURS, role: 'ours', create: createLiveField },
];

/**
 * Each scenario's goal has a map and a field of its own, on which an iteration puts up so many buildings. They are
 * pulled down between iterations, outside the timing: a map that filled up would be cut into small areas, which are
 * quick to repair.
 *
 * The answer is the cost from the scenario's start after each building, and then a 1 for each field that the reference
 * accepts in full.
 */
export function fieldRepairs(problem: Problem, buildings: number): Implementation[] {
  const plans = problem.scenarios.map((scenario, seed) => ({
    ...scenario,
    ...planBuildings(problem, scenario.goal, buildings, seed),
  }));
  return implementationsOf(ADAPTERS, (create): Runner<number[][]> => {
    const levels = plans.map((plan) => ({ ...plan, field: create({ ...problem, goal: plan.goal }) }));
    return {
      advance() {
        for (const { field, sites } of levels) {
          for (const { x, y } of sites.flatMap(footprintOf)) field.fill(x, y, 1, 1, costAt(problem, x, y));
          field.update();
        }
      },
      run: () =>
        levels.map(({ field, sites, start }) =>
          sites.map(({ x, y }) => {
            field.fill(x, y, BUILDING_SIDE, BUILDING_SIDE, 0);
            field.update();
            return field.costAt(start.x, start.y);
          }),
        ),
      answer: (costs) => [
        ...costs.flat(),
        ...levels.map(({ field, built, goal }) =>
          isCheapestField(built, goal, (x, y) => field.costAt(x, y)) ? 1 : Number.NaN,
        ),
      ],
      dispose() {
        for (const { field } of levels) field.dispose?.();
      },
    };
  });
}
