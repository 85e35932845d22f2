// Nobody is lost on the way out of a zone that closes or fills up, or by hopping on at once.

import { expect, it, vi } from 'vitest';
import { START, told } from './players.ts';
import { GATE, useColyseus } from './single-process.ts';

const { host, join, adaInTown } = useColyseus();

it('a client that is transferred again and again never pauses to retry', async () => {
  const zones = [await host('town'), await host('cave')];
  const ada = await join('town', 'ada', { minDelayMs: 600_000, maxDelayMs: 600_000 });
  for (let hop = 0; hop < 6; hop++) {
    const [from, to] = [zones[hop % 2], zones[1 - (hop % 2)]];
    expect(await from.zone.transfer(from.playerNamed('ada'), to.zone.name, GATE)).toEqual({ moved: true });
    await ada.reaches(to.zone.name);
  }
});

it.each([
  ['closes', ({ zone }) => zone.close()],
  ['has its world disposed of', ({ world }) => world.dispose()],
])('the last player gets out of a zone that then %s, and its name is freed', async (_, end) => {
  const { town, ada, go, life } = await adaInTown();
  town.world.on('leave', () => end(town));
  expect(await go()).toEqual({ moved: true });
  await ada.reaches('cave');
  expect([ada.place().gold, life()]).toEqual([5, ['join town', 'leave town', 'join cave']]);
  await vi.waitFor(() => host('town'), { timeout: 30_000, interval: 200 });
});

it('a player is not taken out for a zone whose world is disposed of', async () => {
  const { cave, player, go } = await adaInTown();
  cave.world.dispose();
  expect([await go(), player.isConnected]).toEqual([{ moved: false, reason: 'zone-down' }, true]);
});

it('both zones keep a seat for a player between them, until it is in one', async () => {
  const limits = { maxConnections: 1 };
  const { ada, go } = await adaInTown({ limits }, { limits });
  const held = ada.holdNextJoin();
  const result = go();
  const goOn = await held;
  for (const zone of ['town', 'cave']) await vi.waitFor(() => expect(join(zone, 'bob')).rejects.toThrow('server-full'));
  goOn(new Error('no route to the cave'));
  expect(await result).toEqual({ moved: false, reason: 'not-arrived' });
  await ada.isTold();
  expect(ada.place()).toEqual({ zone: 'town', ...START, name: 'ada', gold: 5 });
  expect((await vi.waitFor(() => join('cave', 'bob'))).place().zone).toBe('cave');
});

it('a seat that is kept is not offered to another transfer', async () => {
  const { town, ada, go } = await adaInTown({}, { limits: { maxConnections: 1 } });
  await join('town', 'bob');
  const held = ada.holdNextJoin();
  const result = go();
  const goOn = await held;
  expect(await town.zone.transfer(town.playerNamed('bob'), 'cave', GATE)).toEqual({
    moved: false,
    reason: 'zone-full',
  });
  goOn();
  expect(await result).toEqual({ moved: true });
});

it('a player that comes back gets the messages that its dead link swallowed', async () => {
  const { ada, player, go } = await adaInTown();
  vi.spyOn(player.context.client, 'sendBytes').mockImplementation(() => {});
  player.send('gift', 1);
  ada.holdNextJoin().then((goOn) => goOn(new Error('no route to the cave')));
  expect(await go()).toEqual({ moved: false, reason: 'not-arrived' });
  await ada.isTold();
  expect(ada.messages).toEqual([['gift', 1], ...told('cave', 'not-arrived')]);
});
