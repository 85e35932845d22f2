// Prepared paths on weighted ground, as it is and under edits.

import type { Pace } from '../harness/pace.ts';
import type { Row } from '../harness/row.ts';
import type { Settings } from '../harness/suite.ts';
import { speedUp, type Target } from '../harness/targets.ts';
import { withNoise, withPatches, withRoads } from '../workloads/map-variants.ts';
import { generateMap, type MapSource } from '../workloads/maps.ts';
import { searchesUnderEdits, singleEdits } from './edit-games.ts';
import { javascriptAstar, ours, tuned } from './entrants.ts';
import { searches, setUps, type Trial } from './games.ts';
import { furtherMemory, type Game, memoryRow, prepared, row } from './rows.ts';

const GROUNDS = { patches: withPatches<Trial>, roads: withRoads<Trial> };
const MEMORY_ROW = 'memory, patches, prepared';

/** For laps that each need a new prepared grid, which can take a hundred times as long as the searches. */
const FEW_LAPS: Partial<Pace> = { warmUp: 0, rounds: 4, turn: 0, laps: 1, longTurn: 50 };

export function terrainRows({ quick, maps: { main } }: Settings): Row[] {
  /** A multiple of 12, so that the three kinds of edit come equally often. */
  const paths = quick ? 12 : 48;
  const few = quick ? 3 : 10;
  const edits = quick ? 6 : 60;
  const large = (quick ? [48, 64] : [1024, 2048]).map(
    (side): MapSource => ({ name: `generated ${side}²`, load: () => generateMap(side, Math.ceil(side / 32)) }),
  );
  const all = [javascriptAstar, tuned, ours];
  const onPatches = (game: Game): Game => prepared((trial) => game(withPatches(trial)));
  const noisy: Game = (trial) => searches(withNoise(trial), all);
  const unopposed = onPatches((trial) => searches(trial, [tuned, ours]));
  const oneByOne = onPatches((trial) => singleEdits(trial, edits, [tuned, ours]));
  const setUp = onPatches((trial) => setUps(trial, [tuned, ours]));
  const oneGrid = onPatches((trial) => setUps(trial, [ours]));

  return [
    ...Object.entries(GROUNDS).flatMap(([name, lay]) => {
      const still: Game = (trial) => searches(lay(trial), all);
      const edited: Game = (trial) => searchesUnderEdits(lay(trial), all);
      const detail = 'per path, with an edit before every fourth';
      return [
        row(`${name}, prepared`, 'per path', main, paths, prepared(still)),
        { ...row(`${name}, under edits`, detail, main, paths, prepared(edited)), paceLimit: FEW_LAPS },
      ];
    }),
    { ...row('a cost per tile, prepared', 'per path', main, few, prepared(noisy)), paceLimit: { longTurn: 50 } },
    row('large maps, patches, prepared', 'per path', large, few, unopposed),
    { ...row('single edit, patches', 'one setCost, then a long path past it', main, few, oneByOne), series: edits },
    {
      ...row('set-up, patches', 'build, prepare and find one path', [...main, large[0]], 1, setUp),
      paceLimit: FEW_LAPS,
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
