// Cuts the map into blocks of 16×16 tiles that share their borders, so that every step lies within one block.
//
//        north              A border is the 16 tiles between two blocks. A block sees it as one of its four sides.
//     0 1 2 … 15            Its 64 ports are the tiles of those sides, numbered side by side, from west to east or
//   w 1        1 e          from north to south. A corner tile is thus two ports.
//   e :        : a
//   s :        : s
//   t 15 …    15 t
//        south

import { Layout } from '../map/layout';
import { Rect, Rects } from '../map/rect';

export const BLOCK_SIDE: i32 = 16;
export const BLOCK_PITCH: i32 = BLOCK_SIDE - 1;
export const SIDE_COUNT: i32 = 4;
export const PORT_COUNT: i32 = SIDE_COUNT * BLOCK_SIDE;
/** A float for each tile of a side. */
export const SIDE_BYTES: i32 = BLOCK_SIDE * sizeof<f32>();

/** A block is named by its column and its row. Sides run clockwise from north. */
export class Blocks {
  @inline static across(layout: Layout): i32 {
    return max((layout.width + BLOCK_PITCH - 2) / BLOCK_PITCH, 1);
  }

  @inline static down(layout: Layout): i32 {
    return max((layout.height + BLOCK_PITCH - 2) / BLOCK_PITCH, 1);
  }

  /** The columns and rows of the blocks that hold a tile of a rectangle, which must lie on the map. */
  static over(layout: Layout, rect: Rect): Rect {
    return Rects.of(
      max(Rects.left(rect) - 1, 0) / BLOCK_PITCH,
      max(Rects.top(rect) - 1, 0) / BLOCK_PITCH,
      min(Rects.right(rect) / BLOCK_PITCH, Blocks.across(layout) - 1),
      min(Rects.bottom(rect) / BLOCK_PITCH, Blocks.down(layout) - 1),
    );
  }

  /** The last blocks reach beyond the map. */
  @inline static boundsOf(column: i32, row: i32): Rect {
    const left = column * BLOCK_PITCH;
    const top = row * BLOCK_PITCH;
    return Rects.of(left, top, left + BLOCK_PITCH, top + BLOCK_PITCH);
  }

  @inline static isVertical(side: i32): bool {
    return (side & 1) !== 0;
  }

  @inline static opposite(side: i32): i32 {
    return side ^ 2;
  }

  /** Where a port lies in its block. */
  @inline static portX(port: i32): i32 {
    return Blocks.isVertical(port >> 4) ? BLOCK_PITCH * i32(port >> 4 === 1) : port & 15;
  }

  @inline static portY(port: i32): i32 {
    return Blocks.isVertical(port >> 4) ? port & 15 : BLOCK_PITCH * i32(port >> 4 === 2);
  }

  /** The ports at a place in a block, one bit for each. */
  @inline static portsAt(x: i32, y: i32): u64 {
    const north = u64(y === 0) << x;
    const east = u64(x === BLOCK_PITCH) << (BLOCK_SIDE + y);
    const south = u64(y === BLOCK_PITCH) << (2 * BLOCK_SIDE + x);
    const west = u64(x === 0) << (3 * BLOCK_SIDE + y);
    return north | east | south | west;
  }

  @inline static borderCount(layout: Layout): i32 {
    return 2 * (Blocks.across(layout) + 1) * (Blocks.down(layout) + 1);
  }

  /** The number of a side's border, which the block beyond gives it too. */
  @inline static borderOf(layout: Layout, column: i32, row: i32, side: i32): i32 {
    return 2 * ((row + i32(side === 2)) * (Blocks.across(layout) + 1) + column + i32(side === 1)) + (side & 1);
  }
}
