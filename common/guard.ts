export type Report = (error: unknown) => void;

export function isPromiseLike(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

/** Runs the game's own code, and reports what it throws or, if it is asynchronous, rejects with. */
export function guard(report: Report, call: () => unknown): void {
  try {
    const result = call();
    if (isPromiseLike(result)) result.then(undefined, report);
  } catch (error) {
    report(error);
  }
}
