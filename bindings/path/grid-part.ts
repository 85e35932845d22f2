import { outOfRange } from '../../common/check.ts';
import { Resource } from '../runtime/handle.ts';
import { NestedHandle } from '../runtime/nested-handle.ts';
import type { GridCore } from './grid-core.ts';

/** Something that is made by a grid, and that its queries take: a profile or a goal set. */
export abstract class GridPart extends Resource {
  readonly #grid: GridCore;
  readonly #handle: NestedHandle;

  constructor(grid: GridCore, noun: string, address: number, destroy: (address: number) => void) {
    super();
    this.#grid = grid;
    this.#handle = new NestedHandle(this, address, destroy, noun, [grid.handle]);
  }

  static handleOf(part: GridPart): NestedHandle {
    return part.#handle;
  }

  static checkOwner(method: string, name: string, part: GridPart, grid: GridCore): void {
    if (part.#grid !== grid) throw outOfRange(method, name, 'one that this grid has made', part);
  }

  dispose(): void {
    this.#handle.release();
  }
}
