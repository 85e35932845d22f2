import { describe } from '../../../common/check.ts';
import { type DocumentType, parseDocument } from './document.ts';
import { messageOf, TiledError } from './error.ts';
import { type Fields, MAX_NESTING } from './fields.ts';
import type { Read } from './read.ts';

const MAX_FILES = 4096;
/** Enough to hide a network's latency, and few enough to leave file handles. */
const MAX_PREFETCHES = 32;

/** The files of one map. Each is read once, several at a time, but they are opened one by one, so errors are repeatable. */
export class Files {
  readonly #read: Read;
  readonly #bytes = new Map<string, Promise<Uint8Array>>();
  /** The files being opened, each named by the one before. */
  readonly #chain: string[] = [];

  constructor(read: Read) {
    this.#read = read;
  }

  /** Starts on the files that these records name under `key`. */
  prefetch(records: readonly Fields[], key: string): void {
    const limit = Math.min(this.#bytes.size + MAX_PREFETCHES, MAX_FILES);
    for (const record of records) {
      const path = record.path(key);
      // A failure is reported when the file is opened.
      if (path && this.#bytes.size < limit) this.#bytesOf(path).catch(() => {});
    }
  }

  async open<Result>(path: string, type: DocumentType, use: (root: Fields) => Promise<Result>): Promise<Result> {
    const chain = this.#chain;
    if (chain.includes(path)) {
      throw new TiledError(
        path,
        `it refers back to itself: ${[...chain.slice(chain.indexOf(path)), path].join(' → ')}`,
      );
    }
    if (chain.length > MAX_NESTING)
      throw new TiledError(path, `files are nested more than ${MAX_NESTING} deep, the limit`);
    const bytes = await this.#bytesOf(path).catch((cause) => {
      const role = chain.length > 0 ? `this ${type} of ${chain.at(-1)}` : 'it';
      throw new TiledError(path, `${role} could not be read: ${messageOf(cause)}`, { cause });
    });
    chain.push(path);
    const result = await use(parseDocument(path, bytes, type));
    chain.pop();
    return result;
  }

  #bytesOf(path: string): Promise<Uint8Array> {
    const bytes = this.#bytes.get(path) ?? this.#readChecked(path);
    this.#bytes.set(path, bytes);
    return bytes;
  }

  async #readChecked(path: string): Promise<Uint8Array> {
    if (this.#bytes.size >= MAX_FILES) throw new RangeError(`the map needs more than ${MAX_FILES} files, the limit`);
    const read = this.#read;
    const bytes = await read(path);
    if (!ArrayBuffer.isView(bytes)) throw new TypeError(`options.read must give a Uint8Array, got ${describe(bytes)}`);
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }
}
