import { checkOptionalFunction, checkOptions } from '../../../common/check.ts';
import { checkOneName } from '../../../common/durations.ts';
import { checkAmount } from '../check.ts';

/** The stages of a frame, in their order, and its pace. The stages are told game time, in seconds. */
export interface LoopOptions {
  /** Once per frame, also while paused. */
  input?(): void;
  /** As often as the elapsed time calls for, always with the same `seconds`. */
  step?(seconds: number): void;
  /** Once per frame. `blend` is how far the clock is, from 0 to 1, past the last step; `seconds` is scaled. */
  draw?(blend: number, seconds: number): void;
  /** Steps a second. Default 60. */
  stepRate?: number;
  /** A frame that took longer, after a stall or in a hidden tab, counts as only so many milliseconds. Default 100. */
  longestFrameMs?: number;
  /**
   * The same in seconds.
   *
   * @deprecated Use `longestFrameMs` instead.
   */
  longestFrame?: number;
}

/** Sums of frame times fall short of a whole step by rounding alone. */
const EPSILON = 1e-9;
const MAX_TIME_SCALE = 100;

/** A fixed step with interpolated drawing, driven by `requestAnimationFrame` or by hand. */
export class Loop {
  /** The length of a step. */
  readonly stepSeconds: number;
  readonly #stages: LoopOptions;
  readonly #longestFrame: number;
  #timeScale = 1;
  #isPaused = false;
  #accumulator = 0;
  #cancelFrame: (() => void) | undefined;

  constructor(options: LoopOptions = {}) {
    const method = 'new Loop';
    checkOptions(method, options);
    const { input, step, draw, stepRate = 60, longestFrameMs = 100 } = options;
    this.#stages = { input, step, draw };
    for (const [name, stage] of Object.entries(this.#stages)) checkOptionalFunction(method, name, stage);
    checkAmount(method, 'stepRate', stepRate, 1, 1000);
    checkOneName(method, 'longestFrame', options.longestFrame, options.longestFrameMs);
    checkAmount(method, 'longestFrameMs', longestFrameMs, 1, 10_000);
    const { longestFrame = longestFrameMs / 1000 } = options;
    checkAmount(method, 'longestFrame', longestFrame, 0.001, 10);
    this.stepSeconds = 1 / stepRate;
    this.#longestFrame = longestFrame;
  }

  /** How fast game time runs, from 0 to 100. It changes the number of steps, never their length. */
  get timeScale(): number {
    return this.#timeScale;
  }

  set timeScale(scale: number) {
    checkAmount('Loop.timeScale', 'timeScale', scale, 0, MAX_TIME_SCALE);
    this.#timeScale = scale;
  }

  /** While it is, there are no steps, but input and drawing go on. */
  get isPaused(): boolean {
    return this.#isPaused;
  }

  /** Whether it is between `start` and `stop`. */
  get isRunning(): boolean {
    return this.#cancelFrame !== undefined;
  }

  /** Stops the steps. */
  pause(): void {
    this.#isPaused = true;
  }

  /** The time spent paused is not made up. */
  resume(): void {
    this.#isPaused = false;
  }

  /** Runs a frame on each animation frame, or on a timer where there are none. A second call does nothing. */
  start(): void {
    if (this.#cancelFrame) return;
    let last: number | undefined;
    const onFrame = (now: number): void => {
      const elapsed = Math.max(now - (last ?? now), 0) / 1000;
      last = now;
      this.#request(onFrame);
      this.advance(elapsed);
    };
    this.#request(onFrame);
  }

  /** Asks for no more frames. */
  stop(): void {
    this.#cancelFrame?.();
    this.#cancelFrame = undefined;
  }

  /** Runs one frame by hand, as if so many seconds had passed. */
  advance(seconds: number): void {
    checkAmount('Loop.advance', 'seconds', seconds, 0);
    const { input, step, draw } = this.#stages;
    input?.();
    const scaled = this.#isPaused ? 0 : Math.min(seconds, this.#longestFrame) * this.#timeScale;
    this.#accumulator += scaled;
    while (this.#accumulator >= this.stepSeconds - EPSILON && !this.#isPaused) {
      this.#accumulator -= this.stepSeconds;
      step?.(this.stepSeconds);
    }
    draw?.(Math.min(Math.max(this.#accumulator / this.stepSeconds, 0), 1), scaled);
  }

  #request(onFrame: (now: number) => void): void {
    if (typeof requestAnimationFrame === 'function') {
      const request = requestAnimationFrame(onFrame);
      this.#cancelFrame = () => cancelAnimationFrame(request);
    } else {
      const timer = setTimeout(() => onFrame(performance.now()), 1000 * this.stepSeconds);
      this.#cancelFrame = () => clearTimeout(timer);
    }
  }
}
