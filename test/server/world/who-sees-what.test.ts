import { expect, it, onTestFinished } from 'vitest';
import { SightGrid } from 'wayfield';
import { Random } from '../../../bench/workloads/random.ts';
import { decodeBatch } from '../../../src/protocol/world/batch.ts';
import { apart, at, dial, Stage } from './stage.ts';

const [RANGE, SIDE] = [7, 64];

it('each of 200 players is sent just what a brute-force view holds, and hears only those in it who are near', () => {
  const random = new Random(9);
  const walls = new SightGrid(SIDE, SIDE);
  onTestFinished(() => walls.dispose());
  for (let wall = 0; wall < 60; wall++)
    walls.fill(random.below(SIDE - 5), random.below(SIDE - 5), 1 + 4 * (wall % 2), 5 - 4 * (wall % 2), true);
  const stage = new Stage({ range: RANGE, leaveRange: RANGE, sight: walls });
  const { world } = stage;
  const place = () => at(random.between(1, SIDE - 1), random.between(1, SIDE - 1));
  const sights = new Map();
  const counts = { range: 0, teammate: 0, lent: 0, reveal: 0, heard: 0, tooFar: 0 };

  const disguise = (entity) => {
    const sight = {
      instance: random.below(2),
      visible: random.chance(0.9),
      team: random.chance(0.5) ? 1 + random.below(20) : 0,
      radius: random.chance(0.2) ? 3 : 0,
      visibleRange: random.chance(0.2) ? 4 : Infinity,
    };
    sights.set(entity, sight);
    entity.setSight(sight);
  };
  const tileOf = ({ x, y }) => at(Math.floor(x), Math.floor(y));
  const seesItself = (watcher, entity) => {
    const { visible, radius, visibleRange } = sights.get(entity);
    return (
      visible &&
      apart(watcher, entity) <= Math.min(RANGE + radius, visibleRange) &&
      walls.canSee(tileOf(watcher), tileOf(entity))
    );
  };
  const viewOf = ({ player: { entity: own }, revealed }, entities) => {
    const { team, instance } = sights.get(own);
    const here = entities.filter((entity) => sights.get(entity).instance === instance);
    const mates = here.filter((entity) => team !== 0 && sights.get(entity).team === team);
    const reasonFor = (entity) => {
      if (entity === own || seesItself(own, entity)) return 'range';
      if (mates.includes(entity)) return 'teammate';
      if (mates.some((mate) => !mate.player && seesItself(mate, entity))) return 'lent';
      if (mates.some((mate) => seesItself(mate, entity))) return 'teammate';
      return revealed.has(entity) ? 'reveal' : undefined;
    };
    return here.filter((entity) => {
      const reason = reasonFor(entity);
      if (reason) counts[reason]++;
      return reason;
    });
  };

  world.on('join', (player) => Object.assign(player.context, { player }));
  const guests = Array.from({ length: 200 }, () => ({ batches: [], known: new Set(), revealed: new Set() }));
  for (const guest of guests) dial(world, guest, place(), random);
  for (let index = 0; index < 100; index++) world.spawn(place());
  world.entities().forEach(disguise);

  for (let tick = 0; tick < 25; tick++) {
    walls.setOpaque(random.below(SIDE), random.below(SIDE), random.chance(0.5));
    for (const entity of world.entities()) {
      const guest = entity.player?.context;
      if (random.chance(0.1)) entity.goTo(place());
      if (random.chance(0.03)) entity.teleport(place().x, place().y);
      if (random.chance(0.03)) disguise(entity);
      if (random.chance(0.1)) entity.setState({ tick });
      if (random.chance(0.1)) entity.emit('hit');
      if (!guest && random.chance(0.01)) {
        entity.remove();
        disguise(world.spawn(place()));
      }
      if (!guest) continue;
      const other = world.entities()[random.below(300)];
      if (other !== entity && random.chance(0.1)) {
        entity.player.reveal(other);
        guest.revealed.add(other);
      }
      for (const shown of guest.revealed)
        if (random.chance(0.1) && guest.revealed.delete(shown)) entity.player.unreveal(shown);
      if (random.chance(0.03)) dial(world, guest, place(), random);
    }
    stage.step();

    const entities = world.entities();
    // Their lines are spoken between ticks, so they go by this tick's views and come with the next batch.
    const speakers = entities.filter(() => random.chance(0.1));
    for (const guest of guests) {
      const own = guest.player.entity;
      const view = viewOf(guest, entities);
      const ids = new Set(view.map(({ id }) => id));
      const heard = [];
      for (const { type, id } of guest.batches.splice(0).flatMap((bytes) => decodeBatch(bytes).records)) {
        if (type === 'welcome') guest.known.clear();
        else if (type === 'chat') heard.push(id);
        else if (type === 'enter') guest.known.add(id);
        if (!id || type === 'chat') continue;
        const isLastNews = type === 'leave' || !world.entity(id);
        if (!(isLastNews ? guest.known : ids).has(id)) expect.fail(`player ${own.id} got ${type} of ${id}`);
        if (type === 'leave') guest.known.delete(id);
      }
      expect([...guest.known].sort()).toEqual([...ids].sort());
      expect(heard).toEqual(guest.expectsToHear ?? []);
      const seen = speakers.filter((speaker) => ids.has(speaker.id));
      const near = seen.filter((speaker) => apart(own, speaker) <= RANGE + sights.get(speaker).radius);
      guest.expectsToHear = near.map(({ id }) => id);
      counts.heard += near.length;
      counts.tooFar += seen.length - near.length;
    }
    for (const from of speakers) world.say('hello', { from });
  }
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(100);
});

it('keeps within and nearest to an instance only when asked', () => {
  const { world } = new Stage();
  const [home, away, far] = [
    [1, 0],
    [2, 5],
    [3, 5],
  ].map(([x, instance]) => world.spawn({ x, y: 1, sight: { instance } }));
  expect(world.within(at(0, 1), 2.5)).toHaveLength(2);
  expect(world.within(at(0, 1), 2.5, { instance: 5 }).map(({ id }) => id)).toEqual([away.id]);
  expect(world.nearest(home).map(({ id }) => id)).toEqual([away.id]);
  expect(world.nearest(away, { instance: away.instance, count: 2 }).map(({ id }) => id)).toEqual([far.id]);
  expect(world.nearest(far, { instance: 0 }).map(({ id }) => id)).toEqual([home.id]);
});
