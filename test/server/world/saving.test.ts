import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PathGrid, Route } from 'wayfield';
import { Random } from '../../../bench/workloads/random.ts';
import { forAll } from '../../support/property.ts';
import { apart, at, describeEntities, expectViewEqual, listen, Stage, settle } from './stage.ts';

const SAMPLE = readFileSync(new URL('samples/save-v1.json', import.meta.url), 'utf8');
const BEHAVIOURS_SAMPLE = readFileSync(new URL('samples/save-v1-behaviours.json', import.meta.url), 'utf8');

function emptyStage() {
  const grid = new PathGrid(40, 40);
  const profiles = { ogre: grid.createProfile({ size: 2 }), rat: grid.createProfile() };
  return Object.assign(new Stage({ grid, profiles }), { profiles });
}

/** The world of the stored sample. */
function busyStage() {
  const stage = emptyStage();
  const { world, profiles } = stage;
  const ogre = world.spawn({ ...at(5, 5), speed: 2, profile: profiles.ogre, sight: { global: true } });
  ogre.setSight({ layers: 2, maxVisible: Infinity });
  ogre.setState({ name: 'Grük "the\r\nBig" 👹', bag: [{ gold: 1 }, null] });
  ogre.goTo(at(25, 5), { range: 1, maxCost: Infinity, avoid: [at(30, 30)] });
  world.spawn(at(0, 0)).remove();
  world.spawn(at(1, 9)).follow(Route.through([at(1, 9), at(21, 9)], { curve: 'none' }));
  world.entity(3).hidesRoute = true;
  world.entity(3).face(at(1, 0));
  stage.step(6);
  world.spawn(at(2.5, 20.5)).goTo(at(9.5, 20.5), { profile: profiles.rat });
  world.admit({ ...at(3, 3), token: 'secret', data: 'ada', state: { hp: 7 }, account: { id: 12 } });
  world.entity(5).face(at(0, -3));
  world.entity(5).player.setPrivateState({ gold: 9 });
  world.spawn(at(0, 0)).remove();
  return stage;
}

const carry = ({ account }) => account?.id;

function restored(save: unknown) {
  const stage = emptyStage();
  stage.world.on('join', (player, id) => Object.assign(player, { account: { id } }));
  stage.world.restore(save as never);
  return stage;
}

it('writes the stored sample', () => {
  expect(busyStage().world.save({ carry })).toStrictEqual(JSON.parse(SAMPLE));
});

it('goes on as the saved world does', () => {
  const [before, after] = [busyStage(), restored(SAMPLE)];
  expect([after.world.tick, after.world.spawn(at(0, 0)).id]).toEqual([6, before.world.spawn(at(0, 0)).id]);
  expect(after.world.entity(1).profile).toBe(after.profiles.ogre);
  const ends = [before, after].map((stage) => {
    const arrivals = [];
    stage.world.on('arrive', ({ id }) => arrivals.push(id));
    stage.step(10);
    const { x } = stage.world.entity(3);
    stage.step(185);
    return [x, arrivals, describeEntities(stage.world.entities())];
  });
  expect(ends[1]).toEqual(ends[0]);
  expect(ends[0][1]).toEqual([4, 3, 1]);
});

describe('the stored sample with bodies and behaviours', () => {
  function seededStage() {
    const random = new Random(1);
    return new Stage({ grid: new PathGrid(40, 40), random: () => random.below(1024) / 1024 });
  }

  function livelyStage() {
    const stage = seededStage();
    const { world } = stage;
    const player = world.admit({
      ...at(10.5, 10.5),
      token: 'secret',
      body: { radius: 0.4, priority: 2, fixed: false },
    });
    const hunter = world.spawn(at(20.5, 10.5));
    const guard = world.spawn({ ...at(10.5, 16.5), body: { radius: 0.3, priority: 1 } });
    guard.chase({ range: 7, reach: 1.5, giveUpRange: 9 });
    guard.wander({ home: at(10.5, 18.5), radius: 2, rest: 3 });
    world.spawn(at(2.5, 10.5)).follow(player.entity, { distance: 3 });
    world.spawn(at(5.5, 30.5)).wander({ home: at(15.5, 30.5), radius: 3, rest: 0.5 });
    world.spawn(at(30.5, 2.5)).steer(at(0.25, 0));
    const statue = world.spawn({ ...at(35.5, 10.5), body: { radius: 1, priority: 1, fixed: true } });
    hunter.chase({ target: statue, reach: 2 });
    player.reveal(statue);
    return stage;
  }

  it('is what a world writes', () => {
    expect(livelyStage().world.save()).toStrictEqual(JSON.parse(BEHAVIOURS_SAMPLE));
  });

  it('opens whole, and goes on as the saved world does', () => {
    const [before, after] = [livelyStage(), seededStage()];
    const { world } = after;
    world.restore(BEHAVIOURS_SAMPLE);
    expect(world.save()).toStrictEqual(JSON.parse(BEHAVIOURS_SAMPLE));
    const ends = [before, after].map((stage) => {
      const news = listen(stage.world);
      stage.step(120);
      return { news: news().sort(), save: stage.world.save() };
    });
    expect(ends[1]).toEqual(ends[0]);
    expect(ends[1].news).toEqual(['reach 2 7', 'reach 3 1', 'reach 4 1']);
    expect(apart(world.entity(5), at(15.5, 30.5))).toBeLessThan(4);
    expect(world.entity(6).x).toBeCloseTo(36.5);
    expect(world.entity(7).body).toEqual({ radius: 1, priority: 1, fixed: true });
    expect(world.visibleTo(world.players()[0])).toContain(world.entity(7));
  });
});

