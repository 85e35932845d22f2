import type { NearestOptions, PathGrid, Point } from '../../../bindings/index.ts';
import { Resource } from '../../../bindings/runtime/handle.ts';
import {
  checkChoice,
  checkCount,
  checkDistance,
  checkFunction,
  checkId,
  checkOptionalFunction,
  checkOptions,
  checkText,
  disposed,
  outOfRange,
  wrongType,
} from '../../../common/check.ts';
import type { Listener } from '../../../common/listeners.ts';
import { CHAT_SCOPES } from '../../protocol/world/commands.ts';
import type { Area, AreaListeners, AreaShape } from './areas/types.ts';
import { checkCentre, checkPlayer, readInstance } from './arguments.ts';
import { spawnEntity } from './entity.ts';
import { Lobby } from './lobby.ts';
import { exposeLobby } from './lobby-of.ts';
import { checkLink } from './login.ts';
import { restoreWorld } from './save/restore.ts';
import { saveWorld } from './save/save.ts';
import type { SaveOptions, WorldSave } from './save/types.ts';
import { readSettings } from './settings.ts';
import { Simulation } from './simulation.ts';
import { startTicker } from './ticker.ts';
import type {
  Admission,
  AnyState,
  Entity,
  InstanceOptions,
  Link,
  Player,
  SayOptions,
  Session,
  SpawnOptions,
  WorldEvents,
  WorldOptions,
} from './types.ts';

/**
 * An authoritative world on a fixed tick, free of any transport. It walks entities along routes on a `PathGrid`, and
 * tells each player what changed in its view, in one batch per tick.
 *
 * @example
 * ```js
 * import { PathGrid } from 'wayfield';
 * import { World } from 'wayfield/server';
 *
 * const world = new World({ grid: new PathGrid(64, 64), join: () => ({ x: 1.5, y: 1.5 }) });
 * const wolf = world.spawn({ x: 4.5, y: 1.5, speed: 6, state: { name: 'wolf' } });
 * wolf.goTo({ x: 10.5, y: 1.5 });
 * for (let tick = 0; tick < 60; tick++) world.step(); // `world.start()` ticks by the clock
 * console.log(wolf.x); // 10.5
 * ```
 */
export class World<State extends object = AnyState, Account = unknown> extends Resource {
  readonly #simulation: Simulation<State>;
  readonly #lobby: Lobby<State>;
  #stopTicker: (() => void) | undefined;
  #isStepping = false;

