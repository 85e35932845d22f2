import { badNumber, checkChoice, checkOptions } from '../../../common/check.ts';

/** What one client may cost. Each is a positive integer, or Infinity for no limit. */
export interface Limits {
  /** The largest body that a client may send. Default 65,536. */
  maxBodyBytes: number;
  /** Sustained; four seconds' worth may come at once. Unknown ids and WebSocket pings count. Default 1,000. */
  maxMessagesPerSecond: number;
  /** Sustained, headers included; four seconds' worth and one frame may come at once. Default 131,072. */
  maxBytesPerSecond: number;
  /** Open connections on all transports together. As many again may be in their HTTP upgrade. Default 12,000. */
  maxConnections: number;
  /** Bytes queued for a client beyond what the operating system has taken, its largest frame apart. Default 4,194,304. */
  maxUnsentBytes: number;
  /** How long a client may go without completing a frame. Default 600,000. */
  idleTimeoutMs: number;
  /** How long a client of `wsPort` may take over its HTTP upgrade. Default 10,000. */
  handshakeTimeoutMs: number;
  /** How long a closed connection may take to receive what was sent to it. Default 2,000. */
  closeTimeoutMs: number;
}

// One client's burst, relayed to the others, must stay well under `maxUnsentBytes`, or its flood would close them.
export const DEFAULT_LIMITS: Readonly<Limits> = {
  maxBodyBytes: 65_536,
  maxMessagesPerSecond: 1_000,
  maxBytesPerSecond: 131_072,
  maxConnections: 12_000,
  maxUnsentBytes: 4_194_304,
  idleTimeoutMs: 600_000,
  handshakeTimeoutMs: 10_000,
  closeTimeoutMs: 2_000,
};

export function checkLimit(method: string, name: string, value: number): void {
  if (!((Number.isInteger(value) || value === Infinity) && value > 0)) {
    throw badNumber(method, name, 'an integer of 1 or more, or Infinity', value);
  }
}

export function resolveLimits(method: string, given: Partial<Limits>, defaults: Readonly<Limits>): Limits {
  checkOptions(method, given, 'limits');
  const limits = { ...defaults };
  const names = Object.keys(defaults) as (keyof Limits)[];
  // A misspelt limit would otherwise silently not apply.
  for (const name of Object.keys(given)) checkChoice(method, 'a key of limits', name, names);
  for (const name of names) {
    const value = given[name];
    if (value === undefined) continue;
    checkLimit(method, `limits.${name}`, value);
    limits[name] = value;
  }
  return limits;
}

/** Node fires a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** A limit as a timer's delay. */
export function timerDelay(milliseconds: number): number {
  return Math.min(milliseconds, MAX_TIMER_MS);
}
