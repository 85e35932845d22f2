import { withCheckedHeat } from './check.ts';
import type { HeatResult } from './results.ts';
import type { Heat, Row } from './row.ts';

export const REPLAYS = 3;

/**
 * Times each lap of a series, and returns the median lap and the worst. The series is replayed from the start, and a
 * lap counts with its least time, so that the worst is the one with the most work and not a hiccup of the machine.
 */
export function timeSeries(row: Row, heat: Heat, replays: number): HeatResult[] {
  const runs = Array.from({ length: replays }, () => withCheckedHeat(row, heat, (starters) => starters));
  const lanes = runs[0].map(({ contestant: { name, role }, lapTimes }, lane) => {
    const least = lapTimes.map((_, lap) => Math.min(...runs.map((starters) => starters[lane].lapTimes[lap])));
    return { name, role, sorted: least.sort((a, b) => a - b) };
  });
  return Object.entries({ median: 0.5, worst: 1 }).map(([title, share]) => ({
    label: `${heat.label}, ${title}`,
    scores: lanes.map(({ name, role, sorted }) => ({
      name,
      role,
      value: sorted[Math.round(share * (sorted.length - 1))] / heat.units,
    })),
  }));
}
