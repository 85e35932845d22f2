// Routes by where they pass, so that an edit of the map costs in proportion to the routes near it.
//
// A route is cut into stretches of equal length, and each is listed in the cell of a uniform grid that holds its middle.
// No point of a stretch is farther from that middle than half its length, so an edit finds all that it can touch in the
// cells around it. The edit only marks them. They are tested later, once for any number of edits, and on the map as it
// is by then. Stretches are pooled and linked, so that a route makes no garbage here.

import type { Box, PathGrid, RouteOptions } from '../../bindings/index.ts';
import { canCross, type LinkCrossing } from './crossing.ts';
import { createPose, ObstructionTest, type Walkable } from './obstruction.ts';
import { shiftOf, sizeOf } from './unit.ts';

const CELL_SHIFT = 4;
const STRETCH_LENGTH = 16;
/** Half a stretch, the widest radius, and the rounding of the middle to a tile. */
const REACH = STRETCH_LENGTH / 2 + 2;
const MIN_STRETCH_LIMIT = 4096;

export interface IndexedRoute {
  readonly route: Walkable;
  readonly options: RouteOptions;
  /** Edits count only beyond this distance along the route. */
  readonly start: number;
  /** The link that leads to its start, until the unit has crossed it. */
  readonly link?: LinkCrossing | undefined;
  /** The route that the unit takes after this one. */
  readonly next?: IndexedRoute | undefined;
  /** The index's own. */
  stretches: Stretch | undefined;
}

/** As a box, it holds the edits that it has yet to be tested against, and is empty if there are none. */
class Stretch implements Box {
  minX = 0;
  minY = 0;
  maxX = 0;
  maxY = 0;
  /** The unit's top-left tile at its middle. */
  x = 0;
  y = 0;
  /** How many stretches of its route come before it. */
  rank = 0;
  cell = 0;
  owner: IndexedRoute | undefined = undefined;
  previousInCell: Stretch | undefined = undefined;
  nextInCell: Stretch | undefined = undefined;
  /** The next of the same route, or of the pool. */
  next: Stretch | undefined = undefined;

  get isMarked(): boolean {
    return this.maxX > this.minX;
  }

  mark(minX: number, minY: number, maxX: number, maxY: number): void {
    const { isMarked } = this;
    this.minX = isMarked ? Math.min(this.minX, minX) : minX;
    this.minY = isMarked ? Math.min(this.minY, minY) : minY;
    this.maxX = isMarked ? Math.max(this.maxX, maxX) : maxX;
    this.maxY = isMarked ? Math.max(this.maxY, maxY) : maxY;
  }

  unmark(): void {
    this.maxX = this.minX;
  }
}

const shared = /* @__PURE__ */ new WeakMap<PathGrid, RouteIndex>();

export class RouteIndex<Entry extends IndexedRoute = IndexedRoute> {
  /** The routes with an edit near them, until `checkEdits` has tested them. */
  readonly dirty = new Set<Entry>();
  /** Tells whether the map may have changed between two moments. */
  editCount = 0;
  readonly #grid: PathGrid;
  readonly #test: ObstructionTest;
  readonly #columns: number;
  readonly #cells: (Stretch | undefined)[];
  readonly #pose = createPose();
  readonly #stopListening: () => void;
  #pool: Stretch | undefined;
  #largestSize = 1;
  #users = 1;

  constructor(grid: PathGrid) {
    this.#grid = grid;
    this.#test = new ObstructionTest(grid);
    this.#columns = (grid.width >> CELL_SHIFT) + 1;
    this.#cells = new Array(this.#columns * ((grid.height >> CELL_SHIFT) + 1)).fill(undefined);
    this.#stopListening = grid.onEdit((x, y, width, height) => this.#markNear(x, y, x + width, y + height));
  }

  /** The one index of all who share a grid. Each must `release` it. */
  static share(grid: PathGrid): RouteIndex {
    let index = shared.get(grid);
    if (index) index.#users++;
    else {
      index = new RouteIndex(grid);
      shared.set(grid, index);
    }
    return index;
  }

