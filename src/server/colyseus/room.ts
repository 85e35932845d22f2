// The Colyseus room of a zone. It only passes on what clients and other zones ask.

import { type AuthContext, type Client, ErrorCode, matchMaker, Room, ServerError } from '@colyseus/core';
import { roomIdOf, WORLD_BYTES, type ZoneJoinOptions } from '../../protocol/zones.ts';
import { timerDelay } from '../net/limits.ts';
import type { Session } from '../world/types.ts';
import { ZoneLink } from './link.ts';
import type { ZoneSettings } from './settings.ts';
import type { ZoneContext } from './types.ts';

/** What one zone asks of another. Game data goes as JSON text, so that it is known to be sendable beforehand. */
export interface ZoneCalls {
  /** Whether the zone would take an `Arrival`, or else why not. */
  knock(arrival: string): true | string;
  /** Hands over a copy of a `Payload`. Returns false if the zone is closing. */
  expect(payload: string): boolean;
  /** Says that a handover has been decided. */
  decided(token: string, id: string): void;
}

export interface RoomHost {
  calls: ZoneCalls;
  connect(link: ZoneLink, context: ZoneContext, isArriving: boolean): Session;
  shutDown(): Promise<void>;
}

export function callZone<Name extends keyof ZoneCalls>(
  zone: string,
  name: Name,
  ...values: Parameters<ZoneCalls[Name]>
): Promise<ReturnType<ZoneCalls[Name]>> {
  return matchMaker.remoteRoomCall<ZoneCalls>(roomIdOf(zone), name, values);
}

/** Creates the room in this process. The caller must hold the zone's lease. */
export async function openRoom<State>(
  host: RoomHost,
  { name, limits, allowsOrigin }: ZoneSettings<State>,
): Promise<Room> {
  const id = roomIdOf(name);
  const links = new WeakMap<Client, ZoneLink>();
  let isCreated = false;
  let isClosing = false;

  class ZoneRoom extends Room implements ZoneCalls {
    override autoDispose = false;
    override maxClients = limits.maxConnections;
    override seatReservationTimeout = timerDelay(limits.handshakeTimeoutMs) / 1000;

    constructor() {
      // Any client can ask Colyseus to create a room of a defined type.
      if (isCreated)
        throw new ServerError(ErrorCode.APPLICATION_ERROR, `only hostZone creates the room of zone ${name}`);
      isCreated = true;
      super();
    }

    knock(arrival: string): true | string {
      if (isClosing) return 'zone-down';
      return this.hasReachedMaxClients() ? 'zone-full' : host.calls.knock(arrival);
    }

    expect(payload: string): boolean {
      return !isClosing && host.calls.expect(payload);
    }

    decided(token: string, handoverId: string): void {
      host.calls.decided(token, handoverId);
    }

    override disconnect(closeCode?: number): Promise<unknown> {
      isClosing = true;
      return super.disconnect(closeCode);
    }

    override onCreate(): void {
      this.roomId = id;
      this.onMessageBytes(WORLD_BYTES, (client: Client, bytes: Uint8Array) => links.get(client)?.receive(bytes));
    }

    override onAuth(client: Client, _options: unknown, request: AuthContext): true {
      // Colyseus honours a reserved seat in a closing room, which that client would then keep open.
      if (isClosing) throw new ServerError(ErrorCode.APPLICATION_ERROR, 'server-closed');
      const origin = request.headers.get('origin');
      if (origin !== null && !allowsOrigin(origin, request.headers.get('host') ?? undefined)) {
        throw new ServerError(ErrorCode.AUTH_FAILED, 'origin-refused');
      }
      client.userData = { client, request } satisfies ZoneContext;
      return true;
    }

    override onJoin(client: Client, options: ZoneJoinOptions | null): void {
      const connect = (link: ZoneLink) => host.connect(link, client.userData, options?.arriving === true);
      links.set(client, new ZoneLink(client, limits, connect));
    }

    override onLeave(client: Client): void {
      links.get(client)?.lose();
    }

    override onDispose(): Promise<void> {
      return host.shutDown();
    }
  }

  matchMaker.defineRoomType(id, ZoneRoom);
  await matchMaker.handleCreateRoom(id, {});
  const room = matchMaker.getLocalRoomById(id);
  if (!room) throw new Error(`hostZone: the Colyseus driver still lists a room for zone ${name}`);
  return room;
}
