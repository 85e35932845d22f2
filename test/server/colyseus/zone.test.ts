import { logger, matchMaker } from '@colyseus/core';
import { Client as Sdk } from '@colyseus/sdk';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { WorldClient, zoneTransport } from 'wayfield/client';
import type { Player } from 'wayfield/server';
import { encodeCommand, PROTOCOL_VERSION } from '../../../src/protocol/world/commands.ts';
import { FORWARD_CODE, WORLD_BYTES } from '../../../src/protocol/zones.ts';
import { encodePayload } from '../../../src/server/colyseus/payload.ts';
import { callZone } from '../../../src/server/colyseus/peers.ts';
import { START, told } from './players.ts';
import { GATE, useColyseus } from './single-process.ts';

const { url, host, join, adaInTown } = useColyseus();

function catchLoggedErrors() {
  const spy = vi.spyOn(logger, 'error').mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.map(([error]) => error.message);
}

/** Says hello on a socket of its own, and resolves to how the zone closes it. */
async function greet(zone: string, token: string, options = {}) {
  const room = await new Sdk(url()).joinById(`zone-${zone}`, options);
  room.sendBytes(WORLD_BYTES, encodeCommand({ type: 'hello', version: PROTOCOL_VERSION, token, data: '"ada"' }));
  return new Promise((resolve) => room.onLeave((...how) => resolve(how)));
}

