import { checkChoice, checkFunction, checkText } from '../../common/check.ts';
import { Emitter, type EventMap } from '../../common/emitter.ts';
import type { Listener } from '../../common/listeners.ts';
import { checkList } from './check.ts';
import { type Owned, readOwner } from './owner.ts';

/** Typed events whose listeners can have an owner. One that throws or rejects is reported as an `error`. */
export class Events<Arguments extends EventMap<Arguments>> {
  readonly #emitter: Emitter<Arguments>;
  readonly #names: readonly string[];
  readonly #subject: string;

  /** Takes every event's name, `'error'` included, so that a misspelt one is rejected. Errors begin with `subject`. */
  constructor(names: readonly (keyof Arguments)[], subject = 'Events') {
    checkList('new Events', 'names', names, 1);
    for (const [index, name] of names.entries()) checkText('new Events', `names[${index}]`, name as string);
    checkText('new Events', 'subject', subject);
    this.#names = [...names] as string[];
    this.#subject = subject;
    this.#emitter = new Emitter(names);
  }

  /** Returns a function that removes the listener. */
  on<Name extends keyof Arguments>(event: Name, listener: Listener<Arguments[Name]>, options: Owned = {}): () => void {
    const method = `${this.#subject}.on`;
    checkFunction(method, 'listener', listener);
    const owner = readOwner(method, options);
    let isLive = true;
    const stopListening = this.#emitter.on(method, event, (...values) =>
      isLive && !owner?.isPaused ? listener(...values) : undefined,
    );
    const remove = (): void => {
      isLive = false;
      stopListening();
      unregister?.();
    };
    const unregister = owner?.hold(remove);
    return remove;
  }

  /** Whether anyone listens, paused or not. */
  hasListener(event: keyof Arguments): boolean {
    checkChoice('Events.hasListener', 'event', event as string, this.#names);
    return this.#emitter.hasListener(event);
  }

  /** Calls the listeners in the order in which they were added. */
  emit<Name extends keyof Arguments>(event: Name, ...values: Arguments[Name]): void {
    checkChoice('Events.emit', 'event', event as string, this.#names);
    this.#emitter.emit(event, ...values);
  }

  /** Passes an error to the `error` listeners, or to the console if there are none. */
  report(error: unknown): void {
    this.#emitter.report(error);
  }
}
