// A walker's progress along the legs of one route. Its points are the grid's, not the scene's.

import type { MovementProfile, PathStatus, Pose } from '../../../bindings/index.ts';
import type { Point } from '../../../bindings/types.ts';
import type { LinkCrossing } from '../../movement/crossing.ts';
import type { RouteIndex } from '../../movement/route-index.ts';
import type { WalkableLeg } from '../../movement/walkable.ts';

export class RouteProgress {
  /** Along its current leg. */
  walked = 0;
  /** How far it is off the route. */
  offset: Point = { x: 0, y: 0 };
  /** The grid's count of edits when the route was searched for. A route that the game made has none. */
  editCount: number | undefined = undefined;
  /** What `goTo` was given, which holds whatever becomes of the walker's own. */
  ownProfile: MovementProfile | undefined = undefined;
  #leg: WalkableLeg;
  readonly #index: RouteIndex | undefined;

  /** It stays in the index until `end`. `goal` is a point of the scene. */
  constructor(
    index: RouteIndex | undefined,
    first: WalkableLeg,
    readonly goal: Point,
    readonly status: PathStatus,
  ) {
    this.#index = index;
    this.#leg = first;
    for (let leg: WalkableLeg | undefined = first; leg; leg = leg.next) index?.add(leg);
  }

  get leg(): WalkableLeg {
    return this.#leg;
  }

  get remaining(): number {
    let length = 0;
    for (let leg: WalkableLeg | undefined = this.#leg; leg; leg = leg.next) length += leg.route.length;
    return length - this.walked;
  }

  poseAhead(distance: number): Pose {
    let leg = this.#leg;
    let along = this.walked + distance;
    for (; leg.next && along > leg.route.length; leg = leg.next) along -= leg.route.length;
    return leg.route.pointAt(along);
  }

  /** Whether an edit since the last call has blocked what is left of it. */
  checkEdits(): boolean {
    for (let leg: WalkableLeg | undefined = this.#leg; leg; leg = leg.next) {
      if (this.#index?.checkEdits(leg, leg === this.#leg ? this.walked : 0)) return true;
    }
    return false;
  }

  /** Goes to the start of the next leg, which there must be. */
  cross(): LinkCrossing {
    this.#index?.delete(this.#leg);
    this.#leg = this.#leg.next as WalkableLeg;
    this.walked = 0;
    const link = this.#leg.link as LinkCrossing;
    this.#leg.link = undefined;
    return link;
  }

  end(): void {
    for (let leg: WalkableLeg | undefined = this.#leg; leg; leg = leg.next) this.#index?.delete(leg);
  }
}
