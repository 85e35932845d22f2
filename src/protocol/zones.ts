// What a zone and its clients say to each other through Colyseus, around the world's own messages.

import { outOfRange, wrongType } from '../../common/check.ts';

/** The type of the Colyseus byte messages that carry the world's, in both directions. */
export const WORLD_BYTES = 0;

// A zone sends a client on by closing its socket with one of these codes, and a zone's name as the reason.
/** The player is on its way to that zone. If the client cannot get in there, it should come back. */
export const DEPART_CODE = 4300;
/** The player is in that zone. */
export const FORWARD_CODE = 4301;

/** The reason with which a world that has no `join` hook closes a client whose player it does not have. */
export const NO_LOGINS = 'the world takes no players';

/** The options of a client's join. */
export interface ZoneJoinOptions {
  /** It follows a departure, so a zone that does not expect it must turn it away rather than log it in anew. */
  arriving?: boolean;
  /** The zone that its player went to no longer has it, so it logs in anew and must not be sent there again. */
  returning?: boolean;
}

/** Colyseus puts a room's id in a URL, and a close reason holds 123 bytes. */
const ZONE_NAME = /^[\w-]{1,64}$/;

export function checkZoneName(method: string, name: string, value: string): void {
  if (typeof value === 'string' && ZONE_NAME.test(value)) return;
  throw (typeof value === 'string' ? outOfRange : wrongType)(method, name, '1 to 64 of A-Z, a-z, 0-9, _ and -', value);
}

/** With no hyphen in it, the first hyphen of a room's id ends the namespace, so no two zones share an id. */
const NAMESPACE = /^\w{1,32}$/;

export function checkNamespace(method: string, value: string | undefined): void {
  if (value === undefined || (typeof value === 'string' && NAMESPACE.test(value))) return;
  throw (typeof value === 'string' ? outOfRange : wrongType)(
    method,
    'namespace',
    '1 to 32 of A-Z, a-z, 0-9 and _',
    value,
  );
}

/** What tells a zone from all others on one Redis. Its channels are common to all of its numbered databases. */
export function addressOf(zone: string, namespace: string | undefined): string {
  return namespace === undefined ? zone : `${namespace}.${zone}`;
}

/** A zone's room has a fixed id, so any process can find it, and a client has no need to create one. */
export function roomIdOf(address: string): string {
  return address.includes('.') ? address.replace('.', '_zone-') : `zone-${address}`;
}
