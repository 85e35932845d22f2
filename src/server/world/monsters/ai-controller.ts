// The behaviours of one entity, and the move orders that they give.

import type { PathStatus, Point, RouteOptions } from '../../../../bindings/index.ts';
import { DEFAULT_RADIUS } from '../../../movement/obstruction.ts';
import { distanceBetween } from '../../../movement/order.ts';
import { type Pursuer, Pursuit } from '../../../movement/pursuit.ts';
import { canSee } from '../../../movement/sight.ts';
import type { Wandering } from '../../../movement/wandering.ts';
import { checkProfile, readDirection } from '../arguments.ts';
import type { EntityCore } from '../entity-core.ts';
import { type MovementParts, routesOf } from '../orders.ts';
import type { Behaviours, Chase, Following } from './behaviours.ts';

const METHOD = "World: an entity's behaviour";

export class AiController<State> implements Behaviours<EntityCore<State>>, Pursuer<EntityCore<State>> {
  chase: Chase<EntityCore<State>> | undefined = undefined;
  following: Following<EntityCore<State>> | undefined = undefined;
  wandering: Wandering | undefined = undefined;
  readonly pursuit = new Pursuit<EntityCore<State>>();
  isInReach = false;
  ownsOrder = false;
  failure: PathStatus | undefined = undefined;
  /** Whether the game has been told of `failure`. */
  hasReportedFailure = false;
  readonly #parts: MovementParts<State>;

  constructor(
    readonly core: EntityCore<State>,
    parts: MovementParts<State>,
    readonly end: () => void,
  ) {
    this.#parts = parts;
  }

  get isIdle(): boolean {
    const { order, walk, heading } = this.core;
    return !order && !walk && !heading;
  }

  turnTo(target: EntityCore<State> | undefined): void {
    if (target === this.pursuit.target) return;
    // Towards a new target, it keeps to its old route until the next is found.
    if (!target) this.stop();
    this.pursuit.turnTo(target);
    this.isInReach = this.hasReportedFailure = false;
    this.failure = undefined;
  }

  distanceTo(target: EntityCore<State>): number {
    return distanceBetween(this.core, target);
  }

  canSee(target: EntityCore<State>): boolean {
    const { grid, routes } = this.#parts.settings;
    return canSee(grid, this.core, target, this.core.profile ?? routes.profile);
  }

  canWalkStraightTo(target: Point): boolean {
    const { settings } = this.#parts;
    return settings.grid.lineOfSight(this.core, target, 0, routesOf(settings, this.core));
  }

  approach({ x, y }: EntityCore<State>): void {
    if (!this.core.collider?.target) this.#goTo({ x, y }, { closest: true });
  }

  halt(): void {
    if (!this.core.collider?.target) this.stop();
  }

  face({ x, y }: Point): void {
    const direction = readDirection(METHOD, { x: x - this.core.x, y: y - this.core.y });
    if (direction) this.#parts.movement.face(this.core, direction);
  }

  /** Sets out for a goal that has room for it, unless the search shows the walk to be longer than `longest`. */
  wanderTo(goal: Point, longest: number): void {
    const { settings } = this.#parts;
    const routes = routesOf(settings, this.core);
    if (!settings.grid.lineOfSight(goal, goal, routes.radius ?? DEFAULT_RADIUS, routes)) return;
    // No walk of that length leaves a square of so many tiles.
    const maxExpansions = Math.min(Math.ceil(2 * longest + 3) ** 2, routes.maxExpansions ?? Infinity);
    this.#goTo(goal, { closest: false, maxExpansions });
  }

  stop(): void {
    const { planner, movement, steering } = this.#parts;
    const { core } = this;
    if (core.collider) core.collider.target = undefined;
    steering.end(core);
    planner.cancel(core);
    movement.halt(core);
  }

  #goTo(to: Point, own: RouteOptions): void {
    const { planner, settings, steering } = this.#parts;
    const { core } = this;
    const options = { ...routesOf(settings, core), range: undefined, ...own };
    checkProfile(METHOD, settings.grid, options.profile);
    this.ownsOrder = true;
    core.orderNamesUnit = false;
    steering.end(core);
    planner.request(core, { to, options });
  }
}
