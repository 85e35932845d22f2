// How a map lies on a `PathGrid`, where a point between tiles has a meaning too.

import type { Point } from '../../../../bindings/types.ts';
import { cornerCells, staggeredTransform } from '../../shared/pixel-transform.ts';
import type { Stagger } from '../../shared/stagger.ts';
import type { TiledMap } from '../types.ts';
import { floored, type GridMapping, shiftedCells } from './mapping.ts';
import { transformed } from './outlines.ts';
import { rasterizeOutline, SQUARES } from './scanline.ts';

/** A point is an exact place on the grid. */
export interface SquareMapping extends GridMapping {
  screenToPoint(screen: Point): Point;
  pixelToPoint(pixel: Point): Point;
  pointToPixel(point: Point): Point;
}

function withTileMethods(mapping: Omit<SquareMapping, 'rasterize' | 'tileAt' | 'centreOf'>): SquareMapping {
  const rows = { ...SQUARES, width: mapping.width, height: mapping.height };
  return {
    ...mapping,
    rasterize: (outline, tolerance, onSpan) =>
      rasterizeOutline(transformed(outline, mapping.screenToPoint), tolerance, rows, onSpan),
    tileAt: (pixel) => floored(mapping.pixelToPoint(pixel)),
    centreOf: ({ x, y }) => mapping.pointToPixel({ x: x + 0.5, y: y + 0.5 }),
  };
}

/** For an orthogonal, isometric or oblique map, whose cells are the grid's tiles. */
export function squareMapping(map: TiledMap): SquareMapping {
  const { tileWidth, tileHeight } = map;
  const isIsometric = map.orientation === 'isometric';
  const unitX = isIsometric ? tileHeight : tileWidth;
  const cells = shiftedCells(map);
  return withTileMethods({
    ...cells,
    bottomLeftOf: ({ x, y }) =>
      isIsometric
        ? { x: ((x - y - 1) * tileWidth) / 2, y: ((x + y + 2) * tileHeight) / 2 }
        : { x: x * tileWidth, y: (y + 1) * tileHeight },
    screenToPoint(screen) {
      const [x, y] = [screen.x / tileWidth, screen.y / tileHeight];
      return cells.tileOf(isIsometric ? { x: y + x, y: y - x } : { x, y });
    },
    pixelToPoint: ({ x, y }) => cells.tileOf({ x: x / unitX, y: y / tileHeight }),
    pointToPixel(point) {
      const { x, y } = cells.cellOf(point);
      return { x: x * unitX, y: y * tileHeight };
    },
  });
}

/** For a staggered map, whose grid is turned by 45°. */
export function staggeredMapping({ bounds }: TiledMap, stagger: Stagger): SquareMapping {
  const { pixelToPoint, pointToPixel } = staggeredTransform(bounds, stagger);
  const corners = cornerCells(bounds).map((cell) => pixelToPoint(stagger.centreOf(cell)));
  return withTileMethods({
    width: Math.max(0, ...corners.map(({ x }) => Math.ceil(x))),
    height: Math.max(0, ...corners.map(({ y }) => Math.ceil(y))),
    tileOf: (cell) => floored(pixelToPoint(stagger.centreOf(cell))),
    cellOf(tile) {
      const centre = stagger.orient(pointToPixel({ x: tile.x + 0.5, y: tile.y + 0.5 }));
      const line = Math.round(centre.y / stagger.pitch) - 1;
      return floored(stagger.orient({ x: centre.x / stagger.step - stagger.shiftOf(line), y: line }));
    },
    bottomLeftOf: (cell) => stagger.bottomLeftOf(cell),
    screenToPoint: pixelToPoint,
    pixelToPoint,
    pointToPixel,
  });
}
