import { withRoads } from '../../bench/workloads/map-variants.ts';
import { generateMap, type Terrain } from '../../bench/workloads/maps.ts';
import { jsSystems } from './js-systems.ts';
import { SideBySide, type StageTimes } from './side-by-side.ts';
import { wasmSystems } from './wasm-systems.ts';
import { type Totals, World } from './world.ts';

export interface Plan {
  terrain: Terrain;
  agents: number;
  ticks: number;
}

export interface Outcome {
  totals: Totals;
  times: StageTimes;
}

const REHEARSAL = { agents: 3000, ticks: 60 };

const GENERATED_SIDE = 512;
const GENERATED_LARGEST_WALL = 16;

export function generateTerrain(): Terrain {
  return withRoads(generateMap(GENERATED_SIDE, GENERATED_LARGEST_WALL));
}

/** Whether a map's open tiles differ in cost. */
export function isWeighted({ costs }: Terrain): boolean {
  const first = costs.find((cost) => cost > 0);
  return costs.some((cost) => cost > 0 && cost !== first);
}

/** Runs a world on the kernels and on plain JavaScript side by side. `onTick` is told how many ticks are done. */
export function simulate(plan: Plan, onTick?: (done: number) => void): Outcome {
  // A smaller world goes first, so that neither side is timed before the engine has optimised it.
  run({ ...plan, ...REHEARSAL });
  return run(plan, onTick);
}

function run({ terrain, agents, ticks }: Plan, onTick?: (done: number) => void): Outcome {
  const world = new World(terrain, agents, (setting) => new SideBySide(wasmSystems(setting), jsSystems(setting)));
  try {
    for (let done = 1; done <= ticks; done++) {
      world.tick();
      onTick?.(done);
    }
    return { totals: world.totals, times: world.systems.times };
  } finally {
    world.systems.dispose();
  }
}
