// The positions of all who follow a route on a server. Visiting thousands of routes in every tick is mostly cache misses. So
// a walker's positions are written ahead as it sets out, while its route is in the cache. Most are never visited again.
//
// Each block of slots has a ring of frames, and a frame holds a cache line of positions for each slot:
//
//   ticks 0 to 3  | 4 positions of slot 0 | 4 positions of slot 1 | … |
//   ticks 4 to 7  | 4 positions of slot 0 | 4 positions of slot 1 | … |
//
// A tick reads across a ring, and a walker writes down it. The blocks keep both to a few pages of memory.

import { allocate, create, free } from '../../common/heap';
import { List } from '../../common/list';
import { Records } from '../../common/records';
import { Vector, Vectors } from '../map/vectors';
import { MAX_TRACED, Tracer } from './tracer';

const RING_TICKS: i32 = MAX_TRACED;
/** The ring also holds the present tick. */
const LOOKAHEAD: i32 = RING_TICKS - 1;
/** One that sets out again within so many ticks is likely to do so once more, and is first written only about that far ahead. */
const RESTLESS_TICKS: u64 = 12;
const FRAME_TICKS: i32 = 4;
const LINE_BYTES: i32 = 64;
/** As many slots as a bit mask holds. */
const BLOCK_SHIFT: i32 = 5;
const BLOCK: i32 = 1 << BLOCK_SHIFT;

/** Its methods take a slot's index in the block, and each mask has a bit for each. */
@unmanaged
class Block {
  /** A byte for each slot: the phase of the ring at which its last written position lies. */
  private firstDues: v128;
  private lastDues: v128;
  /** It has room to begin at a cache line. There is none until somebody in the block walks. */
  ring: usize;
  walking: i32;
  /** Those whose last written position is the end of their route. */
  arriving: i32;

  @inline dueOf(index: i32): i32 {
    return load<u8>(changetype<usize>(this) + index);
  }

  @inline setDue(index: i32, phase: i32): void {
    store<u8>(changetype<usize>(this) + index, phase);
  }

  @inline dueAt(phase: i32): i32 {
    const first = i8x16.bitmask(i8x16.eq(this.firstDues, i8x16.splat(i8(phase))));
    const last = i8x16.bitmask(i8x16.eq(this.lastDues, i8x16.splat(i8(phase))));
    return (first | (last << 16)) & this.walking;
  }

  /** The address of a slot's position. */
  @inline placeOf(index: i32, phase: i32): usize {
    const start = (this.ring + LINE_BYTES - 1) & ~(LINE_BYTES - 1);
    const inFrame = phase & (FRAME_TICKS - 1);
    return start + (BLOCK * (phase - inFrame) + FRAME_TICKS * index + inFrame) * sizeof<Vector>();
  }
}

/** What the kernel keeps of a walk. The wrapper keeps its curve. */
@unmanaged
export class Walk {
  end: Vector;
  length: f64;
  speed: f64;
  startDistance: f64;
  startTick: u64;
  /** The most ticks to write ahead the next time. */
  horizon: i32;

  /** After two numbers of ticks. The sums are those of `distanceAt` in `src/protocol/world/motion.ts`. */
  @inline distancesAt(ticks: v128, tickRate: f64): v128 {
    return f64x2.add(
      f64x2.splat(this.startDistance),
      f64x2.div(Vectors.scale(ticks, this.speed), f64x2.splat(tickRate)),
    );
  }

  @inline countUnderWay(distances: v128): i32 {
    return popcnt(i64x2.bitmask(f64x2.lt(distances, f64x2.splat(this.length))));
  }
}

function indexInBlock(slot: i32): i32 {
  return slot & (BLOCK - 1);
}

@unmanaged
export class Walkers {
  // The results of `advance` and `gather`. Each list has room for every slot, so that a tick cannot fail.
  due: List<u32>;
  ids: List<u32>;
  positions: List<Vector>;
  private blocks: Records<Block>;
  private walks: Records<Walk>;
  private idsBySlot: List<u32>;
  private tickRate: f64;
  private ticks: u64;

  allocate(tickRate: f64): void {
    this.tickRate = tickRate;
    this.blocks = create<Records<Block>>();
    this.walks = create<Records<Walk>>();
    this.idsBySlot = List.create<u32>();
    this.due = List.create<u32>();
    this.ids = List.create<u32>();
    this.positions = List.create<Vector>();
  }

  /** Also takes walkers whose `allocate` has failed. */
  destroy(): void {
    const blockCount = changetype<usize>(this.blocks) ? this.blocks.count : 0;
    for (let index = 0; index < blockCount; index++) free(this.blocks.at(index).ring);
    this.walks.destroy();
    this.idsBySlot.destroy();
    this.positions.destroy();
    this.ids.destroy();
    this.due.destroy();
    this.blocks.destroy();
    free(this);
  }

