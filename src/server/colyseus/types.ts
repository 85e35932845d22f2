import type { AuthContext, Client } from '@colyseus/core';
import type { Point } from '../../../bindings/index.ts';
import type { Limits } from '../net/limits.ts';
import type { Origins } from '../net/origins.ts';
import type { AnyState, Player } from '../world/types.ts';

/** A player that another zone would like to send, and the point where it would appear. */
export interface Arrival<State = AnyState> extends Point {
  /** The name of the zone that it is in. */
  from: string;
  /** Its entity's state now, which may change before it leaves. */
  state: State;
  /** What the client sent when it first joined. */
  data: unknown;
}

/** Options of `hostZone`. */
export interface ZoneOptions<State = AnyState> {
  /** 1 to 64 of A-Z, a-z, 0-9, _ and -. */
  name: string;
  /**
   * Keeps deployments that share a Redis apart: a zone knows only the zones of its own namespace. Give `zoneTransport` the
   * same one. 1 to 32 of A-Z, a-z, 0-9 and _. By default there is none.
   */
  namespace?: string;
  /** True to take a player from another zone, or else the reason that it is told. By default all are taken. */
  accept?(arrival: Arrival<State>): true | string;
  /**
   * JSON data that travels with a player and that no client sees. It is read as the player leaves, and given to the
   * `join` listeners of the world in which it next appears: the other zone's, or after a failure this one's.
   */
  carry?(player: Player<State>): unknown;
  /** How long a client has to reach the other zone before its player is brought back. Default 10,000. */
  transferTimeoutMs?: number;
  /** As for `createServer`. The Colyseus transport's own `maxPayload` applies first. */
  limits?: Partial<Limits>;
  /** As for `createServer`. */
  origins?: Origins;
}

/** The `context` of a zone's joins and players. */
export interface ZoneContext {
  /** The Colyseus client of this link. A reconnection brings a new one. */
  readonly client: Client;
  /** The headers, address and Colyseus auth token of the client's WebSocket request. */
  readonly request: AuthContext;
}

/** Why a player was not moved. The other zone's `accept` may give any other text. */
export type TransferFailure = 'zone-down' | 'zone-full' | 'not-arrived' | 'not-connected' | 'already-leaving';

/** A transfer that succeeded. */
interface Moved {
  /** The other zone has the player. */
  moved: true;
}

/** A transfer that failed. */
interface NotMoved {
  /** The player is still, or again, in this zone. */
  moved: false;
  /** A `TransferFailure`, or what the other zone's `accept` said. */
  reason: TransferFailure | (string & {});
}

/** How a transfer ended. */
export type TransferResult = Moved | NotMoved;

/** A world that this process hosts under a name. */
export interface Zone<State = AnyState> {
  /** As given to `hostZone`. */
  readonly name: string;
  /**
   * Moves a player to a point in another zone, with its state, speed and join data. If that fails, the player is still
   * or again where it was, and its client gets the message `transfer-failed` with `{ zone, reason }`. A call for a
   * player that is already leaving changes nothing, and the client is not told of it.
   */
  transfer(player: Player<State>, zone: string, to: Point): Promise<TransferResult>;
  /** Drops the clients, brings back those on their way out, and frees the name. The world stays the caller's. */
  close(): Promise<void>;
}