  /** It stands still until `start` or `step`. */
  constructor(options: WorldOptions<State, Account>) {
    super();
    const settings = readSettings<State>('new World', options);
    this.#simulation = new Simulation('new World', settings);
    this.#lobby = new Lobby(this.#simulation);
    exposeLobby(this, this.#lobby);
  }

  /** The map. An entity whose route an edit blocks plans again. */
  get grid(): PathGrid {
    return this.#simulation.settings.grid;
  }

  /** Ticks a second. */
  get tickRate(): number {
    return this.#simulation.settings.tickRate;
  }

  /** The number of steps so far. */
  get tick(): number {
    return this.#simulation.movement.tick;
  }

  /** Adds a listener, and returns a function that removes it. One that throws or rejects is reported as an `error`. */
  on<Name extends keyof WorldEvents>(event: Name, listener: Listener<WorldEvents<State, Account>[Name]>): () => void {
    return this.#live('World.on').events.on('World.on', event, listener as Listener<WorldEvents<State>[Name]>);
  }

  /** Adds an NPC or an item. */
  spawn(options: SpawnOptions<State>): Entity<State, Account> {
    return spawnEntity('World.spawn', this.#live('World.spawn'), options, false).entity as Entity<State, Account>;
  }

  /**
   * Adds a player that another world released, without asking `join`. If that world is in this process, the client comes
   * along on the link that it has. Otherwise it has `reconnectGraceMs` to resume.
   */
  admit(admission: Admission<State, Account>): Player<State, Account> {
    const method = 'World.admit';
    checkOptions(method, admission, 'admission');
    checkText(method, 'token', admission.token);
    // A client that has no token yet presents the empty one.
    if (admission.token === '') throw outOfRange(method, 'token', "a player's token", '');
    this.#live(method);
    return this.#lobby.admit(method, admission) as Player<State, Account>;
  }

  /** The entity with an id, unless it has been removed. */
  entity(id: number): Entity<State, Account> | undefined {
    checkId('World.entity', 'id', id);
    return this.#live('World.entity').space.cores.get(id)?.entity as Entity<State, Account> | undefined;
  }

  /** Every entity, the players' included, oldest first. */
  entities(): Entity<State, Account>[] {
    return Array.from(
      this.#live('World.entities').space.cores.values(),
      (core) => core.entity as Entity<State, Account>,
    );
  }

  /** Every player, also those whose link is lost, oldest first. */
  players(): Player<State, Account>[] {
    this.#live('World.players');
    return [...this.#lobby.players.values()] as Player<State, Account>[];
  }

  /** The entities that a player saw at the last tick, its own apart. None for a player that has left. */
  visibleTo(player: Player<State, Account>): Entity<State, Account>[] {
    const { space } = this.#live('World.visibleTo');
    checkPlayer('World.visibleTo', this, player);
    return player.entity.isRemoved ? [] : this.#entitiesOf(space.visibleTo('World.visibleTo', player.entity.id));
  }

  /** The entities now within `radius` of a point, which may be one of them. */
  within(centre: Point, radius: number, options: InstanceOptions = {}): Entity<State, Account>[] {
    const method = 'World.within';
    checkCentre(method, centre);
    checkDistance(method, 'radius', radius);
    const instance = readInstance(method, options);
    const found = this.#entitiesOf(this.#live(method).space.tree.within(centre.x, centre.y, radius));
    return instance === undefined ? found : found.filter((entity) => entity.instance === instance);
  }

  /** The entities now nearest to a point, nearest first. If the point is an entity, that one is left out. */
  nearest(
    centre: Point,
    options: NearestOptions<Entity<State, Account>> & InstanceOptions = {},
  ): Entity<State, Account>[] {
    const method = 'World.nearest';
    checkCentre(method, centre);
    const instance = readInstance(method, options);
    const { count = 1, maxDistance = Infinity, filter } = options;
    checkCount(method, 'count', count);
    checkDistance(method, 'maxDistance', maxDistance);
    const { space } = this.#live(method);
    checkOptionalFunction(method, 'filter', filter);
    const passes = (id: number): boolean => {
      const entity = space.cores.get(id)?.entity;
      if (!entity || entity === centre || (instance !== undefined && entity.instance !== instance)) return false;
      return !filter || filter(entity as Entity<State, Account>);
    };
    return this.#entitiesOf(space.tree.nearest(centre.x, centre.y, { count, maxDistance, filter: passes }));
  }

  /** Sends a chat with the next batch: from the server to all, `from` an entity to those who see it, or `to` some players. */
  say(text: string, options: SayOptions<State> = {}): void {
    const method = 'World.say';
    checkText(method, 'text', text);
    checkOptions(method, options);
    const { from, to, scope = from ? 'nearby' : 'all' } = options;
    checkChoice(method, 'scope', scope, CHAT_SCOPES);
    if (from === undefined && scope === 'nearby')
      throw new TypeError(`${method}: from is missing, and a 'nearby' chat needs a speaker`);
    const simulation = this.#live(method);
    const speaker = simulation.space.cores.get(from?.id as number);
    if (speaker?.entity !== from) throw wrongType(method, 'from', 'an entity that is in this world', from);
    if (to === undefined) {
      simulation.replicator.chat.say(speaker, scope, text);
      return;
    }
    if (!Array.isArray(to)) throw wrongType(method, 'to', 'an array of players', to);
    for (const [index, player] of to.entries()) checkPlayer(method, this, player, `to[${index}]`);
    if (options.scope !== undefined) throw wrongType(method, 'scope', 'left out when there is a list in to', scope);
    simulation.replicator.chat.sayTo(speaker, to, text);
  }

  /** Adds an area, such as a door. Its listeners are called in each tick, before and after the `tick` event. */
  addArea(shape: AreaShape, listeners: AreaListeners<Entity<State, Account>> = {}): Area<Entity<State, Account>> {
    return this.#live('World.addArea').areas.add('World.addArea', shape, listeners) as Area<Entity<State, Account>>;
  }

  /**
   * Calls back once, in the first later tick by which so many seconds of the world's time have passed. Returns a
   * function that cancels it.
   */
  after(seconds: number, callback: () => unknown): () => void {
    checkDistance('World.after', 'seconds', seconds);
    checkFunction('World.after', 'callback', callback);
    return this.#live('World.after').timers.after(seconds, callback);
  }

  /** Calls back at an interval of the world's time, without drift and at most once a tick. Returns a function that cancels it. */
  every(seconds: number, callback: () => unknown): () => void {
    checkDistance('World.every', 'seconds', seconds);
    checkFunction('World.every', 'callback', callback);
    return this.#live('World.every').timers.every(seconds, callback);
  }

  /**
   * The entities with their ids, state, sight and orders, as plain JSON. It holds the players' tokens and join data, so
   * keep it secret. The grid, areas and timers are not in it.
   */
  save(options: SaveOptions<State, Account> = {}): WorldSave {
    return saveWorld<State>('World.save', this.#live('World.save'), options);
  }

  /**
   * Fills an empty world from a save, or from its JSON as text or bytes. Each player has `reconnectGraceMs` to resume, and
   * gets a `join` event now. A save that is not valid throws, and changes nothing. It cannot be called during a tick.
   */
  restore(save: WorldSave | string | Uint8Array): void {
    const simulation = this.#live('World.restore');
    if (this.#isStepping) throw new Error('World.restore: a tick is running');
    if (this.#lobby.isClosed) throw disposed('World.restore');
    restoreWorld('World.restore', simulation, this.#lobby, save);
  }

  /**
   * Takes a client's link from a transport, which must pass each message and the link's end to the session. A world that
   * has been disposed of closes the link, since a transport may outlive it.
   */
  connect(link: Link, context?: unknown): Session {
    checkLink('World.connect', link);
    return this.#lobby.login.connect(link, context);
  }

  /** Runs one tick now. It cannot be called from a listener. */
  step(): void {
    const simulation = this.#live('World.step');
    if (this.#isStepping) throw new Error('World.step: a tick is already running');
    this.#isStepping = true;
    try {
      const began = performance.now();
      this.#lobby.expire();
      if (!simulation.isDisposed) simulation.step();
      if (!simulation.isDisposed) simulation.events.emit('stepped', performance.now() - began);
    } finally {
      this.#isStepping = false;
    }
  }

  /** Steps at the tick rate until `stop`. After a stall it catches up by at most five ticks. */
  start(): void {
    const { events } = this.#live('World.start');
    this.#stopTicker ??= startTicker(this.tickRate, () => {
      try {
        this.step();
      } catch (error) {
        events.report(error);
      }
    });
  }

  /** Stops stepping. Links stay open. */
  stop(): void {
    this.#stopTicker?.();
    this.#stopTicker = undefined;
  }

  /**
   * Stops, closes every link, has every player leave, and frees the indexes. The grid stays the caller's. A second call
   * does nothing, as does `stop`. Any other method but `connect` then throws.
   */
  dispose(): void {
    if (this.#lobby.isClosed) return;
    this.#lobby.close();
    this.stop();
    this.#simulation.dispose();
  }

  #live(method: string): Simulation<State> {
    if (this.#simulation.isDisposed) throw disposed(method);
    return this.#simulation;
  }

  #entitiesOf(ids: readonly number[]): Entity<State, Account>[] {
    const entities: Entity<State, Account>[] = [];
    for (const id of ids) {
      const entity = this.#simulation.space.cores.get(id)?.entity;
      if (entity) entities.push(entity as Entity<State, Account>);
    }
    return entities;
  }
}
