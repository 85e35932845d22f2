// What `AoiGrid`, `KeyedGrid` and a world share: a grid in the kernel, and the checked calls to it. Each takes the name of
// the public method, for its errors.

import {
  badNumber,
  checkChoice,
  checkCoordinate,
  checkDistance,
  checkOptions,
  checkOrder,
  MAX_COORDINATE,
  outOfRange,
} from '../../common/check.ts';
import { checkBounds } from '../runtime/bounds.ts';
import { Handle } from '../runtime/handle.ts';
import { NO_FAULT } from '../runtime/kernel.ts';
import type { LinearMemory } from '../runtime/memory.ts';
import { SightFollower } from '../sight/sight-follower.ts';
import type { AoiEvents, AoiUpdates } from './events.ts';
import { type AoiExports, aoiKernel, MAX_ENTITIES, Status } from './kernel.ts';
import type { AoiOptions } from './options.ts';

export function notInGrid(method: string, name: string, value: unknown): RangeError {
  return outOfRange(method, name, 'in the grid', value);
}

export function alreadyInGrid(method: string, name: string, value: unknown): RangeError {
  return outOfRange(method, name, 'new to the grid', value);
}

export class Grid {
  readonly exports: AoiExports;
  readonly memory: LinearMemory;
  readonly #handle: Handle;
  readonly #walls: SightFollower | undefined;

  constructor(method: string, options: AoiOptions) {
    checkOptions(method, options);
    const { range, leaveRange = range, shape = 'circle', bounds, sight, tileSize = 1 } = options;
    checkDistance(method, 'range', range, MAX_COORDINATE);
    checkDistance(method, 'leaveRange', leaveRange, MAX_COORDINATE);
    checkOrder(method, 'range', range, 'leaveRange', leaveRange);
    const isSquare = checkChoice(method, 'shape', shape, ['circle', 'square']);
    if (bounds !== undefined) checkBounds(method, bounds);
    if (!(typeof tileSize === 'number' && tileSize > 0 && tileSize <= MAX_COORDINATE)) {
      throw badNumber(method, 'tileSize', `a number above 0 and at most ${MAX_COORDINATE}`, tileSize);
    }
    this.#walls = sight === undefined ? undefined : new SightFollower(method, 'sight', sight);
    const { exports, memory } = aoiKernel.get();
    this.exports = exports;
    this.memory = memory;
    aoiKernel.caller = method;
    try {
      this.#handle = new Handle(
        this,
        exports.create(range, leaveRange, isSquare, sight !== undefined),
        exports.destroy,
      );
      if (sight) exports.allocateWalls(this.address(method), sight.width, sight.height, tileSize);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  dispose(): void {
    // A constructor that ran out of memory has no handle yet.
    this.#handle?.release();
    this.#walls?.dispose();
  }

  /** Throws if the grid is disposed of, and otherwise has any error from the kernel name the method. */
  address(method: string): number {
    aoiKernel.caller = method;
    return this.#handle.address(method);
  }

  /** Takes encoded options. Returns false if the id is present. */
  add(method: string, id: number, x: number, y: number, options: number[] | undefined): boolean {
    checkCoordinate(method, 'x', x);
    checkCoordinate(method, 'y', y);
    const grid = this.address(method);
    const input = options ? this.#writeOptions(options) : 0;
    const status = this.exports.add(grid, id, x, y, options ? 1 : 0);
    if (status === Status.full) {
      throw new RangeError(`${method}: a grid holds at most ${MAX_ENTITIES} entities, the limit`);
    }
    if (status === Status.rangesOutOfOrder) this.#throwForRanges(method, input);
    return status === Status.done;
  }

  /** Takes encoded options. Returns false if the id is absent. */
  configure(method: string, id: number, options: number[]): boolean {
    const grid = this.address(method);
    const input = this.#writeOptions(options);
    const status = this.exports.configure(grid, id);
    if (status === Status.rangesOutOfOrder) this.#throwForRanges(method, input);
    return status === Status.done;
  }

  /** Returns false if the id is absent. */
  move(method: string, id: number, x: number, y: number): boolean {
    checkCoordinate(method, 'x', x);
    checkCoordinate(method, 'y', y);
    return this.exports.move(this.address(method), id, x, y) === Status.done;
  }

  /** Takes staged arrays. Throws, and moves nothing, if an entry has a bad position or an absent id. */
  moveMany(method: string, ids: ArrayLike<number>, positions: ArrayLike<number>): void {
    const grid = this.address(method);
    const input = this.exports.reserveInput(positions.length + Math.ceil(ids.length / 2));
    this.memory.f64.set(positions, input >>> 3);
    this.memory.u32.set(ids, (input >>> 2) + 2 * positions.length);
    const fault = this.exports.moveMany(grid, ids.length);
    if (fault === NO_FAULT) return;
    for (const at of [2 * fault, 2 * fault + 1]) checkCoordinate(method, `positions[${at}]`, positions[at]);
    throw notInGrid(method, `ids[${fault}]`, ids[fault]);
  }

  /** Returns false if the id was absent. */
  delete(method: string, id: number): boolean {
    return this.exports.remove(this.address(method), id) !== 0;
  }

  has(method: string, id: number): boolean {
    return this.exports.has(this.address(method), id) !== 0;
  }

  /** Throws unless both ids are present. The error shows `names`, which are what the caller calls the two. */
  reveal(
    method: string,
    watcher: number,
    target: number,
    isRevealed: boolean,
    names: unknown[] = [watcher, target],
  ): void {
    if (!this.has(method, watcher)) throw notInGrid(method, 'watcher', names[0]);
    if (!this.has(method, target)) throw notInGrid(method, 'target', names[1]);
    this.exports.reveal(this.address(method), watcher, target, isRevealed);
  }

  tick(method: string): AoiEvents {
    const { exports, memory } = this;
    const grid = this.address(method);
    this.#walls?.catchUp(method, (runs) => {
      const input = exports.reserveInput(Math.ceil(runs.length / 2));
      memory.u32.set(runs, input >>> 2);
      exports.editWalls(grid, runs.length);
    });
    const entered = memory.toUint32Array(exports.tick(grid));
    return { entered, left: memory.toUint32Array(exports.leaveEvents()) };
  }

  updates(method: string): AoiUpdates {
    const { exports, memory } = this;
    const targets = memory.toUint32Array(exports.updates(this.address(method)));
    const watchers = memory.toUint32Array(exports.updateWatchers());
    return { watchers, offsets: memory.toUint32Array(exports.updateOffsets()), targets };
  }

  visibleTo(method: string, watcher: number): number[] {
    return this.memory.toArray(this.exports.visibleTo(this.address(method), watcher));
  }

  watchersOf(method: string, target: number): number[] {
    return this.memory.toArray(this.exports.watchersOf(this.address(method), target));
  }

  /** Returns the index of the first option among the doubles of memory. */
  #writeOptions(options: number[]): number {
    const start = this.exports.reserveInput(options.length) >>> 3;
    this.memory.f64.set(options, start);
    return start;
  }

  /** The kernel has filled in whichever of the two ranges was not given. */
  #throwForRanges(method: string, start: number): void {
    const { f64 } = this.memory;
    checkOrder(method, 'range', f64[start], 'leaveRange', f64[start + 1]);
  }
}
