import { logger, matchMaker, requestFromIPC, subscribeIPC } from '@colyseus/core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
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

describe('the stored succession', () => {
  const { channels, call, offer, verdicts } = readSample('handover-v1-succession');

  /** Ada's zone, once it has given way to a later holder that answers so. */
  async function giveWay(answer: (method: string, values: string[]) => unknown, options = {}) {
    const logged = vi.spyOn(logger, 'error').mockImplementation(() => {});
    const successor = channels + Number.MAX_SAFE_INTEGER;
    onTestFinished(() => {
      logged.mockRestore();
      matchMaker.presence.unsubscribe(successor);
    });
    const onReplaced = vi.fn();
    const town = await host('town', { carry: () => offer.player.carried, onReplaced, ...options });
    await join('town', 'ada');
    const { token } = town.playerNamed('ada');
    await subscribeIPC(matchMaker.presence, successor, answer);
    await vi.waitFor(() => expect(onReplaced).toHaveBeenCalledOnce(), { timeout: 90_000 });
    expect(String(logged.mock.calls)).toMatch('zone town closes, because another process has taken its name');
    return { token, life: town.log.map(({ event }) => event) };
  }

  it('is sent by a host that gives way, and sent again if no answer comes', async () => {
    const answer = vi.fn().mockRejectedValueOnce(new Error('not now')).mockResolvedValue(true);
    const { token, life } = await giveWay(answer);
    const [first, second] = answer.mock.calls.map(([method, [text]]) => [method, JSON.parse(text)]);
    expect(first).toEqual([call, { ...offer, id: expect.any(String), player: { ...offer.player, token } }]);
    expect([second, life]).toEqual([first, ['join', 'leave']]);
  });

  it('leaves the player in its world if it is never answered', async () => {
    const { life } = await giveWay(() => Promise.reject(new Error('not now')), { transferTimeoutMs: 1 });
    expect(life).toEqual(['join', 'leave', 'join']);
  });

  it('is taken by a successor, and only once', async () => {
    const { world, log } = await host('town');
    const [channel] = await matchMaker.presence.channels(`${channels}*`);
    const send = (id: string) => requestFromIPC(matchMaker.presence, channel, call, [JSON.stringify({ ...offer, id })]);
    expect([await send(offer.id), await send(offer.id), await send('another')]).toEqual([true, true, false]);
    const [{ entity, token, data }] = world.players();
    const { x, y, speed, state } = entity;
    expect(log.map(({ carried }) => ({ x, y, speed, state, token, data, carried }))).toEqual([offer.player]);
  });

  it('has the verdicts that a sender gives', async () => {
    const [town, dock] = [await host('town'), await host('dock', { transferTimeoutMs: 1 }), await host('cave')];
    const expected = vi.spyOn(matchMaker.getLocalRoomById(sample.roomOfCave), 'expect' as never);
    const verdictOf = (zone: string) => {
      const handover = JSON.parse(expected.mock.lastCall[0]);
      return callZone(zone, 'decided', handover.player.token, handover.id);
    };
    await join('town', 'ada');
    await town.zone.transfer(town.playerNamed('ada'), 'cave', to);
    const [arrived, ofAnotherHost] = [await verdictOf('town'), await verdictOf('dock')];
    (await join('dock', 'bob')).holdNextJoin();
    await dock.zone.transfer(dock.playerNamed('bob'), 'cave', to);
    expect({ arrived, ofAnotherHost, takenBack: await verdictOf('dock') }).toEqual(verdicts);
  });
});
