// Checks the options of the behaviours, and fills in their defaults.

import type { Point } from '../../../../bindings/index.ts';
import { checkChoice, checkDistance, checkObject, checkOptions, checkOrder } from '../../../../common/check.ts';
import { DEFAULT_DISTANCE, DEFAULT_RANGE, GIVE_UP_FACTOR } from '../../../movement/pursuit.ts';
import { DEFAULT_REST, DEFAULT_WANDER_RADIUS, Wandering } from '../../../movement/wandering.ts';
import { checkPosition, MAX_POSITION, readOther } from '../arguments.ts';
import type { EntityCore } from '../entity-core.ts';
import type { Space } from '../space.ts';
import type { Entity } from '../types.ts';
import { type Chase, type Following, TARGET_KINDS } from './behaviours.ts';
import type { ChaseOptions, FollowLeaderOptions, WanderOptions } from './types.ts';

export function readChase<State>(
  method: string,
  space: Space<State>,
  self: EntityCore<State>,
  options: ChaseOptions<Entity<State>>,
): Chase<EntityCore<State>> {
  checkOptions(method, options);
  const { target, range = target === undefined ? DEFAULT_RANGE : undefined } = options;
  if (range !== undefined) checkDistance(method, 'range', range);
  const { among = 'players', reach = DEFAULT_DISTANCE, giveUpRange = GIVE_UP_FACTOR * (range ?? Infinity) } = options;
  checkChoice(method, 'among', among, TARGET_KINDS);
  checkDistance(method, 'reach', reach, MAX_POSITION);
  checkDistance(method, 'giveUpRange', giveUpRange);
  if (range !== undefined) checkOrder(method, 'range', range, 'giveUpRange', giveUpRange);
  const core = target === undefined ? undefined : readOther(method, 'target', space, self, target);
  return { target: core, range, among, reach, giveUpRange };
}

export function readFollowing<State>(
  method: string,
  leader: EntityCore<State>,
  options: FollowLeaderOptions,
): Following<EntityCore<State>> {
  checkOptions(method, options);
  const { distance = DEFAULT_DISTANCE } = options;
  checkDistance(method, 'distance', distance, MAX_POSITION);
  return { leader, distance };
}

export function readWandering(method: string, here: Point, options: WanderOptions, random: () => number): Wandering {
  checkOptions(method, options);
  const { home = here, radius = DEFAULT_WANDER_RADIUS, rest = DEFAULT_REST } = options;
  checkObject(method, 'home', home);
  const { x, y } = home;
  checkPosition(method, 'home.x', x);
  checkPosition(method, 'home.y', y);
  checkDistance(method, 'radius', radius, MAX_POSITION);
  checkDistance(method, 'rest', rest, MAX_POSITION);
  return new Wandering({ x, y }, radius, rest, random);
}
