import { describe, expect, it } from 'vitest';
import { Game, Scene, topDown } from 'wayfield/engine';
import { inChild } from '../bindings/runtime/child.ts';
import { block, playground } from './playground.ts';

function logger(log: string[], name: string) {
  const hooks = ['attach', 'preUpdate', 'update', 'postUpdate', 'detach'];
  return Object.fromEntries(hooks.map((hook) => [hook, () => log.push(`${name}.${hook}`)]));
}

describe('a step', () => {
  it('runs input, then every preUpdate, every update and every postUpdate, and then draws', () => {
    const { game, scene } = playground();
    const log = [];
    scene.add({ behaviours: [logger(log, 'a')] }).add({ behaviours: [logger(log, 'b')] });
    game.input.on('keydown', () => log.push('input'));
    game.on('frame', () => log.push('frame'));
    game.input.push({ type: 'keydown', code: 'KeyA' });
    game.step();
    expect(log.join(' ')).toBe(
      'a.attach b.attach input a.preUpdate b.preUpdate a.update b.update a.postUpdate b.postUpdate frame',
    );
  });

  it('lets nodes be added and removed on the way', () => {
    const { game, scene } = playground();
    const log = [];
    const swap = (node) => [node.dispose(), doomed.dispose(), scene.add({ behaviours: [logger(log, 'new')] })];
    scene.add({ behaviours: [{ update: swap }] });
    const doomed = scene.add({ behaviours: [logger(log, 'old')] });
    game.step(2);
    expect(log.join(' ')).toBe(
      'old.attach old.preUpdate old.detach new.attach new.preUpdate new.update new.postUpdate',
    );
  });

  it('goes on after a hook throws, skips a paused node, and survives a change of scene', () => {
    const { game, scene, errors } = playground();
    const log = [];
    const next = new Scene();
    scene.add({ behaviours: [{ preUpdate: () => JSON.parse('') }] });
    scene.add({ behaviours: [logger(log, 'paused')] }).pause();
    scene.add({
      look: block(9, 9),
      behaviours: [
        { update: (node) => Object.assign(node, { x: 1 }) && Object.assign(game, { scene: next }) },
        logger(log, 'last'),
      ],
    });
    game.step(2);
    expect(log.join(' ')).toBe('paused.attach last.attach last.preUpdate last.detach paused.detach');
    expect([errors.splice(0).length, game.scene === next, next.camera.width]).toEqual([1, true, 800]);
  });
});

