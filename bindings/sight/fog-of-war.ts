import { checkFinite, checkId, checkObject, outOfRange, wrongType } from '../../common/check.ts';
import { checkArray, checkLength, typedArrayKind } from '../runtime/arrays.ts';
import { Resource } from '../runtime/handle.ts';
import { NO_FAULT, type Runtime } from '../runtime/kernel.ts';
import { NestedHandle } from '../runtime/nested-handle.ts';
import { Staging } from '../runtime/staging.ts';
import { readExplored, writeExplored } from './explored-bytes.ts';
import { partsOfGrid } from './grid-parts.ts';
import { type SightExports, sightKernelFor, writeInputBytes } from './kernel.ts';
import { squareRadius } from './radius.ts';
import type { SightGrid } from './sight-grid.ts';

/** What a viewer of a `FogOfWar` is. */
export interface ViewerOptions {
  /** How far it sees, in tiles, as for `SightGrid.fieldOfView`. */
  radius: number;
  /** Whom it sees for: an integer from 0 to 2³²−1. */
  team: number;
}

const MAX_VIEWERS = 2 ** 22;

/** Throws for the entry of a batch that the kernel has found to be bad. */
function throwForMove(method: string, ids: Float64Array, positions: Float64Array, index: number): never {
  for (const at of [2 * index, 2 * index + 1]) checkFinite(method, `positions[${at}]`, positions[at]);
  throw outOfRange(method, `ids[${index}]`, 'the id of a viewer', ids[index]);
}

/**
 * What each team sees now, and what it has explored. Changes to viewers and to the grid show after the next `update`.
 * It holds up to 2²² viewers. A team takes 4 bytes per tile, from its first viewer until the fog is disposed of.
 *
 * @example
 * ```js
 * import { FogOfWar, SightGrid } from 'wayfield';
 *
 * const fog = new FogOfWar(new SightGrid(64, 64));
 * fog.set(1, 10, 10, { radius: 5, team: 0 });
 * fog.update();
 * console.log(fog.stateAt(0, 12, 10), fog.stateAt(0, 30, 10)); // 2 0
 * ```
 */
export class FogOfWar extends Resource {
  /** Holding it keeps it from being collected, which would free the fog too. */
  readonly #sight: SightGrid;
  readonly #runtime: Runtime<SightExports>;
  readonly #handle: NestedHandle;

  constructor(sight: SightGrid) {
    super();
    const method = 'new FogOfWar';
    const parent = partsOfGrid(method, 'sight', sight).handle;
    const map = parent.addressAsPart(method);
    this.#sight = sight;
    this.#runtime = sightKernelFor(method);
    const { exports } = this.#runtime;
    this.#handle = new NestedHandle(this, exports.createFog(), exports.destroyFog, 'fog', [parent]);
    this.#handle.build(method, (fog) => exports.allocateFog(fog, map));
  }

  /** That of its grid, in tiles. */
  get width(): number {
    return this.#sight.width;
  }

  /** That of its grid, in tiles. */
  get height(): number {
    return this.#sight.height;
  }

  /** The number of viewers. */
  get size(): number {
    return this.#runtime.exports.countViewers(this.#handle.address('FogOfWar.size'));
  }

  /** Whether a viewer has this id. */
  has(id: number): boolean {
    checkId('FogOfWar.has', 'id', id);
    return this.#runtime.exports.hasViewer(this.#handle.address('FogOfWar.has'), id) !== 0;
  }

  /** Adds a viewer, or changes the one with this id. A viewer that is off the map sees nothing. */
  set(id: number, x: number, y: number, options: ViewerOptions): void {
    const method = 'FogOfWar.set';
    checkId(method, 'id', id);
    checkFinite(method, 'x', x);
    checkFinite(method, 'y', y);
    checkObject(method, 'options', options);
    const { radius, team } = options;
    const squared = squareRadius(method, radius);
    const fog = this.#addressFor(method, team);
    const { exports } = sightKernelFor(method);
    if (exports.countViewers(fog) === MAX_VIEWERS && !exports.hasViewer(fog, id)) {
      throw outOfRange(method, 'id', `that of a viewer, as the fog holds ${MAX_VIEWERS}, the limit`, id);
    }
    exports.setViewer(fog, id, x, y, squared, team);
  }

