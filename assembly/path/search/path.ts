// A path, as its ends and its turning points. A search lays it backward, from the goal.

import { List } from '../../common/list';
import { Directions } from '../map/directions';
import { Layout } from '../map/layout';

const NO_DIRECTION: i32 = -1;

/** A point holds x in its low half and y in its high. */
export class PackedPoints {
  @inline static of(x: i32, y: i32): u32 {
    return x | (y << 16);
  }

  @inline static x(point: u32): i32 {
    return point & 0xffff;
  }

  @inline static y(point: u32): i32 {
    return point >> 16;
  }

  @inline static tile(layout: Layout, point: u32): i32 {
    return layout.tileAt(PackedPoints.x(point), PackedPoints.y(point));
  }

  @inline static direction(from: u32, to: u32): i32 {
    return Directions.toward(PackedPoints.x(to) - PackedPoints.x(from), PackedPoints.y(to) - PackedPoints.y(from));
  }

  @inline static steps(from: u32, to: u32): i32 {
    return max(abs(PackedPoints.x(to) - PackedPoints.x(from)), abs(PackedPoints.y(to) - PackedPoints.y(from)));
  }

  @inline static moved(point: u32, direction: i32, steps: i32): u32 {
    return point + steps * (Directions.stepX(direction) + (Directions.stepY(direction) << 16));
  }

  /** The points must lie on a straight or a diagonal line. */
  @inline static distance(layout: Layout, from: u32, to: u32): f64 {
    const isDiagonal = i32(PackedPoints.x(from ^ to) !== 0) & i32(PackedPoints.y(from ^ to) !== 0);
    return f64(PackedPoints.steps(from, to)) * layout.lengthOf(isDiagonal);
  }
}

@unmanaged
export class Path extends List<u32> {
  private direction: i32;
  cost: f64;
  /** How far back it has been laid. */
  head: u32;

  @inline get x(): i32 {
    return PackedPoints.x(this.head);
  }

  @inline get y(): i32 {
    return PackedPoints.y(this.head);
  }

  @inline clear(): void {
    this.length = 0;
    this.cost = Infinity;
  }

  beginAt(layout: Layout, tile: i32): void {
    this.length = 0;
    this.direction = NO_DIRECTION;
    this.head = PackedPoints.of(layout.xOf(tile), layout.yOf(tile));
  }

  /** Goes back over steps that were taken in one direction. */
  @inline retrace(direction: i32, steps: i32): void {
    if (steps === 0) return;
    if (direction !== this.direction) this.pushInline(this.head);
    this.direction = direction;
    this.head = PackedPoints.moved(this.head, direction, -steps);
  }

  /** Goes back in a straight or a diagonal line. */
  retraceTo(point: u32): void {
    this.retrace(PackedPoints.direction(point, this.head), PackedPoints.steps(point, this.head));
  }

  finish(): void {
    this.push(this.head);
    reverse(this);
  }

  directionAfter(index: i32): i32 {
    return PackedPoints.direction(this[index], this[index + 1]);
  }

  repeatPoint(index: i32): void {
    this.push(0);
    for (let at = this.length - 1; at > index; at--) this[at] = this[at - 1];
  }

  /** Of the points from `first` to `last`, removes those that repeat the next one, and then those that are no turn. */
  dropNeedlessPoints(first: i32, last: i32): void {
    for (let index = last - 1; index >= first; index--) {
      if (this[index] === this[index + 1]) this.removePoint(index);
    }
    for (let index = min(last, this.length - 2); index >= max(first, 1); index--) {
      if (this.directionAfter(index - 1) === this.directionAfter(index)) this.removePoint(index);
    }
  }

  private removePoint(index: i32): void {
    for (let at = index + 1; at < this.length; at++) this[at - 1] = this[at];
    this.length--;
  }
}

export function reverse(list: List<u32>): void {
  for (let low = 0, high = list.length - 1; low < high; low++, high--) {
    const value = list[low];
    list[low] = list[high];
    list[high] = value;
  }
}
