// Four items of a leaf, with their boxes and ids side by side.

import { Boxes } from './box';
import { Item } from './item';
import { Place } from './layout';
import { Quad } from './quad';

/** What a leaf's unused lanes point to. Its box is empty and its place is never read, so they need no special case. */
export const VACANT = changetype<Item>(memory.data<f64>([0, Infinity, Infinity, -Infinity, -Infinity]));

@unmanaged
export class Group extends Quad {
  ids: v128;

  @inline get next(): Group {
    return changetype<Group>(changetype<usize>(this) + offsetof<Group>());
  }

  @inline item(lane: i32): Item {
    return changetype<Item>(this.content(lane));
  }

  @inline id(lane: i32): u32 {
    return load<u32>(this.laneAddress(lane), offsetof<Group>('ids'));
  }

  @inline setItem(lane: i32, item: Item): void {
    this.setContent(lane, changetype<usize>(item));
    store<u32>(this.laneAddress(lane), item.id, offsetof<Group>('ids'));
  }

  /** Rewrites the boxes from the items' doubles. */
  @inline private reload(origin: v128): void {
    const a = this.item(0);
    const b = this.item(1);
    const c = this.item(2);
    const d = this.item(3);
    const lowAB = Boxes.interleave(a.low, b.low, origin);
    const lowCD = Boxes.interleave(c.low, d.low, origin);
    const highAB = Boxes.interleave(a.high, b.high, origin);
    const highCD = Boxes.interleave(c.high, d.high, origin);
    this.minX = v128.shuffle<f64>(lowAB, lowCD, 0, 2);
    this.minY = v128.shuffle<f64>(lowAB, lowCD, 1, 3);
    this.maxX = v128.shuffle<f64>(highAB, highCD, 0, 2);
    this.maxY = v128.shuffle<f64>(highAB, highCD, 1, 3);
  }

  /** Takes those of four items that are used, and vacates the other lanes. `place` is that of the first lane. */
  @inline fill(items: v128, isUsed: v128, place: Place, origin: v128): void {
    this.contents = v128.bitselect(items, i32x4.splat(changetype<i32>(VACANT)), isUsed);
    this.adopt(0, place);
    this.adopt(1, place);
    this.adopt(2, place);
    this.adopt(3, place);
    this.reload(origin);
  }

  @inline private adopt(lane: i32, first: Place): void {
    const item = this.item(lane);
    store<u32>(this.laneAddress(lane), item.id, offsetof<Group>('ids'));
    item.place = first + lane;
  }

  @inline vacateAll(): void {
    this.emptyAll(changetype<usize>(VACANT));
  }
}
