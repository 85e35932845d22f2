import { checkChoice, checkFunction } from './check.ts';
import type { Report } from './guard.ts';
import { type Listener, Listeners } from './listeners.ts';

/** The arguments of each event, by its name. */
export type EventMap<Events> = { [Name in keyof Events]: unknown[] } & {
  /** What a listener threw or rejected with. */
  error: [error: unknown];
};

const print: Report = (error) => console.error(error);

/** Typed events, by name. A listener that throws or rejects is reported as an `error`, and the others still run. */
export class Emitter<Events extends EventMap<Events>> {
  readonly #listeners = new Map<keyof Events, Listeners<unknown[]>>();

  constructor(names: readonly (keyof Events)[]) {
    for (const name of names) this.#listeners.set(name, new Listeners());
  }

  /** Returns a function that removes the listener. */
  on<Name extends keyof Events>(method: string, name: Name, listener: Listener<Events[Name]>): () => void {
    checkChoice(method, 'event', name as string, [...this.#listeners.keys()] as string[]);
    checkFunction(method, 'listener', listener);
    const listeners = this.#listeners.get(name) as Listeners<unknown[]>;
    return listeners.add(listener as Listener<unknown[]>);
  }

  hasListener(name: keyof Events): boolean {
    return this.#listeners.get(name)?.isEmpty === false;
  }

  emit<Name extends keyof Events>(name: Name, ...values: Events[Name]): void {
    this.#listeners.get(name)?.call(name === 'error' ? print : this.report, ...values);
  }

  /** Passes an error to the `error` listeners, or to the console if there are none. */
  readonly report: Report = (error) => {
    if (this.hasListener('error')) this.emit('error', ...([error] as Events['error']));
    else print(error);
  };
}