  /** Returns a walk that starts at this tick. The caller fills in the rest of it, and then has its positions written. */
  add(slot: i32, id: u32): Walk {
    while (slot >= this.idsBySlot.length) this.addBlock();
    const block = this.blockOf(slot);
    if (!block.ring) block.ring = allocate(BLOCK * RING_TICKS * sizeof<Vector>() + LINE_BYTES);
    this.idsBySlot[slot] = id;
    block.walking |= 1 << indexInBlock(slot);
    const walk = this.walks.at(slot);
    const lasted = this.ticks - walk.startTick;
    walk.horizon = lasted < RESTLESS_TICKS ? i32(lasted) + 2 : LOOKAHEAD;
    walk.startTick = this.ticks;
    return walk;
  }

  remove(slot: i32): void {
    this.blockOf(slot).walking &= ~(1 << indexInBlock(slot));
  }

  positionOf(slot: i32): Vector {
    return v128.load(this.blockOf(slot).placeOf(indexInBlock(slot), this.phaseIn(0)));
  }

  /**
   * Chooses how far ahead to write, and gives the tracer the distances of those ticks. Returns how many of them come
   * before the route's end.
   */
  plan(tracer: Tracer, slot: i32): i32 {
    const walk = this.walks.at(slot);
    const elapsed = f64(this.ticks - walk.startTick);
    const arrives = walk.countUnderWay(walk.distancesAt(f64x2.splat(elapsed + walk.horizon), this.tickRate)) === 0;
    // Blocks take turns, so that a group that sets out together is not visited together.
    const untilTurn = LOOKAHEAD - i32((this.ticks + (slot >> BLOCK_SHIFT)) % LOOKAHEAD);
    const limit = arrives ? walk.horizon : min(walk.horizon, untilTurn);
    walk.horizon = LOOKAHEAD;
    let underWay = 0;
    let ticks = f64x2(elapsed, elapsed + 1);
    for (let ahead = 0; ahead <= limit && ahead === underWay; ahead += 2) {
      const distances = walk.distancesAt(ticks, this.tickRate);
      tracer.distances.setVector(ahead, distances);
      underWay += walk.countUnderWay(distances);
      ticks = f64x2.add(ticks, f64x2.splat(2));
    }
    const block = this.blockOf(slot);
    const bit = 1 << indexInBlock(slot);
    block.arriving = arrives ? block.arriving | bit : block.arriving & ~bit;
    // A walk that starts at its end arrives in the next tick.
    block.setDue(indexInBlock(slot), this.phaseIn(arrives ? max(underWay, 1) : limit));
    return min(underWay, limit + 1);
  }

  /** Writes the planned ticks. The tracer has the positions of those under way, and the rest lie at the route's end. */
  write(tracer: Tracer, slot: i32, underWay: i32): void {
    const end = this.walks.at(slot).end;
    const block = this.blockOf(slot);
    const index = indexInBlock(slot);
    const last = (block.dueOf(index) - this.phaseIn(0)) & (RING_TICKS - 1);
    for (let ahead = 0; ahead <= last; ahead++) {
      v128.store(block.placeOf(index, this.phaseIn(ahead)), ahead < underWay ? tracer.positions[ahead] : end);
    }
  }

  /** Moves on by a tick, and lists those whose last written position that is: twice the slot, plus 1 for an arrival. */
  advance(): void {
    this.ticks++;
    this.due.length = 0;
    for (let which = 0; which < this.blocks.count; which++) {
      const block = this.blocks.at(which);
      for (let rest = block.dueAt(this.phaseIn(0)); rest; rest &= rest - 1) {
        this.due.push(2 * (BLOCK * which + ctz(rest)) + ((block.arriving >> ctz(rest)) & 1));
      }
    }
  }

  /** Lists the id and the position of every walker, by slot. */
  gather(): void {
    const idsBySlot = this.idsBySlot.items;
    const ids = this.ids.items;
    const positions = this.positions.items;
    let count = 0;
    for (let which = 0; which < this.blocks.count; which++) {
      const block = this.blocks.at(which);
      const frame = block.placeOf(0, this.phaseIn(0));
      for (let rest = block.walking; rest; rest &= rest - 1) {
        ids[count] = idsBySlot[BLOCK * which + ctz(rest)];
        positions[count++] = v128.load(frame + ctz(rest) * FRAME_TICKS * sizeof<Vector>());
      }
    }
    this.ids.length = this.positions.length = count;
  }

  private addBlock(): void {
    const slotCount = this.idsBySlot.length + BLOCK;
    this.due.reset(slotCount);
    this.ids.reset(slotCount);
    this.positions.reset(slotCount);
    this.idsBySlot.reserve(BLOCK);
    while (this.walks.count < slotCount) this.walks.add().startTick = this.ticks - RESTLESS_TICKS;
    memory.fill(changetype<usize>(this.blocks.add()), 0, offsetof<Block>());
    this.idsBySlot.length = slotCount;
  }

  @inline private blockOf(slot: i32): Block {
    return this.blocks.at(slot >> BLOCK_SHIFT);
  }

  @inline private phaseIn(ticks: i32): i32 {
    return (i32(this.ticks) + ticks) & (RING_TICKS - 1);
  }
}
