// `findRoute`, beside a plain `findPath`.

import type { Point, Route } from 'wayfield';
import type { Runner } from '../harness/row.ts';
import { costAt } from '../workloads/map-variants.ts';
import { besidePlain, plainCosts, preparedGrid } from './baseline.ts';
import type { Query } from './reference.ts';
import type { Workload } from './rows.ts';
import { centre, type Problem } from './workloads.ts';

/** A curve swings wide of the corners that a path of tiles hugs, so it can be a little longer. */
const ROUTE_SLACK = 1.1;
const ROUTE_SAMPLES_PER_TILE = 4;

export const smoothRoutes: Workload = (problem) =>
  besidePlain(problem, (): Runner<(Route | undefined)[]> => {
    const grid = preparedGrid(problem);
    const queries = problem.scenarios.map(({ start, goal }) => ({ start: centre(start), goal: centre(goal) }));
    return {
      run: () => queries.map(({ start, goal }) => grid.findRoute(start, goal).route),
      answer: (routes) => plainCosts(problem).map((cost, i) => Number(isSound(problem, queries[i], routes[i], cost))),
      dispose: () => grid.dispose(),
    };
  });

/** Whether a route joins its ends over open tiles, and is not much longer than the cheapest path. */
function isSound(problem: Problem, { start, goal }: Query, route: Route | undefined, cheapest: number): boolean {
  if (!route || route.length > ROUTE_SLACK * cheapest) return false;
  for (let walked = 0; walked < route.length; walked += 1 / ROUTE_SAMPLES_PER_TILE) {
    const { x, y } = route.pointAt(walked);
    if (costAt(problem, Math.floor(x), Math.floor(y)) === 0) return false;
  }
  const isAt = (a: Point, b: Point): boolean => Math.hypot(a.x - b.x, a.y - b.y) < 1e-6;
  return isAt(route.pointAt(0), start) && isAt(route.pointAt(route.length), goal);
}
