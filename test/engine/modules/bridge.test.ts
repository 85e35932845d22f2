import { expect, it, onTestFinished, vi } from 'vitest';
import { type BridgeOptions, bridge, MessageBus } from 'wayfield/engine';
import { at, Stage, settle } from '../../server/world/stage.ts';

async function setUp(options: BridgeOptions<Record<string, unknown>> = {}) {
  const stage = new Stage();
  const { client, player, link } = await stage.join(at(5, 5));
  const bus = new MessageBus();
  const errors: string[] = [];
  const packets: Record<string, unknown>[] = [];
  bus.on('error', (error) => errors.push((error as Error).message));
  stage.world.on('message', (_, name, packet) => name === 'server' && packets.push(packet as never));
  const server = bridge(bus, client, options);
  onTestFinished(() => expect(errors).toEqual([]));
  const tell = (...sent: unknown[]) => {
    for (const packet of sent) player.send('server', packet);
    stage.step();
  };
  return { stage, client, player, link, bus, server, errors, packets, tell, shop: bus.module('shop') };
}

function useFakeTimers() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
}

it('carries what is sent to the server, and no broadcast', async () => {
  const { shop, packets } = await setUp();
  shop.broadcast('password', 'secret');
  shop.send('server', 'look', { item: 'axe' });
  expect(packets).toEqual([{ type: 'look', from: 'shop', body: { item: 'axe' } }]);
});

it('matches replies and errors to their requests, and ignores a stray one', async () => {
  const { shop, packets, tell } = await setUp();
  const replies = Promise.allSettled([shop.request('server', 'buy', 1), shop.request('server', 'buy', 2)]);
  const [first, second] = packets.map(({ id }) => id);
  tell(
    { replyTo: 99 },
    { replyTo: second, error: 'too dear' },
    { replyTo: first, body: 7 },
    { replyTo: first, body: 8 },
  );
  expect(await replies).toMatchObject([
    { value: 7 },
    { reason: { message: 'Module.request: "buy" from "shop" to "server": too dear' } },
  ]);
});

it("answers the server's requests, and keeps the text of an error to itself", async () => {
  const { shop, packets, tell, errors } = await setUp({ expose: { shop: ['count', 'fail'] } });
  shop.answer('count', async ({ body }) => (body as number) + 1);
  shop.answer('fail', () => Promise.reject(new Error('private')));
  tell({ to: 'shop', type: 'count', body: 1, id: 0 }, { to: 'shop', type: 'fail', id: 'b' });
  await settle();
  expect(packets).toEqual(
    expect.arrayContaining([
      { replyTo: 0, body: 2 },
      { replyTo: 'b', error: 'failed' },
    ]),
  );
  expect(errors.splice(0)).toEqual([expect.stringContaining('private')]);
});

it('lets the server reach only what is exposed, and only under its own name', async () => {
  const { bus, shop, player, packets, tell, errors } = await setUp({ expose: { shop: ['news'], absent: ['news'] } });
  const heard: unknown[] = [];
  for (const module of [shop, bus.module('login')]) {
    for (const type of ['news', 'token'])
      module.on(type, ({ head }) => heard.push([module.name, head.type, head.from]));
  }
  player.send('other', { to: 'shop', type: 'news' });
  tell({ to: 'shop', type: 'news', from: 'login', head: { from: 'login' } }, { type: 'news' });
  expect(heard.splice(0)).toEqual(Array(2).fill(['shop', 'news', 'server']));

  const refused = [
    { to: 'login', type: 'news' },
    { to: 'shop', type: 'token' },
    { to: 'server', type: 'news' },
    { to: 'constructor', type: 'news' },
    { to: ['shop'], type: 'news' },
    { type: 'token' },
    { to: 'login', type: 'token', id: 1 },
    { type: 'news', id: 2 },
    null,
    'text',
  ];
  tell(...refused);
  await settle();
  expect(heard).toEqual([]);
  expect(packets).toEqual([1, 2].map((replyTo) => ({ replyTo, error: 'refused' })));
  expect(errors[0]).toBe('bridge: the server sent "news" to "login", which is not exposed');
  expect(errors.splice(0)).toHaveLength(refused.length);
});

it('fails what is under way when the connection is cut, and works again on the next', async () => {
  const { stage, client, shop, link, packets, tell, errors } = await setUp({ expose: { shop: ['confirm'] } });
  let confirm: (reply: unknown) => void;
  shop.answer('confirm', () => new Promise((resolve) => (confirm = resolve)));
  tell({ to: 'shop', type: 'confirm', id: 1 });
  const lost = shop.request('server', 'buy');
  link.cut();
  shop.send('server', 'look');
  const unsent = shop.request('server', 'buy');
  await expect(lost).rejects.toThrow('the connection was lost');
  await expect(unsent).rejects.toThrow('not connected');
  expect(errors.splice(0)).toEqual(['bridge: "look" was not sent, as the client is not connected']);

  while (client.status !== 'open') {
    await settle();
    stage.step();
  }
  packets.length = 0;
  confirm('meant for the old link');
  await settle();
  const reply = shop.request('server', 'buy');
  expect(packets).toMatchObject([{ type: 'buy' }]);
  tell({ replyTo: packets[0].id, body: 'done' });
  expect(await reply).toBe('done');
});

it('gives up on a silent server, and keeps no timer for a requester that went', async () => {
  const { shop } = await setUp({ timeoutMs: 3000 });
  useFakeTimers();
  const failed = vi.fn();
  shop.request('server', 'buy').catch(failed);
  await vi.advanceTimersByTimeAsync(2999);
  expect(failed).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(String(failed.mock.calls[0])).toContain('"buy" from "shop" to "server": no reply in 3 s');
  shop.request('server', 'buy');
  expect(vi.getTimerCount()).toBe(1);
  shop.dispose();
  expect(vi.getTimerCount()).toBe(0);
});

it('carries nothing while paused or once disposed, and leaves the client open', async () => {
  const { client, server, shop, packets, tell } = await setUp({ expose: { shop: ['news'] } });
  const listener = vi.fn();
  shop.on('news', listener);
  const reply = shop.request('server', 'buy');
  server.pause();
  tell({ type: 'news' }, { to: 'shop', type: 'news', id: 1 });
  expect(packets.at(-1)).toEqual({ replyTo: 1, error: 'refused' });
  server.resume();
  server.dispose();
  tell({ type: 'news' });
  await expect(reply).rejects.toThrow('the bridge was destroyed');
  expect([listener.mock.calls, client.status]).toEqual([[], 'open']);
});

it('rejects bad input, and takes no name then', async () => {
  const { bus, client } = await setUp();
  const name = 'bank';
  expect(() => bridge(bus, client, { name, expose: { shop: 'news' as never } })).toThrow(
    'bridge: expose.shop must be an array',
  );
  expect(() => bridge(bus, client, { name, timeoutMs: Infinity })).toThrow('bridge: timeoutMs must be');
  expect(() => bridge(bus, undefined, { name })).toThrow('bridge: client must be an object');
  expect(bus.has(name)).toBe(false);
});