describe('a node', () => {
  it('is placed by its parents', () => {
    const { scene } = playground({ projection: topDown() });
    const child = scene
      .add({ x: 10, y: 1, z: 1, scale: 2, rotation: Math.PI / 2, alpha: 0.5 })
      .add({ x: 3, z: 1, scale: 2, alpha: 0.5 });
    expect(child.worldTransform()).toEqual({ x: 10, y: 7, z: 3, scale: 4, rotation: Math.PI / 2 });
    expect(scene.view.poseOf(child)).toEqual({ x: 320, y: 128, scale: 4, angle: Math.PI / 2, alpha: 0.25 });
  });

  it('is drawn between its last two steps, unless it teleported', () => {
    const { game, scene } = playground({ projection: topDown({ tileWidth: 10 }) });
    let move = (node) => Object.assign(node, { x: node.x + 1 });
    const child = scene.add({ behaviours: [{ update: (node) => move(node) }] }).add({ look: block(2, 2) });
    scene.camera.follow(child);
    const drawnAfter = (steps: number) => {
      game.loop.advance(steps / 60);
      return [scene.view.poseOf(child).x, scene.camera.centre.x].map((x) => Math.round(x * 100) / 100);
    };
    expect([drawnAfter(2.25), drawnAfter(0.5)]).toEqual([
      [12.5, 12.5],
      [17.5, 17.5],
    ]);
    expect(scene.view.visibleIn({ minX: 17, minY: -1, maxX: 17, maxY: -1 })).toEqual([child]);
    move = (node) => node.teleport({ x: 50, y: 0 });
    expect([drawnAfter(0.5), drawnAfter(1)]).toEqual([
      [500, 500],
      [500, 500],
    ]);
  });

  it('on the HUD keeps to its anchor when the screen changes', () => {
    const { scene } = playground();
    const label = scene.hud.add({ anchor: { x: 1, y: 0.5 }, x: -10 }).add({ y: 5 });
    scene.camera.resize(400, 100);
    expect([scene.hudView.poseOf(label), label.worldTransform(), label.isFixed]).toMatchObject([
      { x: 390, y: 55 },
      { x: 390, y: 55 },
      true,
    ]);
  });

  it.each([
    [(node) => Object.assign(node, { x: NaN }), 'SceneNode.x: x must be'],
    [(node) => node.set({ x: 5, alpha: 2 }), 'SceneNode.set: alpha must be'],
    [(node) => node.teleport({ x: 5 }), 'SceneNode.teleport: point.y must be'],
    [(node) => node.add({ look: {} }), 'SceneNode.add: look.boundsIn must be a function'],
    [(node) => node.add({ solid: { width: 1 } }), 'SceneNode.add: solid.depth must be'],
    [(node) => node.add({ behaviours: [{ update: 1 }] }), 'SceneNode.add: behaviours[0].update must be'],
    [(node) => node.parent.moveInto(node), 'SceneNode.moveInto: parent must be'],
    [(node) => node.moveInto(node.scene.hud), 'SceneNode.moveInto: parent must be'],
  ])('rejects bad input and stays as it was (%#)', (call, message) => {
    const { scene } = playground();
    const node = scene.add().add({ x: 1 });
    expect(() => call(node)).toThrow(message);
    expect([node.x, scene.size]).toEqual([1, 2]);
  });

  it('with a look that gives bad bounds is reported, and the others are drawn', () => {
    const { scene, errors } = playground();
    scene.add({ look: block(NaN, 1) });
    const good = scene.add({ look: block(4, 4) });
    expect([scene.view.visibleIn(scene.camera.view), errors.splice(0).length]).toEqual([[good], 1]);
  });

  it('is found by its tag and its distance', () => {
    const { scene } = playground();
    const [wolf, , sheep] = [
      [0, 'wolf'],
      [1, undefined],
      [2, 'sheep'],
      [3, 'wolf'],
    ].map(([x, tag]) => scene.add({ x, tag, name: `${tag} ${x}` } as never));
    const names = (nodes) => nodes.map(({ name }) => name).sort();
    expect(names(scene.within(wolf, 3))).toEqual(['sheep 2', 'wolf 3']);
    sheep.x = 9;
    expect([names(scene.within(wolf, 3, 'sheep')), names(scene.nearest(wolf, { tag: 'sheep' }))]).toEqual([
      [],
      ['sheep 2'],
    ]);
  });
});

