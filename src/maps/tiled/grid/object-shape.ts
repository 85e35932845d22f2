// An object of a map as the corners of a polygon on the grid, which is what a world's area takes.

import type { Point } from '../../../../bindings/types.ts';
import { wrongType } from '../../../../common/check.ts';
import type { TiledMap, TiledObject } from '../types.ts';
import { floored } from './mapping.ts';
import { objectOutlines } from './outlines.ts';
import type { SquareMapping } from './square-mapping.ts';

/** Turning by 90° leaves errors in the last digits, which would put a border on the wrong side of a whole number. */
const snap = (value: number): number => Math.round(value * 1e9) / 1e9 + 0;

export function shapeOfObject(map: TiledMap, mapping: SquareMapping, object: TiledObject): Point[] {
  const layer = map.objectLayers.find(({ objects }) => objects.includes(object));
  if (!layer) throw wrongType('objectToShape', 'object', "an object of the map's layers", object);
  const [outline] = objectOutlines(map, object, layer.offset, false);
  if (!outline?.points.length) throw new RangeError(`objectToShape: object ${object.id} of ${map.path} has no outline`);
  const points = outline.points.map(mapping.screenToPoint).map(({ x, y }) => ({ x: snap(x), y: snap(y) }));
  if (points.every(({ x, y }) => x === points[0].x && y === points[0].y)) {
    const { x, y } = floored(points[0]);
    return [
      { x, y },
      { x: x + 1, y },
      { x: x + 1, y: y + 1 },
      { x, y: y + 1 },
    ];
  }
  // A line that goes there and back encloses nothing.
  return outline.closed ? points : [...points, ...points.slice(1, -1).reverse()];
}
