import { embedded } from '#wasm/path';
import { type KernelExports, KernelLoader, type Runtime } from '../runtime/kernel.ts';

/** See `assembly/path/exports/`. A test returns 0 or 1, and a search the index of its status. */
export interface PathExports extends KernelExports {
  create(): number;
  allocate(grid: number, width: number, height: number, diagonals: number, diagonalCost: number): void;
  makeHexes(grid: number, shiftsColumns: boolean, shiftsEvenLines: boolean): void;
  costAddress(grid: number, x: number, y: number): number;
  closedExitsAddress(grid: number, x: number, y: number): number;
  terrainAddress(grid: number, x: number, y: number, allocates: boolean): number;
  adopt(grid: number): void;
  allocateFor(grid: number, parent: number, size: number): void;
  setTerrainCost(grid: number, terrain: number, cost: number): void;
  derive(grid: number, parent: number): void;
  destroy(grid: number): void;
  fill(grid: number, x: number, y: number, width: number, height: number, cost: number): void;
  fillTerrain(grid: number, x: number, y: number, width: number, height: number, terrain: number): void;
  setClosedExits(grid: number, x: number, y: number, closed: number): void;
  addLink(
    grid: number,
    id: number,
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    cost: number,
    isOneWay: boolean,
  ): void;
  removeLink(grid: number, id: number): void;
  listLinks(grid: number, x: number, y: number): number;
  prepare(grid: number): void;

  createGoalSet(): number;
  allocateGoalSet(set: number, grid: number): void;
  destroyGoalSet(set: number): void;
  hasGoal(set: number, x: number, y: number): number;
  changeGoal(set: number, x: number, y: number, isGoal: boolean): number;
  countGoals(set: number): number;

  getSharedSearch(): number;
  createSearch(): number;
  destroySearch(search: number): void;
  begin(search: number, grid: number, startX: number, startY: number, goalSet: number): void;
  addGoal(search: number, x: number, y: number): void;
  reserveGoals(search: number, count: number): number;
  setOptions(
    search: number,
    size: number,
    range: number,
    maxCost: number,
    maxExpansions: number,
    closest: boolean,
    usePrepared: boolean,
  ): void;
  setRoute(search: number, fromX: number, fromY: number, radius: number): void;
  avoid(search: number, x: number, y: number): void;

  step(search: number, maxExpansions: number, maxTurns: number): number;
  expansionsOf(search: number): number;
  isConnected(search: number): number;
  findPath(grid: number, startX: number, startY: number, goalX: number, goalY: number, goalSet: number): number;
  findPaths(search: number, count: number): number;
  findNearestOpen(search: number, x: number, y: number): number;

  findFlowField(search: number): void;
  listReachable(search: number, withCosts: boolean): number;
  createLiveField(): number;
  allocateLiveField(field: number): number;
  destroyLiveField(field: number): void;
  updateLiveField(field: number, maxExpansions: number): number;
  liveCostAt(field: number, x: number, y: number): number;
  liveNext(field: number, x: number, y: number): number;
  findHeadings(field: number, count: number): number;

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
  smoothLeg(search: number, status: number, leg: number, isCurved: boolean): void;

  getTracer(): number;
  createWalkers(): number;
  allocateWalkers(walkers: number, tickRate: number): void;
  destroyWalkers(walkers: number): void;
  addWalker(
    walkers: number,
    slot: number,
    id: number,
    startDistance: number,
    speed: number,
    length: number,
    endX: number,
    endY: number,
  ): void;
  removeWalker(walkers: number, slot: number): void;
  walkerCoordinate(walkers: number, slot: number, isY: boolean): number;
  planWalk(walkers: number, slot: number): number;
  traceWalk(walkers: number, slot: number, underWay: number, spanCount: number): void;
  advanceWalkers(walkers: number): number;
  gatherWalkers(walkers: number): number;
  walkerPositionList(walkers: number): number;

  slide(grid: number, fromX: number, fromY: number, deltaX: number, deltaY: number, radius: number): number;
  raycast(grid: number, fromX: number, fromY: number, toX: number, toY: number): number;
  packTiles(grid: number, left: number, top: number, width: number, height: number): number;

  pathList(): number;
  pathCost(): number;
  pathLinkList(): number;
  curveList(): number;
  fieldCostList(): number;
  fieldDirectionList(): number;
  fieldLinkList(): number;
  batchCostList(): number;
  batchOffsetList(): number;
  batchTurnList(): number;
}

export const pathKernel: KernelLoader<PathExports> = new KernelLoader({
  name: 'path',
  embedded,
  signature: 'findPath',
});

/** The kernel, for a call whose errors name `method`. */
export function pathKernelFor(method: string): Runtime<PathExports> {
  pathKernel.caller = method;
  return pathKernel.get();
}
