// Reading a run of the benchmark. A ratio is another's figure divided by ours, so above 1 we are ahead.

/** @typedef {import('../../bench/harness/results.ts').RowResult} Row */
/** @typedef {import('../../bench/harness/results.ts').HeatResult} Heat */
/** @typedef {import('../../bench/harness/results.ts').Score} Score */

export const OURS = 'wayfield';
export const BASELINE = 'wayfield, plain call';

/** @param {number} value */
export const round = (value) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

/** @param {Heat} heat */
export const ourScore = (heat) => heat.scores.find(({ name }) => name === OURS)?.value ?? Number.NaN;

/**
 * The ratio of the best contestant that `isCounted`, or Infinity if there is none.
 * @param {Heat} heat
 * @param {(score: Score) => boolean} isCounted
 */
export function bestRatio(heat, isCounted) {
  return Math.min(...heat.scores.filter(isCounted).map(({ value }) => value / ourScore(heat)));
}

/**
 * The geometric mean of `bestRatio` over the heats that have one, or NaN.
 * @param {Row} row
 * @param {(score: Score) => boolean} isCounted
 */
export function meanRatio({ heats }, isCounted) {
  const ratios = heats.map((heat) => bestRatio(heat, isCounted)).filter(Number.isFinite);
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}
