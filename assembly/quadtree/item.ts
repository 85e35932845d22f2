// An item's record: its id, its exact box, and its place in the tree.

import { Box, Boxes } from './box';
import { LANE_BITS, Place } from './layout';

/** The place of an item that is not yet in a leaf. That of a free record is 0. */
export const DETACHED: Place = 1;

@unmanaged
export class Item {
  id: u32;
  place: Place;
  minX: f64;
  minY: f64;
  maxX: f64;
  maxY: f64;

  /** A free record holds no id, whatever its first word is. */
  @inline holds(id: u32): bool {
    return this.id === id && this.place !== 0;
  }

  @inline get low(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Item>('minX'));
  }

  @inline get high(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Item>('maxX'));
  }

  @inline setCorners(low: v128, high: v128): void {
    v128.store(changetype<usize>(this), low, offsetof<Item>('minX'));
    v128.store(changetype<usize>(this), high, offsetof<Item>('maxX'));
  }

  @inline boxFrom(origin: v128): Box {
    return Boxes.round(f64x2.sub(this.low, origin), f64x2.sub(this.high, origin));
  }

  /** Its index in its leaf, which is `Leaf.holding(item)`. */
  @inline get index(): i32 {
    return i32(this.place & LANE_BITS);
  }
}
