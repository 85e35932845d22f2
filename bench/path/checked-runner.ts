import type { Point } from 'wayfield';
import type { Runner } from '../harness/row.ts';
import { cheapestCost, costOfPath, grade, type Query, type Rules } from './reference.ts';

/** Grades one path per query: 1 for a cheapest path. */
export type Grader = (paths: readonly (readonly Point[])[]) => number[];

/** The reference searches once, however many implementations are graded. */
export function graderOf(rules: Rules, queries: readonly Query[]): Grader {
  let cheapest: number[] | undefined;
  return (paths) => {
    cheapest ??= queries.map((query) => cheapestCost(rules, query));
    return cheapest.map((cost, i) => grade(costOfPath(rules, queries[i], paths[i]), cost));
  };
}

/** An iteration finds the path of every query. */
export function checkedRunner(
  queries: readonly Query[],
  grader: Grader,
  find: (query: Query) => { path: Point[] },
  owner?: { dispose(): void },
): Runner<Point[][]> {
  return { run: () => queries.map((query) => find(query).path), answer: grader, dispose: () => owner?.dispose() };
}
