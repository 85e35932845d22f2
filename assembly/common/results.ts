import { throwLargeResult } from './host';
import { List } from './list';

export const MAX_RESULT_LENGTH: i32 = 1 << 27;

/** Past this length a result is first only counted. */
const COUNTING_LENGTH: i32 = 1 << 23;

/**
 * A result whose size is not known in advance. Linear memory never shrinks, so a result that will be rejected must not
 * be stored: a long one is thrown away and counted, and is produced again if it turns out to be within the limit.
 *
 *   results.begin(); produce(); if (results.isIncomplete) { results.beginAgain(); produce(); }
 */
@unmanaged
export class Results extends List<u32> {
  dropped: i32;
  keepsAll: bool;

  @inline begin(): void {
    this.length = 0;
    this.dropped = 0;
    this.keepsAll = false;
  }

  @inline get isIncomplete(): bool {
    return this.dropped !== 0 || this.length > MAX_RESULT_LENGTH;
  }

  beginAgain(): void {
    const total = this.dropped + this.length;
    if (total > MAX_RESULT_LENGTH) throwLargeResult();
    this.begin();
    this.keepsAll = true;
    this.reserve(total + total / 64);
  }

  /** Makes room for `extra` more entries. It may reset `length`. */
  @inline expect(extra: i32): void {
    if (this.length + extra > this.capacity) this.makeRoom(extra);
  }

  @inline pushPair(first: u32, second: u32): void {
    this.expect(2);
    const length = this.length;
    this.items[length] = first;
    this.items[length + 1] = second;
    this.length = length + 2;
  }

  private makeRoom(extra: i32): void {
    if (this.length >= COUNTING_LENGTH && !this.keepsAll) {
      this.dropped += this.length;
      this.length = 0;
      if (this.dropped > MAX_RESULT_LENGTH) throwLargeResult();
    }
    this.reserve(extra);
  }
}
