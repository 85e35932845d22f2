import { ratioOf } from '../harness/results.ts';
import { type Case, implementationsOf, type Row } from '../harness/row.ts';
import { formatCount, type Settings, type Suite, sizesFor } from '../harness/suite.ts';
import { atMost, ourScores, speedUp } from '../harness/targets.ts';
import { type BoxLayout, BoxWorld } from '../workloads/boxes.ts';
import { d3, flatbush, kdbush, linkedGrid, ours, quadtreeTs, rbush, scan, sortedGrid } from './adapters.ts';
import type { FindsNearest, FindsPairs, IndexAdapter, Movable } from './box-index.ts';
import { layerRows, TREE_PER_TEAM } from './layers.ts';
import {
  bulkLoad,
  frame,
  interleaved,
  nearest,
  pairs,
  partialFrame,
  searches,
  VIEW_SIDE,
  type Workload,
} from './workloads.ts';

/** Beyond this many boxes, a loop over all of them has no chance. */
const MAX_SCANNED = 3000;

const boxIndexes: IndexAdapter[] = [rbush, flatbush, sortedGrid, linkedGrid, ...ours];
const everyone: IndexAdapter[] = [quadtreeTs, d3, kdbush, ...boxIndexes];

function rows(settings: Settings): Row[] {
  const queryCount = settings.quick ? 50 : 1000;
  const layouts = sizesFor(settings).flatMap((count) => [false, true].map((clustered) => ({ count, clustered })));
  const labelOf = ({ count, clustered }: BoxLayout): string =>
    `${formatCount(count)} ${clustered ? 'clustered' : 'uniform'}`;

  function cases<Ability>(workload: Workload<Ability>, adapters: IndexAdapter<Ability>[], hugeShare = 0): Case[] {
    return layouts.map((layout) => ({
      label: labelOf(layout),
      units: 1,
      implementations: () =>
        implementationsOf(adapters, (create) =>
          workload({ world: new BoxWorld({ ...layout, hugeShare }), create, queryCount }),
        ),
    }));
  }

  const memoryCases = layouts.map(
    (layout): Case => ({
      label: labelOf(layout),
      units: layout.count,
      implementations() {
        // All share one world, so that its memory is not counted.
        const world = new BoxWorld(layout);
        return implementationsOf(boxIndexes, (create) => bulkLoad({ world, create, queryCount }));
      },
    }),
  );

  const unindexed = sizesFor(settings).every((count) => count <= MAX_SCANNED) ? [scan] : [];
  const views = `${queryCount} queries of ${VIEW_SIDE}×${VIEW_SIDE}`;
  return [
    { name: 'frame', detail: `move every box, then ${views}`, cases: cases(frame, [...everyone, ...unindexed]) },
    { name: 'search', detail: views, cases: cases(searches(VIEW_SIDE), [...everyone, ...unindexed]) },
    { name: 'point picks', detail: `${queryCount} points`, cases: cases(searches(0), [...everyone, ...unindexed]) },
    {
      name: 'nearest',
      detail: `the 8 nearest to each of ${queryCount} points`,
      cases: cases<FindsNearest>(nearest, [flatbush, sortedGrid, ...ours]),
    },
    {
      name: 'pairs',
      detail: 'every overlapping pair',
      repeats: true,
      cases: cases<FindsPairs>(pairs, [rbush, flatbush, sortedGrid, ...ours, ...unindexed]),
    },
    { name: 'bulk load', detail: 'fill an empty index', repeats: true, cases: cases(bulkLoad, everyone) },
    {
      name: '10% moving',
      detail: `one call per mover, or a rebuild, then ${views}`,
      cases: cases(partialFrame, boxIndexes),
    },
    {
      name: 'set between queries',
      detail: `${views}, each after one move`,
      cases: cases<Movable>(interleaved, [rbush, linkedGrid, ...ours]),
    },
    {
      name: 'huge items',
      detail: `${views}, with 1% of the boxes 1,024 on a side`,
      cases: cases(searches(VIEW_SIDE), boxIndexes, 0.01),
    },
    ...layerRows(settings),
    { name: 'memory', detail: 'per item', measure: 'memory', repeats: true, cases: memoryCases },
  ];
}

export const quadtreeSuite: Suite = {
  rows,
  targets: [
    speedUp('frame', 6, flatbush.name),
    speedUp('frame', 1, sortedGrid.name, linkedGrid.name),
    speedUp('search', 3, flatbush.name),
    speedUp('point picks', 4, flatbush.name),
    speedUp('nearest', 3, flatbush.name),
    speedUp('pairs', 10, flatbush.name),
    speedUp('bulk load', 3, flatbush.name),
    atMost('nearest enemy of armies apart, in times a tree per team', 1.5, '×', (casesOf) =>
      casesOf('nearest enemy')
        .filter(({ label }) => label === 'apart')
        .map((benchCase) => 1 / ratioOf(benchCase, TREE_PER_TEAM)),
    ),
    atMost('memory per item', 128, ' B', (casesOf) => ourScores(casesOf('memory'))),
  ],
};
