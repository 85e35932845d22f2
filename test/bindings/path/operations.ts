// What can be done to a grid, each checked against its twin.

import { expect } from 'vitest';
import { STEPS, tileOf } from './twin.ts';
import { expectNear, type World } from './worlds.ts';

export const OPERATIONS = {
  edit: (world: World) => world.edit(),
  prepare: (world: World) => world.grid.prepare(),

  read({ grid, twin }: World) {
    expect(twin.tiles.map(({ x, y }) => grid.getCost(x, y))).toEqual(twin.costs);
    expect(twin.tiles.map(({ x, y }) => grid.getExits(x, y).join())).toEqual(twin.exits.map(String));
  },

  findPath(world: World) {
    const [start, goals, options] = [world.point(), world.goals(), world.options()];
    world.check(world.grid.findPath(start, goals.length === 1 ? goals[0] : goals, options), start, goals, options);
  },

  findWithinBudget(world: World) {
    const [start, goals] = [world.point(), world.goals()];
    const options = { ...world.options(), maxExpansions: world.random.below(60) };
    const result = world.grid.findPath(start, goals, options);
    if (result.status === 'out-of-budget')
      expect(result).toEqual({ status: 'out-of-budget', cost: Infinity, path: [] });
    else world.check(result, start, goals, options);
  },

  findPaths(world: World) {
    const trips = Array.from({ length: world.random.below(3) }, () => [world.point(), world.point()]);
    const { costs, offsets, turns } = world.grid.findPaths(trips.flat().flatMap(({ x, y }) => [x, y]));
    expect([costs.length, offsets.length, offsets.at(-1)]).toEqual([trips.length, trips.length + 1, turns.length]);
    trips.forEach(([start, goal], index) => {
      const path = [];
      for (let at = offsets[index]; at < offsets[index + 1]; at += 2) path.push({ x: turns[at], y: turns[at + 1] });
      const { status } = world.grid.findPath(start, goal);
      world.check({ status, cost: costs[index], path }, start, [goal], { turnsOnly: true });
    });
  },

  connected(world: World) {
    const [from, to, { size, avoid }] = [world.point(), world.point(), world.options()];
    const { status } = world.twin.search(from, [to], { size, avoid });
    expect(world.grid.connected(from, to, { size, avoid })).toBe(status === 'found');
  },

  reachable(world: World) {
    const { grid, twin } = world;
    const [start, { maxCost = Infinity }] = [world.point(), world.options()];
    const costs = twin.flood([tileOf(start)], { maxCost });
    const tiles = grid.reachable(start, maxCost).toSorted((a, b) => twin.index(a) - twin.index(b));
    expect(tiles).toEqual(twin.tiles.filter((_, index) => costs[index] < Infinity));
  },

  flowField(world: World) {
    const { grid, twin } = world;
    const [goals, { size, avoid, maxCost }] = [world.goals(), world.options()];
    const field = grid.flowField(goals, { size, avoid, maxCost });
    const costs = twin.flood(goals.map(tileOf), { size, avoid, maxCost }, true);
    const wrong = twin.tiles.filter((tile, index) => {
      const next = field.next(tile.x, tile.y);
      const cost = field.costAt(tile.x, tile.y);
      if (costs[index] === 0 || costs[index] === Infinity)
        return cost !== costs[index] || next || field.directions[index] !== 255;
      const viaNext = twin.stepCost(tile, next, { size, avoid }) + costs[twin.index(next)];
      const isAsNumbered = STEPS[field.directions[index]].join() === `${next.x - tile.x},${next.y - tile.y}`;
      return !(isAsNumbered && Math.abs(cost / costs[index] - 1) < 1e-6 && viaNext / costs[index] < 1 + 1e-6);
    });
    expect(wrong).toEqual([]);
  },

  slicedSearches(world: World) {
    const editShare = world.pick([0, 0.05, 0.5]);
    let running = Array.from({ length: 2 }, () => {
      const [start, goals, options] = [world.point(), world.goals(), world.options()];
      return { start, goals, options, search: world.grid.startSearch(start, goals, options) };
    });
    const slice = world.pick([1, 7, 50]);
    for (let steps = 0; running.length > 0; steps++) {
      expect(steps, 'a search is starved').toBeLessThan(50 + (12 * world.twin.costs.length) / slice);
      running = running.filter(({ start, goals, options, search }) => {
        const result = search.step(slice);
        if (result) world.check(result, start, goals, options);
        return !result;
      });
      if (steps >= 200 || !world.chance(editShare)) continue;
      // An edit at random seldom hits a goal, where it matters most.
      const goal = world.chance(0.2) && running[0]?.goals[0] && tileOf(running[0].goals[0]);
      if (goal && world.twin.contains(goal)) world.fill(goal.x, goal.y, 1, 1, Number(world.twin.costAt(goal) === 0));
      else world.edit();
    }
  },

  costAsLimit(world: World) {
    const [start, goal] = [world.point(), world.point()];
    const { status, cost } = world.grid.findPath(start, goal);
    const limited = world.grid.findPath(start, goal, { maxCost: cost });
    expect(limited.status).toBe(status);
    expectNear(limited.cost, cost, 1e-4);
  },
};
