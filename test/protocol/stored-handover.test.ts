import { logger, matchMaker } from '@colyseus/core';
import { expect, it, onTestFinished, vi } from 'vitest';
import { DEPART_CODE, FORWARD_CODE } from '../../src/protocol/zones.ts';
import { callZone } from '../../src/server/colyseus/peers.ts';
import { useColyseus } from '../server/colyseus/single-process.ts';
import { readSample } from './samples.ts';

const sample = readSample('handover-v1');
const { id, to, player } = sample.expect;
const { host, join } = useColyseus();

it('a zone sends the stored handover', async () => {
  const [town] = [await host('town', { carry: () => player.carried }), await host('cave')];
  const room = matchMaker.getLocalRoomById(sample.roomOfCave);
  const calls = ['knock', 'expect'].map((name) => vi.spyOn(room, name as never));
  await join('town', 'ada');
  const ada = town.playerNamed('ada');
  await town.zone.transfer(ada, 'cave', to);
  expect(calls.map(({ mock }) => JSON.parse(mock.calls[0][0]))).toEqual([
    sample.knock,
    { ...sample.expect, id: expect.any(String), player: { ...player, token: ada.token } },
  ]);
  expect({ depart: DEPART_CODE, forward: FORWARD_CODE }).toEqual(sample.closeCodes);
});

it('a zone takes the stored handover', async () => {
  const accept = vi.fn(() => true);
  const { world } = await host('cave', { accept });
  const joined = new Promise<never[]>((resolve) => world.on('join', (...values) => resolve(values as never)));
  expect(await callZone('cave', 'knock', JSON.stringify(sample.knock))).toBe(true);
  expect(accept.mock.calls).toEqual([[{ ...to, from: 'town', state: player.state, data: player.data }]]);
  await matchMaker.presence.hset(sample.rights, id, '');
  await callZone('cave', 'expect', JSON.stringify(sample.expect));
  await callZone('cave', 'decided', player.token, id);
  const [{ entity, token, data }, carried] = await joined;
  const { x, y, speed, state } = entity;
  expect({ x, y, speed, state, token, data, carried }).toEqual({ ...player, ...to });
});

it('a zone answers the stored revocation, and then leaves the player alone', async () => {
  const { call, flag, values, answer } = readSample('handover-v1-revoke');
  const { world } = await host('cave');
  await matchMaker.presence.hset(sample.rights, id, '');
  await callZone('cave', 'expect', JSON.stringify(sample.expect));
  expect(await matchMaker.remoteRoomCall(sample.roomOfCave, flag)).toBe(true);
  expect(await matchMaker.remoteRoomCall(sample.roomOfCave, call, values)).toBe(answer);
  await callZone('cave', 'decided', player.token, id);
  expect([world.players(), await matchMaker.presence.hdel(sample.rights, id)]).toEqual([[], true]);
});

it('a zone turns away a later version when the transfer is prepared, and logs why', async () => {
  const logged = vi.spyOn(logger, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  await host('cave');
  expect(await callZone('cave', 'knock', JSON.stringify({ ...sample.knock, version: 2 }))).toBe('zone-down');
  expect(String(logged.mock.calls)).toMatch('a handover of version 2, not 1');
});
