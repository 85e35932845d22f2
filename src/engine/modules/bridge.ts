// On the wire, a bridge's packets are the data of the world messages that have the bridge's name:
//
//   to the server     { type, from, body, id? }
//   from the server   { type, to?, body, id? }
//   either way        { replyTo: id, body } or { replyTo: id, error }

import { checkDistance, checkOptions, checkText, describe } from '../../../common/check.ts';
import { checkOneName } from '../../../common/durations.ts';
import type { WorldClient } from '../../client/world-client.ts';
import { checkList, checkMethods } from '../check.ts';
import { type Deferred, defer } from '../deferred.ts';
import { type Owned, Owner, readOwner } from '../owner.ts';
import type { MessageBus } from './bus.ts';
import type { Module } from './module.ts';
import type { MessageMap } from './types.ts';

/** The longest that `setTimeout` can wait, in seconds. */
const MAX_TIMEOUT = 2_147_483;

/** The options of `bridge`. */
export interface BridgeOptions<Messages> extends Owned {
  /** The server's name on the bus, and the name of the world messages that carry the packets. Default `'server'`. */
  name?: string;
  /** The modules that the server may send to, each with the types that it may send. Default: none. */
  expose?: Record<string, readonly (keyof Messages & string)[]>;
  /** The milliseconds of real time that the server has for a reply. Default 10,000. */
  timeoutMs?: number;
  /**
   * The same in seconds.
   *
   * @deprecated Use `timeoutMs` instead.
   */
  timeout?: number;
}

/**
 * Puts the server on a bus as a module, and returns that module. What is sent to it goes through the client. What the
 * server sends comes from it, and reaches only what `expose` lists. Disposing of it leaves the client open.
 */
export function bridge<Messages extends MessageMap<Messages>>(
  bus: MessageBus<Messages>,
  client: Pick<WorldClient<object>, 'send' | 'on'>,
  options: BridgeOptions<NoInfer<Messages>> = {},
): Module<Messages> {
  const method = 'bridge';
  checkMethods(method, 'bus', bus, 'module');
  checkMethods(method, 'client', client, 'send', 'on');
  const owner = readOwner(method, options);
  const { name = 'server', expose = {}, timeoutMs = 10_000 } = options;
  checkText(method, 'name', name);
  checkOneName(method, 'timeout', options.timeout, options.timeoutMs);
  checkDistance(method, 'timeoutMs', timeoutMs, 1000 * MAX_TIMEOUT);
  const { timeout = timeoutMs / 1000 } = options;
  checkDistance(method, 'timeout', timeout, MAX_TIMEOUT);
  checkOptions(method, expose, 'expose');
  const exposed = Object.entries(expose).map(([to, types]) => {
    checkList(method, `expose.${to}`, types);
    for (const type of types) checkText(method, `a type in expose.${to}`, type);
    return { to, types: new Set<unknown>(types) };
  });

  const server = bus.module(name, { owner }) as unknown as Module;
  const replies = new Map<unknown, Deferred<unknown>>();
  /** Holds the server's requests, whose ids mean nothing on a later connection. */
  const connection = new Owner();

  server.answerRest(({ head: { type, from }, body, request }) => {
    if (!client.send(name, { type, from, body, id: request?.id })) {
      throw new Error(`${method}: ${describe(type)} was not sent, as the client is not connected`);
    }
    if (!request) return undefined;
    const reply = defer(method, [], request.signal);
    const timer = setTimeout(() => reply.reject(new Error(`no reply in ${timeout} s`)), Math.round(timeout * 1000));
    replies.set(request.id, reply);
    reply.ended.addEventListener('abort', () => {
      clearTimeout(timer);
      replies.delete(request.id);
    });
    return reply.promise;
  });

  async function answer(to: string, type: string, body: unknown, replyTo: unknown): Promise<void> {
    try {
      client.send(name, { replyTo, body: await server.request(to, type, body, { owner: connection }) });
    } catch (error) {
      if ((error as Error).name === 'AbortError') return;
      // The error's text is the game's own business.
      client.send(name, { replyTo, error: 'failed' });
      bus.report(error);
    }
  }

  function receive(packet: unknown): void {
    const { type, to, body, id, replyTo, error } = Object(packet);
    if (replyTo !== undefined) {
      if (error === undefined) replies.get(replyTo)?.resolve(body);
      else replies.get(replyTo)?.reject(new Error(typeof error === 'string' ? error : 'failed', { cause: error }));
      return;
    }
    const isRequest = id !== undefined;
    const isForAll = to === undefined && !isRequest;
    const recipients = exposed.filter((each) => (isForAll || each.to === to) && each.types.has(type));
    if (recipients.length === 0) {
      bus.report(new Error(`${method}: the server sent ${describe(type)} to ${describe(to)}, which is not exposed`));
    }
    if (recipients.length === 0 || server.isPaused) {
      if (isRequest) client.send(name, { replyTo: id, error: 'refused' });
    } else if (isRequest) {
      answer(to, type, body, id);
    } else {
      for (const each of recipients) if (bus.has(each.to) && !server.isDisposed) server.send(each.to, type, body);
    }
  }

  function rejectPending(reason: string): void {
    connection.drop();
    for (const reply of replies.values()) reply.reject(new Error(reason));
  }

  server.hold(client.on('message', (channel, packet) => channel === name && receive(packet)));
  server.hold(client.on('status', (status) => status === 'open' || rejectPending('the connection was lost')));
  server.hold(() => rejectPending('the bridge was destroyed'));
  return server as unknown as Module<Messages>;
}
