import type { PathGrid } from '../../bindings/index.ts';
import type { PathStatus } from '../../bindings/path/types.ts';
import type { ChatDropReason } from '../protocol/world/batch.ts';
import type { ChatScope } from '../protocol/world/commands.ts';
import type { RetryOptions } from './dialer.ts';
import type { RemoteEntity } from './remote-entity.ts';
import type { Transport } from './transport.ts';

/** `'closed'` before `connect` and after the end. While `'reconnecting'` the view stays as it was. */
export type ClientStatus = 'connecting' | 'open' | 'reconnecting' | 'closed';

/** What a client needs to predict its own entity. The server sends the map. */
export interface PredictionOptions {
  /** The class itself, from `wayfield`. It is passed in so that a client that does not predict loads no kernel. */
  PathGrid: typeof PathGrid;
  /** The same function as in the world's `routes`, if they have one. */
  heightAt?: (x: number, y: number) => number;
}

/** Options of a client. */
export interface ClientOptions {
  /** A `ws:` or `wss:` URL. Give either this or `transport`. */
  url?: string;
  /** Opens links in some other way, such as `zoneTransport`. */
  transport?: Transport;
  /** JSON data for the server's `join` hook, such as a name or a login token. */
  join?: unknown;
  /** `false` makes a lost connection the end. */
  reconnect?: boolean | RetryOptions;
  /** A server that is silent for so long is taken for lost. It sends something each second. Default 10,000. */
  timeoutMs?: number;
  /**
   * The older name of `timeoutMs`. Giving both throws.
   *
   * @deprecated Use `timeoutMs`.
   */
  timeout?: number;
  /**
   * How far behind the newest tick entities are shown, beyond one tick, to absorb jitter. At most 1,000. By default it is
   * 25, and grows up to 250 while the steps of steered or directly moved entities come late.
   */
  delayMs?: number;
  /**
   * The older name of `delayMs`. Giving both throws.
   *
   * @deprecated Use `delayMs`.
   */
  delay?: number;
  /**
   * When an entity leaves the view: as soon as the news is `'received'`, or when `update` has `'drawn'` it up to that
   * moment, so that an arrow is seen to arrive. Default `'received'`.
   */
  leaves?: 'received' | 'drawn';
  /** Moves the player at once, without waiting for the server. The world must have `prediction: true`. */
  prediction?: PredictionOptions;
  /** The local clock. Default `performance.now`. */
  now?(): number;
}

/** A line of chat. Its text is whatever a player typed: show it as text, never as HTML. */
export interface Chat<State = Record<string, unknown>> {
  /** The speaker's id, or undefined for the server. */
  id: number | undefined;
  /** The speaker, if it is in view. */
  from: RemoteEntity<State> | undefined;
  /** Whom it was said to. */
  scope: ChatScope;
  /** True if the server sent it to a list of players. Its scope is then `'all'`: the speaker may be anywhere. */
  isPrivate?: boolean;
  /** As the server's `filterChat` passed it on. */
  text: string;
}

/** A line of the player's own that the server did not pass on. */
export interface DroppedChat {
  /** Whom it was meant for. */
  scope: ChatScope;
  /** As it was given to `say`. */
  text: string;
  /** After `'too-fast'` or `'busy'`, the same line may pass later. */
  reason: ChatDropReason;
}

/** A client's events, with their arguments. Those of a batch come after all of it has been applied. */
export interface ClientEvents<State = Record<string, unknown>> {
  /** The reason comes with `'reconnecting'` and `'closed'`. */
  status: [status: ClientStatus, reason: string | undefined];
  /**
   * The player is in another zone, or in its first. It comes after the old view has left and before the new one enters,
   * so it is the time to change the map.
   */
  zone: [name: string];
  /** An entity came into view, with its pose and all its state. The player's own does too. */
  enter: [entity: RemoteEntity<State>];
  /** After a reconnection every entity leaves, and those in view enter afresh. */
  leave: [entity: RemoteEntity<State>];
  /** A key that was deleted is undefined in `changes`. */
  state: [entity: RemoteEntity<State>, changes: Partial<State>];
  /** `privateState` has changed. A key that was deleted is undefined in `changes`. */
  privateState: [changes: Record<string, unknown>];
  /** From the server's `entity.emit`, when `update` reaches its tick, and at the latest just before the entity leaves. */
  event: [entity: RemoteEntity<State>, name: string, data: unknown];
  /** The entity is already at its new place, without a glide. */
  teleport: [entity: RemoteEntity<State>];
  /** The player's own chats come back too. Lines said while the link was lost come when it resumes. */
  chat: [chat: Chat<State>];
  /** Nobody heard a line from `say`. */
  chatDropped: [chat: DroppedChat];
  /** From the server's `player.send`: once and in order, also across a reconnection that resumes the player. */
  message: [name: string, data: unknown];
  /** So many messages passed the world's `maxResendBytes` while the link was lost. The newer ones follow. */
  messagesLost: [count: number];
  /** The server found no way for `goTo`. */
  noRoute: [status: PathStatus];
  /** The server has put a predicted player so many tiles from where it was expected. */
  correction: [distance: number];
  /** The last event of each batch. */
  batch: [tick: number, bytes: number];
  /** A listener threw, or the server sent something malformed. With no listener, it goes to the console. */
  error: [error: unknown];
}
