import type { Answer, Case, Implementation, Row, Runner } from './row.ts';

/** Enough to show that state carries over from one iteration to the next. */
const CHECKED_ITERATIONS = 2;

/** An implementation that has been started, and whose answers have been checked. */
export interface Entry {
  implementation: Implementation;
  runner: Runner;
  /** How long each checked iteration took, in milliseconds. */
  iterationTimes: number[];
}

/** Starts a case's implementations, throws unless they agree, hands them to `use`, and disposes of them. */
export function withCheckedCase<Result>(row: Row, benchCase: Case, use: (entries: Entry[]) => Result): Result {
  const entries: Entry[] = [];
  try {
    for (const implementation of benchCase.implementations())
      entries.push({ implementation, runner: implementation.start(), iterationTimes: [] });
    const iterations = row.series ?? (row.repeats ? 1 : CHECKED_ITERATIONS);
    for (let iteration = 0; iteration < iterations; iteration++) checkIteration(row, benchCase, entries, iteration);
    return use(entries);
  } finally {
    for (const { runner } of entries) runner.dispose?.();
  }
}

function checkIteration(row: Row, benchCase: Case, entries: Entry[], iteration: number): void {
  let reference =
    iteration === 0 && benchCase.expected ? { name: 'the expected answer', answer: benchCase.expected } : undefined;
  for (const entry of entries) {
    const { runner, implementation } = entry;
    runner.advance?.();
    const began = performance.now();
    const result = runner.run();
    entry.iterationTimes.push(performance.now() - began);
    const answer = runner.answer(result);
    reference ??= { name: implementation.name, answer };
    const difference = describeDifference(answer, reference.answer, row.tolerance ?? 0);
    if (difference) {
      throw new Error(
        `${row.name}, ${benchCase.label}: ${implementation.name} disagrees with ${reference.name}: ${difference}`,
      );
    }
  }
}

/** NaN equals nothing, so it marks a result that is wrong in itself. */
function describeDifference(actual: Answer, expected: Answer, tolerance: number): string | undefined {
  if (actual.length !== expected.length) return `${actual.length} values against ${expected.length}`;
  for (let i = 0; i < actual.length; i++) {
    const agrees = actual[i] === expected[i] || Math.abs(actual[i] / expected[i] - 1) <= tolerance;
    if (!agrees) return `value ${i} is ${actual[i]} against ${expected[i]}`;
  }
  return undefined;
}
