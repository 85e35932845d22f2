// Prepared paths on weighted ground, as it is and under edits.

import type { Row } from '../harness/row.ts';
import type { Settings } from '../harness/suite.ts';
import { speedUp, type Target } from '../harness/targets.ts';
import type { Timing } from '../harness/timing.ts';
import { withNoise, withPatches, withRoads } from '../workloads/map-variants.ts';
import { generateMap, type MapSource } from '../workloads/maps.ts';
import { javascriptAstar, ours, tuned } from './adapters.ts';
import { searchesUnderEdits, singleEdits } from './edit-workloads.ts';
import { furtherMemory, memoryRow, prepared, row, type Workload } from './rows.ts';
import { type Problem, searches, setUps } from './workloads.ts';

const GROUNDS = { patches: withPatches<Problem>, roads: withRoads<Problem> };
const MEMORY_ROW = 'memory, patches, prepared';

/** For iterations that each need a new prepared grid, which can take a hundred times as long as the searches. */
const FEW_ITERATIONS: Partial<Timing> = { warmUp: 0, rounds: 4, minSample: 0, iterations: 1, maxSample: 50 };

export function terrainRows({ quick, maps: { main } }: Settings): Row[] {
  /** A multiple of 12, so that the three kinds of edit come equally often. */
  const paths = quick ? 12 : 48;
  const few = quick ? 3 : 10;
  const edits = quick ? 6 : 60;
  const large = (quick ? [48, 64] : [1024, 2048]).map(
    (side): MapSource => ({ name: `generated ${side}²`, load: () => generateMap(side, Math.ceil(side / 32)) }),
  );
  const all = [javascriptAstar, tuned, ours];
  const onPatches = (workload: Workload): Workload => prepared((problem) => workload(withPatches(problem)));
  const noisy: Workload = (problem) => searches(withNoise(problem), all);
  const withoutPeers = onPatches((problem) => searches(problem, [tuned, ours]));
  const oneByOne = onPatches((problem) => singleEdits(problem, edits, [tuned, ours]));
  const setUp = onPatches((problem) => setUps(problem, [tuned, ours]));
  const oneGrid = onPatches((problem) => setUps(problem, [ours]));

  return [
    ...Object.entries(GROUNDS).flatMap(([name, lay]) => {
      const still: Workload = (problem) => searches(lay(problem), all);
      const edited: Workload = (problem) => searchesUnderEdits(lay(problem), all);
      const detail = 'per path, with an edit before every fourth';
      return [
        row(`${name}, prepared`, 'per path', main, paths, prepared(still)),
        { ...row(`${name}, under edits`, detail, main, paths, prepared(edited)), timingLimit: FEW_ITERATIONS },
      ];
    }),
    { ...row('a cost per tile, prepared', 'per path', main, few, prepared(noisy)), timingLimit: { maxSample: 50 } },
    row('large maps, patches, prepared', 'per path', large, few, withoutPeers),
    { ...row('single edit, patches', 'one setCost, then a long path past it', main, few, oneByOne), series: edits },
    {
      ...row('set-up, patches', 'build, prepare and find one path', [...main, large[0]], 1, setUp),
      timingLimit: FEW_ITERATIONS,
    },
    memoryRow(MEMORY_ROW, main, oneGrid),
  ];
}

export const TERRAIN_TARGETS: Target[] = [
  ...Object.keys(GROUNDS).flatMap((name) => [
    speedUp(`${name}, prepared`, 150, javascriptAstar.name),
    speedUp(`${name}, under edits`, 80, javascriptAstar.name),
  ]),
  furtherMemory('further memory per tile after prepare() on weighted ground', MEMORY_ROW, 128),
];
