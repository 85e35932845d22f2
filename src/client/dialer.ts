// Keeps one link open: it notices a silent one, and tries again with growing pauses.

import type { ClientLink, Transport } from './transport.ts';

/** When to try again after a lost connection. */
export interface RetryOptions {
  /** The pause doubles from this with each failure. The first try is at once. Default 250. */
  minDelayMs?: number;
  /**
   * The older name of `minDelayMs`. Giving both throws.
   *
   * @deprecated Use `minDelayMs`.
   */
  minDelay?: number;
  /** The longest pause. Default 5,000. */
  maxDelayMs?: number;
  /**
   * The older name of `maxDelayMs`. Giving both throws.
   *
   * @deprecated Use `maxDelayMs`.
   */
  maxDelay?: number;
}

export type Backoff = Required<Pick<RetryOptions, 'minDelayMs' | 'maxDelayMs'>>;

export interface DialerHost {
  opened(): void;
  receive(bytes: Uint8Array): void;
  /** The link is gone, or never opened. No other is tried until `retry`. */
  lost(reason: string): void;
}

/** A link must last this long before its loss is again answered at once, or a server that drops it would be hammered. */
const STEADY_MS = 1000;

export class Dialer {
  readonly #transport: Transport;
  readonly #timeoutMs: number;
  readonly #host: DialerHost;
  #link: ClientLink | undefined;
  /** Counts the attempts, so that an abandoned one is recognised when it reports. */
  #attempt = 0;
  #failures = 0;
  #openedAt = 0;
  #heardAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(transport: Transport, timeoutMs: number, host: DialerHost) {
    this.#transport = transport;
    this.#timeoutMs = timeoutMs;
    this.#host = host;
  }

  async dial(): Promise<void> {
    const attempt = ++this.#attempt;
    const isCurrent = (): boolean => attempt === this.#attempt;
    this.#openedAt = Infinity;
    this.#heardAt = performance.now();
    this.#watch();
    try {
      const link = await this.#transport({
        receive: (bytes) => {
          if (!isCurrent()) return;
          this.#heardAt = performance.now();
          this.#host.receive(bytes);
        },
        closed: (reason = 'the connection closed', isTransfer) => {
          if (!isCurrent()) return;
          if (isTransfer === true) this.#failures = 0;
          this.drop(reason);
        },
      });
      if (!isCurrent()) return link.close();
      this.#link = link;
      this.#openedAt = performance.now();
      this.#host.opened();
    } catch (error) {
      if (isCurrent()) this.drop(error instanceof Error ? error.message : String(error));
    }
  }

  /** Pauses are spread at random, so that a server's clients do not all come back at once. */
  retry({ minDelayMs, maxDelayMs }: Backoff): void {
    if (performance.now() - this.#openedAt >= STEADY_MS) this.#failures = 0;
    const pause = this.#failures === 0 ? 0 : Math.min(minDelayMs * 2 ** Math.min(this.#failures - 1, 30), maxDelayMs);
    this.#failures++;
    this.#timer = setTimeout(() => this.dial(), pause * (1 - Math.random() / 2));
  }

  /** Returns false if there is no link, or it failed. */
  send(bytes: Uint8Array): boolean {
    try {
      this.#link?.send(bytes);
    } catch (error) {
      this.drop(String(error));
    }
    return this.#link !== undefined;
  }

  drop(reason: string): void {
    this.hangUp();
    this.#host.lost(reason);
  }

  hangUp(): void {
    const link = this.#link;
    this.#attempt++;
    this.#link = undefined;
    clearTimeout(this.#timer);
    link?.close();
  }

  #watch(): void {
    const rest = this.#heardAt + this.#timeoutMs - performance.now();
    if (rest <= 0) this.drop(`the server was silent for ${this.#timeoutMs} ms`);
    else if (rest < Infinity) this.#timer = setTimeout(() => this.#watch(), Math.min(rest, 2 ** 30));
  }
}
