// Runs in the browser. It draws a map whose pixels are few enough to be spelled out.

import { Assets, Game, sceneFromTiled } from 'wayfield/engine';
import { loadTiledMap } from 'wayfield/maps';

const COLORS = { r: 'ff0000', g: '00ff00', b: '0000ff', w: 'ffffff', y: 'ffff00', h: '800000', '.': '000000' };
/** Two tiles of 2 × 2. */
const SHEET = ['rgyy', 'bwyy'];
const SIDE = 4;

function paintSheet(): Promise<Blob> {
  const canvas = new OffscreenCanvas(SHEET[0].length, SHEET.length);
  const context = canvas.getContext('2d');
  for (const [y, row] of SHEET.entries()) {
    for (const [x, letter] of [...row].entries()) {
      context.fillStyle = `#${COLORS[letter]}`;
      context.fillRect(x, y, 1, 1);
    }
  }
  return canvas.convertToBlob();
}

function letterOf(pixel: Uint8ClampedArray): string {
  const isNear = (hex: string) =>
    [0, 1, 2].every((at) => Math.abs(Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16) - pixel[at]) < 2);
  return Object.keys(COLORS).find((letter) => isNear(COLORS[letter])) ?? '?';
}

/** The 4 × 4 pixels round the middle of the map or an object of that name, as letters, with a slash between rows. `file` replaces the sheet. */
export async function draw(tmx: string, steps: number, standing?: string, file?: number[]): Promise<string> {
  const fetch = async (url: string) =>
    new Response(url.endsWith('.tmx') ? tmx : file ? Uint8Array.from(file) : await paintSheet());
  const assets = new Assets({ fetch, loadTiledMap });
  const scene = await sceneFromTiled(await assets.load('map', 'level.tmx'), { assets, standing });
  const middle = scene.find('middle');
  if (middle) scene.camera.lookAt(middle);
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  document.body.append(canvas);
  const game = new Game({ canvas, scene, background: '#000', smoothing: false, stepRate: 10 });
  game.step(steps);
  const { data } = canvas.getContext('2d').getImageData(0, 0, SIDE, SIDE);
  game.dispose();
  canvas.remove();
  const letters = Array.from({ length: SIDE * SIDE }, (_, index) => letterOf(data.subarray(4 * index)));
  return letters.join('').replace(/.{4}(?!$)/g, '$&/');
}
