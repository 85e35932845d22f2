// What a game adds to a map must not send its searches down a slow path. Work is counted in expansions, never in time.

import { describe, expect, it } from 'vitest';
import { PathGrid, type PathGridOptions, type PathOptions } from 'wayfield';
import { generateMap } from '../../../bench/workloads/maps.ts';
import { Random } from '../../../bench/workloads/random.ts';
import { at, expectNear } from './worlds.ts';

const SIDE = 256;
const map = generateMap(SIDE, 24);
const trips = map.scenarios.slice(0, 20);
const patches = map.costs.map(
  (cost, tile) => cost * [1, 4, 1, 2][(3 * Math.floor(tile / SIDE / 13) + Math.floor((tile % SIDE) / 13) ** 2) % 4],
);

function prepared(options: PathGridOptions = {}) {
  const grid = new PathGrid(SIDE, SIDE, { costs: map.costs, ...options });
  grid.prepare();
  return grid;
}

function workOf(grid: PathGrid, options?: PathOptions) {
  return trips.reduce((sum, { start, goal }) => {
    const search = grid.startSearch(start, goal, options);
    search.step(Infinity);
    return sum + search.expansions;
  }, 0);
}

describe.for([
  ['even', map.costs],
  ['weighted', patches],
] as const)('on prepared %s ground, the work of a search is less than tripled by', ([, costs]) => {
  const { x, y } = map.scenarios[50].start;
  const goals = trips.map(({ goal }) => at(goal.x + 1, goal.y));

  it.for<[string, PathOptions, ((grid: PathGrid) => void)?]>([
    ['a cheap tile', {}, (grid) => grid.setCost(x, y, 0.5)],
    ['a one-way tile', {}, (grid) => grid.setExits(x, y, ['e'])],
    ['a size', { size: 2 }],
    ['a range', { range: 8 }],
    [
      'closest, to goals that are walls',
      { closest: true },
      (grid) => trips.map(({ goal }) => grid.setCost(goal.x, goal.y, 0)),
    ],
    ['avoided tiles', { avoid: goals }],
    ['a large fill', {}, (grid) => grid.fill(100, 100, 40, 40, 1)],
  ])('%s', ([, options, edit]) => {
    const grid = prepared({ costs });
    const plain = workOf(grid);
    edit?.(grid);
    expect(workOf(grid, options)).toBeLessThan(3 * plain);
    grid.dispose();
  });

  it('corner cutting', () => {
    expect(workOf(prepared({ costs, diagonals: 'cut-corners' }))).toBeLessThan(3 * workOf(prepared({ costs })));
  });

  it('a hundred dug tiles', () => {
    const grid = prepared({ costs });
    const plain = workOf(grid);
    const random = new Random(3);
    for (let dug = 0; dug < 100; ) {
      const wall = at(random.below(SIDE - 1), random.below(SIDE));
      if (grid.getCost(wall.x, wall.y) > 0 || grid.getCost(wall.x + 1, wall.y) === 0) continue;
      grid.setCost(wall.x, wall.y, 1);
      dug++;
    }
    expect(workOf(grid)).toBeLessThan(3 * plain);
  });
});

it('skips over blocks on weighted ground once it is prepared', () => {
  expect(workOf(prepared({ costs: patches }))).toBeLessThan(workOf(new PathGrid(SIDE, SIDE, { costs: patches })) / 6);
});

it('is exact where most blocks hold avoided tiles, and it goes over to steps', () => {
  const random = new Random(4);
  const avoid = Array.from({ length: 900 }, () => at(random.below(SIDE), random.below(SIDE)));
  const [grid, walled] = [prepared({ costs: patches }), prepared({ costs: patches })];
  for (const { x, y } of avoid) walled.setCost(x, y, 0);
  for (const { start, goal } of trips) {
    expectNear(grid.findPath(start, goal, { avoid }).cost, walled.findPath(start, goal).cost, 1e-4);
  }
});

it('jumps again when a fill has given the whole map another cost', () => {
  const grid = new PathGrid(SIDE, SIDE, { costs: patches });
  for (let y = 0; y < SIDE; y++) for (let x = 0; x < SIDE; x++) grid.setCost(x, y, grid.getCost(x, y) && 1.5);
  expect(workOf(grid)).toBeLessThan(1.1 * workOf(new PathGrid(SIDE, SIDE, { costs: map.costs })));
});

it('keeps its landmarks when a door opens onto a room that had its own', () => {
  const grid = new PathGrid(SIDE, SIDE, { costs: patches });
  grid.fill(120, 120, 14, 14, 0);
  grid.fill(121, 121, 12, 12, 1);
  grid.prepare();
  const before = workOf(grid);
  grid.fill(110, 126, 35, 1, 4);
  expect(workOf(grid)).toBeLessThan(2 * before);
});

it('needs no search to tell that one-way tiles or a size leave no way', () => {
  const grid = new PathGrid(SIDE, SIDE);
  for (let y = 0; y < SIDE; y++) grid.setExits(100, y, ['e']);
  grid.fill(200, 1, 1, SIDE - 1, 0);
  const statusOf = (from, to, size) => grid.findPath(at(from, 9), at(to, 9), { size, maxExpansions: 0 }).status;
  expect([statusOf(150, 50, 1), statusOf(50, 250, 2)]).toEqual(['unreachable', 'unreachable']);
  expect([statusOf(50, 150, 1), statusOf(50, 250, 1)]).toEqual(['out-of-budget', 'out-of-budget']);
});

it.for([
  ['jumps', () => prepared()],
  ['blocks', () => prepared({ costs: patches })],
  ['steps', () => new PathGrid(SIDE, SIDE, { costs: patches })],
] as const)('does the same work for the same paths when searches by %s take turns in slices', ([, make]) => {
  const grid = make();
  const searches = trips.map(({ start, goal }) => grid.startSearch(start, goal));
  let steps = 0;
  for (let running = searches; running.length > 0; running = running.filter((search) => !search.step(20))) {
    steps += running.length;
  }
  const work = searches.reduce((sum, { expansions }) => sum + expansions, 0);
  expect(searches.map((search) => search.step(0))).toEqual(trips.map(({ start, goal }) => grid.findPath(start, goal)));
  expect(work).toBe(workOf(grid));
  expect(Math.abs(steps - work / 20)).toBeLessThanOrEqual(5 * trips.length);
});

it('reports the work of a search as it goes, and after it is cancelled', () => {
  const search = new PathGrid(SIDE, SIDE, { costs: patches }).startSearch(trips[0].start, trips[0].goal);
  const counts = [search.expansions];
  for (const slice of [7, 0, 30]) counts.push(search.step(slice) ?? search.expansions);
  search.cancel();
  expect([...counts, search.expansions]).toEqual([0, 7, 7, 37, 37]);
});
