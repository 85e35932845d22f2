// Finds the walls, or the irregular tiles, that lie near a segment: the broad phase of a clearance test.
//
// The band around the segment is scan-converted like a polygon. It covers one span of each line of the map, and one
// bitboard read tests that whole span. For walls the lines run along the segment's longer axis, so the work follows
// the shorter one: a level segment takes one read for dozens of tiles.
//
//   line 0   a━━━━━━━━┓ · · · · · · · · ·
//   line 1   · · · ┗━━━━━━━━━━━┓ · · · ·     Each span begins `slope` tiles after the one before.
//   line 2   · · · · · · · ·┗━━━━━━━━━━b

import { WORD_BITS } from '../map/bitboard';
import { Vector, Vectors } from '../map/vectors';
import { Obstacles } from './obstacles';

/** Which tiles a band yields. */
export const enum Layer {
  WALLS,
  IRREGULAR,
  ALL,
}

/** Spans are stepped in fixed point, which saves two conversions from a double on each line. */
const FRACTION_BITS: i64 = 32;
const ONE: f64 = 4294967296;
/** More than the rounding that adds up in fixed point across the largest map. */
const PADDING: f64 = 1e-4;
/** A segment that rises less is covered by its bounding box, because its slope could overflow. */
const MIN_RISE: f64 = 0.25;

/** An iterator: call `cover`, and then `next` until it returns false. */
@unmanaged
export class Band {
  /** Where the span of `line` begins and ends, and what the next line adds to both, in fixed point. */
  private spanStart: i64;
  private spanEnd: i64;
  private slope: i64;
  private obstacles: Obstacles;
  private layer: Layer;
  private isByColumns: bool;
  private line: i32;
  private lastLine: i32;
  /** The bounding box clips every span to these positions. */
  private firstPosition: i32;
  private lastPosition: i32;
  /** Where in `line` the scan goes on. */
  private resume: i32;

  /** The tile that `next` found. */
  @inline get x(): i32 {
    return select(this.line, this.resume - 1, this.isByColumns);
  }

  @inline get y(): i32 {
    return select(this.resume - 1, this.line, this.isByColumns);
  }

  /** Starts on the tiles that are nearer to the segment than `reach`. A few that are farther may come too. */
  cover(obstacles: Obstacles, layer: Layer, from: Vector, to: Vector, reach: f64): void {
    const extent = f64x2.abs(f64x2.sub(to, from));
    const isByColumns = layer === Layer.WALLS && Vectors.y(extent) > Vectors.x(extent);
    // From here on, x is the position in a line and y is the line.
    const swaps = i64x2.splat(-i64(isByColumns));
    const a = v128.bitselect(Vectors.transpose(from), from, swaps);
    const b = v128.bitselect(Vectors.transpose(to), to, swaps);
    const low = f64x2.sub(f64x2.pmin(a, b), f64x2.splat(reach));
    const high = f64x2.add(f64x2.pmax(a, b), f64x2.splat(reach));
    this.obstacles = obstacles;
    this.layer = layer;
    this.isByColumns = isByColumns;
    this.line = max(i32(Vectors.y(low)), 0);
    this.lastLine = min(i32(Vectors.y(high)), select(obstacles.lastX, obstacles.lastY, isByColumns));
    this.firstPosition = this.resume = max(i32(Vectors.x(low)), 0);
    this.lastPosition = min(i32(Vectors.x(high)), select(obstacles.lastY, obstacles.lastX, isByColumns));

    const rise = Vectors.y(b) - Vectors.y(a);
    if (abs(rise) < MIN_RISE) {
      this.spanStart = this.slope = 0;
      this.spanEnd = i64(this.lastPosition) << FRACTION_BITS;
      return;
    }
    const perLine = 1 / rise;
    const slope = (Vectors.x(b) - Vectors.x(a)) * perLine;
    const middle = Vectors.x(a) + slope * (this.line + 0.5 - Vectors.y(a));
    const halfSpan = 0.5 * abs(slope) + reach * abs(perLine) * sqrt(Vectors.dot(extent, extent)) + PADDING;
    this.spanStart = i64((middle - halfSpan) * ONE);
    this.spanEnd = i64((middle + halfSpan) * ONE);
    this.slope = i64(slope * ONE);
  }

  next(): bool {
    // The constant gives walls a loop of their own.
    return this.layer === Layer.WALLS ? this.scan(Layer.WALLS) : this.scan(this.layer);
  }

  @inline private scan(layer: Layer): bool {
    let spanStart = this.spanStart;
    let spanEnd = this.spanEnd;
    let resume = this.resume;
    for (let line = this.line; line <= this.lastLine; line++) {
      const end = min(i32(spanEnd >> FRACTION_BITS), this.lastPosition) + 1;
      for (let start = max(i32(spanStart >> FRACTION_BITS), resume); start < end; start += WORD_BITS) {
        const count = min(end - start, WORD_BITS);
        const skipped = i32(ctz(this.read(layer, line, start)));
        if (skipped >= count) continue;
        this.line = line;
        this.resume = start + skipped + 1;
        this.spanStart = spanStart;
        this.spanEnd = spanEnd;
        return true;
      }
      resume = this.firstPosition;
      spanStart += this.slope;
      spanEnd += this.slope;
    }
    return false;
  }

  @inline private read(layer: Layer, line: i32, start: i32): u64 {
    if (layer === Layer.WALLS) return this.obstacles.wallsInLine(this.isByColumns, line, start);
    return layer === Layer.ALL ? 1 : this.obstacles.irregularInRow(line, start);
  }
}
