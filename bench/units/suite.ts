// Other maps and units: hexes, live flow fields, goal sets, links and profiles.

import { ratioOf } from '../harness/results.ts';
import { BASELINE, type Row, TUNED } from '../harness/row.ts';
import type { Settings, Suite } from '../harness/suite.ts';
import { atMost, speedUp } from '../harness/targets.ts';
import type { Timing } from '../harness/timing.ts';
import { gradedRow, row, type Workload } from '../path/rows.ts';
import { withPatches, withRoads, withRoomFor } from '../workloads/map-variants.ts';
import { generateMap, type MapSource } from '../workloads/maps.ts';
import { fieldRepairs, NEW_FIELD } from './field-workload.ts';
import { hexPaths, NGRAPH } from './hex-workload.ts';
import { linkedPaths } from './link-workload.ts';
import { nearestOf } from './nearest-workload.ts';
import { profiledPaths } from './profile-workload.ts';

const HEXES = 'hex path';
const REPAIR = 'field repair';
const NEAREST = 'nearest goal';
const LINKS = 'with links';

/** For a row in which one implementation's iteration takes a second or more. */
const UNEVEN_ITERATIONS: Partial<Timing> = { rounds: 5, iterations: 2, maxSample: 100 };

function onPatches(workload: Workload): Workload {
  return (problem) => workload(withPatches(problem));
}

function repairRow({ quick, maps }: Settings): Row {
  const [goals, buildings] = quick ? [2, 6] : [4, 50];
  const workload = onPatches((problem) => fieldRepairs(problem, buildings));
  const roomy = maps.main.map(inLargestArea);
  const { cases, ...rest } = row(REPAIR, 'per 2×2 building on patches, edit included', roomy, goals, workload);
  const perBuilding = cases.map((benchCase) => ({ ...benchCase, units: goals * buildings }));
  // Checking a second iteration shows that pulling the buildings down has restored each field.
  return { ...rest, repeats: false, timingLimit: UNEVEN_ITERATIONS, cases: perBuilding };
}

function nearestRow({ quick }: Settings): Row {
  const [side, goals, starts] = quick ? [48, 70, 20] : [250, 2000, 1000];
  const grounds = Object.entries({ patches: withPatches, roads: withRoads }).map(
    ([name, lay]): MapSource => ({ name: `${name} ${side}²`, load: () => lay(generateMap(side, 12)) }),
  );
  const detail = `per path, to the nearest of ${goals} in a GoalSet`;
  return { ...gradedRow(NEAREST, detail, grounds, starts, nearestOf(goals)), timingLimit: {} };
}

/** Links and buildings are placed in a map's largest area, so the scenarios must lie there too. */
function inLargestArea(source: MapSource): MapSource {
  return { ...source, load: () => withRoomFor(source.load(), 1) };
}

function unitRows(settings: Settings): Row[] {
  const { main } = settings.maps;
  const [hexes, paths, links] = settings.quick ? [10, 10, 10] : [30, 50, 100];
  const linkDetail = `per prepared path on patches, with ${links} two-way links`;
  const profileDetail = 'per prepared path on patches, where the plain call has a grid of its own';
  return [
    { ...gradedRow(HEXES, 'per path, unprepared', main, hexes, hexPaths), timingLimit: UNEVEN_ITERATIONS },
    repairRow(settings),
    nearestRow(settings),
    gradedRow(LINKS, linkDetail, main.map(inLargestArea), paths, onPatches(linkedPaths(links))),
    gradedRow('with a profile of size 1', profileDetail, main, paths, onPatches(profiledPaths)),
  ];
}

export const unitsSuite: Suite = {
  rows: unitRows,
  targets: [
    speedUp(HEXES, 40, NGRAPH),
    speedUp(REPAIR, 15, NEW_FIELD),
    speedUp(NEAREST, 1.5, TUNED),
    atMost('time with 100 links, against none', 2, '×', (casesOf) =>
      casesOf(LINKS).map((benchCase) => 1 / ratioOf(benchCase, BASELINE)),
    ),
  ],
};
