import { type MovementProfile, PathGrid } from '../../../bindings/index.ts';
import {
  badNumber,
  checkBoolean,
  checkCount,
  checkDistance,
  checkFunction,
  checkOptionalFunction,
  checkOptions,
  checkOrder,
  MAX_COORDINATE,
  outOfRange,
  wrongType,
} from '../../../common/check.ts';
import { readMilliseconds } from '../../../common/durations.ts';
import { isPlain } from '../../protocol/world/json.ts';
import { checkProfile, copyRouteOptions } from './arguments.ts';
import type { WorldOptions } from './types.ts';

type Hook = 'join' | 'allowMove' | 'allowChase' | 'filterChat';
type DeprecatedName = 'reconnectGrace' | 'joinTimeout';

/** A world's options, checked and with their defaults. */
export type Settings<State> = Required<Omit<WorldOptions<State>, Hook | DeprecatedName | 'profiles' | 'sight'>> &
  Pick<WorldOptions<State>, Hook | 'sight'> & { profiles: ReadonlyMap<string, MovementProfile> };

const MAX_TICK_RATE = 1000;
const MAX_INPUT_DELAY_MS = 500;

function readProfiles(
  method: string,
  { grid, profiles = {} }: Pick<WorldOptions, 'grid' | 'profiles'>,
): Map<string, MovementProfile> {
  checkOptions(method, profiles, 'profiles');
  if (!isPlain(profiles)) throw wrongType(method, 'profiles', 'a plain object', profiles);
  for (const profile of Object.values(profiles)) checkProfile(method, grid, profile);
  return new Map(Object.entries(profiles));
}

function checked(random: () => number): () => number {
  return () => {
    const value = random();
    if (typeof value === 'number' && value >= 0 && value <= 1) return value;
    throw badNumber('World', 'the result of random', 'a number from 0 to 1', value);
  };
}

export function readSettings<State>(method: string, options: WorldOptions<State>): Settings<State> {
  checkOptions(method, options);
  const { grid, tickRate = 20, range = 24, searchBudget = 50_000, routes = {}, join, allowMove, filterChat } = options;
  const { maxChatLength = 1000, maxChatsPerSecond = 4 } = options;
  const { maxChatBytesPerSecond = 4_194_304, maxResendBytes = 262_144, hideRoutes = false } = options;
  if (!(grid instanceof PathGrid)) throw wrongType(method, 'grid', 'a PathGrid', grid);
  if (!(typeof tickRate === 'number' && tickRate >= 1 && tickRate <= MAX_TICK_RATE)) {
    throw badNumber(method, 'tickRate', `a number from 1 to ${MAX_TICK_RATE}`, tickRate);
  }
  checkDistance(method, 'range', range, MAX_COORDINATE / 2);
  const { leaveRange = range + range / 10 } = options;
  checkDistance(method, 'leaveRange', leaveRange, MAX_COORDINATE);
  checkOrder(method, 'range', range, 'leaveRange', leaveRange);
  checkOptions(method, routes, 'routes');
  checkCount(method, 'searchBudget', searchBudget);
  if (searchBudget === 0) throw outOfRange(method, 'searchBudget', 'at least 1', searchBudget);
  checkBoolean(method, 'hideRoutes', hideRoutes);
  const limits = { maxResendBytes, maxChatLength, maxChatsPerSecond, maxChatBytesPerSecond };
  for (const [name, limit] of Object.entries(limits)) checkDistance(method, name, limit);
  const { allowChase, sight, random = Math.random } = options;
  checkFunction(method, 'random', random);
  const hooks = { join, allowMove, allowChase, filterChat };
  for (const [name, hook] of Object.entries(hooks)) checkOptionalFunction(method, name, hook);
  // Rules that were written for clicks may not hold a player who steers.
  const { steering = !allowMove && !routes.avoid, prediction = false, inputDelayMs = 100 } = options;
  checkBoolean(method, 'steering', steering);
  checkBoolean(method, 'prediction', prediction);
  checkDistance(method, 'inputDelayMs', inputDelayMs, MAX_INPUT_DELAY_MS);
  return {
    steering,
    prediction,
    inputDelayMs,
    grid,
    sight,
    random: checked(random),
    tickRate,
    range,
    leaveRange,
    searchBudget,
    hideRoutes,
    routes: copyRouteOptions(method, grid, routes),
    profiles: readProfiles(method, options),
    reconnectGraceMs: readMilliseconds(method, options, 'reconnectGraceMs') ?? 10_000,
    joinTimeoutMs: readMilliseconds(method, options, 'joinTimeoutMs') ?? 10_000,
    ...limits,
    ...hooks,
  };
}
