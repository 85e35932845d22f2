// Walking beside a route, as `stepRound` asks a walker to.

import type { Point } from '../../../bindings/types.ts';
import { distanceBetween } from '../../movement/order.ts';
import type { RouteProgress } from './route-progress.ts';

/** The fraction of its speed at which a walker moves sideways. */
const SIDEWAYS_SPEED = 0.75;
/** An offset that meets a wall shrinks by this factor until it fits, or is too short to see. */
const SHRINK = 0.9;
const SHORTEST_OFFSET = 0.01;

/** What sidestepping needs of a walker. */
interface Sidestepper {
  readonly sidestep: Readonly<Point>;
  canStep(from: Point, to: Point): boolean;
}

/**
 * Eases `progress.offset` toward the walker's `sidestep`, and back in time to end the leg on the route. `onRoute` is the
 * walker's point of the route, in the scene. Returns where the walker then stands.
 */
export function applySidestep(walker: Sidestepper, progress: RouteProgress, onRoute: Point, stepLength: number): Point {
  const { sidestep: wanted } = walker;
  const { offset } = progress;
  const maxChange = stepLength * SIDEWAYS_SPEED;
  const gap = distanceBetween(offset, wanted);
  const fraction = gap > maxChange ? maxChange / gap : 1;
  const x = offset.x + fraction * (wanted.x - offset.x);
  const y = offset.y + fraction * (wanted.y - offset.y);
  const length = Math.hypot(x, y);
  const shortest = Math.min(SHORTEST_OFFSET, length);
  const restOfLeg = progress.leg.route.length - progress.walked;
  for (let tried = Math.min(length, restOfLeg); tried > 0 && tried >= shortest; tried *= SHRINK) {
    progress.offset = { x: (x * tried) / length, y: (y * tried) / length };
    const point = { x: onRoute.x + progress.offset.x, y: onRoute.y + progress.offset.y };
    if (walker.canStep(onRoute, point)) return point;
  }
  progress.offset = { x: 0, y: 0 };
  return onRoute;
}
