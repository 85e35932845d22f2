// A search with something that a game adds, beside a plain `findPath` on the same prepared map.

import type { PathGrid, PathOptions, Point } from 'wayfield';
import type { Implementation, Runner } from '../harness/row.ts';
import { tileNear } from '../workloads/edits.ts';
import { costAt, eroded } from '../workloads/map-variants.ts';
import { largestRegion } from '../workloads/maps.ts';
import { Random } from '../workloads/random.ts';
import { besidePlain, plainPaths, preparedGrid } from './baseline.ts';
import { checkedRunner, graderOf } from './checked-runner.ts';
import { cheapestCost, costOfPath, grade, type Query, type Rules } from './reference.ts';
import type { Workload } from './rows.ts';
import type { Problem } from './workloads.ts';

const CHEAP_COST = 0.5;
const AVOIDED_TILES = 36;
/** How far from the plain path the avoided tiles may lie. */
const AVOID_REACH = 4;

/** A search with its options, and the same as rules for the reference. */
interface OptionQuery extends Query {
  options?: PathOptions;
  rules: Rules;
}

function checkedSearches(
  problem: Problem,
  queries: OptionQuery[],
  createGrid = () => preparedGrid(problem),
): Implementation[] {
  return besidePlain(problem, (): Runner<Point[][]> => {
    const grid = createGrid();
    return {
      run: () => queries.map(({ start, goal, options }) => grid.findPath(start, goal, options).path),
      answer: (paths) =>
        queries.map((query, i) => grade(costOfPath(query.rules, query, paths[i]), cheapestCost(query.rules, query))),
      dispose: () => grid.dispose(),
    };
  });
}

function everyScenario(problem: Problem, extras: Omit<OptionQuery, 'start' | 'goal'>): OptionQuery[] {
  return problem.scenarios.map(({ start, goal }) => ({ start, goal, ...extras }));
}

/** The middle tile of the longest path, with a straight step back. An edit there changes some answers. */
export function busyTile(problem: Problem): NonNullable<Rules['oneWay']> {
  const [path] = plainPaths(problem).sort((a, b) => b.length - a.length);
  const { x, y } = path[path.length >> 1];
  const before = path[(path.length >> 1) - 1];
  return { x, y, dx: before.x - x, dy: before.x === x ? before.y - y : 0 };
}

export function oneWayGrid(problem: Problem, { x, y, dx, dy }: NonNullable<Rules['oneWay']>): PathGrid {
  const grid = preparedGrid(problem);
  const [back, forth] = dx === 0 ? (['n', 's'] as const) : (['w', 'e'] as const);
  grid.setExits(x, y, [dx + dy < 0 ? back : forth]);
  return grid;
}

export const cheapTile: Workload = (problem) => {
  const { x, y } = busyTile(problem);
  const costs = Float32Array.from(problem.costs);
  costs[y * problem.width + x] = CHEAP_COST;
  return checkedSearches(problem, everyScenario(problem, { rules: { ...problem, costs } }), () => {
    const grid = preparedGrid(problem);
    grid.setCost(x, y, CHEAP_COST);
    return grid;
  });
};

export const oneWayTile: Workload = (problem) => {
  const oneWay = busyTile(problem);
  return checkedSearches(problem, everyScenario(problem, { rules: { ...problem, oneWay } }), () =>
    oneWayGrid(problem, oneWay),
  );
};

export const cornerCutting: Workload = (problem) =>
  checkedSearches(problem, everyScenario(problem, { rules: { ...problem, cutsCorners: true } }), () =>
    preparedGrid(problem, true),
  );

export function largeUnit(size: number): Workload {
  return (problem) =>
    checkedSearches(problem, everyScenario(problem, { rules: eroded(problem, size), options: { size } }));
}

/** On ground of one cost, a profile walks as `size` does. */
export function largeProfile(size: number): Workload {
  return (problem) => {
    const rules = eroded(problem, size);
    return besidePlain(problem, (): Runner<Point[][]> => {
      const grid = preparedGrid(problem);
      const options = { profile: grid.createProfile({ size }) };
      options.profile.prepare();
      const { scenarios } = problem;
      return checkedRunner(
        scenarios,
        graderOf(rules, scenarios),
        ({ start, goal }) => grid.findPath(start, goal, options),
        grid,
      );
    });
  };
}

export function withinRange(range: number): Workload {
  return (problem) =>
    checkedSearches(problem, everyScenario(problem, { rules: problem, options: { range }, rangeSquared: range ** 2 }));
}

/** Each goal moves to the wall nearest to it. The scenarios must lie in the map's largest area. */
export const goalsOnWalls: Workload = (problem) => {
  const walls = [...problem.costs.keys()].filter((tile) => problem.costs[tile] === 0);
  const area = largestRegion(problem.costs, problem.width);
  const queries = problem.scenarios.map(({ start, goal }): OptionQuery => {
    const wall = nearestOf(walls, problem.width, goal).point;
    const rangeSquared = nearestOf(area, problem.width, wall).distanceSquared;
    return { start, goal: wall, rangeSquared, rules: problem, options: { closest: true } };
  });
  return checkedSearches(problem, queries);
};

function nearestOf(tiles: number[], width: number, to: Point): { point: Point; distanceSquared: number } {
  let nearest = { point: to, distanceSquared: Infinity };
  for (const tile of tiles) {
    const x = tile % width;
    const y = (tile - x) / width;
    const distanceSquared = (x - to.x) ** 2 + (y - to.y) ** 2;
    if (distanceSquared < nearest.distanceSquared) nearest = { point: { x, y }, distanceSquared };
  }
  return nearest;
}

/** Other units stand about each plain path, but not on or beside its ends, so that they seldom shut it off. */
export const avoiding: Workload = (problem) => {
  const random = new Random(11);
  const queries = plainPaths(problem).map((path, i): OptionQuery => {
    const { start, goal } = problem.scenarios[i];
    const isFree = ({ x, y }: Point): boolean =>
      costAt(problem, x, y) > 0 && [start, goal].every((end) => Math.hypot(x - end.x, y - end.y) >= 2);
    const proposed = Array.from({ length: 4 * AVOIDED_TILES }, () => tileNear(path, AVOID_REACH, random));
    const avoid = proposed.filter(isFree).slice(0, AVOIDED_TILES);
    const costs = problem.costs.slice();
    for (const { x, y } of avoid) costs[y * problem.width + x] = 0;
    return { start, goal, rules: { ...problem, costs }, options: { avoid } };
  });
  return checkedSearches(problem, queries);
};
