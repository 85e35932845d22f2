// One bit per tile, so that a load tests a whole stretch of a row or a column. `Layout` tells which bit a tile has.

import { Slice } from '../../common/slice';
import { Layout } from './layout';
import { Rect, Rects } from './rect';

/** An unaligned word holds this many bits wherever in a byte they start. */
export const WORD_BITS: i32 = 56;
export const WORD_MASK: u64 = (u64(1) << WORD_BITS) - 1;

@unmanaged
export class Bitboard extends Slice<u8> {
  /** Words are read whole, and so beyond the last bit. */
  @inline static bytesFor(bits: i32): i32 {
    return (bits >> 3) + 2 * sizeof<u64>();
  }

  static create(bits: i32, value: bool): Bitboard {
    const board = Slice.allocate<u8>(Bitboard.bytesFor(bits));
    memory.fill(changetype<usize>(board), value ? 0xff : 0, Bitboard.bytesFor(bits));
    return changetype<Bitboard>(board);
  }

  /** At least WORD_BITS bits from `bit` on, and then zeros. */
  @inline wordAt(bit: i32): u64 {
    return this.wordAtByte(bit >> 3) >> (bit & 7);
  }

  @inline private wordAtByte(byte: i32): u64 {
    return load<u64>(this.span(byte, sizeof<u64>()));
  }

  /** The board as aligned words of 64 bits. */
  @inline get words(): Slice<u64> {
    return changetype<Slice<u64>>(this);
  }

  @inline has(bit: i32): bool {
    return ((i32(this[bit >> 3]) >> (bit & 7)) & 1) !== 0;
  }

  @inline raise(bit: i32): void {
    this[bit >> 3] = u8(i32(this[bit >> 3]) | (1 << (bit & 7)));
  }

  @inline flip(bit: i32): void {
    this[bit >> 3] = u8(i32(this[bit >> 3]) ^ (1 << (bit & 7)));
  }

  /** The directions in which a tile's neighbour is set. */
  @inline around(tile: i32, stride: i32): i32 {
    const above = i32(this.wordAt(tile - stride - 1));
    const level = i32(this.wordAt(tile - 1));
    const below = i32(this.wordAt(tile + stride - 1));
    const north = ((above & 1) << 7) | ((above >> 1) & 3);
    const sides = ((level & 1) << 6) | (level & 4);
    const south = ((below & 1) << 5) | ((below & 2) << 3) | ((below & 4) << 1);
    return north | sides | south;
  }

  /** Whether a tile or one of its neighbours is set. */
  @inline hasNear(tile: i32, stride: i32): bool {
    return ((this.wordAt(tile - stride - 1) | this.wordAt(tile - 1) | this.wordAt(tile + stride - 1)) & 0b111) !== 0;
  }

  /** Whether none of `count` bits is set. */
  @inline isClear(bit: i32, count: i32): bool {
    for (; count > WORD_BITS; count -= WORD_BITS, bit += WORD_BITS) {
      if (this.wordAt(bit) & WORD_MASK) return false;
    }
    return i32(ctz(this.wordAt(bit))) >= count;
  }

  /** The distance from a bit to the next that is set in this board or another. Beyond `limit` it need not look. */
  @inline distanceToNext(other: Bitboard, bit: i32, limit: i32): i32 {
    for (let distance = 1; distance < limit; distance += WORD_BITS) {
      const byte = (bit + distance) >> 3;
      const word = (this.wordAtByte(byte) | other.wordAtByte(byte)) >> ((bit + distance) & 7);
      if (word) return min(distance + i32(ctz(word)), limit);
    }
    return limit;
  }

  /** Gathers up to 31 bits that lie `stride` apart, after `bit`. The one n strides on becomes bit n. */
  gather(bit: i32, stride: i32, count: i32): i32 {
    let bits = 0;
    for (let at = bit + count * stride; at !== bit; at -= stride) bits = 2 * (bits + i32(this.has(at)));
    return bits;
  }

  setRange(bit: i32, count: i32, value: bool): void {
    for (; count > 0; count -= WORD_BITS, bit += WORD_BITS) this.setWord(bit, min(count, WORD_BITS), -u64(value));
  }

  /** Sets up to WORD_BITS bits to the lowest of some others. */
  @inline setWord(bit: i32, count: i32, bits: u64): void {
    const address = this.span(bit >> 3, sizeof<u64>());
    const mask = ((u64(1) << count) - 1) << (bit & 7);
    store<u64>(address, (load<u64>(address) & ~mask) | ((bits << (bit & 7)) & mask));
  }

  /** Flips a tile for scans in all four directions. */
  @inline flipForScans(layout: Layout, x: i32, y: i32): void {
    const inRow = layout.tileAt(x, y);
    const inColumn = layout.columnBit(x, y);
    this.flip(inRow);
    this.flip(layout.reversed(inRow));
    this.flip(inColumn);
    this.flip(layout.reversed(inColumn));
  }

  /** Sets a rectangle for scans in all four directions. */
  setForScans(layout: Layout, rect: Rect, value: bool): void {
    const left = Rects.left(rect);
    const top = Rects.top(rect);
    const right = Rects.right(rect);
    const bottom = Rects.bottom(rect);
    for (let y = top; y <= bottom; y++) {
      this.setRange(layout.tileAt(left, y), Rects.width(rect), value);
      this.setRange(layout.reversed(layout.tileAt(right, y)), Rects.width(rect), value);
    }
    for (let x = left; x <= right; x++) {
      this.setRange(layout.columnBit(x, top), Rects.height(rect), value);
      this.setRange(layout.reversed(layout.columnBit(x, bottom)), Rects.height(rect), value);
    }
  }
}
