import { checkBoolean, checkChoice, checkFunction, checkObject } from '../../../common/check.ts';
import { guard } from '../../../common/guard.ts';
import { Listeners } from '../../../common/listeners.ts';
import { Events } from '../events.ts';
import { type Owned, readOwner } from '../owner.ts';

/** The options of `Store.watch`. */
export interface WatchOptions extends Owned {
  /** Also calls the watcher at once, with the current value as both arguments. */
  immediate?: boolean;
}

/** Configuration and shared data, by key, with watchers. */
export class Store<Values extends object> {
  readonly #values: Values;
  readonly #watchers = new Listeners<[]>();
  readonly #events = new Events<{ error: [error: unknown] }>(['error'], 'Store');
  readonly #report = (error: unknown): void => this.#events.report(error);

  /** Takes every key with its first value, so that a misspelt key is rejected. */
  constructor(values: Values) {
    checkObject('new Store', 'values', values);
    this.#values = { ...values };
  }

  /** The current value. An object is shared, not copied. */
  get<Key extends keyof Values & string>(key: Key): Values[Key] {
    this.#checkKey('Store.get', key);
    return this.#values[key];
  }

  /** Calls the key's watchers if the value differs by `Object.is`. So replace an object, and do not change it. */
  set<Key extends keyof Values & string>(key: Key, value: Values[Key]): void {
    this.#checkKey('Store.set', key);
    this.#values[key] = value;
    this.#watchers.call(this.#report);
  }

  /**
   * Calls the watcher with the current value and the last that it saw, whenever they differ. While its owner is paused
   * it waits, and then catches up. Returns a function that removes it.
   */
  watch<Key extends keyof Values & string>(
    key: Key,
    watcher: (value: Values[Key], previous: Values[Key]) => unknown,
    options: WatchOptions = {},
  ): () => void {
    const method = 'Store.watch';
    this.#checkKey(method, key);
    checkFunction(method, 'watcher', watcher);
    const owner = readOwner(method, options);
    const { immediate = false } = options;
    checkBoolean(method, 'immediate', immediate);
    let lastSeen = this.#values[key];
    let isDue = immediate;
    let isLive = true;
    const catchUp = (): void => {
      const previous = lastSeen;
      if (!isLive || owner?.isPaused || (!isDue && Object.is(previous, this.#values[key]))) return;
      isDue = false;
      lastSeen = this.#values[key];
      guard(this.#report, () => watcher(lastSeen, previous));
    };
    const remove = (): void => {
      isLive = false;
      stopWatching();
      unregister?.();
    };
    const stopWatching = this.#watchers.add(catchUp);
    const unregister = owner?.hold({ release: remove, resume: catchUp });
    catchUp();
    return remove;
  }

  /** Listens to what watchers throw, which otherwise goes to the console. Returns a function that stops it. */
  on(name: 'error', listener: (error: unknown) => unknown, options?: Owned): () => void {
    return this.#events.on(name, listener, options);
  }

  /** A shallow copy of all values, which `new Store` takes back. */
  toJSON(): Values {
    return { ...this.#values };
  }

  #checkKey(method: string, key: string): void {
    if (!Object.hasOwn(this.#values, key)) checkChoice(method, 'key', key, Object.keys(this.#values));
  }
}
