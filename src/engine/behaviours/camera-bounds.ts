import type { Box, Point } from '../../../bindings/types.ts';
import { checkObject, checkOptions, checkOrder } from '../../../common/check.ts';
import { checkAmount } from '../check.ts';
import { constrain } from '../scene/camera.ts';
import type { Projection } from '../scene/projection.ts';
import type { Behaviour, Camera } from '../scene/types.ts';
import { exclusive } from './exclusive.ts';

/** Options of `cameraBounds`. */
export interface CameraBoundsOptions {
  /** How many of the scene's pixels may show beyond each edge, as for tall walls at the top. Default 0. */
  margin?: number;
}

/** Where the range is empty, its middle. */
function clamp(value: number, min: number, max: number): number {
  return min > max ? (min + max) / 2 : Math.min(Math.max(value, min), max);
}

/** The rectangle of pixels round a box of tiles. */
function pixelBoundsOf(projection: Projection, { minX, minY, maxX, maxY }: Box, margin: number): Box {
  const corners = [minX, maxX].flatMap((x) => [minY, maxY].map((y) => projection.toPixel(x, y)));
  const xs = corners.map(({ x }) => x);
  const ys = corners.map(({ y }) => y);
  return {
    minX: Math.min(...xs) - margin,
    minY: Math.min(...ys) - margin,
    maxX: Math.max(...xs) + margin,
    maxY: Math.max(...ys) + margin,
  };
}

function keepInside({ x, y }: Point, pixels: Box, { width, height, zoom }: Camera): Point {
  const halfWidth = width / zoom / 2;
  const halfHeight = height / zoom / 2;
  return {
    x: clamp(x, pixels.minX + halfWidth, pixels.maxX - halfWidth),
    y: clamp(y, pixels.minY + halfHeight, pixels.maxY - halfHeight),
  };
}

/** The corners of an isometric map's rectangle are empty, so this keeps some of the map in the middle half of the screen. */
function keepNearMap(centre: Point, projection: Projection, map: Box, { width, height, zoom }: Camera): Point {
  const tile = projection.toTile(centre.x, centre.y);
  const { x, y } = projection.toPixel(clamp(tile.x, map.minX, map.maxX), clamp(tile.y, map.minY, map.maxY));
  const across = width / zoom / 4;
  const down = height / zoom / 4;
  return { x: clamp(centre.x, x - across, x + across), y: clamp(centre.y, y - down, y + down) };
}

/**
 * Keeps the scene's camera inside a box of tiles, or on an isometric map inside the rectangle round that diamond. Where
 * the screen is larger than that, the box is centred. Put it on any node, such as the root. The latest one counts.
 */
export function cameraBounds(bounds: Box, options: CameraBoundsOptions = {}): Behaviour {
  const method = 'cameraBounds';
  checkObject(method, 'bounds', bounds);
  const { minX, minY, maxX, maxY } = bounds;
  const map = { minX, minY, maxX, maxY };
  for (const [side, value] of Object.entries(map)) checkAmount(method, `bounds.${side}`, value);
  checkOrder(method, 'bounds.minX', minX, 'bounds.maxX', maxX);
  checkOrder(method, 'bounds.minY', minY, 'bounds.maxY', maxY);
  checkOptions(method, options);
  const { margin = 0 } = options;
  checkAmount(method, 'margin', margin, 0);
  return exclusive(method, ({ scene: { camera, projection } }) => {
    const pixels = pixelBoundsOf(projection, map, margin);
    return constrain(camera, (wanted) => {
      const centre = keepInside(wanted, pixels, camera);
      if (camera.target || projection.kind !== 'isometric') return centre;
      return keepInside(keepNearMap(centre, projection, map, camera), pixels, camera);
    });
  });
}
