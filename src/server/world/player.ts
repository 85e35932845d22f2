// A player: what it may command, and how it ends.

import { checkText } from '../../../common/check.ts';
import type { Command } from '../../protocol/world/commands.ts';
import { toJsonText } from '../../protocol/world/json.ts';
import { STEER_SECONDS } from '../../protocol/world/prediction.ts';
import { readOther } from './arguments.ts';
import type { Channel } from './channel.ts';
import type { Speaker } from './chat.ts';
import { ChatUsage } from './chat-limits.ts';
import { handleGo, handleSteer, handleStop } from './controls.ts';
import type { EntityCore } from './entity-core.ts';
import type { Mailbox } from './mailbox.ts';
import { holdsOnAnyMap } from './pending-transfer.ts';
import type { SharedState } from './shared-state.ts';
import type { Simulation } from './simulation.ts';
import type { AnyState, Entity, Player } from './types.ts';
import { Viewer } from './viewer.ts';

const TOKEN_BYTES = 16;

export function makeToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** What the lobby does for one player. */
interface PlayerHost {
  forget(): void;
  release(): void;
}

export class WorldPlayer<State> implements Player<State> {
  readonly data: unknown;
  context: unknown;
  account: unknown;
  readonly #core: EntityCore<State>;
  readonly #simulation: Simulation<State>;
  readonly #viewer: Viewer;
  readonly #host: PlayerHost;
  readonly #speaker: Speaker<State>;

  constructor(
    core: EntityCore<State>,
    simulation: Simulation<State>,
    token: string,
    data: unknown,
    privateState: SharedState<AnyState>,
    host: PlayerHost,
    mailbox?: Mailbox,
  ) {
    this.data = data;
    this.#core = core;
    this.#simulation = simulation;
    this.#viewer = new Viewer(core.id, token, privateState, simulation.settings.maxResendBytes, mailbox);
    this.#speaker = { player: this, core, viewer: this.#viewer, usage: new ChatUsage() };
    this.#host = host;
    core.player = this;
    simulation.replicator.addViewer(core, this.#viewer);
  }

  get entity(): Entity<State> {
    return this.#core.entity;
  }

  get token(): string {
    return this.#viewer.token;
  }

  get isConnected(): boolean {
    return this.#viewer.channel !== undefined;
  }

  get isArriving(): boolean {
    return this.#viewer.isArriving;
  }

  get privateState(): Readonly<AnyState> {
    return this.#viewer.privateState.value;
  }

  setPrivateState(changes: AnyState): void {
    const differs = this.#viewer.privateState.update('Player.setPrivateState', 'changes', changes);
    if (differs && !this.#core.isRemoved) this.#simulation.replicator.noteChange(this.#core);
  }

  send(name: string, data?: unknown): void {
    checkText('Player.send', 'name', name);
    const json = toJsonText('Player.send', 'data', data);
    if (!this.#core.isRemoved) this.#viewer.mailbox.post(name, json);
  }

  reveal(entity: Entity<State>): void {
    const { space } = this.#simulation;
    if (entity?.isRemoved === true) return;
    const { id } = readOther('Player.reveal', 'entity', space, this.#core, entity);
    if (!this.#core.isRemoved) space.reveals.add('Player.reveal', this.#core.id, id);
  }

  unreveal(entity: Entity<State>): void {
    const { space } = this.#simulation;
    if (entity?.isRemoved === true) return;
    const { id } = readOther('Player.unreveal', 'entity', space, this.#core, entity);
    if (!this.#core.isRemoved) space.reveals.delete('Player.unreveal', this.#core.id, id);
  }

  kick(reason: string): void {
    checkText('Player.kick', 'reason', reason);
    if (this.#core.isRemoved) return;
    const { channel } = this.#viewer;
    const { unsent } = this.withdraw();
    // What the game sent last, such as why the player must go, is still delivered.
    channel?.end(reason, unsent);
    this.#simulation.events.emit('leave', this, reason);
  }

  release(): void {
    if (!this.#core.isRemoved) this.#host.release();
  }

  // The rest is for the lobby.

  attach(channel: Channel, revision: number): void {
    this.context = channel.context;
    this.#viewer.attach(channel, revision);
  }

  /** Returns the channel that it had. */
  detach(): Channel | undefined {
    const { channel } = this.#viewer;
    this.#viewer.detach();
    this.#simulation.prediction.end(this.#core);
    if (this.#core.heading?.isFromClient) this.#simulation.steering.end(this.#core);
    return channel;
  }

  /** Takes it out of the world, and tells nobody. The caller must send `unsent` to the link, if there is one. */
  withdraw(): { mailbox: Mailbox; unsent: Uint8Array } {
    const { mailbox } = this.#viewer;
    mailbox.trim();
    // A line names its speaker by an id, which in another world is somebody else's.
    mailbox.forgetLines(Infinity);
    const unsent = this.#viewer.detach();
    this.#host.forget();
    this.#simulation.remove(this.#core);
    return { mailbox, unsent };
  }

  handle(command: Command): void {
    if (this.#viewer.isArriving && !holdsOnAnyMap(command)) return;
    const { settings, events } = this.#simulation;
    if (command.type === 'go') {
      handleGo(this.#simulation, this.#core, command, false);
    } else if (command.type === 'stop') {
      handleStop(this.#simulation, this.#core);
    } else if (command.type === 'steer') {
      handleSteer(this.#simulation, this.#core, command, Math.ceil(STEER_SECONDS * settings.tickRate));
    } else if (command.type === 'predict') {
      this.#simulation.prediction.start(this.#core, this.#viewer);
    } else if (command.type === 'input') {
      this.#simulation.prediction.receive(this.#core, command);
    } else if (command.type === 'chat') {
      this.#simulation.replicator.chat.relay(
        this.#speaker,
        this.#simulation.movement.tick,
        command.scope,
        command.text,
      );
    } else if (command.type === 'ack') {
      this.#viewer.mailbox.acknowledge(command.count);
    } else if (command.type === 'chatAck') {
      this.#viewer.mailbox.forgetLines(command.count);
    } else if (command.type === 'message') {
      events.emit('message', this, command.name, command.data);
    } else if (command.type === 'arrived') {
      const { channel } = this.#viewer;
      if (channel && channel.unanswered > 0) channel.unanswered--;
    } else if (command.type === 'bye') {
      this.kick('left');
    }
  }
}