  /** Stops listening to the grid, once the last user has called it. */
  release(): void {
    if (--this.#users > 0) return;
    if (shared.get(this.#grid) === this) shared.delete(this.#grid);
    this.#stopListening();
  }

  add(entry: Entry): void {
    const { route, start } = entry;
    const { width, height } = this.#grid;
    this.#largestSize = Math.max(this.#largestSize, sizeOf(entry.options));
    const shift = shiftOf(entry.options);
    // Even a route of no length must hear of an edit at the end of a link.
    const linkEnd = route.length > start ? undefined : (entry.link?.to ?? entry.next?.link?.from);
    if (linkEnd) this.#insert(entry, 0, linkEnd.x, linkEnd.y);
    // No search finds a longer route, but the game may make one that goes round and round.
    const limit = Math.max(width * height, MIN_STRETCH_LIMIT);
    for (let rank = 0, count = 0; start + rank * STRETCH_LENGTH < route.length && count < limit; count++) {
      const { x, y } = route.pointAt(Math.min(start + (rank + 0.5) * STRETCH_LENGTH, route.length), this.#pose);
      // A route that the game made itself may run far off the map, where no edit can reach it.
      const outside = Math.max(-x, x - width, -y, y - height) - REACH;
      if (outside <= 0) this.#insert(entry, rank, Math.floor(x - shift) | 0, Math.floor(y - shift) | 0);
      rank += outside > STRETCH_LENGTH ? Math.floor(outside / STRETCH_LENGTH) : 1;
    }
  }

  delete(entry: Entry): void {
    if (this.dirty.size > 0) this.dirty.delete(entry);
    while (entry.stretches) {
      const stretch = entry.stretches;
      const { previousInCell, nextInCell } = stretch;
      if (previousInCell) previousInCell.nextInCell = nextInCell;
      else this.#cells[stretch.cell] = nextInCell;
      if (nextInCell) nextInCell.previousInCell = previousInCell;
      entry.stretches = stretch.next;
      stretch.owner = undefined;
      stretch.next = this.#pool;
      this.#pool = stretch;
    }
  }

  /** Whether an edit since the last call blocks the route beyond a distance along it, or a link at either end. */
  checkEdits(entry: Entry, walked: number): boolean {
    if (this.dirty.size === 0 || !this.dirty.delete(entry)) return false;
    const { route, options } = entry;
    let isBlocked = this.#hasClosedLink(entry) || (entry.next !== undefined && this.#hasClosedLink(entry.next));
    for (let stretch = entry.stretches; stretch; stretch = stretch.next) {
      if (!stretch.isMarked) continue;
      const start = entry.start + stretch.rank * STRETCH_LENGTH;
      const end = Math.min(start + STRETCH_LENGTH, route.length);
      isBlocked ||= this.#test.blocks(route, options, stretch, Math.max(start, walked), end);
      stretch.unmark();
    }
    return isBlocked;
  }

  #hasClosedLink({ link, options }: IndexedRoute): boolean {
    return link !== undefined && !canCross(this.#grid, link, options);
  }

  #insert(owner: Entry, rank: number, x: number, y: number): void {
    const stretch = this.#pool ?? new Stretch();
    this.#pool = stretch.next;
    const cell = this.#rowOf(y) * this.#columns + this.#columnOf(x);
    const first = this.#cells[cell];
    stretch.unmark();
    stretch.x = x;
    stretch.y = y;
    stretch.rank = rank;
    stretch.cell = cell;
    stretch.owner = owner;
    stretch.previousInCell = undefined;
    stretch.nextInCell = first;
    stretch.next = owner.stretches;
    if (first) first.previousInCell = stretch;
    this.#cells[cell] = owner.stretches = stretch;
  }

  #markNear(minX: number, minY: number, maxX: number, maxY: number): void {
    if (minX === maxX || minY === maxY) return;
    this.editCount++;
    // A large unit is listed by its top-left tile, so an edit reaches farther up and to the left.
    const farthest = REACH + this.#largestSize - 1;
    const lastRow = this.#rowOf(maxY + REACH);
    const lastColumn = this.#columnOf(maxX + REACH);
    for (let row = this.#rowOf(minY - farthest); row <= lastRow; row++) {
      for (let column = this.#columnOf(minX - farthest); column <= lastColumn; column++) {
        for (let stretch = this.#cells[row * this.#columns + column]; stretch; stretch = stretch.nextInCell) {
          const { x, y } = stretch;
          if (x > maxX + REACH || y > maxY + REACH || x < minX - farthest || y < minY - farthest) continue;
          const owner = stretch.owner as Entry;
          const overhang = sizeOf(owner.options) - 1;
          stretch.mark(minX - overhang, minY - overhang, maxX, maxY);
          this.dirty.add(owner);
        }
      }
    }
  }

  #columnOf(x: number): number {
    return Math.min(Math.max(x, 0), this.#grid.width) >> CELL_SHIFT;
  }

  #rowOf(y: number): number {
    return Math.min(Math.max(y, 0), this.#grid.height) >> CELL_SHIFT;
  }
}
