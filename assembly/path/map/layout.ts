// Where a tile lies in the arrays of a map. Each array holds the map row by row inside a border of walls, so no step
// needs a bounds check. A tile is an index into them.
//
// A bitboard that is scanned in all four straight directions holds the map four times, so that a scan always runs
// toward higher bits:
//
//   | eastward: row by row | southward: column by column | northward: that reversed | westward: the first reversed |

import { DIRECTION_COUNT, Directions } from './directions';
import { Rect, Rects } from './rect';

/** No tile: 0 is in the border. */
export const NO_TILE: i32 = 0;

/** Enough bits that multiplying by the stride's reciprocal divides every tile exactly. */
const RECIPROCAL_BITS: u64 = 41;

@unmanaged
export class Layout {
  // The fields that are read most come first, where their offsets take one byte of code.
  private reciprocal: u64;
  width: i32;
  height: i32;
  stride: i32;
  columnStride: i32;
  /** The border included. */
  tileCount: i32;
  // See `hexes.ts`.
  isHex: bool;
  shiftsColumns: bool;
  shiftsEvenLines: bool;
  /** What a step in each direction adds to a tile: eight integers, read as one array across both fields. */
  offsets: v128;
  laterOffsets: v128;
  /** For each straight direction in turn, what makes up a tile's bit: a constant, and the factors of x and of y. */
  northTerms: v128;
  eastTerms: v128;
  southTerms: v128;
  westTerms: v128;
  /** What a straight step and a diagonal one cost on ground of cost 1, as two doubles. */
  stepLengths: v128;
  bounds: Rect;

  copyLayout(other: Layout): void {
    memory.copy(changetype<usize>(this), changetype<usize>(other), offsetof<Layout>());
  }

  setSize(width: i32, height: i32): void {
    this.width = width;
    this.height = height;
    this.bounds = Rects.of(0, 0, width - 1, height - 1);
    this.stride = width + 2;
    this.columnStride = height + 2;
    this.tileCount = this.stride * this.columnStride;
    this.reciprocal = (u64(1) << RECIPROCAL_BITS) / this.stride + 1;
    for (let direction = 0; direction < DIRECTION_COUNT; direction++) {
      const offset = Directions.stepY(direction) * this.stride + Directions.stepX(direction);
      store<i32>(changetype<usize>(this) + direction * sizeof<i32>(), offset, offsetof<Layout>('offsets'));
    }
    this.eastTerms = i32x4(this.tileAt(0, 0), 1, this.stride, 0);
    this.southTerms = i32x4(this.columnBit(0, 0), this.columnStride, 1, 0);
    this.northTerms = i32x4.sub(i32x4(this.scanBits - 1, 0, 0, 0), this.southTerms);
    this.westTerms = i32x4.sub(i32x4(this.scanBits - 1, 0, 0, 0), this.eastTerms);
  }

  @inline contains(x: i32, y: i32): bool {
    return u32(x) < u32(this.width) && u32(y) < u32(this.height);
  }

  @inline clip(rect: Rect): Rect {
    return Rects.intersection(rect, this.bounds);
  }

  @inline tileAt(x: i32, y: i32): i32 {
    return (y + 1) * this.stride + x + 1;
  }

  @inline yOf(tile: i32): i32 {
    return i32((u64(u32(tile)) * this.reciprocal) >> RECIPROCAL_BITS) - 1;
  }

  @inline xOf(tile: i32): i32 {
    return tile - this.tileAt(0, this.yOf(tile));
  }

  @inline offset(direction: i32): i32 {
    return load<i32>(changetype<usize>(this) + direction * sizeof<i32>(), offsetof<Layout>('offsets'));
  }

  @inline lengthOf(direction: i32): f64 {
    return load<f64>(changetype<usize>(this) + (direction & 1) * sizeof<f64>(), offsetof<Layout>('stepLengths'));
  }

  @inline get diagonalLength(): f64 {
    return this.lengthOf(1);
  }

  /** The length of a bitboard that is scanned in four directions. */
  @inline get scanBits(): i32 {
    return 4 * this.tileCount;
  }

  /** A tile's bit for a scan to the south. For one to the east it is the tile itself. */
  @inline columnBit(x: i32, y: i32): i32 {
    return this.tileCount + (x + 1) * this.columnStride + y + 1;
  }

  /** The same tile's bit for a scan the opposite way. */
  @inline reversed(bit: i32): i32 {
    return this.scanBits - 1 - bit;
  }

  /** A tile's bit for a scan in a straight direction. */
  @inline scanBit(x: i32, y: i32, direction: i32): i32 {
    return this.scanTerm(direction, 0) + this.scanOffset(x, y, direction);
  }

  /** What moving by an offset adds to that bit. */
  @inline scanOffset(dx: i32, dy: i32, direction: i32): i32 {
    return dx * this.scanTerm(direction, 1) + dy * this.scanTerm(direction, 2);
  }

  @inline private scanTerm(direction: i32, term: i32): i32 {
    return load<i32>(changetype<usize>(this) + (2 * direction + term) * sizeof<i32>(), offsetof<Layout>('northTerms'));
  }
}
