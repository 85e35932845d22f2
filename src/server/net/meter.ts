import { type Limits, timerDelay } from './limits.ts';

/** A stalled network or server delivers several seconds of honest traffic at once. */
const BURST_SECONDS = 4;

/** It starts full. */
class TokenBucket {
  readonly #perMillisecond: number;
  readonly #capacity: number;
  #left: number;
  #refilledAt = performance.now();

  constructor(perSecond: number, extraCapacity: number) {
    this.#perMillisecond = perSecond / 1000;
    this.#left = this.#capacity = perSecond * BURST_SECONDS + extraCapacity;
  }

  /** Returns false if the amount overdraws it. */
  spend(amount: number): boolean {
    if (this.#capacity === Infinity) return true;
    const now = performance.now();
    this.#left = Math.min(this.#capacity, this.#left + (now - this.#refilledAt) * this.#perMillisecond) - amount;
    this.#refilledAt = now;
    return this.#left >= 0;
  }
}

/** Holds one client to the limits on its rates and its silence, from now until `stop`. */
export class Meter {
  readonly #idleTimeoutMs: number;
  readonly #onExcess: (reason: 'rate-exceeded' | 'idle') => void;
  readonly #messages: TokenBucket;
  readonly #bytes: TokenBucket;
  #lastFrameAt = performance.now();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(limits: Limits, headerBytes: number, onExcess: (reason: 'rate-exceeded' | 'idle') => void) {
    const largestFrame = limits.maxBodyBytes === Infinity ? 0 : headerBytes + limits.maxBodyBytes;
    this.#idleTimeoutMs = limits.idleTimeoutMs;
    this.#onExcess = onExcess;
    this.#messages = new TokenBucket(limits.maxMessagesPerSecond, 0);
    this.#bytes = new TokenBucket(limits.maxBytesPerSecond, largestFrame);
    this.#awaitIdle(limits.idleTimeoutMs);
  }

  countBytes(count: number): void {
    if (!this.#bytes.spend(count)) this.#onExcess('rate-exceeded');
  }

  /** Counts a message that is no sign of life, such as a ping that a browser answers by itself. */
  countMessage(): void {
    if (!this.#messages.spend(1)) this.#onExcess('rate-exceeded');
  }

  countFrame(): void {
    this.#lastFrameAt = performance.now();
    this.countMessage();
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  /** Looks again when the limit could first be passed, which is cheaper than resetting a timer for every frame. */
  #awaitIdle(milliseconds: number): void {
    this.#timer = setTimeout(() => {
      const left = this.#lastFrameAt + this.#idleTimeoutMs - performance.now();
      if (left > 0) this.#awaitIdle(left);
      else this.#onExcess('idle');
    }, timerDelay(milliseconds));
  }
}
