import { expect, test, vi } from 'vitest';
import { cameraControls, clickToMove, draggable, type Game } from 'wayfield/engine';
import { at, block, field, gap, spot } from './field.ts';

function touch(game: Game, ...events: ['down' | 'move' | 'up' | 'cancel', number, number, number?][]) {
  for (const [type, x, y, pointerId = 1] of events) game.input.push({ type, x, y, pointerId, device: 'touch' });
  game.step();
}

test('only a plain click on the ground moves it, and only while it has the behaviour', () => {
  const { game, scene, actor, click } = field();
  const clicking = clickToMove(game.input);
  const { node, walker } = actor(at(1, 1), { speed: 20 }, clicking);
  scene.add({ ...at(15, 15), look: block(), interactive: true });
  click(at(150, 150));
  click(at(50, 50), 2);
  touch(game, ['down', 50, 50], ['move', 90, 90], ['up', 90, 90]);
  touch(game, ['down', 50, 50], ['down', 90, 90, 2], ['move', 130, 130, 2], ['up', 130, 130, 2], ['up', 50, 50]);
  expect([walker.isWalking, node.x]).toEqual([false, 1]);
  click(at(50, 80));
  game.step(60);
  expect(spot(node)).toEqual(at(5, 8));
  node.removeBehaviour(clicking);
  click(at(100, 100));
  expect(walker.isWalking).toBe(false);
});

test('the ground stays under a drag, the wheel and a pinch, within the limits of zoom', () => {
  const { game, scene } = field();
  const { camera } = scene;
  const controls = scene.root.addBehaviour(cameraControls(game.input, { maxZoom: 3 }));
  const expectUnder = (x: number, y: number) => expect(gap(camera.screenToTile(at(x, y)), at(5, 5))).toBeCloseTo(0);
  touch(game, ['down', 50, 50], ['move', 80, 90], ['up', 80, 90]);
  expectUnder(80, 90);
  touch(game, ['down', 80, 90], ['down', 120, 90, 2], ['move', 160, 90, 2], ['up', 160, 90, 2], ['up', 80, 90]);
  expect(camera.zoom).toBeCloseTo(2);
  expectUnder(80, 90);
  game.input.push({ type: 'wheel', x: 80, y: 90, delta: -1000 });
  game.step();
  expect(camera.zoom).toBeCloseTo(3);
  expectUnder(80, 90);
  scene.root.removeBehaviour(controls);
  touch(game, ['down', 50, 50], ['move', 10, 10]);
  expectUnder(80, 90);
});

test('a node is dragged by where it was grabbed, without the camera, and goes back if that is cancelled', () => {
  const { game, scene } = field();
  const onDrop = vi.fn();
  scene.root.addBehaviour(cameraControls(game.input));
  const node = scene.add({ ...at(5, 5), look: block(), behaviours: [draggable({ onDrop })] });
  touch(game, ['down', 52, 52], ['move', 82, 92], ['up', 82, 92]);
  expect(gap(node, at(8, 9))).toBeCloseTo(0);
  touch(game, ['down', 80, 90], ['move', 10, 10], ['cancel', 10, 10]);
  expect(gap(node, at(8, 9))).toBeCloseTo(0);
  expect(onDrop).toHaveBeenCalledOnce();
  expect(scene.camera.centre).toEqual(at(100, 100));
});

test('an anchored node is dragged on the HUD', () => {
  const { game, scene } = field();
  const node = scene.hud.add({ ...at(-20, -20), anchor: at(1, 1), look: block(), behaviours: [draggable()] });
  touch(game, ['down', 180, 180], ['move', 100, 150], ['up', 100, 150]);
  expect(spot(node.worldTransform())).toEqual(at(100, 150));
});
