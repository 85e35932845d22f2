// Stretches of routes in a uniform grid. Each is in two linked lists: that of its cell, and that of its route. They are
// records in one flat array, so a route makes no garbage here, and unlinking one need not wait for its neighbours to load.

import type { Box } from '../../bindings/index.ts';

/** Ends a list. */
export const NO_STRETCH = -1;

const CELL_SHIFT = 4;
const FIRST_CAPACITY = 16;

// The fields of a record.
const X = 0;
const Y = 1;
const START = 2;
const PREVIOUS_IN_CELL = 3;
const NEXT_IN_CELL = 4;
/** The next of the same route, or of the free list. */
const NEXT = 5;
const RECORD_LENGTH = 6;

export interface StretchOwner {
  firstStretch: number;
}

/** A stretch is known by the index of its record. */
export class StretchGrid<Owner extends StretchOwner> {
  readonly #width: number;
  readonly #height: number;
  readonly #columns: number;
  /** The first stretch of each. */
  readonly #cells: Int32Array;
  readonly #owners: (Owner | undefined)[] = [];
  #records = new Float64Array(RECORD_LENGTH * FIRST_CAPACITY);
  #firstFree = NO_STRETCH;

  constructor(width: number, height: number) {
    this.#width = width;
    this.#height = height;
    this.#columns = (width >> CELL_SHIFT) + 1;
    this.#cells = new Int32Array(this.#columns * ((height >> CELL_SHIFT) + 1)).fill(NO_STRETCH);
  }

  xOf(stretch: number): number {
    return this.#get(stretch, X);
  }

  yOf(stretch: number): number {
    return this.#get(stretch, Y);
  }

  startOf(stretch: number): number {
    return this.#get(stretch, START);
  }

  /** The next of the same owner. */
  after(stretch: number): number {
    return this.#get(stretch, NEXT) | 0;
  }

  ownerOf(stretch: number): Owner {
    return this.#owners[stretch] as Owner;
  }

  /** Lists a stretch at a tile. `start` is the distance along its route at which it begins. */
  add(owner: Owner, start: number, x: number, y: number): void {
    const stretch = this.#take();
    const cell = this.#cellAt(x, y);
    const first = this.#cells[cell];
    this.#set(stretch, X, x);
    this.#set(stretch, Y, y);
    this.#set(stretch, START, start);
    this.#set(stretch, PREVIOUS_IN_CELL, NO_STRETCH);
    this.#set(stretch, NEXT_IN_CELL, first);
    this.#set(stretch, NEXT, owner.firstStretch);
    if (first !== NO_STRETCH) this.#set(first, PREVIOUS_IN_CELL, stretch);
    this.#cells[cell] = owner.firstStretch = stretch;
    this.#owners[stretch] = owner;
  }

  /** Deletes all the stretches of an owner. */
  delete(owner: Owner): void {
    while (owner.firstStretch !== NO_STRETCH) {
      const stretch = owner.firstStretch;
      const previous = this.#get(stretch, PREVIOUS_IN_CELL) | 0;
      const next = this.#get(stretch, NEXT_IN_CELL) | 0;
      if (previous === NO_STRETCH) this.#cells[this.#cellAt(this.xOf(stretch), this.yOf(stretch))] = next;
      else this.#set(previous, NEXT_IN_CELL, next);
      if (next !== NO_STRETCH) this.#set(next, PREVIOUS_IN_CELL, previous);
      owner.firstStretch = this.after(stretch);
      this.#owners[stretch] = undefined;
      this.#set(stretch, NEXT, this.#firstFree);
      this.#firstFree = stretch;
    }
  }

  /** Those whose tile lies in a box, edges included. */
  search({ minX, minY, maxX, maxY }: Box): number[] {
    const found: number[] = [];
    const lastRow = this.#rowOf(maxY);
    const lastColumn = this.#columnOf(maxX);
    for (let row = this.#rowOf(minY); row <= lastRow; row++) {
      for (let column = this.#columnOf(minX); column <= lastColumn; column++) {
        let stretch = this.#cells[row * this.#columns + column];
        for (; stretch !== NO_STRETCH; stretch = this.#get(stretch, NEXT_IN_CELL) | 0) {
          const x = this.xOf(stretch);
          const y = this.yOf(stretch);
          if (x >= minX && y >= minY && x <= maxX && y <= maxY) found.push(stretch);
        }
      }
    }
    return found;
  }

  #take(): number {
    const free = this.#firstFree;
    if (free !== NO_STRETCH) {
      this.#firstFree = this.after(free);
      return free;
    }
    if (RECORD_LENGTH * this.#owners.length === this.#records.length) {
      const records = new Float64Array(2 * this.#records.length);
      records.set(this.#records);
      this.#records = records;
    }
    return this.#owners.push(undefined) - 1;
  }

  #get(stretch: number, field: number): number {
    return this.#records[RECORD_LENGTH * stretch + field];
  }

  #set(stretch: number, field: number, value: number): void {
    this.#records[RECORD_LENGTH * stretch + field] = value;
  }

  #cellAt(x: number, y: number): number {
    return this.#rowOf(y) * this.#columns + this.#columnOf(x);
  }

  #columnOf(x: number): number {
    return Math.min(Math.max(x, 0), this.#width) >> CELL_SHIFT;
  }

  #rowOf(y: number): number {
    return Math.min(Math.max(y, 0), this.#height) >> CELL_SHIFT;
  }
}
