// How the pixels of a staggered or hexagonal map lie on its grid. The reader's grids and the engine's scenes both
// measure in this way, so a point of one is a point of the other.

import { LINE_PITCH } from '../../../bindings/path/hexes.ts';
import type { Box, Point } from '../../../bindings/types.ts';
import type { Stagger } from './stagger.ts';

/** A point is an exact place on the grid, and a pixel is one of the map as Tiled draws it. */
export interface PixelTransform {
  /** In pixels: the diamond of an isometric view, or the square of a top-down one. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  pixelToPoint(pixel: Point): Point;
  pointToPixel(point: Point): Point;
}

/** Two cells deep from each corner, since either of two lines may be the one that sticks out. */
export function cornerCells({ minX, minY, maxX, maxY }: Box): Point[] {
  const ends = (min: number, max: number) => [min, min + 1, max - 2, max - 1].filter((at) => at >= min && at < max);
  return ends(minX, maxX).flatMap((x) => ends(minY, maxY).map((y) => ({ x, y })));
}

/**
 * For a staggered map. Its diamonds are those of an isometric map, numbered another way, so the grid is that isometric
 * map: x runs down to the right, and y down to the left. The rectangle of cells stands on its corner in the grid.
 * The cells (0, 0) and (1, 0) of one row are thus the tiles (0, 1) and (1, 0), and those half a step below and to the
 * right of them are the tiles (1, 1) and (2, 0).
 */
export function staggeredTransform(bounds: Box, stagger: Stagger): PixelTransform {
  const size = stagger.orient({ x: stagger.step, y: 2 * stagger.pitch });
  const anchor = stagger.centreOf({ x: bounds.minX, y: bounds.minY });
  // Dividing last keeps the centres of cells, and their borders, exact.
  const fromAnchor = (pixel: Point): Point => {
    const [x, y] = [(pixel.x - anchor.x) * size.y, (pixel.y - anchor.y) * size.x];
    return { x: (y + x) / (size.x * size.y), y: (y - x) / (size.x * size.y) };
  };
  const corners = cornerCells(bounds).map((cell) => fromAnchor(stagger.centreOf(cell)));
  const left = Math.min(0, ...corners.map(({ x }) => x)) - 0.5;
  const top = Math.min(0, ...corners.map(({ y }) => y)) - 0.5;
  return {
    tileWidth: size.x,
    tileHeight: size.y,
    pixelToPoint(pixel) {
      const { x, y } = fromAnchor(pixel);
      return { x: x - left, y: y - top };
    },
    pointToPixel(point) {
      const [x, y] = [point.x + left, point.y + top];
      return { x: anchor.x + ((x - y) * size.x) / 2, y: anchor.y + ((x + y) * size.y) / 2 };
    },
  };
}

/** For a hexagonal map: the regular hexes of `HexGrid.centreOf`, stretched until their centres are on Tiled's. */
export function hexTransform(bounds: Box, stagger: Stagger): PixelTransform {
  const { step, pitch, overlap } = stagger;
  const first = stagger.orient({ x: bounds.minX, y: bounds.minY });
  const size = stagger.orient({ x: step, y: pitch / LINE_PITCH });
  // A regular hex has its centre ⅔ of a pitch below its top. The corner is on a whole pixel, so that tiles stay sharp.
  const top = first.y * pitch + Math.round((pitch + overlap) / 2 - (2 * pitch) / 3);
  const corner = stagger.orient({ x: first.x * step, y: top });
  return {
    tileWidth: size.x,
    tileHeight: size.y,
    pixelToPoint: ({ x, y }) => ({ x: (x - corner.x) / size.x, y: (y - corner.y) / size.y }),
    pointToPixel: ({ x, y }) => ({ x: corner.x + x * size.x, y: corner.y + y * size.y }),
  };
}
