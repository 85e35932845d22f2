import { embedded } from '#wasm/path';
import { type KernelExports, KernelLoader, type Runtime } from '../runtime/kernel.ts';

/** See `assembly/path/index.ts`. A test returns 0 or 1, and a search the index of its status. */
export interface PathExports extends KernelExports {
  create(): number;
  allocate(grid: number, width: number, height: number, diagonals: number): void;
  costAddress(grid: number, x: number, y: number): number;
  adopt(grid: number): void;
  destroy(grid: number): void;
  fill(grid: number, x: number, y: number, width: number, height: number, cost: number): void;
  closedExits(grid: number, x: number, y: number): number;
  setClosedExits(grid: number, x: number, y: number, closed: number): void;
  prepare(grid: number): void;

  getSharedSearch(): number;
  createSearch(): number;
  destroySearch(search: number): void;
  begin(search: number, grid: number, startX: number, startY: number, isForRoute: boolean): void;
  addGoal(search: number, x: number, y: number): void;
  setOptions(
    search: number,
    size: number,
    range: number,
    maxCost: number,
    maxExpansions: number,
    closest: boolean,
  ): void;
  avoid(search: number, x: number, y: number): void;

  step(search: number, maxExpansions: number): number;
  expansionsOf(search: number): number;
  isConnected(search: number): number;
  findFlowField(search: number): void;
  listReachable(search: number): void;
  findPath(grid: number, startX: number, startY: number, goalX: number, goalY: number): number;
  findPaths(grid: number, count: number): number;

  hasLineOfSight(
    grid: number,
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    radius: number,
    size: number,
  ): number;
  setPathPoint(index: number, x: number, y: number): void;
  smooth(
    search: number,
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    radius: number,
    isCurved: boolean,
  ): number;

  pathList(): number;
  pathCost(): number;
  curveList(): number;
  fieldCostList(): number;
  fieldDirectionList(): number;
  batchCostList(): number;
  batchOffsetList(): number;
  batchTurnList(): number;
}

export const pathKernel: KernelLoader<PathExports> = new KernelLoader({
  name: 'path',
  embedded,
  signature: 'findPath',
});

/** The kernel, for a call in which it may refuse `method`. */
export function pathKernelFor(method: string): Runtime<PathExports> {
  pathKernel.caller = method;
  return pathKernel.get();
}
