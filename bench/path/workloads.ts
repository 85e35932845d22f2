import { CatmullRomCurve3, Vector3 } from 'three';
import type { Point, Route } from 'wayfield';
import { type Adapter, type Implementation, implementationsOf, OURS, type Runner } from '../harness/row.ts';
import type { GameMap } from '../workloads/maps.ts';
import { javascriptAstar, ours, tuned } from './adapters.ts';
import { type Editable, type Finder, type SearchMap, walkedCost } from './finder.ts';

/** A map with the scenarios to run on it. */
export type Problem = SearchMap & GameMap;

/** Finds every scenario's path. */
export function searches(problem: Problem, adapters: Adapter<SearchMap, Finder>[]): Implementation[] {
  return implementationsOf(adapters, (create) => searchRunner(problem, create(problem)));
}

function searchRunner(problem: Problem, finder: Finder): Runner<unknown[]> {
  return {
    run: () => problem.scenarios.map(({ start, goal }) => finder.find(start, goal)),
    answer: (paths) => paths.map((path, i) => walkedCost(problem, problem.scenarios[i], finder.points(path))),
    dispose: () => finder.dispose?.(),
  };
}

/** Before each search of a short hop, a door in the middle of it shuts, or opens again on the next iteration. */
export function editsAndSearches(
  problem: Problem,
  adapters: Adapter<SearchMap, Finder & Editable>[],
): Implementation[] {
  return implementationsOf(adapters, (create) => {
    const finder = create(problem);
    let doorCost = 1;
    return {
      ...searchRunner(problem, finder),
      advance() {
        doorCost = 1 - doorCost;
      },
      run: () =>
        problem.scenarios.map(({ start, goal }) => {
          finder.setCost(start.x + 1, start.y, doorCost);
          return finder.find(start, goal);
        }),
    };
  });
}

/** Builds a finder from nothing and finds one path, so that work put off until the first search counts. */
export function setUps(problem: Problem, adapters: Adapter<SearchMap, Finder>[]): Implementation[] {
  const [scenario] = problem.scenarios;
  return implementationsOf(adapters, (create) => {
    let finder: Finder | undefined;
    const dispose = (): void => finder?.dispose?.();
    return {
      advance: dispose,
      run() {
        finder = create(problem);
        return finder.find(scenario.start, scenario.goal);
      },
      answer: (path) => [walkedCost(problem, scenario, finder?.points(path) ?? [])],
      dispose,
    };
  });
}

export function flowFields(problem: Problem): Implementation[] {
  return implementationsOf([tuned, ours], (create) => {
    const finder = create(problem);
    return {
      run: () => finder.grid.flowField(problem.scenarios[0].goal),
      answer: (field: { costs: Float32Array }) => field.costs,
      dispose: () => finder.dispose(),
    };
  });
}

/** A smooth route per scenario, ready to follow by distance. The curves differ, so only their ends are compared. */
export function routes(problem: Problem): Implementation[] {
  const queries = problem.scenarios.map(({ start, goal }) => ({ start, goal, from: centre(start), to: centre(goal) }));
  const flatten = (ends: Point[]): number[] => ends.flatMap(({ x, y }) => [x, y]);

  function startPeer(): Runner<CatmullRomCurve3[]> {
    const finder = javascriptAstar.create(problem);
    return {
      run: () =>
        queries.map(({ start, goal }) => {
          // Its nodes count the border, so a tile's centre lies half a tile back.
          const curve = new CatmullRomCurve3(finder.find(start, goal).map(({ x, y }) => new Vector3(x - 0.5, y - 0.5)));
          curve.getLength();
          return curve;
        }),
      answer: (curves) => flatten(curves.flatMap((curve) => [curve.getPointAt(0), curve.getPointAt(1)])),
    };
  }

  function startOurs(): Runner<(Route | undefined)[]> {
    const { grid } = ours.create(problem);
    return {
      run: () => queries.map(({ from, to }) => grid.findRoute(from, to).route),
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
