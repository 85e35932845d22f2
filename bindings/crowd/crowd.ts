import {
  checkCoordinate,
  checkDistance,
  checkId,
  checkObject,
  checkOptions,
  MAX_COORDINATE,
  outOfRange,
  wrongType,
} from '../../common/check.ts';
import type { GridCore } from '../path/grid-core.ts';
import type { PathGrid } from '../path/path-grid.ts';
import { squareGrids } from '../path/square-grids.ts';
import { checkArray, checkLength, typedArrayKind } from '../runtime/arrays.ts';
import { Resource } from '../runtime/handle.ts';
import { NO_FAULT, type Runtime } from '../runtime/kernel.ts';
import { NestedHandle } from '../runtime/nested-handle.ts';
import { Staging } from '../runtime/staging.ts';
import type { Point } from '../types.ts';
import { GridMirror } from './grid-mirror.ts';
import { type CrowdExports, crowdKernelFor } from './kernel.ts';
import { type AgentOptions, type AgentParams, DEFAULTS, readParams, UNCHANGED } from './options.ts';

/** Options of `new Crowd`. */
export interface CrowdOptions {
  /** The walls, costs and links. Without a grid there are none, and `goTo` heads straight for the goal. */
  grid?: PathGrid;
}

/** The move orders that ended in a step. */
export interface CrowdEvents {
  /** The ids of the agents that reached their goal, or got as near as the others there allow. */
  arrived: Uint32Array;
  /** The ids of the agents that have given up, because there is no route or it stays blocked. */
  stuck: Uint32Array;
}

/** Where an agent is, and how it last moved. */
export interface AgentState extends Point {
  /** In tiles per second. */
  vx: number;
  /** In tiles per second. */
  vy: number;
}

const MAX_AGENTS = 2 ** 22;
/** Where an agent's record has its position, and then its velocity, in doubles. */
const POSITION_OFFSET = 2;

function readGrid(method: string, options: CrowdOptions): GridCore | undefined {
  checkOptions(method, options);
  const { grid } = options;
  if (grid === undefined) return undefined;
  const core = squareGrids.get(grid);
  if (!core) throw wrongType(method, 'grid', 'a PathGrid', grid);
  core.handle.addressAsPart(method);
  return core;
}

/** It is made out here, because a closure in the constructor could keep the crowd from being collected. */
function destroyer({ destroy }: CrowdExports, mirror: GridMirror | undefined): (address: number) => void {
  return (address) => {
    mirror?.detach();
    destroy(address);
  };
}

function absent(method: string, name: string, id: number): RangeError {
  return outOfRange(method, name, 'the id of an agent in the crowd', id);
}

/**
 * Round agents that walk to goals, round walls and each other. Distances are in tiles, and time is in seconds. No agent's
 * circle enters a wall, and the same calls give the same positions on every engine.
 *
 * @example
 * ```ts
 * import { Crowd, PathGrid } from 'wayfield';
 *
 * const crowd = new Crowd({ grid: new PathGrid(32, 32) });
 * crowd.add(1, 2.5, 2.5);
 * crowd.add(2, 3.5, 2.5);
 * crowd.goTo([1, 2], { x: 20, y: 20 });
 * const { arrived, stuck } = crowd.step(1 / 30);
 * console.log(crowd.get(1), arrived, stuck);
 * ```
 */
export class Crowd extends Resource {
  readonly #runtime: Runtime<CrowdExports>;
  readonly #handle: NestedHandle;
  readonly #mirror: GridMirror | undefined;

  /** Disposing of the grid also frees the crowd. */
  constructor(options: CrowdOptions = {}) {
    const method = 'new Crowd';
    const grid = readGrid(method, options);
    super();
    this.#runtime = crowdKernelFor(method);
    const { exports } = this.#runtime;
    const address = exports.create();
    this.#mirror = grid && new GridMirror(grid, address);
    this.#handle = new NestedHandle(this, address, destroyer(exports, this.#mirror), 'crowd', grid && [grid.handle]);
    this.#handle.build(method, exports.allocate);
  }

  /** The number of agents, at most 2²². */
  get size(): number {
    return this.#runtime.exports.size(this.#handle.address('Crowd.size'));
  }

