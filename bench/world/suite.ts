// Four kernels in one game tick: the world of `npm start -- --headless`.

import { generateTerrain, simulate } from '../../examples/world/simulate.ts';
import type { RowResult } from '../harness/results.ts';
import { OURS, TUNED } from '../harness/row.ts';

export const WORLD_ROW = 'world tick';

export function measureWorld(quick: boolean): RowResult[] {
  const [agents, ticks] = quick ? [200, 5] : [10_000, 200];
  console.error(`world: ${WORLD_ROW}`);
  const { times } = simulate({ terrain: generateTerrain(), agents, ticks });
  const cases = Object.entries(times).map(([label, { wasm, js }]) => ({
    label,
    scores: [
      { name: TUNED, role: 'rival' as const, value: js / ticks },
      { name: OURS, role: 'ours' as const, value: wasm / ticks },
    ],
  }));
  return [
    {
      name: WORLD_ROW,
      detail: `each stage, with ${agents} walking agents, weighted ground and doors`,
      unit: 'ms',
      cases,
    },
  ];
}
