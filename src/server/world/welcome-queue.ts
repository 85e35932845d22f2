// Who is sent a whole view, and when. Any client can ask for one by reconnecting, so their bytes are bounded for each
// player and for the world. Each limit is a token bucket, kept as the tick at which all so far is paid for.

import type { Viewer } from './viewer.ts';

const PLAYER_BYTES_PER_SECOND = 262_144;
const WORLD_BYTES_PER_SECOND = 16_777_216;
const BURST_SECONDS = 4;
/** However large a player's view is, it can have one this often. */
const MAX_WAIT_SECONDS = 2;

export class WelcomeQueue {
  readonly #tickRate: number;
  /** First come, first served. */
  readonly #waiting = new Set<Viewer>();
  #paidAt = 0;

  constructor(tickRate: number) {
    this.#tickRate = tickRate;
  }

  /** One that is already waiting keeps its place. */
  add(viewer: Viewer): void {
    this.#waiting.add(viewer);
  }

  delete(viewer: Viewer): void {
    this.#waiting.delete(viewer);
  }

  /** Calls `welcome` for each whose turn has come. That returns the bytes that the viewer is to be sent. */
  serve(tick: number, welcome: (viewer: Viewer) => number): void {
    const horizon = tick + BURST_SECONDS * this.#tickRate;
    for (const viewer of this.#waiting) {
      if (this.#paidAt > horizon) return;
      if (viewer.welcomesPaidAt > horizon) continue;
      this.#waiting.delete(viewer);
      if (!viewer.channel) continue;
      const bytes = welcome(viewer);
      const seconds = Math.min(bytes / PLAYER_BYTES_PER_SECOND, MAX_WAIT_SECONDS);
      viewer.welcomesPaidAt = Math.max(viewer.welcomesPaidAt, tick) + seconds * this.#tickRate;
      this.#paidAt = Math.max(this.#paidAt, tick) + (bytes / WORLD_BYTES_PER_SECOND) * this.#tickRate;
    }
  }
}
