// Each implementation culls, orders and draws in every frame, as it would have to if a sprite could move.

import { type GameObject, Scene as KontraScene, Sprite } from 'kontra';
import { Game, Scene, sprite } from 'wayfield/engine';
import { type Identity, OURS } from '../harness/row.ts';
import { BACKGROUND, isOnScreen, type PlacedSprite, SCREEN, SPRITE } from './world.ts';

export interface EngineAdapter extends Identity {
  /** Returns a function that runs one frame, with the camera at (`centreX`, 0). */
  start(context: CanvasRenderingContext2D, sprites: readonly PlacedSprite[]): (centreX: number) => void;
}

function clear(context: CanvasRenderingContext2D): void {
  context.fillStyle = BACKGROUND;
  context.fillRect(0, 0, SCREEN.width, SCREEN.height);
}

const ours: EngineAdapter = {
  name: OURS,
  role: 'ours',
  start({ canvas }, sprites) {
    const scene = new Scene();
    const game = new Game({ canvas, scene, background: BACKGROUND });
    const images = new Set(sprites.map(({ image }) => image));
    const looks = new Map([...images].map((image) => [image, sprite(image)]));
    for (const { x, y, image } of sprites) scene.add({ ...scene.projection.toTile(x, y), look: looks.get(image) });
    return (centreX) => {
      scene.camera.pan(centreX - scene.camera.centre.x, 0);
      game.step();
    };
  },
};

/** No engine at all: plain objects that are already in pixels. */
const plain: EngineAdapter = {
  name: 'JS culling and Array.sort',
  role: 'rival',
  start: (context, sprites) => (centreX) => {
    const visible: PlacedSprite[] = [];
    for (const placed of sprites) if (isOnScreen(placed, centreX)) visible.push(placed);
    visible.sort((a, b) => a.y - b.y);
    const left = SCREEN.width / 2 - centreX - SPRITE.width / 2;
    const top = SCREEN.height / 2 - SPRITE.height;
    clear(context);
    for (const { x, y, image } of visible) context.drawImage(image, left + x, top + y);
  },
};

/** With a cheaper test for culling than its own, and with no call of `update`, which would visit every sprite. */
const kontra: EngineAdapter = {
  name: 'kontra',
  role: 'peer',
  start(context, sprites) {
    const anchor = { x: 0.5, y: 1 };
    const scene = KontraScene({
      id: 'world',
      context,
      objects: sprites.map(({ x, y, image }) => Sprite({ x, y, anchor, context, image: image as never })),
      cullFunction: (camera, object) => isOnScreen(object as GameObject, (camera as GameObject).x),
      sortFunction: (a, b) => (a as GameObject).y - (b as GameObject).y,
    });
    return (centreX) => {
      scene.lookAt({ x: centreX, y: 0 });
      clear(context);
      scene.render();
    };
  },
};

export const ADAPTERS = [ours, plain, kontra];
