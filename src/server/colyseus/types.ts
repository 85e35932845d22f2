import type { AuthContext, Client } from '@colyseus/core';
import type { Limits } from '../net/limits.ts';
import type { Origins } from '../net/origins.ts';
import type { AnyState } from '../world/types.ts';
import type { ZoneHooks } from '../zones/types.ts';

/** Options of `hostZone`. */
export interface ZoneOptions<State = AnyState, Account = unknown> extends ZoneHooks<State, Account> {
  /** 1 to 64 of A-Z, a-z, 0-9, _ and -. */
  name: string;
  /**
   * Keeps deployments that share a Redis apart: a zone knows only the zones of its own namespace. Give `zoneTransport` the
   * same one. 1 to 32 of A-Z, a-z, 0-9 and _. By default there is none.
   */
  namespace?: string;
  /** How long a client has to reach the other zone before its player is brought back. Default 10,000. */
  transferTimeoutMs?: number;
  /**
   * Is called if this process was cut off from Redis and another took the name. By then the players have been sent on to
   * that host and the zone has closed, so dispose of the world here.
   */
  onReplaced?(): void;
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
