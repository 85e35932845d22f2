import type { PathGrid } from '../../bindings/index.ts';
import type { Point } from '../../bindings/types.ts';
import { checkChoice, checkFinite, checkObject, checkText } from '../../common/check.ts';
import { Emitter } from '../../common/emitter.ts';
import type { Listener } from '../../common/listeners.ts';
import { checkBytes } from '../protocol/frames.ts';
import { type BatchRecord, decodeBatch } from '../protocol/world/batch.ts';
import {
  CHAT_SCOPES,
  type ChatScope,
  type Command,
  encodeCommand,
  PROTOCOL_REVISION,
  PROTOCOL_VERSION,
} from '../protocol/world/commands.ts';
import { toJsonText } from '../protocol/world/json.ts';
import { isPredictionRecord } from '../protocol/world/prediction.ts';
import { ServerClock } from './clock.ts';
import { Controls } from './controls.ts';
import { Dialer } from './dialer.ts';
import { Inbox } from './inbox.ts';
import { PlayoutDelay } from './playout.ts';
import type { RemoteEntity } from './remote-entity.ts';
import { readSettings, type Settings } from './settings.ts';
import type { ClientEvents, ClientOptions, ClientStatus } from './types.ts';
import { type Announcement, View } from './view.ts';

/** A ping answers a batch, and is not on a timer, because a hidden tab's timers all but stop. */
const PING_SECONDS = 2;
/** An acknowledgement only frees the server's memory, so it need not be prompt. */
const ACK_SECONDS = 1;

const EVENTS = [
  'status',
  'zone',
  'enter',
  'leave',
  'state',
  'privateState',
  'event',
  'teleport',
  'chat',
  'chatDropped',
  'message',
  'messagesLost',
  'noRoute',
  'correction',
  'batch',
  'error',
] as const;

/**
 * A player's connection to a `World`, for browsers and Node. It keeps the entities in view, moves them on the server's
 * clock, and resynchronises after a lost connection. A command returns false, and is not kept, unless the status is open.
 *
 * @example
 * ```js
 * import { PathGrid } from 'wayfield';
 * import { WorldClient } from 'wayfield/client';
 * import { createServer, serveWorld, World } from 'wayfield/server';
 *
 * const world = new World({ grid: new PathGrid(64, 64), join: () => ({ x: 1.5, y: 1.5 }) });
 * const server = createServer({ wsPort: 0 });
 * serveWorld(world, server.router);
 * const { wsPort } = await server.listen();
 * world.start();
 *
 * // In a browser or in Node:
 * const client = new WorldClient({ url: `ws://127.0.0.1:${wsPort}` });
 * await client.connect();
 * client.goTo({ x: 20, y: 9 });
 * client.update(); // once per frame, before drawing `client.entities`
 * console.log(client.entities.size); // 1
 *
 * client.close();
 * await server.close();
 * world.dispose();
 * ```
 */
export class WorldClient<State extends object = Record<string, unknown>> {
  readonly #settings: Settings;
  readonly #events = new Emitter<ClientEvents<State>>(EVENTS);
  readonly #view: View<State>;
  readonly #clock = new ServerClock();
  readonly #messages = new Inbox();
  readonly #lines = new Inbox();
  readonly #dialer: Dialer;
  readonly #delay: PlayoutDelay;
  readonly #controls: Controls<State>;
  #status: ClientStatus = 'closed';
  #welcome = { id: 0, tickRate: 1, token: '' };
  #zone: string | undefined;
  #lastTick = 0;
  #lastSentTick = 0;
  #lastAckTick = 0;
  #connecting: { resolve(): void; reject(error: Error): void } | undefined;

