import { expect, it } from 'vitest';
import { Random } from '../../../bench/workloads/random.ts';
import { decodeBatch } from '../../../src/protocol/world/batch.ts';
import { at, dial, Stage } from './stage.ts';

const RANGE = 9;

it('none of 200 players is sent an entity, a private value or a hidden route that it should not see', () => {
  const random = new Random(4);
  const stage = new Stage({ range: RANGE, leaveRange: RANGE, hideRoutes: true });
  const { world } = stage;
  const place = () => at(random.between(0, 70), random.between(0, 70));
  const sights = new Map();
  const guests = [];
  const counts = { secret: 0, whisper: 0, event: 0, step: 0, ownRoute: 0, openRoute: 0 };

  const disguise = (entity) => {
    sights.set(entity, { instance: random.below(2), visible: random.chance(0.9) });
    entity.setSight(sights.get(entity));
  };
  const maySee = (watcher, entity) =>
    watcher === entity ||
    (sights.get(entity).visible &&
      sights.get(entity).instance === sights.get(watcher).instance &&
      Math.hypot(entity.x - watcher.x, entity.y - watcher.y) <= RANGE + 1e-6);

  world.on('join', (player) => Object.assign(player.context, { player }));
  for (let index = 0; index < 200; index++) {
    guests.push({ batches: [], saw: new Set() });
    dial(world, guests[index], place(), random);
  }
  for (let index = 0; index < 100; index++) world.spawn(place()).hidesRoute = index % 4 > 0;
  world.entities().forEach(disguise);

  for (let tick = 0; tick < 60; tick++) {
    for (const entity of world.entities()) {
      const { id, player } = entity;
      if (random.chance(0.1)) entity.goTo(place());
      if (random.chance(0.02)) entity.teleport(place().x, place().y);
      if (random.chance(0.02)) entity.moveTo(place().x, place().y);
      if (random.chance(0.02)) disguise(entity);
      if (random.chance(0.1)) entity.emit('hit');
      if (random.chance(0.1)) entity.face(place());
      if (random.chance(0.1)) entity.setState({ tick });
      if (random.chance(0.2)) player?.setPrivateState({ [`key${tick % 3}`]: `<secret ${id}>` });
      if (player && random.chance(0.05)) world.say(`<whisper ${id}>`, { to: [player] });
      if (player && random.chance(0.02)) dial(world, player.context, place(), random);
      if (!player && random.chance(0.01)) {
        entity.remove();
        disguise(world.spawn(place()));
      }
    }
    stage.step();

    const entities = world.entities();
    for (const guest of guests) {
      const own = guest.player.entity;
      const sees = new Set(entities.filter((entity) => maySee(own, entity)).map(({ id }) => id));
      for (const bytes of guest.batches.splice(0)) {
        for (const [, kind, owner] of Buffer.from(bytes)
          .toString('latin1')
          .matchAll(/<(secret|whisper) (\d+)>/g)) {
          if (Number(owner) !== own.id) expect.fail(`player ${own.id} got the ${kind} of ${owner}`);
          counts[kind]++;
        }
        for (const { type, id, motion } of decodeBatch(bytes).records) {
          if (!id) continue;
          const isLastNews = type === 'leave' || !world.entity(id);
          if (!(isLastNews ? guest.saw : sees).has(id)) expect.fail(`player ${own.id} got ${type} of ${id}`);
          if (type in counts) counts[type]++;
          if (!motion?.route) continue;
          if (id !== own.id && world.entity(id).hidesRoute) expect.fail(`player ${own.id} got the route of ${id}`);
          counts[id === own.id ? 'ownRoute' : 'openRoute']++;
        }
      }
      guest.saw = sees;
    }
  }
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(100);
});