describe('disposing of', () => {
  it('a node releases its children, commands, listeners and index entries', () => {
    const { game, scene } = playground();
    const parent = scene.add();
    const child = parent.add({ look: block(9, 9), tag: 'x', interactive: true });
    const log = [];
    scene.scheduler.every(0.01, () => log.push('command'), { owner: child });
    game.on('frame', () => log.push('listener'), { owner: child });
    child.hold(() => log.push('released'));
    scene.camera.follow(child);
    parent.dispose();
    game.step(5);
    expect([
      log,
      scene.size,
      scene.scheduler.size,
      scene.view.cells(),
      scene.within({ x: 0, y: 0 }, 9),
      scene.camera.target,
    ]).toEqual([['released'], 0, 0, [], [], undefined]);
    expect(() => child.add()).toThrow('SceneNode.add: the node has been destroyed');
  });

  it.each(['dispose', 'destroy'])('a scene whose own %s throws reports that, and leaves nothing half done', (name) => {
    const fault = new Error('oops');
    class Level extends Scene {
      [name]() {
        throw fault;
      }
    }
    const [first, second] = [new Level(), new Level()];
    const node = first.add();
    const game = new Game({ scene: first });
    const log = [];
    game.on('error', (error) => log.push(error));
    game.on('scene', (scene) => log.push(scene === second));

    game.scene = second;
    expect([first.isDisposed, node.isDisposed, log]).toEqual([true, true, [fault, true]]);
    game.dispose();
    expect([second.isDisposed, game.isDisposed, log.slice(2)]).toEqual([true, true, [fault, false]]);
  });

  it('a chain of nodes far deeper than the stack works', () => {
    const { game, scene } = playground();
    let node = scene.root;
    for (let depth = 0; depth < 20_000; depth++) node = node.add({ x: 1 });
    game.step();
    expect(scene.view.poseOf(node).x).toBe(20_000 * 32);
    scene.root.children[0].dispose();
    expect(scene.size).toBe(0);
  });

  it('a thousand scenes leaves no node, timer, listener or WASM memory behind', () => {
    const outcome = inChild(['--expose-gc'], async ({ memoryUsage }) => {
      const { Game, Scene } = require('wayfield/engine');
      const look = { boundsIn: () => ({ minX: -9, minY: -9, maxX: 9, maxY: 0 }), draw() {} };
      const game = new Game();
      const watched = [];
      const memory = [];
      let calls = 0;
      const play = () => {
        const scene = new Scene();
        for (let index = 0; index < 40; index++) {
          const node = scene.add({
            x: index,
            look,
            tag: 'npc',
            solid: { width: 1, depth: 1, height: 1 },
            behaviours: [{ update: (self) => self.y++ }],
          });
          game.scheduler.every(0.01, () => calls++, { owner: node.add({ look }) });
          game.input.on('keydown', () => calls++, { owner: node });
          if (index === 7) watched.push(new WeakRef(node), new WeakRef(scene));
        }
        game.on('frame', () => calls++, { owner: scene });
        game.scene = scene;
        game.input.push({ type: 'down', x: 0, y: -1 });
        game.step();
        scene.view.visibleIn({ minX: -1e4, minY: -1e4, maxX: 1e4, maxY: 1e4 });
      };
      for (let round = 1; round <= 1000; round++) {
        play();
        if (round === 10 || round === 1000) memory.push(memoryUsage());
      }
      game.scene = undefined;
      calls = 0;
      game.input.push({ type: 'keydown', code: 'KeyA' });
      game.step(5);
      await new Promise((resolve) => setTimeout(resolve));
      globalThis.gc();
      return {
        calls,
        timers: game.scheduler.timerCount,
        alive: watched.filter((reference) => reference.deref()).length,
        memory,
      };
    });
    expect(outcome).toEqual({ calls: 0, timers: 0, alive: 0, memory: [outcome.memory[0], outcome.memory[0]] });
  });
});

it('a disposed node still tells where it was in the scene', () => {
  const { scene } = playground();
  const seen: number[] = [];
  const cart = scene.add({ x: 10, scale: 2 }).add({ x: 1 });
  const crate = cart.add({ x: 3, behaviours: [{ detach: (node) => seen.push(node.worldTransform().x) }] });
  cart.dispose();
  expect([seen, cart.worldTransform().x, crate.worldTransform().x]).toEqual([[18], 12, 18]);
});

it('what an asynchronous command or pointer hook rejects with goes to the error event', async () => {
  const { game, scene, errors } = playground();
  scene.scheduler.after(0, () => Promise.reject('command'));
  scene.add({ look: block(20, 20), behaviours: [{ onClick: () => Promise.reject('click') }] });
  for (const type of ['down', 'up'] as const) game.input.push({ type, x: 400, y: 295 });
  game.step();
  await Promise.resolve();
  expect(errors.splice(0)).toEqual(['click', 'command']);
});
