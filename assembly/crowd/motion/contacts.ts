// Keeps agents from overlapping, by position-based dynamics (Müller and others, 2007). Each pair that could touch in this
// substep is a linear constraint on their two displacements, so nobody passes through another between two substeps.
//
//   1. `push` sweeps over the pairs a few times and moves both apart, the one who gives way the most.
//   2. Under pressure that does not converge. So `deflect` takes the approach out of the displacements that would
//      still make an overlap deep, and agents slip past each other.
//   3. `brake` shortens those that are left. Standing still satisfies it, so it always has a solution.

import { create } from '../../common/heap';
import { List } from '../../common/list';
import { Records } from '../../common/records';
import { Vector, Vectors } from '../../path/map/vectors';
import { Agent, MAX_SPEED_FACTOR } from '../agent';
import { Geometry } from '../geometry';
import { Goal } from '../navigation/goals';
import { Walls } from './walls';

// Overlaps, in radii of the smaller agent.
/** This much is left alone, so that agents at rest stay at rest. */
const SLOP: f64 = 0.02;
/** Nobody walks or is pushed deeper than this. */
const MAX_OVERLAP: f64 = 0.28;
/** A deeper one comes from `add` or `teleport`. Braking would keep such a pile from spreading. */
export const PILE_OVERLAP: f64 = 0.7;
/** An agent that has been in a pile keeps spreading while it has a deeper one. */
export const SQUEEZE_OVERLAP: f64 = 0.1;

/** The share of an overlap that one substep undoes. */
const STIFFNESS: f64 = 0.7;
/** The share of a correction that falls to the one who gives way: by right of way, for being idle, and by priority. */
const YIELDING_SHARE: f64 = 0.75;
const IDLE_SHARE: f64 = 0.9;
const LOWER_PRIORITY_SHARE: f64 = 0.98;
/** One who is pushed out of the way also steps aside by this share of the push, or it would be carried along. */
const SIDESTEP: f32 = 1;
/** In radii: one who holds its range is pushed no nearer than this to its edge. */
const RANGE_MARGIN: f64 = 0.05;
const PUSH_SWEEPS: i32 = 4;
const DEFLECTING_SWEEPS: i32 = 8;
/** After so many sweeps, `brake` stops agents instead of slowing them, so that it ends. */
const SLOWING_SWEEPS: i32 = 4;
const MAX_BRAKE_SWEEPS: i32 = 64;
/** In tiles. */
const TOLERANCE: f64 = 1e-4;

@unmanaged
class Contact {
  /** From the second agent to the first. */
  normal: Vector;
  first: Agent;
  second: Agent;
  /** How much nearer they may come in `push`, and in `deflect` and `brake`. */
  slack: f32;
  hardSlack: f32;
  /** Their shares of a correction. */
  firstShare: f32;
  secondShare: f32;
  /** How far each moves to the right of the normal, as a share of a correction. */
  firstSidestep: f32;
  secondSidestep: f32;

  @inline get closing(): f64 {
    return Vectors.dot(f64x2.sub(this.second.move, this.first.move), this.normal);
  }
}

/** The share of a correction that falls to the first of two agents who can both be pushed. */
function shareOf(agent: Agent, other: Agent): f64 {
  if (agent.isIdle !== other.isIdle) return agent.isIdle ? IDLE_SHARE : 1 - IDLE_SHARE;
  const arePeers = agent.priority === other.priority;
  if (agent.isIdle && arePeers) return 0.5;
  const share = arePeers ? YIELDING_SHARE : LOWER_PRIORITY_SHARE;
  return other.outranks(agent) ? share : 1 - share;
}

/** Of a share that is the greater, a small agent takes even more from a large one, which has many to push. */
function weighted(share: f64, agent: Agent, other: Agent): f64 {
  const ratio = agent.radius / other.radius;
  if (share > 0.5 ? ratio >= 1 : ratio <= 1) return share;
  return share / (share + (1 - share) * ratio * ratio);
}

/** To which side of the normal an agent steps out of a pusher's path. */
function sidestepOf(agent: Agent, pusher: Agent, normal: Vector): f32 {
  if (pusher.isIdle) return 0;
  const heading = pusher.isWalking ? f64x2.sub(pusher.steerTarget, pusher.position) : pusher.steerTarget;
  if (Vectors.dot(heading, normal) <= 0) return 0;
  if (agent.isWalking && Vectors.dot(f64x2.sub(agent.steerTarget, agent.position), heading) > 0) return 0;
  return Vectors.cross(normal, heading) >= 0 ? -SIDESTEP : SIDESTEP;
}

