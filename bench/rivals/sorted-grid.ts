import type { Box } from 'wayfield';
import { BoxSearch, squaredDistance, touches } from './box-search.ts';
import { CellGrid } from './cell-grid.ts';

/**
 * A uniform grid of boxes, rebuilt whole by a counting sort. A box is stored once, by its least corner, so a query
 * reaches back by the size of the largest box. Cells are half as wide as high: narrow columns trim a run for free,
 * while every further row starts another run.
 */
export class SortedGrid extends BoxSearch {
  private readonly cells: CellGrid;
  /** Four numbers per slot. */
  private boxes = new Float64Array(0);
  private count = 0;
  private widest = 0;
  private tallest = 0;
  private nearestDistances = new Float64Array(0);

  /** About twice the side of the largest box makes a good `cellSize`. */
  constructor(
    bounds: Box,
    private cellSize: number,
  ) {
    super();
    this.cells = new CellGrid(bounds, cellSize / 2, cellSize);
  }

  /** Lays the cells out afresh for the next `load`. */
  cover(bounds: Box, cellSize: number): void {
    this.cellSize = cellSize;
    this.cells.cover(bounds, cellSize / 2, cellSize);
  }

  /** Replaces the content. Takes four numbers per box. */
  load(source: Float64Array): void {
    const count = source.length >> 2;
    if (this.boxes.length < source.length) this.boxes = new Float64Array(source.length);
    this.cells.sort(source, 4, count);
    const { boxes } = this;
    const { items } = this.cells;
    let widest = 0;
    let tallest = 0;
    for (let slot = 0; slot < count; slot++) {
      const from = items[slot] << 2;
      const to = slot << 2;
      const minX = source[from];
      const minY = source[from + 1];
      const maxX = source[from + 2];
      const maxY = source[from + 3];
      boxes[to] = minX;
      boxes[to + 1] = minY;
      boxes[to + 2] = maxX;
      boxes[to + 3] = maxY;
      if (maxX - minX > widest) widest = maxX - minX;
      if (maxY - minY > tallest) tallest = maxY - minY;
    }
    this.count = count;
    this.widest = widest;
    this.tallest = tallest;
  }

  /** The `count` boxes nearest to a point, nearest first. */
  nearest(x: number, y: number, count: number): number[] {
    const wanted = Math.min(count, this.count);
    if (wanted === 0) return [];
    if (this.nearestDistances.length < wanted) this.nearestDistances = new Float64Array(wanted);
    let radius = this.likelyRadius(x, y, wanted);
    while (this.rankWithin(x, y, radius, wanted) < wanted) radius *= 1.5;
    this.hits.length = wanted;
    return this.hits.takeArray();
  }

  /** a, b, a, b, …: each overlapping pair once, found from the box in the earlier slot. */
  pairs(): Uint32Array {
    const { cells, boxes, hits, widest } = this;
    const { items } = cells;
    for (let slot = 0; slot < this.count; slot++) {
      const minX = boxes[slot << 2];
      const minY = boxes[(slot << 2) + 1];
      const maxX = boxes[(slot << 2) + 2];
      const maxY = boxes[(slot << 2) + 3];
      const id = items[slot];
      const left = cells.column(minX - widest);
      const right = cells.column(maxX);
      const top = cells.row(minY);
      for (let row = top, bottom = cells.row(maxY); row <= bottom; row++) {
        const first = row === top ? slot + 1 : cells.firstSlot(left, row);
        const end = cells.endSlot(right, row);
        const out = hits.reserve(2 * (end - first));
        let length = hits.length;
        for (let other = first; other < end; other++) {
          out[length] = id;
          out[length + 1] = items[other];
          length += touches(boxes, other << 2, minX, minY, maxX, maxY) << 1;
        }
        hits.length = length;
      }
    }
    return hits.take();
  }

  protected collect(minX: number, minY: number, maxX: number, maxY: number): void {
    const { cells, boxes, hits } = this;
    const { items } = cells;
    const left = cells.column(minX - this.widest);
    const right = cells.column(maxX);
    for (let row = cells.row(minY - this.tallest), bottom = cells.row(maxY); row <= bottom; row++) {
      const first = cells.firstSlot(left, row);
      const end = cells.endSlot(right, row);
      const out = hits.reserve(end - first);
      let length = hits.length;
      // Every candidate is written; only a hit moves the end of the list past it.
      for (let slot = first; slot < end; slot++) {
        out[length] = items[slot];
        length += touches(boxes, slot << 2, minX, minY, maxX, maxY);
      }
      hits.length = length;
    }
  }

  /** The radius that would hold `wanted` boxes at the density around the point. */
  private likelyRadius(x: number, y: number, wanted: number): number {
    const { cells, cellSize } = this;
    const left = cells.column(x - cellSize);
    const right = cells.column(x + cellSize);
    const top = cells.row(y - cellSize / 2);
    const bottom = cells.row(y + cellSize / 2);
    let around = 1;
    for (let row = top; row <= bottom; row++) around += cells.endSlot(right, row) - cells.firstSlot(left, row);
    const area = ((right - left + 1) * (bottom - top + 1) * cellSize * cellSize) / 2;
    return Math.sqrt((wanted * area) / (Math.PI * around));
  }

  /** Sorts the nearest `wanted` boxes within `radius` into the storage of `hits`, and returns how many it found. */
  private rankWithin(x: number, y: number, radius: number, wanted: number): number {
    const { cells, boxes, nearestDistances: distances } = this;
    const { items } = cells;
    const ids = this.hits.reserve(wanted);
    const left = cells.column(x - radius - this.widest);
    const right = cells.column(x + radius);
    let limit = radius * radius;
    let found = 0;
    for (let row = cells.row(y - radius - this.tallest), bottom = cells.row(y + radius); row <= bottom; row++) {
      for (let slot = cells.firstSlot(left, row), end = cells.endSlot(right, row); slot < end; slot++) {
        const distance = squaredDistance(boxes, slot << 2, x, y);
        if (distance >= limit) continue;
        let rank = found < wanted ? found++ : wanted - 1;
        for (; rank > 0 && distances[rank - 1] > distance; rank--) {
          distances[rank] = distances[rank - 1];
          ids[rank] = ids[rank - 1];
        }
        distances[rank] = distance;
        ids[rank] = items[slot];
        if (found === wanted) limit = distances[wanted - 1];
      }
    }
    return found;
  }
}
