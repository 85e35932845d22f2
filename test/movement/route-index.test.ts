import { expect, it, onTestFinished } from 'vitest';
import { PathGrid, Route } from 'wayfield';
import { Random } from '../../bench/workloads/random.ts';
import { type IndexedRoute, RouteIndex } from '../../src/movement/route-index.ts';
import { NO_STRETCH } from '../../src/movement/stretch-grid.ts';

function setUp(side: number) {
  const grid = new PathGrid(side, side);
  onTestFinished(() => grid.dispose());
  return { grid, index: new RouteIndex(grid as never) };
}

const CASES = ['size', 'profile'].flatMap((unit) => [1, 2, 3].map((seed) => [unit, seed] as const));

it.each(CASES)('finds the routes that a scan of them all finds blocked (by %s, seed %d)', (unit, seed) => {
  const { grid, index } = setUp(64);
  const random = new Random(seed);
  const anywhere = () => ({ x: random.between(0, 60), y: random.between(0, 60) });
  const entries = new Set<IndexedRoute>();
  const profiles = [1, 2, 3, 4].map((size) => grid.createProfile({ size, terrainCosts: { 1: 0, 2: 1 } }));
  let blocked = 0;
  for (let round = 0; round < 60; round++) {
    for (let count = 0; count < 3; count++) {
      const options = unit === 'size' ? { size: 1 + random.below(3) } : { profile: profiles[random.below(4)] };
      const { route } = grid.findRoute(anywhere(), anywhere(), options);
      if (!route) continue;
      const entry = { route, options, start: 0, firstStretch: NO_STRETCH };
      entries.add(entry);
      index.add(entry);
    }
    for (let count = random.below(4); count > 0; count--) {
      const { x, y } = anywhere();
      if (unit === 'profile' && random.chance(0.5)) grid.fillTerrain(x, y, 1, 1 + random.below(2), random.below(3));
      else grid.fill(x, y, 1 + random.below(2), 1, random.below(3));
    }
    for (const entry of entries) {
      const points = (entry.route as Route).sample(2 + Math.ceil(8 * entry.route.length));
      const keeps = (radius: number) => points.every((point) => grid.lineOfSight(point, point, radius, entry.options));
      if (!index.checkEdits(entry, 0)) {
        expect(keeps(0)).toBe(true);
        continue;
      }
      expect(keeps(0.24)).toBe(false);
      blocked++;
      entries.delete(entry);
      index.delete(entry);
    }
  }
  expect(blocked).toBeGreaterThan(40);
});

it('marks only the routes near an edit, and none that was deleted', () => {
  const { grid, index } = setUp(256);
  const entries = [0, 1, 2].map((offset) => {
    const route = Route.through([
      { x: -1e9, y: -1e9 + offset },
      { x: 1e9, y: 1e9 + offset },
    ]);
    return { route, options: {}, start: 0, firstStretch: NO_STRETCH };
  });
  for (const entry of entries) index.add(entry);
  index.delete(entries[1]);
  grid.setCost(200, 20, 0);
  expect(index.dirty.size).toBe(0);
  grid.setCost(100, 100, 0);
  expect(entries.map((entry) => index.dirty.has(entry))).toEqual([true, false, true]);
  expect(entries.map((entry) => index.checkEdits(entry, 0))).toEqual([true, false, false]);
});

it('is told by lineOfSight whether a large unit fits, which rejects a bad size', () => {
  const { grid } = setUp(8);
  grid.setCost(4, 2, 0);
  const sees = (size: number) => grid.lineOfSight({ x: 0.5, y: 0.5 }, { x: 5.5, y: 0.5 }, 0, { size });
  expect([1, 2, 3, 9].map(sees)).toEqual([true, true, false, false]);
  expect(() => sees(0)).toThrow(/PathGrid.lineOfSight: size .* got 0/);
});
