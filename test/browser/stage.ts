// Runs in the page, as the global `app`: the engine, and what the tests need to set up a game and read its pixels.

import { Game, type GameOptions, type Look, type Projection, Scene } from 'wayfield/engine';

export { FogOfWar, SightGrid } from 'wayfield';
export * from 'wayfield/engine';

export interface Stage {
  canvas: HTMLCanvasElement;
  game: Game;
  scene: Scene;
  /** The canvas's pixels, four bytes each. */
  pixels(): Uint8ClampedArray;
  /** At a point of the screen, as `'#f00'`: each channel is rounded to one digit. */
  colourAt(x: number, y: number): string;
}

export interface StageOptions extends GameOptions {
  projection?: Projection;
  css?: string;
}

export const stages: Stage[] = [];
export const log: unknown[] = [];

/** A game on a canvas of 400×300, with a white background and the scene's pixel (0, 0) at (200, 150). */
export function stage({ projection, css = '', ...options }: StageOptions = {}): Stage {
  const canvas = Object.assign(document.createElement('canvas'), { width: 400, height: 300 });
  canvas.style.cssText = `display: block; ${css}`;
  document.body.append(canvas);
  const scene = new Scene({ projection });
  const game = new Game({ canvas, scene, background: '#fff', ...options });
  const read = (x: number, y: number, width: number, height: number) =>
    canvas.getContext('2d').getImageData(x, y, width, height).data;
  const made: Stage = {
    canvas,
    game,
    scene,
    pixels: () => read(0, 0, canvas.width, canvas.height),
    colourAt(x, y) {
      const ratio = canvas.width / scene.camera.width;
      const channels = [...read(Math.floor(x * ratio), Math.floor(y * ratio), 1, 1).subarray(0, 3)];
      return `#${channels.map((channel) => Math.round(channel / 17).toString(16)).join('')}`;
    },
  };
  stages.push(made);
  return made;
}

export function reset(): void {
  for (const { game } of stages.splice(0)) game.dispose();
  document.body.replaceChildren();
  log.length = 0;
}

/** Runs a frame of every game, and returns what has been logged since the last call. */
export function step(): unknown[] {
  for (const { game } of stages) game.step();
  return log.splice(0);
}

/** An image of rows of equal patches. An empty colour leaves its patch clear. */
export function image(width: number, height: number, ...rows: string[][]): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d');
  for (const [y, row] of rows.entries()) {
    for (const [x, colour] of row.entries()) {
      context.fillStyle = colour || 'transparent';
      context.fillRect((x * width) / row.length, (y * height) / rows.length, width / row.length, height / rows.length);
    }
  }
  return canvas;
}

/** A 64×32 diamond that meets its neighbours with no gap and no overlap. */
export function diamond(colour: string): OffscreenCanvas {
  const canvas = new OffscreenCanvas(64, 32);
  const context = canvas.getContext('2d');
  context.fillStyle = colour;
  for (let y = 0; y < 32; y++) {
    const half = 2 * Math.min(y, 31 - y) + 1;
    context.fillRect(32 - half, y, 2 * half, 1);
  }
  return canvas;
}

/** The same look, counting how often it is drawn. */
export function counted(look: Look): Look & { count: number } {
  return {
    count: 0,
    boundsIn: (projection) => look.boundsIn(projection),
    draw(...args) {
      this.count++;
      look.draw(...args);
    },
  };
}

/** How often some images are drawn off screen during a call. */
export function countStamps(images: unknown[], call: () => void): number {
  const { prototype } = OffscreenCanvasRenderingContext2D;
  const { drawImage } = prototype;
  let count = 0;
  prototype.drawImage = function (source: CanvasImageSource, ...rest: number[]) {
    if (images.includes(source)) count++;
    drawImage.call(this, source, ...rest);
  };
  try {
    call();
  } finally {
    prototype.drawImage = drawImage;
  }
  return count;
}

/** The off-screen canvases that are given a context during a call. */
export function bitmapsMadeBy(call: () => void): OffscreenCanvas[] {
  const { prototype } = OffscreenCanvas;
  const { getContext } = prototype;
  const made: OffscreenCanvas[] = [];
  prototype.getContext = function (...values: unknown[]) {
    made.push(this);
    return getContext.apply(this, values);
  };
  try {
    call();
  } finally {
    prototype.getContext = getContext;
  }
  return made;
}

/** The largest difference between two pictures in any channel. */
export function difference(a: Uint8ClampedArray, b: Uint8ClampedArray): number {
  return a.reduce((most, value, index) => Math.max(most, Math.abs(value - b[index])), 0);
}
