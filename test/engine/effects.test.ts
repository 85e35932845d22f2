import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { animation, box, flash, Game, playOnce, Scene, tint, tween } from 'wayfield/engine';

function setUp() {
  const scene = new Scene();
  const game = new Game({ scene, stepRate: 10 });
  const errors: unknown[] = [];
  game.on('error', (error) => errors.push(error));
  onTestFinished(() => game.dispose());
  const idle = box();
  const node = scene.add({ look: idle });
  /** What `read` gives after each of some steps. */
  const trace = (steps: number, read: () => number) =>
    Array.from({ length: steps }, () => {
      game.step();
      return Math.round(read() * 1000) / 1000;
    });
  return { game, scene, node, idle, errors, trace, onDone: vi.fn() };
}

const image = { width: 8, height: 8 } as ImageBitmap;
const attack = animation([image, image, image]);

describe('playOnce', () => {
  it('ends when the last frame has had its time, and gives the look back', () => {
    const { node, idle, trace, onDone } = setUp();
    playOnce(node, attack, { onDone });
    expect(trace(5, () => onDone.mock.calls.length)).toEqual([0, 0, 1, 1, 1]);
    expect(node.look).toBe(idle);
    expect(node.behaviours).toEqual([]);
  });

  it('starts again when it is played again, and still gives the first look back', () => {
    const { game, node, idle, trace, onDone } = setUp();
    playOnce(node, attack, { onDone });
    game.step(2);
    playOnce(node, attack);
    expect(trace(3, () => Number(node.look === idle))).toEqual([0, 0, 1]);
    expect(onDone).not.toHaveBeenCalled();
  });

  it('can hold the last frame, and can be chained', () => {
    const { game, node, onDone } = setUp();
    playOnce(node, attack, { onDone: () => playOnce(node, attack, { hold: true, onDone }) });
    game.step(9);
    expect(node.look).toBe(attack.once);
    expect(onDone).toHaveBeenCalledOnce();
  });

  it('is cut short by its function or by another look, but not by a tint', () => {
    const { game, node, idle, onDone } = setUp();
    playOnce(node, attack, { onDone })();
    expect(node.look).toBe(idle);
    playOnce(node, attack, { onDone });
    node.look = undefined;
    game.step(5);
    expect([node.look, onDone.mock.calls.length]).toEqual([undefined, 0]);
    playOnce(node, attack, { onDone });
    game.step(2);
    tint(node, 'red');
    flash(node);
    game.step();
    expect(onDone).toHaveBeenCalledOnce();
  });
});

describe('tween', () => {
  it.each([
    [{}, [1, 2, 3, 4, 4]],
    [{ easing: 'ease-in' }, [0.25, 1, 2.25, 4, 4]],
    [{ easing: 'ease-out' }, [1.75, 3, 3.75, 4, 4]],
    [{ easing: 'ease-in-out' }, [0.625, 2, 3.375, 4, 4]],
    [{ easing: Math.sqrt, delay: 0.2 }, [0, 0, 2, 2.828, 3.464, 4]],
    [{ seconds: 0.2, yoyo: true, times: 2 }, [2, 4, 2, 0, 2, 4, 2, 0, 0]],
    [{ seconds: 0, times: Infinity }, [4, 4]],
  ] as const)('follows %o', (options, values) => {
    const { node, trace, onDone } = setUp();
    tween(node, { x: 4 }, { seconds: 0.4, onDone, ...options });
    expect(trace(values.length, () => node.x)).toEqual(values);
    expect([onDone.mock.calls.length, node.behaviours.length]).toEqual([1, 0]);
  });

  it('takes a property over from an earlier tween, and leaves it the others', () => {
    const { game, node, onDone } = setUp();
    tween(node, { x: 9, y: 9 }, { seconds: 1 });
    tween(node, { z: 9 }, { seconds: 1, onDone });
    game.step();
    tween(node, { x: -1, z: 1 }, { seconds: 0.2 });
    game.step(10);
    expect([node.x, node.y, node.z, onDone.mock.calls.length]).toEqual([-1, 9, 1, 0]);
  });

  it('moves any object, and pauses and ends with its owner', () => {
    const { scene, node, trace } = setUp();
    const zoom = () => scene.camera.zoom;
    tween(scene.camera, { zoom: 2 }, { seconds: 1, owner: node });
    node.pause();
    expect(trace(2, zoom)).toEqual([1, 1]);
    node.resume();
    expect(trace(1, zoom)).toEqual([1.1]);
    node.dispose();
    expect(trace(1, zoom)).toEqual([1.1]);
  });

  it('rejects a value that the node would, and reports a failing setter once', () => {
    const { game, scene, node, errors } = setUp();
    expect(() => tween(node, { alpha: 2 }, { seconds: 1 })).toThrow('tween: alpha must be a number from 0 to 1, got 2');
    expect(() => tween(scene.camera, { zoom: 2 }, { seconds: 1 })).toThrow('tween: owner must be a node');
    tween(node, { alpha: 0 }, { seconds: 1, easing: () => 2 });
    game.step(5);
    expect(errors).toHaveLength(1);
  });
});
