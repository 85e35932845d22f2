// Colours what is drawn. A canvas has no tint, so it is made by compositing off screen.

import type { Frame } from '../assets/atlas.ts';
import type { DrawInfo, Look, SceneNode } from '../scene/types.ts';
import { BYTES_PER_PIXEL, countRestores, createBitmap, freeBitmap } from './bitmap.ts';

/** CSS colours: one that the art is multiplied by, and one that is then laid over it. */
export interface Tint {
  readonly multiply?: string;
  readonly cover?: string;
}

interface Entry {
  readonly bitmap: CanvasRenderingContext2D;
  readonly frame: Frame;
  readonly bytes: number;
}

const MAX_BYTES = 16 * 2 ** 20;
/** A bitmap costs more than its pixels, so at most 2,048 are kept. */
const MIN_ENTRY_BYTES = MAX_BYTES / 2048;
/** A larger frame would push out too many others. */
const MAX_ENTRY_BYTES = MAX_BYTES / 4;

/** A blank bitmap of this size, in its first state: the old one, if there is one. */
function reuse(old: CanvasRenderingContext2D | undefined, width: number, height: number): CanvasRenderingContext2D {
  if (!old) return createBitmap(width, height);
  Object.assign(old.canvas, { width, height });
  return old;
}

/** `drawArt` must be one drawing call, since it also serves as the mask. */
function paintTinted(bitmap: CanvasRenderingContext2D, { multiply, cover }: Tint, drawArt: () => void): void {
  const fill = (color: string, operation: GlobalCompositeOperation): void => {
    bitmap.globalCompositeOperation = operation;
    // A canvas ignores a colour that it cannot read, and would go on with the last.
    bitmap.fillStyle = 'transparent';
    bitmap.fillStyle = color;
    bitmap.fillRect(0, 0, bitmap.canvas.width, bitmap.canvas.height);
  };
  drawArt();
  if (multiply !== undefined) {
    fill(multiply, 'multiply');
    bitmap.globalCompositeOperation = 'destination-in';
    drawArt();
  }
  if (cover !== undefined) fill(cover, 'source-atop');
}

/** Keeps the tinted copies of frames that were drawn last, and two scratch bitmaps for all other looks. */
export class Tinter {
  /** Least recently drawn first. */
  readonly #entries = new Map<string, Entry>();
  readonly #imageIds = new WeakMap<object, number>();
  #imageCount = 0;
  #bytes = 0;
  #restores = countRestores();
  #art: CanvasRenderingContext2D | undefined;
  #tinted: CanvasRenderingContext2D | undefined;

  /** Undefined for a frame that is empty, or too large to keep. */
  frameOf(frame: Frame, tint: Tint): Frame | undefined {
    if (this.#restores !== countRestores()) this.clear();
    const { image, x, y, width, height, rotated } = frame;
    if (!this.#imageIds.has(image)) this.#imageIds.set(image, this.#imageCount++);
    const key = `${this.#imageIds.get(image)} ${x} ${y} ${width} ${height} ${rotated} ${tint.multiply}|${tint.cover}`;
    const entry = this.#entries.get(key) ?? this.#bake(frame, tint);
    if (!entry) return undefined;
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    return entry.frame;
  }

  /** Tints the part of any look that is on screen, at the screen's own sharpness. */
  drawLook(context: CanvasRenderingContext2D, look: Look, node: SceneNode, info: DrawInfo, tint: Tint): void {
    const { scale, view } = info;
    const bounds = look.boundsIn(info.projection);
    const left = Math.floor(Math.max(bounds.minX, view.minX) * scale);
    const top = Math.floor(Math.max(bounds.minY, view.minY) * scale);
    const width = Math.ceil(Math.min(bounds.maxX, view.maxX) * scale) - left;
    const height = Math.ceil(Math.min(bounds.maxY, view.maxY) * scale) - top;
    if (width <= 0 || height <= 0) return;
    const art = reuse(this.#art, width, height);
    const tinted = reuse(this.#tinted, width, height);
    [this.#art, this.#tinted] = [art, tinted];
    art.imageSmoothingEnabled = context.imageSmoothingEnabled;
    art.setTransform(scale, 0, 0, scale, -left, -top);
    look.draw(art, node, info);
    paintTinted(tinted, tint, () => tinted.drawImage(art.canvas, 0, 0));
    context.drawImage(tinted.canvas, left / scale, top / scale, width / scale, height / scale);
  }

  clear(): void {
    for (const { bitmap } of this.#entries.values()) freeBitmap(bitmap);
    freeBitmap(this.#art);
    freeBitmap(this.#tinted);
    this.#entries.clear();
    this.#art = this.#tinted = undefined;
    this.#bytes = 0;
    this.#restores = countRestores();
  }

  #bake(frame: Frame, tint: Tint): Entry | undefined {
    const [width, height] = (frame.rotated ? [frame.height, frame.width] : [frame.width, frame.height]).map(Math.ceil);
    const bytes = Math.max(width * height * BYTES_PER_PIXEL, MIN_ENTRY_BYTES);
    if (width * height === 0 || bytes > MAX_ENTRY_BYTES) return undefined;
    let spare: CanvasRenderingContext2D | undefined;
    for (const [key, old] of this.#entries) {
      if (this.#bytes + bytes <= MAX_BYTES) break;
      freeBitmap(spare);
      spare = old.bitmap;
      this.#bytes -= old.bytes;
      this.#entries.delete(key);
    }
    const bitmap = reuse(spare, width, height);
    paintTinted(bitmap, tint, () => bitmap.drawImage(frame.image, -frame.x, -frame.y));
    this.#bytes += bytes;
    return { bitmap, bytes, frame: { ...frame, image: bitmap.canvas, x: 0, y: 0 } };
  }
}
