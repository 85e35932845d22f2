// Keeps bodies apart, at a cost in bytes only for those that are in each other's way.
//
// A body walks its route like any entity until it is about to run into another. Both then join their instance's crowd,
// which moves them tick by tick, and their watchers get positions. Once a body has been clear of the others for a
// moment, it leaves the crowd and gets a new route from where it stands.
//
//   ── route ──▶ · · · · positions · · · · ── route ──▶
//                          ( other )

import { Crowd, type PathStatus, type Point } from '../../../../bindings/index.ts';
import type { Body, EntityCollider } from '../body.ts';
import type { Movers } from '../orders.ts';
import type { Walkers } from '../walkers.ts';
import { type Circle, Collider } from './collider.ts';
import { Conflicts } from './conflicts.ts';
import { LocalAvoidance, type Outcome } from './local-avoidance.ts';

/** In seconds. A body that left the crowd at once would often join it again, and each route is costly to send. */
const RELEASE_TIME = 0.5;

export class Collisions<State> {
  readonly #movers: Movers<State>;
  readonly #walkers: Walkers<Body<State>>;
  readonly #fail: (body: Body<State>, status: PathStatus) => void;
  // By instance.
  readonly #conflicts = new Map<number, Conflicts<State>>();
  readonly #avoidances = new Map<number, LocalAvoidance<State>>();
  /** A crowd holds a copy of the map, so one that has emptied is kept for whichever instance needs one next. */
  readonly #spareAvoidances: LocalAvoidance<State>[] = [];
  /** They are reported last, since a listener may change any of the above. */
  readonly #errors: unknown[] = [];

  /** `fail` hears of a body that others have held up for good. */
  constructor(
    movers: Movers<State>,
    walkers: Walkers<Body<State>>,
    fail: (body: Body<State>, status: PathStatus) => void,
  ) {
    this.#movers = movers;
    this.#walkers = walkers;
    this.#fail = fail;
  }

  /** Gives a body a circle in the instance that it is now in, or takes its circle away. */
  setCircle(body: Body<State>, circle: Circle | undefined): void {
    if (body.collider) this.#delete(body.collider);
    if (!circle) return;
    const { instance } = body;
    const conflicts = this.#conflicts.get(instance) ?? new Conflicts(this.#walkers, this.#movers.settings.tickRate);
    this.#conflicts.set(instance, conflicts);
    body.collider = new Collider(body, circle, instance);
    conflicts.add(body.collider);
  }

  /** Has the crowd take a body straight to within a range of a target, and round those who are there already. */
  closeIn(collider: EntityCollider<State>, quarry: Point, range: number): void {
    this.#movers.planner.cancel(collider.body);
    collider.quarry = quarry;
    collider.quarryRange = range;
  }

  /** Puts a body in the crowd, or keeps it there. */
  engage(collider: EntityCollider<State>): void {
    const { body, instance } = collider;
    collider.contactTick = this.#walkers.tick;
    if (collider.membership) return;
    try {
      this.#avoidanceOf(instance).add(collider);
    } catch (error) {
      // Its profile has been disposed of, say. It would fail again in every tick.
      this.#delete(collider);
      this.#errors.push(error);
      return;
    }
    if (!body.walk || collider.isFixed) return;
    collider.beginLeg(this.#walkers.distanceOf(body.walk));
    this.#movers.movement.halt(body);
  }

  /** Moves the crowds. Call it once all else has moved, and before the planner runs. */
  advance(): void {
    const outcomes: Outcome<State>[] = [];
    const lastRelease = this.#walkers.tick - Math.max(RELEASE_TIME * this.#movers.settings.tickRate, 2);
    for (const [instance, avoidance] of this.#avoidances) {
      this.#step(avoidance, outcomes);
      if (avoidance.members.size > 0) continue;
      this.#avoidances.delete(instance);
      this.#spareAvoidances.push(avoidance);
    }
    for (const outcome of outcomes) this.#settle(outcome);
    for (const { members } of this.#avoidances.values()) {
      for (const collider of members.values()) if (collider.contactTick <= lastRelease) this.#release(collider);
    }
  }

  /** Looks at the coming moves. Call it after the planner has run, so that a route which will not do is never sent. */
  detect(): void {
    for (const conflicts of this.#conflicts.values()) {
      if (conflicts.colliders.length > 1) for (const collider of conflicts.find()) this.engage(collider);
    }
    for (const error of this.#errors.splice(0)) this.#movers.events.report(error);
  }

  dispose(): void {
    for (const { colliders } of this.#conflicts.values()) for (const { body } of colliders) body.collider = undefined;
    for (const part of [...this.#conflicts.values(), ...this.#avoidances.values(), ...this.#spareAvoidances])
      part.dispose();
    this.#conflicts.clear();
    this.#avoidances.clear();
    this.#spareAvoidances.length = 0;
  }

  #avoidanceOf(instance: number): LocalAvoidance<State> {
    const movers = this.#movers;
    const avoidance =
      this.#avoidances.get(instance) ??
      this.#spareAvoidances.pop() ??
      new LocalAvoidance(new Crowd({ grid: movers.settings.grid }), movers);
    this.#avoidances.set(instance, avoidance);
    return avoidance;
  }

  /** A crowd refuses to step while any agent's profile is disposed of, and that must not hold up the rest. */
  #step(avoidance: LocalAvoidance<State>, outcomes: Outcome<State>[]): void {
    try {
      avoidance.step(outcomes);
    } catch (error) {
      for (const collider of avoidance.members.values()) this.#release(collider);
      this.#errors.push(error);
    }
  }

  #settle({ collider, leg, isStuck }: Outcome<State>): void {
    const { body, membership } = collider;
    const { planner } = this.#movers;
    // An earlier outcome's listener may have removed it, or given it another order.
    if (!membership || body.isRemoved || body.leg !== leg || !(leg || collider.quarry)) return;
    if (isStuck) {
      planner.cancel(body);
      this.#fail(body, 'unreachable');
      return;
    }
    // Its agent stays as one that has arrived, so that those with the same goal settle round it.
    if (!leg?.next) membership.order = 'none';
    body.spareTime = 0;
    planner.endOfRoute(body);
  }

  #release(collider: EntityCollider<State>): void {
    const { body, instance, isDriven } = collider;
    this.#avoidances.get(instance)?.delete(collider);
    if (isDriven && body.leg) this.#movers.planner.replan(body);
  }

  #delete(collider: EntityCollider<State>): void {
    const conflicts = this.#conflicts.get(collider.instance) as Conflicts<State>;
    if (collider.membership) this.#release(collider);
    collider.body.collider = undefined;
    conflicts.delete(collider);
    if (conflicts.colliders.length > 0) return;
    conflicts.dispose();
    this.#conflicts.delete(collider.instance);
  }
}
