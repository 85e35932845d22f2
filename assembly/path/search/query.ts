// The question that a search answers, as the wrapper states it.

import { create, free } from '../../common/heap';
import { List } from '../../common/list';
import { Rect } from '../map/rect';
import { Vector } from '../map/vectors';
import { GoalSet } from './goal-set';
import { Points } from './points';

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
  /** No answer yet either, since the path has more turns than the caller will take now. */
  HELD_BACK,
}

@unmanaged
export class Query {
  /** For a route: where exactly it starts. */
  from: Vector;
  /** For a route: its clearance. */
  radius: f64;
  squaredRange: f64;
  maxCost: f64;
  maxExpansions: i64;
  startX: i32;
  startY: i32;
  size: i32;
  /** If there is a set, they are a copy of it that is made only when it is needed. */
  goals: Points;
  goalSet: GoalSet | null;
  /** The tiles of `avoid` that lie on the map. */
  avoid: List<Rect>;
  wantsClosest: bool;
  /** Whether the landmarks and the block tables may be used. */
  usesPrepared: bool;
  /** A route has width, so it cuts no corner. */
  isForRoute: bool;
  /** A route with a movement profile: its points are the unit's centre, and its range is a true distance. */
  followsCentre: bool;
  areGoalsSorted: bool;
  areGoalsMarked: bool;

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

  /** Gives every option its default. */
  @inline clear(): void {
    this.squaredRange = 0;
    this.maxCost = Infinity;
    this.maxExpansions = i64.MAX_VALUE;
    this.size = 1;
    this.usesPrepared = true;
    this.wantsClosest = this.isForRoute = this.followsCentre = false;
    this.avoid.length = 0;
  }

  /** Gives it a start, and no goals. */
  @inline begin(startX: i32, startY: i32): void {
    this.startX = startX;
    this.startY = startY;
    this.areGoalsSorted = this.areGoalsMarked = false;
    this.goalSet = null;
    this.goals.length = 0;
  }

  @inline get hasGoals(): bool {
    const set = this.goalSet;
    return (set ? set.size : this.goals.length) > 0;
  }

  /** Counts the changes to the goals. */
  @inline get goalVersion(): u64 {
    const set = this.goalSet;
    return set ? set.edits.version : 0;
  }

  listGoals(): Points {
    const set = this.goalSet;
    if (set) set.list(this.goals);
    else if (!this.areGoalsSorted && this.goals.length > 1) this.goals.sort();
    this.areGoalsSorted = true;
    return this.goals;
  }
}
