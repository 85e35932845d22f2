/** A rectangle of tiles: its left, top, right and bottom, all included. */
export type Rect = v128;

export class Rects {
  @inline static of(left: i32, top: i32, right: i32, bottom: i32): Rect {
    return i32x4(left, top, right, bottom);
  }

  /** It holds nothing, and adds nothing to a union. */
  @inline static get empty(): Rect {
    return i32x4(1 << 29, 1 << 29, -(1 << 29), -(1 << 29));
  }

  @inline static ofTile(x: i32, y: i32): Rect {
    return i32x4(x, y, x, y);
  }

  @inline static left(rect: Rect): i32 {
    return i32x4.extract_lane(rect, 0);
  }

  @inline static top(rect: Rect): i32 {
    return i32x4.extract_lane(rect, 1);
  }

  @inline static right(rect: Rect): i32 {
    return i32x4.extract_lane(rect, 2);
  }

  @inline static bottom(rect: Rect): i32 {
    return i32x4.extract_lane(rect, 3);
  }

  @inline static width(rect: Rect): i32 {
    return Rects.right(rect) - Rects.left(rect) + 1;
  }

  @inline static height(rect: Rect): i32 {
    return Rects.bottom(rect) - Rects.top(rect) + 1;
  }

  @inline static isEmpty(rect: Rect): bool {
    return (i32x4.bitmask(i32x4.gt_s(rect, v128.shuffle<i32>(rect, rect, 2, 3, 0, 1))) & 0b11) !== 0;
  }

  @inline static contains(rect: Rect, x: i32, y: i32): bool {
    return ((x - Rects.left(rect)) | (Rects.right(rect) - x) | (y - Rects.top(rect)) | (Rects.bottom(rect) - y)) >= 0;
  }

  @inline static grow(rect: Rect, margin: i32): Rect {
    return i32x4.add(rect, i32x4(-margin, -margin, margin, margin));
  }

  /** The places from which a unit of size × size tiles, named by its top-left one, covers some of a rectangle. */
  @inline static placesOver(rect: Rect, size: i32): Rect {
    return i32x4.sub(rect, i32x4(size - 1, size - 1, 0, 0));
  }

  @inline static union(a: Rect, b: Rect): Rect {
    return v128.shuffle<i32>(i32x4.min_s(a, b), i32x4.max_s(a, b), 0, 1, 6, 7);
  }

  @inline static intersection(a: Rect, b: Rect): Rect {
    return v128.shuffle<i32>(i32x4.max_s(a, b), i32x4.min_s(a, b), 0, 1, 6, 7);
  }

  @inline static overlap(a: Rect, b: Rect): bool {
    return !Rects.isEmpty(Rects.intersection(a, b));
  }
}
