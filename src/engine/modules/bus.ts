import { checkText, outOfRange } from '../../../common/check.ts';
import { type Owned, readOwner } from '../owner.ts';
import { Dispatcher } from './dispatcher.ts';
import { createModule, type Module } from './module.ts';
import type { AnyMessages, MessageMap } from './types.ts';

/** Carries messages between named modules, one at a time and in the order in which they were sent. */
export class MessageBus<Messages extends MessageMap<Messages> = AnyMessages> {
  readonly #dispatcher = new Dispatcher();

  /** Makes a module under a name that is free. With an owner, it is paused and disposed with that. */
  module(name: string, options: Owned = {}): Module<Messages> {
    const method = 'MessageBus.module';
    checkText(method, 'name', name);
    if (this.has(name)) throw outOfRange(method, 'name', 'one that no module has', name);
    return createModule(this.#dispatcher, name, readOwner(method, options));
  }

  /** Whether a module has this name. */
  has(name: string): boolean {
    checkText('MessageBus.has', 'name', name);
    return this.#dispatcher.modules.has(name);
  }

  /** Listens to what handlers throw, which otherwise goes to the console. Returns a function that stops it. */
  on(name: 'error', listener: (error: unknown) => unknown, options?: Owned): () => void {
    return this.#dispatcher.events.on(name, listener, options);
  }

  /** Passes an error to the `error` listeners, or to the console if there are none. */
  report(error: unknown): void {
    this.#dispatcher.events.report(error);
  }
}
