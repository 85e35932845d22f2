// The scene that every implementation draws: still sprites on an isometric ground, at one density whatever their
// number.

import type { Point } from 'wayfield';
import { Random } from '../workloads/random.ts';

export const SCREEN = { width: 1280, height: 720 };
/** A sprite stands on the middle of its bottom edge. */
export const SPRITE = { width: 32, height: 48 };
const ON_SCREEN = 1000;
export const BACKGROUND = '#243';

export interface PlacedSprite extends Point {
  readonly image: ImageBitmap;
}

const COLOURS = ['#e55', '#5b5', '#59e', '#eb4'];

function paint(colour: string): ImageBitmap {
  const canvas = new OffscreenCanvas(SPRITE.width, SPRITE.height);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillStyle = colour;
  context.roundRect(1, 1, SPRITE.width - 2, SPRITE.height - 2, 12);
  context.fill();
  context.stroke();
  return canvas.transferToImageBitmap();
}

/** Whether a sprite shows on a screen whose middle is at (`centreX`, 0). */
export function isOnScreen({ x, y }: Point, centreX: number): boolean {
  return (
    Math.abs(x - centreX) < (SCREEN.width + SPRITE.width) / 2 &&
    y > -SCREEN.height / 2 &&
    y < SCREEN.height / 2 + SPRITE.height
  );
}

/** In whole pixels, and in no order. Exactly `ON_SCREEN` of them show while the camera is at the origin. */
export function scatter(count: number): PlacedSprite[] {
  const random = new Random(1);
  const images = COLOURS.map(paint);
  const screens = Math.sqrt(count / ON_SCREEN);
  const within = (length: number): number => Math.round(random.between(-0.5, 0.5) * length * screens);
  const sprites: PlacedSprite[] = [];
  const room = { inside: ON_SCREEN, outside: count - ON_SCREEN };
  while (sprites.length < count) {
    const x = within(SCREEN.width + SPRITE.width);
    const y = within(SCREEN.height + SPRITE.height);
    if (room[isOnScreen({ x, y }, 0) ? 'inside' : 'outside']-- > 0)
      sprites.push({ x, y, image: images[random.below(images.length)] });
  }
  return sprites;
}
