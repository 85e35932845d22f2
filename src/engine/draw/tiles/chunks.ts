// The bitmaps of a tile layer.
//
// A chunk is a square of the layer's pixels, not of its cells, so chunks meet along straight lines in any projection.
// Tiles are put together at their own size, where they fit exactly, and only the whole is scaled. Each chunk has a
// gutter of its neighbours' pixels to be filtered with, and is clipped to whole pixels of the screen. So there are no
// seams. At level n a chunk holds 2^n times as much each way, so a screenful is about as many chunks at any zoom.

import type { Box } from '../../../../bindings/types.ts';
import { grown, overlaps, unionOf } from '../../boxes.ts';
import type { Projection } from '../../scene/projection.ts';
import type { DrawInfo } from '../../scene/types.ts';
import { BYTES_PER_PIXEL, countRestores, createBitmap, freeBitmap } from '../bitmap.ts';
import type { Picture } from '../picture.ts';
import { blitTiles, Thumbnails } from './blit.ts';
import { pictureAt, type TileDefinition } from './tile.ts';
import type { TileGrid } from './tile-grid.ts';

const SIDE = 256;
const GUTTER = 2;
const BITMAP_SIDE = SIDE + 2 * GUTTER;
const CHUNK_BYTES = BITMAP_SIDE ** 2 * BYTES_PER_PIXEL;
/** However small a view is, it can lie on the corner of four chunks. */
export const MIN_CACHE_BYTES = 4 * CHUNK_BYTES;
/** Farther out than this, a chunk holds too many tiles to be drawn again for each frame of an animation. */
const LAST_ANIMATED_LEVEL = 1;
/** How far a tile can reach past its true edge once it is rounded and spread, in a chunk's own pixels. */
const TILE_MARGIN = 2;

interface Chunk {
  /** The layer's pixels that it holds, with the gutter. */
  readonly box: Box;
  readonly level: number;
  /** Undefined until it has a tile. */
  bitmap: CanvasRenderingContext2D | undefined;
  /** The frames that its animated tiles show. */
  readonly shown: Map<TileDefinition, Picture>;
  /** The layer's pixels that must be drawn again. */
  stale: Box | undefined;
}

/** The part of `outer` that holds `box`, with its sides on multiples of `unit`. */
function snapInto(outer: Box, box: Box, unit: number): Box {
  return {
    minX: Math.max(Math.floor(box.minX / unit) * unit, outer.minX),
    minY: Math.max(Math.floor(box.minY / unit) * unit, outer.minY),
    maxX: Math.min(Math.ceil(box.maxX / unit) * unit, outer.maxX),
    maxY: Math.min(Math.ceil(box.maxY / unit) * unit, outer.maxY),
  };
}

/** The columns and rows of the chunks under a box, ends included. */
function rangeOf({ minX, minY, maxX, maxY }: Box, level: number): Box {
  const indexOf = (pixel: number): number => Math.floor(pixel / (SIDE * 2 ** level));
  return { minX: indexOf(minX), minY: indexOf(minY), maxX: indexOf(maxX), maxY: indexOf(maxY) };
}

function countOf({ minX, minY, maxX, maxY }: Box): number {
  return (maxX - minX + 1) * (maxY - minY + 1);
}

export class Chunks {
  /** Least recently drawn first. */
  readonly #chunks = new Map<string, Chunk>();
  readonly #capacity: number;
  #thumbnails = new Thumbnails();
  #restores = countRestores();

  constructor(
    readonly grid: TileGrid,
    readonly projection: Projection,
    maxBytes: number,
  ) {
    this.#capacity = Math.floor(maxBytes / CHUNK_BYTES);
  }

