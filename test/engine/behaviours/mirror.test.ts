import { expect, test, vi } from 'vitest';
import { PathGrid } from 'wayfield';
import { clickToMove, holdToMove, Mirror, type MirrorOptions } from 'wayfield/engine';
import { FRAME_MS, Network } from '../../server/prediction/network.ts';
import { Stage } from '../../server/world/stage.ts';
import { at, block, field, spot } from './field.ts';

async function mirrored(options: MirrorOptions<Record<string, unknown>> = {}, isPredicted = false) {
  const stage = new Stage({ prediction: isPredicted });
  const { world } = stage;
  const prediction = isPredicted ? { PathGrid } : undefined;
  const guest = await stage.join(at(5, 5), { now: () => (1000 * world.tick) / world.tickRate, delayMs: 0, prediction });
  const setting = field();
  const mirror = new Mirror(guest.client, options);
  const parent = setting.scene.add({ behaviours: [mirror] });
  const tick = (count = 1) => {
    for (let step = 0; step < count; step++) {
      world.step();
      setting.game.step();
    }
  };
  return { ...setting, ...guest, world, mirror, parent, tick };
}

test('nodes enter, change, snap and leave with their entities', async () => {
  const heard: unknown[][] = [];
  const { world, mirror, parent, tick } = await mirrored({
    onEnter: (node, { state }) => heard.push(['enter', node.x, state.name]),
    onState: (_node, _entity, changes) => heard.push(['state', changes]),
    onLeave: (node) => heard.push(['leave', node.isDisposed]),
  });
  const wolf = world.spawn({ ...at(8, 5), state: { name: 'wolf' } });
  tick();
  const node = mirror.nodeOf(wolf.id);
  expect(mirror.entityOf(node).id).toBe(wolf.id);
  wolf.setState({ health: 3 });
  wolf.teleport(2, 9);
  world.step();
  expect(spot(node)).toEqual(at(2, 9));
  wolf.teleport(80, 80);
  tick();
  expect(heard).toEqual([
    ['enter', 5, undefined],
    ['enter', 8, 'wolf'],
    ['state', { health: 3 }],
    ['leave', false],
  ]);
  expect([node.isDisposed, mirror.nodeOf(wolf.id), parent.children.length]).toEqual([true, undefined, 1]);
});

test('a click walks the player on the server, from the origin, and its node faces and looks the part', async () => {
  const looks = { idle: block(), walking: block() };
  const { game, mirror, parent, entity, click, tick } = await mirrored({ origin: at(-3, -2), looks: () => looks });
  parent.addBehaviour(clickToMove(game.input, mirror));
  expect(spot(mirror.self)).toEqual(at(2, 3));
  click(at(20, 90));
  tick(6);
  expect(mirror.self.look).toBe(looks.walking);
  expect(mirror.self.heading).toBeCloseTo(Math.PI / 2);
  tick(100);
  expect([spot(entity), spot(mirror.self)]).toEqual([at(5, 11), at(2, 9)]);
  expect(mirror.self.look).toBe(looks.idle);
});

test('after a reconnection it shows the world as it now is', async () => {
  const { world, client, link, mirror, parent, tick } = await mirrored();
  const gone = world.spawn(at(6, 6));
  tick();
  link.cut();
  gone.remove();
  const come = world.spawn(at(7, 7));
  expect(parent.children).toHaveLength(2);
  await vi.waitFor(() => {
    tick();
    expect(client.status).toBe('open');
  }, 60_000);
  expect(new Set(parent.children.map(({ x }) => x))).toEqual(new Set([5, 7]));
  expect([parent.children.length, mirror.self.x, mirror.nodeOf(come.id).x]).toEqual([2, 5, 7]);
});

test('detached, it leaves no node, and no longer hears or updates the client', async () => {
  const { world, client, scene, mirror, parent, tick } = await mirrored();
  const update = vi.spyOn(client, 'update');
  parent.removeBehaviour(mirror);
  world.spawn(at(6, 6));
  tick();
  expect(scene.size).toBe(1);
  expect(update).not.toHaveBeenCalled();
});

