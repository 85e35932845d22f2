// Picks one case out of the suites of `npm run bench`, and times it.

import type { KernelName } from 'wayfield';
import { timeCase } from '../../bench/harness/measure.ts';
import type { Score } from '../../bench/harness/results.ts';
import { filterCase, type Identity, OURS } from '../../bench/harness/row.ts';
import type { Timing } from '../../bench/harness/timing.ts';
import { SUITES } from '../../bench/suites.ts';
import { squareMaps } from '../../bench/workloads/maps.ts';
import type { Size, Workload } from './catalogue.ts';

/** One case to time: a workload at one size. */
export interface Job {
  kernel: KernelName;
  workload: Workload;
  size: Size;
}

/** The fastest implementation in each role. The peer is missing where it was left out. */
export interface CaseResult {
  peer: Score | undefined;
  rival: Score;
  ours: Score;
}

export async function measure({ kernel, workload, size }: Job, timing: Timing): Promise<CaseResult> {
  await SUITES[kernel].load?.();
  const rows = SUITES[kernel].rows({ quick: false, sizes: [size.items], maps: squareMaps([size.mapSide]) });
  const row = rows.find(({ name }) => name === workload.row);
  if (!row) throw new Error(`the ${kernel} suite has no row "${workload.row}"`);
  const [benchCase] = row.cases;
  const peerRuns = size.items <= (workload.peerLimit ?? Number.POSITIVE_INFINITY);
  const isIncluded = ({ name, role }: Identity): boolean =>
    role === 'rival' || name === OURS || (peerRuns && name === workload.peer);

  const scores = timeCase(row, filterCase(benchCase, isIncluded), timing);
  scores.sort((a, b) => a.value - b.value);
  const [peer, rival, ours] = ['peer', 'rival', 'ours'].map((role) => scores.find((score) => score.role === role));
  if (!rival || !ours) throw new Error(`"${row.name}" does not compare tuned JS with WASM`);
  return { peer, rival, ours };
}
