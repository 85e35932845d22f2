// What two zones tell each other of a player, which docs/protocol.md describes. Their processes may run different
// releases, so it has a version.

import type { Point } from '../../../bindings/index.ts';
import { toJsonText } from '../../protocol/world/json.ts';
import type { Lobby } from '../world/lobby.ts';
import type { Admission, Player } from '../world/types.ts';
import { admissionOf } from '../zones/transfer.ts';
import type { ZoneHooks } from '../zones/types.ts';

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

/** All that goes along with a player. It calls `carry`, and throws unless the result is JSON. */
export function pack<State>(
  method: string,
  lobby: Lobby<State>,
  { carry }: ZoneHooks<State>,
  player: Player<State>,
): Admission<State> {
  const carried = carry?.(player);
  toJsonText(method, 'the result of carry', carried);
  return admissionOf(lobby, player, carried);
}

/** The text of an `Arrival`, a `Payload` or an offer to a successor. */
export function encodePayload(contents: object): string {
  return JSON.stringify({ version: HANDOVER_VERSION, ...contents });
}

/** Throws for a version that this release does not read. */
export function decodePayload<Contents>(text: string): Contents {
  const { version, ...contents } = JSON.parse(text);
  if (version === HANDOVER_VERSION) return contents;
  throw new RangeError(`hostZone: another zone sent a handover of version ${version}, not ${HANDOVER_VERSION}`);
}
