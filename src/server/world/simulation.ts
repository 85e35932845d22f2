// The parts of a world, and the order in which they work in a tick.

import type { PathStatus, Route } from '../../../bindings/index.ts';
import { Planner } from '../../movement/planner.ts';
import { writeNoRoute } from '../../protocol/world/batch.ts';
import { Areas } from './areas/areas.ts';
import type { Circle } from './bodies/collider.ts';
import { Collisions } from './bodies/collisions.ts';
import type { Body } from './body.ts';
import { createEvents } from './events.ts';
import { Monsters } from './monsters/monsters.ts';
import { Targets } from './monsters/targets.ts';
import { Movement } from './movement.ts';
import { Prediction } from './prediction.ts';
import { Replicator } from './replicator.ts';
import type { Settings } from './settings.ts';
import { Space } from './space.ts';
import { Steering } from './steering.ts';
import { Timers } from './timers.ts';

export class Simulation<State> {
  readonly events = createEvents<State>();
  readonly space: Space<State>;
  readonly replicator: Replicator<State>;
  readonly movement: Movement<State>;
  readonly planner: Planner<Body<State>>;
  readonly timers: Timers;
  readonly steering: Steering<State> = new Steering(this);
  readonly prediction: Prediction<State> = new Prediction(this);
  /** There are none until an entity has a body. */
  collisions: Collisions<State> | undefined = undefined;
  isDisposed = false;
  #monsters: Monsters<State> | undefined = undefined;

  constructor(
    method: string,
    readonly settings: Settings<State>,
  ) {
    const { grid, range, leaveRange, sight, tickRate } = settings;
    this.space = new Space(method, { range, leaveRange, sight }, tickRate);
    this.replicator = new Replicator(this.space, settings);
    this.movement = new Movement(this.space, this.replicator);
    const { events, movement } = this;
    const { walkers } = this.space;
    this.timers = new Timers(tickRate, (error) => events.report(error));
    this.planner = new Planner<Body<State>>(grid, {
      walked: ({ walk, collider }) => (walk ? walkers.distanceOf(walk) : (collider?.walked ?? 0)),
      stride: ({ speed }) => speed / tickRate,
      spareTime: (body) => body.spareTime,
      walk: (body, route, distance) => this.#walk(body, route, distance),
      teleport: (body, { x, y }) => movement.put(body, x, y, 'teleport'),
      halt: (body) => movement.halt(body),
      cross: (body, link) => events.emit('cross', body.entity, link),
      arrive: (body, status) => this.#arrive(body, status),
      noRoute: (body, status) => this.#fail(body, status),
      report: (error) => events.report(error),
    });
  }

  /** Made on first use, so that a world without areas pays nothing for them. */
  get areas(): Areas<State> {
    this.movement.areas ??= new Areas(this.space, this.settings.tickRate, (error) => this.events.report(error));
    return this.movement.areas;
  }

  /** Made on first use too. */
  get monsters(): Monsters<State> {
    this.#monsters ??= new Monsters(this, new Targets(this.space, this.settings, this.replicator.viewers));
    return this.#monsters;
  }

  /** Gives a body a circle in the instance that it is now in, or takes its circle away. */
  setCircle(body: Body<State>, circle: Circle | undefined): void {
    if (circle)
      this.collisions ??= new Collisions(this, this.space.walkers, (stuck, status) => this.#fail(stuck, status));
    this.collisions?.setCircle(body, circle);
  }

  /** A listener may dispose of the world, which ends the tick. */
  step(): void {
    this.timers.advance();
    this.planner.stopBlocked();
    for (const body of this.movement.advance()) {
      // An earlier arrival's listener may have removed it, or given it a route.
      if (!body.isRemoved && !body.walk) this.planner.endOfRoute(body);
    }
    this.steering.advance();
    this.collisions?.advance();
    this.prediction.obey();
    this.#monsters?.think();
    this.movement.areas?.announce();
    this.timers.run();
    if (!this.isDisposed) this.events.emit('tick', this.movement.tick);
    this.movement.areas?.announce();
    if (!this.isDisposed) this.planner.run(this.settings.searchBudget);
    this.#monsters?.reviewWanders();
    this.collisions?.detect();
    this.prediction.report();
    if (!this.isDisposed) this.replicator.flush(this.movement.tick);
  }

  remove(body: Body<State>): void {
    this.replicator.remove(body);
    this.steering.end(body);
    this.prediction.end(body);
    this.planner.cancel(body);
    body.ai?.end();
    this.setCircle(body, undefined);
    this.movement.areas?.forget(body);
    this.space.remove(body);
  }

  dispose(): void {
    this.isDisposed = true;
    for (const body of this.space.bodies.values()) {
      this.planner.cancel(body);
      this.steering.end(body);
    }
    this.#monsters?.dispose();
    this.collisions?.dispose();
    this.planner.dispose();
    this.timers.clear();
    this.movement.areas?.dispose();
    this.prediction.dispose();
    this.space.dispose();
  }

  /** While a crowd moves a body, its route only guides it, and is not sent. */
  #walk(body: Body<State>, route: Route, distance: number): void {
    if (body.collider?.isDriven) {
      this.movement.halt(body);
      body.collider.beginLeg(distance);
    } else {
      this.movement.join(body, route, distance);
    }
  }

  #arrive(body: Body<State>, status: 'found' | 'partial'): void {
    if (!body.ai?.ownsOrder) this.events.emit('arrive', body.entity, status);
    else if (status === 'partial') body.ai.failure = 'unreachable';
  }

  #fail(body: Body<State>, status: PathStatus): void {
    if (body.ai?.ownsOrder) {
      body.ai.failure = status;
      return;
    }
    if (body.viewer) writeNoRoute(body.viewer.notices, status);
    this.events.emit('noRoute', body.entity, status);
  }
}
