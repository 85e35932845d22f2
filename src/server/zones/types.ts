// The zones of one process, and what those on Colyseus have in common with them.

import type { Point } from '../../../bindings/index.ts';
import type { AnyState, JoinRequest, Player, PlayerOptions, Refusal } from '../world/types.ts';
import type { World } from '../world/world.ts';

/** A player that another zone would like to send, and the point where it would appear. */
export interface Arrival<State = AnyState> extends Point {
  /** The name of the zone that it is in. */
  from: string;
  /** Its entity's state now, which may change before it leaves. */
  state: State;
  /** What the client sent when it first joined. */
  data: unknown;
}

/** A zone's say in a transfer. */
export interface ZoneHooks<State = AnyState, Account = unknown> {
  /** True to take a player from another zone, or else the reason that it is told. By default all are taken. */
  accept?(arrival: Arrival<State>): true | string;
  /**
   * JSON data that travels with a player and that no client sees. It is read as the player leaves, and given to the
   * `join` listeners of the world in which it next appears: the other zone's, or after a failure this one's.
   */
  carry?(player: Player<State, Account>): unknown;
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
  /** The name that it is hosted under. */
  readonly name: string;
  /**
   * Moves a player to a point in another zone, with its state, speed and join data. If that fails, the player is still
   * or again where it was, and its client gets the message `transfer-failed` with `{ zone, reason }`. A call for a
   * player that is already leaving changes nothing, and the client is not told of it.
   */
  transfer(player: Player<State>, zone: string, to: Point): Promise<TransferResult>;
  /**
   * Drops the clients and frees the name. Those on their way out get two seconds to arrive, and are otherwise brought back.
   * The world stays the caller's.
   */
  close(): Promise<void>;
}

/** A zone of `Zones`. Its `transfer` and `close` have done their work by the time that they return. */
export interface LocalZone<State extends object = AnyState, Account = unknown> extends Zone<State> {
  /** The world that it hosts. */
  readonly world: World<State, Account>;
  /**
   * Frees the name, and has every player leave with the reason `'the zone has closed'`. Their clients reconnect and log in
   * anew, so transfer them first if they are to keep their state. The world stays the caller's.
   */
  close(): Promise<void>;
}

/** Options of `Zones.host`. */
export interface LocalZoneOptions<State = AnyState, Account = unknown> extends ZoneHooks<State, Account> {
  /** 1 to 64 of A-Z, a-z, 0-9, _ and -. */
  name: string;
}

/** A new player, and where it starts. */
export interface ZoneLogin<State = AnyState, Account = unknown> extends PlayerOptions<State, Account> {
  /** The name of a hosted zone. */
  zone: string;
}

/** Options of `Zones`. */
export interface ZonesOptions<State = AnyState, Account = unknown> {
  /** Accepts a client into a zone, or refuses it. The worlds' own hooks are not asked. Without it, all are refused. */
  join?(request: JoinRequest): ZoneLogin<State, Account> | Refusal | PromiseLike<ZoneLogin<State, Account> | Refusal>;
  /** For how many milliseconds a link may stay without having joined. Default 10,000. */
  joinTimeoutMs?: number;
}

/** The events of `Zones`, with their arguments. Those about a player come from its world. */
export interface ZonesEvents {
  /** The `join` hook accepted this request, but no player came of it. Undo here what the hook did. */
  abandon: [request: JoinRequest];
  /** The `join` hook, an `accept` hook or a listener threw. With no listener, it goes to the console. */
  error: [error: unknown];
}
