import { checkChoice, checkFunction, checkText, describe, outOfRange } from '../../../common/check.ts';
import { checkAlive } from '../check.ts';
import { checkSignal, defer } from '../deferred.ts';
import { type Owned, Owner, readOwner, TEAR_DOWN } from '../owner.ts';
import { type Dispatcher, findAnswerer, type PendingRequest, type Subscription } from './dispatcher.ts';
import type { AnyMessages, BodyArguments, Message, MessageMap, MessageOf, Reply, RequestOptions } from './types.ts';

export let createModule: <Messages extends MessageMap<Messages>>(
  dispatcher: Dispatcher,
  name: string,
  owner: Owner | undefined,
) => Module<Messages>;

/**
 * A named part of a game, made by `MessageBus.module`. Its handlers and requests are paused and dropped with it.
 * `dispose` also ends its sub-modules, and frees its name.
 */
export class Module<Messages extends MessageMap<Messages> = AnyMessages> extends Owner {
  /** The name that messages come to and go from. A sub-module has its module's. */
  readonly name: string;
  readonly #dispatcher: Dispatcher;
  readonly #subscriptions: Set<Subscription>;
  readonly #isSubmodule: boolean;
  readonly #unregisterCalls: ((() => void) | undefined)[];

  static {
    createModule = (dispatcher, name, owner) => new Module(dispatcher, name, owner);
  }

