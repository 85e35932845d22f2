// The jitter buffer of a predicting client's inputs. It gives out at most one a tick, however they come.
//
// An input bears the number of its step on the client's clock, and a step is as long as a tick. The first input after a
// rest is held back, so that those after it are in time although they take longer on the way:
//
//   sent     7  8  9  10
//   arrives    7     8 9  10
//   taken            7  8  9  10
//
// A walk needs no inputs. The one that interrupts it is taken as many ticks into the walk as the client counted steps.

import { type Input, MAX_INPUT_SECONDS } from '../../protocol/world/prediction.ts';

/** A step's number and the ticks since must add up to a uint of the wire format. */
const MAX_STEP = 2 ** 48;

export class InputQueue {
  /** The step of the last input taken. */
  lastStep = 0;
  /** The ticks since. Its start keeps a client's first input from looking like the next of a run. */
  elapsed = 1;
  /** Whether the last input waited for longer than jitter explains, as it does after a stall or with a fast clock. */
  hasBacklog = false;
  readonly #delay: number;
  readonly #maxWait: number;
  readonly #waiting: { input: Input; firstTick: number }[] = [];

  constructor(delayMs: number, tickRate: number) {
    this.#delay = Math.ceil((delayMs * tickRate) / 1000);
    this.#maxWait = this.#delay + Math.ceil(MAX_INPUT_SECONDS * tickRate);
  }

  /** Takes an input that came after a tick. One that is out of order is dropped, and in a flood the oldest are. */
  add(input: Input, tick: number): void {
    const waiting = this.#waiting;
    if (input.step <= (waiting.at(-1)?.input.step ?? this.lastStep) || input.step > MAX_STEP) return;
    if (waiting.push({ input, firstTick: tick + 1 }) > this.#maxWait) waiting.shift();
  }

  /** The input that is due in a tick, if one is. */
  take(tick: number, isUnderWay: boolean): Input | undefined {
    if (this.#waiting.length === 0) return undefined;
    const { input, firstTick } = this.#waiting[0];
    const gap = input.step - this.lastStep;
    const waited = tick - firstTick;
    const isDue = isUnderWay ? this.elapsed >= gap || waited >= this.#maxWait : gap === 1 || waited >= this.#delay;
    if (!isDue) return undefined;
    this.#waiting.shift();
    this.lastStep = input.step;
    this.elapsed = 0;
    this.hasBacklog = waited > 2 * this.#delay + 1;
    return input;
  }
}