describe('a transfer', () => {
  it('carries the state of the last moment, the speed and the carried data, and leaves nothing behind', async () => {
    const accept = vi.fn(() => true);
    const { cave, ada, player, go } = await adaInTown(
      { carry: ({ entity }) => ({ worth: entity.state.gold }) },
      { accept },
    );
    const result = go();
    player.entity.setState({ gold: 6 });
    expect(await result).toEqual({ moved: true });
    await ada.reaches('cave');
    expect(ada.place()).toEqual({ zone: 'cave', ...GATE, name: 'ada', gold: 6 });
    expect(cave.playerNamed('ada').entity.speed).toBe(7);
    expect(cave.log).toMatchObject([{ event: 'join', carried: { worth: 6 } }]);
    expect(accept.mock.calls).toEqual([[{ from: 'town', ...GATE, state: { name: 'ada', gold: 6 }, data: 'ada' }]]);
    expect(await matchMaker.presence.hlen('wayfield:handovers')).toBe(0);
  });

  it('can start as the player joins, before its client has been welcomed', async () => {
    const [town] = [await host('town'), await host('cave')];
    town.world.on('join', (player) => town.zone.transfer(player, 'cave', GATE));
    const ada = await join('town', 'ada');
    await ada.reaches('cave');
    expect(ada.place()).toMatchObject(GATE);
  });

  it('does not ask for the carried data of a player that has left meanwhile', async () => {
    const carry = vi.fn();
    const { player, go } = await adaInTown({ carry });
    const result = go();
    player.kick('banned');
    expect([await result, carry.mock.calls]).toEqual([{ moved: false, reason: 'not-connected' }, []]);
    expect(await matchMaker.presence.hlen('wayfield:handovers')).toBe(0);
  });

  it('happens once however often it is asked for', async () => {
    const { ada, go, life } = await adaInTown();
    expect(await Promise.all([go(), go()])).toEqual([{ moved: true }, { moved: false, reason: 'already-leaving' }]);
    expect(await go()).toEqual({ moved: false, reason: 'not-connected' });
    await ada.reaches('cave');
    expect([life(), ada.messages]).toEqual([['join town', 'leave town', 'join cave'], []]);
  });

  it.each([
    ['level too low', { accept: () => 'level too low' }],
    ['zone-full', { limits: { maxConnections: 1 } }],
  ])('that is refused with "%s" does not disturb the player', async (reason, caveOptions) => {
    const { ada, player, go } = await adaInTown({}, caveOptions);
    await join('cave', 'bob');
    expect(await go()).toEqual({ moved: false, reason });
    await ada.isTold();
    expect([ada.messages, ada.rooms.length, player.entity.isRemoved]).toEqual([told('cave', reason), 1, false]);
  });

  it('does not bring back a player that was kicked while the other zone was asked', async () => {
    const { player, go, life } = await adaInTown({}, { accept: () => player.kick('banned') ?? true });
    expect(await go()).toEqual({ moved: false, reason: 'not-connected' });
    expect(life()).toEqual(['join town', 'leave town']);
    expect(await matchMaker.presence.hlen('wayfield:handovers')).toBe(0);
  });

  it('ends where it began if the client is late, and tells it when it comes', async () => {
    const { town, ada, go, life } = await adaInTown({ transferTimeoutMs: 1, carry: () => 'lamp' });
    const held = ada.holdNextJoin();
    expect(await go()).toEqual({ moved: false, reason: 'not-arrived' });
    town.world.step();
    (await held)();
    await ada.isTold();
    expect(ada.messages).toEqual(told('cave', 'not-arrived'));
    expect(ada.place()).toEqual({ zone: 'town', ...START, name: 'ada', gold: 5 });
    expect(life()).toEqual(['join town', 'leave town', 'join town']);
    expect(town.log[2].carried).toBe('lamp');
  });

  it('ends where it began if the client cannot reach the other zone', async () => {
    const { ada, go, life } = await adaInTown();
    ada.holdNextJoin().then((goOn) => goOn(new Error('no route to the cave')));
    expect(await go()).toEqual({ moved: false, reason: 'not-arrived' });
    await ada.isTold();
    expect(life()).toEqual(['join town', 'leave town', 'join town']);
  });

  it.each(['town', 'cave'] as const)('gives the player back to its world if the %s closes midway', async (closing) => {
    const { ada, go, life, ...zones } = await adaInTown();
    const held = ada.holdNextJoin();
    const result = go();
    const goOn = await held;
    await zones[closing].zone.close();
    goOn();
    expect(await result).toEqual({ moved: false, reason: 'not-arrived' });
    expect(life()).toEqual(['join town', 'leave town', 'join town']);
  });

  it('is refused, and logged, if accept gives no answer', async () => {
    const logged = catchLoggedErrors();
    const { go } = await adaInTown({}, { accept: () => false });
    expect(await go()).toEqual({ moved: false, reason: 'zone-down' });
    expect(logged()).toEqual(['hostZone: the result of accept must be true or a string, got false']);
  });

  it('waits for a presence that fails at the deciding moment', async () => {
    const logged = catchLoggedErrors();
    const { go, life } = await adaInTown();
    vi.spyOn(matchMaker.presence, 'hdel').mockRejectedValueOnce(new Error('the presence is away'));
    expect(await go()).toEqual({ moved: true });
    expect([life(), logged()]).toEqual([['join town', 'leave town', 'join cave'], ['the presence is away']]);
  });

  it('ends where it began if the presence loses its entry', async () => {
    const { ada, go, life } = await adaInTown();
    ada.holdNextJoin().then((goOn) => {
      matchMaker.presence.del('wayfield:handovers');
      goOn();
    });
    expect(await go()).toEqual({ moved: false, reason: 'not-arrived' });
    await ada.isTold();
    expect(ada.place()).toEqual({ zone: 'town', ...START, name: 'ada', gold: 5 });
    expect(life()).toEqual(['join town', 'leave town', 'join town']);
  });

  it.each([
    ['is gone', false],
    ['has come back from a snapshot', true],
  ])('is not undone by a sender that missed the report, when the entry %s', async (_, isEntryBack) => {
    const { ada, player, go, life } = await adaInTown();
    vi.spyOn(matchMaker.getLocalRoomById('zone-town'), 'decided' as never).mockRejectedValue(new Error('lost'));
    const result = go();
    await ada.reaches('cave');
    vi.spyOn(matchMaker.presence, 'hdel').mockResolvedValueOnce(isEntryBack);
    expect(await greet('town', player.token)).toEqual([FORWARD_CODE, 'cave']);
    expect([await result, life()]).toEqual([{ moved: true }, ['join town', 'leave town', 'join cave']]);
  });

  it('ends where it began if the other world cannot admit the player', async () => {
    const logged = catchLoggedErrors();
    const { cave, ada, go, life } = await adaInTown();
    vi.spyOn(cave.world, 'admit').mockImplementation(() => {
      throw new Error('no room');
    });
    expect(await go()).toEqual({ moved: false, reason: 'not-arrived' });
    await ada.isTold();
    expect([life(), logged()]).toEqual([['join town', 'leave town', 'join town'], ['no room']]);
  });

  it('goes by the entry alone if the other zone is too old to revoke', async () => {
    const { ada, go, life } = await adaInTown();
    Object.assign(matchMaker.getLocalRoomById('zone-cave'), { canRevoke: undefined, revoke: undefined });
    ada.holdNextJoin().then((goOn) => goOn(new Error('no route to the cave')));
    expect(await go()).toEqual({ moved: false, reason: 'not-arrived' });
    expect(life()).toEqual(['join town', 'leave town', 'join town']);
  });

  it('ends in the other zone if neither the client nor the sender is heard from again', async () => {
    const { world } = await host('cave');
    const joined = new Promise<Player>((resolve) => world.on('join', resolve));
    const player = { ...START, token: 'secret', state: { gold: 5 } };
    await matchMaker.presence.hset('wayfield:handovers', 'last', '');
    await callZone('cave', 'expect', encodePayload({ id: 'last', from: 'wreck', to: GATE, timeoutMs: 1, player }));
    const { entity } = await joined;
    expect([entity.x, entity.y, entity.state]).toEqual([GATE.x, GATE.y, { gold: 5 }]);
  });

  it('cannot be replayed or made up by a client', async () => {
    const { ada, player, go, life } = await adaInTown();
    await go();
    await ada.reaches('cave');
    const unexpected = [4002, 'the zone does not expect the player'];
    expect(await greet('town', player.token)).toEqual([FORWARD_CODE, 'cave']);
    expect(await greet('cave', 'made up', { arriving: true, state: { gold: 99 } })).toEqual(unexpected);
    ada.client.close();
    await new Promise((resolve) => ada.rooms[0].onLeave(resolve));
    expect(await greet('cave', player.token, { arriving: true })).toEqual(unexpected);
    expect(life()).toEqual(['join town', 'leave town', 'join cave', 'leave cave']);
  });
});

