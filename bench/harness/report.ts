import { type CaseResult, geometricMean, type RowResult, ratioOf, scoreOf } from './results.ts';
import { type Identity, OURS } from './row.ts';
import type { TargetResult } from './targets.ts';

export const LEGEND = `Each figure is followed by its ratio to ${OURS}'s. * marks an implementation that beats ${OURS}.`;

/** One line per implementation and one column per case. */
export function formatRow(row: RowResult): string {
  const implementations = new Map(
    row.cases.flatMap((benchCase) => benchCase.scores).map((score) => [score.name, score]),
  );
  const header = ['', ...row.cases.flatMap((benchCase) => [benchCase.label, '']), 'geo. mean '];
  const lines = [...implementations.values()].map((implementation) => [
    implementation.name,
    ...row.cases.flatMap((benchCase) => formatCells(benchCase, implementation, row.unit)),
    formatRatio(geometricMean(row.cases.map((benchCase) => ratioOf(benchCase, implementation.name))), implementation),
  ]);
  return `${row.name}: ${row.detail}\n${formatTable([header, ...lines])}`;
}

export function formatTargets(results: readonly (TargetResult & { part: string })[]): string {
  const lines = results.map(({ part, name, bound, goal, unit, measured, status }) => [
    `${part}: ${name}`,
    `${bound} ${goal}${unit}`,
    status === 'not run' ? '' : `${formatNumber(measured)}${unit}`,
    status === 'missed' ? 'MISSED' : status,
  ]);
  return formatTable([['', 'target', 'geo. mean', ''], ...lines]);
}

function formatCells(benchCase: CaseResult, implementation: Identity, unit: RowResult['unit']): string[] {
  const value = scoreOf(benchCase, implementation.name);
  if (Number.isNaN(value)) return ['', ''];
  const figure = unit === 'ms' ? formatTime(value) : `${formatNumber(value)} ${unit === 'bytes' ? 'B' : unit}`;
  return [figure, formatRatio(ratioOf(benchCase, implementation.name), implementation)];
}

function formatRatio(ratio: number, { name, role }: Identity): string {
  if (name === OURS || Number.isNaN(ratio)) return '';
  return `${formatNumber(ratio)}×${ratio < 1 && role !== 'ours' ? '*' : ' '}`;
}

export function formatTime(milliseconds: number): string {
  if (milliseconds >= 1) return `${formatNumber(milliseconds)} ms`;
  if (milliseconds >= 1e-3) return `${formatNumber(milliseconds * 1e3)} µs`;
  return `${formatNumber(milliseconds * 1e6)} ns`;
}

function formatNumber(value: number): string {
  return value.toLocaleString('en-US', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
}

/** The first column is set to the left and the others to the right. */
export function formatTable(lines: readonly string[][]): string {
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return lines.map((line) => `  ${line.map(pad).join('  ')}`.trimEnd()).join('\n');
}
