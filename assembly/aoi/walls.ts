// A grid's own copy of a SightGrid, and where that has been edited since the last tick.

import { create, free } from '../common/heap';
import { List } from '../common/list';
import { Slice } from '../common/slice';
import { hasLineOfSight } from '../sight/line-of-sight';
import { SightMap } from '../sight/sight-map';
import { reset } from './lists';

/** Further edits are merged into the last. */
const MAX_EDITS: i32 = 256;
/** In tiles. A line of sight joins the centres of two tiles, and depends on the tiles beside it too. */
const EDIT_MARGIN: i32 = 3;
/** How many rows above and below an eye `findClearSpans` looks at, at most. */
const MAX_SPAN_ROWS: i32 = 64;

@unmanaged
export class Walls {
  map: SightMap;
  tileSize: f64;
  /** Bounds, as a cell has them. */
  edits: List<v128>;

  allocate(width: i32, height: i32, tileSize: f64): void {
    this.tileSize = tileSize;
    this.edits = List.create<v128>();
    this.map = create<SightMap>();
    this.map.allocate(width, height);
  }

  /** Also takes walls that were made only in part. */
  destroy(): void {
    this.map.destroy();
    this.edits.destroy();
    free(this);
  }

  /** Takes a run as `SightMap.listChanges` gives it. */
  fill(tile: i32, length: i32, opaque: bool): void {
    const x = tile % this.map.width;
    const y = tile / this.map.width;
    const tiles = i32x4.sub(i32x4(x, y, -x - length, -y - 1), i32x4.splat(EDIT_MARGIN));
    const bounds = f32x4.mul(f32x4.convert_i32x4_s(tiles), f32x4.splat(f32(this.tileSize)));
    const edits = this.edits;
    if (edits.length < MAX_EDITS) edits.push(bounds);
    else edits[MAX_EDITS - 1] = f32x4.pmin(edits[MAX_EDITS - 1], bounds);
    this.map.fill(x, y, length, 1, opaque);
  }

  /** The column of a position's tile, below its row. Both saturate. */
  @inline tileOf(position: u64): u64 {
    const tiles = f64x2.div(f64x2.promote_low_f32x4(i64x2.splat(position)), f64x2.splat(this.tileSize));
    return i64x2.extract_lane(i32x4.trunc_sat_f64x2_s_zero(f64x2.floor(tiles)), 0);
  }

  canSee(eye: u64, tile: u64): bool {
    return hasLineOfSight(this.map, i32(eye), i32(eye >> 32), i32(tile), i32(tile >> 32));
  }

  /**
   * Lists, per row around an eye on the map, the first and last column for which the box from the eye holds no wall. Those tiles
   * are seen without following a line. The spans only narrow with each row outwards:
   *
   *   . # o o o . .
   *   . . o o o # .        @ the eye    # a wall    o in a span
   *   o o o @ o o o
   */
  findClearSpans(eye: u64, distance: f32, spans: List<i32>): void {
    const map = this.map;
    const x = i32(eye);
    const y = i32(eye >> 32);
    const rows = i32(min<f64>(distance / this.tileSize + 1, MAX_SPAN_ROWS));
    const items: Slice<i32> = reset(spans, 4 * MAX_SPAN_ROWS + 2);
    spans.length = 4 * rows + 2;
    for (let step = -1; step <= 1; step += 2) {
      let first = max(x - rows, 0);
      let last = min(x + rows, map.width - 1);
      for (let depth = 0; depth <= rows; depth++) {
        const row = y + step * depth;
        if (u32(row) >= u32(map.height)) last = -1;
        while (first <= last) {
          const wall = map.rows.find(row, first, last, true);
          if (wall > last) break;
          if (wall <= x) first = wall + 1;
          if (wall >= x) last = wall - 1;
        }
        items[2 * (rows + step * depth)] = first;
        items[2 * (rows + step * depth) + 1] = last;
      }
    }
  }

  /** 1 or 0. */
  @inline static isInSpans(spans: List<i32>, eye: u64, tile: u64): i32 {
    const rowCount = spans.length >> 1;
    const row = i64(i32(tile >> 32)) - i32(eye >> 32) + (rowCount >> 1);
    if (u64(row) >= u64(rowCount)) return 0;
    return i32(i32(tile) >= spans[2 * i32(row)]) & i32(i32(tile) <= spans[2 * i32(row) + 1]);
  }
}
