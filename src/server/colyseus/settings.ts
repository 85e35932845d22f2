import { checkInteger, checkOptionalFunction, checkOptions } from '../../../common/check.ts';
import { addressOf, checkNamespace, checkZoneName } from '../../protocol/zones.ts';
import { DEFAULT_LIMITS, type Limits, resolveLimits } from '../net/limits.ts';
import { type OriginCheck, resolveOrigins } from '../net/origins.ts';
import type { ZoneOptions } from './types.ts';

/** A zone's options, checked and with their defaults. */
export interface ZoneSettings<State>
  extends Pick<ZoneOptions<State>, 'name' | 'namespace' | 'accept' | 'carry' | 'onReplaced'> {
  address: string;
  transferTimeoutMs: number;
  limits: Limits;
  allowsOrigin: OriginCheck;
}

const MAX_TRANSFER_MS = 600_000;

export function readZoneSettings<State>(method: string, options: ZoneOptions<State>): ZoneSettings<State> {
  checkOptions(method, options);
  const { name, namespace, accept, carry, onReplaced, transferTimeoutMs = 10_000, limits = {}, origins } = options;
  checkZoneName(method, 'name', name);
  checkNamespace(method, namespace);
  checkOptionalFunction(method, 'accept', accept);
  checkOptionalFunction(method, 'carry', carry);
  checkOptionalFunction(method, 'onReplaced', onReplaced);
  checkInteger(method, 'transferTimeoutMs', transferTimeoutMs, 1, MAX_TRANSFER_MS);
  return {
    name,
    namespace,
    address: addressOf(name, namespace),
    accept,
    carry,
    onReplaced,
    transferTimeoutMs,
    limits: resolveLimits(method, limits, DEFAULT_LIMITS),
    allowsOrigin: resolveOrigins(method, origins),
  };
}
