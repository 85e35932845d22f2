// The parts of a world, and the order in which they work in a tick.

import type { PathStatus, Route } from '../../../bindings/index.ts';
import { Planner } from '../../movement/planner.ts';
import { writeNoRoute } from '../../protocol/world/batch.ts';
import { Areas } from './areas/areas.ts';
import type { Body } from './bodies/collider.ts';
import { Collisions } from './bodies/collisions.ts';
import type { EntityCore } from './entity-core.ts';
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
  readonly planner: Planner<EntityCore<State>>;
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
    this.planner = new Planner<EntityCore<State>>(grid, {
      walked: ({ walk, collider }) => (walk ? walkers.distanceOf(walk) : (collider?.walked ?? 0)),
      stride: ({ speed }) => speed / tickRate,
      spareTime: (core) => core.spareTime,
      walk: (core, route, distance) => this.#walk(core, route, distance),
      teleport: (core, { x, y }) => movement.put(core, x, y, 'teleport'),
      halt: (core) => movement.halt(core),
      cross: (core, link) => events.emit('cross', core.entity, link),
      arrive: (core, status) => this.#arrive(core, status),
      noRoute: (core, status) => this.#fail(core, status),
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

  /** Gives an entity a body in the instance that it is now in, or takes its body away. */
  setBody(core: EntityCore<State>, body: Body | undefined): void {
    if (body)
      this.collisions ??= new Collisions(this, this.space.walkers, (stuck, status) => this.#fail(stuck, status));
    this.collisions?.setBody(core, body);
  }

  /** A listener may dispose of the world, which ends the tick. */
  step(): void {
    this.timers.advance();
    this.planner.stopBlocked();
    for (const core of this.movement.advance()) {
      // An earlier arrival's listener may have removed it, or given it a route.
      if (!core.isRemoved && !core.walk) this.planner.endOfRoute(core);
    }
    this.steering.advance();
    this.collisions?.advance();
    this.prediction.applyInputs();
    this.#monsters?.think();
    this.movement.areas?.announce();
    this.timers.run();
    if (!this.isDisposed) this.events.emit('tick', this.movement.tick);
    this.movement.areas?.announce();
    if (!this.isDisposed) this.planner.run(this.settings.searchBudget);
    this.#monsters?.stopLongWanders();
    this.collisions?.detect();
    this.prediction.report();
    if (!this.isDisposed) this.replicator.flush(this.movement.tick);
  }

  remove(core: EntityCore<State>): void {
    this.replicator.remove(core);
    this.steering.end(core);
    this.prediction.end(core);
    this.planner.cancel(core);
    core.ai?.end();
    this.setBody(core, undefined);
    this.movement.areas?.forget(core);
    this.space.remove(core);
  }

  dispose(): void {
    this.isDisposed = true;
    for (const core of this.space.cores.values()) {
      this.planner.cancel(core);
      this.steering.end(core);
    }
    this.#monsters?.dispose();
    this.collisions?.dispose();
    this.planner.dispose();
    this.timers.clear();
    this.movement.areas?.dispose();
    this.prediction.dispose();
    this.space.dispose();
  }

  /** While a crowd moves an entity, its route only guides it, and is not sent. */
  #walk(core: EntityCore<State>, route: Route, distance: number): void {
    if (core.collider?.isDriven) {
      this.movement.halt(core);
      core.collider.beginLeg(distance);
    } else {
      this.movement.join(core, route, distance);
    }
  }

  #arrive(core: EntityCore<State>, status: 'found' | 'partial'): void {
    if (!core.ai?.ownsOrder) this.events.emit('arrive', core.entity, status);
    else if (status === 'partial') core.ai.failure = 'unreachable';
  }

  #fail(core: EntityCore<State>, status: PathStatus): void {
    if (core.ai?.ownsOrder) {
      core.ai.failure = status;
      return;
    }
    if (core.viewer) writeNoRoute(core.viewer.notices, status);
    this.events.emit('noRoute', core.entity, status);
  }
}
