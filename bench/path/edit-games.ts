// Searches on a prepared map that keeps changing.

import { type Contestant, type Entrant, lineUp, type Runner } from '../harness/row.ts';
import { type Edit, planEdits, tileNear } from '../workloads/edits.ts';
import type { Scenario } from '../workloads/maps.ts';
import { tuned } from './entrants.ts';
import { type Course, type Editable, type Finder, walkedCost } from './finder.ts';
import type { Trial } from './games.ts';

const SEARCHES_PER_EDIT = 4;
/** How far from a path its edits may lie, in tiles. */
const EDIT_REACH = 8;

/**
 * One edit before every fourth search. Every lap starts on a new finder, built outside the timing. So each edit is new
 * to it, and all laps are the same work, however many a contestant runs.
 */
export function searchesUnderEdits(trial: Trial, entrants: Entrant<Course, Finder & Editable>[]): Contestant[] {
  const edits = planEdits(trial, Math.ceil(trial.scenarios.length / SEARCHES_PER_EDIT));
  const editBefore = trial.scenarios.map((_, i) => (i % SEARCHES_PER_EDIT ? undefined : edits[i / SEARCHES_PER_EDIT]));
  return lineUp(entrants, (create): Runner<unknown[]> => {
    let finder: Finder & Editable;
    const dispose = (): void => finder?.dispose?.();
    return {
      advance() {
        dispose();
        finder = create(trial);
      },
      run: () => trial.scenarios.map((scenario, i) => editAndFind(finder, editBefore[i], scenario)),
      answer(paths) {
        const course = { ...trial, costs: trial.costs.slice() };
        return paths.map((path, i) => {
          record(course, editBefore[i]);
          return walkedCost(course, trial.scenarios[i], finder.points(path));
        });
      },
      dispose,
    };
  });
}

/**
 * A series of `count` laps, each one edit and then the search of the longest scenario. The edits lie along its path,
 * so that the search meets any repair that was put off.
 */
export function singleEdits(trial: Trial, count: number, entrants: Entrant<Course, Finder & Editable>[]): Contestant[] {
  const scout = tuned.create({ ...trial, prepared: false });
  const [longest] = trial.scenarios
    .map((scenario) => ({ scenario, path: scout.find(scenario.start, scenario.goal) }))
    .sort((a, b) => b.path.length - a.path.length);
  const edits = planEdits(trial, count, (random) => tileNear(longest.path, EDIT_REACH, random));
  return lineUp(entrants, (create) => {
    const finder = create(trial);
    const course = { ...trial, costs: trial.costs.slice() };
    // The first search may allocate its scratch, which is no cost of an edit.
    finder.find(longest.scenario.start, longest.scenario.goal);
    let lap = -1;
    return {
      advance: () => record(course, edits[++lap]),
      run: () => editAndFind(finder, edits[lap], longest.scenario),
      answer: (path) => [walkedCost(course, longest.scenario, finder.points(path))],
      dispose: () => finder.dispose?.(),
    };
  });
}

function editAndFind(finder: Finder & Editable, edit: Edit | undefined, { start, goal }: Scenario): unknown {
  if (edit) finder.setCost(edit.x, edit.y, edit.cost);
  return finder.find(start, goal);
}

function record(course: Course, edit: Edit | undefined): void {
  if (edit) course.costs[edit.y * course.width + edit.x] = edit.cost;
}
