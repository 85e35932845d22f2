// Moves the entities that are steered. Each has one heading and takes one step a tick, whoever sets it and however often.

import type { Point } from '../../../bindings/index.ts';
import type { Emitter } from '../../../common/emitter.ts';
import { isSamePoint } from '../../movement/order.ts';
import type { Planner } from '../../movement/planner.ts';
import { isZero, limitDirection, steerStep } from '../../movement/steering.ts';
import { withProfile } from '../../movement/unit.ts';
import type { EntityCore, Heading } from './entity-core.ts';
import type { Movement } from './movement.ts';
import type { Settings } from './settings.ts';
import type { Player, WorldEvents } from './types.ts';

/** The parts of a world that steering works with. */
export interface SteeringParts<State> {
  readonly settings: Settings<State>;
  readonly events: Emitter<WorldEvents<State>>;
  readonly movement: Movement<State>;
  readonly planner: Planner<EntityCore<State>>;
}

export class Steering<State> {
  /** The entities whose step `allowMove` rejected in this tick. */
  readonly rejected = new Set<EntityCore<State>>();
  readonly #parts: SteeringParts<State>;
  readonly #cores = new Set<EntityCore<State>>();

  constructor(parts: SteeringParts<State>) {
    this.#parts = parts;
  }

  /** Ends the entity's move order, and steers it for so many ticks. Only the game steers for ever. */
  start(core: EntityCore<State>, direction: Point, ticks: number): void {
    const { planner, movement } = this.#parts;
    const { tick } = movement;
    core.ai?.end();
    planner.cancel(core);
    movement.halt(core);
    const firstTick = core.heading?.firstTick ?? tick + 1;
    core.heading = { direction, firstTick, lastTick: tick + ticks, isFromClient: ticks < Infinity };
    this.#cores.add(core);
  }

  /** The game's own steering, which lasts until another order. A direction of no length ends it. */
  hold(core: EntityCore<State>, direction: Point): void {
    if (isZero(direction)) this.end(core);
    else this.start(core, limitDirection(direction), Infinity);
  }

  end(core: EntityCore<State>): void {
    if (!core.heading) return;
    core.heading = undefined;
    this.#cores.delete(core);
  }

  advance(): void {
    if (this.rejected.size > 0) this.rejected.clear();
    if (this.#cores.size === 0) return;
    const { movement, events } = this.#parts;
    for (const core of this.#cores) {
      const heading = core.heading as Heading;
      if (heading.firstTick > movement.tick) continue;
      try {
        this.#step(core, heading);
        if (core.heading === heading && heading.lastTick <= movement.tick) this.end(core);
      } catch (error) {
        this.end(core);
        events.report(error);
      }
    }
  }

  #step(core: EntityCore<State>, heading: Heading): void {
    const { settings, movement, events, planner } = this.#parts;
    const { direction } = heading;
    const from = { x: core.x, y: core.y };
    const options = withProfile(settings.routes, core.profile);
    const stride = core.speed / settings.tickRate;
    const { end, link } = steerStep(settings.grid, from, direction, stride, options, planner.wallAges);
    if (isSamePoint(from, end)) return;
    const { allowMove } = settings;
    if (allowMove && heading.isFromClient) {
      if (allowMove(core.player as Player<State>, { ...end }, { ...direction }) !== true) {
        this.rejected.add(core);
        return;
      }
      // The hook may have moved or removed the entity itself.
      if (core.heading !== heading || !isSamePoint(core, from)) return;
    }
    movement.put(core, end.x, end.y, link ? 'teleport' : 'move');
    if (link) events.emit('cross', core.entity, link);
  }
}
