// Records that wait for a client to acknowledge them, oldest first. They lie end to end, so a record is no object.

import { Writer } from '../../protocol/world/bytes.ts';

export class RecordQueue {
  readonly #records = new Writer();
  readonly #sizes: number[] = [];
  /** They never fall. They put the records of several queues in order. */
  readonly #keys: number[] = [];

  get count(): number {
    return this.#sizes.length;
  }

  get byteLength(): number {
    return this.#records.length;
  }

  push(key: number, record: Writer): void {
    this.#records.append(record);
    this.#sizes.push(record.length);
    this.#keys.push(key);
  }

  /** The bytes are only lent. */
  entries(): { key: number; bytes: Uint8Array }[] {
    let end = 0;
    return this.#sizes.map((size, index) => {
      end += size;
      return { key: this.#keys[index], bytes: this.#records.peek(end - size, end) };
    });
  }

  dropOldest(count: number): void {
    if (count <= 0) return;
    this.#keys.splice(0, count);
    this.#records.discard(this.#sizes.splice(0, count).reduce((sum, size) => sum + size, 0));
  }

  dropBelow(key: number): void {
    let count = 0;
    while (count < this.count && this.#keys[count] < key) count++;
    this.dropOldest(count);
  }

  /** Drops the oldest until the rest fit. */
  shrinkTo(maxBytes: number): void {
    let count = 0;
    for (let rest = this.byteLength; rest > Math.max(maxBytes, 0); count++) rest -= this.#sizes[count];
    this.dropOldest(count);
  }
}
