// Line of sight over a short way, without following a line. Which tiles can stop a ray depends only on the offset from
// the eye to the target, so each offset has a stencil of 32 × 32 bits. Laid over the walls of the quadrant that the target
// is in, it tells without a branch whether the ray is stopped:
//
//   @ x x . . .        @ the eye and the target
//   . . . x x @        x a tile that stops the ray if it is opaque
//
// A ray is also stopped by a seal: two opaque tiles that meet at a corner, across its way. Seals have a second set of
// bits. The rule is that of `isClearBetween` in `sight/line-of-sight.ts`, so the target's own tile must be clear.

import { LANES } from '../common/lanes';
import { List } from '../common/list';
import { SightMap } from '../sight/sight-map';

/** The greatest offset along an axis that has a stencil. */
export const STENCIL_REACH: i32 = 31;
const SIDE: i32 = STENCIL_REACH + 1;
const QUADRANTS: i32 = 4;
/** A band is as many rows as fill a vector. */
const BANDS: i32 = SIDE / LANES;

/** Rows of 32 bits. Rows and bits count away from the eye. */
@unmanaged
class Bitmap {
  @inline band(index: i32): v128 {
    return v128.load(changetype<usize>(this) + index * sizeof<v128>());
  }

  @inline setBand(index: i32, rows: v128): void {
    v128.store(changetype<usize>(this) + index * sizeof<v128>(), rows);
  }

  @inline setRow(row: i32, bits: u32): void {
    store<u32>(changetype<usize>(this) + row * sizeof<u32>(), bits);
  }

  mark(along: i32, across: i32, isSteep: bool): void {
    const address = changetype<usize>(this) + (isSteep ? along : across) * sizeof<u32>();
    store<i32>(address, load<i32>(address) | (1 << (isSteep ? across : along)));
  }

  /** The bits that the first bands of both share. There is an even number of them. */
  @inline overlap(other: Bitmap, bands: i32): v128 {
    let shared = i32x4.splat(0);
    for (let index = 0; index < bands; index += 2) {
      shared = v128.or(shared, v128.and(this.band(index), other.band(index)));
      shared = v128.or(shared, v128.and(this.band(index + 1), other.band(index + 1)));
    }
    return shared;
  }
}

/** A quadrant has the same form. A seal's bit is that of the tile before its corner. */
@unmanaged
class Stencil {
  @inline get walls(): Bitmap {
    return changetype<Bitmap>(this);
  }

  @inline get seals(): Bitmap {
    return changetype<Bitmap>(changetype<usize>(this) + BANDS * sizeof<v128>());
  }
}

const STENCIL_VECTORS: i32 = 2 * BANDS;

/** For a ray that goes `length` tiles along its longer axis and `rise` along the other. */
function trace(stencil: Stencil, length: i32, rise: i32, isSteep: bool): void {
  for (let along = 1; along < length; along++) {
    for (let across = 0; across <= rise; across++) {
      const isTouched = 2 * abs(across * length - along * rise) <= length;
      if (isTouched) stencil.walls.mark(along, across, isSteep);
    }
  }
  for (let across = 0; across < rise; across++) {
    stencil.seals.mark(((2 * across + 1) * length) / (2 * rise), across, isSteep);
  }
}

