// What each thing that a game adds costs, as a multiple of a plain `findPath`.

import { ratioOf } from '../harness/results.ts';
import { BASELINE, type Row } from '../harness/row.ts';
import type { Settings } from '../harness/suite.ts';
import { atMost, type Target } from '../harness/targets.ts';
import { withRoomFor } from '../workloads/map-variants.ts';
import type { MapSource } from '../workloads/maps.ts';
import { generateMaze } from '../workloads/maze.ts';
import {
  avoiding,
  cheapTile,
  cornerCutting,
  goalsOnWalls,
  largeProfile,
  largeUnit,
  oneWayTile,
  withinRange,
} from './option-workloads.ts';
import { smoothRoutes } from './route-workload.ts';
import { gradedRow, type Workload } from './rows.ts';
import { sliced, slicedInTurn } from './sliced-workloads.ts';

interface Option {
  name: string;
  detail: string;
  workload: Workload;
  /** The target: at most so many times the plain search. */
  limit?: number;
  /** Only the scenarios in the largest area that a unit of this size can roam are run. */
  roomFor?: number;
}

const OPTIONS: Option[] = [
  { name: 'one cheap tile', detail: 'a tile of cost 0.5, set after prepare()', workload: cheapTile, limit: 5 },
  { name: 'one one-way tile', detail: 'set after prepare()', workload: oneWayTile, limit: 5 },
  { name: 'corner cutting', detail: "diagonals: 'cut-corners'", workload: cornerCutting, limit: 3 },
  { name: 'size 2', detail: 'where the unit fits and has a way', workload: largeUnit(2), limit: 3, roomFor: 2 },
  {
    name: 'a profile of size 2',
    detail: 'where it fits and has a way',
    workload: largeProfile(2),
    limit: 3,
    roomFor: 2,
  },
  { name: 'range 8', detail: 'to within 8 tiles of the goal', workload: withinRange(8), limit: 3 },
  { name: 'findRoute', detail: 'smoothed', workload: smoothRoutes, limit: 5 },
  { name: 'slices', detail: 'startSearch, then step(20) to the end', workload: sliced(20), limit: 2 },
  { name: 'slices in turn', detail: 'all under way at once, each given step(20) in turn', workload: slicedInTurn(20) },
  { name: 'closest', detail: 'to a goal on a wall', workload: goalsOnWalls, roomFor: 1 },
  { name: 'avoid', detail: 'up to 36 tiles along the way', workload: avoiding },
];

export function optionRows({ quick, maps }: Settings): Row[] {
  const paths = quick ? 10 : 50;
  const mazes = (quick ? [16] : [256, 1024]).map(
    (side): MapSource => ({ name: `maze ${side}²`, load: () => generateMaze(side) }),
  );
  return [
    ...OPTIONS.map(({ name, detail, workload, roomFor }) => {
      const sources = maps.main.map((source) =>
        roomFor ? { ...source, load: () => withRoomFor(source.load(), roomFor) } : source,
      );
      return gradedRow(`with ${name}`, `per path, ${detail}`, sources, paths, workload);
    }),
    gradedRow('with findRoute in a maze', 'one long route', mazes, 1, smoothRoutes),
  ];
}

export const OPTION_TARGETS: Target[] = OPTIONS.flatMap(({ name, limit }) => {
  if (limit === undefined) return [];
  return atMost(`time with ${name}, against a plain findPath`, limit, '×', (casesOf) =>
    casesOf(`with ${name}`).map((benchCase) => 1 / ratioOf(benchCase, BASELINE)),
  );
});
