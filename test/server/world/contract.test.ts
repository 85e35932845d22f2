import { afterEach, expect, it, vi } from 'vitest';
import { PathGrid } from 'wayfield';
import { World } from 'wayfield/server';
import { decodeBatch } from '../../../src/protocol/world/batch.ts';
import { encodeCommand } from '../../../src/protocol/world/commands.ts';
import { at, describeEntities, Stage } from './stage.ts';

afterEach(() => vi.useRealTimers());

const circular = { self: {} };
circular.self = circular;

it.each([
  [({ world }) => world.spawn({ ...at(0, 0), sight: { leaveRange: 1 } }), 'World.spawn: leaveRange must be at least'],
  [({ world }) => world.say('hi', { scope: 'nearby' }), 'World.say: from is missing'],
  [({ world }) => world.say('hi', { to: 'Ada' }), 'World.say: to must be an array of players'],
  [({ world }) => world.say('hi', { to: [{}] }), 'World.say: to[0] must be a player of this world'],
  [({ world }) => world.say('hi', { to: [], scope: 'all' }), 'World.say: scope must be left out'],
  [({ npc }) => npc.setSight({ range: 5, leaveRange: 4 }), 'Entity.setSight: leaveRange must be at least'],
  [({ npc }) => npc.setState({ hp: 2, circular }), 'Entity.setState: changes.circular cannot be written as JSON'],
  [({ npc }) => npc.state.bag.push(1), 'not extensible'],
  [({ world }) => new World({ grid: world.grid, range: 5, leaveRange: 4 }), 'new World: leaveRange must be'],
])('arguments that clash are rejected by name, and change nothing (%#)', (call, message) => {
  const { world } = new Stage();
  const npc = world.spawn({ ...at(1, 1), state: { hp: 1, bag: [] } });
  const before = structuredClone(describeEntities(world.entities()));
  expect(() => call({ world, npc })).toThrow(message);
  world.step();
  expect([describeEntities(world.entities()), npc.isMoving]).toEqual([before, false]);
  expect(world.spawn(at(0, 0)).id).toBe(2);
});

it('a removed entity can be read but not changed, and a disposed world rejects use', () => {
  const { world } = new Stage();
  const [removed, left] = [at(1, 2), at(3, 4)].map((place) => world.spawn(place));
  removed.remove();
  removed.remove();
  expect(() => removed.stop()).toThrow('Entity.stop: entity 1 has been removed');
  world[Symbol.dispose]();
  expect([removed.y, left.isRemoved]).toEqual([2, true]);
  expect(() => world.step()).toThrow('World.step: the object has been disposed');
  world.grid.setCost(0, 0, 0);
});

it('what a listener or heightAt throws is reported, and the tick goes on', async () => {
  const stage = new Stage({ grid: new PathGrid(9, 9) });
  const [unlucky, lucky] = [at(1, 1), at(2, 2)].map((place) => stage.world.spawn(place));
  stage.world.on('tick', () => stage.world.step());
  stage.world.on('tick', async () => JSON.parse(''));
  unlucky.goTo(at(5, 5), { heightAt: () => NaN });
  lucky.goTo(at(5, 5));
  stage.step();
  await Promise.resolve();
  expect(stage.errors.splice(0).map(String)).toEqual(
    [/already running/, /heightAt/, /SyntaxError/].map((text) => expect.stringMatching(text)),
  );
  expect([stage.world.tick, unlucky.isMoving, lucky.isMoving]).toEqual([1, false, true]);
});

it('a started world keeps its rate, catches up only a little after a stall, and leaves no timer', () => {
  vi.useFakeTimers();
  const { world } = new Stage({ tickRate: 30 });
  world.start();
  world.start();
  vi.advanceTimersByTime(10_010);
  expect(world.tick).toBe(300);
  const stalled = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => stalled() + 60_000);
  vi.advanceTimersByTime(1000);
  expect(world.tick).toBeGreaterThan(330);
  expect(world.tick).toBeLessThan(338);
  world.dispose();
  expect(vi.getTimerCount()).toBe(0);
});

it('a link keeps its batches as they were sent, unless it says that it copies', () => {
  const { world } = new Stage();
  const links = [false, true].map((copies) => {
    const [kept, sent] = [[], []];
    const send = (bytes: Uint8Array) => kept.push(bytes) && sent.push(bytes.slice());
    const hello = encodeCommand({ type: 'hello', version: 1, token: '', data: '{"x":1,"y":1}' });
    world.connect({ send, copies, close() {} }).receive(hello);
    return { kept, sent };
  });
  for (const text of ['one', 'two'.repeat(40)]) {
    world.say(text);
    world.step();
  }
  expect(links[0].kept).toEqual(links[0].sent);
  expect(links[1].kept).not.toEqual(links[1].sent);
  expect(links.map(({ sent }) => decodeBatch(sent[0]).records.at(-1))).toMatchObject([
    { text: 'one' },
    { text: 'one' },
  ]);
});
