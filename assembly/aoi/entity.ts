import { List } from '../common/list';
import { HeldTargets } from './held-targets';
import { NO_TEAM, Traits } from './traits';

export const UNCHANGED: i32 = -1;

/** An entity has two states: the previous one, as of the last tick, and the current one, with every change made since. */
@unmanaged
export class Entity {
  id: u32;
  /** Its index in the grid's list of changes, or UNCHANGED. */
  change: i32;
  x: f32;
  y: f32;
  oldX: f32;
  oldY: f32;
  /** The number of the last tick in which it moved. */
  movedAt: u64;
  /** Null once it is removed. */
  traits: Traits | null;
  /** Removed since the last tick. If it was re-added, it is a new entity under the same id. */
  wasRemoved: bool;
  stamp: u64;
  // Scratch for `updates`.
  firstEntry: i32;
  moverIndex: i32;
  /** Null before its first tick. */
  oldTraits: Traits | null;
  /** Where the lane of the previous state is. The current state shares it unless the entity is split. See `Cell.of`. */
  cell: usize;
  index: i32;
  /** Where the lane of the current state is while the entity is split. */
  arrivalCell: usize;
  arrivalIndex: i32;
  /** What the previous state sees, if it stores its view. */
  view: List<Entity> | null;
  /** Its part of the hysteresis set, once it has had a margin. */
  held: HeldTargets;
  /** The squared distance that its view took up under `maxVisible`, or 0. It only guides the next search. */
  lastReach: f32;

  /** The current x, y, x, y of the entities at two addresses. */
  @inline static positionsOf(first: usize, second: usize): v128 {
    return v128.load_lane<u64>(second, v128.load_zero<u64>(first, offsetof<Entity>('x')), 1, offsetof<Entity>('x'));
  }

  /** All ones for those of four entities that bear a stamp. An address of 0 is harmless. */
  @inline static haveStamp(entities: v128, stamp: u64): v128 {
    const first = Entity.stampsOf(i32x4.extract_lane(entities, 0), i32x4.extract_lane(entities, 1));
    const second = Entity.stampsOf(i32x4.extract_lane(entities, 2), i32x4.extract_lane(entities, 3));
    return v128.shuffle<i32>(i64x2.eq(first, i64x2.splat(stamp)), i64x2.eq(second, i64x2.splat(stamp)), 0, 2, 4, 6);
  }

  @inline private static stampsOf(first: usize, second: usize): v128 {
    const low = v128.load_zero<u64>(first, offsetof<Entity>('stamp'));
    return v128.load_lane<u64>(second, low, 1, offsetof<Entity>('stamp'));
  }

  /** The bits of x and y together. */
  @inline get position(): u64 {
    return load<u64>(changetype<usize>(this), offsetof<Entity>('x'));
  }

  @inline set position(bits: u64) {
    store<u64>(changetype<usize>(this), bits, offsetof<Entity>('x'));
  }

  @inline get oldPosition(): u64 {
    return load<u64>(changetype<usize>(this), offsetof<Entity>('oldX'));
  }

  @inline set oldPosition(bits: u64) {
    store<u64>(changetype<usize>(this), bits, offsetof<Entity>('oldX'));
  }

  /** The bits are not compared, as those of 0 and −0 differ. */
  @inline get hasMoved(): bool {
    const position = v128.load_zero<u64>(changetype<usize>(this), offsetof<Entity>('x'));
    const oldPosition = v128.load_zero<u64>(changetype<usize>(this), offsetof<Entity>('oldX'));
    return i32x4.bitmask(f32x4.ne(position, oldPosition)) !== 0;
  }

  /** Whether more than its position has changed. */
  @inline get isReconfigured(): bool {
    return this.traits !== this.oldTraits || this.wasRemoved;
  }

  @inline get storesView(): bool {
    const traits = this.traits;
    return traits ? traits.storesView : false;
  }

  @inline get storedView(): bool {
    const traits = this.oldTraits;
    return traits ? traits.storesView : false;
  }

  get watches(): bool {
    const traits = this.traits;
    return traits ? traits.watches : false;
  }

  get watched(): bool {
    const traits = this.oldTraits;
    return traits ? traits.watches : false;
  }

  @inline get team(): u64 {
    const traits = this.traits;
    return traits ? traits.teamKey : NO_TEAM;
  }

  @inline get oldTeam(): u64 {
    const traits = this.oldTraits;
    return traits ? traits.teamKey : NO_TEAM;
  }

  dropView(): void {
    const view = this.view;
    if (view) view.destroy();
    this.view = null;
  }
}
