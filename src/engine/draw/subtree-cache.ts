// The bitmaps of cached nodes. One that does not fit is drawn part by part, so the bound never costs a wrong picture.

import { placementOf } from '../scene/node.ts';
import { identityPose } from '../scene/transform.ts';
import type { CachedParts, SceneNode } from '../scene/types.ts';
import { BYTES_PER_PIXEL, countRestores, createBitmap, freeBitmap } from './bitmap.ts';
import { Painter, type Viewport } from './painter.ts';

interface Entry {
  readonly bitmap: CanvasRenderingContext2D;
  readonly bytes: number;
  /** Its x and y are where the node is in the bitmap. */
  readonly viewport: Viewport;
  readonly revision: number;
  readonly unregister: () => void;
  lastFrame: number;
  lastScale: number;
}

const MAX_SIDE = 4096;
/** Room for parts that are rounded to whole pixels. */
const MARGIN = 2;
/** How far a bitmap is stretched while the zoom is changing. Once that rests, it is drawn afresh. */
const MAX_STRETCH = 2;

function isReusableAt({ viewport, lastScale }: Entry, scale: number): boolean {
  if (scale === viewport.scale) return true;
  return scale !== lastScale && Math.max(scale / viewport.scale, viewport.scale / scale) < MAX_STRETCH;
}

function paintParts(painter: Painter, { parts }: CachedParts, isSettled: boolean): void {
  for (const part of parts()) if (!part.isDisposed) painter.paint(placementOf(part).row, isSettled);
}

export class SubtreeCache {
  bytes = 0;
  /** Least recently drawn first. */
  readonly #entries = new Map<SceneNode, Entry>();
  readonly #maxBytes: number;
  #frame = 0;
  #restores = countRestores();

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  beginFrame(): void {
    this.#frame++;
    if (this.#restores !== countRestores()) this.clear();
  }

  paint(painter: Painter, node: SceneNode, cached: CachedParts): void {
    let entry = this.#entries.get(node);
    if (entry?.revision !== cached.revision || !isReusableAt(entry, painter.viewport.scale)) {
      this.#release(node);
      entry = this.#bake(painter, node, cached);
    }
    if (!entry) {
      paintParts(painter, cached, false);
      return;
    }
    entry.lastFrame = this.#frame;
    entry.lastScale = painter.viewport.scale;
    this.#entries.delete(node);
    this.#entries.set(node, entry);
    painter.paintBitmap(placementOf(node).row, entry.bitmap.canvas, entry.viewport);
  }

  clear(): void {
    for (const node of this.#entries.keys()) this.#release(node);
    this.#restores = countRestores();
  }

  #bake(screen: Painter, node: SceneNode, cached: CachedParts): Entry | undefined {
    const { extent, revision } = cached;
    const { scale } = screen.viewport;
    const viewport = {
      scale,
      x: MARGIN - Math.floor(extent.minX * scale),
      y: MARGIN - Math.floor(extent.minY * scale),
    };
    const width = viewport.x + Math.ceil(extent.maxX * scale) + MARGIN;
    const height = viewport.y + Math.ceil(extent.maxY * scale) + MARGIN;
    const bytes = width * height * BYTES_PER_PIXEL;
    if (Math.max(width, height) > MAX_SIDE || !this.#makeRoom(bytes)) return undefined;

    const bitmap = createBitmap(width, height);
    bitmap.imageSmoothingEnabled = screen.context.imageSmoothingEnabled;
    const { x, y } = screen.layout.poseOf(placementOf(node), identityPose(), true);
    const shifted = { scale, x: viewport.x - Math.round(x * scale), y: viewport.y - Math.round(y * scale) };
    paintParts(new Painter(bitmap, screen.layout, shifted, screen.onFailure), cached, true);
    if (node.isDisposed) return undefined;
    this.bytes += bytes;
    return {
      bitmap,
      bytes,
      viewport,
      revision,
      unregister: node.hold(() => this.#release(node)),
      lastFrame: 0,
      lastScale: 0,
    };
  }

  /** Spares what the last frame drew, or nodes that do not all fit would push each other out in every frame. */
  #makeRoom(bytes: number): boolean {
    if (bytes > this.#maxBytes) return false;
    for (const [node, { lastFrame }] of this.#entries) {
      if (this.bytes + bytes <= this.#maxBytes || lastFrame >= this.#frame - 1) break;
      this.#release(node);
    }
    return this.bytes + bytes <= this.#maxBytes;
  }

  #release(node: SceneNode): void {
    const entry = this.#entries.get(node);
    if (!entry) return;
    this.#entries.delete(node);
    this.bytes -= entry.bytes;
    entry.unregister();
    freeBitmap(entry.bitmap);
  }
}
