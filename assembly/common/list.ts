import { DEBUG } from './debug';
import { create, enlarge, free } from './heap';
import { Slice } from './slice';

/** The size of any list's header, for lists kept in static memory. */
export const LIST_BYTES: i32 = 12;

const MIN_CAPACITY: i32 = 8;

/** A growable array. The wrapper reads `items` and `length` straight from memory, so they come first. */
@unmanaged
export class List<T> {
  items: Slice<T>;
  length: i32;
  capacity: i32;

  @inline static create<T>(): List<T> {
    return create<List<T>>();
  }

  /** Also takes a list that was never created. */
  destroy(): void {
    if (!changetype<usize>(this)) return;
    free(this.items);
    free(this);
  }

  /** Empties the list and gives its memory back. */
  release(): void {
    free(this.items);
    memory.fill(changetype<usize>(this), 0, LIST_BYTES);
  }

  @inline @operator('[]') get(index: i32): T {
    if (DEBUG) assert(u32(index) < u32(this.length), 'index out of bounds');
    return this.items[index];
  }

  @inline @operator('[]=') set(index: i32, value: T): void {
    if (DEBUG) assert(u32(index) < u32(this.length), 'index out of bounds');
    this.items[index] = value;
  }

  /** Makes room for `extra` more elements. */
  @inline reserve(extra: i32): void {
    if (this.length + extra > this.capacity) this.grow(this.length + extra);
  }

  /** Empties the list and returns room for `capacity` elements. */
  @inline reset(capacity: i32): Slice<T> {
    this.length = 0;
    this.reserve(capacity);
    return this.items;
  }

  push(value: T): void {
    this.pushInline(value);
  }

  /** For a hot loop, which is worth a copy of it. */
  @inline pushInline(value: T): void {
    this.reserve(1);
    this.items[this.length++] = value;
  }

  grow(needed: i32): void {
    const capacity = max(max(needed, MIN_CAPACITY), this.capacity + (this.capacity >> 1));
    const keptBytes = usize(this.length) << alignof<T>();
    this.items = changetype<Slice<T>>(enlarge(changetype<usize>(this.items), u64(capacity) * sizeof<T>(), keptBytes));
    this.capacity = capacity;
  }
}
