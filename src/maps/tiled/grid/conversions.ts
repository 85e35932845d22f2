// The public conversions between a map's coordinates and its grid's.

import type { Point } from '../../../../bindings/types.ts';
import { checkCoordinate, checkObject } from '../../../../common/check.ts';
import type { PixelTransform } from '../../shared/pixel-transform.ts';
import type { TiledMap, TiledObject } from '../types.ts';
import { floored, type GridMapping } from './mapping.ts';
import { shapeOfObject } from './object-shape.ts';
import type { SquareMapping } from './square-mapping.ts';

/**
 * Converts between a map and its grid. A cell is a place in the map's tile layers, and a tile is a place on the grid.
 * Pixels are those of objects, before their layer's offset. Places off the map convert too, and fractional cells and
 * tiles are floored. The functions need no `this`, and outlive the grid.
 */
export interface TiledConversions {
  /** The grid's tile for a cell of the map. */
  cellToTile(cell: Point): Point;
  /** The map's cell for a tile of the grid. */
  tileToCell(tile: Point): Point;
  /** The grid's tile under a position, such as an object's. */
  pixelToTile(pixel: Point): Point;
  /** The centre of a tile of the grid, in pixels. */
  tileToPixel(tile: Point): Point;
}

/** The conversions of a `PathGrid`, whose routes run through exact points. */
export interface TiledPointConversions extends TiledConversions {
  /** The exact point of the grid under a position. */
  pixelToPoint(pixel: Point): Point;
  /** An exact point of the grid, in pixels. */
  pointToPixel(point: Point): Point;
  /**
   * The corners of an object on the grid, for `World.addArea`, with its rotation and its layer's offset. A point gives the
   * tile under it, a polyline goes there and back, and a tile object gives its box. A text is rejected.
   */
  objectToShape(object: TiledObject): Point[];
}

function checked(method: string, name: string, convert: (point: Point) => Point): (point: Point) => Point {
  const [nameOfX, nameOfY] = [`${name}.x`, `${name}.y`];
  return (point) => {
    checkObject(method, name, point);
    const { x, y } = point;
    checkCoordinate(method, nameOfX, x);
    checkCoordinate(method, nameOfY, y);
    return convert({ x, y });
  };
}

export function conversionsOf(mapping: GridMapping): TiledConversions {
  return {
    cellToTile: checked('cellToTile', 'cell', (cell) => mapping.tileOf(floored(cell))),
    tileToCell: checked('tileToCell', 'tile', (tile) => mapping.cellOf(floored(tile))),
    pixelToTile: checked('pixelToTile', 'pixel', mapping.tileAt),
    tileToPixel: checked('tileToPixel', 'tile', (tile) => mapping.centreOf(floored(tile))),
  };
}

export function pixelConversionsOf(
  transform: Pick<PixelTransform, 'pixelToPoint' | 'pointToPixel'>,
): Pick<TiledPointConversions, 'pixelToPoint' | 'pointToPixel'> {
  return {
    pixelToPoint: checked('pixelToPoint', 'pixel', transform.pixelToPoint),
    pointToPixel: checked('pointToPixel', 'point', transform.pointToPixel),
  };
}

export function pointConversionsOf(map: TiledMap, mapping: SquareMapping): TiledPointConversions {
  return {
    ...conversionsOf(mapping),
    ...pixelConversionsOf(mapping),
    objectToShape: (object) => shapeOfObject(map, mapping, object),
  };
}
