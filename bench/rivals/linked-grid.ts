import type { Box } from 'wayfield';
import { BoxSearch, touches } from './box-search.ts';
import { CellGrid } from './cell-grid.ts';

const NONE = -1;

/**
 * A uniform grid whose cells are linked lists, so that one box moves in constant time. As in `SortedGrid`, a box is
 * stored once, by its least corner.
 */
export class LinkedGrid extends BoxSearch {
  private readonly cells: CellGrid;
  private readonly heads: Int32Array;
  private readonly next: Int32Array;
  private readonly previous: Int32Array;
  private readonly cellOf: Int32Array;
  private readonly boxes: Float64Array;
  private widest = 0;
  private tallest = 0;

  /** Ids run from 0 up to `capacity`. */
  constructor(bounds: Box, cellSize: number, capacity: number) {
    super();
    this.cells = new CellGrid(bounds, cellSize, cellSize);
    this.heads = new Int32Array(this.cells.cellCount).fill(NONE);
    this.next = new Int32Array(capacity);
    this.previous = new Int32Array(capacity);
    this.cellOf = new Int32Array(capacity).fill(NONE);
    this.boxes = new Float64Array(4 * capacity);
  }

  /** Inserts or moves one box. */
  set(id: number, minX: number, minY: number, maxX: number, maxY: number): void {
    const { boxes } = this;
    boxes[id << 2] = minX;
    boxes[(id << 2) + 1] = minY;
    boxes[(id << 2) + 2] = maxX;
    boxes[(id << 2) + 3] = maxY;
    this.file(id);
  }

  /** Inserts or moves every box. Takes four numbers per box. */
  load(source: Float64Array): void {
    this.boxes.set(source);
    for (let id = 0, count = source.length >> 2; id < count; id++) this.file(id);
  }

  protected collect(minX: number, minY: number, maxX: number, maxY: number): void {
    const { cells, heads, next, boxes, hits } = this;
    const left = cells.column(minX - this.widest);
    const right = cells.column(maxX);
    // A list does not know its length, so there must be room for every box and one miss.
    const out = hits.reserve(next.length + 1);
    let length = hits.length;
    for (let row = cells.row(minY - this.tallest), bottom = cells.row(maxY); row <= bottom; row++) {
      for (let cell = cells.cell(left, row), last = cells.cell(right, row); cell <= last; cell++) {
        for (let id = heads[cell]; id !== NONE; id = next[id]) {
          out[length] = id;
          length += touches(boxes, id << 2, minX, minY, maxX, maxY);
        }
      }
    }
    hits.length = length;
  }

  private file(id: number): void {
    const { cells, boxes } = this;
    const minX = boxes[id << 2];
    const minY = boxes[(id << 2) + 1];
    const width = boxes[(id << 2) + 2] - minX;
    const height = boxes[(id << 2) + 3] - minY;
    if (width > this.widest) this.widest = width;
    if (height > this.tallest) this.tallest = height;
    const cell = cells.cell(cells.column(minX), cells.row(minY));
    if (cell !== this.cellOf[id]) this.relink(id, cell);
  }

  private relink(id: number, cell: number): void {
    const { heads, next, previous, cellOf } = this;
    if (cellOf[id] !== NONE) {
      if (previous[id] === NONE) heads[cellOf[id]] = next[id];
      else next[previous[id]] = next[id];
      if (next[id] !== NONE) previous[next[id]] = previous[id];
    }
    const head = heads[cell];
    if (head !== NONE) previous[head] = id;
    next[id] = head;
    previous[id] = NONE;
    heads[cell] = id;
    cellOf[id] = cell;
  }
}
