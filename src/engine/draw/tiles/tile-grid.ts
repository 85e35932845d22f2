// Where the tiles of a layer lie in its pixels, and in which order they are drawn.

import { sortByDepth } from '../../../../bindings/depth/sort.ts';
import type { Box, Point } from '../../../../bindings/types.ts';
import { boxAround, cornersOf, grown, unionOf } from '../../boxes.ts';
import type { Projection } from '../../scene/projection.ts';
import { Cells, MAX_CELL } from './cells.ts';
import type { TileDefinition } from './tile.ts';

/** Along rows, and then from row to row. */
export type TileOrder = 'right-down' | 'right-up' | 'left-down' | 'left-up';

/**
 * Where cells lie that are not the projection's own tiles, such as hexes. They run to the right and downward, and every
 * other row or column may be shifted. Pixels are measured from the layer's node.
 */
export interface CellLayout {
  /** The pixel of the bottom-left corner of a cell's bounding box. */
  footOf(x: number, y: number): Point;
  /** The column and row whose foot is at a pixel, to within one of each. Fractions may stay. */
  cellNear(pixelX: number, pixelY: number): Point;
}

/** A tile, and its bottom-left corner in whole pixels. */
export interface PlacedTile extends Point {
  readonly definition: TileDefinition;
}

const RANKS_PER_ROW = 4 * MAX_CELL;

/** The bottom-left corner of a cell's bounding box. */
function footOf(projection: Projection, x: number, y: number, out?: Point): Point {
  const foot = projection.toPixel(x, y + 1, 0, out);
  if (projection.kind === 'isometric') foot.y += projection.tileHeight / 2;
  return foot;
}

export class TileGrid {
  cells = new Cells();
  /** How far any tile reaches from the foot of its cell. */
  #overhang: Box = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  readonly #rightward: number;
  readonly #downward: number;

  /** The ends of `area` are included. */
  constructor(
    readonly area: Box,
    order: TileOrder,
    readonly layout?: CellLayout,
  ) {
    this.#rightward = order.startsWith('right') ? 1 : -1;
    this.#downward = order.endsWith('down') ? 1 : -1;
  }

  /** Must be told of each kind of tile before a cell shows it. */
  includeInOverhang({ pictures, offset: { x, y } }: TileDefinition): void {
    const boxes = pictures.map(({ width, height }) => ({ minX: x, minY: y - height, maxX: x + width, maxY: y }));
    this.#overhang = unionOf([this.#overhang, ...boxes]);
  }

  /** The pixels that the tiles in a range of cells can cover. */
  pixelsOf(range: Box, projection: Projection): Box {
    const { layout } = this;
    // A shifted line may stick out farther than the corners do, but not by a whole cell.
    const corners = cornersOf(layout ? grown(range, 1) : range);
    const feet = boxAround(corners.map(({ x, y }) => layout?.footOf(x, y) ?? footOf(projection, x, y)));
    return {
      minX: Math.floor(feet.minX + this.#overhang.minX),
      minY: Math.floor(feet.minY + Math.min(this.#overhang.minY, -projection.tileHeight)),
      maxX: Math.ceil(feet.maxX + Math.max(this.#overhang.maxX, projection.tileWidth)),
      maxY: Math.ceil(feet.maxY + this.#overhang.maxY),
    };
  }

  /** The tiles that can show in a box of pixels, in drawing order. */
  tilesIn(box: Box, projection: Projection): PlacedTile[] {
    const { layout } = this;
    const overhang = this.#overhang;
    const feet = {
      minX: box.minX - overhang.maxX - 1,
      minY: box.minY - overhang.maxY - 1,
      maxX: box.maxX - overhang.minX + 1,
      maxY: box.maxY - overhang.minY + 1,
    };
    const isIsometric = projection.kind === 'isometric';
    const tiles: PlacedTile[] = [];
    const ranks: number[] = [];
    const foot = { x: 0, y: 0 };
    this.cells.forEachIn(this.#cellsWithFeetIn(feet, projection), (cellX, cellY, definition) => {
      const { x, y } = layout?.footOf(cellX, cellY) ?? footOf(projection, cellX, cellY, foot);
      if (x < feet.minX || x > feet.maxX || y < feet.minY || y > feet.maxY) return;
      const row = layout ? Math.round(y) : isIsometric ? cellX + cellY : cellY * this.#downward;
      const column = layout || isIsometric ? cellX : cellX * this.#rightward;
      tiles.push({ x: Math.round(x + definition.offset.x), y: Math.round(y + definition.offset.y), definition });
      ranks.push(row * RANKS_PER_ROW + column);
    });
    const order = sortByDepth(ranks);
    return tiles.map((_, place) => tiles[order[place]]);
  }

  #cellsWithFeetIn(feet: Box, projection: Projection): Box {
    const first = footOf(projection, 0, 0);
    const { layout } = this;
    const range = layout
      ? grown(boxAround(cornersOf(feet).map(({ x, y }) => layout.cellNear(x, y))), 1)
      : boxAround(cornersOf(feet).map(({ x, y }) => projection.toTile(x - first.x, y - first.y)));
    return {
      minX: Math.max(Math.floor(range.minX), this.area.minX),
      minY: Math.max(Math.floor(range.minY), this.area.minY),
      maxX: Math.min(Math.ceil(range.maxX), this.area.maxX),
      maxY: Math.min(Math.ceil(range.maxY), this.area.maxY),
    };
  }
}
