import type {
  AoiEntityOptions,
  MovementProfile,
  PathGrid,
  PathStatus,
  Point,
  Route,
  RouteOptions,
  SightGrid,
} from '../../../bindings/index.ts';
import type { LinkCrossing } from '../../movement/crossing.ts';
import type { ChatScope } from '../../protocol/world/commands.ts';
import type { BodyOptions } from './bodies/types.ts';
import type { ChaseOptions, FollowLeaderOptions, WanderOptions } from './monsters/types.ts';

/** An entity's state unless the game names its own type: keys with JSON values. */
export type AnyState = Record<string, unknown>;

/** How an entity sees and is seen; see `AoiGrid`. Only players watch, but an NPC lends its sight to its `team`. */
export type SightOptions = Omit<AoiEntityOptions, 'watches'>;

/** Keeps a query to one instance. */
export interface InstanceOptions {
  /** Default: all of them. */
  instance?: number;
}

/** A new entity. */
export interface SpawnOptions<State> extends Point {
  /** In tiles a second. Default 4. */
  speed?: number;
  /** Its kind of unit, made by the world's grid. Default: what the world's `routes` say. */
  profile?: MovementProfile;
  /** What its watchers are told of it: keys with JSON values. */
  state?: State;
  /** Default: the world's ranges, and seen by all. */
  sight?: SightOptions;
  /** Default: none, so it passes through the others. */
  body?: BodyOptions;
  /** As for `Entity.face`. */
  facing?: Point;
  /** Default: the world's `hideRoutes`. */
  hidesRoute?: boolean;
}

/** A new player and its entity. */
export interface PlayerOptions<State, Account = unknown> extends SpawnOptions<State> {
  /** What only its own client is told: keys with JSON values. */
  privateState?: AnyState;
  /** Becomes the player's `account`. */
  account?: Account;
}

/** Who speaks a line of the game's chat, and who hears it. */
export interface SayOptions<State = AnyState> {
  /** Default: the server. */
  from?: Entity<State>;
  /** Default: `'nearby'` with a speaker, and otherwise `'all'`. */
  scope?: ChatScope;
  /** In place of a scope: only these players hear it, wherever they are. One that has left is skipped. */
  to?: readonly Player<State>[];
}

