// Client-side prediction with server reconciliation.
//
// The client's time runs in numbered steps, each as long as a tick. An input takes effect at once, at the start of a
// step, and is kept until the server has taken it. Each report from the server says where the entity was some steps ago.
// From there the inputs that are still on their way are replayed:
//
//   step      7      8      9      10     11     12
//   input     steer  steer  steer  steer  go
//             ▲ report      replayed ─────────▶  ▲ drawn

import type { Point, Route } from '../../bindings/index.ts';
import { isSamePoint } from '../movement/order.ts';
import { type Input, MAX_INPUT_SECONDS, type SelfReport } from '../protocol/world/prediction.ts';
import { advance, type MoveState, type Rules } from './move-state.ts';

/** The client is never further ahead of a report. More than that means that the server has stalled. */
const MAX_LEAD_SECONDS = 3;

interface Pending {
  readonly input: Input;
  /** A click is replayed for every report, but searched for again only if something has changed. */
  plan?: { from: Point; legs: readonly Route[] };
}

function isSameRoute(a: Route, b: Route): boolean {
  return a.length === b.length && isSamePoint(a.pointAt(a.length), b.pointAt(b.length));
}

export class Replay {
  /** The step under way. */
  step = 0;
  state: MoveState = { x: 0, y: 0 };
  readonly #pending: Pending[] = [];
  /** Of the last click that the server took. It sends a walk only as far as the next link. */
  #legs: readonly Route[] = [];
  /** While the server rejects steps, the client expects it to reject the next ones too. */
  #isRejected = false;
  /** By how many steps the client was ahead when an input was last answered. */
  #lead = 0;
  #wasAtRest = true;

  constructor(public rules: Rules) {}

  /** Whether so many inputs are unanswered that the link must have stalled. */
  get isFull(): boolean {
    return this.#pending.length >= Math.max(MAX_INPUT_SECONDS * this.rules.tickRate, 4);
  }

  get hasInputInStep(): boolean {
    return this.#pending.at(-1)?.input.step === this.step;
  }

  advance(steps: number): void {
    this.state = advance(this.rules, this.state, steps);
    this.step += steps;
  }

  /** The input must be of the step under way. */
  add(input: Input): void {
    const pending = { input };
    this.#pending.push(pending);
    this.state = this.#apply(this.state, pending);
  }

  /** Call it when the grid or the unit has changed. */
  forgetPlans(): void {
    for (const pending of this.#pending) pending.plan = undefined;
  }

  /** `route` is the one that the server last sent the entity along. */
  reconcile(report: SelfReport, route: Route | undefined): void {
    const pending = this.#pending;
    let step = report.input + report.elapsed;
    // The two clocks drift apart during a long rest, which must not show in a walk that the game then starts.
    const isAfterRest = this.#wasAtRest && pending.length === 0;
    const maxLead = isAfterRest ? this.#lead : Math.ceil(MAX_LEAD_SECONDS * this.rules.tickRate);
    this.#wasAtRest = report.drive.kind === 'rest';
    while (pending.length > 0 && pending[0].input.step <= report.input) {
      this.#legs = pending.shift()?.plan?.legs ?? this.#legs;
      this.#lead = Math.max(this.step - step, 0);
    }
    this.#isRejected = report.isRejected;
    let state = this.#stateOf(report, route);
    for (const each of pending) {
      // The server takes a late input in its next tick, and counts on from that input's step.
      state = this.#apply(advance(this.rules, state, Math.max(each.input.step - step, 1)), each);
      step = each.input.step;
    }
    this.step = Math.min(Math.max(this.step, step), step + maxLead);
    this.state = advance(this.rules, state, this.step - step);
  }

  #stateOf({ x, y, drive }: SelfReport, route: Route | undefined): MoveState {
    if (drive.kind === 'walk' && route) {
      const index = this.#legs.findIndex((leg) => isSameRoute(leg, route));
      const legs = index < 0 ? [route] : this.#legs.slice(index);
      return { x, y, walk: { legs, startDistance: drive.startDistance, ticks: drive.ticks } };
    }
    if (drive.kind === 'steer') return { x, y, direction: drive, isHeld: true };
    return drive.kind === 'step' && !this.#isRejected ? { x, y, direction: drive } : { x, y };
  }

  #apply({ x, y }: MoveState, pending: Pending): MoveState {
    const { input } = pending;
    const from = { x, y };
    if (input.action === 'stop') return from;
    if (input.action === 'steer') return this.#isRejected ? from : { x, y, direction: input };
    if (!pending.plan || !isSamePoint(pending.plan.from, from)) {
      pending.plan = { from, legs: this.rules.grid.findRoute(from, input, this.rules.options).legs };
    }
    const { legs } = pending.plan;
    return legs.length > 0 ? { x, y, walk: { legs, startDistance: 0, ticks: 0 } } : from;
  }
}
