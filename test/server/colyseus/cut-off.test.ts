import { Client as Sdk } from '@colyseus/sdk';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { encodeCommand } from '../../../src/protocol/world/commands.ts';
import { WORLD_BYTES } from '../../../src/protocol/zones.ts';
import { startProxy } from '../../support/proxy.ts';
import { SKIP_REDIS } from '../../support/redis.ts';
import { eventually, type Fleet, type GameServer, lifeIn, startFleet } from './fleet.ts';
import { type connectPlayer, START } from './players.ts';

const GATE = { x: 20, y: 21 };

/** A socket in a zone's room. Its `greet` resolves once the zone has read the hello. */
async function openSocket(url: string, zone: string) {
  const room = await new Sdk(url).joinById(`zone-${zone}`);
  room.reconnection.enabled = false;
  room.onMessage(WORLD_BYTES, () => {});
  return {
    greet(token: string, name: string) {
      room.sendBytes(WORLD_BYTES, encodeCommand({ type: 'hello', version: 1, token, data: JSON.stringify(name) }));
      return new Promise((resolve) => room.ping(resolve));
    },
  };
}

// One cut takes seconds, so all of its cases are played at once, each by a player of its own.
describe.skipIf(SKIP_REDIS)('a host that is cut off from Redis until another has taken its name', () => {
  let fleet: Fleet;
  let proxy: Awaited<ReturnType<typeof startProxy>>;
  let west: GameServer;
  let east: GameServer;
  const players: Record<string, Awaited<ReturnType<typeof connectPlayer>>> = {};
  const during = { chat: '', transfer: {}, players: [] as string[] };
  let departure: Promise<unknown>;

  beforeAll(async () => {
    fleet = await startFleet();
    proxy = await startProxy(fleet.redis.port);
    const start = (port: number) => fleet.startProcess({ port, isImpatient: true, isQuiet: true });
    [west, east] = await Promise.all([start(proxy.port), start(fleet.redis.port)]);
    await Promise.all([
      west.ask('host', 'town', { joinTimeoutMs: 600_000 }),
      west.ask('host', 'mine'),
      east.ask('host', 'cave'),
    ]);
    for (const name of ['stayer', 'dropper', 'leaver', 'saved'])
      players[name] = await fleet.join(east.url, 'town', name);
    players.comer = await fleet.join(east.url, 'cave', 'comer');
    const { stayer, dropper, leaver } = players;
    const latecomer = await openSocket(west.url, 'town');

    // The cut comes with one player on its way out, and one just taken in without its sender having heard.
    const leaverHeld = leaver.holdNextJoin();
    departure = west.ask('transfer', 'town', 'leaver', 'cave');
    const letLeaverGo = await leaverHeld;
    const cut = proxy.cutAt('decided');
    const arrival = east.ask('transfer', 'cave', 'comer', 'town');
    await cut;
    await eventually(() => east.ask('host', 'town'));

    await latecomer.greet('', 'latecomer');
    during.transfer = await west.ask('transfer', 'town', 'stayer', 'cave');
    stayer.client.say('still here');
    during.chat = await new Promise((resolve) => stayer.client.on('chat', ({ text }) => resolve(text)));
    during.players = await west.ask('players', 'town');

    letLeaverGo();
    await leaver.reaches('cave');
    dropper.rooms[0].leave(false);
    await eventually(async () => expect(await east.ask('players', 'town')).toEqual(['dropper']));
    await east.ask('admit', 'town', { ...GATE, token: await west.ask('token', 'town', 'saved'), data: 'saved' });
    // A hello ends the sender's wait, as its timeout would.
    await (await openSocket(east.url, 'cave')).greet(await west.ask('token', 'town', 'comer'), 'comer');
    await arrival;

    proxy.mend();
    await eventually(async () => expect(await west.ask('isHosting', 'zone-town')).toBe(false));
  });

  afterAll(() => Promise.all([fleet?.stop(), proxy?.stop()]));

  /** The player is in that zone of the east and nowhere else, and its client has it. */
  async function expectOnlyIn(zone: string, name: string, rest: object) {
    await eventually(async () => expect(await east.ask('connected', zone)).toContain(name));
    await players[name].reaches(zone);
    expect(players[name].place()).toEqual({ zone, name, ...rest });
    const zones = [west.ask('players', 'town'), east.ask('players', 'town'), east.ask('players', 'cave')];
    expect((await Promise.all(zones)).flat().filter((other) => other === name)).toEqual([name]);
  }

  it('lets its players play on, but lets nobody in or out', () => {
    expect(during).toEqual({
      chat: 'still here',
      transfer: { moved: false, reason: 'zone-down' },
      players: ['stayer', 'dropper', 'saved', 'comer'],
    });
  });

  it('tells the game, and leaves the name to the other', async () => {
    await eventually(async () => expect(await west.ask('replaced')).toEqual([{ name: 'town', players: 0 }]));
    expect([await east.ask('isHosting', 'zone-town'), await east.ask('replaced')]).toEqual([true, []]);
    await expect(west.ask('host', 'town')).rejects.toThrow('already hosted');
    await eventually(() => fleet.join(west.url, 'town', 'newcomer'));
    expect(await east.ask('players', 'town')).toContain('newcomer');
  });

  it('sends a player on as it is now, with what `carry` gives', async () => {
    await expectOnlyIn('town', 'stayer', { ...START, gold: 1 });
    expect(await lifeIn([west, east], 'stayer')).toEqual(['join town', 'leave town', 'join town']);
    expect(await east.ask('log')).toContainEqual(expect.objectContaining({ carried: { secretOf: 'stayer' } }));
  });

  it("replaces the other's copy of a player, as from a save", () =>
    expectOnlyIn('town', 'saved', { ...START, gold: 0 }));

  it('does not send on a player whose client has logged in anew', () =>
    expectOnlyIn('town', 'dropper', { ...START, gold: 0 }));

  it('does not take back a player that reached another zone meanwhile', async () => {
    expect(await departure).toEqual({ moved: true });
    await expectOnlyIn('cave', 'leaver', { ...GATE, gold: 1 });
  });

  it('gives up a player that its sender took back meanwhile', () =>
    expectOnlyIn('cave', 'comer', { ...START, gold: 1 }));

  it('goes on with a zone whose name nobody took', async () => {
    await eventually(() => fleet.join(east.url, 'mine', 'miner'));
    expect(await west.ask('transfer', 'mine', 'miner', 'cave')).toEqual({ moved: true });
  });
});
