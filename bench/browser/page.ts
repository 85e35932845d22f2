// Runs in Chromium: times a kernel's row against tuned JS and the peers that its targets name.

import type { KernelName } from 'wayfield';
import { FULL_TIMING, QUICK_TIMING, timeCase } from '../harness/measure.ts';
import type { RowResult } from '../harness/results.ts';
import { filterCase, OURS } from '../harness/row.ts';
import { SUITES } from '../suites.ts';
import type { Scenario } from '../workloads/maps.ts';

/** A map as JSON can carry it. */
export interface SentMap {
  name: string;
  width: number;
  height: number;
  costs: number[];
  scenarios: Scenario[];
}

export interface PageRequest {
  kernel: KernelName;
  name: string;
  peers: string[];
  maps: SentMap[];
  quick: boolean;
}

export async function measure({ kernel, name, peers, maps, quick }: PageRequest): Promise<RowResult> {
  await SUITES[kernel].load?.();
  const main = maps.map((map) => ({ name: map.name, load: () => ({ ...map, costs: Uint8Array.from(map.costs) }) }));
  const rows = SUITES[kernel].rows({ quick, maps: { description: '', main, others: [] } });
  const row = rows.find((candidate) => candidate.name === name);
  if (!row) throw new Error(`the ${kernel} suite has no row "${name}"`);
  const cases = row.cases
    .map((benchCase) =>
      filterCase(benchCase, (adapter) => adapter.role === 'rival' || [OURS, ...peers].includes(adapter.name)),
    )
    .map((benchCase) => ({
      label: benchCase.label,
      scores: timeCase(row, benchCase, quick ? QUICK_TIMING : FULL_TIMING),
    }));
  return { name, detail: row.detail, unit: 'ms', cases };
}
