import { DEBUG } from '../../common/debug';
import { enlarge, free, hasRoom } from '../../common/heap';
import { Slice } from '../../common/slice';

/** What `indexOf` gives for a key that has no node. */
export const ABSENT: i32 = -1;

/** 2³² divided by the golden ratio: multiples of it spread evenly over the top bits. */
const GOLDEN: u32 = 0x9e3779b1;
const MIN_CAPACITY: i32 = 32;

/**
 * The nodes that a search has met, in the order of meeting them, with a hash table to find each by the key that it
 * begins with. Its memory follows the search, not the map. Growing moves the nodes, so they are named by index.
 *
 * A slot holds a serial number, and those of earlier searches count as empty. So clearing touches no slot.
 */
@unmanaged
export class NodePool<Node> {
  private nodes: usize;
  private slots: Slice<u32>;
  private capacity: i32;
  private shift: u32;
  private firstSerial: u32;
  count: i32;

  /** As a constant, it saves each access a load and a multiplication. */
  @inline private get nodeBytes(): i32 {
    return offsetof<Node>();
  }

  destroy(): void {
    free(this.slots);
    free(this.nodes);
    free(this);
  }

  @inline clear(): void {
    this.firstSerial += this.count;
    this.count = 0;
    if (i32(this.firstSerial) < 0) this.rehash();
  }

  @inline at(index: i32): Node {
    if (DEBUG) assert(u32(index) < u32(this.count), 'no such node');
    return changetype<Node>(this.nodes + usize(index) * this.nodeBytes);
  }

  /** Makes room for one more node. Returns false if there is no memory for that. */
  @inline tryReserveOne(): bool {
    if (this.count < this.capacity) return true;
    if (!hasRoom(2 * u64(this.count + MIN_CAPACITY) * (this.nodeBytes + 2 * sizeof<u32>()))) return false;
    this.grow(this.count + 1);
    return true;
  }

  @inline reserve(extra: i32): void {
    if (this.count + extra > this.capacity) this.grow(this.count + extra);
  }

  indexOf(key: i32): i32 {
    if (this.count === 0) return ABSENT;
    const index = this.indexIn(this.slotOf(key));
    return index < u32(this.count) ? i32(index) : ABSENT;
  }

  /** The index of a key's node. If there was none it is the last, and holds only the key. Room must be reserved. */
  @inline findOrAdd(key: i32): i32 {
    const slots = this.slots;
    const firstSerial = this.firstSerial;
    const count = this.count;
    let slot = this.homeOf(key);
    for (let index = slots[slot] - firstSerial; index < u32(count); index = slots[slot] - firstSerial) {
      if (this.keyOf(index) === key) return index;
      slot = (slot + 1) & (2 * this.capacity - 1);
    }
    slots[slot] = firstSerial + count;
    this.count = count + 1;
    store<i32>(changetype<usize>(this.at(count)), key);
    return count;
  }

  @inline private homeOf(key: i32): i32 {
    return i32((u32(key) * GOLDEN) >> this.shift);
  }

  @inline private indexIn(slot: i32): u32 {
    return this.slots[slot] - this.firstSerial;
  }

  @inline private keyOf(index: i32): i32 {
    return load<i32>(this.nodes + usize(index) * this.nodeBytes);
  }

  /** The slot of a key, or the empty one where it belongs. */
  @inline private slotOf(key: i32): i32 {
    let slot = this.homeOf(key);
    while (this.indexIn(slot) < u32(this.count) && this.keyOf(this.indexIn(slot)) !== key) {
      slot = (slot + 1) & (2 * this.capacity - 1);
    }
    return slot;
  }

  private grow(count: i32): void {
    const capacity = 1 << (32 - clz(max(count, MIN_CAPACITY) - 1));
    this.nodes = enlarge(this.nodes, u64(capacity) * this.nodeBytes, usize(this.count) * this.nodeBytes);
    const slots = Slice.allocate<u32>(2 * capacity);
    free(this.slots);
    this.slots = slots;
    this.capacity = capacity;
    this.shift = clz(capacity);
    this.rehash();
  }

  private rehash(): void {
    this.slots.zero(0, 2 * this.capacity);
    this.firstSerial = 1;
    for (let index = 0; index < this.count; index++) this.slots[this.slotOf(this.keyOf(index))] = 1 + index;
  }
}
