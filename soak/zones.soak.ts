// Players go to and fro between two processes while Redis is killed again and again. The Redis client has its default
// settings, so the long outages outlast its patience.

import { setTimeout as delay } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { eventually, lifeIn, startFleet } from '../test/server/colyseus/fleet.ts';
import { SKIP_REDIS } from '../test/support/redis.ts';

const PLAYERS = 40;
const OUTAGE_SECONDS = [15, 0, 1, 0, 3, 60, 0, 0.2];
const OUTAGES = Math.ceil(OUTAGE_SECONDS.length * Number(process.env.WAYFIELD_EFFORT ?? 1));

it.skipIf(SKIP_REDIS)('no player is lost or doubled, and no process ends, however long Redis is away', async () => {
  const { redis, join, startProcess, stop } = await startFleet();
  onTestFinished(stop);
  const [town, cave] = await Promise.all([startProcess({ isQuiet: true }), startProcess({ isQuiet: true })]);
  const servers = { town, cave };
  await Promise.all(Object.entries(servers).map(([zone, { ask }]) => ask('host', zone, { transferTimeoutMs: 3000 })));

  let isOver = false;
  let moves = 0;
  async function travel(name: string) {
    const player = await join(town.url, 'town', name);
    let zone: keyof typeof servers = 'town';
    let gold = 0;
    while (!isOver) {
      const other = zone === 'town' ? 'cave' : 'town';
      const { moved }: { moved: boolean } = await servers[zone].ask('transfer', zone, name, other);
      gold++;
      if (moved) [zone, moves] = [other, moves + 1];
      await eventually(async () => expect(player.place()).toMatchObject({ zone, name, gold }));
      await delay(100);
    }
    const events = (await lifeIn([town, cave], name)).map((entry) => entry.split(' ')[0]);
    expect(events.join(' ')).toMatch(/^join( leave join)*$/);
  }

  async function disturb() {
    for (let outage = 0; outage < OUTAGES; outage++) {
      const leaver = await eventually(() => join(cave.url, 'town', `leaver${outage}`));
      const before = moves;
      await eventually(async () => expect(moves).toBeGreaterThan(before + PLAYERS));
      await redis.stop();
      leaver.client.close();
      const seconds = OUTAGE_SECONDS[outage % OUTAGE_SECONDS.length];
      await delay(seconds * 1000);
      await redis.start();
      const start = performance.now();
      await eventually(() => join(town.url, 'cave', `newcomer${outage}`));
      console.log(`Redis was away for ${seconds} s; a login worked ${Math.round(performance.now() - start)} ms later`);
      await expect(cave.ask('host', 'town')).rejects.toThrow('already hosted');
    }
    isOver = true;
  }

  await Promise.all([disturb(), ...Array.from({ length: PLAYERS }, (_, index) => travel(`p${index}`))]);
  console.log(`${moves} transfers`);
});
