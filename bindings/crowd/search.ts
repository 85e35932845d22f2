// Answers the crowd kernel's request for a route with a search in the path kernel.

import type { PathExports } from '../path/kernel.ts';
import { STATUSES } from '../path/types.ts';
import type { Runtime } from '../runtime/kernel.ts';
import { nearby } from '../runtime/points.ts';
import type { CrowdExports } from './kernel.ts';

/** The status of a search that has no answer yet. */
const PENDING = STATUSES.length;

/** Routes keep to the middle of a tile beside a wall, so that one serves every radius of its size. */
const CLEARANCE = 0.5;

// The words of a request that follow its seven doubles.
const NAV_GRID_WORD = 14;
const AVOIDED_WORD = 15;
const MODE_WORD = 16;

/** In the order of the kernel's `SearchMode`. */
const MODES = ['quick', 'sliced', 'resume'] as const;

export function navGridOf({ memory }: Runtime<CrowdExports>, request: number): number {
  return memory.u32[(request >>> 2) + NAV_GRID_WORD] | 0;
}

/** Runs the searches of one crowd. */
export class Searcher {
  readonly #crowds: Runtime<CrowdExports>;
  readonly #crowd: number;
  readonly #paths: Runtime<PathExports>;
  /** The search that may last for several steps, or 0. */
  #sliced = 0;

  constructor(crowds: Runtime<CrowdExports>, crowd: number, paths: Runtime<PathExports>) {
    this.#crowds = crowds;
    this.#crowd = crowd;
    this.#paths = paths;
  }

  /** Frees the sliced search. */
  release(): void {
    if (this.#sliced !== 0) this.#paths.exports.destroySearch(this.#sliced);
    this.#sliced = 0;
  }

  /**
   * `grid` is the path kernel's grid for the agent's profile, whose size is `footprint`. Returns false if the request must
   * be answered again.
   */
  answer(request: number, grid: number, footprint: number): boolean {
    const crowds = this.#crowds;
    const { exports } = this.#paths;
    const mode = MODES[crowds.memory.u32[(request >>> 2) + MODE_WORD]];
    const size = crowds.memory.f64[(request >>> 3) + 4];
    const maxExpansions = crowds.memory.f64[(request >>> 3) + 6];
    if (mode === 'sliced') this.#sliced ||= exports.createSearch();
    const search = mode === 'quick' ? exports.getSharedSearch() : this.#sliced;
    if (mode !== 'resume') this.#begin(search, request, grid, footprint);
    const before = exports.expansionsOf(search);
    const status = exports.step(search, maxExpansions, Infinity);
    const expansions = Math.max(exports.expansionsOf(search) - before, 0);
    if (status === PENDING) {
      crowds.exports.postpone(this.#crowd, request, expansions);
      return true;
    }
    const corners = this.#cornersOf(search, status, (size - 1) / 2);
    const input = crowds.exports.reserveInput(corners.length);
    crowds.memory.f64.set(corners, input >>> 3);
    const isPartial = STATUSES[status] === 'partial';
    return crowds.exports.answer(this.#crowd, request, corners.length / 3, isPartial, expansions) !== 0;
  }

  /** An agent that is wider than its profile makes up the difference with the `size` of the search. */
  #begin(search: number, request: number, grid: number, footprint: number): void {
    const { exports } = this.#paths;
    const { memory } = this.#crowds;
    const [fromX, fromY, toX, toY, size, range] = memory.f64.subarray(request >>> 3, (request >>> 3) + 6);
    const avoided = memory.toArray(memory.u32[(request >>> 2) + AVOIDED_WORD]);
    // A search takes the centre of the profile's part of the square, and its curve names the square's top-left tile.
    const inset = (size - footprint) / 2;
    const shift = (size - 1) / 2;
    exports.begin(search, grid, fromX - shift, fromY - shift, 0);
    exports.addGoal(search, nearby(toX - inset), nearby(toY - inset));
    exports.setRoute(search, fromX - inset, fromY - inset, CLEARANCE);
    exports.setOptions(search, size - footprint + 1, range, Infinity, Infinity, true, true);
    for (let at = 0; at < avoided.length; at += 2) exports.avoid(search, avoided[at], avoided[at + 1]);
  }

  /** x, y and whether a leg ends, for each corner of the route that a search has just found. */
  #cornersOf(search: number, status: number, shift: number): number[] {
    const { exports, memory } = this.#paths;
    const corners: number[] = [];
    const hasRoute = STATUSES[status] === 'partial' || STATUSES[status] === 'found';
    const legs = hasRoute ? memory.lengthOf(exports.pathLinkList()) / 2 + 1 : 0;
    for (let leg = 0; leg < legs; leg++) {
      exports.smoothLeg(search, status, leg, false);
      const start = memory.addressOf(exports.curveList()) >>> 3;
      const end = start + memory.lengthOf(exports.curveList());
      for (let at = start; at < end; at += 3) {
        corners.push(memory.f64[at] + shift, memory.f64[at + 1] + shift, Number(at + 3 === end));
      }
    }
    return corners;
  }
}