const reversed = (_: string, value: unknown) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
const windows = `\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`;

it.each([
  ['as an object', JSON.parse(SAMPLE)],
  ['on one line', JSON.stringify(JSON.parse(SAMPLE))],
  ['with a BOM and CRLF', windows],
  ['as bytes', Buffer.from(windows)],
  ['as UTF-16', Buffer.from(windows, 'utf16le')],
  ['by a database that sorts keys and adds its own', { _id: 1, ...JSON.parse(SAMPLE, reversed) }],
])('reads a save stored %s', (_, stored) => {
  expect(restored(stored).world.save({ carry })).toEqual(JSON.parse(SAMPLE));
});

it('lets a client resume its own player', async () => {
  const [before, after] = [emptyStage(), emptyStage()];
  const { client, entity, player } = await before.join({ ...at(3, 3), state: { hp: 3 }, sight: { range: 2 } });
  before.world.spawn(at(4, 3));
  before.world.spawn(at(9, 3));
  player.send('before');
  before.step();
  after.world.restore(before.world.save());
  before.entrance = after.world;
  before.world.dispose();
  const heard = [];
  client.on('message', (name) => heard.push(name));
  after.world.players()[0].send('after');
  await settle();
  await settle();
  after.step();
  expect([client.self.id, client.self.state, client.entities.size, heard]).toEqual([
    entity.id,
    { hp: 3 },
    2,
    ['after'],
  ]);
  expectViewEqual(after.world, client);
});

it('rejects what it cannot save, and a world that is not empty', () => {
  const { world } = busyStage();
  expect(() => world.restore(SAMPLE)).toThrow('World.restore: the world must be empty');
  expect(() => world.save({ carry: () => new Date() })).toThrow('World.save: entity 5: the result of carry must be');
  world.entity(3).profile = world.grid.createProfile();
  expect(() => world.save()).toThrow("World.save: entity 3: its profile has no name; list it in the world's option");
});

const changed = (from: string, to: string) => JSON.stringify(JSON.parse(SAMPLE)).replace(from, to);

it.each([
  [undefined, 'save must be what World.save returned, or its JSON, got undefined'],
  [{}, 'save must be what World.save returned, or its JSON, got [object Object]'],
  [SAMPLE.slice(0, -9), 'save is not JSON; it may be damaged or cut short'],
  [Uint8Array.of(34, 255, 34), 'save is not JSON; it may be damaged or cut short'],
  [changed('"version":1', '"version":2'), 'save.version must be 1, the latest that this release reads, got 2'],
  [changed('"id":3', '"id":1'), 'save.entities[1]: id must be one that no other entity has, got 1'],
  [changed('"speed":2,', ''), 'save.entities[0]: speed is missing'],
  [changed('"sight"', '"sigh"'), 'save.entities[0]: each key of the entity must be one that this release knows'],
  [changed('"rat"', '"cat"'), `save.entities[2]: profile must be a name in the world's option profiles, got "cat"`],
  [changed('"secret"', '""'), "save.entities[3]: player.token is empty, or another player's"],
])('names the damage in save %#', (save, message) => {
  expect(() => restored(save)).toThrow(`World.restore: ${message}`);
});

it('either restores a damaged save, or rejects it and changes nothing', () => {
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(undefined, null, -1, 1e300, 'Infinity', '__proto__'),
  );
  const replaced = fc.tuple(fc.nat(85), odd).map(([index, value]) => {
    let count = 0;
    return JSON.parse(SAMPLE, (_, part) => (count++ === index ? value : part));
  });
  const flipped = fc.tuple(fc.nat(SAMPLE.length), fc.nat(255)).map(([index, byte]) => {
    const bytes = Buffer.from(SAMPLE);
    bytes[index] = byte;
    return bytes;
  });
  let refusals = 0;
  forAll(fc.oneof(replaced, replaced, flipped), 500, (save) => {
    const stage = emptyStage();
    const { world } = stage;
    const [empty, heard] = [world.save(), []];
    world.on('join', () => heard.push('join'));
    world.addArea({ minX: 0, minY: 0, maxX: 40, maxY: 40 }, { appear: () => heard.push('appear') });
    try {
      world.restore(save);
    } catch (error) {
      refusals++;
      expect(String(error)).toMatch(/^(Type|Range)Error: World\.restore: save/);
      expect(world.save()).toEqual(empty);
      stage.step();
      expect([heard, world.players()]).toEqual([[], []]);
      world.restore(SAMPLE);
    }
    stage.step(3);
    world.dispose();
  });
  expect(refusals).toBeGreaterThan(250);
});
