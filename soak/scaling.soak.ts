// Each operation at the usual size and at ten times that.

import { createRequire } from 'node:module';
import { expect, it } from 'vitest';
import { effort } from '../test/support/property.ts';
import { type Wayfield, WORKLOADS, type Workload } from './workloads.ts';

/** A larger world misses the caches more often. A step up in complexity would cost ten times. */
const TIME_ALLOWANCE = 6;
/** Buffers double, so one size may have just grown and the other be about to. */
const MAX_MEMORY_GROWTH = 20;
const SAMPLE_MS = 30;
/** The first sample also pays for compiling and for growing memory, so it is never the only one. */
const MIN_SAMPLES = 2;
const MAX_SAMPLES = 5;
/** An operation that has taken this long gets no more than `MIN_SAMPLES`. */
const ENOUGH_MS = 2000;

const require = createRequire(import.meta.url);

/** With kernels of its own, since memory is never given back. */
function freshWayfield(): Wayfield {
  for (const file of Object.keys(require.cache)) if (/[\\/]dist[\\/]cjs[\\/]/.test(file)) delete require.cache[file];
  return require('wayfield');
}

/** Unlike the clock, it does not count the time that other programs take. */
function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The mean time of a run, over at least `SAMPLE_MS`. */
function sample(run: () => unknown): number {
  const start = processorMs();
  let runs = 0;
  for (; processorMs() - start < SAMPLE_MS; runs++) run();
  return (processorMs() - start) / runs;
}

/**
 * How many times longer `large` takes than `small`. Each counts with its best sample, since noise only adds, and the two
 * take turns, so that a busy spell of the machine slows both.
 */
function timeRatio(small: () => unknown, large: () => unknown): number {
  const start = processorMs();
  let [smallMs, largeMs] = [Infinity, Infinity];
  for (let count = 1; count <= MAX_SAMPLES; count++) {
    smallMs = Math.min(smallMs, sample(small));
    largeMs = Math.min(largeMs, sample(large));
    if (count >= MIN_SAMPLES && processorMs() - start > ENOUGH_MS) break;
  }
  return largeMs / smallMs;
}

function setUp({ build }: Workload, size: number) {
  const wayfield = freshWayfield();
  return {
    operations: build(wayfield, size),
    bytes: () => Object.values(wayfield.memoryUsage()).reduce((sum, bytes) => sum + bytes),
  };
}

it.each(Object.entries(WORKLOADS))('%s', (title, workload) => {
  // Much smaller worlds are mostly edge, and so do not scale as large ones do.
  const size = Math.round(workload.usualSize * Math.min(Math.max(effort, 0.1), 1));
  const [usual, tenfold] = [setUp(workload, size), setUp(workload, 10 * size)];
  globalThis.gc();
  const lines = Object.entries(usual.operations).map(([name, [growth, run]]) => {
    const [, runTenfold] = tenfold.operations[name];
    const time = timeRatio(run, runTenfold);
    const memory = usual.bytes() && tenfold.bytes() / usual.bytes();
    expect.soft(time, `growth of the time of ${name}`).toBeLessThanOrEqual(growth * TIME_ALLOWANCE);
    expect.soft(memory, `growth of memory after ${name}`).toBeLessThanOrEqual(MAX_MEMORY_GROWTH);
    const times = (ratio: number) => `×${ratio.toFixed(1)}`.padEnd(7);
    return `  ${name.padEnd(28)}work ${times(growth)}time ${times(time)}${memory ? `memory ${times(memory)}` : ''}`;
  });
  console.log([`${title}, from ${size.toLocaleString('en')} to ten times that`, ...lines].join('\n'));
});

it.skipIf(effort < 1)('a tree holds 2²⁴ items, and rejects one more', () => {
  const tree = new (freshWayfield().Quadtree)();
  const ids = new Uint32Array(2 ** 16);
  const boxes = new Float64Array(4 * ids.length);
  for (let row = 0; row < 2 ** 8; row++) {
    for (let x = 0; x < ids.length; x++) {
      ids[x] = row * ids.length + x;
      boxes.fill(x, 4 * x, 4 * x + 4);
      boxes[4 * x + 1] = boxes[4 * x + 3] = row;
    }
    tree.setMany(ids, boxes);
  }
  const message = 'a tree holds at most 16777216 items, the limit';
  expect(() => tree.set(2 ** 24, -1, -1)).toThrow(`Quadtree.set: ${message}`);
  expect(() => tree.setMany([0, 2 ** 24], Array(8).fill(-1))).toThrow(`Quadtree.setMany: ${message}`);
  expect([tree.size, tree.search(-1, -1, 0, 0)]).toEqual([2 ** 24, [0]]);
});
