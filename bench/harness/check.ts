import type { Answer, Contestant, Heat, Row, Runner } from './row.ts';

/** Enough to show that state carries over from one lap to the next. */
const CHECKED_LAPS = 2;

export interface Starter {
  contestant: Contestant;
  runner: Runner;
  /** How long each checked lap took, in milliseconds. */
  lapTimes: number[];
}

/** Starts a heat's contestants, throws unless they agree, hands them to `use`, and disposes of them. */
export function withCheckedHeat<Result>(row: Row, heat: Heat, use: (starters: Starter[]) => Result): Result {
  const starters: Starter[] = [];
  try {
    for (const contestant of heat.contestants())
      starters.push({ contestant, runner: contestant.start(), lapTimes: [] });
    const laps = row.series ?? (row.repeats ? 1 : CHECKED_LAPS);
    for (let lap = 0; lap < laps; lap++) checkLap(row, heat, starters, lap);
    return use(starters);
  } finally {
    for (const { runner } of starters) runner.dispose?.();
  }
}

function checkLap(row: Row, heat: Heat, starters: Starter[], lap: number): void {
  let reference = lap === 0 && heat.expected ? { name: 'the expected answer', answer: heat.expected } : undefined;
  for (const starter of starters) {
    const { runner, contestant } = starter;
    runner.advance?.();
    const began = performance.now();
    const result = runner.run();
    starter.lapTimes.push(performance.now() - began);
    const answer = runner.answer(result);
    reference ??= { name: contestant.name, answer };
    const difference = describeDifference(answer, reference.answer, row.tolerance ?? 0);
    if (difference) {
      throw new Error(`${row.name}, ${heat.label}: ${contestant.name} disagrees with ${reference.name}: ${difference}`);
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
