import { expect, test, vi } from 'vitest';
import { bar, button, cameraControls, clickToMove, label, namePlate, panel, say } from 'wayfield/engine';
import { at, block, field } from '../behaviours/field.ts';

test('a bar, a plate and a bubble stack over a node, block no click, and end with it', () => {
  const { scene } = field();
  const behind = scene.add({ ...at(10, 8), look: block(), interactive: true });
  const hero = scene.add({ ...at(10, 10), look: block() });
  const nodes = [hero, bar(hero).node, namePlate(hero, 'Ada').node, say(hero, 'hello')];
  const boxes = nodes.map((node) => scene.view.boundsOf(node));
  for (const index of [1, 2, 3]) expect(boxes[index].maxY).toBeLessThanOrEqual(boxes[index - 1].minY + 1);
  expect(scene.pick(at(100, 80))).toBe(behind);
  hero.dispose();
  expect(scene.size).toBe(1);
});

test('a bubble wraps, is cut short, replaces the last, and expires on its own time', () => {
  const { game, scene } = field();
  const hero = scene.add();
  const first = say(hero, 'one', { seconds: 1 });
  game.step(50);
  const second = say(hero, `${'w'.repeat(100)}${'\nx'.repeat(5000)}`, { seconds: 1, maxWidth: 100 });
  const { minX, maxX, minY, maxY } = scene.view.boundsOf(second);
  expect(maxX - minX).toBeLessThanOrEqual(116);
  expect(maxY - minY).toBeGreaterThan(100);
  expect(maxY - minY).toBeLessThan(320);
  game.step(50);
  expect([first.isDisposed, second.isDisposed]).toEqual([true, false]);
  game.step(11);
  expect(hero.children).toEqual([]);
});

test('widgets keep to their anchors through a resize and a change of text', () => {
  const { scene } = field();
  const corner = { anchor: at(1, 1), x: -10, y: -10 };
  const box = panel(scene.hud, { ...corner, width: 100, height: 50 });
  const caption = label(box, 'a', corner);
  scene.camera.resize(400, 300);
  caption.text = 'longer';
  expect(scene.hudView.boundsOf(box)).toEqual({ minX: 290, minY: 240, maxX: 390, maxY: 290 });
  const { minX, maxX, maxY } = scene.hudView.boundsOf(caption.node);
  expect([maxX, maxY, maxX - minX > 30]).toEqual([380, 280, true]);
});

test('a button takes a click, a panel stops clicks and the wheel, and a label lets them through', () => {
  const { game, scene, click } = field();
  const [goTo, onClick] = [vi.fn(), vi.fn()];
  scene.add({ behaviours: [clickToMove(game.input, { goTo }), cameraControls(game.input)] });
  button(panel(scene.hud, { width: 100, height: 100 }), 'OK', { x: 10, y: 10, onClick });
  label(scene.hud, 'score', { y: 150 });
  game.input.push({ type: 'wheel', x: 80, y: 80, delta: 100 });
  click(at(20, 20), 2);
  for (const point of [at(20, 20), at(80, 80), at(10, 155)]) click(point);
  expect([onClick.mock.calls.length, goTo.mock.calls, scene.camera.zoom]).toEqual([1, [[at(1, 15.5)]], 1]);
});

test('bad input is named, and adds no node', () => {
  const { scene } = field();
  expect(() => label(scene.root, 'a')).toThrow('label: parent must be scene.hud or a node on it, got "root"');
  expect(() => label(scene.hud, 5 as never)).toThrow('label: text must be a string, got 5');
  expect(() => button(scene.hud, 'a', {} as never)).toThrow('button: onClick must be a function, got undefined');
  expect(() => panel(scene.hud, { width: -1, height: 1 })).toThrow(/panel: width .* got -1/);
  expect(() => say(undefined, 'a')).toThrow('say: node must be a node, got undefined');
  expect(() => bar(scene.root, { value: Number.NaN })).toThrow(/bar: value .* got NaN/);
  expect(scene.size).toBe(0);
});
