import { timerDelay } from './limits.ts';

/** Pings a peer at an interval until `stop`, and gives it up if nothing at all comes from it between two pings. */
export class Heartbeat {
  readonly #intervalMs: number;
  readonly #ping: () => void;
  readonly #onDead: () => void;
  #isHeard = true;
  #isPongDue = false;
  #timer: NodeJS.Timeout | undefined;
  #pendingBeat: NodeJS.Immediate | undefined;

  constructor(intervalMs: number, ping: () => void, onDead: () => void) {
    this.#intervalMs = intervalMs;
    this.#ping = ping;
    this.#onDead = onDead;
    if (intervalMs < Infinity) this.#wait();
  }

  /** Any bytes are a sign of life, since a pong may be queued behind a long upload. */
  hear(): void {
    this.#isHeard = true;
  }

  /** Returns whether the pong was asked for. */
  takePong(): boolean {
    const wasDue = this.#isPongDue;
    this.#isPongDue = false;
    return wasDue;
  }

  stop(): void {
    clearTimeout(this.#timer);
    clearImmediate(this.#pendingBeat);
  }

  #wait(): void {
    // After a stall of this process, timers run before sockets are read. An immediate runs after.
    this.#timer = setTimeout(() => {
      this.#pendingBeat = setImmediate(() => this.#beat());
    }, timerDelay(this.#intervalMs));
  }

  #beat(): void {
    if (!this.#isHeard) {
      this.#onDead();
      return;
    }
    this.#isHeard = false;
    this.#isPongDue = true;
    this.#wait();
    this.#ping();
  }
}
