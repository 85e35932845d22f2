import { Pool } from '../common/pool';
import { PairSet } from './pair-set';

const SLOTS: i32 = 15;
const ALL_SLOTS: i32 = (1 << SLOTS) - 1;

/**
 * One watcher's part of the hysteresis set. Most watchers hold only a few targets, so the first 15 ids lie in one cache line
 * that is searched without a branch, and only the rest go to the grid's hash set. A free slot has the watcher's own id.
 */
@unmanaged
export class HeldTargets {
  // The slots, which are searched and changed as vectors.
  slots0To3: v128;
  slots4To7: v128;
  slots8To11: v128;
  slots12To13: u64;
  slot14: u32;
  /** How many of its targets are in the hash set. */
  spilled: i32;

  static create(pool: Pool<HeldTargets>, watcher: u32): HeldTargets {
    pool.reserve(1);
    const held = pool.take();
    for (let slot = 0; slot < SLOTS; slot++) store<u32>(changetype<usize>(held) + slot * sizeof<u32>(), watcher);
    return held;
  }

  @inline has(spill: PairSet, watcher: u32, target: u32): bool {
    const isNear = this.slotsWith(target) !== 0;
    return this.spilled === 0 ? isNear : bool(i32(isNear) | i32(spill.has(PairSet.pairOf(watcher, target))));
  }

  /** Adds a target that is absent, for which the hash set has room, or removes one that is present. */
  @inline set(spill: PairSet, watcher: u32, target: u32, isHeld: bool): void {
    const slots = this.slotsWith(isHeld ? watcher : target);
    if (slots) {
      this.put(slots & -slots, isHeld ? target : watcher);
      return;
    }
    const pair = PairSet.pairOf(watcher, target);
    if (isHeld) spill.add(pair);
    else spill.remove(pair);
    this.spilled += isHeld ? 1 : -1;
  }

  /** Rewrites the whole block, since a search right after a narrow store would have to wait for it. */
  @inline private put(slots: i32, id: u32): void {
    this.putInQuarter(0, slots, id);
    this.putInQuarter(1, slots, id);
    this.putInQuarter(2, slots, id);
    this.putInQuarter(3, slots, id);
  }

  @inline private putInQuarter(quarter: i32, slots: i32, id: u32): void {
    const address = changetype<usize>(this) + quarter * sizeof<v128>();
    const bits = i32x4.shl(i32x4(1, 2, 4, 8), 4 * quarter);
    const isChosen = i32x4.eq(v128.and(i32x4.splat(slots), bits), bits);
    v128.store(address, v128.bitselect(i32x4.splat(id), v128.load(address), isChosen));
  }

  /** One bit per slot. */
  @inline private slotsWith(id: u32): i32 {
    const block = changetype<usize>(this);
    const ids = i32x4.splat(id);
    const low = i16x8.narrow_i32x4_s(i32x4.eq(v128.load(block), ids), i32x4.eq(v128.load(block, 16), ids));
    const high = i16x8.narrow_i32x4_s(i32x4.eq(v128.load(block, 32), ids), i32x4.eq(v128.load(block, 48), ids));
    return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) & ALL_SLOTS;
  }
}
