// Runs the entities that chase, follow or wander.
//
// Each thinks four times a second, and they take turns by id, so a tick visits only a share of those that have no
// target. One that has a target is also looked at in every tick, so that its reach is true. All searches go through the
// planner, within its budget.

import type { PathStatus } from '../../../../bindings/index.ts';
import { SLACK, THINKING_TIME } from '../../../movement/pursuit.ts';
import type { Wandering } from '../../../movement/wandering.ts';
import type { Collisions } from '../bodies/collisions.ts';
import type { EntityCore } from '../entity-core.ts';
import type { MovementParts } from '../orders.ts';
import { AiController } from './ai-controller.ts';
import type { Chase, Following } from './behaviours.ts';
import { canMeet, type Targets } from './targets.ts';

/** Behind a target that is moving, a chaser halts at this share of its reach, so that it stays in reach for a while. */
const CLOSING_SHARE = 0.75;
// In tiles beyond its reach.
/** Two pursuers with bodies that are this near one target are a pack, and a crowd finds each a place. */
const PACK_RANGE = 3;
/** A pursuer that is in a crowd anyway needs no route from this near. */
const DIRECT_RANGE = 8;
/** In tiles: so far inside its reach a crowd stops a pursuer, since positions are rounded. */
const REACH_MARGIN = 0.01;
/** As a share of a pursuer's radius: with a smaller gap, a crowd counts two bodies as touching. */
const TOUCHING_GAP = 0.5;

type PendingEvent<State> =
  | { event: 'reach' | 'lose'; core: EntityCore<State>; target: EntityCore<State> }
  | { event: 'noRoute'; core: EntityCore<State>; status: PathStatus };

/** The parts of a world that its monsters work with. */
export interface MonsterParts<State> extends MovementParts<State> {
  readonly collisions: Collisions<State> | undefined;
}

/** Bodies keep two entities apart, so a shorter reach could never be met. */
function reachBetween<State>({ collider }: EntityCore<State>, target: EntityCore<State>, reach: number): number {
  if (!collider || !target.collider) return reach;
  return Math.max(reach, (1 + TOUCHING_GAP) * collider.body.radius + target.collider.body.radius);
}

function lengthOfLegs<State>(core: EntityCore<State>): number {
  let length = 0;
  for (let leg = core.leg; leg; leg = leg.next) length += leg.route.length - leg.start;
  return length;
}

export class Monsters<State> {
  readonly #parts: MonsterParts<State>;
  readonly #targets: Targets<State>;
  readonly #controllers = new Map<EntityCore<State>, AiController<State>>();
  /** Those who think in each tick of a round. */
  readonly #turns: Set<AiController<State>>[];
  readonly #pursuers = new Set<AiController<State>>();
  /** The wanderers whose routes are being searched for, and the longest that each will walk. */
  readonly #wanders = new Map<AiController<State>, number>();
  /** In this tick, the first pursuer with a body to have come near each target. */
  readonly #firstPursuers = new Map<EntityCore<State>, EntityCore<State>>();
  readonly #pending: PendingEvent<State>[] = [];

  constructor(parts: MonsterParts<State>, targets: Targets<State>) {
    this.#parts = parts;
    this.#targets = targets;
    const length = Math.max(Math.round(THINKING_TIME * parts.settings.tickRate), 1);
    this.#turns = Array.from({ length }, () => new Set());
  }

  chase(core: EntityCore<State>, chase: Chase<EntityCore<State>>): void {
    const ai = this.#aiOf(core);
    // New rules for looking leave it the target that it has found.
    chase.target ??= ai.chase?.target;
    ai.chase = chase;
    this.#choose(ai);
  }

  follow(core: EntityCore<State>, following: Following<EntityCore<State>>): void {
    const ai = this.#aiOf(core);
    ai.following = following;
    this.#choose(ai);
  }

  wander(core: EntityCore<State>, wandering: Wandering): void {
    this.#aiOf(core).wandering = wandering;
  }

