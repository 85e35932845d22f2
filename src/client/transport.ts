import { checkOptions, checkText } from '../../common/check.ts';
import { checkFraming, encodeFrame, FrameReader, type Framing } from '../protocol/frames.ts';
import { WORLD_FRAME_ID } from '../protocol/world/commands.ts';

/** An open connection to a world. */
export interface ClientLink {
  /** Sends one whole message. If it throws, the link counts as lost. */
  send(bytes: Uint8Array): void;
  /** Hangs up. The client ignores what the link reports afterwards. */
  close(): void;
}

/** What a link reports. */
export interface LinkListener {
  /** Takes one whole message. */
  receive(bytes: Uint8Array): void;
  /** The link is lost. The client then asks its transport for another, and does so without a pause after a transfer. */
  closed(reason?: string, isTransfer?: boolean): void;
}

/** Opens a link, or rejects. The client calls it to connect, and again for each reconnection. */
export type Transport = (listener: LinkListener) => Promise<ClientLink>;

/** The part of a WebSocket that the transport uses. */
interface Socket {
  binaryType: string;
  onopen: (() => void) | null;
  onmessage: ((event: { data: unknown }) => void) | null;
  onerror: ((event: { message?: string }) => void) | null;
  onclose: ((event: { reason: string }) => void) | null;
  send(bytes: Uint8Array): void;
  close(): void;
}

/** Options of `webSocketTransport`. */
export interface WebSocketOptions {
  /** As the server's. Default `'length-first'`. */
  framing?: Framing;
}

const MAX_BATCH_BYTES = 2 ** 28;
const OPEN_TIMEOUT_MS = 10_000;

async function openSocket(url: string): Promise<Socket> {
  // Node has a WebSocket of its own only from version 22.
  const Implementation = globalThis.WebSocket ?? (await import('ws')).WebSocket;
  return new Implementation(url) as unknown as Socket;
}

/** Connects to a world that `serveWorld` serves, at a `ws:` or `wss:` URL. A bad URL fails when it is dialled. */
export function webSocketTransport(url: string, options: WebSocketOptions = {}): Transport {
  const method = 'webSocketTransport';
  checkText(method, 'url', url);
  checkOptions(method, options);
  const { framing = 'length-first' } = options;
  checkFraming(method, framing);
  return async (listener) => {
    const frames = new FrameReader(framing, MAX_BATCH_BYTES);
    const socket = await openSocket(url);
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => {
      try {
        frames.push(new Uint8Array(data as ArrayBuffer), (id, body) => {
          if (id === WORLD_FRAME_ID) listener.receive(body);
        });
      } catch (error) {
        listener.closed(String(error));
      }
    };
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => socket.close(), OPEN_TIMEOUT_MS);
      let fault = 'the connection closed';
      socket.onerror = ({ message }) => {
        fault = message || 'the connection failed';
      };
      socket.onclose = ({ reason }) => {
        clearTimeout(timer);
        reject(new Error(`could not connect to ${url}: ${reason || fault}`));
      };
      socket.onopen = () => {
        clearTimeout(timer);
        socket.onclose = ({ reason }) => listener.closed(reason || fault);
        resolve({
          send: (bytes) => socket.send(encodeFrame(framing, WORLD_FRAME_ID, bytes)),
          close: () => socket.close(),
        });
      };
    });
  };
}
