import { type Case, type Row, TUNED } from '../harness/row.ts';
import { formatCount, type Settings, type Suite, sizesFor } from '../harness/suite.ts';
import { speedUp } from '../harness/targets.ts';
import { ALL_PAIRS, sceneImplementations } from './boxes.ts';
import { ARRAY_SORT, keyImplementations } from './keys.ts';

function rows(settings: Settings): Row[] {
  const cases = (caseOf: (count: number) => Pick<Case, 'implementations' | 'expected'>): Case[] =>
    sizesFor(settings).map((count) => ({ label: formatCount(count), units: 1, ...caseOf(count) }));
  return [
    {
      name: 'sortByDepth, random keys',
      detail: 'new keys every frame',
      cases: cases((count) => ({ implementations: () => keyImplementations(count, 'redraw') })),
    },
    {
      name: 'sortByDepth, nudged keys',
      detail: "last frame's keys, each moved by a few places",
      cases: cases((count) => ({ implementations: () => keyImplementations(count, 'nudge') })),
    },
    {
      name: 'sortBoxes',
      detail: 'disjoint isometric boxes',
      repeats: true,
      cases: cases((count) => ({ implementations: () => sceneImplementations(count), expected: [count, count, 0] })),
    },
  ];
}

export const depthSuite: Suite = {
  rows,
  targets: [
    speedUp('sortByDepth, random keys', 25, ARRAY_SORT),
    speedUp('sortByDepth, nudged keys', 6, ARRAY_SORT),
    speedUp('sortBoxes', 400, ALL_PAIRS),
    speedUp('sortBoxes', 1, TUNED),
  ],
};