/** A thing in a world. Once it is removed it can still be read, and any change throws. */
export interface Entity<State = AnyState, Account = unknown> {
  /** From 1, and not reused. */
  readonly id: number;
  /** In tiles, at this tick. */
  readonly x: number;
  /** In tiles, at this tick. */
  readonly y: number;
  /** In tiles a second. A change holds at once, also on the way. */
  speed: number;
  /**
   * Its kind of unit, for its player's clicks and for every `goTo` that gives no `size` or `profile`. With one, x and y
   * are its centre. After a change, such an order that is under way is planned again.
   */
  profile: MovementProfile | undefined;
  /** Whether other players get its position in each tick instead of its route. Default: the world's `hideRoutes`. */
  hidesRoute: boolean;
  /** Its circle, which keeps it apart from the other bodies in its instance. Without one it passes through them. */
  get body(): Readonly<Required<BodyOptions>> | undefined;
  set body(body: BodyOptions | undefined);
  /** As its `sight` has it. Default 0. */
  readonly instance: number;
  /** Whom it is chasing, or else following. */
  readonly target: Entity<State, Account> | undefined;
  /** Whether `target` was in reach once everyone had moved in this tick. */
  readonly isInReach: boolean;
  /** The unit vector that `face` gave it, until it next sets out or is moved. */
  readonly facing: Readonly<Point> | undefined;
  /** A frozen copy. Change it with `setState`. */
  readonly state: Readonly<State>;
  /** The route that it is following, as far as the next link. For a moment that may be a short one, onto a new route or out of a wall. */
  readonly route: Route | undefined;
  /** Whether it is following a route, waiting for one, being steered, or closing in with a pack. */
  readonly isMoving: boolean;
  /** True after `remove`, after its player has left, and after the world is disposed of. */
  readonly isRemoved: boolean;
  /** Who commands it, unless it is an NPC. */
  readonly player: Player<State, Account> | undefined;
  /** Sets the keys given, and deletes those given as undefined. Watchers are told of the ones that differ. */
  setState(changes: Partial<State>): void;
  /** Sends a one-off event with JSON data to its watchers, even if it is removed in this tick. It is not kept. */
  emit(name: string, data?: unknown): void;
  /** Makes it face along a vector while it stands, until it next sets out or is moved. `{ x: 0, y: 0 }` changes nothing. */
  face(direction: Point): void;
  /** Changes the options given, from the next batch on. Throws if `range` would pass a `leaveRange` given for it. */
  setSight(sight: SightOptions): void;
  /**
   * Walks to a point, and keeps to its old route until the new one is found. Repeating an order costs no search. It ends
   * in an `arrive` or a `noRoute` event, unless replaced. A `size` or a `profile` in the options replaces both defaults.
   */
  goTo(to: Point, options?: RouteOptions): void;
  /**
   * Moves in a direction, sliding along walls, until another order. A direction of length 1 or more is full speed, and a
   * shorter one is slower. (0, 0) ends the steering, and leaves a walk alone.
   */
  steer(direction: Point): void;
  /** Follows a route from its start, whatever is on the map. It ends in an `arrive` event, unless replaced. */
  follow(route: Route): void;
  /**
   * Keeps near a leader whenever it has nobody to chase, with `reach`, `lose` and `noRoute` events as for `chase`. It waits
   * for a leader that is in another instance.
   */
  follow(leader: Entity<State>, options?: FollowLeaderOptions): void;
  /**
   * Goes after a target, or after the nearest player in range, and halts once that is in reach. It comes before `follow` and
   * `wander`. All three last until `stop`, `goTo`, `steer` or `follow(route)`, and a second call replaces the options.
   */
  chase(options?: ChaseOptions<Entity<State>>): void;
  /** Walks to random points round its home whenever it has nothing else to do. Those walks end in no event. */
  wander(options?: WanderOptions): void;
  /** Stops, gives up any route that it was waiting for, and no longer chases, follows or wanders. */
  stop(): void;
  /** Puts it at a point, rounded to 32-bit floats, whatever is on the map. Clients glide there over one tick. */
  moveTo(x: number, y: number): void;
  /** Puts it at a point, whatever is on the map. Clients snap there. */
  teleport(x: number, y: number): void;
  /** Also kicks its player. A second call does nothing. */
  remove(): void;
}

/** A client that has joined. It outlives a lost connection by the world's `reconnectGraceMs`. */
export interface Player<State = AnyState, Account = unknown> {
  /** The one that it commands. It is removed when the player leaves. */
  readonly entity: Entity<State, Account>;
  /** What the client sent with its join. It is whatever the client chose. */
  readonly data: unknown;
  /**
   * The game's own object, as the `join` hook gave it. No client sees it, and it follows the player to the other worlds of
   * this process. After a restore or a transfer on Colyseus it is undefined, until a `join` listener sets it.
   */
  account: Account;
  /** The secret by which its client resumes. Whoever has it can take the player over. */
  readonly token: string;
  /** What `World.connect` was given for its latest link. */
  readonly context: unknown;
  /** False while its link is lost, before an admitted player's first link, and once it has left. */
  readonly isConnected: boolean;
  /** What only its own client is told. A frozen copy, which can still be read after the player has left. */
  readonly privateState: Readonly<AnyState>;
  /** Sets the keys given, and deletes those given as undefined. Its client gets all keys again after a reconnection. */
  setPrivateState(changes: AnyState): void;
  /**
   * True after a transfer, for as long as its client is known to be still showing the former world. Its move commands are
   * dropped meanwhile. Its messages are delivered, so ignore those that name a place or an entity.
   */
  readonly isArriving: boolean;
  /** Sends JSON data with the next batch. Across a lost link it arrives once and in order, within `maxResendBytes`. */
  send(name: string, data?: unknown): void;
  /** Shows it an entity of its instance at any distance, whatever hides that, until either is removed. Its team does not share this. */
  reveal(entity: Entity<State>): void;
  /** Undoes `reveal`. Both do nothing with an entity that has been removed. */
  unreveal(entity: Entity<State>): void;
  /** Removes the player and closes its link. The client is told the reason, and does not reconnect. A second call does nothing. */
  kick(reason: string): void;
  /** Removes the player, but leaves its link open. `admit` on any world of this process takes it over within a minute. */
  release(): void;
}

