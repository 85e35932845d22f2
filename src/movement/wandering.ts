// Wandering to random points round a home, with a rest between the walks.

import type { Point } from '../../bindings/index.ts';

export const DEFAULT_WANDER_RADIUS = 5;
/** In seconds. */
export const DEFAULT_REST = 2;
/** From within its circle, a wanderer rejects a walk that is longer than so many radii. */
const LONGEST_WALK = 4;

export class Wandering {
  readonly #random: () => number;
  #wait: number;

  /** The first rest is cut short at random, so that a herd does not set out together. */
  constructor(
    readonly home: Point,
    readonly radius: number,
    readonly rest: number,
    random: () => number,
  ) {
    this.#random = random;
    this.#wait = rest * random();
  }

  /** Counts time in which the wanderer has stood idle. Once its rest is over, returns a point to walk to. */
  nextGoal(seconds: number): Point | undefined {
    this.#wait -= seconds;
    if (this.#wait > 0) return undefined;
    const random = this.#random;
    this.#wait = this.rest * (0.5 + random());
    const angle = 2 * Math.PI * random();
    // The root spreads the goals evenly over the disc.
    const distance = this.radius * Math.sqrt(random());
    return { x: this.home.x + distance * Math.cos(angle), y: this.home.y + distance * Math.sin(angle) };
  }

  /** The longest walk that it takes from a point. From outside its circle, it goes home however far that is. */
  longestWalkFrom({ x, y }: Point): number {
    return Math.hypot(x - this.home.x, y - this.home.y) <= this.radius ? LONGEST_WALK * this.radius : Infinity;
  }
}
