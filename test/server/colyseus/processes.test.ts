import { Client as Sdk } from '@colyseus/sdk';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { SKIP_REDIS } from '../../support/redis.ts';
import { type Fleet, type GameServer, lifeIn, startFleet } from './fleet.ts';
import { START, told } from './players.ts';

const GATE = { x: 20, y: 21 };

describe.skipIf(SKIP_REDIS)('zones in processes that share a Redis', () => {
  let fleet: Fleet;
  let west: GameServer;
  let east: GameServer;
  /** For the tests that end one. They start early, since a new process first waits for each dead one to answer. */
  let spares: GameServer[];

  const join = (zone: string, name: string) => fleet.join(west.url, zone, name);
  const lifeOf = (name: string) => lifeIn([west, east], name);

  async function expectStayed(player: Awaited<ReturnType<typeof join>>, name: string, zone: string, reason: string) {
    await player.isTold();
    expect(player.messages).toEqual(told(zone, reason));
    expect(player.place()).toEqual({ zone: 'town', ...START, name, gold: 1 });
    expect((await west.ask<string[]>('players', 'town')).filter((other) => other === name)).toEqual([name]);
  }

  beforeAll(async () => {
    fleet = await startFleet();
    [west, east, ...spares] = await Promise.all(Array.from({ length: 6 }, () => fleet.startProcess()));
    await Promise.all([west.ask('host', 'town'), east.ask('host', 'cave')]);
  });

  afterAll(() => fleet?.stop());

  it('takes a player there and back with its state, and never has it twice', async () => {
    const [ada, bob] = [await join('town', 'ada'), await join('cave', 'bob')];
    expect(await west.ask('transfer', 'town', 'ada', 'cave')).toEqual({ moved: true });
    await ada.reaches('cave');
    expect(ada.place()).toEqual({ zone: 'cave', ...GATE, name: 'ada', gold: 1 });
    expect(await east.ask('log')).toContainEqual(
      expect.objectContaining({ name: 'ada', carried: { secretOf: 'ada' } }),
    );

    const heard = new Promise((resolve) => bob.client.on('chat', ({ text }) => resolve(text)));
    ada.client.say('hello', 'all');
    expect(await heard).toBe('hello');

    expect(await east.ask('transfer', 'cave', 'ada', 'town')).toEqual({ moved: true });
    await ada.reaches('town');
    expect(ada.place()).toEqual({ zone: 'town', ...GATE, name: 'ada', gold: 2 });
    expect(await lifeOf('ada')).toEqual(['join town', 'leave town', 'join cave', 'leave cave', 'join town']);
  });

  it('gives each player to one zone when its arrival races with the end of the wait', async () => {
    const waits = [1, 2, 4, 8, 16, 24, 32, 48, 64, 128, 256, 512];
    const race = async (transferTimeoutMs: number) => {
      const [zone, name] = [`dock${transferTimeoutMs}`, `racer${transferTimeoutMs}`];
      await west.ask('host', zone, { transferTimeoutMs });
      const racer = await join(zone, name);
      const { moved } = await west.ask<{ moved: boolean }>('transfer', zone, name, 'cave');
      await (moved ? racer.reaches('cave') : racer.isTold());
      const end = moved ? { zone: 'cave', ...GATE } : { zone, ...START };
      expect(racer.place()).toEqual({ ...end, name, gold: 1 });
      expect(await lifeOf(name)).toEqual([`join ${zone}`, `leave ${zone}`, `join ${end.zone}`]);
    };
    for (const wait of waits) await race(wait);
  });

  it('lets one of several claimants host a name, and has one room for a crowd', async () => {
    const claims = await Promise.allSettled([west, east, west, east].map(({ ask }) => ask('host', 'arena')));
    const refusals = claims.flatMap((claim) => (claim.status === 'rejected' ? [claim.reason.message] : []));
    expect(refusals).toEqual(Array(3).fill('hostZone: zone arena is already hosted'));

    const crowd = await Promise.all(['a', 'b', 'c', 'd', 'e', 'f'].map((name) => join('arena', name)));
    await Promise.all(crowd.map(({ client, until }) => until(() => client.entities.size === crowd.length)));
    for (const { url } of [west, east]) await expect(new Sdk(url).create('zone-arena')).rejects.toThrow();
    expect(await west.ask('rooms', 'zone-arena')).toBe(1);
  });

  describe.concurrent('when the other zone', () => {
    async function hostElsewhere(zone: string, options = {}) {
      const other = spares.pop();
      await other.ask('host', zone, options);
      return other;
    }

    it('never started, or was shut down, the player is not disturbed', async () => {
      await (await hostElsewhere('mine')).ask('shutDown');
      for (const zone of ['nowhere', 'mine']) {
        const player = await join('town', zone);
        expect(await west.ask('transfer', 'town', zone, zone)).toEqual({ moved: false, reason: 'zone-down' });
        await expectStayed(player, zone, zone, 'zone-down');
        expect(await lifeOf(zone)).toEqual(['join town']);
      }
    });

    it('dies as it is asked, the player is not disturbed, and gets through once it is hosted again', async () => {
      await hostElsewhere('pit', { diesAtKnock: true });
      // The second finds it already dead.
      const [cyd, dan] = [await join('town', 'cyd'), await join('town', 'dan')];
      for (const [name, player] of Object.entries({ cyd, dan })) {
        await west.ask('transfer', 'town', name, 'pit');
        await expectStayed(player, name, 'pit', 'zone-down');
      }

      await east.ask('host', 'pit');
      expect(await west.ask('transfer', 'town', 'cyd', 'pit')).toEqual({ moved: true });
      await cyd.reaches('pit');
      expect(await lifeOf('cyd')).toEqual(['join town', 'leave town', 'join pit']);
    });

    it('dies as the player leaves, the player comes back', async () => {
      const { pid } = await hostElsewhere('well');
      const eve = await join('town', 'eve');
      await west.ask('transfer', 'town', 'eve', 'well', pid);
      await expectStayed(eve, 'eve', 'well', 'zone-down');
      expect(await lifeOf('eve')).toEqual(['join town', 'leave town', 'join town']);
    });

    it('dies with clients on their way, those bound for it come back, and one that left it arrives', async () => {
      const other = await hostElsewhere('bog');
      await Promise.all(['fen', 'ship'].map((zone) => other.ask('host', zone)));
      const [fay, gus, hal] = [await join('town', 'fay'), await join('town', 'gus'), await join('ship', 'hal')];
      const held = Promise.all([fay, gus, hal].map((player) => player.holdNextJoin()));
      const results = Promise.all([
        west.ask('transfer', 'town', 'fay', 'bog'),
        west.ask('transfer', 'town', 'gus', 'fen'),
      ]);
      // Its process is killed before it answers.
      other.ask('transfer', 'ship', 'hal', 'cave').catch(() => {});
      const releases = await held;
      await other.kill();
      // The new fen has never heard of Gus, and must not take him for a new player.
      await east.ask('host', 'fen');
      for (const goOn of releases) goOn();

      expect(await results).toEqual(Array(2).fill({ moved: false, reason: 'not-arrived' }));
      await expectStayed(fay, 'fay', 'bog', 'not-arrived');
      await expectStayed(gus, 'gus', 'fen', 'not-arrived');
      for (const name of ['fay', 'gus']) expect(await lifeOf(name)).toEqual(['join town', 'leave town', 'join town']);
      await hal.reaches('cave');
      expect(hal.place()).toEqual({ zone: 'cave', ...GATE, name: 'hal', gold: 1 });
      expect(await lifeOf('hal')).toEqual(['join cave']);
    });
  });
});
