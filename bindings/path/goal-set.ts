import type { NestedHandle } from '../runtime/nested-handle.ts';
import { readPoint, tileOf } from '../runtime/points.ts';
import type { Point } from '../types.ts';
import type { GridCore } from './grid-core.ts';
import { GridPart } from './grid-part.ts';
import { pathKernelFor } from './kernel.ts';
import type { GoalSet } from './types.ts';

export class TileSet extends GridPart implements GoalSet {
  readonly #grid: GridCore;
  readonly #handle: NestedHandle;

  constructor(method: string, grid: GridCore) {
    const parent = grid.handle.address(method);
    const { exports } = pathKernelFor(method);
    super(grid, 'goal set', exports.createGoalSet(), exports.destroyGoalSet);
    this.#grid = grid;
    this.#handle = GridPart.handleOf(this);
    this.#handle.build(method, (set) => exports.allocateGoalSet(set, parent));
  }

  get size(): number {
    return this.#grid.runtime.exports.countGoals(this.#handle.address('GoalSet.size'));
  }

  add(tile: Point): void {
    const { x, y } = this.#grid.readTile('GoalSet.add', 'tile', tile);
    this.#grid.runtime.exports.changeGoal(this.#handle.address('GoalSet.add'), x, y, true);
  }

  delete(tile: Point): boolean {
    const { x, y } = readPoint('GoalSet.delete', 'tile', tile);
    return (
      this.#grid.runtime.exports.changeGoal(this.#handle.address('GoalSet.delete'), tileOf(x), tileOf(y), false) !== 0
    );
  }

  has(tile: Point): boolean {
    const { x, y } = readPoint('GoalSet.has', 'tile', tile);
    return this.#grid.runtime.exports.hasGoal(this.#handle.address('GoalSet.has'), tileOf(x), tileOf(y)) !== 0;
  }
}