/** What a transport gives the world for each client. It must deliver messages whole and in order. */
export interface Link {
  /** The bytes are the link's to keep, unless it `copies`. If it throws, the link is closed and counts as lost. */
  send(bytes: Uint8Array): void;
  /** True if `send` is done with the bytes when it returns. It then gets a view of a buffer that is used again. */
  readonly copies?: boolean;
  /** Hangs up. The world sends nothing more. */
  close(reason: string): void;
}

/** What the world gives a transport for each client. */
export interface Session {
  /** Takes one message. One that is malformed or out of turn is dropped; what is no `Uint8Array` throws. */
  receive(bytes: Uint8Array): void;
  /** Says that the link is lost. A second call does nothing. */
  close(): void;
}

/** A client that asks to join. */
export interface JoinRequest {
  /** What the client sent, such as a name or a login token. Check it. */
  data: unknown;
  /** What `World.connect` was given: for `serveWorld`, the `Connection`. */
  context: unknown;
}

/** A `join` hook's no. */
export interface Refusal {
  /** The client's `connect` rejects with this text. */
  refuse: string;
}

/** The player's entity, or the reason that the client is told. */
export type JoinAnswer<State, Account = unknown> = PlayerOptions<State, Account> | Refusal;

/** A player that comes from another world. */
export interface Admission<State = AnyState, Account = unknown> extends PlayerOptions<State, Account> {
  /** Its token there, which its client will present here. */
  token: string;
  /** Becomes the player's `data`. */
  data?: unknown;
  /** Goes to the `join` listeners. */
  carried?: unknown;
}

/** Options of a world. Distances are in tiles. */
export interface WorldOptions<State = AnyState, Account = unknown> {
  /** The map. It stays the caller's, to edit at any time and to dispose of after the world. */
  grid: PathGrid;
  /** Ticks a second. Default 20. */
  tickRate?: number;
  /** How far a player sees. Default 24. */
  range?: number;
  /** How far a player keeps seeing what is already in view. Default: a tenth more than `range`. */
  leaveRange?: number;
  /** Walls that block sight, tile for tile with `grid` and alike in every instance. It stays the caller's, to edit at any time. */
  sight?: SightGrid;
  /** From 0 to below 1, for `wander`. Default `Math.random`; a seeded one makes a run repeat. */
  random?(): number;
  /**
   * The work that all searches together may do in a tick, in expansions. Smoothing counts as 32 for each point of a
   * route. Default 50,000.
   */
  searchBudget?: number;
  /** The defaults of every `goTo`. A client's also has `closest`, unless this says otherwise. */
  routes?: RouteOptions;
  /** The default of each entity's `hidesRoute`, for a game in which nobody may learn where others are going. */
  hideRoutes?: boolean;
  /** Names for profiles of the grid. A save holds the name, so it needs one for each profile that is in use. */
  profiles?: Readonly<Record<string, MovementProfile>>;
  /** Whether clients may `steer`. Default true, unless there is an `allowMove` or `routes` has an `avoid`. */
  steering?: boolean;
  /** Whether clients may predict. Any client that asks is then sent the whole grid, and its edits. Default false. */
  prediction?: boolean;
  /** For how many milliseconds a predicting client's inputs are held back, to absorb jitter. At most 500. Default 100. */
  inputDelayMs?: number;
  /** For how many milliseconds a player whose link is lost stays, and may resume. It is counted in ticks. Default 10,000. */
  reconnectGraceMs?: number;
  /**
   * The older name of `reconnectGraceMs`. Giving both throws.
   *
   * @deprecated Use `reconnectGraceMs`.
   */
  reconnectGrace?: number;
  /** For how many milliseconds a link may stay without having joined. It is counted in ticks. Default 10,000. */
  joinTimeoutMs?: number;
  /**
   * The older name of `joinTimeoutMs`. Giving both throws.
   *
   * @deprecated Use `joinTimeoutMs`.
   */
  joinTimeout?: number;
  /** The bytes of a player's newest messages and chat that are kept until its client has them. Default 262,144. */
  maxResendBytes?: number;
  /** A client's chat of more UTF-16 code units is dropped. Default 1,000. */
  maxChatLength?: number;
  /** A client's chats beyond this rate, or a burst of five seconds' worth, are dropped. Default 4. */
  maxChatsPerSecond?: number;
  /**
   * What all clients' chats together may make the world send: a line's bytes count once for each hearer. Two seconds'
   * worth may come at once. Half is split evenly among the players, so a flood cannot silence them. Default 4,194,304.
   */
  maxChatBytesPerSecond?: number;
  /** Accepts or refuses a client. Without it, or if it throws, the client is refused. */
  join?(request: JoinRequest): JoinAnswer<State, Account> | PromiseLike<JoinAnswer<State, Account>>;
  /**
   * Whether a client may send its entity to a point, or with no point stop it. By default it may. While a client steers,
   * it is asked about each step, with the point where the step ends and the `direction`.
   */
  allowMove?(player: Player<State, Account>, to: Point | undefined, direction?: Point): boolean;
  /** Whether a chase with a `range` may pick a target, or keep it. It is asked four times a second. By default it may. */
  allowChase?(chaser: Entity<State, Account>, target: Entity<State, Account>): boolean;
  /** The text to pass on for a client's chat, or undefined to drop it. */
  filterChat?(player: Player<State, Account>, text: string, scope: ChatScope): string | undefined;
}

