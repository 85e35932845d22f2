// Shares the upgrades of an HTTP server that is not ours.

import { Buffer } from 'node:buffer';
import type { IncomingMessage, Server } from 'node:http';
import type { Socket } from 'node:net';
import { outOfRange } from '../../../common/check.ts';

export type UpgradeHandler = (request: IncomingMessage, socket: Socket, head: Buffer) => void;

const DEFAULT_MAX_HEADERS = 1000;

/** One listener serves all our paths on a server, so that it can tell when nobody else will take a request. */
const attachments = new WeakMap<Server, { handlers: Map<string, UpgradeHandler>; listener: UpgradeHandler }>();

export function pathOf({ url = '/' }: IncomingMessage): string {
  return url.split('?', 1)[0];
}

/**
 * With no upgrade listener, Node serves such a request as an ordinary one, and clients that offer HTTP/2 rely on that.
 * Having taken that away by listening, we feed the request in again without its Upgrade header.
 */
function serveAsOrdinary(server: Server, request: IncomingMessage, socket: Socket, head: Buffer): void {
  const { method, url, httpVersion, rawHeaders } = request;
  // Node drops the headers past its limit, and without a Content-Length the body would pass for another request.
  if (rawHeaders.length >= 2 * ((server.maxHeadersCount ?? DEFAULT_MAX_HEADERS) || Infinity)) {
    socket.destroy();
    return;
  }
  let text = `${method} ${url} HTTP/${httpVersion}\r\n`;
  for (let at = 0; at < rawHeaders.length; at += 2) {
    if (rawHeaders[at].toLowerCase() !== 'upgrade') text += `${rawHeaders[at]}: ${rawHeaders[at + 1]}\r\n`;
  }
  socket.unshift(Buffer.concat([Buffer.from(`${text}\r\n`, 'latin1'), head]));
  server.emit('encrypted' in socket ? 'secureConnection' : 'connection', socket);
}

/** Takes the WebSocket upgrades at one path. Returns the function that gives them back. */
export function attach(method: string, server: Server, path: string, handler: UpgradeHandler): () => void {
  const { handlers, listener } = attachments.get(server) ?? listenForUpgrades(server);
  if (handlers.has(path)) throw outOfRange(method, 'path', 'one that is free on httpServer', path);
  handlers.set(path, handler);
  return () => {
    handlers.delete(path);
    if (handlers.size > 0) return;
    server.off('upgrade', listener);
    attachments.delete(server);
  };
}

function listenForUpgrades(server: Server): { handlers: Map<string, UpgradeHandler>; listener: UpgradeHandler } {
  const handlers = new Map<string, UpgradeHandler>();
  const listener: UpgradeHandler = (request, socket, head) => {
    const isWebSocket = request.headers.upgrade?.toLowerCase() === 'websocket';
    const handler = isWebSocket ? handlers.get(pathOf(request)) : undefined;
    if (handler) handler(request, socket, head);
    else if (server.listenerCount('upgrade') === 1) serveAsOrdinary(server, request, socket, head);
  };
  const attachment = { handlers, listener };
  attachments.set(server, attachment);
  // First, so that a `once` listener of the user's is still counted.
  server.prependListener('upgrade', listener);
  return attachment;
}
