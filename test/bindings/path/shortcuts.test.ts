// The kernel's shortcuts for hexes and for many goals. They apply only to plain queries, which `sequences.test.ts` seldom draws.

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { HexGrid, type HexLayout, PathGrid, type PathResult, type PathSearch } from 'wayfield';
import { generateMap } from '../../../bench/workloads/maps.ts';
import { forAll } from '../../support/property.ts';
import { at, inWorld, largeWorlds, parse, type World, worlds } from './worlds.ts';

const anySize = fc.oneof({ arbitrary: worlds, weight: 3 }, largeWorlds);

/** Each search takes the shared memory from the one before. `between` is called after the first few rounds. */
function runInTurn(searches: PathSearch[], between = () => {}) {
  for (let round = 0; round < 3; round++) {
    for (const search of searches) search.step(2 + round);
  }
  const wereRunning = searches.map((search) => !search.step(0));
  between();
  while (searches.filter((search) => !search.step(9)).length > 0);
  return { results: searches.map((search) => search.step(0)), wereRunning };
}

function expectExact(world: World, goalsOf: () => ReturnType<World['target']>) {
  const { grid } = world;
  const queries = Array.from({ length: 4 }, () => {
    const { maxCost, closest, avoid, range } = world.chance(0.3) ? world.options() : ({} as never);
    return { start: world.point(), ...goalsOf(), options: { maxCost, closest, avoid, range } };
  });
  const startAll = () => queries.map(({ start, goal, options }) => grid.startSearch(start, goal, options));
  const check = (result: PathResult, index: number) =>
    world.check(result, queries[index].start, queries[index].goals, queries[index].options);

  const [alone, inTurn] = [startAll(), startAll()];
  const results = alone.map((search) => search.step(Infinity));
  results.forEach(check);
  expect(runInTurn(inTurn).results).toEqual(results);
  expect(inTurn.map(({ expansions }) => expansions)).toEqual(alone.map(({ expansions }) => expansions));

  const edited = runInTurn(startAll(), () => [world.edit(), world.edit()]);
  edited.results.forEach((result, index) => {
    if (edited.wereRunning[index]) check(result, index);
  });
}

describe('a search finds the cheapest path, the same one in slices, and the cheapest again after edits', () => {
  it('on hexes', () => {
    const layouts = fc.constantFrom<HexLayout>('odd-r', 'even-r', 'odd-q', 'even-q');
    forAll(fc.tuple(anySize, layouts), 60, ([layout, hexes]) =>
      inWorld({ ...layout, hexes, hasExits: false }, (world) =>
        expectExact(world, () => {
          const goal = world.point();
          return { goal, goals: [goal] };
        }),
      ),
    );
  });

  it.for(['set', 'list'])('to a %s of many goals', (kind) => {
    forAll(fc.tuple(anySize, fc.constantFrom(undefined, 1, 1.5, 2)), 50, ([layout, diagonalCost]) =>
      inWorld({ ...layout, diagonalCost }, (world) =>
        expectExact(world, () => {
          const goals = Array.from({ length: 45 }, () => (kind === 'set' ? world.tile() : world.point()));
          if (kind === 'list') return { goal: goals, goals };
          const goal = world.grid.createGoalSet();
          for (const tile of goals) goal.add(tile);
          return { goal, goals };
        }),
      ),
    );
  });
});

function workOf(grid: PathGrid | HexGrid, ...query: Parameters<PathGrid['startSearch']>) {
  const search = grid.startSearch(...query);
  return { ...search.step(Infinity), expansions: search.expansions };
}

it('expands few of the hexes that it passes on even ground', () => {
  const { width, height, costs, scenarios } = generateMap(256, 24);
  const grid = new HexGrid(width, height, { costs });
  const total = (options) =>
    scenarios.slice(0, 20).reduce((sum, { start, goal }) => sum + workOf(grid, start, goal, options).expansions, 0);
  // With `avoid`, a search goes hex by hex.
  expect(total({})).toBeLessThan(total({ avoid: [at(0, 0)] }) / 3);
});

describe('the nearest of many goals', () => {
  const farGoals = Array.from({ length: 40 }, (_, index) => at(20 + index, 0));
  const widened = (rows: string[]) => parse(rows.map((row) => row.padEnd(60, '.')).join('/'));

  it('needs no search on costly ground, if none that is near is cheaper', () => {
    const grid = widened(['4444444', '4444444']);
    const goals = grid.createGoalSet();
    for (const goal of [at(3, 0), ...farGoals]) goals.add(goal);
    for (const goal of [goals, [at(3, 0), ...farGoals]])
      expect(workOf(grid, at(0, 0), goal)).toMatchObject({ cost: 12, expansions: 1 });
  });

  it('is not the one at the end of the direct way, if the last step to another is cheaper', () => {
    const grid = widened(['4444444', '444444.']);
    expect(grid.findPath(at(3, 0), [at(0, 0), at(6, 1), ...farGoals]).path.at(-1)).toEqual(at(6, 1));
  });

  it('is never a goal of an earlier list, on a grid of any size', () => {
    const column = (x: number) => Array.from({ length: 40 }, (_, y) => at(x, y));
    for (const side of [40, 300, 41]) {
      const grid = new PathGrid(side, side);
      expect([1, 3, 2].map((x) => grid.findPath(at(0, 9), column(x)).cost)).toEqual([1, 3, 2]);
    }
  });
});
