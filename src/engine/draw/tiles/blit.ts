// Puts tiles on a bitmap: by the canvas or, where they are tiny and very many, pixel by pixel.

import type { Point } from '../../../../bindings/types.ts';
import { createBitmap, freeBitmap } from '../bitmap.ts';
import { drawPicture, type Picture } from '../picture.ts';
import { pictureAt } from './tile.ts';
import type { PlacedTile } from './tile-grid.ts';

/** How tiles are put on a bitmap: scaled, then moved, and then widened on every side, in the bitmap's pixels. */
export interface BlitOptions extends Point {
  readonly scale: number;
  readonly spread: number;
  readonly seconds: number;
}

type Put = (picture: Picture, left: number, top: number, width: number, height: number) => void;

/** A call to the canvas costs about as much as copying so many pixels. */
const MAX_THUMBNAIL_PIXELS = 256;
/** A pixel as one number. Browsers are little-endian, so alpha is its highest byte. */
const ALPHA_SHIFT = 24;
const OPAQUE = 255;
const SIZES_PER_WIDTH = 2 ** 16;

/** Every edge is on a whole pixel, since two soft edges that meet let the background through. */
function layOut(tiles: readonly PlacedTile[], blitOptions: BlitOptions, put: Put): void {
  const { scale, spread, seconds } = blitOptions;
  for (const { x, y, definition } of tiles) {
    const picture = pictureAt(definition, seconds);
    const left = Math.round(x * scale) - spread;
    const top = Math.round((y - picture.height) * scale) - spread;
    const width = Math.round((x + picture.width) * scale) + spread - left;
    const height = Math.round(y * scale) + spread - top;
    if (width > 0 && height > 0) put(picture, left + blitOptions.x, top + blitOptions.y, width, height);
  }
}

export function blitTiles(
  context: CanvasRenderingContext2D,
  tiles: readonly PlacedTile[],
  blitOptions: BlitOptions,
): void {
  context.imageSmoothingEnabled = false;
  layOut(tiles, blitOptions, (picture, left, top, width, height) =>
    drawPicture(context, picture, left, top, width, height),
  );
}

/** One translucent pixel over another. Neither is premultiplied. */
function over(upper: number, lower: number): number {
  const upperAlpha = upper >>> ALPHA_SHIFT;
  const alpha = upperAlpha + (lower >>> ALPHA_SHIFT) * (1 - upperAlpha / OPAQUE);
  const fraction = upperAlpha / alpha;
  let pixel = Math.round(alpha) << ALPHA_SHIFT;
  for (let shift = 0; shift < ALPHA_SHIFT; shift += 8)
    pixel |= Math.round(fraction * ((upper >>> shift) & 255) + (1 - fraction) * ((lower >>> shift) & 255)) << shift;
  return pixel;
}

/** The pixels of pictures at the tiny sizes at which a layer shows them from far out. */
export class Thumbnails {
  readonly #bySize = new WeakMap<Picture, Map<number, Uint32Array>>();
  /** False once an image has turned out to be from another origin. */
  #canRead = true;

  /** Whether tiles of this size are quicker to copy than to draw. */
  areFasterFor(width: number, height: number): boolean {
    return this.#canRead && width * height <= MAX_THUMBNAIL_PIXELS;
  }

  /** Gives a blank bitmap the picture that `blitTiles` would. */
  blit(context: CanvasRenderingContext2D, tiles: readonly PlacedTile[], blitOptions: BlitOptions): void {
    const { width: stride, height: rows } = context.canvas;
    const image = context.createImageData(stride, rows);
    const pixels = new Uint32Array(image.data.buffer);
    const copy: Put = (picture, left, top, width, height) => {
      const thumbnail = this.#pixelsOf(picture, width, height);
      const right = Math.min(left + width, stride);
      const bottom = Math.min(top + height, rows);
      for (let y = Math.max(top, 0); y < bottom; y++) {
        for (let x = Math.max(left, 0); x < right; x++) {
          const pixel = thumbnail[(y - top) * width + x - left];
          const alpha = pixel >>> ALPHA_SHIFT;
          if (alpha > 0) pixels[y * stride + x] = alpha === OPAQUE ? pixel : over(pixel, pixels[y * stride + x]);
        }
      }
    };
    try {
      layOut(tiles, blitOptions, copy);
      context.putImageData(image, 0, 0);
    } catch {
      this.#canRead = false;
      blitTiles(context, tiles, blitOptions);
    }
  }

  #pixelsOf(picture: Picture, width: number, height: number): Uint32Array {
    const key = width * SIZES_PER_WIDTH + height;
    const known = this.#bySize.get(picture)?.get(key);
    if (known) return known;
    const bitmap = createBitmap(width, height, true);
    bitmap.imageSmoothingEnabled = false;
    drawPicture(bitmap, picture, 0, 0, width, height);
    const pixels = new Uint32Array(bitmap.getImageData(0, 0, width, height).data.buffer);
    freeBitmap(bitmap);
    this.#bySize.set(picture, (this.#bySize.get(picture) ?? new Map()).set(key, pixels));
    return pixels;
  }
}
