// What two zones tell each other of a player, which docs/protocol.md describes. Their processes may run different
// releases, so it has a version.

import type { Point } from '../../../bindings/index.ts';
import type { Admission } from '../world/types.ts';

const HANDOVER_VERSION = 1;

/** A player on its way. */
export interface Payload<State> {
  /** The handover's. */
  id: string;
  from: string;
  to: Point;
  timeoutMs: number;
  /** As it was when it left. */
  player: Admission<State>;
}

/** The text of an `Arrival` or a `Payload`. */
export function encodePayload(contents: object): string {
  return JSON.stringify({ version: HANDOVER_VERSION, ...contents });
}

/** Throws for a version that this release does not read. */
export function decodePayload<Contents>(text: string): Contents {
  const { version, ...contents } = JSON.parse(text);
  if (version === HANDOVER_VERSION) return contents;
  throw new RangeError(`hostZone: another zone sent a handover of version ${version}, not ${HANDOVER_VERSION}`);
}
