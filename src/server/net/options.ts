import { checkInteger, checkOptions, outOfRange, wrongType } from '../../../common/check.ts';
import { checkFraming, type Framing } from '../../protocol/frames.ts';
import { checkLimit, type Limits, resolveLimits } from './limits.ts';
import { type OriginCheck, type Origins, resolveOrigins } from './origins.ts';
import { Router } from './router.ts';

/** A server from `node:http` or `node:https`. It is described by shape, so that these typings do not need Node's. */
export interface HttpServer {
  /** An upgrade that is not ours is dropped if it has so many headers, since Node may have cut some. */
  readonly maxHeadersCount: number | null;
  /** Tells whether a listener of yours takes the upgrades that are not ours. */
  listenerCount(event: string): number;
}

/** Each transport is off unless asked for, and they can be combined. */
export interface ServerOptions {
  /** Takes the messages. Several servers may share one. Default: a new one. */
  router?: Router;
  /** The address that `port` and `wsPort` bind to. Default `127.0.0.1`; `0.0.0.0` or `::` opens them to the network. */
  host?: string;
  /** Serves TCP. 0 picks a free port. */
  port?: number;
  /** Serves WebSocket on a port of its own. 0 picks a free one. */
  wsPort?: number;
  /** Serves WebSocket on your server, which you start and close yourself. Its other routes and upgrades stay yours. */
  httpServer?: HttpServer;
  /** Where WebSockets connect, without the query. Default: anywhere on `wsPort`, and `/` on `httpServer`. */
  path?: string;
  /** The layout of a frame's header. Default `'length-first'`. */
  framing?: Framing;
  /** Default: pages from the host that the client connected to, on any port, and pages from loopback. */
  origins?: Origins;
  /** How often a WebSocket is pinged. One that sends nothing between two pings is closed. Default 20,000; Infinity for never. */
  pingIntervalMs?: number;
  /** Those left out keep their defaults. */
  limits?: Partial<Limits>;
}

export interface Settings extends Pick<ServerOptions, 'port' | 'wsPort' | 'httpServer' | 'path'> {
  router: Router;
  host: string;
  framing: Framing;
  isAllowedOrigin: OriginCheck;
  pingIntervalMs: number;
  limits: Limits;
}

const MAX_PORT = 65_535;

function checkPattern(method: string, name: string, value: string, pattern: RegExp, expected: string): void {
  if (typeof value !== 'string') throw wrongType(method, name, expected, value);
  if (!pattern.test(value)) throw outOfRange(method, name, expected, value);
}

export function resolveOptions(method: string, options: ServerOptions, defaultLimits: Readonly<Limits>): Settings {
  checkOptions(method, options);
  const { router = new Router(), host = '127.0.0.1', framing = 'length-first', limits = {} } = options;
  const { port, wsPort, httpServer, path, origins, pingIntervalMs = 20_000 } = options;
  if (!(router instanceof Router)) throw wrongType(method, 'router', 'a Router', router);
  // Node would take an empty host for every interface.
  checkPattern(method, 'host', host, /^\S+$/, 'a host name or an IP address');
  if (port !== undefined) checkInteger(method, 'port', port, 0, MAX_PORT);
  if (wsPort !== undefined) checkInteger(method, 'wsPort', wsPort, 0, MAX_PORT);
  // An Express app is an event emitter too, but one that never sees an upgrade.
  if (
    httpServer !== undefined &&
    !(typeof httpServer === 'object' && typeof httpServer?.listenerCount === 'function')
  ) {
    throw wrongType(method, 'httpServer', 'a server from node:http or node:https', httpServer);
  }
  if (path !== undefined) checkPattern(method, 'path', path, /^\/[^?#\s]*$/, "a path such as '/play', with no query");
  checkFraming(method, framing);
  checkLimit(method, 'pingIntervalMs', pingIntervalMs);
  return {
    ...{ router, host, port, wsPort, httpServer, path, framing, pingIntervalMs },
    isAllowedOrigin: resolveOrigins(method, origins),
    limits: resolveLimits(method, limits, defaultLimits),
  };
}
