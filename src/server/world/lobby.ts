// A world's players: how each comes, loses its link and finds it again, and goes.

import { spawnEntity } from './entity.ts';
import type { EntityCore } from './entity-core.ts';
import { CLOSED, Login } from './login.ts';
import { findReleased, keepReleased, PendingTransfer, takeReleased } from './pending-transfer.ts';
import { makeToken, WorldPlayer } from './player.ts';
import type { ClientHost, Destination, Directory, RemoteClient } from './remote-client.ts';
import { SharedState } from './shared-state.ts';
import type { Simulation } from './simulation.ts';
import { ticksOf } from './timers.ts';
import type { Admission, AnyState, Player, PlayerOptions } from './types.ts';

/** How a player's client reaches it. */
interface Attachment {
  /** There is none while the link is lost. */
  client: RemoteClient | undefined;
  /** That of its latest link. */
  directory: Directory;
}

/** Who a player is, apart from its entity. */
interface Identity {
  token: string;
  data?: unknown;
  account?: unknown;
  privateState: SharedState<AnyState>;
}

export class Lobby<State> implements Destination {
  isClosed = false;
  /** By their token. */
  readonly players = new Map<string, WorldPlayer<State>>();
  /** For links that are given to the world itself. */
  readonly login: Login<PlayerOptions<State>>;
  /** Set while a zone of this process hosts the world. */
  onClose: (() => void) | undefined;
  /** Set by a zone that is at times unable to take a client back. Such ticks do not count toward a player's wait. */
  isFenced: (() => boolean) | undefined;
  readonly #simulation: Simulation<State>;
  readonly #attachments = new Map<WorldPlayer<State>, Attachment>();
  /** Each with the last tick of its wait, less `#fencedTicks`. They are in that order. */
  readonly #lost = new Map<WorldPlayer<State>, number>();
  #fencedTicks = 0;
  readonly #world: Pick<ClientHost, 'tick' | 'report'>;

  constructor(simulation: Simulation<State>) {
    const { movement, events, settings, timers } = simulation;
    this.#simulation = simulation;
    this.#world = { tick: () => movement.tick, report: (error) => events.report(error) };
    this.login = new Login<PlayerOptions<State>>({
      ...this.#world,
      join: settings.join,
      destinations: () => [this],
      enter: (client, answer, { data }) => this.enter('World: the answer of join', client, answer, data),
      abandon: (request) => events.emit('abandon', request),
      // The tick that is under way does not count.
      startTimeout: (expire) =>
        timers.afterTicks(ticksOf(settings.joinTimeoutMs / 1000, settings.tickRate) + 1, expire),
    });
  }

  get hidesRoutes(): boolean {
    return this.#simulation.settings.hideRoutes;
  }

  /** The name that clients are told with each welcome. */
  setZoneName(name: string | undefined): void {
    this.#simulation.replicator.zoneName = name;
  }

