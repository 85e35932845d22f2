/**
 * Tells a client that does not read from one that was sent something large. No socket takes a large frame at once,
 * however fast its peer reads, so neither the frame being sent nor the largest one that waits counts toward the limit.
 */
export class BacklogLimit {
  readonly #maxBytes: number;
  /** Since the queue was last empty. */
  #largestFrame = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /** Whether a frame may join a queue that holds `unsentBytes`. */
  admits(frameBytes: number, unsentBytes: number): boolean {
    const exempt = unsentBytes === 0 ? 0 : this.#largestFrame;
    this.#largestFrame = Math.max(exempt, frameBytes);
    return unsentBytes - exempt <= this.#maxBytes;
  }
}