  /**
   * Moves viewers. `positions` holds x and y for each id. If an id is unknown or a position is not finite, it throws and
   * moves nobody. An id that is given twice takes its last position.
   */
  moveMany(ids: ArrayLike<number>, positions: ArrayLike<number>): void {
    const method = 'FogOfWar.moveMany';
    const count = checkArray(method, 'ids', ids, MAX_VIEWERS);
    checkLength(method, 'positions', positions, 2 * count, 'x and y for each id');
    const staging = Staging.borrow();
    const stagedIds = staging.ids({ method, name: 'ids', values: ids }, count);
    const stagedPositions = staging.numbers({ method, name: 'positions', values: positions }, 2 * count);
    const fog = this.#handle.address(method);
    const { exports, memory } = sightKernelFor(method);
    const at = exports.reserveInput(3 * count) >>> 3;
    memory.f64.set(stagedIds, at);
    memory.f64.set(stagedPositions, at + count);
    const fault = exports.moveViewers(fog, count);
    if (fault !== NO_FAULT) throwForMove(method, stagedIds, stagedPositions, fault);
    staging.giveBack();
  }

  /** Removes a viewer, and returns whether there was one. What it saw stays explored. */
  delete(id: number): boolean {
    checkId('FogOfWar.delete', 'id', id);
    return this.#runtime.exports.deleteViewer(this.#handle.address('FogOfWar.delete'), id) !== 0;
  }

  /**
   * Brings the fog up to date, and returns how many viewers that took work for: those that were added, deleted, changed
   * or moved to another tile, and those with a changed tile no farther off than they see. At 0, no state has changed.
   */
  update(): number {
    return this.#runtime.exports.updateFog(this.#handle.address('FogOfWar.update'));
  }

  /** 0 if a team has not explored a tile, 1 if it has, and 2 if it sees the tile now. 0 off the map. */
  stateAt(team: number, x: number, y: number): 0 | 1 | 2 {
    const method = 'FogOfWar.stateAt';
    const fog = this.#addressFor(method, team);
    checkFinite(method, 'x', x);
    checkFinite(method, 'y', y);
    return this.#runtime.exports.stateAt(fog, team, x, y);
  }

  /** The state of every tile, row by row. It fills and returns `out` if given, whose length must be width × height. */
  read(team: number, out?: Uint8Array): Uint8Array {
    const method = 'FogOfWar.read';
    if (out === undefined) return this.#viewStates(method, team).slice();
    if (typedArrayKind(out) !== 'Uint8Array') throw wrongType(method, 'out', 'a Uint8Array', out);
    checkLength(method, 'out', out, this.width * this.height, 'width × height');
    out.set(this.#viewStates(method, team));
    return out;
  }

  /** What a team has explored, at a bit per tile, with a version and a checksum. Viewers are not saved. */
  saveExplored(team: number): Uint8Array {
    return writeExplored(this.#viewStates('FogOfWar.saveExplored', team), this.width, this.height);
  }

  /**
   * Replaces what a team has explored, at once, with a save of any team. What the team sees now stays visible. It throws a
   * `RangeError` if the bytes are damaged, of another version, or of a map of another size.
   */
  restoreExplored(team: number, bytes: Uint8Array): void {
    const method = 'FogOfWar.restoreExplored';
    const bits = readExplored(method, bytes, this.width, this.height);
    const fog = this.#addressFor(method, team);
    writeInputBytes(sightKernelFor(method), bits);
    this.#runtime.exports.replaceExplored(fog, team);
  }

  /** Frees the fog now, but not its grid. A second call does nothing, and any other use throws. */
  dispose(): void {
    this.#handle.release();
  }

  #addressFor(method: string, team: number): number {
    checkId(method, 'team', team);
    return this.#handle.address(method);
  }

  /** A view of the kernel's memory, which lasts until the next call. */
  #viewStates(method: string, team: number): Uint8Array {
    const count = this.width * this.height;
    const fog = this.#addressFor(method, team);
    const { exports, memory } = sightKernelFor(method);
    const start = exports.readStates(fog, team) >>> 0;
    return memory.u8.subarray(start, start + count);
  }
}
