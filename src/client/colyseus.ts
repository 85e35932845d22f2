import { checkOptions, wrongType } from '../../common/check.ts';
import { decodeBatch } from '../protocol/world/batch.ts';
import {
  addressOf,
  checkNamespace,
  checkZoneName,
  DEPART_CODE,
  FORWARD_CODE,
  NO_LOGINS,
  roomIdOf,
  WORLD_BYTES,
  type ZoneJoinOptions,
} from '../protocol/zones.ts';
import type { Transport } from './transport.ts';

/** The part of the Colyseus SDK's `Room` that the transport uses. */
export interface ColyseusRoom {
  /** The transport turns it off, and reconnects by itself. */
  reconnection: { enabled: boolean };
  /** Listens for the messages of one type. */
  onMessage(type: number, listener: (bytes: Uint8Array) => void): unknown;
  /** Listens for the socket's close. */
  onLeave(listener: (code: number, reason?: string) => void): unknown;
  /** Sends one message. */
  sendBytes(type: number, bytes: Uint8Array): void;
  /** Closes the socket. */
  leave(consented: boolean): unknown;
}

/** The part of the Colyseus SDK's `Client` that the transport uses. */
export interface ColyseusClient {
  /** Joins a zone's room. It rejects if the zone is down or full. */
  joinById(roomId: string, options: ZoneJoinOptions): Promise<ColyseusRoom>;
}

/** A transport for one `WorldClient`. */
export interface ZoneTransport extends Transport {
  /** The zone that the player is in. It changes before the client announces the new view. */
  readonly zone: string;
}

/** Options of `zoneTransport`. */
export interface ZoneTransportOptions {
  /** As given to `hostZone`. */
  namespace?: string;
}

/** A refusal is a batch of one short record, so a longer batch need not be decoded twice. */
const MAX_REFUSAL_BYTES = 64;

function saysNoLogins(bytes: Uint8Array): boolean {
  if (bytes.length > MAX_REFUSAL_BYTES) return false;
  try {
    return decodeBatch(bytes).records.some((record) => record.type === 'close' && record.reason === NO_LOGINS);
  } catch {
    // The client reports it.
    return false;
  }
}

/**
 * Connects to a zone through the game's own Colyseus `Client`, follows the player from zone to zone, and reconnects to
 * the one that it is in. To a `WorldClient` a transfer is a reconnection, so its `reconnect` option must stay on. If a
 * zone with no `join` hook no longer has the player, as after a restart, the client logs in anew at `firstZone`.
 */
export function zoneTransport(
  colyseus: ColyseusClient,
  firstZone: string,
  options: ZoneTransportOptions = {},
): ZoneTransport {
  if (typeof colyseus?.joinById !== 'function')
    throw wrongType('zoneTransport', 'colyseus', 'a Colyseus Client', colyseus);
  checkZoneName('zoneTransport', 'firstZone', firstZone);
  checkOptions('zoneTransport', options);
  const { namespace } = options;
  checkNamespace('zoneTransport', namespace);
  let zone = firstZone;
  let isReturning = false;
  /** Either end of a transfer can settle it and either may be down, so they are tried in turn. */
  let departure: { to: string; tries: number } | undefined;

  /** The zone tried has lost the player, and logs nobody in. */
  const fallBack = (tried: string): void => {
    // The zone that it was leaving for may still have it.
    const next = departure?.to === tried ? undefined : departure?.to;
    [zone, departure, isReturning] = [next ?? firstZone, undefined, next === undefined];
  };

  const open: Transport = async (listener) => {
    const destination = departure && departure.tries++ % 2 === 0 ? departure.to : undefined;
    const tried = destination ?? zone;
    const join: ZoneJoinOptions = { arriving: destination !== undefined, ...(isReturning && { returning: true }) };
    const room = await colyseus.joinById(roomIdOf(addressOf(tried, namespace)), join);
    let isWanted = true;
    let isFirstBatch = true;
    const close = (): void => {
      if (isWanted) room.leave(false);
      isWanted = false;
    };
    // The SDK would resume the room, but only a new link makes the world send the whole view.
    room.reconnection.enabled = false;
    room.onMessage(WORLD_BYTES, (bytes) => {
      if (!isWanted) return;
      if (isFirstBatch && tried !== firstZone && saysNoLogins(bytes)) {
        fallBack(tried);
        close();
        listener.closed(`going to zone ${zone}`);
        return;
      }
      zone = tried;
      departure = undefined;
      isReturning = false;
      isFirstBatch = false;
      listener.receive(bytes);
    });
    room.onLeave((code, reason = '') => {
      if (!isWanted) return;
      isWanted = false;
      if (code === DEPART_CODE) departure = { to: reason, tries: 0 };
      if (code === FORWARD_CODE) [zone, departure] = [reason, undefined];
      // Two zones that disagree can forward a client to and fro, so only a departure spares it the pause.
      if (code === DEPART_CODE || code === FORWARD_CODE)
        listener.closed(`going to zone ${reason}`, code === DEPART_CODE);
      else listener.closed(reason || undefined);
    });
    return { send: (bytes) => room.sendBytes(WORLD_BYTES, bytes), close };
  };
  return Object.defineProperty(open, 'zone', { get: () => zone }) as ZoneTransport;
}
