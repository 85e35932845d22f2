// Keeps an outage of Redis from ending the process. After some ten seconds without a connection, the Redis client rejects
// the commands that it has queued. Colyseus leaves many of those promises unhandled, as when a client leaves a room, and
// Node exits on an unhandled rejection. Colyseus has no hook for this, so the methods are wrapped on the game's own
// presence and driver.

import { colyseus } from './core.ts';

type Method = (...values: unknown[]) => unknown;

const guarded = new WeakSet<object>();

function wrap<Target>(target: Target, name: keyof Target, guard: (result: Promise<unknown>) => Promise<unknown>): void {
  const method = target[name] as Method;
  (target[name] as Method) = (...values) => {
    const result = method.apply(target, values);
    return result instanceof Promise ? guard(result) : result;
  };
}

/** For a call that Colyseus does not await. A caller that does await it still gets the error. */
function markHandled(result: Promise<unknown>): Promise<unknown> {
  result.catch(() => {});
  return result;
}

/** For a call that Colyseus awaits inside a function whose own promise nobody handles. */
function logFailure(result: Promise<unknown>): Promise<unknown> {
  return result.catch((error) => colyseus.logger.error(error));
}

/** Lasts as long as the presence and the driver do, since a closed zone may still have commands queued. */
export function guardAgainstOutages(): void {
  const { presence, driver } = colyseus.matchMaker;
  if (!guarded.has(presence)) {
    for (const name of ['publish', 'unsubscribe', 'hset'] as const) wrap(presence, name, markHandled);
    // The presence keeps the listener, and subscribes for it when Redis is back.
    wrap(presence, 'subscribe', logFailure);
  }
  // A zone's listing is repaired by `OpenRoom.relist`.
  if (!guarded.has(driver)) for (const name of ['update', 'remove'] as const) wrap(driver, name, logFailure);
  guarded.add(presence).add(driver);
}