/** Takes out of a displacement what would carry an agent into a wall, or out of a range that it holds. */
function confine(agent: Agent, move: Vector, walls: Walls): Vector {
  if (agent.holdsRange) {
    const offset = f64x2.sub(agent.position, changetype<Goal>(agent.goal).point);
    const limit = max(agent.range - RANGE_MARGIN * agent.radius, Geometry.length(offset) * (1 - 1e-9));
    move = f64x2.sub(Geometry.truncate(f64x2.add(offset, move), limit), offset);
  }
  return walls.confine(agent, move);
}

@unmanaged
export class Contacts {
  private pairs: Records<Contact>;
  /** Each agent of the pairs, once. */
  agents: List<Agent>;

  static create(): Contacts {
    const contacts = create<Contacts>();
    contacts.pairs = create<Records<Contact>>();
    contacts.agents = List.create<Agent>();
    return contacts;
  }

  clear(): void {
    this.pairs.clear();
    this.agents.length = 0;
  }

  /** `agent` must avoid `other`. */
  add(agent: Agent, other: Agent, normal: Vector, gap: f64): void {
    const radius = min(agent.radius, other.radius);
    const slack = gap + SLOP * radius;
    const isOtherPushed = !other.isImmovable && other.isAvoiding(agent);
    const share = isOtherPushed ? weighted(shareOf(agent, other), agent, other) : 1;
    const contact = this.pairs.add();
    contact.normal = normal;
    contact.first = agent;
    contact.second = other;
    contact.slack = f32(slack < 0 ? STIFFNESS * slack : slack);
    contact.hardSlack = f32(max(gap + MAX_OVERLAP * radius, 0));
    contact.firstShare = agent.isImmovable ? 0 : f32(share);
    contact.secondShare = isOtherPushed ? 1 - contact.firstShare : 0;
    contact.firstSidestep = contact.firstShare > 0.5 ? sidestepOf(agent, other, normal) : 0;
    contact.secondSidestep = contact.secondShare > 0.5 ? -sidestepOf(other, agent, f64x2.neg(normal)) : 0;
    this.enlist(agent);
    this.enlist(other);
  }

  @inline enlist(agent: Agent): void {
    if (!agent.isInContact) this.agents.pushInline(agent);
    agent.isInContact = true;
  }

  push(walls: Walls, seconds: f64): void {
    for (let sweep = 0; sweep < PUSH_SWEEPS; sweep++) {
      let hasPushed = false;
      for (let index = 0; index < this.pairs.count; index++) {
        const contact = this.pairs.at(index);
        const depth = contact.closing - contact.slack;
        if (depth <= TOLERANCE) continue;
        const apart = Vectors.scale(contact.normal, depth);
        const aside = Geometry.right(apart);
        const first = contact.first;
        const second = contact.second;
        first.move = Vectors.move(Vectors.move(first.move, apart, contact.firstShare), aside, contact.firstSidestep);
        second.move = Vectors.move(
          Vectors.move(second.move, apart, -contact.secondShare),
          aside,
          contact.secondSidestep,
        );
        hasPushed = true;
      }
      if (!hasPushed) return;
      for (let index = 0; index < this.agents.length; index++) {
        const agent = this.agents[index];
        // Rounding must not take it past the limit.
        const limit = 0.999 * MAX_SPEED_FACTOR * agent.speed * seconds;
        agent.move = Geometry.truncate(confine(agent, agent.move, walls), limit);
      }
    }
  }

  /** Returns whether it changed anything. */
  deflect(walls: Walls): bool {
    let sweep = 0;
    while (sweep < DEFLECTING_SWEEPS && this.restrain(walls, false)) sweep++;
    return sweep > 0;
  }

  brake(): void {
    let sweep = 0;
    while (sweep < MAX_BRAKE_SWEEPS && this.restrain(null, sweep >= SLOWING_SWEEPS)) sweep++;
  }

  /** One sweep, which deflects if it is given the walls. Returns whether it changed anything. */
  private restrain(walls: Walls | null, stops: bool): bool {
    let hasBraked = false;
    for (let index = 0; index < this.pairs.count; index++) {
      const contact = this.pairs.at(index);
      const first = contact.first;
      const second = contact.second;
      const excess = contact.closing - contact.hardSlack;
      if (excess <= TOLERANCE || first.isPiled || second.isPiled) continue;
      const firstPart = max(-Vectors.dot(first.move, contact.normal), 0);
      const secondPart = second.isAvoiding(first) ? max(Vectors.dot(second.move, contact.normal), 0) : 0;
      if (firstPart + secondPart === 0) continue;
      const share = stops ? 1 : min(excess / (firstPart + secondPart), 1);
      if (walls) {
        first.move = confine(first, Vectors.move(first.move, contact.normal, share * firstPart), walls);
        second.move = confine(second, Vectors.move(second.move, contact.normal, -share * secondPart), walls);
      } else {
        if (firstPart > 0) first.move = Vectors.scale(first.move, 1 - share);
        if (secondPart > 0) second.move = Vectors.scale(second.move, 1 - share);
      }
      hasBraked = true;
    }
    return hasBraked;
  }
}
