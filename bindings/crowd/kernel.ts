import { embedded } from '#wasm/crowd';
import { type KernelExports, KernelLoader, type Runtime } from '../runtime/kernel.ts';

/** See `assembly/crowd/index.ts`. An agent, a nav grid and a request are addresses, and 0 is none. */
export interface CrowdExports extends KernelExports {
  create(): number;
  allocate(crowd: number): void;
  destroy(crowd: number): void;
  size(crowd: number): number;
  find(crowd: number, id: number): number;
  add(crowd: number, id: number, x: number, y: number): number;
  setParams(agent: number, speed: number, priority: number, isFixed: number, layers: number, avoids: number): void;
  setBody(crowd: number, agent: number, radius: number, navGrid: number): void;
  remove(crowd: number, agent: number): void;
  teleport(crowd: number, agent: number, x: number, y: number): void;
  stop(crowd: number, agent: number): void;
  goTo(crowd: number, agent: number, x: number, y: number, range: number): void;
  steer(crowd: number, agent: number, vx: number, vy: number): void;

  findMany(crowd: number, count: number): number;
  goToMany(crowd: number, count: number, x: number, y: number, range: number): void;
  steerMany(crowd: number, count: number): number;
  readPositions(count: number): void;

  addNavGrid(crowd: number): number;
  allocateNavGrid(navGrid: number, width: number, height: number, footprint: number): void;
  removeNavGrid(crowd: number, navGrid: number): void;
  usersOf(navGrid: number): number;
  writeTiles(navGrid: number, left: number, top: number, width: number, height: number): void;
  applyEdits(crowd: number): void;
  applyLinkEdits(navGrid: number, wereAdded: boolean, wereRemoved: boolean): void;

  beginStep(crowd: number, seconds: number): void;
  advance(crowd: number): number;
  answer(crowd: number, request: number, corners: number, isPartial: boolean, expansions: number): number;
  postpone(crowd: number, request: number, expansions: number): void;
  arrivedList(crowd: number): number;
  stuckList(crowd: number): number;
}

export const crowdKernel: KernelLoader<CrowdExports> = new KernelLoader({
  name: 'crowd',
  embedded,
  signature: 'steerMany',
});

/** The kernel, for a call whose errors name `method`. */
export function crowdKernelFor(method: string): Runtime<CrowdExports> {
  crowdKernel.caller = method;
  return crowdKernel.get();
}
