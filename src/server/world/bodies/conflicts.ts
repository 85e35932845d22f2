// Finds the bodies of one instance that are in each other's way.
//
// The broad phase is a quadtree of boxes that hold all that each body can reach soon. The narrow phase takes each body's
// coming move as a straight line, and tests the pair's closest approach. So two who stand or walk side by side, or who
// pass each other with room to spare, are left alone.

import { Quadtree } from '../../../../bindings/index.ts';
import { createPose } from '../../../movement/obstruction.ts';
import type { EntityCollider, EntityCore } from '../entity-core.ts';
import type { Walkers } from '../walkers.ts';

/** In seconds: time enough to step aside. */
const LOOKAHEAD = 0.3;
/** In tiles. A box that followed any speed could meet every other. */
const MAX_LOOK = 8;
/** A crowd may push an agent at so many times its speed. */
export const PUSH_FACTOR = 1.5;
/** As a share of the smaller radius. A crowd leaves such an overlap alone, so it must not count here. */
const TOLERANCE = 0.05;

/** The least length of an offset that changes evenly by `change`. */
function closestApproach(x: number, y: number, changeX: number, changeY: number): number {
  const squared = changeX * changeX + changeY * changeY;
  const share = squared > 0 ? Math.min(Math.max(-(x * changeX + y * changeY) / squared, 0), 1) : 0;
  const [nearX, nearY] = [x + share * changeX, y + share * changeY];
  return Math.sqrt(nearX * nearX + nearY * nearY);
}

export class Conflicts<State> {
  readonly colliders: EntityCollider<State>[] = [];
  readonly #walkers: Walkers<EntityCore<State>>;
  readonly #tickRate: number;
  readonly #ticksAhead: number;
  /** By the colliders' indices. */
  readonly #tree = new Quadtree();
  readonly #pose = createPose();
  #indices = new Uint32Array(0);
  #boxes = new Float64Array(0);

  constructor(walkers: Walkers<EntityCore<State>>, tickRate: number) {
    this.#walkers = walkers;
    this.#tickRate = tickRate;
    this.#ticksAhead = Math.max(LOOKAHEAD * tickRate, PUSH_FACTOR);
  }

  add(collider: EntityCollider<State>): void {
    collider.index = this.colliders.push(collider) - 1;
  }

  delete({ index }: EntityCollider<State>): void {
    const last = this.colliders.pop() as EntityCollider<State>;
    this.#tree.delete(last.index);
    if (last.index === index) return;
    last.index = index;
    this.colliders[index] = last;
  }

  /** Sets the `contactTick` of all who are in conflict, and returns those that did not have it yet. */
  find(): EntityCollider<State>[] {
    const { colliders } = this;
    const found: EntityCollider<State>[] = [];
    this.#updateTree();
    const pairs = this.#tree.pairs();
    for (let at = 0; at < pairs.length; at += 2) {
      const first = colliders[pairs[at]];
      const second = colliders[pairs[at + 1]];
      const { tick } = this.#walkers;
      if (first.contactTick === tick && second.contactTick === tick) continue;
      if (!this.#areInConflict(first, second)) continue;
      if (first.contactTick !== tick) found.push(first);
      if (second.contactTick !== tick) found.push(second);
      first.contactTick = second.contactTick = tick;
    }
    return found;
  }

  dispose(): void {
    this.#tree.dispose();
  }

  #updateTree(): void {
    const { colliders } = this;
    const count = colliders.length;
    if (count > this.#indices.length) {
      this.#indices = Uint32Array.from({ length: 2 * count }, (_, index) => index);
      this.#boxes = new Float64Array(8 * count);
    }
    const boxes = this.#boxes;
    for (let index = 0; index < count; index++) {
      const collider = colliders[index];
      const { x, y } = collider.core;
      const half = collider.body.radius + Math.min(this.#strideOf(collider) * this.#ticksAhead, MAX_LOOK);
      // A crowd keeps these for its members. For the rest, this is where the next step begins.
      if (!collider.membership) {
        collider.x = x;
        collider.y = y;
      }
      boxes[4 * index] = x - half;
      boxes[4 * index + 1] = y - half;
      boxes[4 * index + 2] = x + half;
      boxes[4 * index + 3] = y + half;
    }
    this.#tree.setMany(this.#indices.subarray(0, count), boxes.subarray(0, 4 * count));
  }

  #strideOf(collider: EntityCollider<State>): number {
    return collider.mayMove ? collider.core.speed / this.#tickRate : 0;
  }

  #areInConflict(first: EntityCollider<State>, second: EntityCollider<State>): boolean {
    if (first.isFixed && second.isFixed) return false;
    const [a, b] = [first.core, second.core];
    const [x, y] = [a.x - b.x, a.y - b.y];
    const [radius, otherRadius] = [first.body.radius, second.body.radius];
    const touching = radius + otherRadius - TOLERANCE * Math.min(radius, otherRadius);
    // One that a crowd is moving may turn any way at any moment.
    if ((first.isDriven && first.mayMove) || (second.isDriven && second.mayMove)) {
      const margin = PUSH_FACTOR * (this.#strideOf(first) + this.#strideOf(second));
      if (x * x + y * y < (touching + margin) ** 2) return true;
    }
    this.#lookAhead(first);
    this.#lookAhead(second);
    // A pursuer's route leads into its target, but it halts before that, so only its next step counts.
    const share = a.ai?.pursuit.target === b || b.ai?.pursuit.target === a ? 1 / this.#ticksAhead : 1;
    const [changeX, changeY] = [first.aheadX - second.aheadX, first.aheadY - second.aheadY];
    return closestApproach(x, y, share * changeX, share * changeY) < touching;
  }

  #lookAhead(collider: EntityCollider<State>): void {
    const { tick } = this.#walkers;
    if (collider.aheadTick === tick) return;
    const { core } = collider;
    const { walk, heading } = core;
    const length = (core.speed / this.#tickRate) * this.#ticksAhead;
    collider.aheadTick = tick;
    if (walk) {
      const { x, y } = walk.route.pointAt(this.#walkers.distanceOf(walk) + length, this.#pose);
      collider.aheadX = x - core.x;
      collider.aheadY = y - core.y;
    } else {
      collider.aheadX = heading ? heading.direction.x * length : collider.moveX * this.#ticksAhead;
      collider.aheadY = heading ? heading.direction.y * length : collider.moveY * this.#ticksAhead;
    }
  }
}
