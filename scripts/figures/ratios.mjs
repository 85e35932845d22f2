// Reading a run of the benchmark. A ratio is another's figure divided by ours, so above 1 we are ahead.

/** @typedef {import('../../bench/harness/results.ts').RowResult} Row */
/** @typedef {import('../../bench/harness/results.ts').CaseResult} Case */
/** @typedef {import('../../bench/harness/results.ts').Score} Score */

export const OURS = 'wayfield';
export const BASELINE = 'wayfield, plain call';

/** @param {number} value */
export const round = (value) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

/** @param {Case} benchCase */
export const ourScore = (benchCase) => benchCase.scores.find(({ name }) => name === OURS)?.value ?? Number.NaN;

/**
 * The ratio of the best implementation that `isCounted`, or Infinity if there is none.
 * @param {Case} benchCase
 * @param {(score: Score) => boolean} isCounted
 */
export function bestRatio(benchCase, isCounted) {
  return Math.min(...benchCase.scores.filter(isCounted).map(({ value }) => value / ourScore(benchCase)));
}

/**
 * The geometric mean of `bestRatio` over the cases that have one, or NaN.
 * @param {Row} row
 * @param {(score: Score) => boolean} isCounted
 */
export function meanRatio({ cases }, isCounted) {
  const ratios = cases.map((benchCase) => bestRatio(benchCase, isCounted)).filter(Number.isFinite);
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}
