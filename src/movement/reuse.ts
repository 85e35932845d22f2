// When the work that was done for one move order will do for the next.

import type { PathGrid, Point, RouteResult } from '../../bindings/index.ts';
import type { Agent, Answer, Search } from './agent.ts';
import type { PlannerHost } from './host.ts';
import { distanceBetween, hasSameOptions, hasSameRules, isSameOrder, isSamePoint, type MoveOrder } from './order.ts';
import { isClear, isOnMap } from './unit.ts';

/** A route is kept while its goal has moved by no more than so many tiles, and this share of what is left to walk. */
const MAX_DRIFT = 1.5;
const ROUTE_DRIFT_SHARE = 1 / 8;
/** A search is kept while its goal has moved by no more than `MAX_DRIFT`, or this share of the distance to it. */
const SEARCH_DRIFT_SHARE = 1 / 4;
/** In tiles. A goal that is farther from the one before is another goal, and not the same one that has moved on. */
const MAX_GOAL_STEP = 8;

/** An old answer's order has left the cache, so the first two tests spare reading it. */
export function answers({ order, status, goalColumn }: Answer, latest: MoveOrder): boolean {
  if (order === latest) return true;
  return goalColumn === Math.floor(latest.to.x) && isSameOrder(order, latest, status === 'found');
}

/** Whether the agent's legs will do for now: they end close to the order's goal, and that end is still far off. */
export function leadsNear<Unit extends Agent>(
  grid: PathGrid,
  host: PlannerHost<Unit>,
  agent: Unit,
  { to, options }: MoveOrder,
): boolean {
  const { leg, answer } = agent;
  if (!leg || answer?.status !== 'found') return false;
  const drift = distanceBetween(answer.order.to, to);
  if (drift > MAX_DRIFT || !hasSameOptions(answer.order.options, options)) return false;
  let ahead = 0;
  for (let later = leg.next; later; later = later.next) ahead += later.route.length - later.start;
  const remaining = leg.route.length - host.walked(agent) + ahead - host.stride(agent);
  return drift <= (remaining - MAX_DRIFT) * ROUTE_DRIFT_SHARE && grid.lineOfSight(answer.order.to, to, 0, options);
}

/**
 * Whether a search under way will do for now. The distance to its goal says little of how long the way is, and a target
 * behind a long wall may leave any tolerance before a search can end. So a search is also kept while its goal moves on
 * step by step, unless that has brought the goal much nearer or into plain sight.
 */
export function searchesNear(
  grid: PathGrid,
  { order, from }: Search,
  previous: Point,
  { to, options }: MoveOrder,
): boolean {
  if (!hasSameRules(order.options, options)) return false;
  const distance = distanceBetween(from, to);
  const tolerance = Math.max(MAX_DRIFT, distance * SEARCH_DRIFT_SHARE);
  if (distanceBetween(order.to, to) <= tolerance) return true;
  if (2 * distance < distanceBetween(from, order.to) || grid.lineOfSight(from, to, 0, options)) return false;
  if (!isOnMap(grid, to) || distanceBetween(previous, to) > Math.max(MAX_GOAL_STEP, tolerance)) return false;
  // It may have gone round a corner, but not across a wall, as a pointer can.
  const bends = [to, { x: previous.x, y: to.y }, { x: to.x, y: previous.y }];
  return bends.some((bend) => isClear(grid, previous, bend, options) && isClear(grid, bend, to, options));
}

/** Whether a goal out of reach leaves the agent bound for the same point as before, so that nothing need change. */
export function endsAlike(agent: Agent, { order, status }: Answer, { legs }: RouteResult): boolean {
  const { answer } = agent;
  if (status !== 'partial' || answer?.status !== status || !hasSameOptions(answer.order.options, order.options))
    return false;
  let last = agent.leg;
  while (last?.next) last = last.next;
  const route = legs[legs.length - 1];
  return isSamePoint(last ? last.route.pointAt(last.route.length) : agent, route.pointAt(route.length));
}