/** Reverses the bits of each row. */
function mirror(bitmap: Bitmap, bands: i32): void {
  const nibbles = i8x16(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
  for (let index = 0; index < bands; index++) {
    const rows = bitmap.band(index);
    const low = v128.swizzle(nibbles, v128.and(rows, i8x16.splat(15)));
    const bytes = v128.or(i8x16.shl(low, 4), v128.swizzle(nibbles, i8x16.shr_u(rows, 4)));
    bitmap.setBand(index, i8x16.shuffle(bytes, bytes, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12));
  }
}

/**
 * Returns whether there are any. A seal counts only between two clear tiles, as a ray that passes it touches both.
 */
function findSeals(quadrant: Stencil, bands: i32): bool {
  let all = i32x4.splat(0);
  for (let index = 0; index < bands; index++) {
    const rows = quadrant.walls.band(index);
    const next = index + 1 < bands ? quadrant.walls.band(index + 1) : i32x4.splat(0);
    const nextRows = v128.shuffle<u32>(rows, next, 1, 2, 3, 4);
    const across = v128.and(i32x4.shr_u(rows, 1), nextRows);
    const seals = v128.andnot(across, v128.or(rows, i32x4.shr_u(nextRows, 1)));
    quadrant.seals.setBand(index, seals);
    all = v128.or(all, seals);
  }
  return v128.any_true(all);
}

/** The four quadrants around one eye, and then the stencil of each offset. All grids share them. */
@unmanaged
export class Stencils extends List<v128> {
  /** How many bands of each quadrant are filled in. */
  private bands: i32;
  /** Most maps have few seals. */
  private hasSeals: bool;

  /**
   * Copies the walls within `reach` rows of a tile of the map. What is copied from beyond the map lies under no ray
   * within it.
   */
  lookFrom(map: SightMap, x: i32, y: i32, reach: i32): void {
    if (this.length === 0) this.traceAll();
    const first = max(x - STENCIL_REACH, 0);
    const missing = first - (x - STENCIL_REACH);
    const board = map.rows;
    const lastRow = map.height - 1;
    const bands = 2 * ((reach >> 3) + 1);
    this.bands = bands;
    this.hasSeals = false;
    for (let up = 0; up < 2; up++) {
      const right = this.quadrant(0, up);
      const left = this.quadrant(1, up);
      // Rows beyond the reach repeat the last one, which makes no seals.
      for (let depth = 0; depth < LANES * bands; depth++) {
        const row = up ? max(y - min(depth, reach), 0) : min(y + min(depth, reach), lastRow);
        left.walls.setRow(depth, u32(board.window(row, first)) << missing);
        right.walls.setRow(depth, u32(board.window(row, x)));
      }
      mirror(left.walls, bands);
    }
    for (let index = 0; index < QUADRANTS; index++) {
      const quadrant = this.at(index);
      // An eye sees out of a wall.
      quadrant.walls.setBand(0, v128.andnot(quadrant.walls.band(0), i32x4(1, 0, 0, 0)));
      if (findSeals(quadrant, bands)) this.hasSeals = true;
    }
  }

  /** 1 or 0, for the clear tile of the map at this offset from the eye. Signs cannot be predicted, so none is tested. */
  @inline isSeen(dx: i32, dy: i32): i32 {
    const signX = dx >> 31;
    const signY = dy >> 31;
    const stencil = this.stencil((dx ^ signX) - signX, (dy ^ signY) - signY);
    const quadrant = this.quadrant(-signX, -signY);
    let stops = stencil.walls.overlap(quadrant.walls, this.bands);
    if (this.hasSeals) stops = v128.or(stops, stencil.seals.overlap(quadrant.seals, this.bands));
    return i32(!v128.any_true(stops));
  }

  private traceAll(): void {
    const length = (QUADRANTS + SIDE * SIDE) * STENCIL_VECTORS;
    this.reset(length).zero(0, length);
    this.length = length;
    for (let dy = 0; dy < SIDE; dy++) {
      for (let dx = 0; dx < SIDE; dx++) trace(this.stencil(dx, dy), max(dx, dy), min(dx, dy), dy > dx);
    }
  }

  @inline private quadrant(isLeft: i32, isUp: i32): Stencil {
    return this.at(2 * isUp + isLeft);
  }

  @inline private stencil(dx: i32, dy: i32): Stencil {
    return this.at(QUADRANTS + dy * SIDE + dx);
  }

  @inline private at(index: i32): Stencil {
    return changetype<Stencil>(this.items.span(index * STENCIL_VECTORS, STENCIL_VECTORS));
  }
}
