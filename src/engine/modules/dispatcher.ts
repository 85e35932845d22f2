import { describe } from '../../../common/check.ts';
import { isPromiseLike } from '../../../common/guard.ts';
import { Events } from '../events.ts';
import type { Message } from './types.ts';

/** Handlers that send to each other for ever would otherwise freeze the page. */
const MAX_CASCADE = 100_000;

/** A request whose sender waits for the reply. */
export interface PendingRequest {
  resolve(reply: unknown): void;
  fail(reason: string, cause?: unknown): void;
}

export interface Subscription {
  /** Is undefined for any type. */
  readonly type: string | undefined;
  /** The requests that wait for its reply. A listener, which gives none, has no such set. */
  readonly pendingRequests: Set<PendingRequest> | undefined;
  readonly handler: (message: Message) => unknown;
  isPaused(): boolean;
}

/** Delivers a bus's messages one at a time, in the order in which they were sent. */
export class Dispatcher {
  readonly events = new Events<{ error: [error: unknown] }>(['error'], 'MessageBus');
  /** The subscriptions of each module and its sub-modules, by the module's name. */
  readonly modules = new Map<string, Set<Subscription>>();
  lastRequestId = 0;
  readonly #queue: [Message, PendingRequest | undefined][] = [];

  post(method: string, message: Message, pending?: PendingRequest): void {
    const queue = this.#queue;
    if (queue.length >= MAX_CASCADE) {
      throw new RangeError(
        `${method}: one message led to ${MAX_CASCADE} more; is ${describe(message.head.type)} in a loop?`,
      );
    }
    if (queue.push([message, pending]) > 1) return;
    try {
      for (const delivery of queue) this.#deliver(...delivery);
    } finally {
      queue.length = 0;
    }
  }

  #deliver(message: Message, pending: PendingRequest | undefined): void {
    if (message.request?.signal.aborted) return;
    const { type, to } = message.head;
    const module = to === undefined ? undefined : this.modules.get(to);
    const recipients = to === undefined ? [...this.modules.values()] : module ? [module] : [];
    const listeners = recipients.flatMap((all) =>
      [...all].filter((each) => !each.pendingRequests && each.type === type).map((listener) => ({ all, listener })),
    );
    for (const { all, listener } of listeners) {
      if (all.has(listener) && !listener.isPaused()) this.#call(listener, message);
    }

    const answerer = module && (findAnswerer(module, type) ?? findAnswerer(module, undefined));
    if (!answerer) pending?.fail(module ? 'nobody answers it' : 'there is no such module');
    else if (answerer.isPaused()) pending?.fail('its answerer is paused');
    else this.#call(answerer, message, pending);
  }

  #call({ handler, pendingRequests }: Subscription, message: Message, pending?: PendingRequest): void {
    const signal = message.request?.signal;
    const fail = (error: unknown): void => {
      if (pending && !signal?.aborted) pending.fail(error instanceof Error ? error.message : describe(error), error);
      // A handler that was waiting when its owner, or the requester, went has done nothing wrong.
      else if ((error as Error | undefined)?.name !== 'AbortError') this.events.report(error);
    };
    if (pending) {
      if (signal?.aborted) return;
      pendingRequests?.add(pending);
      signal?.addEventListener('abort', () => pendingRequests?.delete(pending));
    }
    try {
      const result = handler(message);
      if (isPromiseLike(result)) result.then(pending?.resolve, fail);
      else pending?.resolve(result);
    } catch (error) {
      fail(error);
    }
  }
}

export function findAnswerer(module: Set<Subscription>, type: string | undefined): Subscription | undefined {
  return [...module].find((each) => each.pendingRequests && each.type === type);
}
