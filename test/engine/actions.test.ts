import { expect, it } from 'vitest';
import { Actions, isometric, topDown } from 'wayfield/engine';
import { playground } from './playground.ts';

function setUp() {
  const { game, scene } = playground();
  const pad = { buttons: Array.from({ length: 17 }, () => ({ value: 0 })), axes: [0, 0, 0, 0] };
  const pads = [null, pad];
  const bindings = { jump: ['Space', 'KeyJ', 'GamepadA'], fire: ['GamepadRT'] };
  const actions = new Actions(game.input, bindings, { gamepads: () => pads });
  const log: string[] = [];
  actions.on('press', (name) => log.push(`+${name}`));
  actions.on('release', (name) => log.push(`-${name}`));
  /** Runs a frame in which `+code` goes down and `-code` comes up, and returns what the actions did. */
  const frame = (...keys: string[]) => {
    for (const key of keys) game.input.push({ type: key[0] === '+' ? 'keydown' : 'keyup', code: key.slice(1) });
    game.step();
    return log.splice(0).join(' ');
  };
  return { game, scene, pad, pads, actions, frame };
}

const near = (x: number, y: number) => ({ x: expect.closeTo(x), y: expect.closeTo(y) });

it('an action is down from the first of its controls to the last', () => {
  const { pad, actions, frame } = setUp();
  expect(frame('+Space', '+KeyJ')).toBe('+jump');
  pad.buttons[0].value = 1;
  expect([frame('-Space'), frame('-KeyJ'), actions.isDown('jump')]).toEqual(['', '', true]);
  pad.buttons[0].value = 0;
  expect([frame(), actions.isDown('jump')]).toEqual(['-jump', false]);
});

it('exactly one step sees a tap, even one that fell in a frame without a step', () => {
  const { game, scene, actions } = setUp();
  const seen: boolean[] = [];
  scene.add({ behaviours: [{ update: () => seen.push(actions.wasPressed('jump')) }] });
  for (const type of ['keydown', 'keyup'] as const) game.input.push({ type, code: 'Space' });
  game.loop.advance(0.001);
  game.step(2);
  expect(seen).toEqual([true, false]);
});

it('keys lead up the screen and along the edges of isometric tiles, never faster on a diagonal', () => {
  const { actions, frame } = setUp();
  expect(actions.direction(isometric())).toEqual({ x: 0, y: 0 });
  frame('+KeyW');
  expect(actions.direction(isometric())).toEqual(near(-Math.SQRT1_2, -Math.SQRT1_2));
  frame('+ArrowRight');
  expect(actions.direction(isometric())).toEqual(near(0, -1));
  expect(actions.direction(topDown())).toEqual(near(Math.SQRT1_2, -Math.SQRT1_2));
  frame('+KeyS');
  expect(actions.direction()).toEqual({ x: 1, y: 0 });
});

it('a stick has a round dead zone, and leads where it points on the screen', () => {
  const { pad, actions, frame } = setUp();
  const projection = isometric();
  for (let angle = -3; angle < 3; angle += 0.25) {
    for (const [tilt, length] of [
      [0.19, 0],
      [0.6, 0.5],
      [1.3, 1],
    ]) {
      pad.axes = [tilt * Math.cos(angle), tilt * Math.sin(angle)];
      frame();
      const { x, y } = actions.direction(projection);
      const pixel = projection.toPixel(x, y);
      expect(Math.hypot(x, y)).toBeCloseTo(length);
      if (length > 0) expect(Math.atan2(pixel.y, pixel.x)).toBeCloseTo(angle);
    }
  }
});

it('a trembling trigger presses once', () => {
  const { pad, actions, frame } = setUp();
  const outcomes = [0.59, 0.61, 0.59, 0.61, 0.3].map((value) => {
    pad.buttons[7].value = value;
    return frame();
  });
  expect(outcomes).toEqual(['', '+fire', '', '', '-fire']);
  expect(actions.value('fire')).toBeCloseTo(0.125);
});

it('nothing stays down after a blur, an unplugged pad, a rebinding or dispose', () => {
  const { game, pad, pads, actions, frame } = setUp();
  pad.axes[0] = 1;
  expect(frame('+Space')).toBe('+jump +right');
  game.input.push({ type: 'blur' });
  pads.length = 0;
  expect(frame()).toBe('-jump -right');
  frame('+Space', '+KeyW');
  actions.bind('jump', []);
  actions.dispose();
  expect([frame('+KeyA'), actions.direction()]).toEqual(['-jump -up', { x: 0, y: 0 }]);
});

it('the next control can be bound without pressing its action, and bindings survive JSON', () => {
  const { game, actions, frame } = setUp();
  const stop = actions.on('control', (control) => {
    stop();
    actions.bind('jump', [control]);
  });
  expect([frame('+KeyK', '-KeyK', '+Space'), frame('+KeyK')]).toEqual(['', '+jump']);
  const restored = new Actions(game.input, JSON.parse(JSON.stringify(actions.bindings)));
  expect([restored.bindings, restored.isDown('jump')]).toEqual([actions.bindings, true]);
});

it('rejects what a key types, a misspelt button and an unknown action', () => {
  const { actions } = setUp();
  for (const control of ['w', 'W', ' ', 'GamepadZ'])
    expect(() => actions.bind('jump', [control])).toThrow(/^Actions.bind: controls\[0\]/);
  expect(() => actions.isDown('jmup')).toThrow(/^Actions.isDown: action.*jmup/);
});
