// What can be done to a grid, each checked against its twin.

import { expect } from 'vitest';
import { type FlowField, HexGrid, PathGrid, type PathOptions, type Point } from 'wayfield';
import { STEPS, squaredDistance, tileOf } from './twin.ts';
import { expectNear, type World } from './worlds.ts';

/** Each tile must have the cost of the twin's field, and a step that bears it out and leads on to a goal. */
function checkField({ twin }: World, field: Pick<FlowField, 'costAt' | 'next'>, goals: Point[], options: PathOptions) {
  const costs = twin.field(goals, options);
  const tiles = goals.map(tileOf);
  const leadsToGoal = new Set<number>();
  const wrong = twin.tiles.filter((tile, index) => {
    const next = field.next(tile.x, tile.y);
    const cost = field.costAt(tile.x, tile.y);
    if (costs[index] === Infinity || twin.isArrival(tile, tiles, options)) return cost !== costs[index] || next;
    const way = [];
    for (let at = tile; at && !leadsToGoal.has(twin.index(at)); at = field.next(at.x, at.y)) {
      if (way.push(twin.index(at)) > costs.length) return true;
    }
    for (const passed of way) leadsToGoal.add(passed);
    const viaNext = twin.moveCost(tile, next, options) + costs[twin.index(next)];
    return !(Math.abs(cost - costs[index]) <= 1e-6 * costs[index] && viaNext <= costs[index] * (1 + 1e-6));
  });
  expect(wrong).toEqual([]);
}

function fieldOptions(world: World) {
  const { size, profile, avoid, range, maxCost } = world.options();
  return { size, profile, avoid, range, maxCost };
}

