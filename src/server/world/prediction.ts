// The links that predict. A world without any does no work here, and does not listen to its grid.

import { writePrediction } from '../../protocol/world/batch.ts';
import type { Input } from '../../protocol/world/prediction.ts';
import type { EntityCore } from './entity-core.ts';
import { GridFeed, type Subscription } from './grid-feed.ts';
import { InputProcessor } from './input-processor.ts';
import type { MovementParts } from './orders.ts';
import type { Viewer } from './viewer.ts';

export class Prediction<State> {
  readonly #parts: MovementParts<State>;
  readonly #links = new Map<EntityCore<State>, { processor: InputProcessor<State>; subscription: Subscription }>();
  #feed: GridFeed | undefined;

  constructor(parts: MovementParts<State>) {
    this.#parts = parts;
  }

  /** A link is answered once, however often it asks. */
  start(core: EntityCore<State>, viewer: Viewer): void {
    if (viewer.revision < 2 || viewer.hasAskedToPredict) return;
    viewer.hasAskedToPredict = true;
    const { grid, tickRate, prediction } = this.#parts.settings;
    if (!prediction) {
      writePrediction(viewer.notices, { type: 'noPrediction' });
      return;
    }
    this.#feed ??= new GridFeed(grid, tickRate);
    const subscription = this.#feed.subscribe(viewer.notices);
    this.#links.set(core, { processor: new InputProcessor(this.#parts, core), subscription });
  }

  /** The player's link has ended, and its inputs with it. */
  end(core: EntityCore<State>): void {
    const link = this.#links.get(core);
    if (!link) return;
    this.#feed?.unsubscribe(link.subscription);
    this.#links.delete(core);
  }

  receive(core: EntityCore<State>, input: Input): void {
    this.#links.get(core)?.processor.inputs.add(input, this.#parts.movement.tick);
  }

  applyInputs(): void {
    if (this.#links.size === 0) return;
    for (const { processor } of this.#links.values()) {
      try {
        processor.applyInput();
      } catch (error) {
        this.#parts.events.report(error);
      }
    }
  }

  report(): void {
    if (!this.#feed || this.#links.size === 0) return;
    this.#feed.send();
    for (const { processor, subscription } of this.#links.values()) {
      if (this.#feed.hasWholeGrid(subscription)) processor.report(subscription.out);
    }
  }

  dispose(): void {
    this.#feed?.dispose();
    this.#links.clear();
  }
}
