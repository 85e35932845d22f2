import { disposed } from '../../../common/check.ts';

const MAX_IDS = 2 ** 22;
/** Up to this many ids, searching a cell is faster than keeping a map of it. */
const MAX_SEARCHED = 256;
const NO_IDS: number[] = [];

interface Cell {
  /** In the order of arrival, but for the last one filling each gap. */
  readonly ids: number[];
  /** From id to index, once the cell has been crowded. */
  indices: Map<number, number> | undefined;
}

function indexIn({ ids, indices }: Cell, id: number): number {
  return indices ? (indices.get(id) ?? -1) : ids.indexOf(id);
}

/**
 * Sets of ids in numbered cells. Only cells that hold an id take memory. Each call takes checked input, and the public
 * method for its errors.
 */
export class CellSets {
  #cells: Map<number, Cell> | undefined = new Map();
  #size = 0;

  add(method: string, number: number, id: number): void {
    const cells = this.#live(method);
    const cell = cells.get(number);
    if (cell && indexIn(cell, id) >= 0) return;
    if (this.#size === MAX_IDS)
      throw new RangeError(`${method}: the cells hold at most ${MAX_IDS} ids in all, the limit`);
    this.#size++;
    if (!cell) {
      cells.set(number, { ids: [id], indices: undefined });
      return;
    }
    const count = cell.ids.push(id);
    if (cell.indices) cell.indices.set(id, count - 1);
    else if (count > MAX_SEARCHED) cell.indices = new Map(cell.ids.map((each, index) => [each, index]));
  }

  remove(method: string, number: number, id: number): void {
    const cells = this.#live(method);
    const cell = cells.get(number);
    const index = cell ? indexIn(cell, id) : -1;
    if (!cell || index < 0) return;
    const { ids, indices } = cell;
    const last = ids[ids.length - 1];
    ids[index] = last;
    ids.pop();
    indices?.set(last, index).delete(id);
    if (ids.length === 0) cells.delete(number);
    this.#size--;
  }

  /** Cell by cell. */
  idsIn(method: string, numbers: readonly number[]): number[] {
    const cells = this.#live(method);
    const lists = new Array<number[]>(numbers.length);
    let count = 0;
    for (let at = 0; at < numbers.length; at++) {
      lists[at] = cells.get(numbers[at])?.ids ?? NO_IDS;
      count += lists[at].length;
    }
    const found = new Array<number>(count);
    for (let at = 0, length = 0; at < lists.length; at++) {
      const ids = lists[at];
      for (let index = 0; index < ids.length; index++) found[length++] = ids[index];
    }
    return found;
  }

  checkLive(method: string): void {
    this.#live(method);
  }

  dispose(): void {
    this.#cells = undefined;
  }

  #live(method: string): Map<number, Cell> {
    if (!this.#cells) throw disposed(method);
    return this.#cells;
  }
}
