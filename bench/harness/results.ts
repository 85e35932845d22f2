import { type Identity, OURS, type Row } from './row.ts';

export interface Score extends Identity {
  /** In the row's `unit`, and per unit of its work. */
  value: number;
}

export interface CaseResult {
  label: string;
  scores: Score[];
}

export interface RowResult extends Pick<Row, 'name' | 'detail'> {
  unit: 'ms' | 'bytes' | 'ticks' | 's' | '%';
  cases: CaseResult[];
}

/** An implementation's figure in a case, or NaN if it did not take part. */
export function scoreOf(benchCase: CaseResult | undefined, name: string): number {
  return benchCase?.scores.find((score) => score.name === name)?.value ?? Number.NaN;
}

/** An implementation's figure as a multiple of ours: above 1, we are ahead. */
export function ratioOf(benchCase: CaseResult, name: string): number {
  return scoreOf(benchCase, name) / scoreOf(benchCase, OURS);
}

/** Skips NaN, and is NaN if nothing is left. */
export function geometricMean(values: readonly number[]): number {
  const known = values.filter((value) => !Number.isNaN(value));
  return Math.exp(known.reduce((sum, value) => sum + Math.log(value), 0) / known.length);
}
