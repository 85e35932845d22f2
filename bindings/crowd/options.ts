import {
  badNumber,
  checkBoolean,
  checkDistance,
  checkFinite,
  checkInteger,
  checkOptions,
  MAX_UINT32,
} from '../../common/check.ts';
import type { MovementProfile } from '../path/types.ts';

/** What an agent is like. `configure` leaves as it is whatever is left out. */
export interface AgentOptions {
  /** In tiles, from 0.01 to 256. Default 0.4. */
  radius?: number;
  /** In tiles per second, up to 10⁶. Default 4. An agent with a speed of 0 cannot be pushed either. */
  speed?: number;
  /** Of two agents that meet, the one with the lower priority gives way. Default 0. */
  priority?: number;
  /** A fixed agent is never pushed aside, though it still obeys its own orders. Other idle agents make way. */
  fixed?: boolean;
  /** A bit mask of the layers that the agent is on. Default: all. */
  layers?: number;
  /** The agent avoids another if `avoids & other.layers` is not 0. Default: all. */
  avoids?: number;
  /** Its walls and costs, from `createProfile` of the crowd's grid. `null`, the default, means the grid's own. */
  profile?: MovementProfile | null;
}

/** Checked options, as the kernel takes them: NaN leaves a value as it is. The profile is still to be checked. */
export type AgentParams = Record<Exclude<keyof AgentOptions, 'profile'>, number> & Pick<AgentOptions, 'profile'>;

const MIN_RADIUS = 0.01;
const MAX_RADIUS = 256;
export const MAX_SPEED = 1e6;

export const DEFAULTS: AgentParams = {
  radius: 0.4,
  speed: 4,
  priority: 0,
  fixed: 0,
  layers: -1,
  avoids: -1,
  profile: null,
};
export const UNCHANGED: AgentParams = { radius: NaN, speed: NaN, priority: NaN, fixed: NaN, layers: NaN, avoids: NaN };

/** What is left out comes from `fallback`. */
export function readParams(method: string, options: AgentOptions, fallback: AgentParams): AgentParams {
  checkOptions(method, options);
  const { radius, speed, priority, fixed, layers, avoids, profile = fallback.profile } = options;
  if (radius !== undefined && !(typeof radius === 'number' && radius >= MIN_RADIUS && radius <= MAX_RADIUS)) {
    throw badNumber(method, 'radius', `a number from ${MIN_RADIUS} to ${MAX_RADIUS}`, radius);
  }
  if (speed !== undefined) checkDistance(method, 'speed', speed, MAX_SPEED);
  if (priority !== undefined) checkFinite(method, 'priority', priority);
  if (fixed !== undefined) checkBoolean(method, 'fixed', fixed);
  if (layers !== undefined) checkInteger(method, 'layers', layers, -(2 ** 31), MAX_UINT32);
  if (avoids !== undefined) checkInteger(method, 'avoids', avoids, -(2 ** 31), MAX_UINT32);
  return {
    radius: radius ?? fallback.radius,
    speed: speed ?? fallback.speed,
    priority: priority ?? fallback.priority,
    fixed: Number(fixed ?? fallback.fixed),
    layers: layers ?? fallback.layers,
    avoids: avoids ?? fallback.avoids,
    profile,
  };
}
