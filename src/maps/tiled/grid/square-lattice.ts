// The lattices of a `PathGrid`, on which a point between tiles has a meaning too.

import type { Point } from '../../../../bindings/types.ts';
import { cornerCells, diamondPlane } from '../../shared/plane.ts';
import type { Stagger } from '../../shared/stagger.ts';
import type { TiledMap } from '../types.ts';
import { cover, SQUARES } from './cover.ts';
import { floored, type Lattice, shiftedCells } from './lattice.ts';
import { moved } from './outlines.ts';

/** A point is an exact place on the grid. */
export interface SquareLattice extends Lattice {
  screenToPoint(screen: Point): Point;
  pixelToPoint(pixel: Point): Point;
  pointToPixel(point: Point): Point;
}

function completed(lattice: Omit<SquareLattice, 'cover' | 'tileAt' | 'centreOf'>): SquareLattice {
  const rows = { ...SQUARES, width: lattice.width, height: lattice.height };
  return {
    ...lattice,
    cover: (outline, tolerance, mark) => cover(moved(outline, lattice.screenToPoint), tolerance, rows, mark),
    tileAt: (pixel) => floored(lattice.pixelToPoint(pixel)),
    centreOf: ({ x, y }) => lattice.pointToPixel({ x: x + 0.5, y: y + 0.5 }),
  };
}

/** Of an orthogonal, isometric or oblique map, whose cells are the grid's tiles. */
export function plainLattice(map: TiledMap): SquareLattice {
  const { tileWidth, tileHeight } = map;
  const isIsometric = map.orientation === 'isometric';
  const unitX = isIsometric ? tileHeight : tileWidth;
  const cells = shiftedCells(map);
  return completed({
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

/** Of a staggered map, whose grid is turned by 45°. */
export function diamondLattice({ bounds }: TiledMap, stagger: Stagger): SquareLattice {
  const { pixelToPoint, pointToPixel } = diamondPlane(bounds, stagger);
  const corners = cornerCells(bounds).map((cell) => pixelToPoint(stagger.centreOf(cell)));
  return completed({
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
