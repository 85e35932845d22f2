// A Colyseus client as a world's link, held to the limits of our own transports.

import type { Client } from '@colyseus/core';
import { WORLD_BYTES } from '../../protocol/zones.ts';
import { BacklogLimit } from '../net/backlog.ts';
import { fitReason } from '../net/close-frame.ts';
import type { CloseReason } from '../net/connection.ts';
import { type Limits, timerDelay } from '../net/limits.ts';
import { Meter } from '../net/meter.ts';
import type { Link, Session } from '../world/types.ts';
import { colyseus } from './core.ts';

/** What the WebSocket transport's sockets have, and another transport's may not. */
interface Socket {
  bufferedAmount?: number;
  terminate?(): void;
}

/** Colyseus's opcode, and the message's type. */
const HEADER_BYTES = 2;

/** By their context, which is how a player names its link. */
export type ZoneLinks = WeakMap<object, ZoneLink>;

export class ZoneLink implements Link {
  isOpen = true;
  /** Resolves when the world has sent its first batch, which holds the player's token, or never will. */
  readonly welcomed: Promise<void>;
  readonly #client: Client;
  readonly #limits: Limits;
  /** A world that has closed ends a link before it gives it a session. */
  readonly #session: Session | undefined;
  readonly #meter: Meter;
  readonly #backlogLimit: BacklogLimit;
  #markWelcomed = (): void => {};

  /** Make it in `onJoin`, so that it sees each frame before Colyseus does. */
  constructor(client: Client, limits: Limits, connect: (link: ZoneLink) => Session) {
    this.#client = client;
    this.#limits = limits;
    this.#backlogLimit = new BacklogLimit(limits.maxUnsentBytes);
    this.#meter = new Meter(limits, HEADER_BYTES, (reason) => this.close(reason));
    this.welcomed = new Promise((resolve) => {
      this.#markWelcomed = resolve;
    });
    client.ref.on('message', (frame: Uint8Array) => this.#inspect(frame));
    this.#session = connect(this);
  }

  receive(bytes: Uint8Array): void {
    // Until a client has acknowledged its join, Colyseus queues what is sent to it without limit.
    if (this.#client.state === colyseus.ClientState.JOINED) this.#session?.receive(bytes);
    else this.close('protocol-error');
  }

  send(bytes: Uint8Array): void {
    if (this.isOpen && !this.#admits(bytes.length)) this.close('not-reading');
    if (!this.isOpen) return;
    this.#client.sendBytes(WORLD_BYTES, bytes);
    this.#markWelcomed();
  }

  close(reason: string, code: number = colyseus.CloseCode.WITH_ERROR): void {
    if (!this.isOpen) return;
    const client = this.#client;
    // In this state Colyseus parses no more of the client's frames.
    client.state = colyseus.ClientState.LEAVING;
    const deadline = setTimeout(() => (client.ref as Socket).terminate?.(), timerDelay(this.#limits.closeTimeoutMs));
    client.ref.once('close', () => clearTimeout(deadline));
    client.leave(code, fitReason(reason));
    this.lose();
  }

  /** The socket has closed, or is closing. */
  lose(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#meter.stop();
    this.#markWelcomed();
    this.#session?.close();
  }

  #inspect(frame: Uint8Array): void {
    const fault = this.#faultOf(frame);
    if (fault) this.close(fault);
    this.#meter.countFrame();
    this.#meter.countBytes(frame.length);
  }

  #faultOf(frame: Uint8Array): CloseReason | undefined {
    if (frame.length > HEADER_BYTES + this.#limits.maxBodyBytes) return 'frame-too-large';
    // Colyseus answers pings itself.
    if (!this.#admits(0)) return 'not-reading';
    const { ROOM_DATA_BYTES, JOIN_ROOM, LEAVE_ROOM, PING } = colyseus.Protocol;
    const opcode = frame[0];
    const isForWorld = opcode === ROOM_DATA_BYTES && frame[1] === WORLD_BYTES;
    const isControl = opcode === JOIN_ROOM || opcode === LEAVE_ROOM || opcode === PING;
    // Colyseus would quote an unknown type in its close reason, and throw if that made the reason too long.
    return isForWorld || isControl ? undefined : 'protocol-error';
  }

  #admits(frameBytes: number): boolean {
    return this.#backlogLimit.admits(frameBytes, (this.#client.ref as Socket).bufferedAmount ?? 0);
  }
}
