/** How long to measure. Times are in milliseconds. */
export interface Timing {
  warmUp: number;
  rounds: number;
  /** The least time of a sample. In each round, every implementation gives one sample. */
  minSample: number;
  /** The iterations of a sample, as far as they fit into `maxSample`, so that periodic work shows in the mean. */
  iterations: number;
  maxSample: number;
}

/** The lesser of the two in every respect. */
export function limitTiming(timing: Timing, limit: Partial<Timing> = {}): Timing {
  const limited = { ...timing };
  for (const key of Object.keys(limit) as (keyof Timing)[])
    limited[key] = Math.min(timing[key], limit[key] ?? timing[key]);
  return limited;
}
