import { withCheckedCase } from './check.ts';
import type { CaseResult } from './results.ts';
import type { Case, Row } from './row.ts';

export const REPLAYS = 3;

/**
 * Times each iteration of a series, and returns the median iteration and the worst. The series is replayed from the
 * start, and an iteration counts with its least time, so that the worst is the one with the most work and not a hiccup
 * of the machine.
 */
export function timeSeries(row: Row, benchCase: Case, replays: number): CaseResult[] {
  const runs = Array.from({ length: replays }, () => withCheckedCase(row, benchCase, (entries) => entries));
  const timed = runs[0].map(({ implementation: { name, role }, iterationTimes }, index) => {
    const least = iterationTimes.map((_, iteration) =>
      Math.min(...runs.map((entries) => entries[index].iterationTimes[iteration])),
    );
    return { name, role, sorted: least.sort((a, b) => a - b) };
  });
  return Object.entries({ median: 0.5, worst: 1 }).map(([title, share]) => ({
    label: `${benchCase.label}, ${title}`,
    scores: timed.map(({ name, role, sorted }) => ({
      name,
      role,
      value: sorted[Math.round(share * (sorted.length - 1))] / benchCase.units,
    })),
  }));
}
