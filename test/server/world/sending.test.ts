import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { encodeCommand } from '../../../src/protocol/world/commands.ts';
import { hostWorld } from './host.ts';
import { at, expectViewEqual, Stage, settle } from './stage.ts';

describe.each(['tcp', 'ws'] as const)('on %s', (kind) => {
  it.each([4000, 20_000])('a view of 1,100 entities with %i bytes of state each gets in', async (size) => {
    const { world, stops, join, stepUntil } = await hostWorld(kind);
    const npcs = Array.from({ length: 1100 }, () => world.spawn({ ...at(2, 2), state: { text: 'a'.repeat(size) } }));
    world.on('tick', (tick) => npcs[0].setState({ tick }));
    const [client] = await join(1);
    expect([client.entities.size, stops]).toEqual([1101, []]);

    const text = 'b'.repeat(size);
    for (const npc of npcs) npc.setState({ text });
    await stepUntil(() => expect(client.entities.get(1100).state.text === text).toBe(true));
    expect(stops).toEqual([]);
  });
});

describe('whole views', () => {
  /** A world in which each view has about so many bytes, and a way to give it links that only count theirs. */
  function crowdedWorld(viewBytes: number) {
    const stage = new Stage({ join: () => ({ ...at(0, 0), sight: { visible: false } }) });
    stage.world.spawn({ ...at(1, 1), state: { text: 'a'.repeat(viewBytes) } });
    const dial = (token = '') => {
      const send = ({ length }) => {
        link.bytes += length;
      };
      const link = { bytes: 0, copies: true, send, close() {} };
      stage.world.connect(link).receive(encodeCommand({ type: 'hello', version: 1, token, data: '' }));
      return link;
    };
    return { stage, dial };
  }

  it.each([
    [5000, Array(6).fill(1)],
    [262_144, [1, 1, 1, 1, 1, 16, 20]],
    [4_000_000, [1, 1, 1, 38, 40]],
  ])('of %i bytes come ever more slowly to a player who keeps reconnecting', (viewBytes, waits) => {
    const { stage, dial } = crowdedWorld(viewBytes - 100);
    const measured = waits.map(() => {
      const link = dial(stage.world.players()[0]?.token);
      return stage.stepUntil(() => link.bytes > 0);
    });
    expect(measured).toEqual(waits);
  });

  it('are bounded for the world, and come in the order of asking', () => {
    const { stage, dial } = crowdedWorld(4_000_000);
    const links = Array.from({ length: 40 }, () => dial());
    const served = () => links.filter(({ bytes }) => bytes > 4_000_000);
    stage.step();
    expect(served()).toEqual(links.slice(0, 17));
    stage.step(40);
    expect(served()).toEqual(links.slice(0, 26));
    stage.step(80);
    expect(served()).toEqual(links);
  });

  it('that had to wait show the world as it then is, with the messages sent meanwhile', async () => {
    const stage = new Stage();
    const npc = stage.world.spawn({ ...at(1, 1), state: { text: 'a'.repeat(1_000_000) } });
    const { client, player, link, heard } = await stage.join(at(0, 0));
    stage.world.on('tick', (tick) => {
      npc.moveTo(1 + (tick % 8), 1);
      player.send('tick', tick);
    });
    const first = stage.world.tick + 1;
    for (let round = 0; round < 5; round++) {
      link.cut();
      while (!player.isConnected) await settle();
      stage.step();
      stage.stepUntil(() => client.lastTick === stage.world.tick);
      expectViewEqual(stage.world, client);
    }
    const ticks = heard.filter(([name]) => name === 'message').map(([, , tick]) => tick);
    expect(ticks.length).toBeGreaterThan(100);
    expect(ticks).toEqual(ticks.map((_, index) => first + index));
  });
});

it('2,000 players on one spot are teleported apart with no search through a list of them', () => {
  const count = 2000;
  const { world } = new Stage({ join: () => at(0, 0) });
  const hello = encodeCommand({ type: 'hello', version: 1, token: '', data: '' });
  let sentBytes = 0;
  const send = (bytes: Uint8Array) => {
    sentBytes += bytes.length;
  };
  for (let index = 0; index < count; index++) world.connect({ send, copies: true, close() {} }).receive(hello);
  world.step();
  for (const { entity } of world.players()) entity.teleport(100 * entity.id, 0);

  // A spy would record millions of calls.
  const names = ['indexOf', 'lastIndexOf', 'includes', 'find', 'findIndex', 'filter', 'splice'];
  const originals = Object.fromEntries(names.map((name) => [name, Array.prototype[name]]));
  let scanned = 0;
  for (const name of names) {
    Array.prototype[name] = function (...values) {
      scanned += this.length;
      return originals[name].apply(this, values);
    };
  }
  sentBytes = 0;
  try {
    world.step();
  } finally {
    Object.assign(Array.prototype, originals);
  }
  const events = count * (count - 1);
  expect(scanned).toBeLessThan(20 * events);
  expect(sentBytes / events).toBeCloseTo(3, 0);
  expect(world.players().flatMap((player) => world.visibleTo(player))).toEqual([]);
});

it('setState beside a bag of 1,000 items neither parses, writes nor sends the bag', async () => {
  const stage = new Stage();
  const items = Array.from({ length: 1000 }, (_, id) => ({ id }));
  const { entity, client, batches } = await stage.join({ ...at(0, 0), state: { hp: 9, bag: items } });
  const [{ bag }, remote] = [entity.state, client.self.state];
  const [parse, stringify] = [vi.spyOn(JSON, 'parse'), vi.spyOn(JSON, 'stringify')];
  onTestFinished(() => void vi.restoreAllMocks());
  entity.setState({ hp: 8 });
  entity.setState({ ...entity.state, hp: 7 });
  const { state } = entity;
  expect([parse.mock.calls.map(([text]) => text), stringify.mock.calls.map(([value]) => value)]).toEqual([
    ['8', '7'],
    [8, 7],
  ]);
  stage.step();
  expect([state.hp, state.bag === bag, Object.isFrozen(bag[0])]).toEqual([7, true, true]);
  expect(batches.at(-1).records).toEqual([{ type: 'state', id: entity.id, fields: [['hp', 7]] }]);
  expect(client.self.state.bag).toBe(remote.bag);

  entity.setState({ bag: undefined });
  entity.setState({ bag });
  expect(entity.state).toEqual({ hp: 7, bag: items });
});

it('players see and hear only their own instance, and can change it', async () => {
  const stage = new Stage();
  const [below, above] = [0, 1].map((instance) => stage.world.spawn({ ...at(1, 1), sight: { instance } }));
  const { client, entity, player, news } = await stage.join({ ...at(0, 0), sight: { instance: 1 } });
  const admitted = stage.world.admit({ ...at(0, 0), token: 't', sight: { instance: 2 } });
  stage.world.say('hello', { from: below });
  stage.step();
  expect([stage.world.visibleTo(player), stage.world.visibleTo(admitted), news()]).toEqual([[above], [], []]);
  entity.setSight({ instance: 0 });
  stage.step();
  expect(news()).toEqual([
    ['leave', above.id],
    ['enter', below.id],
  ]);
  expectViewEqual(stage.world, client);
});
