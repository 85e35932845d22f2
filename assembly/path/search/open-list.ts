// The open list: a ring of buckets by priority, each a stack, and a heap for what lies beyond the ring.
//
// Order within a bucket is not kept, so a search must be ready to improve a node that it has expanded, and must go on
// after it meets the goal until no bucket below that cost is left. Entries are never reused, so they also list the
// nodes that a search has touched.

import { BinaryHeap } from '../../common/binary-heap';
import { allocateZeroed, create, free } from '../../common/heap';
import { List } from '../../common/list';

/** What `pop` gives when nothing is left. */
export const NO_NODE: i32 = -1;

const RING_SIZE: i32 = 256;
/** Adding it rounds a double to a whole number, after which its bits count up by one. */
const TO_INTEGER: f64 = f64(i64(1) << 52);
/** Priorities that differ only in these bits are a tie, which rounding has split. */
const NOISE_BITS: i64 = (1 << 22) - 1;

/**
 * Its list holds the entries: a node in the low half, and in the high the entry below it in its bucket, counted from 1.
 * The top entry of each bucket follows it in memory.
 */
@unmanaged
export class OpenList extends List<u64> {
  private ringCount: i32;
  private bucketsPerCost: f64;
  private current: i64;
  private last: i64;
  /** How many buckets from the current one take entries. */
  private reach: i64;
  private overflow: BinaryHeap;

  static allocate(): OpenList {
    const list = changetype<OpenList>(allocateZeroed(offsetof<OpenList>() + RING_SIZE * sizeof<i32>()));
    list.overflow = create<BinaryHeap>();
    return list;
  }

  dispose(): void {
    this.overflow.destroy();
    free(this.items);
    free(this);
  }

  /** Empties the queue, but remembers the touched nodes. A priority below `least` will count as that. */
  begin(bucketWidth: f64, least: f64): void {
    if (this.ringCount) memory.fill(this.topOf(0), 0, RING_SIZE * sizeof<i32>());
    this.ringCount = this.overflow.length = 0;
    this.bucketsPerCost = 1 / bucketWidth;
    this.current = this.bucketOf(least);
    this.last = i64.MAX_VALUE;
    this.reach = RING_SIZE;
  }

  /** Leaves the buckets above a priority unvisited. */
  @inline endAt(priority: f64): void {
    this.last = this.bucketOf(priority);
  }

  /** From now on entries come out in exact order, which is slower. */
  @inline keepExactOrder(): void {
    this.reach = 0;
  }

  /** Whether an entry with this priority would be in the bucket that is being emptied. */
  @inline isDue(priority: f64): bool {
    return this.bucketOf(priority) <= this.current;
  }

  @inline get touchedCount(): i32 {
    return this.length;
  }

  /** A node is listed once for each time that it was inserted, put back or touched. */
  @inline touched(index: i32): i32 {
    return i32(this[index]);
  }

  /** Lists a node that is not queued. */
  @inline touch(node: i32): void {
    this.pushInline(node);
  }

  @inline forgetTouched(): void {
    this.length = 0;
  }

  @inline private bucketOf(priority: f64): i64 {
    return reinterpret<i64>(priority * this.bucketsPerCost + TO_INTEGER);
  }

  @inline private topOf(bucket: i64): usize {
    return changetype<usize>(this) + offsetof<OpenList>() + (i32(bucket) & (RING_SIZE - 1)) * sizeof<i32>();
  }

  insert(node: i32, priority: f64): void {
    this.insertInline(node, priority);
  }

  /** For the inner loop of a search, which is worth a copy of it. */
  @inline insertInline(node: i32, priority: f64): void {
    const bucket = max(this.bucketOf(priority), this.current);
    if (bucket - this.current < this.reach) {
      this.stack(node, bucket);
    } else {
      this.insertFar(node, priority);
    }
  }

  /** Undoes a `pop`, so that a search that pauses goes on in the same order. */
  putBack(node: i32): void {
    this.stack(node, this.current);
  }

  @inline private stack(node: i32, bucket: i64): void {
    const top = this.topOf(bucket);
    this.pushInline(u64(u32(node)) | (u64(load<u32>(top)) << 32));
    store<i32>(top, this.length);
    this.ringCount++;
  }

  private insertFar(node: i32, priority: f64): void {
    this.touch(node);
    // The heap has its greatest key on top, and of equal keys the latest.
    this.overflow.insert(-reinterpret<f64>(reinterpret<i64>(priority) & ~NOISE_BITS), this.length, node);
  }

  @inline pop(): i32 {
    return load<i32>(this.topOf(this.current)) ? this.popCurrent() : this.advance();
  }

  @inline private popCurrent(): i32 {
    const top = this.topOf(this.current);
    const entry = this[load<i32>(top) - 1];
    store<i32>(top, i32(entry >> 32));
    this.ringCount--;
    return i32(entry);
  }

  private advance(): i32 {
    const overflow = this.overflow;
    const far = overflow.length > 0 ? this.bucketOf(-overflow.top.key) : i64.MAX_VALUE;
    let bucket = this.ringCount > 0 ? this.current : far;
    while (bucket < far && !load<i32>(this.topOf(bucket))) bucket++;
    if (bucket > this.last || bucket === i64.MAX_VALUE) return NO_NODE;
    this.current = max(bucket, this.current);
    if (bucket < far) return this.popCurrent();
    const node = i32(overflow.top.payload);
    overflow.removeTop();
    return node;
  }
}
