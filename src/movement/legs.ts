// Turns a search's result into legs that begin where the agent is now, which may not be where the search began.

import { type PathGrid, type Point, Route, type RouteOptions, type RouteResult } from '../../bindings/index.ts';
import { dataOf } from '../../bindings/path/route.ts';
import { type Agent, Leg } from './agent.ts';
import { crossingTo } from './crossing.ts';

/** In expansions: smoothing one point of a route takes about as long as so many. */
export const POINT_COST = 32;
/** In expansions: setting a search up. */
export const SEARCH_COST = 16;
/** How far ahead of the agent's own progress it joins a route, in tiles. */
const LEAD = 3;
const MAX_JOIN_EXPANSIONS = 16_384;

export function countPoints(route: Route): number {
  return dataOf(route).coordinates.length / 3;
}

export function countAllPoints({ legs }: RouteResult): number {
  let points = 0;
  for (const route of legs) points += countPoints(route);
  return points;
}

export function smoothingCost(result: RouteResult): number {
  return countAllPoints(result) * POINT_COST;
}

/** The result's legs from the index `first` on, and after them `rest`. */
export function chainLegs(
  agent: Agent,
  result: RouteResult,
  options: RouteOptions,
  first = 0,
  rest?: Leg,
): Leg | undefined {
  let leg = rest;
  for (let index = result.legs.length - 1; index >= first; index--) {
    leg = new Leg(agent, result.legs[index], options, 0, leg, crossingTo(result, index, options));
  }
  return leg;
}

/** A straight leg out of a wall to the start of the route, and then the route. */
export function leaveWall(agent: Agent, result: RouteResult, options: RouteOptions): Leg {
  const exit = result.legs[0].pointAt(0);
  const wayOut = Route.through([{ x: agent.x, y: agent.y, z: exit.z }, exit], { curve: 'none' });
  const leg = new Leg(agent, wayOut, options, 0, chainLegs(agent, result, options));
  leg.isWayOut = true;
  return leg;
}

/**
 * For an agent that has walked at most `walked` tiles since the search began. Wherever that has taken it, the point a
 * little farther than that along the new route still lies ahead of it. A short search leads there. A link has no length,
 * so that point may lie beyond one, and the short search may cross one.
 *
 *   search began ·───────────────·── joins ───▶ goal
 *                 ╲            ╱
 *        old route ╲─── agent ·
 */
export function joinRoute(
  grid: PathGrid,
  agent: Agent,
  result: RouteResult,
  options: RouteOptions,
  walked: number,
): { leg: Leg | undefined; work: number } {
  const { legs } = result;
  let index = 0;
  let start = walked + LEAD;
  while (index < legs.length - 1 && start > legs[index].length) start -= legs[index++].length;
  const route = legs[index];
  const meeting: Point = route.pointAt(start);
  const { size, profile, avoid, radius, curve, heightAt } = options;
  const search = grid.startRoute(agent, meeting, { size, profile, avoid, radius, curve, heightAt });
  try {
    const approach = search.step(MAX_JOIN_EXPANSIONS);
    const work = SEARCH_COST + search.expansions;
    if (!approach?.route) return { leg: undefined, work };
    const later = chainLegs(agent, result, options, index + 1);
    const rest = start < route.length ? new Leg(agent, route, options, start, later) : later;
    return { leg: chainLegs(agent, approach, options, 0, rest), work: work + smoothingCost(approach) };
  } finally {
    search.cancel();
  }
}
