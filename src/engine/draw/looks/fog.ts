// Fog is a bitmap with one pixel for each tile on screen, which one call stretches over the ground.

import type { FogOfWar } from '../../../../bindings/sight/fog-of-war.ts';
import type { Box } from '../../../../bindings/types.ts';
import { checkBoolean, checkId, checkOptions, checkText } from '../../../../common/check.ts';
import { boxAround, cornersOf } from '../../boxes.ts';
import { checkAmount, checkMethods } from '../../check.ts';
import type { Look } from '../../scene/types.ts';
import { BYTES_PER_PIXEL, countRestores, createBitmap, freeBitmap } from '../bitmap.ts';

/** Options of `fogLayer`. */
export interface FogLayerOptions {
  /** Whose fog it shows. */
  team: number;
  /** A CSS colour. Default black. */
  color?: string;
  /** How thick it is over tiles that are explored but not in sight, from 0 to 1. Default 0.6. */
  exploredAlpha?: number;
  /** False gives each tile a hard edge. By default the fog fades from one tile to the next. */
  smooth?: boolean;
}

/** Some tiles along one axis. */
interface Span {
  readonly start: number;
  readonly length: number;
}

interface Mask {
  readonly bitmap: CanvasRenderingContext2D;
  readonly pixels: ImageData;
  readonly restores: number;
}

const OPAQUE = 255;
const ALPHA_BYTE = 3;
/** Asking for one tile costs about as much as reading so many with the whole map. */
const TILES_PER_CALL = 16;

/** It has a tile to spare at each end, to fade into. Its length stays the same as the camera pans, so the bitmap does. */
function spanOf(min: number, max: number, size: number): Span {
  const length = Math.min(Math.round(max - min) + 4, size);
  return { start: Math.max(Math.min(Math.floor(min) - 1, size - length), 0), length };
}

/**
 * A look that shows a team's `FogOfWar` as it is now, with the corner of tile (0, 0) at the node. Put it on a layer above
 * what it should hide.
 */
export function fogLayer(fog: Pick<FogOfWar, 'width' | 'height' | 'stateAt' | 'read'>, options: FogLayerOptions): Look {
  const method = 'fogLayer';
  checkMethods(method, 'fog', fog, 'stateAt', 'read');
  checkOptions(method, options);
  const { team, color = '#000', exploredAlpha = 0.6, smooth = true } = options;
  checkId(method, 'team', team);
  checkText(method, 'color', color);
  checkAmount(method, 'exploredAlpha', exploredAlpha, 0, 1);
  checkBoolean(method, 'smooth', smooth);
  const area: Box = { minX: 0, minY: 0, maxX: fog.width, maxY: fog.height };
  const alphaByState = [OPAQUE, Math.round(exploredAlpha * OPAQUE), 0];
  let mask: Mask | undefined;
  let wholeMap: Uint8Array | undefined;

  /** Returns whether a pixel has changed. */
  function readAlphas({ data }: ImageData, columns: Span, rows: Span): boolean {
    const readsAll = columns.length * rows.length * TILES_PER_CALL > area.maxX * area.maxY;
    if (readsAll) wholeMap = fog.read(team, wholeMap);
    const states = readsAll ? wholeMap : undefined;
    let hasChanged = false;
    let at = ALPHA_BYTE;
    for (let y = rows.start; y < rows.start + rows.length; y++) {
      for (let x = columns.start; x < columns.start + columns.length; x++, at += BYTES_PER_PIXEL) {
        const alpha = alphaByState[states ? states[y * area.maxX + x] : fog.stateAt(team, x, y)];
        hasChanged ||= data[at] !== alpha;
        data[at] = alpha;
      }
    }
    return hasChanged;
  }

  function bitmapOf(columns: Span, rows: Span): CanvasRenderingContext2D {
    const [width, height] = [columns.length, rows.length];
    if (mask?.pixels.width !== width || mask.pixels.height !== height || mask.restores !== countRestores()) {
      freeBitmap(mask?.bitmap);
      mask = { bitmap: createBitmap(width, height), pixels: new ImageData(width, height), restores: countRestores() };
    }
    const { bitmap, pixels } = mask;
    if (readAlphas(pixels, columns, rows)) {
      bitmap.putImageData(pixels, 0, 0);
      bitmap.globalCompositeOperation = 'source-in';
      bitmap.fillStyle = color;
      bitmap.fillRect(0, 0, width, height);
    }
    return bitmap;
  }

  return {
    boundsIn: (projection) => boxAround(cornersOf(area).map(({ x, y }) => projection.toPixel(x, y))),
    draw(context, _node, { projection, view }) {
      const shown = boxAround(cornersOf(view).map(({ x, y }) => projection.toTile(x, y)));
      const columns = spanOf(shown.minX, shown.maxX, area.maxX);
      const rows = spanOf(shown.minY, shown.maxY, area.maxY);
      const across = projection.toPixel(1, 0);
      const down = projection.toPixel(0, 1);
      context.transform(across.x, across.y, down.x, down.y, 0, 0);
      context.imageSmoothingEnabled = smooth;
      context.drawImage(bitmapOf(columns, rows).canvas, columns.start, rows.start);
    },
  };
}
