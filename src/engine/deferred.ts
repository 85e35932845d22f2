import { wrongType } from '../../common/check.ts';
import type { Owner } from './owner.ts';

/** A promise, with the means to settle it. */
export interface Deferred<Value> {
  readonly promise: Promise<Value>;
  /** Aborts as soon as the promise is settled, in any way. */
  readonly ended: AbortSignal;
  resolve(value: Value): void;
  reject(error: unknown): void;
}

/**
 * Makes a promise that is cancelled by a signal, or when one of its owners drops it. The caller asked for that, so a
 * cancelled promise that nobody awaits is no unhandled rejection.
 */
export function defer<Value>(subject: string, owners: (Owner | undefined)[], signal?: AbortSignal): Deferred<Value> {
  const controller = new AbortController();
  const cancelled = (): unknown => signal?.reason ?? new DOMException(`${subject} was cancelled`, 'AbortError');
  let resolve!: (value: Value) => void;
  let reject!: (error: unknown) => void;
  let unregisterCalls: ((() => void) | undefined)[] = [];
  const promise = new Promise<Value>((...settlers) => {
    const andEnd =
      <Result>(settle: (result: Result) => void) =>
      (result: Result) => {
        settle(result);
        for (const unregister of unregisterCalls) unregister?.();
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
  unregisterCalls = owners.map((owner) => owner?.hold(cancel));
  signal?.addEventListener('abort', cancel);
  if (signal?.aborted) cancel();
  return { promise, ended: controller.signal, resolve, reject };
}

export function checkSignal(method: string, signal: AbortSignal | undefined): void {
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw wrongType(method, 'signal', 'an AbortSignal', signal);
  }
}
