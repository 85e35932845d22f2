// Every change to how an entity moves, and what its watchers must be told of it.

import type { Point, Route } from '../../../bindings/index.ts';
import { isSamePoint } from '../../movement/order.ts';
import type { Walk } from '../../protocol/world/motion.ts';
import type { Areas } from './areas/areas.ts';
import type { EntityCore } from './entity-core.ts';
import type { Replicator } from './replicator.ts';
import type { Space } from './space.ts';

export class Movement<State> {
  /** There are none until the game adds the first. */
  areas: Areas<State> | undefined = undefined;
  readonly #space: Space<State>;
  readonly #replicator: Replicator<State>;

  constructor(space: Space<State>, replicator: Replicator<State>) {
    this.#space = space;
    this.#replicator = replicator;
  }

  get tick(): number {
    return this.#space.walkers.tick;
  }

  /** Moves on by a tick, and returns the entities that have reached their route's end. */
  advance(): EntityCore<State>[] {
    const arrivals = this.#space.walkers.advance();
    this.areas?.advance();
    for (const core of arrivals) {
      if (core.leg?.next?.link) core.spareTime = this.#space.walkers.spareTimeOf(core.walk as Walk);
      // Clients stop at the end by themselves, so they need not be told.
      this.#space.place(core, core.x, core.y);
    }
    return arrivals;
  }

  follow(core: EntityCore<State>, route: Route): void {
    const { x, y } = route.pointAt(0);
    this.#noteMotion(core, x !== core.x || y !== core.y ? 'teleport' : 'move');
    this.areas?.jump(core, { x, y });
    this.#space.place(core, x, y);
    this.face(core, undefined);
    this.#walk(core, route, 0);
  }

  /** The entity is already at that distance along the route, or has been teleported in this tick. */
  join(core: EntityCore<State>, route: Route, distance: number): void {
    // Beyond a link, it spends the rest of the tick on the new route.
    if (this.areas && isSamePoint(core, route.pointAt(0))) this.areas.sweep(core, route, 0, distance);
    this.#noteMotion(core, 'move');
    this.#space.place(core, core.x, core.y);
    this.face(core, undefined);
    this.#walk(core, route, distance);
  }

  setSpeed(core: EntityCore<State>, speed: number): void {
    const { walk } = core;
    core.speed = speed;
    if (!walk || walk.speed === speed) return;
    this.halt(core);
    this.#walk(core, walk.route, this.#space.walkers.distanceOf(walk));
  }

  put(core: EntityCore<State>, x: number, y: number, change: 'move' | 'teleport'): void {
    if (change === 'move' && !core.walk && x === core.x && y === core.y) return;
    if (core.facing && change === 'move' && (x !== core.x || y !== core.y)) this.face(core, undefined);
    if (change === 'move') this.areas?.move(core, core, { x, y });
    else this.areas?.jump(core, { x, y });
    this.#space.place(core, x, y);
    this.#noteMotion(core, change);
  }

  halt(core: EntityCore<State>): void {
    this.put(core, core.x, core.y, 'move');
  }

  /** With no direction, the entity faces the way that it moves. */
  face(core: EntityCore<State>, direction: Readonly<Point> | undefined): void {
    if (direction?.x === core.facing?.x && direction?.y === core.facing?.y) return;
    core.facing = direction;
    core.hasTurned = true;
    this.#replicator.noteChange(core);
  }

  setHidesRoute(core: EntityCore<State>, hidesRoute: boolean): void {
    if (core.walk && hidesRoute !== core.hidesRoute) this.#noteMotion(core, 'move');
    core.hidesRoute = hidesRoute;
  }

  #walk(core: EntityCore<State>, route: Route, startDistance: number): void {
    const walk = { route, speed: core.speed, startTick: this.tick, startDistance };
    this.#space.walkers.add(core, walk);
    core.walk = walk;
    this.areas?.watch(core);
  }

  #noteMotion(core: EntityCore<State>, change: 'move' | 'teleport'): void {
    if (core.change !== 'teleport') core.change = change;
    this.#replicator.noteChange(core);
  }
}
