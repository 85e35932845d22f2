/** How long to measure. Times are in milliseconds. */
export interface Pace {
  warmUp: number;
  rounds: number;
  /** The least time of one contestant's turn in a round. */
  turn: number;
  /** The laps of a turn, as far as they fit into `longTurn`, so that periodic work shows in the mean. */
  laps: number;
  longTurn: number;
}

/** The lesser of the two in every respect. */
export function limitPace(pace: Pace, limit: Partial<Pace> = {}): Pace {
  const limited = { ...pace };
  for (const key of Object.keys(limit) as (keyof Pace)[]) limited[key] = Math.min(pace[key], limit[key] ?? pace[key]);
  return limited;
}
