import {
  checkChoice,
  checkCount,
  checkDistance,
  checkFinite,
  checkFunction,
  checkOptionalFunction,
  checkOptions,
  checkText,
  describe,
  outOfRange,
} from '../../../common/check.ts';
import { checkOneName } from '../../../common/durations.ts';
import type { Listener } from '../../../common/listeners.ts';
import { checkMethods } from '../check.ts';
import { checkSignal, defer } from '../deferred.ts';
import { Events } from '../events.ts';
import { type Owned, Owner, readOwner } from '../owner.ts';
import { Entry } from './entry.ts';
import { builtInLoaders, fetchBytes } from './loaders.ts';
import { MAX_RETRY_DELAY_MS, RequestQueue } from './queue.ts';
import type {
  AssetEvents,
  AssetKinds,
  AssetLoader,
  AssetsOptions,
  LoadContext,
  LoadOptions,
  LoadProgress,
} from './types.ts';

type Outcome = 'loaded' | 'failed' | 'cancelled';

/** Loads files through one queue, and keeps one copy of each asset for as long as it has a user. */
export class Assets<Kinds extends AssetKinds = AssetKinds> {
  readonly #options: AssetsOptions;
  readonly #loaders: Map<string, AssetLoader<unknown>>;
  readonly #queue: RequestQueue;
  readonly #entries = new Map<string, Entry>();
  readonly #events = new Events<AssetEvents>(['progress', 'error'], 'Assets');
  /** Holds every use, whatever its owner, for `clear`. */
  readonly #uses = new Owner();
  #counts = { loaded: 0, failed: 0, total: 0 };

  constructor(options: AssetsOptions = {}) {
    const method = 'new Assets';
    checkOptions(method, options);
    const { concurrency = 6, retries = 2, retryDelay, retryDelayMs = 250, baseUrl = '' } = options;
    checkCount(method, 'concurrency', concurrency);
    if (concurrency === 0) throw outOfRange(method, 'concurrency', 'at least 1', concurrency);
    checkCount(method, 'retries', retries);
    checkOneName(method, 'retryDelay', retryDelay, options.retryDelayMs);
    checkDistance(method, 'retryDelayMs', retryDelayMs, MAX_RETRY_DELAY_MS);
    if (retryDelay !== undefined) checkDistance(method, 'retryDelay', retryDelay, MAX_RETRY_DELAY_MS / 1000);
    for (const name of ['fetch', 'decodeImage', 'loadTiledMap'] as const) {
      checkOptionalFunction(method, name, options[name]);
    }
    const page = globalThis.document?.baseURI ?? globalThis.location?.href ?? 'file:///';
    const base =
      baseUrl === '' ? page : resolveUrl(method, 'baseUrl', baseUrl instanceof URL ? baseUrl.href : baseUrl, page);
    this.#options = { ...options, baseUrl: base };
    this.#loaders = new Map(Object.entries(builtInLoaders(options)));
    this.#queue = new RequestQueue(concurrency, retries, retryDelay === undefined ? retryDelayMs : 1000 * retryDelay);
  }

  /** How many assets are loading or loaded. */
  get size(): number {
    return this.#entries.size;
  }

