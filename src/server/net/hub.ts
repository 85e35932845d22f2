import type { Socket } from 'node:net';
import type { Framing } from '../../protocol/frames.ts';
import type { Connection } from './connection.ts';
import type { Limits } from './limits.ts';
import type { Router } from './router.ts';

/** What the transports of one server share. */
export interface Hub {
  readonly router: Router;
  readonly framing: Framing;
  readonly limits: Limits;
  readonly pingIntervalMs: number;
  /** Those that have started and not yet stopped. */
  readonly connections: Set<Connection>;
  /** Every socket that is not yet closed, and whether it became a connection, which then sees to closing it. */
  readonly sockets: Map<Socket, boolean>;
}

export function track(hub: Hub, socket: Socket): void {
  if (hub.sockets.has(socket)) return;
  hub.sockets.set(socket, false);
  socket.once('close', () => hub.sockets.delete(socket));
  // 'close' follows every error, and an error that nobody listens for ends the process.
  socket.on('error', () => {});
}

export function isFull(hub: Hub): boolean {
  return hub.connections.size >= hub.limits.maxConnections;
}
