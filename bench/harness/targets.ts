import { type CaseResult, geometricMean, type RowResult, ratioOf, scoreOf } from './results.ts';
import { OURS } from './row.ts';

/** A row's cases by its name; none if it was not run. */
type CasesOf = (row: string) => readonly CaseResult[];

export interface Target {
  name: string;
  bound: 'at least' | 'at most';
  goal: number;
  unit: '×' | ' B' | ' ticks' | ' s' | '%';
  /** For a target of speed: its row, and the implementations that ours must beat there. */
  comparison?: { row: string; others: string[] };
  /** One figure per case. */
  figures(casesOf: CasesOf): number[];
}

export interface TargetResult extends Omit<Target, 'figures'> {
  measured: number;
  status: 'met' | 'missed' | 'not run';
}

/** Ours must be `goal` times as fast as the best of `others`. */
export function speedUp(row: string, goal: number, ...others: string[]): Target {
  return {
    name: `${row}, against ${others.join(' and ')}`,
    bound: 'at least',
    goal,
    unit: '×',
    comparison: { row, others },
    figures: (casesOf) => casesOf(row).map((benchCase) => Math.min(...others.map((name) => ratioOf(benchCase, name)))),
  };
}

export function atMost(name: string, goal: number, unit: Target['unit'], figures: Target['figures']): Target {
  return { name, bound: 'at most', goal, unit, figures };
}

/** Our figure in each case. */
export function ourScores(cases: readonly CaseResult[]): number[] {
  return cases.map((benchCase) => scoreOf(benchCase, OURS));
}

export function evaluate(targets: readonly Target[], rows: readonly RowResult[]): TargetResult[] {
  const casesOf: CasesOf = (name) => rows.find((row) => row.name === name)?.cases ?? [];
  return targets.map(({ figures, ...target }) => {
    const measured = geometricMean(figures(casesOf));
    if (Number.isNaN(measured)) return { ...target, measured, status: 'not run' };
    const met = target.bound === 'at least' ? measured >= target.goal : measured <= target.goal;
    return { ...target, measured, status: met ? 'met' : 'missed' };
  });
}
