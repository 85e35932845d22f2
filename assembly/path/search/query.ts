// The question that a search answers, as the wrapper states it.

import { BinaryHeap } from '../../common/binary-heap';
import { create, free } from '../../common/heap';
import { List } from '../../common/list';
import { Rect } from '../map/rect';

/** In the order of the wrapper's list. */
export const enum Status {
  FOUND,
  PARTIAL,
  UNREACHABLE,
  OUT_OF_BUDGET,
  BLOCKED_START,
  OUT_OF_BOUNDS,
  /** No answer yet. */
  PENDING,
}

/** Tiles, on the map or off it. After `sort` they run row by row. */
@unmanaged
export class Points extends BinaryHeap {
  @inline add(x: i32, y: i32): void {
    this.insert(y, x, 0);
  }

  @inline x(index: i32): i32 {
    return this.entry(index).id;
  }

  @inline y(index: i32): i32 {
    return i32(this.entry(index).key);
  }

  equals(other: Points): bool {
    if (this.length !== other.length) return false;
    return memory.compare(changetype<usize>(this.items), changetype<usize>(other.items), this.length << 4) === 0;
  }

  copy(other: Points): void {
    this.reset(other.length).copyFrom(other.items, 0, other.length);
    this.length = other.length;
  }
}

@unmanaged
export class Query {
  squaredRange: f64;
  maxCost: f64;
  maxExpansions: i64;
  startX: i32;
  startY: i32;
  size: i32;
  goals: Points;
  /** The tiles of `avoid` that lie on the map. */
  avoid: List<Rect>;
  wantsClosest: bool;
  /** A route has width, so it cuts no corner. */
  isForRoute: bool;
  areGoalsSorted: bool;

  static create(): Query {
    const query = create<Query>();
    query.goals = create<Points>();
    query.avoid = List.create<Rect>();
    return query;
  }

  destroy(): void {
    this.avoid.destroy();
    this.goals.destroy();
    free(this);
  }

  /** States a query with no goals and no options. */
  @inline begin(startX: i32, startY: i32): void {
    this.startX = startX;
    this.startY = startY;
    this.squaredRange = 0;
    this.maxCost = Infinity;
    this.maxExpansions = i64.MAX_VALUE;
    this.size = 1;
    this.wantsClosest = this.isForRoute = this.areGoalsSorted = false;
    this.goals.length = this.avoid.length = 0;
  }

  @inline get sortedGoals(): Points {
    if (!this.areGoalsSorted && this.goals.length > 1) this.goals.sort();
    this.areGoalsSorted = true;
    return this.goals;
  }
}
