// Moves the bodies that are steered. Each has one heading and takes one step a tick, whoever sets it and however often.

import type { Point } from '../../../bindings/index.ts';
import type { Emitter } from '../../../common/emitter.ts';
import { isSamePoint } from '../../movement/order.ts';
import type { Planner } from '../../movement/planner.ts';
import { isZero, limitDirection, steerStep } from '../../movement/steering.ts';
import { withProfile } from '../../movement/unit.ts';
import type { Body, Heading } from './body.ts';
import type { Movement } from './movement.ts';
import type { Settings } from './settings.ts';
import type { Player, WorldEvents } from './types.ts';

/** The parts of a world that steering works with. */
export interface SteeringParts<State> {
  readonly settings: Settings<State>;
  readonly events: Emitter<WorldEvents<State>>;
  readonly movement: Movement<State>;
  readonly planner: Planner<Body<State>>;
}

export class Steering<State> {
  /** The bodies whose step `allowMove` refused in this tick. */
  readonly refused = new Set<Body<State>>();
  readonly #parts: SteeringParts<State>;
  readonly #bodies = new Set<Body<State>>();

  constructor(parts: SteeringParts<State>) {
    this.#parts = parts;
  }

  /** Ends the body's move order, and steers it for so many ticks. Only the game steers for ever. */
  start(body: Body<State>, direction: Point, ticks: number): void {
    const { planner, movement } = this.#parts;
    const { tick } = movement;
    body.ai?.end();
    planner.cancel(body);
    movement.halt(body);
    const firstTick = body.heading?.firstTick ?? tick + 1;
    body.heading = { direction, firstTick, lastTick: tick + ticks, isFromClient: ticks < Infinity };
    this.#bodies.add(body);
  }

  /** The game's own steering, which lasts until another order. A direction of no length ends it. */
  hold(body: Body<State>, direction: Point): void {
    if (isZero(direction)) this.end(body);
    else this.start(body, limitDirection(direction), Infinity);
  }

  end(body: Body<State>): void {
    if (!body.heading) return;
    body.heading = undefined;
    this.#bodies.delete(body);
  }

  advance(): void {
    if (this.refused.size > 0) this.refused.clear();
    if (this.#bodies.size === 0) return;
    const { movement, events } = this.#parts;
    for (const body of this.#bodies) {
      const heading = body.heading as Heading;
      if (heading.firstTick > movement.tick) continue;
      try {
        this.#step(body, heading);
        if (body.heading === heading && heading.lastTick <= movement.tick) this.end(body);
      } catch (error) {
        this.end(body);
        events.report(error);
      }
    }
  }

  #step(body: Body<State>, heading: Heading): void {
    const { settings, movement, events } = this.#parts;
    const { direction } = heading;
    const from = { x: body.x, y: body.y };
    const options = withProfile(settings.routes, body.profile);
    const { end, link } = steerStep(settings.grid, from, direction, body.speed / settings.tickRate, options);
    if (isSamePoint(from, end)) return;
    const { allowMove } = settings;
    if (allowMove && heading.isFromClient) {
      if (allowMove(body.player as Player<State>, { ...end }, { ...direction }) !== true) {
        this.refused.add(body);
        return;
      }
      // The hook may have moved or removed the body itself.
      if (body.heading !== heading || !isSamePoint(body, from)) return;
    }
    movement.put(body, end.x, end.y, link ? 'teleport' : 'move');
    if (link) events.emit('cross', body.entity, link);
  }
}
