// The turned tiles of a hexagonal map. Each kind is drawn once at its angle, and is an upright tile from then on.

import type { Frame } from '../assets/atlas.ts';
import { createBitmap, freeBitmap, hasBitmaps } from '../draw/bitmap.ts';
import { drawPicture } from '../draw/picture.ts';
import type { TileOptions } from '../draw/tiles/tile.ts';
import type { Owner } from '../owner.ts';

/** A tile at its size, with `offset` leading from the bottom left of its place to its own. */
export type SizedTile = Omit<Required<TileOptions>, 'frames'> & { frames: readonly Frame[] };

/** A sine that should be 0 is not quite. */
const EPSILON = 1e-6;

/** Clockwise about its middle, after its flips. `owner` frees the bitmaps. */
export function rotateTile(tile: SizedTile, degrees: number, owner: Owner): SizedTile {
  if (degrees === 0 || !hasBitmaps()) return tile;
  const angle = (degrees * Math.PI) / 180;
  const [cosine, sine] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  // Whole pixels on each side keep the middle where it was.
  const marginOf = (side: number, other: number): number =>
    Math.max(Math.ceil((side * cosine + other * sine - side) / 2 - EPSILON), 0);
  const [beside, below] = [marginOf(tile.width, tile.height), marginOf(tile.height, tile.width)];
  const [width, height] = [Math.ceil(tile.width) + 2 * beside, Math.ceil(tile.height) + 2 * below];
  const frames = tile.frames.map((frame): Frame => {
    // The browser keeps such a bitmap in ordinary memory, so it outlives a lost context.
    const bitmap = createBitmap(width, height, true);
    owner.hold(() => freeBitmap(bitmap));
    bitmap.imageSmoothingEnabled = false;
    bitmap.translate(width / 2, height / 2);
    bitmap.rotate(angle);
    drawPicture(bitmap, { ...tile, frame }, -tile.width / 2, -tile.height / 2, tile.width, tile.height);
    return { image: bitmap.canvas, x: 0, y: 0, width, height, anchorX: 0, anchorY: height, duration: frame.duration };
  });
  const offset = { x: tile.offset.x - beside, y: tile.offset.y + below };
  return { ...tile, frames, width, height, offset, flipX: false, flipY: false };
}
