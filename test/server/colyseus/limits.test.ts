import { once } from 'node:events';
import { matchMaker, Protocol } from '@colyseus/core';
import { Client as Sdk } from '@colyseus/sdk';
import { expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { encodeCommand, PROTOCOL_VERSION } from '../../../src/protocol/world/commands.ts';
import { WORLD_BYTES } from '../../../src/protocol/zones.ts';
import { useColyseus } from './single-process.ts';

const { url, host, join } = useColyseus();

const forWorld = (bytes: Uint8Array) => Uint8Array.of(Protocol.ROOM_DATA_BYTES, WORLD_BYTES, ...bytes);
const ACKNOWLEDGE = Uint8Array.of(Protocol.JOIN_ROOM);
const PING = Uint8Array.of(Protocol.PING);
const HELLO = forWorld(encodeCommand({ type: 'hello', version: PROTOCOL_VERSION, token: '', data: '"raw"' }));

/** A socket in the town's room, which has not yet acknowledged its join. */
async function openSocket(origin?: string) {
  const { processId, roomId, sessionId } = await matchMaker.joinById('zone-town');
  const socket = new WebSocket(`${url()}/${processId}/${roomId}?sessionId=${sessionId}`, { origin });
  const closed = once(socket, 'close').then(([, reason]) => String(reason));
  const [greeting] = await once(socket, 'message');
  return { socket, closed, greeting };
}

async function expectPlaying({ client }: Awaited<ReturnType<typeof join>>) {
  const heard = new Promise((resolve) => client.on('chat', resolve));
  expect(client.say('still here')).toBe(true);
  await heard;
}

it.each([
  ['a large body', 'frame-too-large', { maxBodyBytes: 100 }, [ACKNOWLEDGE, forWorld(new Uint8Array(101))]],
  [
    "a flood of Colyseus's pings",
    'rate-exceeded',
    { maxMessagesPerSecond: 10 },
    [ACKNOWLEDGE, ...Array(2000).fill(PING)],
  ],
  [
    'too many bytes',
    'rate-exceeded',
    { maxBodyBytes: 1000, maxBytesPerSecond: 1000 },
    [ACKNOWLEDGE, ...Array(200).fill(forWorld(new Uint8Array(1000).fill(255)))],
  ],
  ['a hello before its join is complete', 'protocol-error', {}, [HELLO]],
  ['an empty frame', 'protocol-error', {}, [ACKNOWLEDGE, new Uint8Array()]],
  [
    'an unknown type with a long name',
    'protocol-error',
    {},
    [ACKNOWLEDGE, Uint8Array.of(Protocol.ROOM_DATA, 0xd9, 200, ...Array(200).fill(97))],
  ],
])('closes a client that sends %s, while another plays on', async (_, reason, limits, frames) => {
  await host('town', { limits });
  const ada = await join('town', 'ada');
  const { socket, closed } = await openSocket();
  for (const frame of frames) socket.send(frame);
  expect(await closed).toBe(reason);
  await expectPlaying(ada);
  expect(ada.rooms.length).toBe(1);
});

it('drops truncated messages, and still takes a hello after them', async () => {
  const { world } = await host('town');
  const joined = new Promise((resolve) => world.on('join', ({ data }) => resolve(data)));
  const { socket } = await openSocket();
  socket.send(ACKNOWLEDGE);
  for (let length = 2; length <= HELLO.length; length++) socket.send(HELLO.subarray(0, length));
  expect(await joined).toBe('raw');
});

it('closes a silent client', async () => {
  await host('town', { limits: { idleTimeoutMs: 20 } });
  expect(await (await openSocket()).closed).toBe('idle');
});

it('cuts off a client that stops reading, and keeps its player for the grace period', async () => {
  const { world, zone, playerNamed } = await host('town', { limits: { maxUnsentBytes: 1000, closeTimeoutMs: 1 } });
  const { socket } = await openSocket();
  const joined = new Promise((resolve) => world.on('join', resolve));
  for (const frame of [ACKNOWLEDGE, HELLO]) socket.send(frame);
  await joined;
  socket.pause();
  const player = playerNamed('raw');
  const cutOff = once(player.context.client.ref, 'close');
  for (let megabytes = 0; megabytes < 64 && player.isConnected; megabytes++) {
    player.send('news', 'x'.repeat(2 ** 20));
    world.step();
  }
  expect([player.isConnected, player.entity.isRemoved]).toEqual([false, false]);
  await cutOff;
  expect(await zone.transfer(player, 'cave', { x: 0, y: 0 })).toEqual({ moved: false, reason: 'not-connected' });
  socket.terminate();
});

it('delivers a view that is larger than the limit on unsent bytes', async () => {
  const { world, playerNamed } = await host('town', { limits: { maxUnsentBytes: 10_000 } });
  await join('town', 'ada');
  const { x, y } = playerNamed('ada').entity;
  for (let count = 0; count < 3000; count++) world.spawn({ x, y, state: { text: 'x'.repeat(4000) } });
  const bob = await join('town', 'bob');
  await expectPlaying(bob);
  expect([bob.client.entities.size, bob.rooms.length]).toEqual([3002, 1]);
});

it('turns away a client beyond the limit on connections', async () => {
  await host('town', { limits: { maxConnections: 1 } });
  const ada = await join('town', 'ada');
  await expect(new Sdk(url()).joinById('zone-town')).rejects.toThrow('is locked');
  await expectPlaying(ada);
});

it("checks a page's origin", async () => {
  await host('town', { origins: ['https://play.example.com'] });
  expect((await openSocket('https://play.example.com')).greeting[0]).toBe(Protocol.JOIN_ROOM);
  const { greeting, closed } = await openSocket('https://other.example.com');
  expect([greeting[0], String(greeting)]).toEqual([Protocol.ERROR, expect.stringContaining('origin-refused')]);
  await closed;
});