  /** Adds an idle agent, whose id must be new. If it overlaps a wall, it is put on the nearest open ground. */
  add(id: number, x: number, y: number, options: AgentOptions = {}): void {
    const method = 'Crowd.add';
    checkId(method, 'id', id);
    checkCoordinate(method, 'x', x);
    checkCoordinate(method, 'y', y);
    const params = readParams(method, options, DEFAULTS);
    const crowd = this.#handle.address(method);
    const { exports } = crowdKernelFor(method);
    if (exports.find(crowd, id) !== 0) throw outOfRange(method, 'id', 'one that is not in the crowd yet', id);
    if (exports.size(crowd) === MAX_AGENTS) {
      throw outOfRange(method, 'the number of agents', `at most ${MAX_AGENTS}`, MAX_AGENTS + 1);
    }
    const navGrid = this.#navGridFor(method, params);
    this.#apply(method, exports.add(crowd, id, x, y), params, navGrid);
  }

  /** Changes the options that are given. The agent keeps its order. */
  configure(id: number, options: AgentOptions): void {
    const method = 'Crowd.configure';
    checkId(method, 'id', id);
    const params = readParams(method, options, UNCHANGED);
    this.#apply(method, this.#agent(method, 'id', id), params, this.#navGridFor(method, params));
  }

  /** Returns whether there was such an agent. Its move order is not reported. */
  delete(id: number): boolean {
    checkId('Crowd.delete', 'id', id);
    this.#handle.address('Crowd.delete');
    // A subclass may have overridden the older name.
    return this.remove(id);
  }

  /**
   * The older name of {@link Crowd.delete}.
   *
   * @deprecated Use {@link Crowd.delete}.
   */
  remove(id: number): boolean {
    const method = 'Crowd.remove';
    const agent = this.#find(method, 'id', id);
    if (agent !== 0) this.#runtime.exports.remove(this.#handle.address(method), agent);
    return agent !== 0;
  }

  /** Whether there is an agent with this id. */
  has(id: number): boolean {
    return this.#find('Crowd.has', 'id', id) !== 0;
  }

