// Takes an agent across the links at the end of its leg. A link takes no time, so the agent spends the rest of the tick
// beyond it, and may come to another.

import type { PathGrid } from '../../bindings/index.ts';
import type { Agent, Leg } from './agent.ts';
import { canCross } from './crossing.ts';
import type { PlannerHost } from './host.ts';
import { isSameOrder, type MoveOrder } from './order.ts';
import type { RouteIndex } from './route-index.ts';

/** The agent must plan again; it needs nothing more in this tick; or it stands at the end of a leg that no link follows. */
type Outcome = 'blocked' | 'done' | 'end-of-leg';

export function crossLinks<Unit extends Agent>(
  grid: PathGrid,
  index: RouteIndex<Leg>,
  host: PlannerHost<Unit>,
  agent: Unit,
): Outcome {
  const order = agent.order as MoveOrder;
  let spareTime = host.spareTime(agent);
  for (let leg = agent.leg?.next; leg?.link; leg = leg.next) {
    const { link, route } = leg;
    // A listener may have edited the map since this tick's routes were tested.
    if (!canCross(grid, link, leg.options)) return 'blocked';
    index.delete(agent.leg as Leg);
    agent.leg = leg;
    leg.link = undefined;
    host.teleport(agent, route.pointAt(0));
    host.cross(agent, link);
    if (agent.leg !== leg) return 'done';
    if (index.checkEdits(leg, 0)) return 'blocked';
    // An order that the listener gave is searched for from the link's end.
    const isRedirected = !isSameOrder(order, agent.order as MoveOrder, true);
    const stride = host.stride(agent);
    const distance = isRedirected ? 0 : spareTime * stride;
    if (isRedirected || distance < route.length) {
      host.walk(agent, route, distance);
      return 'done';
    }
    if (route.length > 0) spareTime = (distance - route.length) / stride;
    host.teleport(agent, route.pointAt(route.length));
  }
  return 'end-of-leg';
}
