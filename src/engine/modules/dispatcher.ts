import { describe } from '../../../common/check.ts';
import { isPromiseLike } from '../../../common/guard.ts';
import { Events } from '../events.ts';
import type { Message } from './types.ts';

/** Handlers that send to each other for ever would otherwise freeze the page. */
const MAX_CASCADE = 100_000;

/** Someone who waits for a reply. */
export interface Asker {
  resolve(reply: unknown): void;
  fail(reason: string, cause?: unknown): void;
}

export interface Subscription {
  /** Is undefined for any type. */
  readonly type: string | undefined;
  /** Those who wait for its reply. A listener, which gives none, has no such set. */
  readonly askers: Set<Asker> | undefined;
  readonly handler: (message: Message) => unknown;
  isPaused(): boolean;
}

/** Delivers a bus's messages one at a time, in the order in which they were sent. */
export class Dispatcher {
  readonly events = new Events<{ error: [error: unknown] }>(['error'], 'MessageBus');
  /** The subscriptions of each module and its sub-modules, by the module's name. */
  readonly modules = new Map<string, Set<Subscription>>();
  lastRequestId = 0;
  readonly #queue: [Message, Asker | undefined][] = [];

  post(method: string, message: Message, asker?: Asker): void {
    const queue = this.#queue;
    if (queue.length >= MAX_CASCADE) {
      throw new RangeError(
        `${method}: one message led to ${MAX_CASCADE} more; is ${describe(message.head.type)} in a loop?`,
      );
    }
    if (queue.push([message, asker]) > 1) return;
    try {
      for (const delivery of queue) this.#deliver(...delivery);
    } finally {
      queue.length = 0;
    }
  }

  #deliver(message: Message, asker: Asker | undefined): void {
    if (message.request?.signal.aborted) return;
    const { type, to } = message.head;
    const module = to === undefined ? undefined : this.modules.get(to);
    const recipients = to === undefined ? [...this.modules.values()] : module ? [module] : [];
    const listeners = recipients.flatMap((all) =>
      [...all].filter((each) => !each.askers && each.type === type).map((listener) => ({ all, listener })),
    );
    for (const { all, listener } of listeners) {
      if (all.has(listener) && !listener.isPaused()) this.#call(listener, message);
    }

    const answerer = module && (findAnswerer(module, type) ?? findAnswerer(module, undefined));
    if (!answerer) asker?.fail(module ? 'nobody answers it' : 'there is no such module');
    else if (answerer.isPaused()) asker?.fail('its answerer is paused');
    else this.#call(answerer, message, asker);
  }

  #call({ handler, askers }: Subscription, message: Message, asker?: Asker): void {
    const signal = message.request?.signal;
    const fail = (error: unknown): void => {
      if (asker && !signal?.aborted) asker.fail(error instanceof Error ? error.message : describe(error), error);
      // A handler that was waiting when its owner, or its asker, went has done nothing wrong.
      else if ((error as Error | undefined)?.name !== 'AbortError') this.events.report(error);
    };
    if (asker) {
      if (signal?.aborted) return;
      askers?.add(asker);
      signal?.addEventListener('abort', () => askers?.delete(asker));
    }
    try {
      const result = handler(message);
      if (isPromiseLike(result)) result.then(asker?.resolve, fail);
      else asker?.resolve(result);
    } catch (error) {
      fail(error);
    }
  }
}

export function findAnswerer(module: Set<Subscription>, type: string | undefined): Subscription | undefined {
  return [...module].find((each) => each.askers && each.type === type);
}