  /** Nothing is opened until `connect`. */
  constructor(options: ClientOptions) {
    this.#settings = readSettings('new WorldClient', options);
    const { transport, timeoutMs, joinJson, leaves } = this.#settings;
    this.#view = new View(this.#events, leaves === 'drawn');
    this.#dialer = new Dialer(transport, timeoutMs, {
      opened: () => {
        const { token } = this.#welcome;
        this.#messages.startLink();
        this.#lines.startLink();
        this.#write({ type: 'hello', version: PROTOCOL_VERSION, token, data: joinJson, revision: PROTOCOL_REVISION });
      },
      receive: (bytes) => this.#receive(bytes),
      lost: (reason) => this.#lose(reason),
    });
    this.#delay = new PlayoutDelay(this.#settings.delayMs);
    this.#controls = new Controls(this.#settings, {
      isOpen: () => this.#status === 'open',
      self: () => this.#view.entities.get(this.#welcome.id),
      tickRate: () => this.tickRate,
      send: (command) => this.#command(command),
      corrected: (distance) => this.#events.emit('correction', distance),
      report: (error) => this.#events.report(error),
    });
  }

  /** Where the connection stands. */
  get status(): ClientStatus {
    return this.#status;
  }

  /** The name of the zone that the player is in. Undefined while closed, and in a world that is no zone. */
  get zone(): string | undefined {
    return this.#zone;
  }

  /** The entities in view by their id, the player's own included. */
  get entities(): ReadonlyMap<number, RemoteEntity<State>> {
    return this.#view.entities;
  }

  /** The player's own entity. It is a new object after a reconnection. */
  get self(): RemoteEntity<State> | undefined {
    return this.#view.entities.get(this.#welcome.id);
  }

  /** What the server tells this player alone. It is replaced, not changed, when the server changes it. */
  get privateState(): Readonly<Record<string, unknown>> {
    return this.#view.privateState;
  }

  /** The client's copy of the world's map, while it predicts. Do not edit or keep it: each welcome brings a new one. */
  get grid(): PathGrid | undefined {
    return this.#controls.grid;
  }

  /** The server's ticks a second, once connected. */
  get tickRate(): number {
    return this.#welcome.tickRate;
  }

  /** The tick of the last batch. A tick without news sends none. */
  get lastTick(): number {
    return this.#lastTick;
  }

  /** The moment to show now, in the server's ticks: far enough behind that what happened by then has arrived. */
  get tick(): number {
    const now = this.#settings.now();
    return this.#clock.tickAt(now) - 1 - (this.#delay.at(now) * this.tickRate) / 1000;
  }

  /** Adds a listener, and returns a function that removes it. One that throws or rejects is reported as an `error`. */
  on<Name extends keyof ClientEvents>(event: Name, listener: Listener<ClientEvents<State>[Name]>): () => void {
    return this.#events.on('WorldClient.on', event, listener);
  }

  /** Resolves once the player is in the world and its view has come. It rejects with the reason if this first try fails. */
  connect(): Promise<void> {
    if (this.#status !== 'closed')
      return Promise.reject(new Error(`WorldClient.connect: the client is already ${this.#status}`));
    return new Promise((resolve, reject) => {
      this.#connecting = { resolve, reject };
      this.#setStatus('connecting');
      if (this.#connecting) this.#dialer.dial();
    });
  }

  /** Moves every entity to where it is at a tick, by default `tick`, and emits the events due by then. Call it once per frame. */
  update(tick: number = this.tick): void {
    checkFinite('WorldClient.update', 'tick', tick);
    this.#controls.update();
    this.#view.update(tick);
  }

  /**
   * Moves the player in a direction, sliding along walls, for as long as `update` or this is called in each frame. A length
   * of 1 or more is full speed. (0, 0) ends the steering, and leaves a walk alone. The direction outlasts a reconnection.
   */
  steer(direction: Point): boolean {
    checkObject('WorldClient.steer', 'direction', direction);
    const { x, y } = direction;
    checkFinite('WorldClient.steer', 'direction.x', x);
    checkFinite('WorldClient.steer', 'direction.y', y);
    return this.#status !== 'closed' && this.#controls.steer({ x, y });
  }

  /** Asks the server to walk the player to a point, or as near as it can get. */
  goTo(to: Point): boolean {
    checkObject('WorldClient.goTo', 'to', to);
    const { x, y } = to;
    checkFinite('WorldClient.goTo', 'to.x', x);
    checkFinite('WorldClient.goTo', 'to.y', y);
    return this.#controls.order({ action: 'go', x, y });
  }

  /** Asks the server to stop the player. */
  stop(): boolean {
    return this.#controls.order({ action: 'stop', x: 0, y: 0 });
  }

  /** Chats to those who see the player, or to all. It comes back as a `chat` event, or else as `chatDropped`. */
  say(text: string, scope: ChatScope = 'nearby'): boolean {
    checkText('WorldClient.say', 'text', text);
    checkChoice('WorldClient.say', 'scope', scope, CHAT_SCOPES);
    return this.#command({ type: 'chat', scope, text });
  }

  /** Sends JSON data to the world's `message` listeners. */
  send(name: string, data?: unknown): boolean {
    checkText('WorldClient.send', 'name', name);
    return this.#command({ type: 'message', name, data: toJsonText('WorldClient.send', 'data', data) });
  }

  /** Leaves the world at once, and empties the view. A second call does nothing, and `connect` joins afresh. */
  close(): void {
    this.#end('closed by the client', true);
  }

  #command(command: Command<string>): boolean {
    return this.#status === 'open' && this.#write(command);
  }

  #write(command: Command<string>): boolean {
    this.#lastSentTick = this.#lastTick;
    return this.#dialer.send(encodeCommand(command));
  }

  #receive(bytes: Uint8Array): void {
    const announcements: (Announcement | undefined)[] = [];
    let end: string | undefined;
    let isWelcome = false;
    const formerZone = this.#zone;
    try {
      checkBytes('LinkListener.receive', 'bytes', bytes);
      const { tick, records } = decodeBatch(bytes);
      for (const record of records) {
        if (record.type === 'close') {
          end = record.reason;
        } else if (record.type === 'welcome') {
          isWelcome = true;
          this.#welcome = record;
          this.#zone = undefined;
          this.#lastSentTick = this.#lastAckTick = tick;
          this.#clock.reset(record.tickRate);
          this.#controls.reset();
          announcements.push(this.#view.reset(record.tickRate));
        } else if (record.type === 'zone') {
          this.#zone = record.name;
          if (record.name !== formerZone) announcements.push(() => this.#events.emit('zone', record.name));
        } else if (record.type === 'sequence') {
          const missed = this.#messages.seek(record.stream, record.next);
          if (missed > 0) announcements.push(() => this.#events.emit('messagesLost', missed));
        } else if (record.type === 'chatSequence') {
          this.#lines.seek(record.stream, record.next);
        } else if (isPredictionRecord(record)) {
          announcements.push(this.#controls.apply(tick, record));
        } else if (this.#isNew(record)) {
          if (record.type === 'teleport' && record.id === this.#welcome.id) this.#controls.noteTeleport();
          announcements.push(this.#view.apply(tick, record));
        }
      }
      this.#lastTick = tick;
      this.#observe(tick, records);
    } catch (error) {
      // The view can no longer be trusted, and a new link will bring all of it again.
      for (const announce of announcements) announce?.();
      this.#events.report(error);
      if (this.#status !== 'closed') this.#dialer.drop(String(error));
      return;
    }

    // A second welcome on one link is a transfer, and the server takes no move until it knows that it has been seen.
    if (isWelcome && this.#status === 'open') this.#write({ type: 'arrived' });
    else if (isWelcome && end === undefined) this.#open();
    if (isWelcome && end === undefined) this.#controls.requestPrediction();
    for (const announce of announcements) if (this.#status !== 'closed') announce?.();
    this.#view.catchUp(this.#lastTick);
    if (this.#status !== 'closed') this.#events.emit('batch', this.#lastTick, bytes.length);
    if (end !== undefined) this.#end(end, false);
    else this.#answer();
  }

  /** Counts a message or a line, which the server may have sent on an earlier link too. */
  #isNew({ type }: BatchRecord): boolean {
    if (type === 'chat' || type === 'privateChat') return this.#lines.accept();
    return type !== 'message' || this.#messages.accept();
  }

  #observe(tick: number, records: BatchRecord[]): void {
    const now = this.#settings.now();
    this.#clock.observe(tick, now);
    if (this.#settings.adaptsDelay && records.some((record) => record.type === 'step')) {
      this.#delay.observe((1000 * (this.#clock.tickAt(now) - tick)) / this.tickRate, now);
    }
  }

  #answer(): void {
    if (this.#lastTick - this.#lastAckTick >= ACK_SECONDS * this.tickRate) {
      this.#acknowledge('ack', this.#messages.takeAck());
      this.#acknowledge('chatAck', this.#lines.takeAck());
    }
    if (this.#lastTick - this.#lastSentTick >= PING_SECONDS * this.tickRate) this.#command({ type: 'ping' });
  }

  #acknowledge(type: 'ack' | 'chatAck', count: number | undefined): void {
    if (count === undefined) return;
    this.#lastAckTick = this.#lastTick;
    this.#command({ type, count });
  }

  #open(): void {
    this.#connecting?.resolve();
    this.#connecting = undefined;
    this.#setStatus('open');
  }

  #lose(reason: string): void {
    const { retry } = this.#settings;
    if (this.#status === 'closed') return;
    if (!retry || this.#connecting) {
      this.#end(reason, false);
      return;
    }
    this.#dialer.retry(retry);
    this.#setStatus('reconnecting', reason);
  }

  #end(reason: string, saysBye: boolean): void {
    const connecting = this.#connecting;
    if (this.#status === 'closed') return;
    this.#status = 'closed';
    this.#connecting = undefined;
    this.#welcome = { ...this.#welcome, token: '' };
    this.#zone = undefined;
    if (saysBye) this.#write({ type: 'bye' });
    this.#dialer.hangUp();
    this.#controls.close();
    connecting?.reject(new Error(`WorldClient.connect: ${reason}`));
    this.#view.reset(this.tickRate)();
    this.#events.emit('status', 'closed', reason);
  }

  #setStatus(status: ClientStatus, reason?: string): void {
    if (status === this.#status) return;
    this.#status = status;
    this.#events.emit('status', status, reason);
  }
}
