import { expect, it } from 'vitest';
import { Random } from '../../../bench/workloads/random.ts';
import { MATCH_HASH, playMatch } from './lockstep.ts';

it('plays a match to the pinned hash', () => {
  expect(playMatch()).toBe(MATCH_HASH);
});

it('plays the same match when one player also makes queries of their own', () => {
  const random = new Random(2);
  const hash = playMatch((grid) => {
    if (random.chance(0.7)) return;
    const from = { x: random.below(grid.width), y: random.below(grid.height) };
    const to = { x: from.x + random.below(30), y: from.y - random.below(30) };
    grid.findRoute(from, to, { size: 1 + random.below(3), closest: true, avoid: [to] });
    grid.connected(from, to);
    grid.reachable(from, 5);
  });
  expect(hash).toBe(MATCH_HASH);
});