/** A world's events, with their arguments. */
export interface WorldEvents<State = AnyState, Account = unknown> {
  /** The game's turn in each tick: entities have moved, and what it changes goes out in this tick's batches. */
  tick: [tick: number];
  /** A tick is complete and its batches are sent. It took so long, listeners included. */
  stepped: [milliseconds: number];
  /** A player from a transfer, `admit` or `restore` comes with what it carried, and may not be connected yet. */
  join: [player: Player<State, Account>, carried?: unknown];
  /**
   * The `join` hook accepted this request, but no player came of it: the link had ended by then, or the answer was not
   * valid. Undo here what the hook did.
   */
  abandon: [request: JoinRequest];
  /** Its link is lost. `reconnect` or `leave` follows. */
  disconnect: [player: Player<State, Account>];
  /** Its client is back after `disconnect`, or is there for a player from a transfer, `admit` or `restore`. */
  reconnect: [player: Player<State, Account>];
  /** Its entity has just been removed. */
  leave: [player: Player<State, Account>, reason: string];
  /**
   * A `goTo` or steering has taken it across a link of the grid, and it stands at the far end. Unless a listener stops it
   * or gives it another order, it walks on in the same tick.
   */
  cross: [entity: Entity<State, Account>, link: LinkCrossing];
  /** `'partial'` if `closest` took it only near its goal. */
  arrive: [entity: Entity<State, Account>, status: 'found' | 'partial'];
  /**
   * A `goTo` failed, at once or when an edit or other bodies blocked its route. The entity has stopped. A chaser or a
   * follower has come as near as it can, and goes on trying.
   */
  noRoute: [entity: Entity<State, Account>, status: PathStatus];
  /** A chaser or a follower has come within reach of its target. It is told again each time that it catches up. */
  reach: [entity: Entity<State, Account>, target: Entity<State, Account>];
  /** Its target has been removed, or is in another instance, beyond `giveUpRange` or no longer one that it may chase. */
  lose: [entity: Entity<State, Account>, target: Entity<State, Account>];
  /** From the client's `send`. Check the data. */
  message: [player: Player<State, Account>, name: string, data: unknown];
  /** A hook, a listener or a link threw. With no listener, it goes to the console. */
  error: [error: unknown];
}
