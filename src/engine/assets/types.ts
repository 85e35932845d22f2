import type { TiledMap } from '../../maps/tiled/types.ts';
import type { Owned } from '../owner.ts';
import type { Atlas, ImageSource } from './atlas.ts';

/** The value of each built-in kind. */
export interface AssetKinds {
  /** An `ImageBitmap`, or what `decodeImage` gives. It is closed when it is freed. */
  image: ImageSource;
  /** From TexturePacker's or Aseprite's JSON. It keeps its image loaded. */
  atlas: Atlas;
  /** Parsed, and not validated. */
  json: unknown;
  /** The file's bytes. */
  binary: Uint8Array;
  /** Without its images. It needs the option `loadTiledMap`. */
  map: TiledMap;
}

/** The options of `new Assets`. */
export interface AssetsOptions {
  /** What URLs are relative to; end a folder with `/`. Default: the page, or `file:///` where there is none. */
  baseUrl?: string | URL;
  /** How many requests run at once. Default 6. */
  concurrency?: number;
  /** How often a request is retried after a network error or HTTP 408, 429 or 5xx. Default 2. */
  retries?: number;
  /** Milliseconds before the first retry, doubled for each later one, up to an hour. Default 250. */
  retryDelayMs?: number;
  /**
   * The same in seconds.
   *
   * @deprecated Use `retryDelayMs` instead.
   */
  retryDelay?: number;
  /** Stands in for the global `fetch`. It gets absolute URLs. */
  fetch?(url: string, init: { signal: AbortSignal }): Promise<Response>;
  /** Stands in for `createImageBitmap`, which Node lacks. If the image has a `close` method, freeing it calls that. */
  decodeImage?(bytes: Uint8Array, url: string): ImageSource | Promise<ImageSource>;
  /** The function of this name from `wayfield/maps`. The `map` kind needs it. */
  loadTiledMap?(path: string, options: { read(path: string): Promise<Uint8Array> }): Promise<TiledMap>;
}

/** The options of `Assets.load`. Without an owner, the asset stays until `clear`. */
export interface LoadOptions extends Owned {
  /** Higher goes first, and equals go in order. Default 0. */
  priority?: number;
  /** Cancels the load. Once the asset has come, it has no effect. */
  signal?: AbortSignal;
}

/** Counts the calls of `load` since the queue was last idle, but for those cancelled and those that had no wait. */
export interface LoadProgress {
  /** Those that have resolved. */
  readonly loaded: number;
  /** Those that have rejected, after their retries. */
  readonly failed: number;
  /** Those two, and those still under way. */
  readonly total: number;
  /** The fraction that has loaded or failed, from 0 to 1. It is 1 when nothing is loading. */
  readonly ratio: number;
}

/** The events of `Assets`. */
export interface AssetEvents {
  /** A load has ended, in any way. */
  progress: [progress: LoadProgress];
  /** A listener or a loader's `free` threw. A failed load rejects instead. */
  error: [error: unknown];
}

/** What a loader works with. URLs given to it are relative to the asset's. */
export interface LoadContext<Kinds = AssetKinds> {
  /** The asset's absolute URL. */
  readonly url: string;
  /** Aborts when the asset has failed, or has lost its last user. */
  readonly signal: AbortSignal;
  /** Fetches a file, by default the asset's own, through the queue and with retries. */
  read(url?: string): Promise<Uint8Array>;
  /** Runs a request that is not a fetch in the same way. It holds a slot in the queue, so it must not `read` or `load`. */
  enqueue<Result>(request: () => Promise<Result>): Promise<Result>;
  /** Loads another asset, and keeps it for as long as this one lives. */
  load<Kind extends keyof Kinds & string>(kind: Kind, url: string): Promise<Kinds[Kind]>;
}

/** Makes and frees the assets of one kind. */
export interface AssetLoader<Value, Kinds = AssetKinds> {
  /** Is called once for all who wait for a URL. What it throws rejects them, with the kind and the URL. */
  load(context: LoadContext<Kinds>): Value | Promise<Value>;
  /** Is called once for each value, also for one that came after its last user had gone. */
  free?(value: Value): void;
}
