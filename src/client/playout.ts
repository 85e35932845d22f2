// How far in the past the view is drawn. A route is known ahead, so a late batch does it no harm. An entity that is
// steered or moved directly needs each batch in time, or it stutters. So the delay grows to what those batches need.

/** A batch that is later than this is a stall, which no delay should hide. */
const MAX_DELAY_MS = 250;
const MARGIN_MS = 15;
/** The need that a late batch has shown is forgotten by so many milliseconds in each. */
const DECAY = 0.01;
/** The view runs this much slow or fast while the delay changes. */
const SLEW = 0.05;

export class PlayoutDelay {
  readonly #least: number;
  #needed = 0;
  #delay: number;
  #adjustedAt = 0;

  constructor(least: number) {
    this.#least = this.#delay = least;
  }

  /** Takes note that a batch with a direct move came so many milliseconds later than the quickest would have. */
  observe(lateness: number, now: number): void {
    this.at(now);
    if (lateness + MARGIN_MS <= MAX_DELAY_MS) this.#needed = Math.max(this.#needed, lateness + MARGIN_MS);
  }

  /** In milliseconds. */
  at(now: number): number {
    const elapsed = Math.max(now - this.#adjustedAt, 0);
    const most = SLEW * elapsed;
    this.#adjustedAt = now;
    this.#needed = Math.max(this.#needed - DECAY * elapsed, this.#least);
    this.#delay += Math.min(Math.max(this.#needed - this.#delay, -most), most);
    return this.#delay;
  }
}
