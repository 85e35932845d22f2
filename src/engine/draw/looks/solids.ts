// Shapes that are measured in tiles, and so follow the projection. Like a node's `solid`, they are centred on the node.

import type { Box, Point } from '../../../../bindings/types.ts';
import { boxAround, cornersOf, grown } from '../../boxes.ts';
import { checkAmount } from '../../check.ts';
import type { Projection } from '../../scene/projection.ts';
import type { Look, Solid } from '../../scene/types.ts';
import { viewOf } from '../../scene/view.ts';
import { isInPolygon, paintPath, readPaint, type ShapeStyle, tracePolygon } from './shapes.ts';

/** Options of `groundTile`. Its sides are in tiles, and 1 by default. */
export interface GroundTileOptions extends ShapeStyle, Partial<Omit<Solid, 'height'>> {}

/** Options of `box`. Its sides are in tiles, and 1 by default. `fill` is the colour of its top. */
export interface BoxOptions extends ShapeStyle, Partial<Solid> {}

interface ProjectedBox {
  readonly outline: readonly Point[];
  readonly sides: readonly { points: readonly Point[]; shade: string }[];
  readonly bounds: Box;
}

const LEFT_SHADE = 'rgb(0 0 0 / 20%)';
const RIGHT_SHADE = 'rgb(0 0 0 / 40%)';

/** A patch of the ground: a diamond in an isometric view. For a whole floor, use a `TileLayer`. */
export function groundTile(options: GroundTileOptions = {}): Look {
  return solidLook('groundTile', options, 'flat');
}

/** A box with shaded sides, standing on the ground. Give its node a `solid` of the same size. */
export function box(options: BoxOptions = {}): Look {
  return solidLook('box', options, 'raised');
}

function project({ width, depth, height }: Solid, projection: Projection, margin: number): ProjectedBox {
  const base = cornersOf({ minX: -width / 2, minY: -depth / 2, maxX: width / 2, maxY: depth / 2 });
  const corners = (z: number): Point[] => base.map(({ x, y }) => projection.toPixel(x, y, z));
  const [, right, front, left] = corners(0);
  const [backTop, rightTop, frontTop, leftTop] = corners(height);
  const outline = [backTop, rightTop, right, front, left, leftTop];
  const sides = [
    { points: [leftTop, frontTop, front, left], shade: LEFT_SHADE },
    { points: [frontTop, rightTop, right, front], shade: RIGHT_SHADE },
  ];
  return { outline, sides: height > 0 ? sides : [], bounds: Object.freeze(grown(boxAround(outline), margin)) };
}

function solidLook(method: string, options: BoxOptions, shape: 'flat' | 'raised'): Look {
  const paint = readPaint(method, options);
  const { width = 1, depth = 1 } = options;
  const { height = 1 } = shape === 'flat' ? { height: 0 } : options;
  const solid = { width, depth, height };
  for (const [side, length] of Object.entries(solid)) checkAmount(method, side, length, 0);
  const byProjection = new WeakMap<Projection, ProjectedBox>();
  const projectedIn = (projection: Projection): ProjectedBox => {
    const projected = byProjection.get(projection) ?? project(solid, projection, paint.lineWidth / 2);
    byProjection.set(projection, projected);
    return projected;
  };
  return {
    boundsIn: (projection) => projectedIn(projection).bounds,
    draw(context, _node, { projection }) {
      const { outline, sides } = projectedIn(projection);
      // The whole is filled first and then shaded, so that nothing shows between its faces.
      tracePolygon(context, outline);
      paintPath(context, paint);
      for (const { points, shade } of sides) {
        tracePolygon(context, points);
        paintPath(context, { ...paint, fill: paint.fill && shade });
      }
    },
    covers: (x, y, node) => isInPolygon(projectedIn(viewOf(node).projection).outline, x, y),
  };
}
