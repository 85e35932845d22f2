import { Bench, type BenchOptions } from 'tinybench';
import { type Entry, withCheckedCase } from './check.ts';
import type { Score } from './results.ts';
import type { Case, Row, Runner } from './row.ts';
import { limitTiming, type Timing } from './timing.ts';

/** A slow implementation skips the later rounds once it has run for this long. */
const ENOUGH_LONG_SAMPLES = 8;

export const FULL_TIMING: Timing = { warmUp: 60, rounds: 10, minSample: 30, iterations: 8, maxSample: 150 };
/** For short iterations, and where someone is waiting. */
export const SHORT_TIMING: Timing = { warmUp: 40, rounds: 2, minSample: 20, iterations: 6, maxSample: 60 };
export const QUICK_TIMING: Timing = { warmUp: 0, rounds: 1, minSample: 0, iterations: 1, maxSample: 0 };

/** Checks that a case's implementations agree, then times them in turns. A score is the mean milliseconds per unit. */
export function timeCase(row: Row, benchCase: Case, fullTiming: Timing): Score[] {
  const timing = limitTiming(fullTiming, row.timingLimit);
  return withCheckedCase(row, benchCase, (entries) => {
    globalThis.gc?.();
    const timed = entries.map((entry) => ({ ...entry, iterationTime: warmUp(entry, timing), time: 0, iterations: 0 }));
    for (let round = 0; round < timing.rounds; round++) {
      // The order flips, so that nobody always follows the same implementation.
      for (const entry of round % 2 ? [...timed].reverse() : timed) {
        const hasRunLongEnough = round >= 2 && entry.time > ENOUGH_LONG_SAMPLES * timing.maxSample;
        if (hasRunLongEnough) continue;
        // Otherwise a quick implementation's sample would go on the garbage and the cold caches that the last one left.
        if (entry.iterationTime < timing.minSample)
          runIterations(entry.runner, { time: timing.minSample, iterations: 1 });
        const sample = runIterations(entry.runner, {
          time: timing.minSample,
          iterations: iterationsThatFit(entry.iterationTime, timing),
        });
        entry.time += sample.time;
        entry.iterations += sample.iterations;
      }
    }
    return timed.map(({ implementation: { name, role }, time, iterations }) => ({
      name,
      role,
      value: time / iterations / benchCase.units,
    }));
  });
}

/**
 * Returns the time of a warm iteration. V8 optimises WebAssembly in the background and switches over only at the next
 * call, so a kernel needs several iterations however long one takes. JavaScript switches inside a loop, so a slow
 * checked iteration has warmed it already.
 */
function warmUp({ implementation, runner, iterationTimes }: Entry, timing: Timing): number {
  const iterationTime = iterationTimes[iterationTimes.length - 1];
  const ours = implementation.role === 'ours';
  if (!ours && iterationTime > timing.warmUp) return iterationTime;
  const { time, iterations } = runIterations(runner, {
    time: timing.warmUp,
    iterations: ours ? Math.ceil(timing.iterations / 2) : 1,
  });
  return time / iterations;
}

function iterationsThatFit(iterationTime: number, timing: Timing): number {
  return Math.max(1, Math.min(timing.iterations, Math.floor(timing.maxSample / iterationTime) || 0));
}

function runIterations(
  runner: Runner,
  length: Pick<BenchOptions, 'time' | 'iterations'>,
): { time: number; iterations: number } {
  const bench = new Bench({ ...length, warmup: false, throws: true });
  bench.add('iteration', () => runner.run(), { async: false, beforeEach: () => runner.advance?.() });
  const [{ result, runs }] = bench.runSync();
  if (result.state !== 'completed') throw new Error(`a sample ended as "${result.state}"`);
  return { time: result.totalTime, iterations: runs };
}
