/** A sum of steps may fall short of a due time by rounding alone. */
const EPSILON = 1e-7;

export function hasElapsed(seconds: number, duration: number): boolean {
  return seconds + EPSILON >= duration;
}