  /** Puts an agent at a point, or on the open ground nearest to it. The agent keeps its order. */
  teleport(id: number, x: number, y: number): void {
    const method = 'Crowd.teleport';
    const agent = this.#agent(method, 'id', id);
    checkCoordinate(method, 'x', x);
    checkCoordinate(method, 'y', y);
    this.#mirror?.catchUp(method);
    crowdKernelFor(method).exports.teleport(this.#handle.address(method), agent, x, y);
  }

  /**
   * Sends agents to an exact point, or to within `range` of it, round walls and other agents. Those that are sent to the
   * same point share a search, and settle round it. It is cheap to repeat the order in every tick, also with a goal that
   * moves. If there is no route, an agent walks as near as it can and is then `stuck`.
   */
  goTo(ids: number | ArrayLike<number>, goal: Point, options: { range?: number } = {}): void {
    const method = 'Crowd.goTo';
    checkObject(method, 'goal', goal);
    const { x, y } = goal;
    checkCoordinate(method, 'goal.x', x);
    checkCoordinate(method, 'goal.y', y);
    checkOptions(method, options);
    const { range = 0 } = options;
    checkDistance(method, 'range', range);
    if (typeof ids === 'object') {
      const count = checkArray(method, 'ids', ids, MAX_AGENTS);
      this.#stateBatch(method, ids, count);
      this.#runtime.exports.goToMany(this.#handle.address(method), count, x, y, range);
    } else {
      const agent = this.#agent(method, 'ids', ids);
      crowdKernelFor(method).exports.goTo(this.#handle.address(method), agent, x, y, range);
    }
  }

  /** Sets the velocity that an agent would like, until its next order. It is cut to the agent's speed, and (0, 0) is `stop`. */
  steer(id: number, vx: number, vy: number): void {
    const method = 'Crowd.steer';
    const agent = this.#agent(method, 'id', id);
    checkCoordinate(method, 'vx', vx);
    checkCoordinate(method, 'vy', vy);
    this.#runtime.exports.steer(this.#handle.address(method), agent, vx, vy);
  }

  /** `steer` for many agents, with the velocities as vx, vy, vx, vy, … If any is not valid, none is set. */
  steerMany(ids: ArrayLike<number>, velocities: ArrayLike<number>): void {
    const method = 'Crowd.steerMany';
    const count = checkArray(method, 'ids', ids, MAX_AGENTS);
    checkLength(method, 'velocities', velocities, 2 * count, 'two for each id');
    const staging = Staging.borrow();
    const values = staging.numbers({ method, name: 'velocities', values: velocities }, 2 * count);
    const at = this.#stateBatch(method, ids, count);
    this.#runtime.memory.f64.set(values, at);
    const fault = this.#runtime.exports.steerMany(this.#handle.address(method), count);
    if (fault !== NO_FAULT) checkCoordinate(method, `velocities[${fault}]`, values[fault]);
    staging.giveBack();
  }

  /** Makes an agent idle. Its move order is not reported. */
  stop(id: number): void {
    const method = 'Crowd.stop';
    const agent = this.#agent(method, 'id', id);
    this.#runtime.exports.stop(this.#handle.address(method), agent);
  }

  /**
   * Takes in the grid's edits, and moves everyone. Each `goTo` ends once, in one of the two lists, unless another order
   * replaces it. A long step is cut into at most 1,024 short ones, which cover 17 seconds or more; the rest is dropped.
   */
  step(seconds: number): CrowdEvents {
    const method = 'Crowd.step';
    checkDistance(method, 'seconds', seconds, MAX_COORDINATE);
    const crowd = this.#handle.address(method);
    this.#mirror?.checkInUse(method);
    this.#mirror?.catchUp(method);
    const { exports, memory } = crowdKernelFor(method);
    exports.beginStep(crowd, seconds);
    for (let request = exports.advance(crowd); request !== 0; request = exports.advance(crowd)) {
      this.#mirror?.answer(method, request);
    }
    return {
      arrived: memory.toUint32Array(exports.arrivedList(crowd)),
      stuck: memory.toUint32Array(exports.stuckList(crowd)),
    };
  }

  /** An agent's position and velocity, or undefined if there is no such agent. */
  get(id: number): AgentState | undefined {
    const agent = this.#find('Crowd.get', 'id', id);
    if (agent === 0) return undefined;
    const { f64 } = this.#runtime.memory;
    const at = (agent >>> 3) + POSITION_OFFSET;
    return { x: f64[at], y: f64[at + 1], vx: f64[at + 2], vy: f64[at + 3] };
  }

  /** The positions of agents, as x, y, x, y, … `out` must be at least that long. */
  positions(ids: ArrayLike<number>, out?: Float64Array): Float64Array {
    const method = 'Crowd.positions';
    const count = checkArray(method, 'ids', ids, MAX_AGENTS);
    if (out !== undefined && typedArrayKind(out) !== 'Float64Array')
      throw wrongType(method, 'out', 'a Float64Array', out);
    if (out && out.length < 2 * count) throw outOfRange(method, 'out.length', `at least ${2 * count}`, out.length);
    const at = this.#stateBatch(method, ids, count);
    this.#runtime.exports.readPositions(count);
    const positions = out ?? new Float64Array(2 * count);
    positions.set(this.#runtime.memory.f64.subarray(at, at + 2 * count));
    return positions;
  }

  /** Frees the crowd now. A second call does nothing, and any other use throws. */
  dispose(): void {
    this.#handle.release();
  }

  #find(method: string, name: string, id: number): number {
    checkId(method, name, id);
    return this.#runtime.exports.find(this.#handle.address(method), id);
  }

  #agent(method: string, name: string, id: number): number {
    const agent = this.#find(method, name, id);
    if (agent === 0) throw absent(method, name, id);
    return agent;
  }

  /** Hands the kernel a batch of agents. Returns the index of the doubles that follow, two for each. */
  #stateBatch(method: string, ids: ArrayLike<number>, count: number): number {
    const staging = Staging.borrow();
    const values = staging.ids({ method, name: 'ids', values: ids }, count);
    const crowd = this.#handle.address(method);
    const { exports, memory } = crowdKernelFor(method);
    const at = exports.reserveInput(3 * count) >>> 3;
    memory.f64.set(values, at);
    const fault = exports.findMany(crowd, count);
    if (fault !== NO_FAULT) throw absent(method, `ids[${fault}]`, values[fault]);
    staging.giveBack();
    return at + count;
  }

  /** The up-to-date nav grid for a profile, or 0 if there is no grid or the profile stays. */
  #navGridFor(method: string, { profile }: AgentParams): number {
    if (!this.#mirror && profile != null)
      throw wrongType(method, 'profile', 'left out in a crowd without a grid', profile);
    const navGrid = this.#mirror && profile !== undefined ? this.#mirror.navGridFor(method, profile) : 0;
    this.#mirror?.catchUp(method);
    return navGrid;
  }

  #apply(
    method: string,
    agent: number,
    { radius, speed, priority, fixed, layers, avoids }: AgentParams,
    navGrid: number,
  ): void {
    this.#runtime.exports.setParams(agent, speed, priority, fixed, layers, avoids);
    this.#runtime.exports.setBody(this.#handle.address(method), agent, radius, navGrid);
  }
}