  /** Makes a new player of a client. */
  enter(method: string, client: RemoteClient, options: PlayerOptions<State>, data: unknown): void {
    const privateState = SharedState.from(method, 'privateState', options?.privateState);
    const core = spawnEntity(method, this.#simulation, options, true);
    const player = this.addPlayer(core, { token: makeToken(), data, account: options.account, privateState });
    this.#attach(client, player);
    this.#simulation.events.emit('join', player);
  }

  resume(client: RemoteClient, token: string): boolean {
    const holder = this.players.get(token);
    if (holder?.isConnected) this.#disconnect(holder);
    // A listener may since have kicked the player, or closed the world.
    const player = this.players.get(token);
    if (!player || !client.channel.isOpen) return false;
    this.#attach(client, player);
    this.#simulation.events.emit('reconnect', player);
    return true;
  }

  /** Adds a player from another world, with its link if that is in this process and still open. */
  admit(method: string, admission: Admission<State>, pending = findReleased(admission.token)): WorldPlayer<State> {
    const { token, data, account = pending?.account, carried } = admission;
    const { events } = this.#simulation;
    if (this.isClosed) throw new Error(`${method}: ${CLOSED}`);
    if (this.players.has(token)) throw new RangeError(`${method}: token already belongs to a player`);
    const privateState = SharedState.from(method, 'privateState', admission.privateState);
    const core = spawnEntity(method, this.#simulation, admission, true);
    const player = this.addPlayer(core, { token, data, account, privateState }, pending);
    takeReleased(token);
    const client = pending?.client;
    if (client) this.#attach(client, player);
    events.emit('join', player, carried);
    if (client && player.isConnected) events.emit('reconnect', player);
    // A listener may have taken the link further.
    for (const command of pending?.held ?? []) {
      if (client?.channel.isOpen) client.host.handle(command);
      else if (!player.entity.isRemoved) player.handle(command);
    }
    return player;
  }

  /** Makes an entity a player whose link is lost. It emits nothing. */
  addPlayer(
    core: EntityCore<State>,
    { token, data, account, privateState }: Identity,
    pending?: PendingTransfer,
  ): WorldPlayer<State> {
    const host = { forget: () => this.#forget(player), release: () => this.depart(player, keepReleased) };
    const player: WorldPlayer<State> = new WorldPlayer(
      core,
      this.#simulation,
      token,
      data,
      privateState,
      host,
      pending?.mailbox,
    );
    const directory = pending?.directory ?? this.login.directory;
    player.account = account;
    this.players.set(token, player);
    this.#attachments.set(player, { client: undefined, directory });
    directory.set(token, this);
    this.#startGrace(player);
    return player;
  }

  /** Takes a player out, and leaves its link open. `keep` gets the transfer before any of the game's code runs. */
  depart(leaver: Player<State>, keep?: (token: string, pending: PendingTransfer) => void): PendingTransfer {
    const player = leaver as WorldPlayer<State>;
    const { client, directory } = this.#attachments.get(player) as Attachment;
    const { mailbox, unsent } = player.withdraw();
    const pending = new PendingTransfer(client, directory, mailbox, player.account, this.#world);
    keep?.(player.token, pending);
    client?.channel.sendRecords(unsent);
    this.#simulation.events.emit('leave', player, 'released');
    return pending;
  }

  /** Ends the waits that have run out. Call it once a tick. */
  expire(): void {
    if (this.isFenced?.()) this.#fencedTicks++;
    const tick = this.#simulation.movement.tick - this.#fencedTicks;
    for (const [player, lastTick] of this.#lost) {
      if (lastTick > tick) break;
      player.kick('connection lost');
    }
  }

  /** Has every player leave. Clients are not told to stay away, so they come back and log in anew. */
  evict(reason: string): void {
    for (const player of [...this.players.values()]) {
      const channel = this.#attachments.get(player)?.client?.channel;
      if (player.entity.isRemoved) continue;
      const { unsent } = player.withdraw();
      channel?.sendRecords(unsent);
      channel?.drop(reason);
      this.#simulation.events.emit('leave', player, reason);
    }
  }

  close(): void {
    this.isClosed = true;
    this.onClose?.();
    this.login.close();
    this.evict(CLOSED);
  }

  #startGrace(player: WorldPlayer<State>): void {
    const { movement, settings } = this.#simulation;
    const graceTicks = ticksOf(settings.reconnectGraceMs / 1000, settings.tickRate);
    this.#lost.set(player, movement.tick - this.#fencedTicks + graceTicks);
  }

  #disconnect(player: WorldPlayer<State>): void {
    const attachment = this.#attachments.get(player);
    if (!attachment) return;
    const channel = player.detach();
    attachment.client = undefined;
    this.#startGrace(player);
    // It is still open only if the client noticed the loss first, and has come back.
    channel?.end('replaced by a newer connection');
    if (!this.isClosed && !player.entity.isRemoved) this.#simulation.events.emit('disconnect', player);
  }

  #attach(client: RemoteClient, player: WorldPlayer<State>): void {
    this.#unlist(player);
    this.#attachments.set(player, { client, directory: client.directory });
    client.directory.set(player.token, this);
    client.host = {
      ...this.#world,
      handle: (command) => {
        if (!player.entity.isRemoved) player.handle(command);
      },
      closed: (isLost) => {
        if (isLost) this.#disconnect(player);
      },
    };
    player.attach(client.channel, client.revision);
  }

  #unlist(player: WorldPlayer<State>): void {
    const { directory } = this.#attachments.get(player) as Attachment;
    if (directory.get(player.token) === this) directory.delete(player.token);
    this.#lost.delete(player);
  }

  #forget(player: WorldPlayer<State>): void {
    this.#unlist(player);
    this.#attachments.delete(player);
    this.players.delete(player.token);
  }
}
