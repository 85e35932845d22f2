// Puts the looks of nodes on one context.

import type { Box } from '../../../bindings/types.ts';
import type { ImageSource } from '../assets/atlas.ts';
import type { Layout } from '../scene/layout.ts';
import type { Projection } from '../scene/projection.ts';
import { MOVING } from '../scene/rows.ts';
import { type DrawnPose, identityPose } from '../scene/transform.ts';
import type { DrawInfo, Look, SceneNode } from '../scene/types.ts';
import { SpriteLook } from './looks/sprite.ts';

/** How a view's pixels lie on a context: scaled, and then moved by whole pixels. */
export interface Viewport {
  readonly scale: number;
  readonly x: number;
  readonly y: number;
}

export type OnFailure = (error: unknown, node: SceneNode, look: Look) => void;

/** How many calls of `save` are undone after a drawing that threw. Restoring too often does nothing. */
const MAX_OPEN_SAVES = 64;

/** Undoes whatever a drawing that threw has left open. The context must have had nothing saved before it. */
export function unwind(context: CanvasRenderingContext2D): void {
  for (let count = 0; count < MAX_OPEN_SAVES; count++) context.restore();
}

/** It is also the `DrawInfo` of the node that it is painting, so that a node costs no allocation. */
export class Painter implements DrawInfo {
  scale = 1;
  readonly projection: Projection;
  readonly #pose = identityPose();
  #alpha = Number.NaN;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly layout: Layout,
    readonly viewport: Viewport,
    readonly onFailure: OnFailure,
  ) {
    this.projection = layout.projection;
    context.resetTransform();
  }

  get view(): Box {
    const { width, height } = this.context.canvas;
    const { angle } = this.#pose;
    const cosine = Math.cos(angle) / this.scale;
    const sine = Math.sin(angle) / this.scale;
    const across = width / 2 - this.#originX;
    const down = height / 2 - this.#originY;
    const x = across * cosine + down * sine;
    const y = down * cosine - across * sine;
    const halfWidth = (width * Math.abs(cosine) + height * Math.abs(sine)) / 2;
    const halfHeight = (width * Math.abs(sine) + height * Math.abs(cosine)) / 2;
    return { minX: x - halfWidth, minY: y - halfHeight, maxX: x + halfWidth, maxY: y + halfHeight };
  }

  /** Rounded apart from the viewport, so that still nodes keep their distances while the camera glides. */
  get #originX(): number {
    return this.viewport.x + Math.round(this.#pose.x * this.viewport.scale);
  }

  get #originY(): number {
    return this.viewport.y + Math.round(this.#pose.y * this.viewport.scale);
  }

  /** Paints the node of one of the layout's rows. With `isSettled`, where it is after the last step. */
  paint(row: number, isSettled = false): void {
    const { rows } = this.layout;
    const look = rows.lookOf(row);
    if (!look) return;
    const { scale, angle, alpha } = this.#readPose(row, isSettled);
    if (scale === 0) return;
    this.scale = scale * this.viewport.scale;
    this.#fade(alpha);
    // Saving and moving the context would cost as much as a sprite does, and so would fetching its node.
    const sprites = angle === 0 && look instanceof SpriteLook ? look : undefined;
    const node = sprites?.only ? undefined : rows.placementOf(row).node;
    try {
      const sprite = node ? sprites?.spriteOf(node) : sprites?.only;
      if (sprite) sprite.drawAt(this.context, this.#originX, this.#originY, this.scale);
      else this.#paintLook(look, node as SceneNode);
    } catch (error) {
      unwind(this.context);
      this.onFailure(error, node ?? rows.placementOf(row).node, look);
    }
  }

  /** Paints a bitmap that was drawn with the viewport `made`, when its node was at the viewport's origin. */
  paintBitmap(row: number, bitmap: ImageSource, made: Viewport): void {
    const stretch = this.viewport.scale / made.scale;
    this.#readPose(row, false);
    const left = this.#originX - made.x * stretch;
    const top = this.#originY - made.y * stretch;
    this.#fade(1);
    this.context.drawImage(bitmap, left, top, bitmap.width * stretch, bitmap.height * stretch);
  }

  #readPose(row: number, isSettled: boolean): DrawnPose {
    const { rows } = this.layout;
    if (isSettled || !rows.has(row, MOVING)) return rows.readPose(row, this.#pose);
    return this.layout.poseOf(rows.placementOf(row), this.#pose);
  }

  #paintLook(look: Look, node: SceneNode): void {
    const { context, scale } = this;
    const cosine = scale * Math.cos(this.#pose.angle);
    const sine = scale * Math.sin(this.#pose.angle);
    context.save();
    context.setTransform(cosine, sine, -sine, cosine, this.#originX, this.#originY);
    look.draw(context, node, this);
    context.restore();
  }

  #fade(alpha: number): void {
    if (alpha !== this.#alpha) this.context.globalAlpha = alpha;
    this.#alpha = alpha;
  }
}
