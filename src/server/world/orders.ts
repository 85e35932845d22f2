// The options of a move order. The call's own come first, then the entity's profile, and then the world's `routes`.

import type { MovementProfile, Point, RouteOptions } from '../../../bindings/index.ts';
import { DEFAULT_RADIUS } from '../../movement/obstruction.ts';
import { namesUnit, override, sizeOf, withProfile } from '../../movement/unit.ts';
import { checkProfile } from './arguments.ts';
import type { EntityCore } from './entity-core.ts';
import type { Settings } from './settings.ts';
import type { Steering, SteeringParts } from './steering.ts';

/** The parts of a world that move its entities. */
export interface MovementParts<State> extends SteeringParts<State> {
  readonly steering: Steering<State>;
}

/** A route cannot be asked to keep farther from walls. */
const MAX_ROUTE_RADIUS = 0.5;

/** The defaults of an entity's orders. Its routes keep as far from walls as a crowd would, or joining one would jolt it. */
export function routesOf<State>({ routes }: Settings<State>, { profile, collider }: EntityCore<State>): RouteOptions {
  const options = withProfile(routes, profile);
  if (!collider || collider.body.fixed) return options;
  const radius = Math.min(collider.body.radius - (sizeOf(options) - 1) / 2, MAX_ROUTE_RADIUS);
  return radius > (options.radius ?? DEFAULT_RADIUS) ? { ...options, radius } : options;
}

/** `own` must have been checked. */
export function giveOrder<State>(
  method: string,
  { planner, settings, steering }: MovementParts<State>,
  core: EntityCore<State>,
  to: Point,
  own: RouteOptions | undefined,
): void {
  const defaults = routesOf(settings, core);
  const options = own ? override(defaults, own) : defaults;
  checkProfile(method, settings.grid, options.profile);
  core.orderNamesUnit = own !== undefined && namesUnit(own);
  core.ai?.end();
  steering.end(core);
  planner.request(core, { to, options });
}

/** An order that relied on the old profile is given again with the new one. */
export function changeProfile<State>(
  method: string,
  { planner, settings }: MovementParts<State>,
  core: EntityCore<State>,
  own: MovementProfile | undefined,
): void {
  const { size, profile } = withProfile(settings.routes, own);
  checkProfile(method, settings.grid, profile);
  core.profile = own;
  const { order } = core;
  if (order && !core.orderNamesUnit)
    planner.request(core, { to: order.to, options: { ...order.options, size, profile } });
}
