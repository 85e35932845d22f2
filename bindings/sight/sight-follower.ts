import { NestedHandle } from '../runtime/nested-handle.ts';
import { type GridParts, partsOfGrid } from './grid-parts.ts';
import type { SightGrid } from './sight-grid.ts';

/**
 * Lets the wrapper of another kernel keep a copy of a `SightGrid`. That kernel starts with a clear `SightMap` of the same
 * size, calls `fill` for each run that `catchUp` gives, and can then ask `hasLineOfSight`. It is not part of the API.
 */
export class SightFollower {
  /** Holding it keeps it from being collected. */
  readonly sight: SightGrid;
  readonly #parent: GridParts;
  /** Of the map as the follower knows it. */
  readonly #handle: NestedHandle;

  /** It throws unless `sight` is a live grid. `name` is what the error calls it. */
  constructor(method: string, name: string, sight: SightGrid) {
    this.#parent = partsOfGrid(method, name, sight);
    this.#parent.handle.addressAsPart(method);
    this.sight = sight;
    const { exports } = this.#parent.kernelFor(method);
    this.#handle = new NestedHandle(this, exports.createSightMap(), exports.destroySightMap, 'copy', [
      this.#parent.handle,
    ]);
    this.#handle.build(method, (copy) => exports.allocateSightMap(copy, sight.width, sight.height, false));
  }

  /**
   * If any tiles differ from what the follower last took, it gives them to `take` as runs within a row: the first tile
   * as y × width + x, the length, and 1 if they are now opaque or 0 if clear. `runs` is a view of the sight kernel's
   * memory, so `take` must not use that kernel. If `take` throws, the same tiles are offered again. It throws if the grid
   * has been disposed of.
   */
  catchUp(method: string, take: (runs: Uint32Array) => void): void {
    const copy = this.#handle.address(method);
    const map = this.#parent.handle.address(method);
    const { exports, memory } = this.#parent.kernelFor(method);
    const list = exports.listChanges(map, copy);
    const start = memory.addressOf(list) >>> 2;
    const length = memory.lengthOf(list);
    if (length > 0) take(memory.u32.subarray(start, start + length));
    exports.catchUp(copy, map);
  }

  dispose(): void {
    this.#handle.release();
  }
}
