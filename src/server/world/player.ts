// A player: what it may command, and how it ends.

import type { Point } from '../../../bindings/index.ts';
import { checkText } from '../../common/check.ts';
import { writeMessage } from '../../protocol/world/batch.ts';
import type { ChatScope, Command } from '../../protocol/world/commands.ts';
import { toJsonText } from '../../protocol/world/json.ts';
import type { Body } from './body.ts';
import type { Channel } from './channel.ts';
import type { Simulation } from './simulation.ts';
import type { Entity, Player } from './types.ts';
import { Viewer } from './viewer.ts';

const CHAT_BURST_SECONDS = 5;
const TOKEN_BYTES = 16;

export function makeToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export class WorldPlayer<State> implements Player<State> {
  readonly data: unknown;
  context: unknown;
  readonly #body: Body<State>;
  readonly #simulation: Simulation<State>;
  readonly #viewer: Viewer;
  readonly #forget: () => void;
  /** The messages that wait for its first link. */
  #early: [name: string, json: string][] | undefined = [];
  /** The tick at which its chats so far are paid for. */
  #chatsPaidAt = -Infinity;

  constructor(body: Body<State>, simulation: Simulation<State>, token: string, data: unknown, forget: () => void) {
    this.data = data;
    this.#body = body;
    this.#simulation = simulation;
    this.#viewer = new Viewer(token);
    this.#forget = forget;
    body.player = this;
    simulation.replicator.addViewer(body, this.#viewer);
  }

  get entity(): Entity<State> {
    return this.#body.entity;
  }

  get token(): string {
    return this.#viewer.token;
  }

  get isConnected(): boolean {
    return this.#viewer.channel !== undefined;
  }

  send(name: string, data?: unknown): void {
    checkText('Player.send', 'name', name);
    const json = toJsonText('Player.send', 'data', data);
    if (this.#viewer.channel) writeMessage(this.#viewer.notices, name, json);
    else this.#early?.push([name, json]);
  }

  kick(reason: string): void {
    checkText('Player.kick', 'reason', reason);
    this.#leave(reason, true);
  }

  release(): void {
    this.#leave('released', false);
  }

  // The rest is for the lobby.

  attach(channel: Channel): void {
    const replaced = this.#viewer.channel;
    this.#viewer.channel = channel;
    this.context = channel.context;
    this.#viewer.needsWelcome = true;
    for (const [name, json] of this.#early ?? []) writeMessage(this.#viewer.notices, name, json);
    this.#early = undefined;
    replaced?.end('replaced by a newer connection');
  }

  detach(): void {
    this.#viewer.channel = undefined;
  }

  obey(command: Command): void {
    const { settings, planner, events } = this.#simulation;
    if (command.type === 'go') {
      const to = { x: command.x, y: command.y };
      if (this.#mayMove({ ...to })) planner.request(this.#body, { to, options: { closest: true, ...settings.routes } });
    } else if (command.type === 'stop') {
      if (this.#mayMove(undefined)) this.entity.stop();
    } else if (command.type === 'chat') {
      this.#chat(command.text, command.scope);
    } else if (command.type === 'message') {
      events.emit('message', this, command.name, command.data);
    } else if (command.type === 'bye') {
      this.kick('left');
    }
  }

  #mayMove(to: Point | undefined): boolean {
    const { allowMove } = this.#simulation.settings;
    return (!allowMove || allowMove(this, to) === true) && !this.#body.isRemoved;
  }

  /** One chat can go to every player, so its rate has a limit of its own. */
  #chat(text: string, scope: ChatScope): void {
    const { settings, movement } = this.#simulation;
    const { tickRate, maxChatsPerSecond, maxChatLength, filterChat } = settings;
    const paidAt = Math.max(this.#chatsPaidAt, movement.tick);
    const isTooFast = maxChatsPerSecond === 0 || paidAt - movement.tick >= CHAT_BURST_SECONDS * tickRate;
    if (isTooFast || text.length > maxChatLength) return;
    this.#chatsPaidAt = paidAt + tickRate / maxChatsPerSecond;
    const passed = filterChat ? filterChat(this, text, scope) : text;
    if (passed === undefined || this.#body.isRemoved) return;
    checkText('World', 'the result of filterChat', passed);
    this.#simulation.replicator.say(this.#body, scope, passed);
  }

  #leave(reason: string, closesLink: boolean): void {
    if (this.#body.isRemoved) return;
    const channel = this.#viewer.channel;
    this.detach();
    this.#forget();
    this.#simulation.remove(this.#body);
    // What the game sent last, such as why the player must go, is still delivered.
    channel?.end(closesLink ? reason : undefined, this.#viewer.notices);
    this.#simulation.events.emit('leave', this, reason);
  }
}