test('a callback that throws is reported, and the rest is still mirrored', async () => {
  const { world, parent, errors, tick } = await mirrored({
    onLeave() {
      throw new Error('no farewell');
    },
  });
  const entity = world.spawn(at(6, 6));
  tick();
  entity.remove();
  tick();
  expect([errors.splice(0), parent.children.length]).toEqual([['no farewell'], 1]);
  parent.removeBehaviour(parent.behaviours[0]);
  expect(errors.splice(0)).toEqual(['no farewell']);
});

test('a node snaps across a link, and is never shown between its ends', async () => {
  const { world, client, mirror, tick } = await mirrored();
  world.grid.addLink(at(7, 5), at(70, 5), { cost: 1 });
  const teleport = vi.spyOn(mirror.self, 'teleport');
  client.goTo(at(73.5, 5.5));
  for (let step = 0; step < 40; step++) {
    tick();
    expect(mirror.self.x <= 7.5 || mirror.self.x >= 70.5).toBe(true);
  }
  expect([spot(mirror.self), teleport.mock.calls.length]).toEqual([at(73.5, 5.5), 1]);
});

test('a predicted player’s node moves in the next frame, and snaps when it is teleported', async () => {
  const network = new Network();
  const guest = await network.join(at(5, 5));
  const { scene, game } = field();
  const looks = { idle: block(), walking: block() };
  const mirror = new Mirror(guest.client, { looks: () => looks });
  scene.add({ behaviours: [mirror] });
  // Only the mirror updates the client.
  guest.isHidden = true;
  const frames = (count: number) => {
    for (let frame = 0; frame < count; frame++) {
      network.run(FRAME_MS);
      game.step();
    }
  };
  guest.client.steer(at(1, 0));
  frames(1);
  expect([mirror.self.x, guest.entity.x]).toEqual([expect.closeTo(5.064, 6), 5]);
  expect(mirror.self.look).toBe(looks.walking);
  mirror.goTo(at(8, 8));
  frames(120);
  expect([spot(mirror.self), guest.corrections]).toEqual([at(8, 8), []]);
  expect(mirror.self.look).toBe(looks.idle);
  guest.entity.teleport(9, 9);
  network.run(200);
  expect(spot(mirror.self)).toEqual(at(9, 9));
});

test("an entity's event finds its node in place and turned, even in the tick of its removal", async () => {
  const heard: unknown[][] = [];
  const { world, tick } = await mirrored({
    onEvent: (node, { x }, name, data) => heard.push([name, data, node.x - x, node.heading]),
    onLeave: () => heard.push(['leave']),
  });
  const wolf = world.spawn(at(6, 6));
  tick(2);
  wolf.goTo(at(9, 6));
  tick(3);
  wolf.emit('howl', 1);
  tick(40);
  wolf.face(at(0, 1));
  tick(3);
  wolf.emit('die', 2);
  wolf.remove();
  tick();
  expect(heard.slice(0, 3)).toEqual([
    ['howl', 1, 0, expect.closeTo(0)],
    ['die', 2, 0, expect.closeTo(Math.PI / 2)],
    ['leave'],
  ]);
});

test('a held pointer keeps a predicted player walking, ahead of the server', async () => {
  const { game, scene, client, mirror, parent, entity, tick } = await mirrored({}, true);
  tick(10);
  parent.addBehaviour(holdToMove(game.input, client));
  scene.camera.follow(mirror.self);
  game.input.push({ type: 'down', x: 130, y: 100 });
  tick(60);
  expect(entity.x).toBeGreaterThan(12);
  expect(mirror.self.x).toBeGreaterThan(entity.x);
  game.input.push({ type: 'up', x: 130, y: 100 });
  tick(60);
  expect(spot(mirror.self)).toEqual(spot(entity));
});
