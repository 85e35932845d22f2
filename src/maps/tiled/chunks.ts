import type { Box } from '../../../bindings/types.ts';
import { checkNumber } from '../../../common/check.ts';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, GID_MASK, TURN_120 } from './gids.ts';
import type { TiledCell, TileLayer } from './types.ts';

/** A rectangle of gids, row by row. A finite layer is one chunk. */
export interface Chunk {
  x: number;
  y: number;
  width: number;
  height: number;
  gids: Uint32Array;
}

function toCell(x: number, y: number, rawGid: number): TiledCell {
  return {
    x,
    y,
    gid: rawGid & GID_MASK,
    flipX: (rawGid & FLIP_X) !== 0,
    flipY: (rawGid & FLIP_Y) !== 0,
    flipDiagonal: (rawGid & FLIP_DIAGONAL) !== 0,
    turn120: (rawGid & TURN_120) !== 0,
  };
}

/** The box round some boxes, or undefined if there are none. */
export function unionOfBoxes(boxes: readonly (Box | undefined)[]): Box | undefined {
  let all: Box | undefined;
  for (const box of boxes) {
    if (!box) continue;
    all ??= { ...box };
    all.minX = Math.min(all.minX, box.minX);
    all.minY = Math.min(all.minY, box.minY);
    all.maxX = Math.max(all.maxX, box.maxX);
    all.maxY = Math.max(all.maxY, box.maxY);
  }
  return all;
}

function boundsOf({ x, y, width, height, gids }: Chunk): Box | undefined {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      if ((gids[row * width + column] & GID_MASK) === 0) continue;
      box.minX = Math.min(box.minX, x + column);
      box.maxX = Math.max(box.maxX, x + column + 1);
      box.minY = Math.min(box.minY, y + row);
      box.maxY = y + row + 1;
    }
  }
  return box.minX < box.maxX ? box : undefined;
}

/** Puts chunks in buckets as large as the largest of them, so each is in at most four, however it is aligned. */
function indexChunks(chunks: readonly Chunk[]): (x: number, y: number) => readonly Chunk[] {
  if (chunks.length <= 1) return () => chunks;
  const bucketWidth = chunks.reduce((most, chunk) => Math.max(most, chunk.width), 1);
  const bucketHeight = chunks.reduce((most, chunk) => Math.max(most, chunk.height), 1);
  const keyAt = (x: number, y: number) => `${Math.floor(x / bucketWidth)},${Math.floor(y / bucketHeight)}`;
  const buckets = new Map<string, Chunk[]>();
  for (const chunk of chunks) {
    const { x, y } = chunk;
    const [right, bottom] = [x + chunk.width - 1, y + chunk.height - 1];
    for (const key of new Set([keyAt(x, y), keyAt(right, y), keyAt(x, bottom), keyAt(right, bottom)])) {
      const bucket = buckets.get(key);
      if (bucket) bucket.push(chunk);
      else buckets.set(key, [chunk]);
    }
  }
  return (x, y) => buckets.get(keyAt(x, y)) ?? [];
}

/** The part of a tile layer that gives its cells. */
export function cellsOf(chunks: readonly Chunk[]): Pick<TileLayer, 'bounds' | 'tiles' | 'tileAt'> {
  const chunksNear = indexChunks(chunks);
  return {
    bounds: unionOfBoxes(chunks.map(boundsOf)),
    *tiles() {
      for (const { x, y, width, gids } of chunks) {
        for (let index = 0; index < gids.length; index++) {
          if (gids[index] & GID_MASK) yield toCell(x + (index % width), y + Math.floor(index / width), gids[index]);
        }
      }
    },
    tileAt(x, y) {
      checkNumber('TileLayer.tileAt', 'x', x);
      checkNumber('TileLayer.tileAt', 'y', y);
      for (const chunk of chunksNear(x, y)) {
        const column = Math.floor(x) - chunk.x;
        const row = Math.floor(y) - chunk.y;
        if (column < 0 || column >= chunk.width || row < 0 || row >= chunk.height) continue;
        const rawGid = chunk.gids[row * chunk.width + column];
        if (rawGid & GID_MASK) return toCell(chunk.x + column, chunk.y + row, rawGid);
      }
      return undefined;
    },
  };
}
