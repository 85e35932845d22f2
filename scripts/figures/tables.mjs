// The tables of docs/benchmarks.md.

import { BASELINE, bestRatio, meanRatio, OURS, ourScore, round } from './ratios.mjs';

/** @typedef {import('./ratios.mjs').Row} Row */
/** @typedef {import('../../bench/harness/targets.ts').TargetResult & { part: string }} TargetResult */

/** A lead of less than this is not worth a kernel. */
const AS_GOOD = 1.1;

/** @param {string[][]} rows The first is the header. */
function table([header, ...rows]) {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/**
 * @param {number} value
 * @param {Row['unit']} unit
 */
function figure(value, unit) {
  if (unit === 'ticks') return `${value} ticks`;
  if (unit === 's' || unit === '%') return `${round(value)} ${unit}`;
  if (unit === 'bytes') return value >= 1e6 ? `${round(value / 1e6)} MB` : `${round(value)} B`;
  return value >= 1 ? `${round(value)} ms` : `${round(value * 1e3)} µs`;
}

/** @param {import('./ratios.mjs').Score} score */
const isOther = ({ role }) => role !== 'ours';

/** @param {TargetResult | undefined} result */
function measurement(result) {
  if (!result || result.status === 'not run') return '';
  const value = `${round(result.measured)}${result.unit}`;
  return result.status === 'missed' ? `**${value}, missed**` : value;
}

/** @param {TargetResult[]} results */
export function targetTable(results) {
  const inBrowser = results.filter(({ part }) => part === 'browser');
  const rows = results
    .filter(({ part }) => part !== 'browser')
    .map((result) => {
      const { part, name, bound, goal, unit } = result;
      const cells = part === 'engine' ? [undefined, result] : [result, inBrowser.find((other) => other.name === name)];
      return [`${part}: ${name}`, `${bound} ${goal}${unit}`, ...cells.map(measurement)];
    });
  return table([['', 'Target', 'Node', 'Chromium'], ...rows]);
}

/** @param {[string, Row[]][]} parts */
export function lossTable(parts) {
  const losses = parts.flatMap(([part, rows]) =>
    rows.flatMap(({ name, cases }) => {
      const lost = cases.flatMap((benchCase) => {
        const [winner] = benchCase.scores.filter(isOther).sort((a, b) => a.value - b.value);
        const ratio = bestRatio(benchCase, isOther);
        return ratio < 1 ? `${benchCase.label}: ${winner.name} ${round(ratio)}×` : [];
      });
      return lost.length > 0 ? [[`${part}: ${name}`, lost.join('<br>')]] : [];
    }),
  );
  return table([['Workload', 'Who needs less, as a multiple of ours'], ...losses]);
}

/**
 * @param {string[]} some
 * @param {string[]} all From small to large.
 */
function describeSizes(some, all) {
  if (some.length === 0) return 'at no size here';
  if (some.length === all.length) return 'at every size here';
  return some.every((size, index) => size === all[index]) ? `up to ${some.at(-1)}` : `at ${some.join(', ')}`;
}

/** @param {Row[]} rows Their cases grow in size. */
export function smallTable(rows) {
  const lines = rows.map(({ name, cases }) => {
    const ratios = cases.map((benchCase) => bestRatio(benchCase, isOther));
    const asGood = cases.filter((_, index) => ratios[index] < AS_GOOD).map(({ label }) => label);
    const limit = describeSizes(
      asGood,
      cases.map(({ label }) => label),
    );
    return [name, limit, cases.map(({ label }, index) => `${label}: ${round(ratios[index])}×`).join(' · ')];
  });
  return table([['Workload', 'Plain JS is as good', 'The fastest plain JS, as a multiple'], ...lines]);
}

/**
 * @param {Row} row
 * @param {string} other
 */
function describeOther(row, other) {
  const ratio = meanRatio(row, ({ name }) => name === other);
  // A baseline is there to show what an option adds, which reads better this way up.
  return other === BASELINE ? `takes ${round(1 / ratio)}× the plain call` : `${other} ${round(ratio)}×`;
}

/** @param {Row[]} rows */
export function rowTable(rows) {
  const lines = rows.map((row) => {
    const others = new Set(row.cases.flatMap(({ scores }) => scores.map(({ name }) => name)));
    others.delete(OURS);
    return [
      `${row.name}: ${row.detail}`,
      row.cases.map((benchCase) => `${benchCase.label}: ${figure(ourScore(benchCase), row.unit)}`).join('<br>'),
      [...others].map((other) => describeOther(row, other)).join('<br>'),
    ];
  });
  return table([['Workload', OURS, 'Others, as a multiple'], ...lines]);
}
