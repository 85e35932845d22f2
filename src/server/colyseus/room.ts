// The Colyseus room of a zone. It only passes on what clients and other zones ask.

import type { AuthContext, Client } from '@colyseus/core';
import { roomIdOf, WORLD_BYTES, type ZoneJoinOptions } from '../../protocol/zones.ts';
import { timerDelay } from '../net/limits.ts';
import type { Session } from '../world/types.ts';
import { colyseus } from './core.ts';
import { ZoneLink } from './link.ts';
import type { Verdict, ZoneCalls } from './peers.ts';
import type { ZoneSettings } from './settings.ts';
import type { ZoneContext } from './types.ts';

export interface RoomHost {
  calls: ZoneCalls;
  /** A successor's room hears the same calls, and the first answer counts. So a fenced room gives none, not even a refusal. */
  whenHeld(): Promise<void>;
  connect(link: ZoneLink, context: ZoneContext, options: ZoneJoinOptions): Session;
  /** For the clients of players who are between this zone and another. */
  seatsOwed(): number;
  /** Is called as the room begins to close. It keeps its clients until a promise that this returns has settled. */
  drain(): Promise<void> | undefined;
  shutDown(): Promise<void>;
}

export interface OpenRoom {
  /** Whether its clients have taken a seat that is owed. */
  isOverbooked(): boolean;
  /** Lists the room with the driver again, if Redis has lost its listing or missed a change to it. */
  relist(): Promise<void>;
  close(): Promise<unknown>;
}

/** Creates the room in this process. The caller must hold the zone's lease. */
export async function openRoom<State>(
  host: RoomHost,
  { name, address, limits, allowsOrigin }: ZoneSettings<State>,
): Promise<OpenRoom> {
  const { CloseCode, ErrorCode, matchMaker, Room, ServerError } = colyseus;
  const id = roomIdOf(address);
  const links = new WeakMap<Client, ZoneLink>();
  let isCreated = false;
  let isClosing = false;

  class ZoneRoom extends Room implements Record<keyof ZoneCalls, unknown> {
    /** Other zones read it. */
    readonly canRevoke = true;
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

    async knock(arrival: string): Promise<true | string> {
      await host.whenHeld();
      if (isClosing) return 'zone-down';
      const isFull = this.hasReachedMaxClients() || this.clients.length + host.seatsOwed() >= limits.maxConnections;
      return isFull ? 'zone-full' : host.calls.knock(arrival);
    }

    async expect(payload: string): Promise<boolean> {
      await host.whenHeld();
      return !isClosing && host.calls.expect(payload);
    }

    async decided(token: string, handoverId: string): Promise<Verdict | undefined> {
      await host.whenHeld();
      return host.calls.decided(token, handoverId);
    }

    async revoke(token: string, handoverId: string): Promise<boolean> {
      await host.whenHeld();
      return host.calls.revoke(token, handoverId);
    }

    override disconnect(closeCode?: number): Promise<unknown> {
      isClosing = true;
      return host.drain()?.then(() => super.disconnect(closeCode)) ?? super.disconnect(closeCode);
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
      const connect = (link: ZoneLink) => host.connect(link, client.userData, options ?? {});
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
  // Colyseus keeps this object up to date.
  const listing = await matchMaker.handleCreateRoom(id, {});
  const room = matchMaker.getLocalRoomById(id);
  if (!room) throw new Error(`hostZone: the Colyseus driver still lists a room for zone ${name}`);
  return {
    isOverbooked: () => room.clients.length + host.seatsOwed() > limits.maxConnections,
    async relist() {
      const stored = await matchMaker.driver.findOne({ roomId: id });
      const isCurrent = stored?.processId === listing.processId && stored.locked === listing.locked;
      if (isClosing || isCurrent) return;
      await matchMaker.driver.persist(listing, !stored);
      await matchMaker.stats.persist();
    },
    close: () => room.disconnect(CloseCode.SERVER_SHUTDOWN),
  };
}
