import { describe, expect, it } from 'vitest';
import type { WorldClient } from 'wayfield/client';
import { decodeBatch } from '../../../src/protocol/world/batch.ts';
import { encodeCommand } from '../../../src/protocol/world/commands.ts';
import { hostWorld, waitFor } from './host.ts';
import { at, Stage } from './stage.ts';

function dropsOf(client: WorldClient) {
  const drops = [];
  client.on('chatDropped', (chat) => drops.push(chat));
  return drops;
}

it.each(['tcp', 'ws'] as const)(
  'on %s, 75 players who flood the chat all stay, and learn what was dropped',
  async (kind) => {
    let received = 0;
    const filterChat = (_player, text: string) => {
      received++;
      return text;
    };
    const { world, stops, join } = await hostWorld(kind, { filterChat });
    const clients = await join(75);
    const drops = clients.map(dropsOf);
    const echoes = clients.map(() => 0);
    let heardBytes = 0;
    for (const [index, client] of clients.entries()) {
      client.on('chat', ({ id, text }) => {
        heardBytes += Buffer.byteLength(text);
        if (id === client.self.id) echoes[index]++;
      });
      for (let line = 0; line < 20; line++) client.say('語'.repeat(1000), 'all');
    }
    await waitFor(() => expect(received).toBe(1500));
    world.step();
    await waitFor(() => expect(echoes.map((count, index) => count + drops[index].length)).toEqual(Array(75).fill(20)));
    expect(new Set(drops.flat().map(({ reason }) => reason))).toEqual(new Set(['busy']));
    expect(heardBytes).toBeGreaterThan(4_000_000);
    expect(heardBytes).toBeLessThan(2 * 4_194_304);
    expect(stops).toEqual([]);
  },
);

describe("the world's chat budget", () => {
  it.each(['all', 'nearby'] as const)('bounds a lasting flood to %s, which silences nobody else', async (scope) => {
    const stage = new Stage({ maxChatBytesPerSecond: 10_000, maxChatsPerSecond: Infinity });
    const guests = [];
    for (let count = 0; count < 5; count++) guests.push(await stage.join(at(0, 0)));
    const [quiet, ...loud] = guests;
    const drops = dropsOf(quiet.client);
    for (let tick = 0; tick < 400; tick++) {
      for (const { client } of loud) client.say('x'.repeat(200), scope);
      if (tick % 20 === 0) quiet.client.say('hello there', scope);
      stage.world.say('');
      stage.step();
    }
    const lines = guests.flatMap(({ heard }) => heard.filter(([name]) => name === 'chat').map((event) => event[3]));
    expect(lines.join('').length).toBeGreaterThan(10_000 * 15);
    expect(lines.join('').length).toBeLessThan(10_000 * 22);
    expect([drops, lines.filter((line) => line === '').length]).toEqual([[], 5 * 400]);
  });

  it('counts a line of one character as 64 bytes, since it is as much work', async () => {
    const stage = new Stage({ maxChatBytesPerSecond: 6400, maxChatsPerSecond: Infinity });
    const { client, heard } = await stage.join(at(0, 0));
    for (let line = 0; line < 1000; line++) client.say('x');
    stage.step();
    expect(Math.abs(heard.length - 200)).toBeLessThanOrEqual(2);
  });

  it.each([
    [0, 2],
    [1, 1],
    [Infinity, 0],
  ])('of %d bytes a second drops %i of two lines', async (maxChatBytesPerSecond, dropped) => {
    const stage = new Stage({ maxChatBytesPerSecond });
    const { client } = await stage.join(at(0, 0));
    const drops = dropsOf(client);
    for (const text of ['one', 'two']) client.say(text);
    stage.step();
    expect(drops.length).toBe(dropped);
  });
});

describe('a dropped line', () => {
  it('comes back to its sender with the reason', async () => {
    const filterChat = (_player, text: string) => (text === 'rude' ? undefined : JSON.parse(text));
    const stage = new Stage({ filterChat, maxChatLength: 5, maxChatsPerSecond: 0.6 });
    const { client } = await stage.join(at(0, 0));
    const drops = dropsOf(client);
    for (const text of ['too long', 'rude', '{', '"a"', '"b"']) client.say(text, 'all');
    stage.step();
    expect(drops).toEqual([
      { scope: 'all', text: 'too long', reason: 'too-long' },
      { scope: 'all', text: 'rude', reason: 'filtered' },
      { scope: 'all', text: '{', reason: 'filtered' },
      { scope: 'all', text: '"b"', reason: 'too-fast' },
    ]);
    expect(stage.errors.splice(0).length).toBe(1);
  });

  it('is not reported to a client of revision 0, which could not read the record', () => {
    const stage = new Stage({ maxChatLength: 0 });
    const types = [];
    const send = (bytes: Uint8Array) => types.push(...decodeBatch(bytes).records.map(({ type }) => type));
    const session = stage.world.connect({ send, close() {} });
    session.receive(encodeCommand({ type: 'hello', version: 1, token: '', data: '{"x":1,"y":1}' }));
    session.receive(encodeCommand({ type: 'chat', scope: 'all', text: 'hi' }));
    stage.step();
    expect(types).toEqual(['welcome', 'enter']);
  });
});

describe("a global entity's nearby chat", () => {
  async function gather(sight: object) {
    const stage = new Stage();
    const guests = [];
    for (const spawn of [{ ...at(0, 0), sight }, at(9, 0), at(189, 0), { ...at(189, 0), sight: { range: 200 } }]) {
      guests.push(await stage.join(spawn));
    }
    const hearers = () => {
      stage.step();
      return guests.map(({ news }) => news().some(([name]) => name === 'chat'));
    };
    return { stage, speaker: guests[0], hearers };
  }

  it('is heard only by those who have it in range', async () => {
    const { stage, speaker, hearers } = await gather({ global: true });
    const boss = stage.world.spawn({ ...at(0, 0), sight: { global: true } });
    speaker.client.say('hi');
    expect(hearers()).toEqual([true, true, false, true]);
    stage.world.say('roar', { from: boss });
    expect(hearers()).toEqual([true, true, false, true]);
  });

  it('is so too if setSight made it global', async () => {
    const { speaker, hearers } = await gather({});
    speaker.entity.setSight({ global: true });
    hearers();
    speaker.client.say('hi');
    expect(hearers()).toEqual([true, true, false, true]);
  });
});
