import { CatmullRomCurve3, Vector3 } from 'three';
import type { Point, Route } from 'wayfield';
import { type Contestant, type Entrant, lineUp, OURS, type Runner } from '../harness/row.ts';
import type { GameMap } from '../workloads/maps.ts';
import { javascriptAstar, ours, tuned } from './entrants.ts';
import { type Course, type Editable, type Finder, walkedCost } from './finder.ts';

/** A course with the scenarios to run on it. */
export type Trial = Course & GameMap;

/** Finds every scenario's path. */
export function searches(trial: Trial, entrants: Entrant<Course, Finder>[]): Contestant[] {
  return lineUp(entrants, (create) => searchLaps(trial, create(trial)));
}

function searchLaps(trial: Trial, finder: Finder): Runner<unknown[]> {
  return {
    run: () => trial.scenarios.map(({ start, goal }) => finder.find(start, goal)),
    answer: (paths) => paths.map((path, i) => walkedCost(trial, trial.scenarios[i], finder.points(path))),
    dispose: () => finder.dispose?.(),
  };
}

/** Before each search of a short hop, a door in the middle of it shuts, or opens again on the next lap. */
export function editsAndSearches(trial: Trial, entrants: Entrant<Course, Finder & Editable>[]): Contestant[] {
  return lineUp(entrants, (create) => {
    const finder = create(trial);
    let doorCost = 1;
    return {
      ...searchLaps(trial, finder),
      advance() {
        doorCost = 1 - doorCost;
      },
      run: () =>
        trial.scenarios.map(({ start, goal }) => {
          finder.setCost(start.x + 1, start.y, doorCost);
          return finder.find(start, goal);
        }),
    };
  });
}

/** Builds a finder from nothing and finds one path, so that work put off until the first search counts. */
export function setUps(trial: Trial, entrants: Entrant<Course, Finder>[]): Contestant[] {
  const [scenario] = trial.scenarios;
  return lineUp(entrants, (create) => {
    let finder: Finder | undefined;
    const dispose = (): void => finder?.dispose?.();
    return {
      advance: dispose,
      run() {
        finder = create(trial);
        return finder.find(scenario.start, scenario.goal);
      },
      answer: (path) => [walkedCost(trial, scenario, finder?.points(path) ?? [])],
      dispose,
    };
  });
}

export function flowFields(trial: Trial): Contestant[] {
  return lineUp([tuned, ours], (create) => {
    const finder = create(trial);
    return {
      run: () => finder.grid.flowField(trial.scenarios[0].goal),
      answer: (field: { costs: Float32Array }) => field.costs,
      dispose: () => finder.dispose(),
    };
  });
}

/** A smooth route per scenario, ready to follow by distance. The curves differ, so only their ends are compared. */
export function routes(trial: Trial): Contestant[] {
  const trips = trial.scenarios.map(({ start, goal }) => ({ start, goal, from: centre(start), to: centre(goal) }));
  const flatten = (ends: Point[]): number[] => ends.flatMap(({ x, y }) => [x, y]);

  function startPeer(): Runner<CatmullRomCurve3[]> {
    const finder = javascriptAstar.create(trial);
    return {
      run: () =>
        trips.map(({ start, goal }) => {
          // Its nodes count the border, so a tile's centre lies half a tile back.
          const curve = new CatmullRomCurve3(finder.find(start, goal).map(({ x, y }) => new Vector3(x - 0.5, y - 0.5)));
          curve.getLength();
          return curve;
        }),
      answer: (curves) => flatten(curves.flatMap((curve) => [curve.getPointAt(0), curve.getPointAt(1)])),
    };
  }

  function startOurs(): Runner<(Route | undefined)[]> {
    const { grid } = ours.create(trial);
    return {
      run: () => trips.map(({ from, to }) => grid.findRoute(from, to).route),
      answer: (found) =>
        flatten(found.flatMap((route) => (route ? [route.pointAt(0), route.pointAt(route.length)] : []))),
      dispose: () => grid.dispose(),
    };
  }

  return [
    { name: `${javascriptAstar.name} + three.js`, role: 'peer', start: startPeer },
    { name: OURS, role: 'ours', start: startOurs },
  ];
}

export function centre({ x, y }: Point): Point {
  return { x: x + 0.5, y: y + 0.5 };
}
