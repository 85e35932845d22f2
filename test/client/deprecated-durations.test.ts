// A duration in milliseconds has a name that ends in Ms. The released names without the suffix still work.

import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { PathGrid } from 'wayfield';
import { WorldClient } from 'wayfield/client';
import { World } from 'wayfield/server';
import { at, Stage } from '../server/world/stage.ts';

function useFakeClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
}

describe.each(['Ms', ''])('with the suffix "%s"', (suffix) => {
  it('reconnectGrace keeps a player whose link is lost', async () => {
    const stage = new Stage({ [`reconnectGrace${suffix}`]: 500 });
    const { link, entity } = await stage.join(at(1, 1), { reconnect: false });
    link.cut();
    expect(stage.stepUntil(() => entity.isRemoved)).toBe(11);
  });

  it('joinTimeout closes a link that does not join', () => {
    const stage = new Stage({ [`joinTimeout${suffix}`]: 500 });
    const close = vi.fn();
    stage.world.connect({ send() {}, close });
    expect(stage.stepUntil(() => close.mock.calls.length > 0)).toBe(11);
  });

  it('delay sets how far behind the view is drawn', async () => {
    const stage = new Stage();
    const { client } = await stage.join(at(1, 1), { [`delay${suffix}`]: 500, now: () => 0 });
    expect(client.tick).toBe(stage.world.tick - 11);
  });

  it('timeout gives up on a silent server', async () => {
    const transport = async () => ({ send() {}, close() {} });
    const client = new WorldClient({ transport, [`timeout${suffix}`]: 3 });
    await expect(client.connect()).rejects.toThrow('the server was silent for 3 ms');
  });

  it('minDelay and maxDelay bound the pauses between tries', async () => {
    const reconnect = { [`minDelay${suffix}`]: 30, [`maxDelay${suffix}`]: 70 };
    const { link } = await new Stage().join(at(1, 1), { reconnect });
    useFakeClock();
    const random = vi.spyOn(Math, 'random').mockReturnValue(0);
    onTestFinished(() => random.mockRestore());
    link.isDown = true;
    link.cut();
    const tries = [];
    const start = performance.now();
    for (let count = 0; count < 5; count++) {
      await vi.advanceTimersToNextTimerAsync();
      tries.push(performance.now() - start);
    }
    expect(tries).toEqual([0, 30, 90, 160, 230]);
  });
});

const makeWorld = (options: object) => {
  const grid = new PathGrid(4, 4);
  onTestFinished(() => grid.dispose());
  new World({ grid, ...options }).dispose();
};
const makeClient = (options: object) => new WorldClient({ url: 'ws://127.0.0.1:1', ...options });
const makeRetrying = (reconnect: object) => makeClient({ reconnect });

it.each([
  ['new World: ', 'reconnectGrace', makeWorld],
  ['new World: ', 'joinTimeout', makeWorld],
  ['new WorldClient: ', 'timeout', makeClient],
  ['new WorldClient: ', 'delay', makeClient],
  ['new WorldClient: reconnect.', 'minDelay', makeRetrying],
  ['new WorldClient: reconnect.', 'maxDelay', makeRetrying],
])('%s%s is checked under the name given, and cannot be given twice', (prefix, name, make) => {
  for (const given of [name, `${name}Ms`]) {
    for (const bad of [-1, null]) expect(() => make({ [given]: bad })).toThrow(`${prefix}${given} must be`);
  }
  expect(() => make({ [name]: 1, [`${name}Ms`]: 1 })).toThrow(
    `${prefix}${name} must be left out when its new name, ${name}Ms, is given`,
  );
  expect(() => make({ [name]: undefined, [`${name}Ms`]: 1 })).not.toThrow();
});
