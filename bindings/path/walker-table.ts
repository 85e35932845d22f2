// The kernel's table of where a server's walkers are. See `assembly/path/route/walkers.ts`.

import { Handle } from '../runtime/handle.ts';
import type { LinearMemory } from '../runtime/memory.ts';
import { type PathExports, pathKernelFor } from './kernel.ts';
import { dataOf, type Route, trackOf } from './route.ts';
import type { Track } from './track.ts';

/** Views of the kernel's memory, which hold until its next call. `positions` has the x and the y of each id. */
export interface WalkerList {
  readonly ids: Uint32Array;
  readonly positions: Float64Array;
}

/** Its errors name the class, since many of a world's methods set an entity walking. */
const CALLER = 'World';

/** A walker is known by its slot, a small integer that the caller chooses. */
export class WalkerTable {
  readonly #exports: PathExports;
  readonly #memory: LinearMemory;
  readonly #handle: Handle;
  /** By slot. */
  readonly #tracks: (Track | undefined)[] = [];
  // Where in the kernel's doubles its tracer takes its input.
  readonly #distances: number;
  readonly #spans: number;

  constructor(method: string, tickRate: number) {
    const { exports, memory } = pathKernelFor(method);
    this.#exports = exports;
    this.#memory = memory;
    this.#handle = new Handle(this, exports.createWalkers(), exports.destroyWalkers);
    this.#handle.build(method, (walkers) => exports.allocateWalkers(walkers, tickRate));
    const tracer = exports.getTracer();
    this.#distances = memory.addressOf(tracer) >>> 3;
    this.#spans = memory.addressOf(tracer + 4) >>> 3;
  }

  /** The walker sets out at this tick, from a distance along its route. */
  add(slot: number, id: number, route: Route, startDistance: number, speed: number): void {
    const { coordinates } = dataOf(route);
    const [endX, endY] = [coordinates[coordinates.length - 3], coordinates[coordinates.length - 2]];
    const walkers = this.#handle.address(CALLER);
    pathKernelFor(CALLER).exports.addWalker(walkers, slot, id, startDistance, speed, route.length, endX, endY);
    while (this.#tracks.length < slot) this.#tracks.push(undefined);
    this.#tracks[slot] = trackOf(route);
    this.#writeAhead(walkers, slot);
  }

  delete(slot: number): void {
    this.#exports.removeWalker(this.#handle.address(CALLER), slot);
    this.#tracks[slot] = undefined;
  }

  coordinate(slot: number, isY: boolean): number {
    return this.#exports.walkerCoordinate(this.#handle.address(CALLER), slot, isY);
  }

  /** Moves on by a tick, and returns the slots of those who have reached their route's end. They must be deleted. */
  advance(): number[] {
    const walkers = this.#handle.address(CALLER);
    const arrivals: number[] = [];
    for (const entry of this.#memory.toArray(this.#exports.advanceWalkers(walkers))) {
      if (entry & 1) arrivals.push(entry >> 1);
      else this.#writeAhead(walkers, entry >> 1);
    }
    return arrivals;
  }

  /** They go by slot. */
  gather(): WalkerList {
    const walkers = this.#handle.address(CALLER);
    const memory = this.#memory;
    const list = this.#exports.gatherWalkers(walkers);
    const count = memory.lengthOf(list);
    const ids = memory.addressOf(list) >>> 2;
    const positions = memory.addressOf(this.#exports.walkerPositionList(walkers)) >>> 3;
    return {
      ids: memory.u32.subarray(ids, ids + count),
      positions: memory.f64.subarray(positions, positions + 2 * count),
    };
  }

  dispose(): void {
    this.#handle.release();
  }

  #writeAhead(walkers: number, slot: number): void {
    const track = this.#tracks[slot] as Track;
    const underWay = this.#exports.planWalk(walkers, slot);
    const spanCount = underWay > 0 ? track.writeSpans(this.#memory.f64, this.#distances, underWay, this.#spans) : 0;
    this.#exports.traceWalk(walkers, slot, underWay, spanCount);
  }
}
