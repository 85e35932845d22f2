// Turns a search's route into legs that begin where the agent is now, which may not be where the search began.

import { type PathGrid, type Point, Route, type RouteOptions } from '../../bindings/index.ts';
import { dataOf } from '../../bindings/path/route.ts';
import { type Agent, Leg } from './agent.ts';

/** In expansions: smoothing one point of a route takes about as long as so many. */
const POINT_COST = 32;
/** In expansions: setting a search up. */
export const SEARCH_COST = 16;
/** How far ahead of the agent's own progress it joins a route, in tiles. */
const LEAD = 3;
const MAX_JOIN_EXPANSIONS = 16_384;

export function countPoints(route: Route | undefined): number {
  return route ? dataOf(route).coordinates.length / 3 : 0;
}

export function smoothingCost(route: Route | undefined): number {
  return countPoints(route) * POINT_COST;
}

/** A straight leg out of a wall to the start of the route, and then the route. */
export function leaveWall(agent: Agent, route: Route, options: RouteOptions): Leg {
  const exit = route.pointAt(0);
  const wayOut = Route.through([{ x: agent.x, y: agent.y, z: exit.z }, exit], { curve: 'none' });
  return new Leg(agent, wayOut, options, 0, new Leg(agent, route, options, 0, undefined));
}

/**
 * For an agent that has walked at most `walked` tiles since the search began. Wherever that has taken it, the point a
 * little farther than that along the new route still lies ahead of it. A short search leads there.
 *
 *   search began ·───────────────·── joins ───▶ goal
 *                 ╲            ╱
 *        old route ╲─── agent ·
 */
export function joinRoute(
  grid: PathGrid,
  agent: Agent,
  route: Route,
  options: RouteOptions,
  walked: number,
): { leg: Leg | undefined; work: number } {
  const start = Math.min(walked + LEAD, route.length);
  const meeting: Point = route.pointAt(start);
  const { size, avoid, radius, curve, heightAt } = options;
  const search = grid.startRoute(agent, meeting, { size, avoid, radius, curve, heightAt });
  try {
    const link = search.step(MAX_JOIN_EXPANSIONS)?.route;
    const rest = start < route.length ? new Leg(agent, route, options, start, undefined) : undefined;
    const work = SEARCH_COST + search.expansions + smoothingCost(link);
    return { leg: link && new Leg(agent, link, options, 0, rest), work };
  } finally {
    search.cancel();
  }
}
