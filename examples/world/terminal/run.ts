import { withRoads } from '../../../bench/workloads/map-variants.ts';
import type { Terrain } from '../../../bench/workloads/maps.ts';
import { generateTerrain, isWeighted, simulate } from '../simulate.ts';
import { showProgress } from './progress.ts';
import { formatOutcome, formatPlan } from './report.ts';

/** Runs the world in the terminal, on a generated map unless one is given. A map of one cost gets generated costs. */
export function runHeadless(
  terrain: Terrain | undefined,
  mapName: string | undefined,
  agents: number,
  ticks: number,
): void {
  const map = terrain ?? generateTerrain();
  const plan = { terrain: isWeighted(map) ? map : withRoads(map), agents, ticks };
  console.log(formatPlan(plan, mapName ?? 'a generated map', plan.terrain === terrain));
  const outcome = simulate(plan, (done) => showProgress(process.stderr, done, ticks));
  console.log(formatOutcome(plan, outcome));
}
