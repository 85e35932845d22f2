// Carries out move orders: decides which of them need a search, and keeps each agent walking meanwhile.
//
// An order is in one of three states:
//   answered   the agent's legs lead to its goal
//   queued     it waits for a search, or is being searched for, while the agent walks its old legs
//   deferred   a search now would be wasted, so the order is looked at again in each tick

import type { PathGrid, PathStatus, RouteResult } from '../../bindings/index.ts';
import type { Agent, Answer, Leg, Search } from './agent.ts';
import { crossLinks } from './cross-links.ts';
import { findExit } from './exit.ts';
import type { PlannerHost } from './host.ts';
import {
  chainLegs,
  countAllPoints,
  countPoints,
  joinRoute,
  leaveWall,
  POINT_COST,
  SEARCH_COST,
  smoothingCost,
} from './legs.ts';
import { isSameOrder, isSamePoint, type MoveOrder } from './order.ts';
import { answers, endsAlike, leadsNear, searchesNear } from './reuse.ts';
import { RouteIndex } from './route-index.ts';
import { SearchQueue } from './search-queue.ts';
import { hasPath, hasRoom } from './unit.ts';
import type { WallAges } from './wall-ages.ts';

/** On a map that keeps changing, a goal that was out of reach is searched for again after so many ticks. */
const RETRY_TICKS = 10;
/** A token bucket bounds what one agent's routes cost to smooth and to send: points a tick, and ticks saved up. */
const POINTS_PER_TICK = 32;
const BURST_TICKS = 128;
/** However long its last route was, an agent waits no longer than this for its next. */
const MAX_THROTTLED_TICKS = 200;

export class Planner<Unit extends Agent> {
  readonly #grid: PathGrid;
  readonly #host: PlannerHost<Unit>;
  readonly #index: RouteIndex<Leg>;
  readonly #queue: SearchQueue<Unit>;
  readonly #deferred = new Set<Unit>();
  /** Those who have spent their allowance, and whose latest order needs a long route. */
  readonly #throttled = new Set<Unit>();
  #tick = 0;