  /** How far the loads under way have come. */
  get progress(): LoadProgress {
    const { loaded, failed, total } = this.#counts;
    return { loaded, failed, total, ratio: total === 0 ? 1 : (loaded + failed) / total };
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof AssetEvents>(name: Name, listener: Listener<AssetEvents[Name]>, options?: Owned): () => void {
    return this.#events.on(name, listener, options);
  }

  /** Adds a kind, under a new name. Returns this same object, with the kind in its type. */
  define<Kind extends string, Value>(
    kind: Kind,
    loader: AssetLoader<Value, Kinds>,
  ): Assets<Kinds & Record<Kind, Value>> {
    const method = 'Assets.define';
    checkText(method, 'kind', kind);
    if (this.#loaders.has(kind)) throw outOfRange(method, 'kind', 'a new name', kind);
    checkMethods(method, 'loader', loader, 'load');
    checkOptionalFunction(method, 'loader.free', loader.free);
    this.#loaders.set(kind, loader as AssetLoader<unknown>);
    return this as unknown as Assets<Kinds & Record<Kind, Value>>;
  }

  /** The asset, if it is loaded. This does not make the caller one of its users. */
  get<Kind extends keyof Kinds & string>(kind: Kind, url: string): Kinds[Kind] | undefined {
    return this.#entries.get(keyOf(kind, this.#locate('Assets.get', kind, url)))?.value as Kinds[Kind] | undefined;
  }

  /**
   * Resolves to the shared copy, which the owner then holds. A failure names the URL, and a later call tries afresh.
   * If the owner drops it first, it rejects with an `AbortError`. Pausing the owner does not stop it.
   */
  load<Kind extends keyof Kinds & string>(kind: Kind, url: string, options: LoadOptions = {}): Promise<Kinds[Kind]> {
    const method = 'Assets.load';
    const href = this.#locate(method, kind, url);
    const owner = readOwner(method, options);
    const { signal, priority } = readLoadOptions(method, options);
    const owners = [owner, this.#uses];
    const use = defer<Kinds[Kind]>(`${method}: ${kind} ${href}`, owners, signal);
    if (use.ended.aborted) return use.promise;

    const entry = this.#open(kind, href, priority);
    entry.users.add(use);
    const release = (): void => {
      for (const unregister of unregisterCalls) unregister?.();
      this.#removeUser(entry, use);
    };
    const unregisterCalls = owners.map((each) => each?.hold(release));
    const count = entry.isLoaded ? undefined : this.#startCounting();
    let outcome: Outcome = 'cancelled';
    use.ended.addEventListener('abort', () => {
      if (outcome !== 'loaded') release();
      count?.(outcome);
    });
    entry.promise.then(
      (value) => {
        outcome = 'loaded';
        use.resolve(value as Kinds[Kind]);
      },
      (error) => {
        outcome = 'failed';
        use.reject(new Error(`${method}: ${error.message}`, { cause: error.cause }));
      },
    );
    return use.promise;
  }

  /** Cancels every load and frees every asset, whoever holds it. Loading can then start again. */
  clear(): void {
    this.#uses.drop();
  }

  #locate(method: string, kind: string, url: string, base = this.#options.baseUrl): string {
    checkChoice(method, 'kind', kind, [...this.#loaders.keys()]);
    return resolveUrl(method, 'url', url, base);
  }

  /** Adds a load to the progress, and returns the function that ends it. */
  #startCounting(): (outcome: Outcome) => void {
    if (this.progress.ratio === 1) this.#counts = { loaded: 0, failed: 0, total: 0 };
    this.#counts.total++;
    return (outcome) => {
      if (outcome === 'cancelled') this.#counts.total--;
      else this.#counts[outcome]++;
      this.#events.emit('progress', this.progress);
    };
  }

  #open(kind: string, url: string, priority: number): Entry {
    let entry = this.#entries.get(keyOf(kind, url));
    if (!entry) {
      entry = new Entry(kind, url);
      this.#entries.set(keyOf(kind, url), entry);
      entry.promise = this.#run(entry);
    }
    entry.raisePriority(priority);
    return entry;
  }

  async #run(entry: Entry): Promise<unknown> {
    const { kind, url, signal } = entry;
    // The loader is the user's code, so it runs only once the entry has its first user and its promise.
    await undefined;
    try {
      signal.throwIfAborted();
      entry.value = await this.#loaders.get(kind)?.load(this.#contextOf(entry));
    } catch (cause) {
      this.#close(entry);
      throw failure(`${kind} ${url}`, cause);
    }
    entry.isLoaded = true;
    if (signal.aborted) this.#free(entry);
    return entry.value;
  }

  #contextOf(entry: Entry): LoadContext {
    const { url, signal } = entry;
    const enqueue: LoadContext['enqueue'] = (request) => {
      checkFunction('LoadContext.enqueue', 'request', request);
      return this.#queue.run(entry, request);
    };
    return {
      url,
      signal,
      enqueue,
      read: async (path = url) => {
        const href = resolveUrl('LoadContext.read', 'url', path, url);
        return enqueue(() => fetchBytes(href, signal, this.#options.fetch)).catch((cause) => {
          throw href === url ? cause : failure(href, cause);
        });
      },
      load: async (kind, path): Promise<never> => {
        signal.throwIfAborted();
        const dependency = this.#open(kind, this.#locate('LoadContext.load', kind, path, url), entry.priority);
        if (dependency.needs(entry)) throw new Error(`it depends on itself, through ${dependency.url}`);
        dependency.users.add(entry);
        entry.dependencies.add(dependency);
        return dependency.promise as Promise<never>;
      },
    };
  }

  #removeUser(entry: Entry, user: object): void {
    entry.users.delete(user);
    if (entry.users.size === 0) this.#close(entry);
  }

  #close(entry: Entry): void {
    if (entry.signal.aborted) return;
    this.#entries.delete(keyOf(entry.kind, entry.url));
    entry.controller.abort();
    if (entry.isLoaded) this.#free(entry);
    for (const dependency of entry.dependencies) this.#removeUser(dependency, entry);
  }

  #free({ kind, value }: Entry): void {
    try {
      this.#loaders.get(kind)?.free?.(value);
    } catch (error) {
      this.#events.report(error);
    }
  }
}

export function readLoadOptions(
  method: string,
  { signal, priority = 0 }: LoadOptions,
): LoadOptions & { priority: number } {
  checkFinite(method, 'priority', priority);
  checkSignal(method, signal);
  return { signal, priority };
}

function keyOf(kind: string, url: string): string {
  return `${kind} ${url}`;
}

function resolveUrl(method: string, name: string, url: string, base: string | URL | undefined): string {
  checkText(method, name, url);
  try {
    return new URL(url, base).href;
  } catch {
    throw outOfRange(method, name, `a URL, or a path from ${base}`, url);
  }
}

function failure(subject: string, cause: unknown): Error {
  return new Error(`${subject}: ${cause instanceof Error ? cause.message : describe(cause)}`, { cause });
}
