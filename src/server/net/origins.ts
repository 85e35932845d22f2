import { outOfRange, wrongType } from '../../../common/check.ts';

/**
 * Which web pages may open a WebSocket: those of the listed origins (`https://play.example.com`), those for which a
 * function returns true, or `'*'` for all. A client that sends no `Origin` is not a browser, and is always let in.
 */
export type Origins = '*' | readonly string[] | ((origin: string) => boolean);

/** `host` is the request's Host header. */
export type OriginCheck = (origin: string, host: string | undefined) => boolean;

const LOOPBACK_NAME = /^(localhost|.+\.localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

/** Ports are not compared, since a game's page and its socket seldom share one. */
function isSameHostOrLoopback(origin: string, host: string | undefined): boolean {
  const name = parseUrl(origin)?.hostname;
  if (!name) return false;
  return LOOPBACK_NAME.test(name) || (host !== undefined && name === parseUrl(`http://${host}`)?.hostname);
}

/** As a browser would send it: no default port and no trailing slash. `URL.origin` knows only the web's own schemes. */
function normalise(method: string, name: string, origin: string): string {
  const expected = "an origin such as 'https://example.com'";
  if (typeof origin !== 'string') throw wrongType(method, name, expected, origin);
  const url = parseUrl(origin);
  if (!url?.host || url.host.includes('*') || url.pathname.length > 1 || url.search || url.hash) {
    throw outOfRange(method, name, expected, origin);
  }
  return `${url.protocol}//${url.host}`;
}

export function resolveOrigins(method: string, origins: Origins | undefined): OriginCheck {
  if (origins === undefined) return isSameHostOrLoopback;
  if (origins === '*') return () => true;
  // Only `true` admits: the promise of an async function would be truthy for everyone.
  if (typeof origins === 'function') return (origin) => origins(origin) === true;
  if (!Array.isArray(origins)) throw wrongType(method, 'origins', "an array, a function or '*'", origins);
  const allowed = new Set(Array.from(origins, (origin, index) => normalise(method, `origins[${index}]`, origin)));
  return (origin) => allowed.has(origin);
}
