import { wrongType } from '../../common/check.ts';
import type { Owner } from './owner.ts';

/** A promise, with the means to settle it. */
export interface Wait<Value> {
  readonly promise: Promise<Value>;
  /** Aborts as soon as the promise is settled, in any way. */
  readonly ended: AbortSignal;
  resolve(value: Value): void;
  reject(error: unknown): void;
}

/**
 * Starts a wait that is cancelled by a signal, or when one of its owners drops it. The caller asked for that, so a
 * cancelled wait that nobody awaits is no unhandled rejection.
 */
export function wait<Value>(subject: string, owners: (Owner | undefined)[], signal?: AbortSignal): Wait<Value> {
  const controller = new AbortController();
  const cancelled = (): unknown => signal?.reason ?? new DOMException(`${subject} was cancelled`, 'AbortError');
  let resolve!: (value: Value) => void;
  let reject!: (error: unknown) => void;
  let holds: ((() => void) | undefined)[] = [];
  const promise = new Promise<Value>((...settlers) => {
    const andEnd =
      <Result>(settle: (result: Result) => void) =>
      (result: Result) => {
        settle(result);
        for (const letGo of holds) letGo?.();
        signal?.removeEventListener('abort', cancel);
        controller.abort();
      };
    resolve = andEnd(settlers[0]);
    reject = andEnd(settlers[1]);
  });
  const cancel = (): void => {
    promise.catch(() => {});
    reject(cancelled());
  };
  holds = owners.map((owner) => owner?.hold(cancel));
  signal?.addEventListener('abort', cancel);
  if (signal?.aborted) cancel();
  return { promise, ended: controller.signal, resolve, reject };
}

export function checkSignal(method: string, signal: AbortSignal | undefined): void {
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw wrongType(method, 'signal', 'an AbortSignal', signal);
  }
}