  /** Call it once entities have moved. A hook may end any controller, so the lists are copied. */
  think(): void {
    const { movement, events } = this.#parts;
    const due = this.#turns[movement.tick % this.#turns.length];
    for (const ai of [...due]) {
      try {
        if (ai.core.ai === ai) this.#decide(ai);
      } catch (error) {
        this.#abandon(ai, error);
      }
    }
    for (const ai of [...this.#pursuers]) {
      try {
        if (ai.core.ai === ai) this.#pursue(ai, this.#turnOf(ai.core) === due);
      } catch (error) {
        this.#abandon(ai, error);
      }
    }
    this.#firstPursuers.clear();
    for (const pending of this.#pending.splice(0)) {
      const { entity, isRemoved } = pending.core;
      if (isRemoved) continue;
      if (pending.event === 'noRoute') events.emit('noRoute', entity, pending.status);
      else if (pending.event === 'lose') events.emit('lose', entity, pending.target.entity);
      // An earlier listener may have removed the target.
      else if (entity.isInReach && entity.target === pending.target.entity)
        events.emit('reach', entity, pending.target.entity);
    }
  }

  /** Stops the wanderers whose new routes are too long. Call it after the planner has run, and before they are sent. */
  stopLongWanders(): void {
    for (const [ai, longest] of this.#wanders) {
      const { core } = ai;
      if (core.order && !core.leg && !ai.pursuit.target) continue;
      this.#wanders.delete(ai);
      if (!ai.pursuit.target && lengthOfLegs(core) > longest) ai.stop();
    }
  }

  dispose(): void {
    for (const turn of this.#turns) for (const ai of turn) ai.end();
    this.#targets.dispose();
  }

  #turnOf({ id }: EntityCore<State>): Set<AiController<State>> {
    return this.#turns[id % this.#turns.length];
  }

  #aiOf(core: EntityCore<State>): AiController<State> {
    const known = this.#controllers.get(core);
    if (known) return known;
    const ai: AiController<State> = new AiController(core, this.#parts, () => {
      this.#controllers.delete(core);
      this.#turnOf(core).delete(ai);
      this.#pursuers.delete(ai);
      this.#wanders.delete(ai);
      core.ai = undefined;
      if (core.collider) core.collider.target = undefined;
    });
    this.#controllers.set(core, ai);
    this.#turnOf(core).add(ai);
    core.ai = ai;
    return ai;
  }

  /** One entity's error ends its behaviours, and must not end the tick. */
  #abandon(ai: AiController<State>, error: unknown): void {
    if (ai.core.ai === ai) {
      ai.stop();
      ai.end();
    }
    this.#parts.events.report(error);
  }

  #decide(ai: AiController<State>): void {
    const { core, chase } = ai;
    if (chase) {
      const { target: present } = chase;
      const keeps = present && canMeet(present, core) && this.#targets.keeps(core, chase, present);
      const next = keeps ? present : chase.range === undefined ? undefined : this.#targets.find(core, chase);
      // `allowChase` may have given it other orders.
      if (core.ai !== ai || ai.chase !== chase) return;
      this.#setTarget(ai, chase, next);
    }
    this.#choose(ai);
    const { wandering } = ai;
    if (!wandering || ai.pursuit.target || !ai.isIdle) return;
    const goal = wandering.nextGoal(this.#turns.length / this.#parts.settings.tickRate);
    if (!goal || core.ai !== ai) return;
    const longest = wandering.longestWalkFrom(core);
    ai.wanderTo(goal, longest);
    if (core.order) this.#wanders.set(ai, longest);
  }

  #setTarget(ai: AiController<State>, chase: Chase<EntityCore<State>>, next: EntityCore<State> | undefined): void {
    const { target } = chase;
    if (target && target !== next) this.#pending.push({ event: 'lose', core: ai.core, target });
    chase.target = next;
    if (!next && chase.range === undefined) ai.chase = undefined;
  }

  /** A chase comes before a leader. A leader in another instance is waited for. */
  #choose(ai: AiController<State>): void {
    const { core, chase, following, pursuit } = ai;
    const leader = following && canMeet(following.leader, core) ? following.leader : undefined;
    if (following && !leader && (following.leader.isRemoved || pursuit.target === following.leader)) {
      this.#pending.push({ event: 'lose', core, target: following.leader });
      if (following.leader.isRemoved) ai.following = undefined;
    }
    ai.turnTo(chase?.target ?? leader);
    if (pursuit.target) this.#pursuers.add(ai);
    else this.#pursuers.delete(ai);
  }

  #pursue(ai: AiController<State>, isDue: boolean): void {
    const { core, pursuit } = ai;
    if (ai.chase?.target && !canMeet(ai.chase.target, core)) this.#setTarget(ai, ai.chase, undefined);
    if (pursuit.target && !canMeet(pursuit.target, core)) this.#choose(ai);
    const { target } = pursuit;
    if (!target) return;
    const { chase, following, isInReach: wasInReach } = ai;
    const isChase = chase?.target === target;
    const reach = reachBetween(
      core,
      target,
      isChase ? chase.reach : (following as Following<EntityCore<State>>).distance,
    );
    const distance = ai.distanceTo(target);
    this.#joinPack(ai, target, reach, distance, isChase);
    const haltAt = isChase && target.entity.isMoving ? CLOSING_SHARE * reach : reach;
    // One that has come to where its target was need not wait for its turn.
    pursuit.update(ai, haltAt, isChase ? reach : reach + SLACK, isDue || (ai.isIdle && !ai.failure));
    ai.isInReach = pursuit.isNear || (distance <= reach && ai.canSee(target));
    if (ai.isInReach && !wasInReach) this.#pending.push({ event: 'reach', core, target });
    if (ai.isInReach && (isDue || !wasInReach) && !core.collider?.mayMove && ai.isIdle) ai.face(target);
    this.#reportFailure(ai);
  }

  /** Hands the last few tiles to the crowd, if others are after the same target or are in the way. */
  #joinPack(
    ai: AiController<State>,
    target: EntityCore<State>,
    reach: number,
    distance: number,
    isChase: boolean,
  ): void {
    const { collider } = ai.core;
    const { collisions } = this.#parts;
    if (!collider || !collisions) return;
    collider.target = undefined;
    if (collider.isFixed || distance > reach + DIRECT_RANGE || (!isChase && ai.pursuit.isNear)) return;
    if (distance <= reach + PACK_RANGE) {
      const first = this.#firstPursuers.get(target);
      if (!first) this.#firstPursuers.set(target, ai.core);
      else for (const member of [first.collider, collider]) if (member) collisions.engage(member);
    }
    if (!collider.isDriven || !(distance <= reach ? ai.canSee(target) : ai.canWalkStraightTo(target))) return;
    ai.ownsOrder = true;
    collisions.closeIn(collider, target, Math.max(reach - REACH_MARGIN, 0));
  }

  /** The game hears once that there is no path, and again only after there has been one. */
  #reportFailure(ai: AiController<State>): void {
    const { core, failure } = ai;
    if (ai.isInReach || (core.leg && core.answer?.status === 'found')) {
      ai.failure = undefined;
      ai.hasReportedFailure = false;
    } else if (failure && !ai.hasReportedFailure) {
      ai.hasReportedFailure = true;
      this.#pending.push({ event: 'noRoute', core, status: failure });
    }
  }
}
