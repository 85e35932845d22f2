// The parts of a world, and the order in which they work in a tick.

import type { RouteResult } from '../../../bindings/index.ts';
import { Obstructions } from '../../common/obstructions.ts';
import { writeNoRoute } from '../../protocol/world/batch.ts';
import type { Walk } from '../../protocol/world/motion.ts';
import type { Body, Errand } from './body.ts';
import { createEvents } from './events.ts';
import { Movement } from './movement.ts';
import { Planner } from './planner.ts';
import { Replicator } from './replicator.ts';
import type { Settings } from './settings.ts';
import { Space } from './space.ts';

export class Simulation<State> {
  readonly events = createEvents<State>();
  readonly space: Space<State>;
  readonly replicator: Replicator<State>;
  readonly movement: Movement<State>;
  readonly planner: Planner<State>;
  readonly #obstructions: Obstructions;
  isDisposed = false;

  constructor(readonly settings: Settings<State>) {
    const { grid, range, leaveRange, tickRate } = settings;
    this.#obstructions = new Obstructions(grid);
    this.space = new Space({ range, leaveRange }, tickRate);
    this.replicator = new Replicator(this.space, settings);
    this.movement = new Movement(this.space, this.replicator);
    this.planner = new Planner(grid, {
      halt: (body) => this.movement.halt(body),
      finish: (body, errand, result) => this.#setOut(body, errand, result),
      fail: (body, error) => {
        this.events.report(error);
        if (!body.isRemoved) this.movement.halt(body);
      },
    });
  }

  /** A listener may dispose of the world, which ends the tick. */
  step(): void {
    this.#stopBlocked();
    const arrivals = this.movement.advance();
    for (const body of arrivals) {
      // Its way goes on if it has been sent elsewhere.
      if (body.isRemoved || body.walk || this.planner.has(body)) continue;
      this.events.emit('arrive', body.entity, body.errand?.status === 'partial' ? 'partial' : 'found');
    }
    if (!this.isDisposed) this.events.emit('tick', this.movement.tick);
    if (!this.isDisposed) this.#stopBlocked();
    if (!this.isDisposed) this.planner.run(this.settings.searchBudget);
    if (!this.isDisposed) this.replicator.flush(this.movement.tick);
  }

  remove(body: Body<State>): void {
    if (body.viewer) this.replicator.removeViewer(body, body.viewer);
    this.planner.cancel(body);
    this.space.remove(body);
  }

  dispose(): void {
    this.isDisposed = true;
    this.#obstructions.stopListening();
    this.planner.cancelAll();
    this.space.dispose();
  }

  #setOut(body: Body<State>, errand: Errand, { status, route }: RouteResult): void {
    if (route) {
      this.movement.follow(body, route, { to: errand.to, options: errand.options, status });
      return;
    }
    this.movement.halt(body);
    if (body.viewer) writeNoRoute(body.viewer.notices, status);
    this.events.emit('noRoute', body.entity, status);
  }

  #stopBlocked(): void {
    if (this.#obstructions.isEmpty) return;
    const { walkers } = this.space;
    for (const body of [...walkers.bodies]) {
      const { errand } = body;
      const walk = body.walk as Walk;
      if (!errand || !this.#obstructions.blocks(walk.route, walkers.distanceOf(walk), errand.options)) continue;
      this.movement.halt(body);
      if (!this.planner.has(body)) this.planner.request(body, errand);
    }
    this.#obstructions.clear();
  }
}
