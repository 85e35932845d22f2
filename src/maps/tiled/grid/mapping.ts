// How a map lies on a grid. A cell is a place in the map's tile layers, and a tile is a place on the grid. The screen
// is the map as Tiled draws it, in pixels.

import type { Point } from '../../../../bindings/types.ts';
import type { TiledMap } from '../types.ts';
import type { Outline } from './outlines.ts';
import type { OnSpan } from './scanline.ts';

export interface GridMapping {
  /** The grid's size, in tiles. */
  width: number;
  height: number;
  tileOf(cell: Point): Point;
  cellOf(tile: Point): Point;
  /** Where on the screen the image of a cell has its bottom left. */
  bottomLeftOf(cell: Point): Point;
  /** Reports the tiles under an outline on the screen. */
  rasterize(outline: Outline, tolerance: number, onSpan: OnSpan): void;
  /** The tile under a position in the pixels of objects. */
  tileAt(pixel: Point): Point;
  /** The centre of a tile, in the pixels of objects. */
  centreOf(tile: Point): Point;
}

/** The part of a mapping whose grid is the map's bounds, shifted to start at (0, 0). */
export function shiftedCells({ bounds }: TiledMap): Pick<GridMapping, 'width' | 'height' | 'tileOf' | 'cellOf'> {
  const { minX, minY, maxX, maxY } = bounds;
  return {
    width: maxX - minX,
    height: maxY - minY,
    tileOf: ({ x, y }) => ({ x: x - minX, y: y - minY }),
    cellOf: ({ x, y }) => ({ x: x + minX, y: y + minY }),
  };
}

/** Adding 0 turns −0 into 0. */
export function floored({ x, y }: Point): Point {
  return { x: Math.floor(x) + 0, y: Math.floor(y) + 0 };
}
