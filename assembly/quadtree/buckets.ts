// A counting sort of items along the Z-order curve. Every cell of the levels sorted is then a run of buckets.

import { create, free, hasRoom } from '../common/heap';
import { LANES } from '../common/lanes';
import { Slice } from '../common/slice';
import { Box, Boxes } from './box';
import { cellIndex } from './cells';
import { Item } from './item';

export const MAX_LEVELS: i32 = 8;
/** In place of a number of levels: the items go to four buckets in turn. */
export const OVERFLOW_LEVELS: i32 = 0;

/** More than the headers and padding of one sort's blocks. */
const OVERHEAD: u64 = 1024;

/** Once sorted, bucket b is `items[starts[b]]` up to `items[starts[b + 1]]`. */
@unmanaged
export class Buckets {
  origin: v128;
  /** The bounds of the items' centres. */
  centres: Box;
  items: Slice<Item>;
  starts: Slice<i32>;
  length: i32;
  /** Two floats per item, its centre, until a key per item overwrites them. */
  private scratch: Slice<u32>;

  /** Takes all the memory for a sort of up to `levels`, and measures the items. Returns null if memory is short. */
  static prepare(items: Slice<Item>, start: i32, count: i32, origin: v128, levels: i32): Buckets | null {
    const mostBuckets = 1 << (2 * levels);
    if (!hasRoom((3 * u64(count) + mostBuckets) * sizeof<u32>() + OVERHEAD)) return null;
    const buckets = create<Buckets>();
    buckets.origin = origin;
    buckets.starts = Slice.zeroed<i32>(mostBuckets + 1);
    buckets.items = Slice.allocate<Item>(count + LANES);
    const scratch = Slice.allocate<u32>(2 * (count + LANES));
    let low = f32x4.splat(Infinity);
    let high = f32x4.splat(-Infinity);
    for (let index = 0; index < count; index++) {
      const centre = Boxes.centre(items[start + index].boxFrom(origin));
      v128.store_lane<u64>(scratch.span(2 * index, 2), centre, 0);
      low = f32x4.pmin(low, centre);
      high = f32x4.pmax(high, centre);
    }
    buckets.scratch = scratch;
    buckets.centres = v128.shuffle<f32>(low, high, 0, 1, 4, 5);
    return buckets;
  }

  destroy(): void {
    free(this.items);
    free(this.starts);
    free(this);
  }

  @inline count(first: i32, span: i32): i32 {
    return this.starts[first + span] - this.starts[first];
  }

  /** Sorts the items that were measured into a cell that is divided `levels` times. */
  sort(items: Slice<Item>, start: i32, count: i32, corner: v128, side: f64, levels: i32): void {
    const keys = this.scratch;
    const starts = this.starts;
    const sorted = this.items;
    const length = max(1 << (2 * levels), LANES);
    if (levels === OVERFLOW_LEVELS) for (let index = 0; index < count; index++) keys[index] = index & 3;
    else this.assignKeys(count, corner, side, levels);
    for (let index = 0; index < count; index++) starts[keys[index]]++;
    this.accumulate(length);
    starts[length] = count;
    for (let index = count - 1; index >= 0; index--) sorted[--starts[keys[index]]] = items[start + index];
    free(keys);
    this.length = length;
  }

  /** Turns the buckets' counts into their ends. */
  @inline private accumulate(length: i32): void {
    const starts = this.starts;
    const zero = i32x4.splat(0);
    let before = zero;
    for (let bucket = 0; bucket < length; bucket += LANES) {
      let ends = starts.getVector(bucket);
      ends = i32x4.add(ends, i64x2.shl(ends, 32));
      ends = i32x4.add(i32x4.add(ends, v128.shuffle<i32>(ends, zero, 4, 4, 1, 1)), before);
      starts.setVector(bucket, ends);
      before = v128.shuffle<i32>(ends, ends, 3, 3, 3, 3);
    }
  }

  /** The columns and rows of two centres. Doubles keep this exact. */
  @inline private static locate(centres: v128, scale: v128, first: v128): v128 {
    return Boxes.round(
      f64x2.sub(f64x2.floor(f64x2.mul(Boxes.low(centres), scale)), first),
      f64x2.sub(f64x2.floor(f64x2.mul(Boxes.high(centres), scale)), first),
    );
  }

  /** Centres outside the cell go to its edge. */
  private assignKeys(count: i32, corner: v128, side: f64, levels: i32): void {
    const scratch = this.scratch;
    const bucketSide = side / f64(1 << levels);
    const scale = f64x2.splat(1 / bucketSide);
    const first = cellIndex(corner, bucketSide);
    const zero = f32x4.splat(0);
    const last = f32x4.splat(f32((1 << levels) - 1));
    // Adding 2²³ leaves a small whole number in the low bits of a float, which is quicker than a conversion.
    const toInteger = f32x4.splat(f32(1 << 23));
    let index = 0;
    // V8 moves the divisions above into a loop that might not run, and repeats them on every turn.
    do {
      let ab = Buckets.locate(scratch.getVector(2 * index), scale, first);
      let cd = Buckets.locate(scratch.getVector(2 * index + LANES), scale, first);
      ab = f32x4.add(f32x4.pmin(f32x4.pmax(ab, zero), last), toInteger);
      cd = f32x4.add(f32x4.pmin(f32x4.pmax(cd, zero), last), toInteger);
      // Spread the eight bits of each column and row over sixteen, and interleave the two.
      let bits = v128.shuffle<u16>(ab, cd, 0, 2, 4, 6, 8, 10, 12, 14);
      bits = v128.and(v128.or(bits, i16x8.shl(bits, 4)), i16x8.splat(0x0f0f));
      bits = v128.and(v128.or(bits, i16x8.shl(bits, 2)), i16x8.splat(0x3333));
      bits = v128.and(v128.or(bits, i16x8.shl(bits, 1)), i16x8.splat(0x5555));
      scratch.setVector(index, i32x4.dot_i16x8_s(bits, i16x8(1, 2, 1, 2, 1, 2, 1, 2)));
      index += LANES;
    } while (index < count);
  }
}
