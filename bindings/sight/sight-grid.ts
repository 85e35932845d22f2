import { badNumber, checkBoolean, checkInteger, checkNumber, checkOptions, outOfRange } from '../../common/check.ts';
import { checkLength, checkOut } from '../runtime/arrays.ts';
import { Resource } from '../runtime/handle.ts';
import type { Runtime } from '../runtime/kernel.ts';
import { NestedHandle } from '../runtime/nested-handle.ts';
import { MAX_SIDE, MAX_TILES, readPoint } from '../runtime/points.ts';
import type { Point } from '../types.ts';
import { partsByGrid } from './grid-parts.ts';
import { type SightExports, sightKernelFor, writeInputBytes } from './kernel.ts';
import { squareRadius } from './radius.ts';

/** Options of `new SightGrid`. */
export interface SightGridOptions {
  /** One number per tile, row by row: 0 if it is clear, and any other but NaN if it is opaque. Default: all clear. */
  opaque?: ArrayLike<number>;
}

function readOpaque(method: string, opaque: ArrayLike<number>, count: number): Uint8Array {
  checkLength(method, 'opaque', opaque, count, 'width × height');
  const flags = new Uint8Array(count);
  for (let tile = 0; tile < count; tile++) {
    const value = opaque[tile];
    if (!Number.isFinite(value)) checkNumber(method, `opaque[${tile}]`, value);
    flags[tile] = value === 0 ? 0 : 1;
  }
  return flags;
}

function checkOnMap(method: string, name: string, value: number, limit: number): void {
  if (!(typeof value === 'number' && value >= 0 && value < limit)) {
    throw badNumber(method, name, `on the map, from 0 to below ${limit}`, value);
  }
}

/**
 * A map of the tiles that block sight. Sight between clear tiles is symmetric, and does not pass a diagonal wall.
 * Fractional coordinates are floored. A side is at most 32,768 tiles, and the map at most 2²⁴.
 *
 * @example
 * ```js
 * import { SightGrid } from 'wayfield';
 *
 * const sight = new SightGrid(8, 8);
 * sight.setOpaque(3, 0, true);
 * console.log(sight.canSee({ x: 0, y: 0 }, { x: 5, y: 0 })); // false
 * ```
 */
export class SightGrid extends Resource {
  readonly #width: number;
  readonly #height: number;
  readonly #runtime: Runtime<SightExports>;
  readonly #handle: NestedHandle;

  constructor(width: number, height: number, options: SightGridOptions = {}) {
    super();
    const method = 'new SightGrid';
    checkInteger(method, 'width', width, 1, MAX_SIDE);
    checkInteger(method, 'height', height, 1, MAX_SIDE);
    const count = width * height;
    if (count > MAX_TILES) throw outOfRange(method, 'width × height', `at most ${MAX_TILES}, the limit`, count);
    checkOptions(method, options);
    const { opaque } = options;
    const flags = opaque === undefined ? undefined : readOpaque(method, opaque, count);

    this.#width = width;
    this.#height = height;
    this.#runtime = sightKernelFor(method);
    const { exports } = this.#runtime;
    this.#handle = new NestedHandle(this, exports.createSightMap(), exports.destroySightMap, 'sight grid');
    this.#handle.build(method, (map) => {
      if (flags) writeInputBytes(this.#runtime, flags);
      exports.allocateSightMap(map, width, height, flags !== undefined);
    });
    partsByGrid.set(this, { handle: this.#handle, kernelFor: sightKernelFor });
  }

  /** In tiles. */
  get width(): number {
    return this.#width;
  }

  /** In tiles. */
  get height(): number {
    return this.#height;
  }

  /** Whether a tile blocks sight. The tile must be on the map. */
  isOpaque(x: number, y: number): boolean {
    return this.#runtime.exports.isOpaque(this.#addressFor('SightGrid.isOpaque', x, y), x, y) !== 0;
  }

  /** Makes a tile opaque or clear. The tile must be on the map. */
  setOpaque(x: number, y: number, opaque: boolean): void {
    const method = 'SightGrid.setOpaque';
    const map = this.#addressFor(method, x, y);
    checkBoolean(method, 'opaque', opaque);
    this.#runtime.exports.fill(map, x, y, 1, 1, opaque);
  }

  /** Makes a rectangle of tiles opaque or clear. It must lie wholly on the map. */
  fill(x: number, y: number, width: number, height: number, opaque: boolean): void {
    const method = 'SightGrid.fill';
    const map = this.#addressFor(method, x, y);
    checkInteger(method, 'width', width, 0, this.#width - Math.floor(x));
    checkInteger(method, 'height', height, 0, this.#height - Math.floor(y));
    checkBoolean(method, 'opaque', opaque);
    this.#runtime.exports.fill(map, x, y, width, height, opaque);
  }

  /**
   * Whether the tile of `to` is seen from that of `from`, at any distance. An opaque tile can be seen, and can be looked
   * out of. A tile sees itself. False if either point is off the map.
   */
  canSee(from: Point, to: Point): boolean {
    const method = 'SightGrid.canSee';
    const eye = readPoint(method, 'from', from);
    const target = readPoint(method, 'to', to);
    return this.#runtime.exports.canSee(this.#handle.address(method), eye.x, eye.y, target.x, target.y) !== 0;
  }

  /**
   * The tiles that `canSee` accepts with dx² + dy² ≤ radius², each once, as y × width + x. They are not sorted. The radius
   * may be fractional or Infinity. There are none if the origin is off the map.
   */
  fieldOfView(origin: Point, radius: number): Uint32Array {
    return this.#runtime.memory.toUint32Array(this.#cast('SightGrid.fieldOfView', origin, radius));
  }

  /** The same as `fieldOfView`, but it writes as many tiles as fit into `out`, and returns the full count. */
  fieldOfViewInto(out: Uint32Array, origin: Point, radius: number): number {
    const method = 'SightGrid.fieldOfViewInto';
    checkOut(method, out);
    return this.#runtime.memory.copyInto(out, this.#cast(method, origin, radius));
  }

  /** Frees the grid now, and every `FogOfWar` on it. A second call does nothing, and any other use throws. */
  dispose(): void {
    this.#handle.release();
  }

  #addressFor(method: string, x: number, y: number): number {
    checkOnMap(method, 'x', x, this.#width);
    checkOnMap(method, 'y', y, this.#height);
    return this.#handle.address(method);
  }

  /** Returns the kernel's list of tiles. */
  #cast(method: string, origin: Point, radius: number): number {
    const { x, y } = readPoint(method, 'origin', origin);
    const squared = squareRadius(method, radius);
    return sightKernelFor(method).exports.fieldOfView(this.#handle.address(method), x, y, squared);
  }
}
