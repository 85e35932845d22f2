// Keeps the crowd kernel's copies of a grid up to date: one for each profile in use, which the kernel calls a nav grid.
// It reaches the path kernel only through the grid, so a program without one does not bundle that kernel.

import { wrongType } from '../../common/check.ts';
import type { GridCore } from '../path/grid-core.ts';
import { GridPart } from '../path/grid-part.ts';
import type { EditListener, MovementProfile } from '../path/types.ts';
import type { NestedHandle } from '../runtime/nested-handle.ts';
import { crowdKernelFor } from './kernel.ts';
import { navGridOf, Searcher } from './search.ts';

/** Edits are noted by blocks of so many tiles a side, so that any number of them between two steps takes little memory. */
const BLOCK = 16;

interface NavGrid {
  readonly address: number;
  /** Holding it keeps it from being collected. */
  readonly profile: MovementProfile | null;
  /** Of the profile, or else of the grid. */
  readonly source: NestedHandle;
}

export class GridMirror {
  readonly #grid: GridCore;
  readonly #crowd: number;
  readonly #columns: number;
  readonly #editedBlocks = new Set<number>();
  #navGrids: NavGrid[] = [];
  #searcher: Searcher | undefined;
  #lastLinkId: number;
  #linkCount: number;

  readonly #stopListening: () => void;
  readonly #noteEdit: EditListener = (x, y, width, height) => {
    for (let row = Math.floor(y / BLOCK); row * BLOCK < y + height; row++) {
      for (let column = Math.floor(x / BLOCK); column * BLOCK < x + width; column++) {
        this.#editedBlocks.add(row * this.#columns + column);
      }
    }
  };

  constructor(grid: GridCore, crowd: number) {
    this.#grid = grid;
    this.#crowd = crowd;
    this.#columns = Math.ceil(grid.width / BLOCK);
    this.#lastLinkId = grid.lastLinkId;
    this.#linkCount = grid.links.size;
    // It goes first, because the caller's own listeners may use the crowd.
    this.#stopListening = grid.listeners.add(this.#noteEdit, 'first');
  }

  detach(): void {
    this.#searcher?.release();
    this.#stopListening();
  }

  /** Returns the handle of a profile, which must be this grid's and still in use. */
  #checkProfile(method: string, profile: MovementProfile | null): NestedHandle {
    if (profile === null) return this.#grid.handle;
    if (!(profile instanceof GridPart && 'prepare' in profile)) {
      throw wrongType(method, 'profile', 'the result of createProfile', profile);
    }
    GridPart.checkOwner(method, 'profile', profile, this.#grid);
    GridPart.handleOf(profile).addressAsPart(method);
    return GridPart.handleOf(profile);
  }

  /** The address of a profile's nav grid, which is made on first use. */
  navGridFor(method: string, profile: MovementProfile | null): number {
    const source = this.#checkProfile(method, profile);
    const known = this.#navGrids.find((navGrid) => navGrid.source === source);
    if (known) return known.address;
    const { exports } = crowdKernelFor(method);
    this.#dropUnused(method, (navGrid) => navGrid.profile !== null);
    const { width, height } = this.#grid;
    const navGrid = { address: exports.addNavGrid(this.#crowd), profile, source };
    try {
      exports.allocateNavGrid(navGrid.address, width, height, profile?.size ?? 1);
      for (let top = 0; top < height; top += BLOCK) this.#copy(method, navGrid, 0, top, width);
    } catch (error) {
      exports.removeNavGrid(this.#crowd, navGrid.address);
      throw error;
    }
    this.#navGrids.push(navGrid);
    exports.applyEdits(this.#crowd);
    return navGrid.address;
  }

  /** Throws if an agent's profile has been disposed of. */
  checkInUse(method: string): void {
    if (!this.#navGrids.some(isOrphan)) return;
    this.#dropUnused(method, isOrphan);
    for (const { source } of this.#navGrids) source.addressAsPart(method);
  }

  /** Passes on the edits since the last call. */
  catchUp(method: string): void {
    if (this.#editedBlocks.size === 0) return;
    const { exports } = crowdKernelFor(method);
    const { lastLinkId, links } = this.#grid;
    const added = lastLinkId - this.#lastLinkId;
    const removed = this.#linkCount + added - links.size;
    for (const navGrid of this.#navGrids) {
      if (isOrphan(navGrid)) continue;
      for (const block of this.#editedBlocks) {
        this.#copy(method, navGrid, (block % this.#columns) * BLOCK, Math.floor(block / this.#columns) * BLOCK, BLOCK);
      }
      if (added + removed > 0) exports.applyLinkEdits(navGrid.address, added > 0, removed > 0);
    }
    exports.applyEdits(this.#crowd);
    this.#editedBlocks.clear();
    this.#lastLinkId = lastLinkId;
    this.#linkCount = links.size;
  }

  answer(method: string, request: number): void {
    const crowds = crowdKernelFor(method);
    const address = navGridOf(crowds, request);
    const { profile, source } = this.#navGrids.find((navGrid) => navGrid.address === address) as NavGrid;
    const paths = this.#grid.kernelFor(method);
    this.#searcher ??= new Searcher(crowds, this.#crowd, paths);
    let isAnswered = false;
    while (!isAnswered) isAnswered = this.#searcher.answer(request, source.address(method), profile?.size ?? 1);
  }

  /** Copies a strip that is one block high, as far as it lies on the map. */
  #copy(method: string, navGrid: NavGrid, left: number, top: number, length: number): void {
    const width = Math.min(length, this.#grid.width - left);
    const height = Math.min(BLOCK, this.#grid.height - top);
    const paths = this.#grid.kernelFor(method);
    const { exports, memory } = crowdKernelFor(method);
    const from = paths.exports.packTiles(navGrid.source.address(method), left, top, width, height) >>> 1;
    const to = exports.reserveInput(Math.ceil((width * height) / 4)) >>> 1;
    memory.u16.set(paths.memory.u16.subarray(from, from + width * height), to);
    exports.writeTiles(navGrid.address, left, top, width, height);
  }

  #dropUnused(method: string, mayDrop: (navGrid: NavGrid) => boolean): void {
    const { exports } = crowdKernelFor(method);
    const unused = this.#navGrids.filter((navGrid) => mayDrop(navGrid) && exports.usersOf(navGrid.address) === 0);
    for (const { address } of unused) exports.removeNavGrid(this.#crowd, address);
    this.#navGrids = this.#navGrids.filter((navGrid) => !unused.includes(navGrid));
  }
}

function isOrphan({ source }: NavGrid): boolean {
  return source.isReleased;
}