  constructor(grid: PathGrid, host: PlannerHost<Unit>) {
    this.#grid = grid;
    this.#host = host;
    this.#index = new RouteIndex(grid);
    this.#queue = new SearchQueue({
      work: (agent, slice, maxUnsliced) => this.#work(agent, slice, maxUnsliced),
      evict: (agent) => this.#dropSearch(agent),
    });
  }

  get wallAges(): WallAges {
    return this.#index.wallAges;
  }

  /** Replaces the agent's order. It runs none of the game's code, and no search. */
  request(agent: Unit, order: MoveOrder): void {
    const { search, answer, order: previous } = agent;
    agent.order = order;
    if (previous && isSameOrder(previous, order, true) && (agent.level || this.#throttled.has(agent))) return;
    if (answer && (answers(answer, order) || leadsNear(this.#grid, this.#host, agent, order))) {
      this.#withdraw(agent);
      this.#deferred.add(agent);
    } else if (!search || !searchesNear(this.#grid, search, (previous as MoveOrder).to, order)) {
      this.#enqueue(agent);
    }
  }

  /** Forgets the agent's order and its legs. The caller stops it, or moves it otherwise. */
  cancel(agent: Unit): void {
    agent.answer = undefined;
    if (!agent.order) return;
    agent.order = undefined;
    this.#withdraw(agent);
    this.#dropLegs(agent);
  }

  /** Something else has moved the agent, so its legs and its last answer no longer hold. It keeps its order. */
  replan(agent: Unit): void {
    if (agent.order) this.#planAgain(agent);
    else agent.answer = undefined;
  }

  /** The agent has come to the end of a route, which need not be one of the planner's. */
  endOfRoute(agent: Unit): void {
    if (agent.leg?.next?.link && !this.#crossLinks(agent)) return;
    const { leg, order, answer } = agent;
    if (leg) {
      this.#index.delete(leg);
      agent.leg = leg.next;
    }
    if (leg?.next) this.#host.walk(agent, leg.next.route, leg.next.start);
    else if (order === undefined) this.#host.arrive(agent, 'found');
    else if (agent.level) this.#queue.reprioritise(agent);
    else if (!answer || this.#throttled.has(agent)) return;
    else if (answers(answer, order) && !this.#deferred.has(agent)) this.#end(agent, answer.status);
    else this.#resolveDeferred(agent, order);
  }

  /** Stops those whose legs an edit has blocked, and has them plan again. */
  stopBlocked(): void {
    if (this.#index.dirty.size === 0) return;
    for (const leg of this.#index.dirty) {
      const agent = leg.agent as Unit;
      try {
        const isBlocked = this.#index.checkEdits(leg, leg === agent.leg ? this.#host.walked(agent) : 0);
        if (isBlocked && !(leg.isWayOut && this.#isStillWayOut(agent, leg))) this.#planAgain(agent);
      } catch (error) {
        this.#abandon(agent, error);
      }
    }
  }

  /** One tick's planning, within a budget of expansions. */
  run(budget: number): void {
    this.#tick++;
    this.wallAges.endTick();
    this.stopBlocked();
    for (const agent of this.#throttled) if (!this.#isOverdrawn(agent)) this.#enqueue(agent);
    // What a listener orders meanwhile waits for the next tick.
    let rest = this.#deferred.size;
    for (const agent of this.#deferred) {
      if (rest-- === 0) break;
      this.#resolveDeferred(agent, agent.order as MoveOrder);
    }
    this.#queue.run(budget);
  }

  /** Every agent must have been cancelled. */
  dispose(): void {
    this.#index.release();
  }

  /** Such a leg runs through a wall, so any edit on it seems to block it. */
  #isStillWayOut(agent: Unit, { route, options }: Leg): boolean {
    const end = route.pointAt(route.length);
    const { exit } = findExit(this.#grid, agent, end, options, this.wallAges);
    return exit !== undefined && isSamePoint(exit, end);
  }

  /** Returns whether the agent has come to the end of the leg beyond them, too. */
  #crossLinks(agent: Unit): boolean {
    try {
      const outcome = crossLinks(this.#grid, this.#index, this.#host, agent);
      if (outcome === 'blocked') this.#planAgain(agent);
      return outcome === 'end-of-leg';
    } catch (error) {
      this.#abandon(agent, error);
      return false;
    }
  }

  /** Settles an order that the last answer fits or nearly fits, or leaves it deferred. */
  #resolveDeferred(agent: Unit, order: MoveOrder): void {
    const answer = agent.answer as Answer;
    try {
      if (!answers(answer, order)) {
        if (!leadsNear(this.#grid, this.#host, agent, order)) this.#enqueue(agent);
      } else if (this.#stillHolds(agent, answer)) {
        this.#deferred.delete(agent);
        if (!agent.leg) this.#end(agent, answer.status);
      } else if (this.#isWorthRetrying(agent, answer)) {
        this.#enqueue(agent);
      }
    } catch (error) {
      this.#abandon(agent, error);
    }
  }

  /** An edit may open a path to a goal that was out of reach, or put a wall on an agent that has arrived. */
  #stillHolds(agent: Unit, { order, status, editCount }: Answer): boolean {
    if (editCount === this.#index.editCount) return true;
    return status === 'found' && (agent.leg !== undefined || hasRoom(this.#grid, agent, order.options));
  }

  #isWorthRetrying(agent: Unit, { order, status, tick, wasConnected }: Answer): boolean {
    if (status === 'found' || this.#tick >= tick + RETRY_TICKS) return true;
    return !wasConnected && hasPath(this.#grid, agent, order.to, order.options);
  }

  #isOverdrawn(agent: Unit): boolean {
    return agent.paidTick > this.#tick + BURST_TICKS;
  }

  /** Returns the work done. */
  #work(agent: Unit, slice: number, maxUnsliced: number): number {
    try {
      const search = agent.search ?? this.#startSearch(agent, agent.order as MoveOrder, undefined);
      const { steps } = search;
      steps.maxTurns = maxUnsliced / POINT_COST;
      const result = steps.step(slice);
      const hasEnded = result !== undefined || steps.heldTurns > 0;
      const used = hasEnded ? Math.max(steps.expansions - search.expansions, 0) : slice;
      if (!result) {
        search.expansions += used;
        if (this.#isOverdrawn(agent)) this.#throttle(agent);
        else if (steps.heldTurns > 0) this.#queue.demote(agent, steps.heldTurns * POINT_COST);
        return used;
      }
      let work = SEARCH_COST + used + smoothingCost(result);
      // `heightAt` is the game's code, and may have given the agent another order.
      if (agent.search !== search) return work;
      if (result.status !== 'blocked-start' || search.isFromExit) return work + this.#finish(agent, search, result);
      work += this.#searchFromExit(agent, search, result);
      return agent.search?.isFromExit ? work + this.#work(agent, slice, maxUnsliced) : work;
    } catch (error) {
      this.#abandon(agent, error);
      return slice === Infinity ? SEARCH_COST : slice;
    }
  }

  #startSearch(agent: Unit, order: MoveOrder, exit: Search['from'] | undefined): Search {
    const from = exit ?? { x: agent.x, y: agent.y };
    const steps = this.#grid.startRoute(from, order.to, order.options) as Search['steps'];
    agent.search = { order, from, isFromExit: exit !== undefined, tick: this.#tick, steps, expansions: 0 };
    return agent.search;
  }

  #searchFromExit(agent: Unit, search: Search, result: RouteResult): number {
    // The wall stands where the search began, and the agent has walked on since.
    if (!isSamePoint(agent, search.from)) {
      this.#enqueue(agent);
      return 0;
    }
    const { order } = search;
    const { exit, work } = findExit(this.#grid, search.from, order.to, order.options, this.wallAges);
    if (!exit) return work + this.#finish(agent, search, result);
    this.#halt(agent);
    this.#startSearch(agent, order, exit);
    return work;
  }

  /** Acts on a search's result. Returns the work that this took. */
  #finish(agent: Unit, search: Search, result: RouteResult): number {
    const { status } = result;
    const { order } = search;
    if (countAllPoints(result) > POINTS_PER_TICK && this.#isOverdrawn(agent)) {
      this.#throttle(agent);
      return 0;
    }
    const wasConnected = status === 'found' || hasPath(this.#grid, agent, order.to, order.options);
    const goalColumn = Math.floor(order.to.x);
    const answer = { order, goalColumn, status, tick: this.#tick, editCount: this.#index.editCount, wasConnected };
    if (!result.route) {
      this.#fail(agent, answer);
      return 0;
    }
    let work = 0;
    if (!endsAlike(agent, answer, result)) {
      let leg: Leg | undefined;
      if (search.isFromExit) leg = leaveWall(agent, result, order.options);
      else if (isSamePoint(agent, search.from)) leg = chainLegs(agent, result, order.options);
      else {
        const walked = (this.#tick - search.tick) * this.#host.stride(agent);
        ({ leg, work } = joinRoute(this.#grid, agent, result, order.options, walked));
        if (agent.search !== search) return work;
      }
      if (!leg) {
        // It has passed a one-way tile, say. If it stands still, the next route is sure to fit.
        this.#halt(agent);
        this.#enqueue(agent);
        return work;
      }
      this.#startWalking(agent, leg);
    }
    agent.answer = answer;
    this.#withdraw(agent);
    if (!answers(answer, agent.order as MoveOrder)) this.#deferred.add(agent);
    else if (!agent.leg) this.#end(agent, status);
    return work;
  }

  #fail(agent: Unit, answer: Answer): void {
    if (!answers(answer, agent.order as MoveOrder)) {
      this.#enqueue(agent);
      return;
    }
    this.#halt(agent);
    agent.answer = answer;
    this.#end(agent, answer.status);
  }

  #startWalking(agent: Unit, leg: Leg): void {
    this.#dropLegs(agent);
    agent.leg = leg;
    let points = 0;
    for (let each: Leg | undefined = leg; each; each = each.next) {
      this.#index.add(each);
      points += countPoints(each.route);
    }
    const paidTick = Math.max(agent.paidTick, this.#tick) + Math.ceil(points / POINTS_PER_TICK);
    agent.paidTick = Math.min(paidTick, this.#tick + BURST_TICKS + MAX_THROTTLED_TICKS);
    this.#host.walk(agent, leg.route, 0);
  }

  #end(agent: Unit, status: PathStatus): void {
    agent.order = undefined;
    this.#withdraw(agent);
    if (status === 'found' || status === 'partial') this.#host.arrive(agent, status);
    else this.#host.noRoute(agent, status);
  }

  #planAgain(agent: Unit): void {
    this.#halt(agent);
    if (agent.level) this.#queue.reprioritise(agent);
    else this.#enqueue(agent);
  }

  /** One agent's error ends its order, and must not end the tick. */
  #abandon(agent: Unit, error: unknown): void {
    const wasMoving = agent.order !== undefined;
    this.cancel(agent);
    if (wasMoving) this.#host.halt(agent);
    this.#host.report(error);
  }

  #halt(agent: Unit): void {
    agent.answer = undefined;
    this.#dropLegs(agent);
    this.#host.halt(agent);
  }

  #enqueue(agent: Unit): void {
    this.#stopWaiting(agent);
    this.#queue.add(agent);
  }

  #throttle(agent: Unit): void {
    this.#withdraw(agent);
    this.#throttled.add(agent);
  }

  #withdraw(agent: Unit): void {
    this.#stopWaiting(agent);
    this.#queue.delete(agent);
  }

  #stopWaiting(agent: Unit): void {
    this.#dropSearch(agent);
    if (this.#deferred.size > 0) this.#deferred.delete(agent);
    if (this.#throttled.size > 0) this.#throttled.delete(agent);
  }

  #dropSearch(agent: Unit): void {
    agent.search?.steps.cancel();
    agent.search = undefined;
  }

  #dropLegs(agent: Unit): void {
    for (let leg = agent.leg; leg; leg = leg.next) this.#index.delete(leg);
    agent.leg = undefined;
  }
}
