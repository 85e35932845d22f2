import type { Point } from '../../../bindings/types.ts';
import { checkChoice, checkFinite, checkObject, checkOptions } from '../../../common/check.ts';
import { checkAmount, checkMethods } from '../check.ts';

/** The size of a tile on screen at zoom 1, in CSS pixels. */
export interface TileSize {
  /** Up to 4,096. By default 64 in an isometric view, and 32 in a top-down one. */
  tileWidth?: number;
  /** By default half of the width in an isometric view, and all of it in a top-down one. */
  tileHeight?: number;
}

/**
 * Between tiles and the scene's pixels, which the camera then pans and zooms. The corner (0, 0) of tile (0, 0) is at
 * pixel (0, 0), and a height of 1 is `tileHeight` pixels up.
 */
export interface Projection extends Readonly<Required<TileSize>> {
  /** It also decides how nodes are ordered, and whether their looks turn. */
  readonly kind: 'isometric' | 'top-down';
  /** The pixel of a point that is `z` above the ground. It is written to `out`, if that is given. */
  toPixel(x: number, y: number, z?: number, out?: Point): Point;
  /** The point on the ground under a pixel, with its fractions. Floor it for the tile. */
  toTile(pixelX: number, pixelY: number): Point;
}

const MAX_TILE_PIXELS = 4096;

function checkSide(method: string, name: string, pixels: number): void {
  checkAmount(method, name, pixels, 0.001, MAX_TILE_PIXELS);
}

export function checkProjection(method: string, projection: Projection): void {
  checkMethods(method, 'projection', projection, 'toPixel', 'toTile');
  checkChoice(method, 'projection.kind', projection.kind, ['isometric', 'top-down']);
  checkSide(method, 'projection.tileWidth', projection.tileWidth);
  checkSide(method, 'projection.tileHeight', projection.tileHeight);
}

function createProjection(method: string, kind: Projection['kind'], size: TileSize): Projection {
  checkOptions(method, size, 'size');
  const isIsometric = kind === 'isometric';
  const { tileWidth = isIsometric ? 64 : 32 } = size;
  checkSide(method, 'tileWidth', tileWidth);
  const { tileHeight = isIsometric ? tileWidth / 2 : tileWidth } = size;
  checkSide(method, 'tileHeight', tileHeight);
  return {
    kind,
    tileWidth,
    tileHeight,
    toPixel(x, y, z = 0, out = { x: 0, y: 0 }) {
      checkFinite('Projection.toPixel', 'x', x);
      checkFinite('Projection.toPixel', 'y', y);
      checkFinite('Projection.toPixel', 'z', z);
      checkObject('Projection.toPixel', 'out', out);
      out.x = (isIsometric ? (x - y) / 2 : x) * tileWidth;
      out.y = ((isIsometric ? (x + y) / 2 : y) - z) * tileHeight;
      return out;
    },
    toTile(pixelX, pixelY) {
      checkFinite('Projection.toTile', 'pixelX', pixelX);
      checkFinite('Projection.toTile', 'pixelY', pixelY);
      const x = pixelX / tileWidth;
      const y = pixelY / tileHeight;
      return isIsometric ? { x: y + x, y: y - x } : { x, y };
    },
  };
}

/** Diamonds, 64×32 by default. x runs down to the right, and y down to the left. */
export function isometric(size: TileSize = {}): Projection {
  return createProjection('isometric', 'isometric', size);
}

/** Rectangles, 32×32 by default. */
export function topDown(size: TileSize = {}): Projection {
  return createProjection('topDown', 'top-down', size);
}
