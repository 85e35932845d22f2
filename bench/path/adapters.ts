import { PathGrid, type Point } from 'wayfield';
import { type Adapter, OURS, TUNED } from '../harness/row.ts';
import { Pathfinder, type PathfinderOptions } from '../rivals/path/pathfinder.ts';
import type { Editable, Finder, SearchMap } from './finder.ts';
import { JavascriptAstar, L1PathFinder, PathFindingJs } from './peers.ts';

/** What `PathGrid` and the tuned rival have in common. */
interface CommonGrid extends Editable {
  prepare(): void;
  findPath(start: Point, goal: Point, options?: { turnsOnly?: boolean }): { path: Point[] };
  flowField(goal: Point): { costs: Float32Array };
  dispose?(): void;
}

export class GridFinder<Grid extends CommonGrid = CommonGrid> implements Finder<Point[]>, Editable {
  readonly grid: Grid;
  private readonly options: { turnsOnly: boolean } | undefined;

  constructor(
    GridClass: new (width: number, height: number, options: PathfinderOptions) => Grid,
    { width, height, costs, fourWay, prepared }: SearchMap,
  ) {
    this.grid = new GridClass(width, height, { costs, diagonals: fourWay ? 'never' : 'no-cutting' });
    this.options = fourWay ? { turnsOnly: true } : undefined;
    if (prepared) this.grid.prepare();
  }

  find(start: Point, goal: Point): Point[] {
    return this.grid.findPath(start, goal, this.options).path;
  }

  points(path: Point[]): Point[] {
    return path;
  }

  setCost(x: number, y: number, cost: number): void {
    this.grid.setCost(x, y, cost);
  }

  dispose(): void {
    this.grid.dispose?.();
  }
}

export const pathFindingJs: Adapter<SearchMap, PathFindingJs> = {
  name: 'PathFinding.js',
  role: 'peer',
  create: (searchMap) => new PathFindingJs(searchMap),
};

export const javascriptAstar: Adapter<SearchMap, JavascriptAstar> = {
  name: 'javascript-astar',
  role: 'peer',
  create: (searchMap) => new JavascriptAstar(searchMap),
};

export const l1: Adapter<SearchMap, L1PathFinder> = {
  name: 'l1-path-finder',
  role: 'peer',
  create: (searchMap) => new L1PathFinder(searchMap),
};

export const tuned: Adapter<SearchMap, GridFinder> = {
  name: TUNED,
  role: 'rival',
  create: (searchMap) => new GridFinder(Pathfinder, searchMap),
};

export const ours: Adapter<SearchMap, GridFinder<PathGrid>> = {
  name: OURS,
  role: 'ours',
  create: (searchMap) => new GridFinder(PathGrid, searchMap),
};
