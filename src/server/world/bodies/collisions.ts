// Keeps bodies apart, at a cost in bytes only for those that are in each other's way.
//
// An entity with a body walks its route like any other until it is about to run into another. Both then join their
// instance's crowd, which moves them tick by tick, and their watchers get positions. Once a body has been clear of the
// others for a moment, it leaves the crowd and gets a new route from where it stands.
//
//   ── route ──▶ · · · · positions · · · · ── route ──▶
//                          ( other )

import { Crowd, type PathStatus, type Point } from '../../../../bindings/index.ts';
import type { EntityCollider, EntityCore } from '../entity-core.ts';
import type { MovementParts } from '../orders.ts';
import type { Walkers } from '../walkers.ts';
import { type Body, Collider } from './collider.ts';
import { Conflicts } from './conflicts.ts';
import { isBuried, LocalAvoidance, type Outcome } from './local-avoidance.ts';

/** In seconds. A body that left the crowd at once would often join it again, and each route is costly to send. */
const RELEASE_TIME = 0.5;

export class Collisions<State> {
  readonly #parts: MovementParts<State>;
  readonly #walkers: Walkers<EntityCore<State>>;
  readonly #fail: (core: EntityCore<State>, status: PathStatus) => void;
  // By instance.
  readonly #conflicts = new Map<number, Conflicts<State>>();
  readonly #avoidances = new Map<number, LocalAvoidance<State>>();
  /** A crowd holds a copy of the map, so one that has emptied is kept for whichever instance needs one next. */
  readonly #spareAvoidances: LocalAvoidance<State>[] = [];
  /** They are reported last, since a listener may change any of the above. */
  readonly #errors: unknown[] = [];

  /** `fail` hears of an entity that other bodies have held up for good. */
  constructor(
    parts: MovementParts<State>,
    walkers: Walkers<EntityCore<State>>,
    fail: (core: EntityCore<State>, status: PathStatus) => void,
  ) {
    this.#parts = parts;
    this.#walkers = walkers;
    this.#fail = fail;
  }

  /** Gives an entity a body in the instance that it is now in, or takes its body away. */
  setBody(core: EntityCore<State>, body: Body | undefined): void {
    if (core.collider) this.#delete(core.collider);
    if (!body) return;
    const { instance } = core;
    const conflicts = this.#conflicts.get(instance) ?? new Conflicts(this.#walkers, this.#parts.settings.tickRate);
    this.#conflicts.set(instance, conflicts);
    core.collider = new Collider(core, body, instance);
    conflicts.add(core.collider);
  }

  /** Has the crowd take a body straight to within a range of a target, and round those who are there already. */
  closeIn(collider: EntityCollider<State>, target: Point, range: number): void {
    this.#parts.planner.cancel(collider.core);
    collider.target = target;
    collider.targetRange = range;
  }

  /** Puts a body in the crowd, or keeps it there. A crowd would lift it out of a wall, so a buried one walks out first. */
  engage(collider: EntityCollider<State>): void {
    const { core, instance } = collider;
    collider.contactTick = this.#walkers.tick;
    if (collider.membership) return;
    try {
      if (isBuried(this.#parts.settings, core)) return;
      this.#avoidanceOf(instance).add(collider);
    } catch (error) {
      // Its profile has been disposed of, say. It would fail again in every tick.
      this.#delete(collider);
      this.#errors.push(error);
      return;
    }
    if (!core.walk || collider.isFixed) return;
    collider.beginLeg(this.#walkers.distanceOf(core.walk));
    this.#parts.movement.halt(core);
  }

  /** Moves the crowds. Call it once all else has moved, and before the planner runs. */
  advance(): void {
    const outcomes: Outcome<State>[] = [];
    const lastRelease = this.#walkers.tick - Math.max(RELEASE_TIME * this.#parts.settings.tickRate, 2);
    for (const [instance, avoidance] of this.#avoidances) {
      this.#step(avoidance, outcomes);
      if (avoidance.members.size > 0) continue;
      this.#avoidances.delete(instance);
      this.#spareAvoidances.push(avoidance);
    }
    for (const outcome of outcomes) this.#applyOutcome(outcome);
    for (const { members } of this.#avoidances.values()) {
      for (const collider of members.values()) if (collider.contactTick <= lastRelease) this.#release(collider);
    }
  }

  /** Looks at the coming moves. Call it after the planner has run, so that a route which will not do is never sent. */
  detect(): void {
    for (const conflicts of this.#conflicts.values()) {
      if (conflicts.colliders.length > 1) for (const collider of conflicts.find()) this.engage(collider);
    }
    for (const error of this.#errors.splice(0)) this.#parts.events.report(error);
  }

  dispose(): void {
    for (const { colliders } of this.#conflicts.values()) for (const { core } of colliders) core.collider = undefined;
    for (const part of [...this.#conflicts.values(), ...this.#avoidances.values(), ...this.#spareAvoidances])
      part.dispose();
    this.#conflicts.clear();
    this.#avoidances.clear();
    this.#spareAvoidances.length = 0;
  }

  #avoidanceOf(instance: number): LocalAvoidance<State> {
    const parts = this.#parts;
    const avoidance =
      this.#avoidances.get(instance) ??
      this.#spareAvoidances.pop() ??
      new LocalAvoidance(new Crowd({ grid: parts.settings.grid }), parts);
    this.#avoidances.set(instance, avoidance);
    return avoidance;
  }

  /** A crowd's step throws while any agent's profile is disposed of, and that must not hold up the rest. */
  #step(avoidance: LocalAvoidance<State>, outcomes: Outcome<State>[]): void {
    try {
      avoidance.step(outcomes);
    } catch (error) {
      for (const collider of avoidance.members.values()) this.#release(collider);
      this.#errors.push(error);
    }
  }

  #applyOutcome({ collider, leg, isStuck }: Outcome<State>): void {
    const { core, membership } = collider;
    const { planner } = this.#parts;
    // An earlier outcome's listener may have removed it, or given it another order.
    if (!membership || core.isRemoved || core.leg !== leg || !(leg || collider.target)) return;
    if (isStuck) {
      planner.cancel(core);
      this.#fail(core, 'unreachable');
      return;
    }
    // Its agent stays as one that has arrived, so that those with the same goal settle round it.
    if (!leg?.next) membership.order = 'none';
    core.spareTime = 0;
    planner.endOfRoute(core);
  }

  #release(collider: EntityCollider<State>): void {
    const { core, instance, isDriven } = collider;
    this.#avoidances.get(instance)?.delete(collider);
    if (isDriven && core.leg) this.#parts.planner.replan(core);
  }

  #delete(collider: EntityCollider<State>): void {
    const conflicts = this.#conflicts.get(collider.instance) as Conflicts<State>;
    if (collider.membership) this.#release(collider);
    collider.core.collider = undefined;
    conflicts.delete(collider);
    if (conflicts.colliders.length > 0) return;
    conflicts.dispose();
    this.#conflicts.delete(collider.instance);
  }
}