  private constructor(dispatcher: Dispatcher, name: string, owner: Owner | undefined, parent?: Module<Messages>) {
    super();
    this.name = name;
    this.#dispatcher = dispatcher;
    this.#subscriptions = parent ? parent.#subscriptions : new Set();
    this.#isSubmodule = parent !== undefined;
    const owners = [owner, parent];
    let isPausedByOwner = false;
    const lifecycle = {
      release: () => this.dispose(),
      pause: () => {
        isPausedByOwner ||= !this.isPaused;
        this.pause();
      },
      resume: () => {
        if (!isPausedByOwner || owners.some((each) => each?.isPaused)) return;
        isPausedByOwner = false;
        this.resume();
      },
    };
    this.#unregisterCalls = owners.map((each) => each?.hold(lifecycle));
    if (!parent) dispatcher.modules.set(name, this.#subscriptions);
  }

  /** Makes a part that hears this module's messages and sends in its name. It is paused and disposed with it. */
  submodule(options: Owned = {}): Module<Messages> {
    return new Module(this.#dispatcher, this.name, this.#ownerOf('Module.submodule', options), this);
  }

  /** Listens to one type of message, sent to this module or broadcast. Returns a function that removes the listener. */
  on<Type extends keyof Messages & string>(
    type: Type,
    listener: (message: MessageOf<Messages, Type>) => unknown,
    options: Owned = {},
  ): () => void {
    checkText('Module.on', 'type', type);
    return this.#subscribe('Module.on', type, listener, options);
  }

  /**
   * Handles one type of message sent to this module, after its listeners, and returns the reply or a promise of it.
   * A module and its sub-modules have one answerer per type. Returns a function that removes it.
   */
  answer<Type extends keyof Messages & string>(
    type: Type,
    answerer: (message: MessageOf<Messages, Type>) => Reply<Messages[Type]> | PromiseLike<Reply<Messages[Type]>>,
    options: Owned = {},
  ): () => void {
    checkText('Module.answer', 'type', type);
    return this.#subscribe('Module.answer', type, answerer, options, new Set());
  }

  /** Answers every type that has no answerer of its own, as a bridge to somewhere else does. */
  answerRest(answerer: (message: Message) => unknown, options: Owned = {}): () => void {
    return this.#subscribe('Module.answerRest', undefined, answerer, options, new Set());
  }

  /** Sends to a module, which must exist. It is delivered at once or, from a handler, after all sent before it. */
  send<Type extends keyof Messages & string>(to: string, type: Type, ...body: BodyArguments<Messages[Type]>): void {
    const method = 'Module.send';
    const message = this.#createMessage(method, to, type, body[0]);
    checkChoice(method, 'to', to, [...this.#dispatcher.modules.keys()]);
    this.#dispatcher.post(method, message);
  }

  /** Sends to the listeners of every module, this one included. It does not cross a bridge. */
  broadcast<Type extends keyof Messages & string>(type: Type, ...body: BodyArguments<Messages[Type]>): void {
    const method = 'Module.broadcast';
    this.#dispatcher.post(method, this.#createMessage(method, undefined, type, body[0]));
  }

  /**
   * Sends to a module, and resolves to its reply. It rejects if nobody answers, or the answerer throws or goes, and
   * with an `AbortError` if the requester goes.
   */
  request<Type extends keyof Messages & string>(
    to: string,
    type: Type,
    ...rest: [...body: WithBody<BodyArguments<Messages[Type]>>, options?: RequestOptions]
  ): Promise<Reply<Messages[Type]>>;
  request(to: string, type: string, ...[body, options = {}]: unknown[]): Promise<unknown> {
    const method = 'Module.request';
    checkText(method, 'to', to);
    const message = this.#createMessage(method, to, type, body);
    const owner = this.#ownerOf(method, options as RequestOptions);
    const { signal } = options as RequestOptions;
    checkSignal(method, signal);
    const subject = `${method}: ${describe(type)} from ${describe(this.name)} to ${describe(to)}`;
    const reply = defer(subject, [this, owner], signal);
    const pending: PendingRequest = {
      resolve: reply.resolve,
      fail: (reason, cause) => reply.reject(new Error(`${subject}: ${reason}`, { cause })),
    };
    const request = { id: ++this.#dispatcher.lastRequestId, signal: reply.ended };
    try {
      this.#dispatcher.post(method, { ...message, request }, pending);
    } catch (error) {
      reply.reject(error);
    }
    return reply.promise;
  }

  /** Drops all that it holds, its sub-modules included, and frees its name. A second call does nothing. */
  protected override [TEAR_DOWN](): void {
    if (this.isDisposed) return;
    if (!this.#isSubmodule) this.#dispatcher.modules.delete(this.name);
    for (const unregister of this.#unregisterCalls) unregister?.();
    super[TEAR_DOWN]();
  }

  #checkAlive(method: string): void {
    if (this.isDisposed) checkAlive(method, `module ${describe(this.name)}`, true);
  }

  #ownerOf(method: string, options: Owned): Owner | undefined {
    this.#checkAlive(method);
    return readOwner(method, options);
  }

  #createMessage(method: string, to: string | undefined, type: string, body: unknown): Message {
    this.#checkAlive(method);
    checkText(method, 'type', type);
    return { head: Object.freeze({ type, from: this.name, to }), body };
  }

  #subscribe(
    method: string,
    type: string | undefined,
    handler: unknown,
    options: Owned,
    pendingRequests?: Set<PendingRequest>,
  ) {
    checkFunction(method, 'handler', handler);
    const owners = [this, this.#ownerOf(method, options)];
    if (pendingRequests && findAnswerer(this.#subscriptions, type)) {
      throw outOfRange(method, 'type', `one that ${describe(this.name)} does not answer yet`, type);
    }
    const isPaused = (): boolean => owners.some((owner) => owner?.isPaused);
    const subscription = { type, pendingRequests, handler, isPaused } as Subscription;
    const remove = (): void => {
      this.#subscriptions.delete(subscription);
      for (const unregister of unregisterCalls) unregister?.();
      // A dialog resolves its reply and then closes, so that reply gets the time to arrive.
      for (const pending of pendingRequests ?? []) setTimeout(pending.fail, 0, 'its answerer went before it replied');
    };
    const unregisterCalls = owners.map((owner) => owner?.hold(remove));
    this.#subscriptions.add(subscription);
    return remove;
  }
}

/** A message without a body still has a place for one, so that the options come after it. */
type WithBody<Body extends unknown[]> = Body extends [] ? [body?: undefined] : Body;
