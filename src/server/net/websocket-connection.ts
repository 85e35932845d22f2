import type { Buffer } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { WebSocket } from 'ws';
import { fitReason } from './close-frame.ts';
import type { CloseReason, UpgradeRequest } from './connection.ts';
import { Heartbeat } from './heartbeat.ts';
import type { Hub } from './hub.ts';
import { SocketConnection } from './socket-connection.ts';

// RFC 6455, section 5.2. A length past SHORT_LENGTH is a marker byte and then 16 or 64 bits.
const FINAL_BINARY = 0x82;
const SHORT_LENGTH = 125;
const LENGTH_16 = 126;
const LENGTH_64 = 127;

const NORMAL_CLOSURE = 1000;
const CLOSE_CODES: ReadonlyMap<string, number> = new Map<CloseReason, number>([
  ['server-closed', 1001],
  ['protocol-error', 1002],
  ['rate-exceeded', 1008],
  ['idle', 1008],
  ['not-reading', 1008],
  ['frame-too-large', 1009],
]);

/**
 * `ws` does the handshake, the reading and the closing. Messages go straight to the socket, as one buffer in place of
 * its two and a cork. Without compression `ws` queues nothing of its own, so the order is kept.
 */
export class WebSocketConnection extends SocketConnection {
  readonly request: UpgradeRequest;
  readonly #webSocket: WebSocket;
  readonly #heartbeat: Heartbeat;

  constructor(hub: Hub, socket: Socket, webSocket: WebSocket, { url = '/', headers }: IncomingMessage) {
    super(hub, socket);
    this.request = { url, headers };
    this.#webSocket = webSocket;
    this.#heartbeat = new Heartbeat(
      hub.pingIntervalMs,
      () => webSocket.ping(),
      () => this.closeFor('connection-lost'),
    );
    socket.on('close', () => this.#heartbeat.stop());
    // `ws` has no event for a close frame, only for the end of the socket, which the peer can put off.
    socket.on('data', () => {
      this.#heartbeat.hear();
      if (webSocket.readyState !== WebSocket.OPEN) this.closeFor('client-closed');
    });
  }

  override get isOpen(): boolean {
    return super.isOpen && this.#webSocket.readyState === WebSocket.OPEN;
  }

  override start(): void {
    const countMessage = () => this.meter.countMessage();
    this.#webSocket.on('message', (data: Buffer, isBinary) => {
      if (!isBinary) this.closeFor('protocol-error');
      else if (data.length === 0) countMessage();
      else this.receive(data);
    });
    this.#webSocket.on('ping', countMessage);
    this.#webSocket.on('pong', () => {
      if (!this.#heartbeat.takePong()) countMessage();
    });
    this.#webSocket.on('error', ({ code }: NodeJS.ErrnoException) => {
      this.closeFor(code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH' ? 'frame-too-large' : 'protocol-error');
    });
    super.start();
  }

  protected envelopeBytes(frameBytes: number): number {
    if (frameBytes <= SHORT_LENGTH) return 2;
    return frameBytes <= 0xffff ? 4 : 10;
  }

  protected writeEnvelope(out: Buffer, frameBytes: number): void {
    out[0] = FINAL_BINARY;
    if (frameBytes <= SHORT_LENGTH) {
      out[1] = frameBytes;
    } else if (frameBytes <= 0xffff) {
      out[1] = LENGTH_16;
      out.writeUInt16BE(frameBytes, 2);
    } else {
      out[1] = LENGTH_64;
      out.writeBigUInt64BE(BigInt(frameBytes), 2);
    }
  }

  protected hangUp(reason: string): void {
    this.#heartbeat.stop();
    this.#webSocket.close(CLOSE_CODES.get(reason) ?? NORMAL_CLOSURE, fitReason(reason));
  }
}
