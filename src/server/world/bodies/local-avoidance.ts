// The bodies of one instance that are in each other's way, as the agents of a `Crowd`.
//
// The planner still owns each move order and its legs. The crowd only takes a body from one waypoint of its leg to the
// next, so the order's options, its links and its events hold, and the crowd's own searches are a few tiles long.
// A fixed body moves as it always does, and its agent copies that move, so that the others are pushed out of its way.

import { MAX_SPEED } from '../../../../bindings/crowd/options.ts';
import type { Crowd } from '../../../../bindings/index.ts';
import type { Leg } from '../../../movement/agent.ts';
import { distanceBetween, isSamePoint } from '../../../movement/order.ts';
import type { EntityCollider } from '../body.ts';
import type { Movers } from '../orders.ts';
import type { Membership } from './collider.ts';
import { PUSH_FACTOR } from './conflicts.ts';

/** In tiles: the distance between waypoints, and how near a body comes to one before it heads for the next. */
const WAYPOINT_SPACING = 6;
const WAYPOINT_REACH = 2;
/** In tiles. A move that is so much longer than a push has left a wall, or crossed a link. */
const JUMP = 1;
/** A walker's step may be longer than its stride by rounding. */
const ROUNDING = 1.01;

/** The end of a body's leg, or of its hopes. The game's code may run in what follows, so it waits for the step's end. */
export interface Outcome<State> {
  readonly collider: EntityCollider<State>;
  readonly leg: Leg | undefined;
  readonly isStuck: boolean;
}

export class LocalAvoidance<State> {
  /** By id. */
  readonly members = new Map<number, EntityCollider<State>>();
  readonly #crowd: Crowd;
  readonly #movers: Movers<State>;

  constructor(crowd: Crowd, movers: Movers<State>) {
    this.#crowd = crowd;
    this.#movers = movers;
  }

  add(collider: EntityCollider<State>): void {
    const { body, circle } = collider;
    const membership: Membership = {
      speed: body.speed,
      profile: this.#profileOf(collider),
      isFixed: collider.isFixed,
      order: 'none',
    };
    this.#crowd.add(body.id, body.x, body.y, { ...circle, ...agentOptionsOf(membership) });
    collider.membership = membership;
    collider.x = body.x;
    collider.y = body.y;
    this.members.set(body.id, collider);
  }

  delete(collider: EntityCollider<State>): void {
    this.#crowd.delete(collider.body.id);
    this.members.delete(collider.body.id);
    collider.membership = collider.quarry = undefined;
    collider.moveX = collider.moveY = 0;
    collider.beginLeg(0);
  }

  /** Moves the members by a tick. It runs none of the game's code. */
  step(outcomes: Outcome<State>[]): void {
    for (const collider of this.members.values()) {
      const membership = collider.membership as Membership;
      this.#configure(collider, membership);
      if (membership.isFixed) this.#copyMove(collider, membership);
      else this.#direct(collider, membership, outcomes);
    }
    const { arrived, stuck } = this.#crowd.step(1 / this.#movers.settings.tickRate);
    for (const id of arrived) {
      const collider = this.members.get(id) as EntityCollider<State>;
      const { leg } = collider.body;
      if (!leg || collider.membership?.order !== 'waypoint') continue;
      if (collider.distance < leg.route.length) collider.beginLeg(collider.distance);
      else outcomes.push({ collider, leg, isStuck: false });
    }
    for (const id of stuck) {
      const collider = this.members.get(id) as EntityCollider<State>;
      outcomes.push({ collider, leg: collider.body.leg, isStuck: true });
    }
    for (const collider of this.members.values()) if (!collider.isFixed) this.#move(collider);
  }

  dispose(): void {
    this.#crowd.dispose();
  }

