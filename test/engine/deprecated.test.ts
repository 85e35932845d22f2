// The names of 0.1.0 that have been replaced still work, also in a subclass.

import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Actions, Assets, bridge, Game, Input, Loop, MessageBus, Mixer, Owner, Scene } from 'wayfield/engine';
import { Inspector } from 'wayfield/engine/inspector';

const DISPOSE = Symbol.dispose ?? Symbol.for('Symbol.dispose');

describe('destroy', () => {
  const OWNERS = {
    Owner: () => new Owner(),
    Game: () => new Game(),
    Scene: () => new Scene(),
    SceneNode: () => new Scene().add(),
    Module: () => new MessageBus().module('shop'),
    Mixer: () => new Mixer(),
  };

  it.each(Object.keys(OWNERS))('ends a %s, as dispose and a using declaration do', (kind) => {
    for (const name of ['destroy', 'dispose', DISPOSE]) {
      const owner = OWNERS[kind]();
      const release = vi.fn();
      owner.hold(release);
      expect([owner.isDisposed, owner.isDestroyed]).toEqual([false, false]);
      owner[name]();
      owner[name]();
      expect([owner.isDisposed, owner.isDestroyed, release.mock.calls.length]).toEqual([true, true, 1]);
      expect(() => owner.hold(release)).toThrow('Owner.hold: the owner has been destroyed');
    }
  });

  const ENDINGS = {
    dispose: (scene) => scene.dispose(),
    'a using declaration': (scene) => scene[DISPOSE](),
    'a change of scene': (scene) => Object.assign(new Game({ scene }), { scene: undefined }),
    "the game's dispose": (scene) => new Game({ scene }).dispose(),
    "the game's destroy": (scene) => new Game({ scene }).destroy(),
  };

  it.each(Object.keys(ENDINGS))('%s runs overrides of both names once, round the real work', (ending) => {
    const log = [];
    class Old extends Scene {
      override destroy() {
        log.push(`destroy ${this.size}`);
        super.destroy();
        log.push(`destroyed ${this.size}`);
      }
    }
    class New extends Old {
      override dispose() {
        log.push(`dispose ${this.size}`);
        super.dispose();
        log.push(`disposed ${this.size}`);
      }
    }
    for (const scene of [new Old(), new New()]) {
      scene.add();
      ENDINGS[ending](scene);
    }
    expect(log).toEqual(['destroy 1', 'destroyed 0', 'dispose 1', 'destroy 1', 'destroyed 0', 'disposed 0']);
  });

  it('may be overridden to call dispose', () => {
    class Level extends Scene {
      override destroy() {
        this.dispose();
      }
    }
    const scene = new Level();
    scene.dispose();
    expect(scene.isDisposed).toBe(true);
  });

  it('may be overridden to keep a scene for later', () => {
    const scene = new Scene();
    scene.destroy = vi.fn();
    new Game({ scene }).dispose();
    expect(scene.destroy).toHaveBeenCalledOnce();
    expect(scene.isDisposed).toBe(false);
  });

  it.each([true, false])('ends a scene with a dispose method of its own (which calls destroy: %s)', (callsDestroy) => {
    let calls = 0;
    class Level extends Scene {
      override dispose() {
        calls++;
        if (callsDestroy) this.destroy();
      }
    }
    const [byHand, byGame] = [new Level(), new Level()];
    byHand.destroy();
    expect([byHand.isDestroyed, calls]).toEqual([true, 0]);
    new Game({ scene: byGame }).destroy();
    expect([byGame.isDestroyed, calls]).toEqual([true, 1]);
  });

  it('runs a dispose method of its own once, if its destroy calls that or the game already has', () => {
    const cleanUp = vi.fn();
    class Level extends Scene {
      override dispose() {
        cleanUp('level');
      }
      override destroy() {
        this.dispose();
        super.destroy();
      }
    }
    class Menu extends Scene {
      override dispose() {
        cleanUp('menu');
        this.destroy();
      }
    }
    const [level, menu] = [new Level(), new Menu()];
    const game = new Game({ scene: level });
    game.scene = menu;
    menu.dispose();
    game.destroy();
    expect([level.isDestroyed, menu.isDestroyed]).toEqual([true, true]);
    expect(cleanUp.mock.calls.flat()).toEqual(['level', 'menu']);
  });

  it('was never needed by actions or an inspector, which a using declaration also ends', () => {
    const [actions, inspector] = [new Actions(new Input()), new Inspector(new Game())];
    actions[DISPOSE]();
    inspector[DISPOSE]();
    expect(() => actions.bind('up', [])).toThrow('has been disposed');
    expect(() => inspector.show('cells')).toThrow('has been disposed');
  });
});

describe('a real time in seconds', () => {
  const client = { send: () => true, on: () => () => {} };

  function useFakeTimers() {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
  }

  it.each([
    [{}, 6],
    [{ longestFrame: 0.5 }, 30],
    [{ longestFrameMs: 500 }, 30],
  ])('bounds a frame: %j', (options, steps) => {
    const game = new Game({ ...options, scene: new Scene() });
    game.loop.advance(5);
    expect(game.scene.time).toBeCloseTo(steps / 60);
    game.dispose();
  });

  it.each([
    [{}, 250],
    [{ retryDelay: 2 }, 2000],
    [{ retryDelayMs: 2000 }, 2000],
  ])('delays a retry: %j', async (options, delay) => {
    useFakeTimers();
    const fetch = vi.fn(async () => new Response('', { status: 503 }));
    const assets = new Assets({ ...options, fetch });
    assets.load('json', 'a.json');
    await vi.advanceTimersByTimeAsync(delay - 1);
    expect(fetch).toHaveBeenCalledTimes(1);
    await vi.advanceTimersByTimeAsync(1);
    expect(fetch).toHaveBeenCalledTimes(2);
    assets.clear();
  });

  it.each([
    [{}, 10],
    [{ timeout: 1.5 }, 1.5],
    [{ timeoutMs: 1500 }, 1.5],
  ])('ends a request to the server: %j', async (options, seconds) => {
    useFakeTimers();
    const bus = new MessageBus();
    const failed = vi.fn();
    bridge(bus, client, options);
    bus.module('shop').request('server', 'buy').catch(failed);
    await vi.advanceTimersByTimeAsync(1000 * seconds - 1);
    expect(failed).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(1);
    expect(failed.mock.calls[0][0].message).toContain(`no reply in ${seconds} s`);
  });

  it.each([
    ['new Loop', 'longestFrame', (options) => new Loop(options)],
    ['new Assets', 'retryDelay', (options) => new Assets(options)],
    ['bridge', 'timeout', (options) => bridge(new MessageBus(), client, options)],
  ])('%s checks %s by that name, and rejects it beside the one in milliseconds', (method, name, call) => {
    expect(() => call({ [name]: -1 })).toThrow(`${method}: ${name} must be`);
    expect(() => call({ [name]: 1, [`${name}Ms`]: 1000 })).toThrow(
      `${method}: ${name} must be left out when its new name, ${name}Ms, is given, got 1`,
    );
  });
});
