import type { Point } from 'wayfield';
import { costAt } from '../workloads/map-variants.ts';
import type { Scenario, Terrain } from '../workloads/maps.ts';

/** A map and the rules of one row. */
export interface SearchMap extends Terrain {
  /** Move 4 ways and return only the turns, as l1-path-finder does. */
  fourWay?: boolean;
  prepared?: boolean;
}

/** A pathfinder that returns paths in its own form. */
export interface Finder<Path = unknown> {
  find(start: Point, goal: Point): Path;
  /** Converts a path for checking, outside the timing. */
  points(path: Path): readonly Point[];
  dispose?(): void;
}

export interface Editable {
  setCost(x: number, y: number, cost: number): void;
}

/** Walks a path and returns its cost: `Infinity` if it is empty, and NaN if it breaks a rule or misses an end. */
export function walkedCost(searchMap: SearchMap, { start, goal }: Scenario, path: readonly Point[]): number {
  if (path.length === 0) return Number.POSITIVE_INFINITY;
  let { x, y } = path[0];
  if (x !== start.x || y !== start.y) return Number.NaN;
  let total = 0;
  for (const next of path) {
    const across = Math.abs(next.x - x);
    const down = Math.abs(next.y - y);
    if (searchMap.fourWay ? across > 0 && down > 0 : across > 1 || down > 1) return Number.NaN;
    const dx = Math.sign(next.x - x);
    const dy = Math.sign(next.y - y);
    for (let steps = Math.max(across, down); steps > 0; steps--, x += dx, y += dy) {
      const cost = costAt(searchMap, x + dx, y + dy);
      if (cost === 0 || costAt(searchMap, x + dx, y) === 0 || costAt(searchMap, x, y + dy) === 0) return Number.NaN;
      total += cost * Math.hypot(dx, dy);
    }
  }
  return x === goal.x && y === goal.y ? total : Number.NaN;
}
