// Records of one type, in slabs that never move:
//
//   | link to the next slab | record | record | … | a zeroed record that is never handed out |
//
// A free record is zero but for the free list's link in its first word. The last record of a slab makes it safe to
// look at the record after any other.

import { ALIGNMENT, allocateZeroed, free } from './heap';

const MIN_SLAB_RECORDS: i32 = 8;
const CACHE_LINE_BYTES: usize = 64;

/** What does not depend on the type of a pool's records, so that a kernel holds its code only once. */
@unmanaged
class Slabs {
  private slabs: usize;
  protected firstFree: usize;
  private capacity: i32;
  protected spare: i32;

  /** Frees every record. */
  clear(): void {
    for (let slab = this.slabs; slab; ) {
      const next = load<usize>(slab);
      free(slab);
      slab = next;
    }
    memory.fill(changetype<usize>(this), 0, offsetof<Slabs>());
  }

  protected addSlab(needed: i32, recordBytes: usize): void {
    const count = max(needed - this.spare, max(this.capacity / 8, MIN_SLAB_RECORDS));
    // Records of exactly one cache line are aligned to it.
    const alignment: usize = recordBytes === CACHE_LINE_BYTES ? CACHE_LINE_BYTES : ALIGNMENT;
    const slab = allocateZeroed(alignment + u64(count + 1) * recordBytes);
    const first = (slab + alignment) & ~(alignment - 1);
    store<usize>(slab, this.slabs);
    this.slabs = slab;
    this.capacity += count;
    // Linking through a local spares each record the two field updates of `give`.
    let next = this.firstFree;
    for (let index = count - 1; index >= 0; index--) {
      const record = first + usize(index) * recordBytes;
      store<usize>(record, next);
      next = record;
    }
    this.firstFree = next;
    this.spare += count;
  }
}

@unmanaged
export class Pool<T> extends Slabs {
  /** Records that were taken together lie side by side, so this is a good guess at the next one in a batch. */
  @inline static after<T>(record: T): T {
    return changetype<T>(changetype<usize>(record) + offsetof<T>());
  }

  @inline reserve(count: i32): void {
    if (count > this.spare) this.addSlab(count, offsetof<T>());
  }

  /** A zeroed record, which must have been reserved. */
  @inline take(): T {
    assert(this.spare > 0, 'no record was reserved');
    const record = this.firstFree;
    this.firstFree = load<usize>(record);
    store<usize>(record, 0);
    this.spare--;
    return changetype<T>(record);
  }

  give(record: T): void {
    const address = changetype<usize>(record);
    memory.fill(address, 0, offsetof<T>());
    store<usize>(address, this.firstFree);
    this.firstFree = address;
    this.spare++;
  }
}
