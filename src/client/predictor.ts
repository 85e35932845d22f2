// Runs a replay on the local clock, and draws the player from it. A correction is not shown at once: the difference is
// kept as an offset, which fades.

import type { Point, Pose, Route } from '../../bindings/index.ts';
import { distanceBetween } from '../movement/order.ts';
import { isZero } from '../movement/steering.ts';
import type { Input, SelfReport } from '../protocol/world/prediction.ts';
import { isAtRest, locate, type Rules } from './move-state.ts';
import { Replay } from './replay.ts';

/** After a longer pause between frames, as in a hidden tab, the steps that were missed are not steered. */
const MAX_CATCH_UP_MS = 250;
/** While inputs queue up on the server, steps are this much longer, until the queue has drained. */
const BACKLOG_STRETCH = 1.1;
/** In this time an offset fades to 1/e of itself. */
const FADE_MS = 80;
/** In tiles. A smaller difference is rounding, and a smaller offset is dropped. */
const MIN_ERROR = 1e-4;
/** A correction of more than a second's walk, and more than so many tiles, is shown as a jump. */
const MAX_GLIDE = 4;

export type Order = Omit<Input, 'step'>;

export class Predictor {
  readonly replay: Replay;
  /** The inputs that are yet to be sent. */
  readonly outbox: Input[] = [];
  readonly #pose: Pose;
  #stepStart: number;
  #stepLength: number;
  #hasBacklog = false;
  /** A click or a stop that waits for the next step. */
  #order: Order | undefined;
  #offset = { x: 0, y: 0 };
  #drawnAt: number;

  /** `shown` is where the player has been drawn so far. */
  constructor(rules: Rules, { x, y, z, dx, dy, dz }: Pose, now: number) {
    this.replay = new Replay(rules);
    this.replay.state = { x, y };
    this.#pose = { x, y, z, dx, dy, dz };
    this.#stepStart = this.#drawnAt = now;
    this.#stepLength = 1000 / rules.tickRate;
  }

  /** Begins the steps that are due. `direction` has been held since the last call. */
  run(now: number, direction: Point): void {
    const { replay } = this;
    const tickLength = 1000 / replay.rules.tickRate;
    const missed = Math.floor((now - this.#stepStart - MAX_CATCH_UP_MS) / tickLength) - 1;
    if (missed > 0) {
      replay.advance(missed);
      this.#stepStart += missed * tickLength;
    }
    while (now >= this.#stepStart + this.#stepLength) this.#beginStep(this.#stepStart + this.#stepLength, direction);
  }

  /** Takes a command, after `run`. A player at rest does not wait for the next step, so it moves in the next frame. */
  command(now: number, direction: Point, order: Order | undefined): void {
    const { replay } = this;
    if (order || !isZero(direction)) this.#order = order;
    const hasWork = this.#order !== undefined || !isZero(direction);
    if (hasWork && isAtRest(replay.state) && !replay.hasInputInStep && !replay.isFull) {
      this.#beginStep(now, direction);
    }
  }

  /** Returns by how many tiles the prediction was wrong, or 0. */
  reconcile(now: number, rules: Rules, report: SelfReport, route: Route | undefined, snaps: boolean): number {
    const { replay } = this;
    const { step } = replay;
    const before = { ...this.#pose };
    locate(replay.rules, replay.state, this.#shareAt(now), before);
    replay.rules = rules;
    replay.reconcile(report, route);
    this.#hasBacklog = report.hasBacklog;
    // The report has done the steps that no frame was drawn for.
    if (replay.step > step) {
      this.#stepStart = Math.min(this.#stepStart + (replay.step - step) * this.#stepLength, now);
    }
    const after = { ...before };
    locate(rules, replay.state, this.#shareAt(now), after);
    const error = distanceBetween(before, after);
    const { x, y } = this.#offset;
    const jumps = snaps || error > Math.max(MAX_GLIDE, rules.speed);
    if (x === 0 && y === 0) this.#drawnAt = now;
    this.#offset = jumps ? { x: 0, y: 0 } : { x: x + before.x - after.x, y: y + before.y - after.y };
    return error < MIN_ERROR ? 0 : error;
  }

  /** Writes the pose to show, and returns whether the player is moving. */
  draw(now: number, out: Pose): boolean {
    const { rules, state } = this.replay;
    const isMoving = locate(rules, state, this.#shareAt(now), this.#pose);
    const offset = this.#offset;
    const isSpent = Math.abs(offset.x) + Math.abs(offset.y) < MIN_ERROR;
    const kept = isSpent ? 0 : Math.exp(-Math.max(now - this.#drawnAt, 0) / FADE_MS);
    offset.x *= kept;
    offset.y *= kept;
    this.#drawnAt = now;
    Object.assign(out, this.#pose);
    out.x += offset.x;
    out.y += offset.y;
    return isMoving;
  }

  #shareAt(now: number): number {
    return Math.min(Math.max((now - this.#stepStart) / this.#stepLength, 0), 1);
  }

  #beginStep(start: number, direction: Point): void {
    const { replay } = this;
    const order = this.#order ?? (isZero(direction) ? undefined : { action: 'steer' as const, ...direction });
    replay.advance(1);
    this.#stepStart = start;
    this.#stepLength = (1000 / replay.rules.tickRate) * (order && this.#hasBacklog ? BACKLOG_STRETCH : 1);
    if (!order || replay.isFull) return;
    const input = { step: replay.step, ...order };
    this.#order = undefined;
    replay.add(input);
    this.outbox.push(input);
  }
}
