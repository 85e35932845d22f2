import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { memoryUsage } from 'wayfield';
import { effort } from '../test/support/property.ts';

export const ITERATIONS = 10;
/** By then, compiled code and reused buffers have reached their size. */
const WARM_UP_ITERATIONS = 4;

const KB = 1024;

/**
 * How much each may grow after the warm-up. A kernel's memory is its peak, which rises if later iterations are harder.
 */
const SLACK = { heap: 1024 * KB, buffers: 256 * KB, wasm: 0, handles: 0 };

type Usage = typeof SLACK;

/** One iteration's share of a whole run's work. */
export const perIteration = (total: number) => Math.ceil((total * effort) / ITERATIONS);

async function measure(): Promise<Usage> {
  // Finalizers and closing sockets need turns of the event loop, and what they let go needs another collection.
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await sleep(20);
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return {
    heap: heapUsed,
    buffers: arrayBuffers,
    wasm: Object.values(memoryUsage()).reduce((sum, bytes) => sum + bytes),
    handles: process.getActiveResourcesInfo().length,
  };
}

/** Runs the iterations, prints what they used, and fails if the last ones hold more than the first. */
export async function expectFlatMemory(
  iteration: (index: number) => unknown,
  summary: () => string,
  slack: Partial<Usage> = {},
): Promise<void> {
  const usages: Usage[] = [];
  for (let index = 0; index < ITERATIONS; index++) {
    await iteration(index);
    usages.push(await measure());
  }
  const growths = Object.entries({ ...SLACK, ...slack }).map(([name, allowed]) => {
    const amounts = usages.map((usage) => usage[name]);
    const early = Math.max(...amounts.slice(0, WARM_UP_ITERATIONS));
    // A leak shows in both of the last two iterations, and a passing timer or buffer in only one.
    const late = Math.min(...amounts.slice(-2));
    expect.soft(late - early, `growth of ${name}, by iteration: ${amounts.join(', ')}`).toBeLessThanOrEqual(allowed);
    const show = (amount: number) => (name === 'handles' ? amount : `${Math.round(amount / KB)} kB`);
    return `${name} ${show(early)} → ${show(late)}`;
  });
  console.log(`${summary()}\n  ${growths.join(', ')}`);
}
