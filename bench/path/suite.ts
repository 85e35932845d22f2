import type { Row } from '../harness/row.ts';
import type { Settings, Suite } from '../harness/suite.ts';
import { atMost, ourScores, speedUp } from '../harness/targets.ts';
import { withSealedGoals, withShortHops, withWeights } from '../workloads/map-variants.ts';
import { generateMap, type MapSource } from '../workloads/maps.ts';
import { javascriptAstar, l1, ours, pathFindingJs, tuned } from './adapters.ts';
import { connectedRows } from './connected-rows.ts';
import { OPTION_TARGETS, optionRows } from './option-rows.ts';
import { furtherMemory, memoryRow, prepared, row, type Workload } from './rows.ts';
import { TERRAIN_TARGETS, terrainRows } from './terrain-rows.ts';
import { editsAndSearches, flowFields, routes, searches, setUps } from './workloads.ts';

function basicRows({ quick, maps }: Settings): Row[] {
  const many = quick ? 10 : 100;
  /** For rows without a target, where a peer would take minutes over the full number. */
  const few = quick ? 3 : 10;
  const hugeSide = quick ? 64 : 1024;
  const huge: MapSource = { name: `generated ${hugeSide}²`, load: () => generateMap(hugeSide, hugeSide / 32) };

  const eightWay: Workload = (problem) => searches(problem, [pathFindingJs, tuned, ours]);
  const weighted: Workload = (problem) => searches(withWeights(problem), [javascriptAstar, tuned, ours]);
  const fourWay: Workload = (problem) => searches({ ...problem, fourWay: true }, [l1, tuned, ours]);
  const fourWaySetUp: Workload = (problem) => setUps({ ...problem, fourWay: true }, [l1, tuned, ours]);
  const eightWaySetUp: Workload = (problem) => setUps(problem, [tuned, ours]);
  const oneGrid: Workload = (problem) => setUps(problem, [ours]);
  const doors: Workload = (problem) => editsAndSearches(withShortHops(problem, many), [pathFindingJs, tuned, ours]);
  const { main, others } = maps;
  return [
    row('8-way', 'per path', main, many, eightWay),
    row('8-way, prepared', 'per path', main, many, prepared(eightWay)),
    row('4-way, prepared', 'per path, turns only', main, many, prepared(fourWay)),
    row('weighted', 'per path', main, many, weighted),
    row('weighted, prepared', 'per path', main, many, prepared(weighted)),
    row('other maps', 'per 8-way path', others, few, eightWay),
    row('other maps, prepared', 'per 8-way path', others, few, prepared(eightWay)),
    row('unreachable goal', 'per search', main, few, (problem) => eightWay(withSealedGoals(problem))),
    row('three-tile path', 'per path', [huge], many, (problem) => eightWay(withShortHops(problem, many))),
    {
      ...row('edit and search', 'one setCost, then a path around it or through it', [huge], many, doors),
      repeats: false,
    },
    row('findRoute', 'per smooth route', main, 2 * few, routes),
    row('flowField', 'per field', main, 1, flowFields),
    row('set-up, 4-way', 'build, prepare and find one path', main, 1, prepared(fourWaySetUp)),
    row('set-up, 8-way', 'build, prepare and find one path', main, 1, prepared(eightWaySetUp)),
    memoryRow('memory', main, oneGrid),
    memoryRow('memory, prepared', main, prepared(oneGrid)),
  ];
}

export const pathSuite: Suite = {
  rows: (settings) => [basicRows, terrainRows, optionRows, connectedRows].flatMap((rows) => rows(settings)),
  targets: [
    speedUp('8-way', 200, pathFindingJs.name),
    speedUp('8-way, prepared', 450, pathFindingJs.name),
    speedUp('4-way, prepared', 1.2, l1.name),
    speedUp('weighted', 12, javascriptAstar.name),
    speedUp('weighted, prepared', 25, javascriptAstar.name),
    // "About as long" is read as at most a quarter longer.
    speedUp('set-up, 4-way', 0.8, l1.name),
    atMost('memory per tile', 12, ' B', (casesOf) => ourScores(casesOf('memory'))),
    furtherMemory('further memory per tile after prepare()', 'memory, prepared', 48),
    ...TERRAIN_TARGETS,
    ...OPTION_TARGETS,
  ],
};
