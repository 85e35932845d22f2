import { List } from '../../common/list';

/** 2³² divided by the golden ratio: multiples of it spread evenly over the top bits. */
const GOLDEN: u32 = 0x9e3779b1;
const EMPTY: u32 = 0;

/** A hash set of tiles, whose memory does not grow with the map. Linear probing, at most half full. */
@unmanaged
export class TileSet extends List<u32> {
  /** Empties the set, and makes room for so many tiles. */
  clear(count: i32): void {
    const slots = 4 << (31 - clz(count | 1));
    this.reset(slots).zero(0, slots);
    this.length = slots;
  }

  @inline add(x: i32, y: i32): void {
    const key = keyOf(x, y);
    this[this.slotOf(key)] = key;
  }

  @inline has(x: i32, y: i32): bool {
    return this[this.slotOf(keyOf(x, y))] !== EMPTY;
  }

  /** The slot that holds a key, or the empty one in which it belongs. */
  @inline private slotOf(key: u32): i32 {
    const mask = this.length - 1;
    let slot = i32((key * GOLDEN) >> clz(mask));
    while (this[slot] !== key && this[slot] !== EMPTY) slot = (slot + 1) & mask;
    return slot;
  }
}

function keyOf(x: i32, y: i32): u32 {
  return ~(x | (y << 16));
}
