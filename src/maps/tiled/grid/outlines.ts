// Where shapes lie on the screen, as Tiled draws them.

import type { Point } from '../../../../bindings/types.ts';
import type { TiledCell, TiledMap, TiledObject, TiledTile } from '../types.ts';

/** A polygon, or if it is not closed a line or a point. */
export interface Outline {
  points: Point[];
  closed: boolean;
}

type Transform = (point: Point) => Point;
type Grid = { orientation: string; width: number; height: number };
type Flips = Pick<TiledCell, 'flipX' | 'flipY'> & { flipDiagonal?: boolean; degrees?: number };

const STEPS_PER_QUARTER = 8;
const ZERO = { x: 0, y: 0 };

const gridOf = (map: TiledMap): Grid => ({
  orientation: map.orientation,
  width: map.tileWidth,
  height: map.tileHeight,
});
const add = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const transformed = ({ points, closed }: Outline, transform: Transform): Outline => ({
  points: points.map(transform),
  closed,
});

/** From an object's pixels to the screen's, with the corner of tile (0, 0) at the origin. */
function project(grid: Grid, { x, y }: Point): Point {
  return grid.orientation === 'isometric'
    ? { x: ((x - y) * grid.width) / (2 * grid.height), y: (x + y) / 2 }
    : { x, y };
}

function rotation(degrees: number): Transform {
  const angle = (degrees * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return ({ x, y }) => ({ x: x * cos - y * sin, y: x * sin + y * cos });
}

/** Takes points of the screen relative to an object to where the object is, turned as it is. */
function objectTransform(grid: Grid, object: TiledObject): Transform {
  const turn = rotation(object.rotation);
  const position = project(grid, object);
  return (point) => add(position, turn(point));
}

function roundedBox(width: number, height: number, radiusX: number, radiusY: number): Point[] {
  const centres = [
    { x: width - radiusX, y: height - radiusY },
    { x: radiusX, y: height - radiusY },
    { x: radiusX, y: radiusY },
    { x: width - radiusX, y: radiusY },
  ];
  if (radiusX === 0 && radiusY === 0) return centres;
  return centres.flatMap((centre, quarter) =>
    Array.from({ length: STEPS_PER_QUARTER + 1 }, (_, step) => {
      const angle = ((quarter + step / STEPS_PER_QUARTER) * Math.PI) / 2;
      return add(centre, { x: radiusX * Math.cos(angle), y: radiusY * Math.sin(angle) });
    }),
  );
}

function ownOutline({ shape, points, width, height }: TiledObject): Outline {
  if (shape === 'polygon' || shape === 'polyline') return { points, closed: shape === 'polygon' };
  if (shape === 'text') return { points: [], closed: false };
  if (shape === 'point' || width * height === 0) return { points: [ZERO, { x: width, y: height }], closed: false };
  if (shape === 'ellipse') return { points: roundedBox(width, height, width / 2, height / 2), closed: true };
  const radius = shape === 'capsule' ? Math.min(width, height) / 2 : 0;
  return { points: roundedBox(width, height, radius, radius), closed: true };
}

function outlineOnScreen(grid: Grid, object: TiledObject): Outline {
  const place = objectTransform(grid, object);
  return transformed(ownOutline(object), (point) => place(project(grid, point)));
}

/** In the pixels of the tile's image. */
function collisionOutlines({ shapes, tileset: { grid }, height }: TiledTile): Outline[] {
  const origin = grid.orientation === 'isometric' ? { x: grid.width / 2, y: height - grid.height } : ZERO;
  return shapes.map((shape) => transformed(outlineOnScreen(grid, shape), (point) => add(point, origin)));
}

/** From the pixels of a tile's image to the screen's, when it is drawn at a size with its bottom left at the origin. */
function tileImageTransform(tile: TiledTile, width: number, height: number, flips: Flips): Transform {
  const { fillMode, tileOffset } = tile.tileset;
  let [scaleX, scaleY] = [width / tile.width || 1, height / tile.height || 1];
  if (fillMode === 'preserve-aspect-fit') scaleX = scaleY = Math.min(scaleX, scaleY);
  const [across, up] = flips.flipDiagonal ? [height, width] : [width, height];
  const centre = { x: across / 2 + tileOffset.x * scaleX, y: -up / 2 + tileOffset.y * scaleY };
  const turn = rotation(flips.degrees ?? 0);
  return (point) => {
    let [x, y] = [(point.x - tile.width / 2) * scaleX, (point.y - tile.height / 2) * scaleY];
    if (flips.flipDiagonal) [x, y] = [y, x];
    return add(centre, turn({ x: flips.flipX ? -x : x, y: flips.flipY ? -y : y }));
  };
}

/** On a hexagonal map, two of a cell's flags are turns, which come after the flips. */
function flipsOf(map: TiledMap, cell: TiledCell): Flips {
  if (map.orientation !== 'hexagonal') return cell;
  return { flipX: cell.flipX, flipY: cell.flipY, degrees: (cell.flipDiagonal ? 60 : 0) + (cell.turn120 ? 120 : 0) };
}

/** The collision shapes of a tile in a layer, whose cell has its bottom left at `corner`. */
export function cellOutlines(map: TiledMap, tile: TiledTile, cell: TiledCell, corner: Point, offset: Point): Outline[] {
  const { tileWidth, tileHeight, orientation } = map;
  const fitsGrid = tile.tileset.renderSize === 'grid' && tile.width > 0;
  const draw = tileImageTransform(
    tile,
    fitsGrid ? tileWidth : tile.width,
    fitsGrid ? tileHeight : tile.height,
    flipsOf(map, cell),
  );
  // In an isometric view, a layer's offset stands for its height.
  const bottomLeft = orientation === 'isometric' || orientation === 'staggered' ? corner : add(corner, offset);
  return collisionOutlines(tile).map((outline) => transformed(outline, (point) => add(draw(point), bottomLeft)));
}

/** An object's own outline, or for a tile object its box. If it `collides`, its tile's collision shapes come before that. */
export function objectOutlines(map: TiledMap, object: TiledObject, offset: Point, collides = true): Outline[] {
  const withOffset: Transform = (point) => add(point, offset);
  const tile = map.tile(object.gid);
  if (!tile) return object.gid ? [] : [transformed(outlineOnScreen(gridOf(map), object), withOffset)];
  const { width, height } = object;
  const { objectAnchor } = tile.tileset;
  const bottomLeft = { x: -objectAnchor.x * width, y: (1 - objectAnchor.y) * height };
  const draw = tileImageTransform(tile, width, height, object);
  const place = objectTransform(gridOf(map), object);
  const box = { points: roundedBox(tile.width, tile.height, 0, 0), closed: true };
  return (collides && tile.shapes.length > 0 ? collisionOutlines(tile) : [box]).map((outline) =>
    transformed(outline, (point) => withOffset(place(add(draw(point), bottomLeft)))),
  );
}