export const OPERATIONS = {
  edit: (world: World) => world.edit(),
  prepare: (world: World) => world.prepare(),

  read({ grid, twin }: World) {
    expect(twin.tiles.map(({ x, y }) => grid.getCost(x, y))).toEqual(twin.costs);
    expect(twin.tiles.map(({ x, y }) => grid.getTerrain(x, y))).toEqual(twin.terrain);
    const linksOn = (tile: Point) =>
      twin.links.filter(({ from, to }) => squaredDistance(from, tile) * squaredDistance(to, tile) === 0);
    expect(twin.tiles.map(({ x, y }) => grid.getLinks(x, y))).toEqual(twin.tiles.map(linksOn));
    if (twin.hexes) return;
    expect(twin.tiles.map(({ x, y }) => grid.getExits(x, y).join())).toEqual(twin.exits.map(String));
  },

  storeAndLoad(world: World) {
    const copy = (world.twin.hexes ? HexGrid : PathGrid).fromBytes(world.grid.toBytes());
    OPERATIONS.read({ grid: copy, twin: world.twin } as World);
    const [start, goals] = [world.point(), world.goals()];
    world.check(copy.findPath(start, goals), start, goals, {});
    expect(copy.toBytes()).toEqual(world.grid.toBytes());
    copy.dispose();
  },

  findPath(world: World) {
    const [start, { goal, goals }, options] = [world.point(), world.target(), world.options()];
    const isPlain = Object.keys(options).length === 0;
    world.check(world.grid.findPath(start, goal, isPlain ? undefined : options), start, goals, options);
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
    if (world.twin.hexes) return;
    const trips = Array.from({ length: world.random.below(3) }, () => [world.point(), world.point()]);
    const options = { ...world.options(), turnsOnly: true };
    const { costs, offsets, turns } = world.grid.findPaths(
      trips.flat().flatMap(({ x, y }) => [x, y]),
      options,
    );
    expect([costs.length, offsets.length, offsets.at(-1)]).toEqual([trips.length, trips.length + 1, turns.length]);
    trips.forEach(([start, goal], index) => {
      const path = [];
      for (let at = offsets[index]; at < offsets[index + 1]; at += 2) path.push({ x: turns[at], y: turns[at + 1] });
      const single = world.grid.findPath(start, goal, options);
      expect({ status: single.status, cost: costs[index], path }).toEqual(single);
      if (!world.layout.links) world.check(single, start, [goal], options);
    });
  },

  connected(world: World) {
    const [from, { goal, goals }, options] = [world.point(), world.target(), world.options()];
    expect(world.grid.connected(from, goal, options)).toBe(world.twin.search(from, goals, options).status === 'found');
  },

  reachable(world: World) {
    const { grid, twin } = world;
    const [start, { maxCost = Infinity, ...options }] = [world.point(), world.options()];
    const costs = twin.flood([tileOf(start)], { ...options, maxCost });
    const tiles = grid.reachable(start, maxCost, options).toSorted((a, b) => twin.index(a) - twin.index(b));
    expect(tiles).toEqual(twin.tiles.filter((_, index) => costs[index] < Infinity));
    const reached = grid.reachable(start, maxCost, { ...options, withCosts: true });
    expect(reached.length).toBe(tiles.length);
    expect(reached.filter((tile) => !(Math.abs(tile.cost - costs[twin.index(tile)]) <= 1e-9 * tile.cost))).toEqual([]);
  },

  nearestOpen(world: World) {
    const { grid, twin } = world;
    if (twin.hexes) return;
    const [point, { size, profile }] = [world.point(), world.options()];
    const open = twin.tiles.filter((tile) => twin.fits(tile, { size, profile }));
    const toTile = (tile: Point) => squaredDistance(tile, tileOf(point));
    const toPoint = ({ x, y }: Point) => squaredDistance({ x: x + 0.5, y: y + 0.5 }, point);
    const [nearest] = open.sort((a, b) => toTile(a) - toTile(b) || toPoint(a) - toPoint(b));
    expect(grid.nearestOpen(point, { size, profile })).toEqual(nearest);
  },

  flowField(world: World) {
    const [{ goal, goals }, options] = [world.target(), fieldOptions(world)];
    const field = world.grid.flowField(goal, options);
    checkField(world, field, goals, options);
    const isAsNumbered = ({ x, y }: Point, index: number) => {
      const next = field.next(x, y);
      if (!next || field.links?.has(index)) return field.directions[index] === (next ? 8 : 255);
      return STEPS[field.directions[index]].join() === `${next.x - x},${next.y - y}`;
    };
    expect(world.twin.tiles.filter((tile, index) => !isAsNumbered(tile, index))).toEqual([]);
  },

  /** Edits come between updates, and also between the slices of one. */
  liveFlowField(world: World) {
    if (world.twin.hexes) return;
    const [target, options] = [world.target(), fieldOptions(world)];
    const field = world.grid.liveFlowField(target.goal, options);
    const edit = () => (world.chance(0.3) ? world.toggleGoal(target) : world.edit());
    for (let round = 0; round < 3; round++) {
      for (let count = world.pick([1, 1, 4, 40]); count > 0; count--) edit();
      const slice = world.pick([1, 9, 80, Infinity]);
      for (let slices = 0; !field.update(slice); slices++) if (slices < 30 && world.chance(0.2)) edit();
      checkField(world, field, target.goals, options);
      expect(field.update(0)).toBe(true);
    }
    field.dispose();
  },

  slicedSearches(world: World) {
    const editShare = world.pick([0, 0.05, 0.5]);
    let running = Array.from({ length: 2 }, () => {
      const [start, { goal, goals }, options] = [world.point(), world.target(), world.options()];
      return { start, goal, goals, options, search: world.grid.startSearch(start, goal, options) };
    });
    const slice = world.pick([1, 7, 50]);
    const holdsBack = world.chance(0.5);
    for (let steps = 0; running.length > 0; steps++) {
      expect(steps, 'a search is starved').toBeLessThan(50 + (12 * world.twin.costs.length) / slice);
      running = running.filter(({ start, goals, options, search }) => {
        // As a world's planner does, which leaves a finished search open to edits and to other searches.
        if (holdsBack) search.maxTurns = steps % 6 < 5 ? 0 : Infinity;
        const result = search.step(slice);
        if (result) world.check(result, start, goals, options);
        return !result;
      });
      if (steps >= 200 || !world.chance(editShare)) continue;
      if (running[0] && world.chance(0.2)) world.toggleGoal(running[0]);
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
