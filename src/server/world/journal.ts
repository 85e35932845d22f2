// The records of one tick, each encoded once, and for each player a linked list of those that it is to get. A buffer per
// player would be cold each time that a record was added to it. These few arrays stay in the cache.

import { Writer } from '../../protocol/world/bytes.ts';

export const NO_ENTRY = -1;

/** After a rare large tick the journal lets go of buffers above this many bytes. */
const KEPT_BYTES = 1 << 20;
const FIRST_LENGTH = 256;
/** An entry is where its record starts and ends, and the next entry of its list. */
const ENTRY_LENGTH = 3;
const [START, END, NEXT] = [0, 1, 2];

/** The ends of one player's list. */
export interface Feed {
  firstEntry: number;
  lastEntry: number;
}

export class Journal {
  readonly records = new Writer(KEPT_BYTES);
  #entries = new Int32Array(FIRST_LENGTH);
  #length = 0;

  /** Adds a part of `records` to the end of a feed. */
  post(feed: Feed, start: number, end: number): void {
    const entry = this.#length;
    this.#length += ENTRY_LENGTH;
    if (this.#length > this.#entries.length) this.#grow();
    const entries = this.#entries;
    entries[entry + START] = start;
    entries[entry + END] = end;
    entries[entry + NEXT] = NO_ENTRY;
    if (feed.firstEntry === NO_ENTRY) feed.firstEntry = entry;
    else entries[feed.lastEntry + NEXT] = entry;
    feed.lastEntry = entry;
  }

  /** Adds the end of `records`, from `start`, to those of the feeds whose clients can read format 2. */
  postInFormat2(feeds: Iterable<Feed & { revision: number }>, start: number): void {
    const end = this.records.length;
    if (end > start) for (const feed of feeds) if (feed.revision >= 2) this.post(feed, start, end);
  }

  /** Writes a feed's records, in the order of their posting. */
  copy({ firstEntry }: Feed, out: Writer): void {
    const entries = this.#entries;
    for (let entry = firstEntry; entry !== NO_ENTRY; entry = entries[entry + NEXT]) {
      out.append(this.records, entries[entry + START], entries[entry + END]);
    }
  }

  byteLengthOf({ firstEntry }: Feed): number {
    const entries = this.#entries;
    let length = 0;
    for (let entry = firstEntry; entry !== NO_ENTRY; entry = entries[entry + NEXT]) {
      length += entries[entry + END] - entries[entry + START];
    }
    return length;
  }

  /** Every feed must have been emptied. */
  clear(): void {
    this.records.clear();
    this.#length = 0;
    if (this.#entries.byteLength > KEPT_BYTES) this.#entries = new Int32Array(FIRST_LENGTH);
  }

  #grow(): void {
    const entries = new Int32Array(2 * this.#length);
    entries.set(this.#entries);
    this.#entries = entries;
  }
}
