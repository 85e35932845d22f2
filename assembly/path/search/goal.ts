// The goal test: which tiles count as arrival. They are the discs of a range around some points.

import { Layout, NO_TILE } from '../map/layout';
import { Rect, Rects } from '../map/rect';
import { Points } from './query';

export function squaredLength(dx: f64, dy: f64): f64 {
  return dx * dx + dy * dy;
}

@unmanaged
export class Goal {
  /** Around all the arrival tiles. */
  bounds: Rect;
  private mapBounds: Rect;
  squaredRange: f64;
  /** Sorted. Those off the map do not count. */
  points: Points;
  radius: i32;
  /** The arrival tile, if there is just one. */
  onlyTile: i32;

  set(layout: Layout, points: Points, squaredRange: f64): void {
    this.mapBounds = layout.bounds;
    this.points = points;
    this.squaredRange = squaredRange;
    this.radius = i32(min(sqrt(squaredRange), f64(layout.width + layout.height)));
    let bounds = Rects.empty;
    for (let index = 0; index < points.length; index++) {
      if (this.isOnMap(index)) bounds = Rects.union(bounds, this.squareAround(index));
    }
    this.bounds = layout.clip(bounds);
    const isOneTile = Rects.width(bounds) === 1 && Rects.height(bounds) === 1;
    this.onlyTile = isOneTile ? layout.tileAt(Rects.left(bounds), Rects.top(bounds)) : NO_TILE;
  }

  setTile(layout: Layout, x: i32, y: i32): void {
    this.bounds = Rects.ofTile(x, y);
    this.onlyTile = layout.tileAt(x, y);
  }

  @inline get isEmpty(): bool {
    return Rects.isEmpty(this.bounds);
  }

  @inline isOnMap(point: i32): bool {
    return Rects.contains(this.mapBounds, this.points.x(point), this.points.y(point));
  }

  @inline squareAround(point: i32): Rect {
    return Rects.grow(Rects.ofTile(this.points.x(point), this.points.y(point)), this.radius);
  }

  /** How far a disc reaches to either side, so many rows from its centre. Beyond the disc it is −1. */
  halfWidthAt(rows: i32): i32 {
    if (abs(rows) > this.radius) return -1;
    return i32(min(sqrt(max(this.squaredRange - squaredLength(rows, 0), 0)), f64(this.radius)));
  }

  /** The most steps that any arrival tile is from a tile, along one axis. */
  @inline stepsToFarSide(x: i32, y: i32): i32 {
    const offsets = i32x4.abs(i32x4.sub(this.bounds, Rects.ofTile(x, y)));
    return max(max(Rects.left(offsets), Rects.top(offsets)), max(Rects.right(offsets), Rects.bottom(offsets)));
  }

  @inline contains(x: i32, y: i32): bool {
    return Rects.contains(this.bounds, x, y) && (this.onlyTile !== NO_TILE || this.isInAnyDisc(Rects.ofTile(x, y)));
  }

  @inline overlaps(rect: Rect): bool {
    return Rects.overlap(this.bounds, rect) && (this.onlyTile !== NO_TILE || this.isInAnyDisc(rect));
  }

  private isInAnyDisc(rect: Rect): bool {
    const points = this.points;
    let first = 0;
    for (let end = points.length; first < end; ) {
      const middle = (first + end) >> 1;
      if (points.y(middle) < Rects.top(rect) - this.radius) first = middle + 1;
      else end = middle;
    }
    for (let index = first; index < points.length && points.y(index) <= Rects.bottom(rect) + this.radius; index++) {
      if (squaredDistanceTo(rect, points.x(index), points.y(index)) <= this.squaredRange && this.isOnMap(index)) {
        return true;
      }
    }
    return false;
  }
}

/** From a tile to the nearest one of a rectangle. */
export function squaredDistanceTo(rect: Rect, x: i32, y: i32): f64 {
  const dx = max(max(Rects.left(rect) - x, x - Rects.right(rect)), 0);
  const dy = max(max(Rects.top(rect) - y, y - Rects.bottom(rect)), 0);
  return squaredLength(dx, dy);
}
