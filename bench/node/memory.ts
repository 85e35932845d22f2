import { once } from 'node:events';
import { parentPort, Worker } from 'node:worker_threads';
import { type KernelName, memoryUsage } from 'wayfield';
import type { Score } from '../harness/results.ts';
import type { Implementation, Runner } from '../harness/row.ts';
import { SUITES } from '../suites.ts';
import { loadSettings } from './settings.ts';

/** Copies are built until they hold this many items or tiles, so that the steps in which memory grows average out. */
const OUR_UNITS = 2_000_000;
const JS_UNITS = 100_000;
const MOST_COPIES = 256;

/** Names a case in a way that can be sent to a worker. */
export interface MemoryRequest {
  kernel: KernelName;
  row: string;
  benchCase: string;
  quick: boolean;
}

/**
 * Measures bytes per unit. Linear memory never shrinks and reuses what was freed, so each case gets a fresh worker,
 * which runs `entry` and must call `serveMemoryRequest`.
 */
export async function measureMemory(entry: URL, request: MemoryRequest): Promise<Score[]> {
  const [scores] = await once(new Worker(entry, { workerData: request }), 'message');
  return scores;
}

export function serveMemoryRequest({ kernel, row, benchCase: label, quick }: MemoryRequest): void {
  const rows = SUITES[kernel].rows(loadSettings(quick));
  const benchCase = rows.find(({ name }) => name === row)?.cases.find((candidate) => candidate.label === label);
  if (!benchCase) throw new Error(`no case "${label}" in row "${row}"`);
  // Everything stays alive to the end, so that no implementation moves into memory that another has freed.
  const alive: Runner[] = [];
  const build = (implementation: Implementation): void => {
    const runner = implementation.start();
    runner.advance?.();
    runner.run();
    alive.push(runner);
  };
  const scores = benchCase.implementations().map((implementation): Score => {
    const { name, role } = implementation;
    const bytesInUse = role === 'ours' ? () => memoryUsage()[kernel] : heapInUse;
    const copies = Math.min(Math.ceil((role === 'ours' ? OUR_UNITS : JS_UNITS) / benchCase.units), MOST_COPIES);
    // The first copy pays for what all share, such as search scratch and compiled code.
    build(implementation);
    const before = bytesInUse();
    for (let copy = 0; copy < copies; copy++) build(implementation);
    return { name, role, value: (bytesInUse() - before) / copies / benchCase.units };
  });
  for (const runner of alive) runner.dispose?.();
  parentPort?.postMessage(scores);
}

function heapInUse(): number {
  const { gc } = globalThis;
  if (!gc) throw new Error('measuring memory needs node --expose-gc');
  // Array buffers are freed in the background, and the next collection waits for that.
  gc();
  gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
