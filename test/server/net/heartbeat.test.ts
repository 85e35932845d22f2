import { once } from 'node:events';
import { setImmediate as turn } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { dialWs, startServer } from './peers.ts';

async function start(options, autoPong: boolean) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const { wsPort, starts, stops } = await startServer(options);
  const peer = await dialWs(wsPort, '/', { autoPong });
  onTestFinished(() => void vi.useRealTimers());
  const nextPing = () => {
    vi.advanceTimersByTime(20_000);
    return once(peer.link, 'ping');
  };
  return { peer, connection: await starts.next(), stops, nextPing };
}

it('a quiet WebSocket is pinged, and its pongs keep it open and cost it nothing', async () => {
  const { peer, connection, nextPing } = await start({ limits: { maxMessagesPerSecond: 1 } }, true);
  for (let count = 0; count < 10; count++) {
    await nextPing();
    // Loopback has delivered the pong, and the server reads it in the next turn.
    await turn();
    await turn();
  }
  expect([connection.isOpen, await peer.sync()]).toEqual([true, []]);
});

it('a peer that answers nothing is closed at the next ping, and any frame is an answer', async () => {
  const { peer, connection, stops, nextPing } = await start({}, false);
  await nextPing();
  await peer.sync();
  await nextPing();
  expect(connection.isOpen).toBe(true);
  vi.advanceTimersByTime(20_000);
  expect(await stops.next()).toBe('connection-lost');
});

it('an interval of Infinity sends no pings', async () => {
  const { peer } = await start({ pingIntervalMs: Infinity, limits: { idleTimeoutMs: Infinity } }, false);
  const onPing = vi.fn();
  peer.link.on('ping', onPing);
  vi.advanceTimersByTime(2 ** 32);
  await turn();
  await peer.sync();
  expect(onPing).not.toHaveBeenCalled();
});