  get bytes(): number {
    return [...this.#chunks.values()].filter(({ bitmap }) => bitmap).length * CHUNK_BYTES;
  }

  invalidateCell(x: number, y: number): void {
    const box = this.grid.pixelsOf({ minX: x, minY: y, maxX: x, maxY: y }, this.projection);
    for (const chunk of this.#chunks.values()) {
      if (chunk.stale === chunk.box || !overlaps(chunk.box, grown(box, TILE_MARGIN * 2 ** chunk.level))) continue;
      chunk.stale = unionOf([chunk.stale ?? box, box]);
    }
  }

  clear(): void {
    for (const { bitmap } of this.#chunks.values()) freeBitmap(bitmap);
    this.#chunks.clear();
    this.#thumbnails = new Thumbnails();
    this.#restores = countRestores();
  }

  draw(context: CanvasRenderingContext2D, { view, scale }: DrawInfo, seconds: number): void {
    if (this.#restores !== countRestores()) this.clear();
    const bounds = this.grid.pixelsOf(this.grid.area, this.projection);
    if (!overlaps(view, bounds)) return;
    const shown = snapInto(bounds, view, 1);
    // A view that does not fit in the bound gets coarser chunks, and not chunks that push each other out.
    let level = Math.max(Math.round(-Math.log2(scale)), 0);
    while (countOf(rangeOf(shown, level)) > this.#capacity) level++;

    const range = rangeOf(shown, level);
    const wanted: Chunk[] = [];
    for (let row = range.minY; row <= range.maxY; row++)
      for (let column = range.minX; column <= range.maxX; column++) wanted.push(this.#useChunk(level, column, row));
    for (const [key, { bitmap }] of this.#chunks) {
      if (this.#chunks.size <= this.#capacity) break;
      freeBitmap(bitmap);
      this.#chunks.delete(key);
    }
    const transform = context.getTransform();
    for (const chunk of wanted) {
      for (const [definition, picture] of chunk.shown)
        if (pictureAt(definition, seconds) !== picture) chunk.stale = chunk.box;
      if (chunk.stale) this.#bake(chunk, chunk.stale, seconds);
      drawChunk(context, transform, chunk);
    }
  }

  #useChunk(level: number, column: number, row: number): Chunk {
    const key = `${level} ${column} ${row}`;
    const chunk = this.#chunks.get(key) ?? createChunk(level, column, row);
    this.#chunks.delete(key);
    this.#chunks.set(key, chunk);
    return chunk;
  }

  /** Draws only the stale part, since a chunk far out holds very many tiles. */
  #bake(chunk: Chunk, stale: Box, time: number): void {
    const { box, level, shown } = chunk;
    const unit = 2 ** level;
    const part = snapInto(box, grown(stale, TILE_MARGIN * unit), unit);
    const tiles = this.grid.tilesIn(grown(part, TILE_MARGIN * unit), this.projection);
    const isAnimated = level <= LAST_ANIMATED_LEVEL;
    const seconds = isAnimated ? time : 0;
    chunk.stale = undefined;
    if (stale === box) shown.clear();
    for (const { definition } of tiles)
      if (isAnimated && definition.pictures.length > 1) shown.set(definition, pictureAt(definition, seconds));

    const left = (part.minX - box.minX) / unit;
    const top = (part.minY - box.minY) / unit;
    const width = (part.maxX - part.minX) / unit;
    const height = (part.maxY - part.minY) / unit;
    chunk.bitmap?.clearRect(left, top, width, height);
    if (tiles.length === 0) return;
    // Above level 0, tiles are put together at twice the size and averaged down.
    const detail = level === 0 ? 1 : 2;
    const scale = detail / unit;
    // Shrunken diamonds and hexes no longer fit exactly, so they overlap a little.
    const spread = scale < 1 && (this.grid.layout || this.projection.kind === 'isometric') ? detail : 0;
    const scratch = createBitmap(detail * width, detail * height);
    const blitOptions = { scale, x: -part.minX * scale, y: -part.minY * scale, spread, seconds };
    const { tileWidth, tileHeight } = this.projection;
    if (!isAnimated && this.#thumbnails.areFasterFor(tileWidth * scale, tileHeight * scale))
      this.#thumbnails.blit(scratch, tiles, blitOptions);
    else blitTiles(scratch, tiles, blitOptions);
    chunk.bitmap ??= createBitmap(BITMAP_SIDE, BITMAP_SIDE);
    chunk.bitmap.drawImage(scratch.canvas, left, top, width, height);
    freeBitmap(scratch);
  }
}

function createChunk(level: number, column: number, row: number): Chunk {
  const minX = (column * SIDE - GUTTER) * 2 ** level;
  const minY = (row * SIDE - GUTTER) * 2 ** level;
  const side = BITMAP_SIDE * 2 ** level;
  const box = { minX, minY, maxX: minX + side, maxY: minY + side };
  return { box, level, bitmap: undefined, shown: new Map(), stale: box };
}

function drawChunk(context: CanvasRenderingContext2D, transform: DOMMatrix, { bitmap, box, level }: Chunk): void {
  if (!bitmap) return;
  const { a: across, b: turn, d: down, e: x, f: y } = transform;
  const side = box.maxX - box.minX;
  // A turned chunk has no edges on whole pixels, so there the gutters overlap instead.
  if (turn !== 0) {
    context.drawImage(bitmap.canvas, box.minX, box.minY, side, side);
    return;
  }
  const gutter = GUTTER * 2 ** level;
  const left = Math.round((box.minX + gutter) * across + x);
  const top = Math.round((box.minY + gutter) * down + y);
  const right = Math.round((box.maxX - gutter) * across + x);
  const bottom = Math.round((box.maxY - gutter) * down + y);
  context.save();
  context.resetTransform();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  context.drawImage(bitmap.canvas, box.minX * across + x, box.minY * down + y, side * across, side * down);
  context.restore();
}
