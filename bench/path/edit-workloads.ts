// Searches on a prepared map that keeps changing.

import { type Adapter, type Implementation, implementationsOf, type Runner } from '../harness/row.ts';
import { type Edit, planEdits, tileNear } from '../workloads/edits.ts';
import type { Scenario } from '../workloads/maps.ts';
import { tuned } from './adapters.ts';
import { type Editable, type Finder, type SearchMap, walkedCost } from './finder.ts';
import type { Problem } from './workloads.ts';

const SEARCHES_PER_EDIT = 4;
/** How far from a path its edits may lie, in tiles. */
const EDIT_REACH = 8;

/**
 * One edit before every fourth search. Every iteration starts on a new finder, built outside the timing. So each edit
 * is new to it, and all iterations are the same work, however many an implementation runs.
 */
export function searchesUnderEdits(
  problem: Problem,
  adapters: Adapter<SearchMap, Finder & Editable>[],
): Implementation[] {
  const edits = planEdits(problem, Math.ceil(problem.scenarios.length / SEARCHES_PER_EDIT));
  const editBefore = problem.scenarios.map((_, i) =>
    i % SEARCHES_PER_EDIT ? undefined : edits[i / SEARCHES_PER_EDIT],
  );
  return implementationsOf(adapters, (create): Runner<unknown[]> => {
    let finder: Finder & Editable;
    const dispose = (): void => finder?.dispose?.();
    return {
      advance() {
        dispose();
        finder = create(problem);
      },
      run: () => problem.scenarios.map((scenario, i) => editAndFind(finder, editBefore[i], scenario)),
      answer(paths) {
        const searchMap = { ...problem, costs: problem.costs.slice() };
        return paths.map((path, i) => {
          record(searchMap, editBefore[i]);
          return walkedCost(searchMap, problem.scenarios[i], finder.points(path));
        });
      },
      dispose,
    };
  });
}

/**
 * A series of `count` iterations, each one edit and then the search of the longest scenario. The edits lie along its
 * path, so that the search meets any repair that was put off.
 */
export function singleEdits(
  problem: Problem,
  count: number,
  adapters: Adapter<SearchMap, Finder & Editable>[],
): Implementation[] {
  const planner = tuned.create({ ...problem, prepared: false });
  const [longest] = problem.scenarios
    .map((scenario) => ({ scenario, path: planner.find(scenario.start, scenario.goal) }))
    .sort((a, b) => b.path.length - a.path.length);
  const edits = planEdits(problem, count, (random) => tileNear(longest.path, EDIT_REACH, random));
  return implementationsOf(adapters, (create) => {
    const finder = create(problem);
    const searchMap = { ...problem, costs: problem.costs.slice() };
    // The first search may allocate its scratch, which is no cost of an edit.
    finder.find(longest.scenario.start, longest.scenario.goal);
    let iteration = -1;
    return {
      advance: () => record(searchMap, edits[++iteration]),
      run: () => editAndFind(finder, edits[iteration], longest.scenario),
      answer: (path) => [walkedCost(searchMap, longest.scenario, finder.points(path))],
      dispose: () => finder.dispose?.(),
    };
  });
}

function editAndFind(finder: Finder & Editable, edit: Edit | undefined, { start, goal }: Scenario): unknown {
  if (edit) finder.setCost(edit.x, edit.y, edit.cost);
  return finder.find(start, goal);
}

function record(searchMap: SearchMap, edit: Edit | undefined): void {
  if (edit) searchMap.costs[edit.y * searchMap.width + edit.x] = edit.cost;
}
