// When the work that was done for one move order will do for the next.

import type { PathGrid, RouteResult } from '../../bindings/index.ts';
import type { Agent, Answer, Search } from './agent.ts';
import type { PlannerHost } from './host.ts';
import { distanceBetween, hasSameOptions, hasSameRules, isSameOrder, isSamePoint, type MoveOrder } from './order.ts';

/** A route is kept while its goal has moved by no more than so many tiles, and this share of what is left to walk. */
const MAX_DRIFT = 1.5;
const ROUTE_DRIFT_SHARE = 1 / 8;
/** A search is kept while its goal has moved by no more than `MAX_DRIFT`, or this share of the distance to it. */
const SEARCH_DRIFT_SHARE = 1 / 4;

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

export function searchesNear({ order, from }: Search, { to, options }: MoveOrder): boolean {
  const tolerance = Math.max(MAX_DRIFT, distanceBetween(from, to) * SEARCH_DRIFT_SHARE);
  return distanceBetween(order.to, to) <= tolerance && hasSameRules(order.options, options);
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
