import type { Buffer } from 'node:buffer';
import type { Socket } from 'node:net';
import { checkText } from '../../../common/check.ts';
import { checkFrame, FrameReader, HEADER_BYTES, writeFrame } from '../../protocol/frames.ts';
import { BacklogLimit } from './backlog.ts';
import type { CloseReason, Connection } from './connection.ts';
import type { Hub } from './hub.ts';
import { timerDelay } from './limits.ts';
import { Meter } from './meter.ts';
import { Outbox } from './outbox.ts';

/** Finds a peer that vanished without a word, long before the idle limit would. */
const KEEP_ALIVE_MS = 60_000;

let lastId = 0;

/** A connection's life and limits. A transport adds its own envelope and its way to hang up. */
export abstract class SocketConnection implements Connection {
  readonly id = ++lastId;
  readonly remoteAddress: string;
  readonly #hub: Hub;
  readonly #socket: Socket;
  readonly #reader: FrameReader;
  readonly #outbox: Outbox;
  readonly #backlogLimit: BacklogLimit;
  protected readonly meter: Meter;
  readonly #properties = new Map<string, unknown>();
  #isOpen = true;
  #closeDeadline: NodeJS.Timeout | undefined;

  constructor(hub: Hub, socket: Socket) {
    const { framing, limits } = hub;
    this.remoteAddress = socket.remoteAddress ?? '';
    this.#hub = hub;
    this.#socket = socket;
    this.#reader = new FrameReader(framing, limits.maxBodyBytes);
    this.#outbox = new Outbox(socket, this);
    this.#backlogLimit = new BacklogLimit(limits.maxUnsentBytes);
    this.meter = new Meter(limits, HEADER_BYTES, (reason) => this.closeFor(reason));
  }

  /** The bytes that the transport puts before a frame of this size. */
  protected abstract envelopeBytes(frameBytes: number): number;
  protected abstract writeEnvelope(out: Buffer, frameBytes: number): void;
  /** Ends the stream after what is queued. */
  protected abstract hangUp(reason: string): void;

  get isOpen(): boolean {
    return this.#isOpen;
  }

  send(id: number, body: Uint8Array): void {
    checkFrame('Connection.send', id, body);
    if (!this.isOpen) return;
    const outbox = this.#outbox;
    const frameBytes = HEADER_BYTES + body.length;
    const start = this.envelopeBytes(frameBytes);
    if (!this.#backlogLimit.admits(start + frameBytes, outbox.unsentBytes)) {
      this.closeFor('not-reading');
      return;
    }
    const out = outbox.claim(start + frameBytes);
    this.writeEnvelope(out, frameBytes);
    writeFrame(out, start, this.#hub.framing, id, body);
    outbox.commit(out);
  }

  close(reason = 'closed'): void {
    checkText('Connection.close', 'reason', reason);
    if (!this.#isOpen) return;
    this.#outbox.flush();
    this.#isOpen = false;
    this.meter.stop();
    // The caller may be in the middle of a broadcast, or of a tick.
    queueMicrotask(() => {
      this.#hub.connections.delete(this);
      this.#hub.router.stop(this, reason);
    });
    if (this.#socket.destroyed) return;
    this.#closeDeadline = setTimeout(() => this.#socket.destroy(), timerDelay(this.#hub.limits.closeTimeoutMs));
    this.hangUp(reason);
  }

  getProperty(key: string): unknown {
    checkText('Connection.getProperty', 'key', key);
    return this.#properties.get(key);
  }

  setProperty(key: string, value: unknown): void {
    checkText('Connection.setProperty', 'key', key);
    this.#properties.set(key, value);
  }

  removeProperty(key: string): boolean {
    checkText('Connection.removeProperty', 'key', key);
    return this.#properties.delete(key);
  }

  /** Call this once the transport's own listeners are in place. */
  protected start(): void {
    const socket = this.#socket;
    socket.setNoDelay(true);
    socket.setKeepAlive(true, KEEP_ALIVE_MS);
    socket.on('data', (chunk: Buffer) => this.meter.countBytes(chunk.length));
    socket.on('end', () => this.closeFor('client-closed'));
    socket.on('close', () => {
      this.closeFor('connection-lost');
      clearTimeout(this.#closeDeadline);
    });
    this.#hub.sockets.set(socket, true);
    this.#hub.connections.add(this);
    this.#hub.router.start(this);
  }

  protected closeFor(reason: CloseReason): void {
    this.close(reason);
  }

  /** Takes the next bytes of the stream of frames. */
  protected receive(chunk: Uint8Array): void {
    if (!this.#isOpen) return;
    try {
      this.#reader.push(chunk, this.#onFrame);
    } catch {
      // The router lets no handler's error through, so this is the reader's, for an oversized frame.
      this.closeFor('frame-too-large');
    }
  }

  readonly #onFrame = (id: number, body: Uint8Array): void => {
    this.meter.countFrame();
    if (this.#isOpen) this.#hub.router.dispatch(this, id, body);
  };
}
