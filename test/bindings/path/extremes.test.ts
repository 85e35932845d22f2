// Maps and slices at the edges of what the algorithms were tuned for.

import { expect, it } from 'vitest';
import { PathGrid, type Point } from 'wayfield';
import { Random } from '../../../bench/workloads/random.ts';
import { at, expectNear, parse } from './worlds.ts';

function gridOf(side: number, costAt: (x: number, y: number) => number) {
  const costs = Array.from({ length: side * side }, (_, tile) => costAt(tile % side, Math.floor(tile / side)));
  return new PathGrid(side, side, { costs });
}

/** The last slice is repeated until there is an answer. */
function searchInSlices(grid: PathGrid, start: Point, goal: Point, slices: number[]) {
  const search = grid.startSearch(start, goal);
  for (let step = 0; ; step++) {
    const result = search.step(slices[step] ?? slices.at(-1));
    if (result) return { ...result, expansions: search.expansions };
  }
}

it('does the same work in slices where costs are so close that nodes are kept in exact order', () => {
  const random = new Random(1);
  const grid = gridOf(60, () => random.between(1, 1.02));
  for (let y = 0; y < 60; y += 3) {
    const [start, goal] = [at(0, y), at(59, 30)];
    expect(searchInSlices(grid, start, goal, [1])).toEqual(searchInSlices(grid, start, goal, [Infinity]));
  }
});

it('gives the same answer after a first step of no expansions', () => {
  const grid = new PathGrid(90, 90);
  const [start, goal] = [at(0, 15), at(40, 85)];
  expect(searchInSlices(grid, start, goal, [0, 5])).toEqual(searchInSlices(grid, start, goal, [Infinity]));
});

it('straightens a staircase that straightening another has made', () => {
  const grid = parse('...../..#.#/...../.#..#/..#..', 'never');
  expect(grid.findPath(at(0, 0), at(4, 4), { turnsOnly: true }).path).toEqual([at(0, 0), at(3, 0), at(3, 4), at(4, 4)]);
});

it('repairs the landmarks of ground that was once far cheaper than any is now', () => {
  const random = new Random(1);
  const grid = gridOf(100, (x) => (x === 50 ? 0 : random.between(1, 4)));
  grid.prepare();
  grid.fill(0, 0, 100, 100, 256);
  expectNear(grid.findPath(at(0, 0), at(99, 0), { range: 1 }).cost, 98 * 256, 1e-9);
});

it('skips over blocks of cheap ground, however costly the rest of the map is', () => {
  const random = new Random(1);
  const grid = gridOf(200, (_, y) => (y > 140 ? 256 : random.between(1, 4) / 16));
  const [start, goal] = [at(0, 0), at(198, 138)];
  const unprepared = searchInSlices(grid, start, goal, [Infinity]);
  grid.prepare();
  const prepared = searchInSlices(grid, start, goal, [Infinity]);
  expectNear(prepared.cost, unprepared.cost, 1e-4);
  expect(prepared.expansions).toBeLessThan(unprepared.expansions / 4);
});

it('soon gives up on a goal that is walled in, and the map prepared, between two slices', () => {
  const random = new Random(1);
  const grid = gridOf(60, () => random.between(1, 1.02));
  const search = grid.startSearch(at(0, 0), at(50, 30));
  expect(search.step(5)).toBeUndefined();
  grid.fill(49, 29, 3, 3, 0);
  grid.setCost(50, 30, 1);
  grid.prepare();
  expect(search.step(3 * 60 * 60)?.status).toBe('unreachable');
});
