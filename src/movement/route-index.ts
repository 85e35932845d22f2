// Routes by where they pass, so that an edit of the map costs in proportion to the routes near it.
//
// A route is cut into stretches of equal length, and each is listed in the cell of a uniform grid that holds its middle.
// No point of a stretch is farther from that middle than half its length, so an edit finds all that it can touch in the
// cells around it. The edit only marks them. They are tested later, once for any number of edits, and on the map as it
// is by then.

import type { Box, PathGrid, RouteOptions } from '../../bindings/index.ts';
import { canCross, type LinkCrossing } from './crossing.ts';
import { createPose, ObstructionTest, type Walkable } from './obstruction.ts';
import { NO_STRETCH, StretchGrid, type StretchOwner } from './stretch-grid.ts';
import { shiftOf, sizeOf } from './unit.ts';
import { WallAges } from './wall-ages.ts';

const STRETCH_LENGTH = 16;
/** Half a stretch, the widest radius, and the rounding of the middle to a tile. */
const REACH = STRETCH_LENGTH / 2 + 2;
const MIN_STRETCH_LIMIT = 4096;

export interface IndexedRoute extends StretchOwner {
  readonly route: Walkable;
  readonly options: RouteOptions;
  /** Edits count only beyond this distance along the route. */
  readonly start: number;
  /** The link that leads to its start, until the unit has crossed it. */
  readonly link?: LinkCrossing | undefined;
  /** The route that the unit takes after this one. */
  readonly next?: IndexedRoute | undefined;
}

const shared = /* @__PURE__ */ new WeakMap<PathGrid, RouteIndex>();

export class RouteIndex<Entry extends IndexedRoute = IndexedRoute> {
  /** The routes with an edit near them, until `checkEdits` has tested them. */
  readonly dirty = new Set<Entry>();
  /** Tells whether the map may have changed between two moments. */
  editCount = 0;
  /** It is kept here so that the grid has one listener. */
  readonly wallAges: WallAges;
  readonly #grid: PathGrid;
  readonly #test: ObstructionTest;
  /** Each is listed at the unit's top-left tile in its middle. */
  readonly #stretches: StretchGrid<Entry>;
  /** For each stretch of a dirty route that has edits near it, a box around those. */
  readonly #marks = new Map<number, Box>();
  readonly #pose = createPose();
  readonly #stopListening: () => void;
  #largestSize = 1;
  #users = 1;

  constructor(grid: PathGrid) {
    this.wallAges = new WallAges(grid.width, grid.height);
    this.#grid = grid;
    this.#test = new ObstructionTest(grid);
    this.#stretches = new StretchGrid(grid.width, grid.height);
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
    if (linkEnd) this.#stretches.add(entry, start, linkEnd.x, linkEnd.y);
    // No search finds a longer route, but the game may make one that goes round and round.
    const limit = Math.max(width * height, MIN_STRETCH_LIMIT);
    for (let rank = 0, count = 0; start + rank * STRETCH_LENGTH < route.length && count < limit; count++) {
      const { x, y } = route.pointAt(Math.min(start + (rank + 0.5) * STRETCH_LENGTH, route.length), this.#pose);
      // A route that the game made itself may run far off the map, where no edit can reach it.
      const outside = Math.max(-x, x - width, -y, y - height) - REACH;
      if (outside <= 0)
        this.#stretches.add(entry, start + rank * STRETCH_LENGTH, Math.floor(x - shift), Math.floor(y - shift));
      rank += outside > STRETCH_LENGTH ? Math.floor(outside / STRETCH_LENGTH) : 1;
    }
  }

  delete(entry: Entry): void {
    const stretches = this.#stretches;
    if (this.dirty.size > 0 && this.dirty.delete(entry)) {
      for (let stretch = entry.firstStretch; stretch !== NO_STRETCH; stretch = stretches.after(stretch)) {
        this.#marks.delete(stretch);
      }
    }
    stretches.delete(entry);
  }

  /** Whether an edit since the last call blocks the route beyond a distance along it, or a link at either end. */
  checkEdits(entry: Entry, walked: number): boolean {
    if (this.dirty.size === 0 || !this.dirty.delete(entry)) return false;
    const { route, options } = entry;
    let isBlocked = this.#hasClosedLink(entry) || (entry.next !== undefined && this.#hasClosedLink(entry.next));
    for (let stretch = entry.firstStretch; stretch !== NO_STRETCH; stretch = this.#stretches.after(stretch)) {
      const edits = this.#marks.get(stretch);
      if (!edits) continue;
      const start = this.#stretches.startOf(stretch);
      const end = Math.min(start + STRETCH_LENGTH, route.length);
      isBlocked ||= this.#test.blocks(route, options, edits, Math.max(start, walked), end);
      this.#marks.delete(stretch);
    }
    return isBlocked;
  }

  #hasClosedLink({ link, options }: IndexedRoute): boolean {
    return link !== undefined && !canCross(this.#grid, link, options);
  }

  #markNear(minX: number, minY: number, maxX: number, maxY: number): void {
    if (minX === maxX || minY === maxY) return;
    this.editCount++;
    this.wallAges.noteEdit(minX, minY, maxX, maxY);
    // A large unit is listed by its top-left tile, so an edit reaches farther up and to the left.
    const farthest = REACH + this.#largestSize - 1;
    const near = { minX: minX - farthest, minY: minY - farthest, maxX: maxX + REACH, maxY: maxY + REACH };
    for (const stretch of this.#stretches.search(near)) {
      const owner = this.#stretches.ownerOf(stretch);
      const overhang = sizeOf(owner.options) - 1;
      this.#mark(stretch, minX - overhang, minY - overhang, maxX, maxY);
      this.dirty.add(owner);
    }
  }

  #mark(stretch: number, minX: number, minY: number, maxX: number, maxY: number): void {
    const edits = this.#marks.get(stretch);
    if (!edits) {
      this.#marks.set(stretch, { minX, minY, maxX, maxY });
      return;
    }
    edits.minX = Math.min(edits.minX, minX);
    edits.minY = Math.min(edits.minY, minY);
    edits.maxX = Math.max(edits.maxX, maxX);
    edits.maxY = Math.max(edits.maxY, maxY);
  }
}