describe('a client', () => {
  it('resumes in the zone that it is in after a lost connection', async () => {
    const { ada, go, life } = await adaInTown();
    await go();
    await ada.reaches('cave');
    const before = ada.client.self;
    ada.rooms[0].connection.close();
    await ada.until(() => ada.client.self !== before);
    expect(ada.place()).toEqual({ zone: 'cave', ...GATE, name: 'ada', gold: 5 });
    expect(life()).toEqual(['join town', 'leave town', 'join cave']);
  });

  it('logs in anew where it first did, if a zone with no join hook has lost its player', async () => {
    const { cave, ada, go } = await adaInTown({}, { hasLogins: false });
    await go();
    await ada.reaches('cave');
    await cave.zone.close();
    await host('cave', { hasLogins: false });
    await ada.reaches('town');
    expect(ada.place()).toEqual({ zone: 'town', ...START, name: 'ada', gold: 0 });
  });

  it('cannot log in at a zone with no join hook', async () => {
    await host('cave', { hasLogins: false });
    await expect(join('cave', 'ada')).rejects.toThrow('the world takes no players');
  });

  it('is given the whole reason for a kick, however long', async () => {
    const { ada, player } = await adaInTown();
    const ended = new Promise((resolve) => ada.client.on('status', (...status) => resolve(status)));
    player.kick('é'.repeat(200));
    expect(await ended).toEqual(['closed', 'é'.repeat(200)]);
  });

  it('fails to connect to a zone that nobody hosts', async () => {
    const client = new WorldClient({ transport: zoneTransport(new Sdk(url()), 'nowhere') });
    await expect(client.connect()).rejects.toThrow('room "zone-nowhere" not found');
  });

  it('is turned away from a zone whose world has closed', async () => {
    (await host('town')).world.dispose();
    await expect(join('town', 'ada')).rejects.toThrow('the world has closed');
  });

  it('cannot make a second room, or harm the first by trying', async () => {
    await host('town');
    await expect(new Sdk(url()).create('zone-town')).rejects.toThrow('only hostZone creates the room of zone town');
    expect((await join('town', 'ada')).place()).toMatchObject(START);
  });
});

it('frees a name on close, and tells names apart by case', async () => {
  const [town] = [await host('town'), await host('Town')];
  await expect(host('town')).rejects.toThrow('hostZone: zone town is already hosted');
  await Promise.race([town.zone.close(), town.zone.close()]);
  await host('town');
  expect((await join('town', 'ada')).place()).toMatchObject(START);
});

it('rejects a namespace that is not a short word, on both sides', async () => {
  const rule = 'namespace must be 1 to 32 of A-Z, a-z, 0-9 and _, got';
  for (const namespace of ['', 'a-b', 'a.b', 'a*', 'n'.repeat(33), 7, null] as string[]) {
    const kind = typeof namespace === 'string' ? RangeError : TypeError;
    const error = await host('town', { namespace }).catch((thrown) => thrown);
    expect([error.constructor, error.message]).toEqual([kind, expect.stringContaining(`hostZone: ${rule}`)]);
    expect(() => zoneTransport(new Sdk(url()), 'town', { namespace })).toThrow(`zoneTransport: ${rule}`);
  }
});

it('rejects an onReplaced that is no function', async () => {
  await expect(host('town', { onReplaced: 1 })).rejects.toThrow('hostZone: onReplaced must be a function, got 1');
});

it('takes nobody while it closes, not even a client with a reserved seat', async () => {
  const { cave, go } = await adaInTown();
  await join('cave', 'bob');
  const seat = await matchMaker.joinById('zone-cave');
  const closed = cave.zone.close();
  expect(await go()).toEqual({ moved: false, reason: 'zone-down' });
  await expect(new Sdk(url()).consumeSeatReservation(seat)).rejects.toThrow('server-closed');
  await closed;
});

it("rejects another zone's player and carried data that is no JSON, and leaves the player alone", async () => {
  const { cave, player, go } = await adaInTown({ carry: () => Number.NaN });
  const refusals: [Promise<unknown>, string | RegExp][] = [
    [cave.zone.transfer(player, 'town', GATE), 'Zone.transfer: player must be a player of this world'],
    [go(), /Zone.transfer: the result of carry must be .*, got NaN/],
  ];
  await Promise.all(refusals.map(([call, message]) => expect(call).rejects.toThrow(message)));
  expect([player.isConnected, await matchMaker.presence.hlen('wayfield:handovers')]).toEqual([true, 0]);
});

it('private state goes with a player to the next zone', async () => {
  const [town] = [await host('town'), await host('cave')];
  const ada = await join('town', 'ada');
  town.playerNamed('ada').setPrivateState({ bag: ['key'] });
  await town.zone.transfer(town.playerNamed('ada'), 'cave', { x: 8, y: 8 });
  await ada.reaches('cave');
  expect(ada.client.privateState).toEqual({ bag: ['key'] });
});