  #profileOf({ body }: EntityCollider<State>): Membership['profile'] {
    const { profile } = body.order ? body.order.options : body.profile ? body : this.#movers.settings.routes;
    return profile ?? null;
  }

  #configure(collider: EntityCollider<State>, membership: Membership): void {
    const { body, isFixed } = collider;
    const { id, speed } = body;
    const profile = this.#profileOf(collider);
    if (speed === membership.speed && profile === membership.profile && isFixed === membership.isFixed) return;
    if (isFixed !== membership.isFixed) {
      this.#stop(id, membership);
      this.#crowd.teleport(id, collider.x, collider.y);
    }
    this.#crowd.configure(id, agentOptionsOf(Object.assign(membership, { speed, profile, isFixed })));
  }

  #copyMove(collider: EntityCollider<State>, membership: Membership): void {
    const { id, x, y, speed } = collider.body;
    const { tickRate } = this.#movers.settings;
    const length = distanceBetween(collider, collider.body);
    const isStep = length > 0 && length <= (ROUNDING * speed) / tickRate;
    collider.moveX = isStep ? x - collider.x : 0;
    collider.moveY = isStep ? y - collider.y : 0;
    if (length === 0 && membership.order === 'none') return;
    this.#crowd.teleport(id, x - collider.moveX, y - collider.moveY);
    this.#crowd.steer(id, collider.moveX * tickRate, collider.moveY * tickRate);
    membership.order = isStep ? 'steer' : 'none';
    collider.x = x;
    collider.y = y;
  }

  #direct(collider: EntityCollider<State>, membership: Membership, outcomes: Outcome<State>[]): void {
    const { body, quarry } = collider;
    const { id, leg } = body;
    if (!isSamePoint(body, collider)) this.#crowd.teleport(id, body.x, body.y);
    if (quarry) {
      this.#crowd.goTo(id, quarry, { range: collider.quarryRange });
      membership.order = 'quarry';
    } else if (leg) {
      this.#followLeg(collider, membership, leg, outcomes);
    } else if (membership.order !== 'none') {
      this.#stop(id, membership);
    }
  }

  #followLeg(collider: EntityCollider<State>, membership: Membership, leg: Leg, outcomes: Outcome<State>[]): void {
    const { body, waypoint, circle } = collider;
    const { route, next } = leg;
    if (waypoint && membership.order === 'waypoint') {
      if (distanceBetween(body, waypoint) > WAYPOINT_REACH + circle.radius) return;
      if (collider.distance === route.length) {
        // Only a goal or a link is worth getting to exactly.
        if (next && !next.link) outcomes.push({ collider, leg, isStuck: false });
        return;
      }
    }
    collider.distance = Math.min(collider.distance + WAYPOINT_SPACING, route.length);
    collider.waypoint = route.pointAt(collider.distance);
    this.#crowd.goTo(body.id, collider.waypoint);
    membership.order = 'waypoint';
  }

  #stop(id: number, membership: Membership): void {
    this.#crowd.stop(id);
    membership.order = 'none';
  }

  #move(collider: EntityCollider<State>): void {
    const { movement, planner, settings } = this.#movers;
    const { body } = collider;
    const agent = this.#crowd.get(body.id) ?? body;
    // As `moveTo` rounds, which halves a position's bytes in format 1. One that nobody has moved stays exactly put.
    const isStill = isSamePoint(agent, body);
    collider.x = isStill ? body.x : Math.fround(agent.x);
    collider.y = isStill ? body.y : Math.fround(agent.y);
    const length = distanceBetween(collider, body);
    const isJump = length > (PUSH_FACTOR * body.speed) / settings.tickRate + JUMP;
    collider.moveX = isJump ? 0 : collider.x - body.x;
    collider.moveY = isJump ? 0 : collider.y - body.y;
    if (length === 0) return;
    movement.put(body, collider.x, collider.y, isJump ? 'teleport' : 'move');
    if (body.answer && (isJump || !body.leg)) planner.replan(body);
  }
}

function agentOptionsOf({ speed, profile, isFixed }: Membership) {
  return { speed: Math.min(speed, MAX_SPEED), profile, fixed: isFixed, avoids: isFixed ? 0 : -1 };
}
