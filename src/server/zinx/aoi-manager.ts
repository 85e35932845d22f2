import { Resource } from '../../../bindings/runtime/handle.ts';
import { badNumber, checkCoordinate, checkId } from '../../../common/check.ts';
import { CellLayout, type ZinxCell } from './cell-layout.ts';
import { CellSets } from './cell-sets.ts';

/**
 * zinx's AOIManager, method for method: a grid of cells, each a set of player ids. One id can be in several cells.
 * A change takes constant time and shows at once. Positions off the grid clamp to its edge cells.
 */
export class AoiManager extends Resource {
  readonly #layout: CellLayout;
  readonly #sets: CellSets;

  /** All are integers. A cell is `(maxX - minX) / cntsX` wide, rounded down, which must be 1 or more; likewise in y. */
  constructor(minX: number, maxX: number, cntsX: number, minY: number, maxY: number, cntsY: number) {
    super();
    this.#layout = new CellLayout('new AoiManager', '', { minX, maxX, cntsX, minY, maxY, cntsY });
    this.#sets = new CellSets();
  }

  /** The cell of a position, whose fractions are first dropped, as in Go. */
  getGidByPos(x: number, y: number): number {
    this.#sets.checkLive('AoiManager.getGidByPos');
    return this.#gidAt('AoiManager.getGidByPos', x, y);
  }

  /** The cell itself, then its neighbours column by column. Empty for an integer that is no cell. */
  getSurroundGridsByGid(gid: number): ZinxCell[] {
    const method = 'AoiManager.getSurroundGridsByGid';
    this.#sets.checkLive(method);
    if (!Number.isInteger(gid)) throw badNumber(method, 'gid', 'an integer', gid);
    const layout = this.#layout;
    return layout.has(gid) ? layout.around(gid).map((neighbour) => layout.cell(neighbour)) : [];
  }

  /** The ids in the 3 × 3 block round a position, cell by cell. An id comes once for each cell that it is in. */
  getPidsByPos(x: number, y: number): number[] {
    const method = 'AoiManager.getPidsByPos';
    return this.#sets.idsIn(method, this.#layout.around(this.#gidAt(method, x, y)));
  }

  /** The ids in one cell, in no particular order. Throws if there is no such cell. */
  getPidsByGid(gid: number): number[] {
    this.#layout.checkGid('AoiManager.getPidsByGid', gid);
    return this.#sets.idsIn('AoiManager.getPidsByGid', [gid]);
  }

  /** Does nothing if the id is in that cell. Throws if there is no such cell. */
  addPidToGrid(pid: number, gid: number): void {
    const method = 'AoiManager.addPidToGrid';
    checkId(method, 'pid', pid);
    this.#layout.checkGid(method, gid);
    this.#sets.add(method, gid, pid);
  }

  /** Does nothing if the id is not in that cell. Throws if there is no such cell. */
  removePidFromGrid(pid: number, gid: number): void {
    const method = 'AoiManager.removePidFromGrid';
    checkId(method, 'pid', pid);
    this.#layout.checkGid(method, gid);
    this.#sets.remove(method, gid, pid);
  }

  /** Adds the id to the position's cell, and leaves it in any others. */
  addToGridByPos(pid: number, x: number, y: number): void {
    const method = 'AoiManager.addToGridByPos';
    checkId(method, 'pid', pid);
    this.#sets.add(method, this.#gidAt(method, x, y), pid);
  }

  /** Removes the id from the position's cell, if it is there. */
  removeFromGridByPos(pid: number, x: number, y: number): void {
    const method = 'AoiManager.removeFromGridByPos';
    checkId(method, 'pid', pid);
    this.#sets.remove(method, this.#gidAt(method, x, y), pid);
  }

  /** Frees the cells now. A second call does nothing, and any other use throws. */
  dispose(): void {
    this.#sets.dispose();
  }

  #gidAt(method: string, x: number, y: number): number {
    checkCoordinate(method, 'x', x);
    checkCoordinate(method, 'y', y);
    return this.#layout.gidAt(x, y);
  }
}
