import { expect, test, vi } from 'vitest';
import { holdToMove } from 'wayfield/engine';
import { at, block, field, gap } from './field.ts';

test('a held pointer keeps a followed walker going, and after the release it walks to the last point', () => {
  const { game, scene, actor } = field(60, 20);
  const { node, walker } = actor(at(5, 5), { speed: 5 }, holdToMove(game.input));
  scene.camera.follow(node);
  game.input.push({ type: 'down', x: 120, y: 100 });
  game.step(120);
  for (const type of ['down', 'up'] as const) game.input.push({ type, x: 120, y: 100, button: 2 });
  game.step(120);
  expect(node.x).toBeCloseTo(25, 0);
  game.input.push({ type: 'move', x: 100, y: 130 });
  game.input.push({ type: 'up', x: 100, y: 130 });
  const goal = at(node.x, 8);
  game.step(120);
  expect([walker.isWalking, gap(node, goal)]).toEqual([false, expect.closeTo(0)]);
});

test('it orders at most ten times a second, repeats only a rejected order, and ends at a blur', () => {
  const { game, scene, run } = field();
  const goTo = vi.fn(() => true).mockReturnValueOnce(false);
  scene.add({ behaviours: [holdToMove(game.input, { goTo })] });
  game.input.push({ type: 'down', x: 50, y: 50 });
  game.step(60);
  expect(goTo.mock.calls).toEqual([[at(5, 5)], [at(5, 5)]]);
  run(60, () => scene.camera.pan(1, 0));
  const count = goTo.mock.calls.length;
  expect(count - 2).toBeGreaterThanOrEqual(8);
  expect(count - 2).toBeLessThanOrEqual(10);
  game.input.push({ type: 'blur' });
  run(30, () => scene.camera.pan(1, 0));
  expect(goTo).toHaveBeenCalledTimes(count);
});

test('a tap walks, but not a pinch, another button or a press on a node', () => {
  const { game, scene, click } = field();
  const goTo = vi.fn();
  const touch = (type: 'down' | 'up', pointerId: number) => {
    game.input.push({ type, x: 30 * pointerId, y: 30, pointerId, device: 'touch' });
    game.step();
  };
  scene.add({ ...at(15, 15), look: block(), interactive: true, behaviours: [holdToMove(game.input, { goTo })] });
  click(at(150, 150));
  click(at(50, 50), 2);
  touch('down', 1);
  touch('down', 2);
  game.step(30);
  touch('up', 2);
  touch('up', 1);
  touch('down', 3);
  touch('up', 3);
  expect(goTo.mock.calls).toEqual([[at(9, 3)]]);
});

test.each([
  [150, 50],
  [50, 150],
])('a pinch does not walk if a finger rests on a node: first at %d, then at %d', (...places) => {
  const { game, scene } = field();
  const goTo = vi.fn();
  scene.add({ ...at(15, 15), look: block(), interactive: true, behaviours: [holdToMove(game.input, { goTo })] });
  for (const type of ['down', 'up'] as const) {
    for (const place of places) game.input.push({ type, x: place, y: place, pointerId: place, device: 'touch' });
    game.step(30);
  }
  expect(goTo).not.toHaveBeenCalled();
});
