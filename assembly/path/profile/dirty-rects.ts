// The parts of a map that are yet to be mended. Each chunk of the map keeps one rectangle around its own, so marking needs
// no memory, a place that is edited again and again is mended once, and edits far apart do not span what lies between.

import { free } from '../../common/heap';
import { Slice } from '../../common/slice';
import { Layout } from '../map/layout';
import { Rect, Rects } from '../map/rect';

const CHUNK_BITS: i32 = 6;
const CHUNK_SIDE: i32 = 1 << CHUNK_BITS;

@unmanaged
export class DirtyRects {
  /** By chunk. */
  private rects: Slice<Rect>;
  /** A stack of the chunks whose rectangle is not empty. */
  private chunks: Slice<i32>;
  private across: i32;
  count: i32;

  allocate(layout: Layout): void {
    this.across = (layout.width + CHUNK_SIDE - 1) >> CHUNK_BITS;
    const chunkCount = this.across * ((layout.height + CHUNK_SIDE - 1) >> CHUNK_BITS);
    this.chunks = Slice.allocate<i32>(chunkCount);
    this.rects = Slice.allocate<Rect>(chunkCount);
    this.rects.fill(Rects.empty, 0, chunkCount);
  }

  destroy(): void {
    free(this.rects);
    free(this.chunks);
    free(this);
  }

  /** The rectangle must lie on the map. */
  add(rect: Rect): void {
    for (let row = Rects.top(rect) >> CHUNK_BITS; row <= Rects.bottom(rect) >> CHUNK_BITS; row++) {
      for (let column = Rects.left(rect) >> CHUNK_BITS; column <= Rects.right(rect) >> CHUNK_BITS; column++) {
        const chunk = row * this.across + column;
        const square = i32x4.add(
          i32x4.shl(Rects.ofTile(column, row), CHUNK_BITS),
          Rects.of(0, 0, CHUNK_SIDE - 1, CHUNK_SIDE - 1),
        );
        if (Rects.isEmpty(this.rects[chunk])) this.chunks[this.count++] = chunk;
        this.rects[chunk] = Rects.union(this.rects[chunk], Rects.intersection(rect, square));
      }
    }
  }

  pop(): Rect {
    const chunk = this.chunks[--this.count];
    const rect = this.rects[chunk];
    this.rects[chunk] = Rects.empty;
    return rect;
  }
}
