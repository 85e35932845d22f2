import { describe, expect, it, type TestContext } from 'vitest';
import { SKIP_REDIS } from '../../support/redis.ts';
import { eventually, lifeIn, startFleet } from './fleet.ts';
import { START } from './players.ts';

const GATE = { x: 20, y: 21 };

/** A town in the west and a cave in the east, on a Redis of the test's own. */
async function townAndCave({ onTestFinished }: TestContext, { eastDb = 0, town = {}, cave = {} } = {}) {
  const fleet = await startFleet();
  onTestFinished(fleet.stop);
  const start = (db: number) => fleet.startProcess({ db, isImpatient: true, isQuiet: true });
  const [west, east] = await Promise.all([start(0), start(eastDb)]);
  await Promise.all([west.ask('host', 'town', town), east.ask('host', 'cave', cave)]);
  return { ...fleet, west, east };
}

describe.skipIf(SKIP_REDIS).concurrent('zones on a Redis that', () => {
  it('restarts empty can be joined again, and keep their names even from a quicker process', async (context) => {
    const { redis, join, west, east } = await townAndCave(context);
    west.freeze();
    await redis.stop();
    await redis.start();
    await eventually(() => east.ask('ping'));
    const claim = east.ask('host', 'town').catch((error) => error.message);
    await eventually(async () => expect(await east.ask('channels', 'wayfield:zone:town:*')).toHaveLength(1));
    west.thaw();
    expect(await claim).toBe('hostZone: zone town is already hosted');

    const ada = await eventually(() => join(east.url, 'town', 'ada'));
    await eventually(() => join(west.url, 'cave', 'bob'));
    await expect(east.ask('host', 'town')).rejects.toThrow('already hosted');
    expect(await west.ask('transfer', 'town', 'ada', 'cave')).toEqual({ moved: true });
    await ada.reaches('cave');

    // A holder that stays cut off is taken for dead. It gives way when it is back.
    west.freeze();
    await redis.stop();
    await redis.start();
    await eventually(() => east.ask('ping'));
    await east.ask('host', 'town');
    west.thaw();
    await eventually(async () => expect(await west.ask('isHosting', 'zone-town')).toBe(false));
    await eventually(() => join(east.url, 'town', 'cyd'));
    expect(await east.ask('players', 'town')).toContain('cyd');
  });

  it('restarts empty during transfers end with each player in one zone, with its state', async (context) => {
    const { redis, join, west, east } = await townAndCave(context);
    const names = Array.from({ length: 40 }, (_, index) => `p${index}`);
    const trips = names.map((name, index) =>
      index % 2 ? { name, server: west, from: 'town', to: 'cave' } : { name, server: east, from: 'cave', to: 'town' },
    );
    const players = await Promise.all(trips.map(({ name, server, from }) => join(server.url, from, name)));
    const go = ({ name, server, from, to }: (typeof trips)[number]) =>
      server.ask<{ moved: boolean }>('transfer', from, name, to);
    // Half are surely between the zones when Redis dies, and the others at any stage.
    const held = Promise.all(players.slice(0, 20).map((player) => player.holdNextJoin()));
    const results = trips.slice(0, 20).map(go);
    const releases = await held;
    results.push(...trips.slice(20).map(go));
    await Promise.race(results);
    await redis.stop();
    await redis.start();
    for (const goOn of releases) goOn();

    for (const [index, { name, from, to }] of trips.entries()) {
      const { moved } = await results[index];
      const end = moved ? { zone: to, ...GATE } : { zone: from, ...START };
      await eventually(async () => {
        expect([players[index].client.status, players[index].place()]).toEqual(['open', { ...end, name, gold: 1 }]);
      });
      const life = await lifeIn([west, east], name);
      expect(life).toEqual(
        life.length === 1 ? [`join ${end.zone}`] : [`join ${from}`, `leave ${from}`, `join ${end.zone}`],
      );
    }
  });

  it('is away for longer than its client waits play on, and recover', async (context) => {
    const { redis, join, west, east } = await townAndCave(context);
    await east.ask('host', 'mine');
    const [ada, bob, cyd] = await Promise.all(['ada', 'bob', 'cyd'].map((name) => join(west.url, 'town', name)));
    await redis.stop();
    bob.client.close();
    await ada.until(() => ada.client.entities.size === 2);
    expect(await west.ask('transfer', 'town', 'cyd', 'cave')).toEqual({ moved: false, reason: 'zone-down' });
    await east.ask('close', 'mine');
    await Promise.all([west, east].map(({ ask }) => ask('failColyseusCalls')));

    const heard = new Promise((resolve) => cyd.client.on('chat', ({ text }) => resolve(text)));
    ada.client.say('still here', 'all');
    expect(await heard).toBe('still here');

    await redis.start();
    await eventually(() => join(east.url, 'town', 'dan'));
    await eventually(async () => expect(await west.ask('transfer', 'town', 'ada', 'cave')).toEqual({ moved: true }));
    await eventually(async () => expect(await east.ask('channels', 'wayfield:*:mine:*')).toEqual([]));
  });

  it('is away for longer than the grace keep a player who cannot come back meanwhile', async (context) => {
    const { redis, join, west } = await townAndCave(context, { town: { reconnectGraceMs: 5000 } });
    const [ada, bob] = [await join(west.url, 'town', 'ada'), await join(west.url, 'town', 'bob')];
    await redis.stop();
    const before = ada.client.self;
    ada.rooms[0].connection.close();
    // The zone ticks 100 times a second.
    const end = bob.client.lastTick + 700;
    await bob.until(() => bob.client.lastTick > end);
    await redis.start();
    await ada.until(() => ada.client.self !== before);
    expect(await lifeIn([west], 'ada')).toEqual(['join town']);
  });

  it('is shared by two deployments are kept apart by their namespaces', async (context) => {
    const [live, test] = [{ namespace: 'live' }, { namespace: 'test' }];
    const { join, west, east } = await townAndCave(context, { eastDb: 1, town: live, cave: test });
    await east.ask('host', 'town', test);
    const [ada, bob] = [await join(west.url, 'town', 'ada', live), await join(east.url, 'town', 'bob', test)];
    expect(await west.ask('transfer', 'town', 'ada', 'cave')).toEqual({ moved: false, reason: 'zone-down' });
    await west.ask('host', 'cave', live);
    expect(await west.ask('transfer', 'town', 'ada', 'cave')).toEqual({ moved: true });
    expect(await east.ask('transfer', 'town', 'bob', 'cave')).toEqual({ moved: true });
    await Promise.all([ada.reaches('cave'), bob.reaches('cave')]);
    expect([await west.ask('players', 'cave'), await east.ask('players', 'cave')]).toEqual([['ada'], ['bob']]);
  });

  it('outlives a zone with no join hook take its players back where they logged in', async (context) => {
    const { join, west, east } = await townAndCave(context, { cave: { hasLogins: false } });
    const ada = await join(west.url, 'town', 'ada');
    await west.ask('transfer', 'town', 'ada', 'cave');
    await ada.reaches('cave');
    await east.kill();
    await west.ask('host', 'cave', { hasLogins: false });
    await ada.reaches('town');
    expect(ada.place()).toEqual({ zone: 'town', ...START, name: 'ada', gold: 0 });
    expect(await lifeIn([west], 'ada')).toEqual(['join town', 'leave town', 'join town']);
  });
});
