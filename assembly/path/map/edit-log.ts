import { allocateZeroed } from '../../common/heap';
import { Rect } from './rect';

const MIN_CAPACITY: i32 = 16;
/** Whoever has missed more edits than fit can as well look at the whole map. */
const TILES_PER_ENTRY: i32 = 128;

/** The rectangles of the latest edits, for whatever catches up with them later. They follow it in memory, as a ring. */
@unmanaged
export class EditLog {
  /** Counts the edits. Edit number n leads from version n to n + 1. */
  version: u64;
  private capacity: u64;

  static create(tileCount: i32): EditLog {
    const capacity = 1 << (32 - clz(max(tileCount / TILES_PER_ENTRY, MIN_CAPACITY) - 1));
    const log = changetype<EditLog>(allocateZeroed(offsetof<EditLog>() + capacity * sizeof<Rect>()));
    log.capacity = capacity;
    return log;
  }

  @inline private addressOf(edit: u64): usize {
    return changetype<usize>(this) + offsetof<EditLog>() + usize(edit & (this.capacity - 1)) * sizeof<Rect>();
  }

  @inline add(rect: Rect): void {
    v128.store(this.addressOf(this.version++), rect);
  }

  /** Whether every edit since a version is still held. */
  @inline reachesBackTo(version: u64): bool {
    return this.version - version <= this.capacity;
  }

  @inline rectOf(edit: u64): Rect {
    return v128.load(this.addressOf(edit));
  }
}
