// Where the cells and the objects of a map are in its scene.

import type { Box, Point } from '../../../bindings/types.ts';
import { hexTransform, staggeredTransform } from '../../maps/shared/pixel-transform.ts';
import { Stagger } from '../../maps/shared/stagger.ts';
import type { TiledMap } from '../../maps/tiled/types.ts';
import type { CellLayout } from '../draw/tiles/tile-grid.ts';
import { isometric, type Projection, topDown } from '../scene/projection.ts';

export interface MapGeometry {
  readonly projection: Projection;
  /** The scene's pixel at which Tiled's screen has its (0, 0). */
  readonly screenOrigin: Point;
  /** The point of the scene in the middle of the map. */
  readonly middle: Point;
  /** Undefined where the cells are the projection's own tiles. */
  readonly layout: CellLayout | undefined;
  /** Pixels from the centre of a cell to its bottom left. */
  readonly foot: Point;
  centreOf(cell: Point): Point;
  /** From the pixels of objects to the scene. */
  pointOf(pixel: Point): Point;
}

function middleOf({ minX, minY, maxX, maxY }: Box): Point {
  return { x: (minX + maxX) / 2, y: (minY + maxY) / 2 };
}

function plainGeometry(map: TiledMap): MapGeometry {
  const { tileWidth, tileHeight } = map;
  const isIsometric = map.orientation === 'isometric';
  return {
    projection: (isIsometric ? isometric : topDown)({ tileWidth, tileHeight }),
    // Tiled measures the screen from the left corner of an isometric map, and a scene from the top one.
    screenOrigin: { x: isIsometric ? (-map.height * tileWidth) / 2 : 0, y: 0 },
    middle: middleOf(map.bounds),
    layout: undefined,
    foot: { x: -tileWidth / 2, y: tileHeight / 2 },
    centreOf: ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }),
    pointOf: (pixel) => map.toTiles(pixel),
  };
}

/** The scene's points are those of the map's grid, so that a walker needs no conversions. */
function staggeredGeometry({ orientation, bounds }: TiledMap, stagger: Stagger): MapGeometry {
  const isHexagonal = orientation === 'hexagonal';
  const { tileWidth, tileHeight, pixelToPoint, pointToPixel } = (isHexagonal ? hexTransform : staggeredTransform)(
    bounds,
    stagger,
  );
  const corner = pointToPixel({ x: 0, y: 0 });
  const { step, pitch, overlap } = stagger;
  const spacing = stagger.orient({ x: step, y: pitch });
  const size = stagger.orient({ x: step, y: pitch + overlap });
  // Half a pixel would blur a standing tile.
  const foot = { x: -Math.floor(size.x / 2), y: Math.floor(size.y / 2) };
  const middle = middleOf(bounds);
  const overhang = stagger.orient({ x: step / 2, y: overlap });
  return {
    projection: (isHexagonal ? topDown : isometric)({ tileWidth, tileHeight }),
    screenOrigin: { x: 0 - corner.x, y: 0 - corner.y },
    middle: pixelToPoint({ x: middle.x * spacing.x + overhang.x / 2, y: middle.y * spacing.y + overhang.y / 2 }),
    layout: {
      footOf(x, y) {
        const pixel = stagger.bottomLeftOf({ x, y });
        return { x: pixel.x - corner.x, y: pixel.y - corner.y };
      },
      cellNear: (x, y) => ({ x: (x + corner.x) / spacing.x, y: (y + corner.y - size.y) / spacing.y }),
    },
    foot,
    centreOf(cell) {
      const { x, y } = stagger.bottomLeftOf(cell);
      return pixelToPoint({ x: x - foot.x, y: y - foot.y });
    },
    pointOf: pixelToPoint,
  };
}

export function geometryOf(method: string, map: TiledMap): MapGeometry {
  if (map.orientation === 'oblique')
    throw new RangeError(`${method}: ${map.path} is oblique, which a scene cannot show`);
  return map.stagger ? staggeredGeometry(map, new Stagger(method, map, map.stagger)) : plainGeometry(map);
}
