// The bodies of one instance that are in each other's way, as the agents of a `Crowd`.
//
// The planner still owns each move order and its legs. The crowd only takes a body from one waypoint of its leg to the
// next, so the order's options, its links and its events hold, and the crowd's own searches are a few tiles long.
// A fixed body moves as it always does, and its agent copies that move, so that the others are pushed out of its way.

import { MAX_SPEED } from '../../../../bindings/crowd/options.ts';
import type { Crowd, MovementProfile } from '../../../../bindings/index.ts';
import type { Leg } from '../../../movement/agent.ts';
import { distanceBetween, isSamePoint } from '../../../movement/order.ts';
import { hasRoom, isOnMap } from '../../../movement/unit.ts';
import type { EntityCollider, EntityCore } from '../entity-core.ts';
import type { MovementParts } from '../orders.ts';
import type { Settings } from '../settings.ts';
import type { Membership } from './collider.ts';
import { PUSH_FACTOR } from './conflicts.ts';

/** In tiles: the distance between waypoints, and how near a body comes to one before it heads for the next. */
const WAYPOINT_SPACING = 6;
const WAYPOINT_REACH = 2;
/** In tiles. A move that is so much longer than a push has crossed a link, or come back onto the map. */
const JUMP = 1;
/** A walker's step may be longer than its stride by rounding. */
const ROUNDING = 1.01;

/** An entity has finished its leg, or is stuck. Acting on that may run the game's code, so it waits for the step's end. */
export interface Outcome<State> {
  readonly collider: EntityCollider<State>;
  readonly leg: Leg | undefined;
  readonly isStuck: boolean;
}

function profileOf<State>({ routes }: Settings<State>, core: EntityCore<State>): MovementProfile | undefined {
  return core.order ? core.order.options.profile : (core.profile ?? routes.profile);
}

/** Whether an entity has no room where it stands, or is still on its way out of a wall. */
export function isBuried<State>(settings: Settings<State>, core: EntityCore<State>): boolean {
  const { grid } = settings;
  return core.leg?.isWayOut || (isOnMap(grid, core) && !hasRoom(grid, core, { profile: profileOf(settings, core) }));
}

export class LocalAvoidance<State> {
  /** By id. */
  readonly members = new Map<number, EntityCollider<State>>();
  readonly #crowd: Crowd;
  readonly #parts: MovementParts<State>;

  constructor(crowd: Crowd, parts: MovementParts<State>) {
    this.#crowd = crowd;
    this.#parts = parts;
  }

  add(collider: EntityCollider<State>): void {
    const { core, body } = collider;
    const membership: Membership = {
      speed: core.speed,
      profile: profileOf(this.#parts.settings, core) ?? null,
      isFixed: collider.isFixed,
      order: 'none',
    };
    this.#crowd.add(core.id, core.x, core.y, { ...body, ...agentOptionsOf(membership) });
    collider.membership = membership;
    collider.x = core.x;
    collider.y = core.y;
    this.members.set(core.id, collider);
  }

  delete(collider: EntityCollider<State>): void {
    this.#crowd.delete(collider.core.id);
    this.members.delete(collider.core.id);
    collider.membership = collider.target = undefined;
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
    const { arrived, stuck } = this.#crowd.step(1 / this.#parts.settings.tickRate);
    for (const id of arrived) {
      const collider = this.members.get(id) as EntityCollider<State>;
      const { leg } = collider.core;
      if (!leg || collider.membership?.order !== 'waypoint') continue;
      if (collider.distance < leg.route.length) collider.beginLeg(collider.distance);
      else outcomes.push({ collider, leg, isStuck: false });
    }
    for (const id of stuck) {
      const collider = this.members.get(id) as EntityCollider<State>;
      outcomes.push({ collider, leg: collider.core.leg, isStuck: true });
    }
    for (const collider of this.members.values()) if (!collider.isFixed) this.#move(collider);
  }

  dispose(): void {
    this.#crowd.dispose();
  }

  #configure(collider: EntityCollider<State>, membership: Membership): void {
    const { core, isFixed } = collider;
    const { id, speed } = core;
    const profile = profileOf(this.#parts.settings, core) ?? null;
    if (speed === membership.speed && profile === membership.profile && isFixed === membership.isFixed) return;
    if (isFixed !== membership.isFixed) {
      this.#stop(id, membership);
      this.#crowd.teleport(id, collider.x, collider.y);
    }
    this.#crowd.configure(id, agentOptionsOf(Object.assign(membership, { speed, profile, isFixed })));
  }

  #copyMove(collider: EntityCollider<State>, membership: Membership): void {
    const { id, x, y, speed } = collider.core;
    const { tickRate } = this.#parts.settings;
    const length = distanceBetween(collider, collider.core);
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
    const { core, target } = collider;
    const { id, leg } = core;
    if (!isSamePoint(core, collider)) this.#crowd.teleport(id, core.x, core.y);
    if (target) {
      this.#crowd.goTo(id, target, { range: collider.targetRange });
      membership.order = 'target';
    } else if (leg) {
      this.#followLeg(collider, membership, leg, outcomes);
    } else if (membership.order !== 'none') {
      this.#stop(id, membership);
    }
  }

  #followLeg(collider: EntityCollider<State>, membership: Membership, leg: Leg, outcomes: Outcome<State>[]): void {
    const { core, waypoint, body } = collider;
    const { route, next } = leg;
    if (waypoint && membership.order === 'waypoint') {
      if (distanceBetween(core, waypoint) > WAYPOINT_REACH + body.radius) return;
      if (collider.distance === route.length) {
        // Only a goal or a link is worth getting to exactly.
        if (next && !next.link) outcomes.push({ collider, leg, isStuck: false });
        return;
      }
    }
    collider.distance = Math.min(collider.distance + WAYPOINT_SPACING, route.length);
    collider.waypoint = route.pointAt(collider.distance);
    this.#crowd.goTo(core.id, collider.waypoint);
    membership.order = 'waypoint';
  }

  #stop(id: number, membership: Membership): void {
    this.#crowd.stop(id);
    membership.order = 'none';
  }

  #move(collider: EntityCollider<State>): void {
    const { movement, planner, settings } = this.#parts;
    const { core } = collider;
    const agent = this.#crowd.get(core.id) ?? core;
    // As `moveTo` rounds, which halves a position's bytes in format 1. One that nobody has moved stays exactly put.
    const isStill = isSamePoint(agent, core);
    collider.x = isStill ? core.x : Math.fround(agent.x);
    collider.y = isStill ? core.y : Math.fround(agent.y);
    const length = distanceBetween(collider, core);
    const excess = length - (ROUNDING * PUSH_FACTOR * core.speed) / settings.tickRate;
    // The crowd has lifted it out of a wall. It leaves the crowd instead, and walks out.
    if (excess > 0 && isBuried(settings, core)) {
      this.delete(collider);
      if (core.leg) planner.replan(core);
      return;
    }
    const isJump = excess > JUMP;
    collider.moveX = isJump ? 0 : collider.x - core.x;
    collider.moveY = isJump ? 0 : collider.y - core.y;
    if (length === 0) return;
    movement.put(core, collider.x, collider.y, isJump ? 'teleport' : 'move');
    if (core.answer && (isJump || !core.leg)) planner.replan(core);
  }
}

function agentOptionsOf({ speed, profile, isFixed }: Membership) {
  return { speed: Math.min(speed, MAX_SPEED), profile, fixed: isFixed, avoids: isFixed ? 0 : -1 };
}
