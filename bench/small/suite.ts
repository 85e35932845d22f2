// The main rows at small sizes, against all plain JavaScript, to show where WebAssembly starts to pay.

import type { KernelName } from 'wayfield';
import { QUICK_TIMING, SHORT_TIMING, timeCase } from '../harness/measure.ts';
import type { RowResult } from '../harness/results.ts';
import { filterCase, OURS } from '../harness/row.ts';
import type { Settings } from '../harness/suite.ts';
import { SUITES } from '../suites.ts';
import { squareMaps } from '../workloads/maps.ts';

const SIZES = [10, 30, 100, 300, 1000, 3000];
const MAP_SIDES = [8, 16, 32, 64, 128];

export const SMALL_ROWS: [KernelName, string][] = [
  ['quadtree', 'frame'],
  ['quadtree', 'search'],
  ['quadtree', 'point picks'],
  ['quadtree', 'nearest'],
  ['quadtree', 'pairs'],
  ['quadtree', 'bulk load'],
  ['path', '8-way'],
  ['path', 'weighted'],
  ['depth', 'sortByDepth, random keys'],
  ['depth', 'sortByDepth, nudged keys'],
  ['depth', 'sortBoxes'],
  ['aoi', 'one range'],
];

export function measureSmall([kernel, name]: [KernelName, string], quick: boolean): RowResult {
  const count = quick ? 1 : undefined;
  const settings: Settings = { quick, sizes: SIZES.slice(0, count), maps: squareMaps(MAP_SIDES.slice(0, count)) };
  const row = SUITES[kernel].rows(settings).find((candidate) => candidate.name === name);
  if (!row) throw new Error(`the ${kernel} suite has no row "${name}"`);
  console.error(`small: ${kernel}, ${name}`);
  const cases = row.cases
    .filter(({ label }) => !label.endsWith('clustered'))
    .map((benchCase) => filterCase(benchCase, (adapter) => adapter.role !== 'ours' || adapter.name === OURS))
    .map((benchCase) => ({
      label: benchCase.label.replace(' uniform', ''),
      scores: timeCase(row, benchCase, quick ? QUICK_TIMING : SHORT_TIMING),
    }));
  return { name: `${kernel} ${name}`, detail: row.detail, unit: 'ms', cases };
}
