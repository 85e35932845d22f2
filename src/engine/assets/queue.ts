/** On whose behalf a request runs. Its priority may rise while the request waits. */
export interface Requester {
  readonly priority: number;
  readonly signal: AbortSignal;
}

/** The delay before a retry doubles no further. */
export const MAX_RETRY_DELAY_MS = 3_600_000;

/** A failure that would only come again. */
export class PermanentError extends Error {}

/**
 * Runs requests by priority, a few at a time, and retries those that fail. Only a request holds a slot, and not the
 * loader that made it, so a loader that waits for another asset cannot block the queue.
 */
export class RequestQueue {
  readonly #waiting = new Set<{ requester: Requester; start(): void }>();
  readonly #retries: number;
  readonly #retryDelayMs: number;
  #freeSlots: number;

  constructor(concurrency: number, retries: number, retryDelayMs: number) {
    this.#freeSlots = concurrency;
    this.#retries = retries;
    this.#retryDelayMs = retryDelayMs;
  }

  /** Rejects, and gives up its slot, as soon as the signal aborts, whether or not the request heeds it. */
  run<Result>(requester: Requester, request: () => Promise<Result>): Promise<Result> {
    const { signal } = requester;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      let failures = 0;
      let isRunning = false;
      let timer: ReturnType<typeof setTimeout> | undefined;
      const freeSlot = (): void => {
        if (isRunning) this.#freeSlots++;
        isRunning = false;
        this.#startJobsSoon();
      };
      const enqueue = (): void => {
        this.#waiting.add(job);
        this.#startJobsSoon();
      };
      const abort = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(job);
        freeSlot();
        reject(signal.reason);
      };
      const start = async (): Promise<void> => {
        isRunning = true;
        try {
          resolve(await request());
        } catch (error) {
          if (!signal.aborted && !(error instanceof PermanentError) && failures < this.#retries) {
            timer = setTimeout(enqueue, Math.min(this.#retryDelayMs * 2 ** failures++, MAX_RETRY_DELAY_MS));
            return;
          }
          reject(error);
        } finally {
          freeSlot();
        }
        signal.removeEventListener('abort', abort);
      };
      const job = { requester, start };
      signal.addEventListener('abort', abort);
      enqueue();
    });
  }

  /** Waits for the caller's other loads, so that the first of a batch does not start ahead of a higher priority. */
  #startJobsSoon(): void {
    queueMicrotask(() => {
      while (this.#freeSlots > 0 && this.#waiting.size > 0) {
        const next = [...this.#waiting].reduce((best, job) =>
          job.requester.priority > best.requester.priority ? job : best,
        );
        this.#waiting.delete(next);
        this.#freeSlots--;
        next.start();
      }
    });
  }
}
