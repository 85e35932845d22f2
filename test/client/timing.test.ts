// The client's clock and its reconnection, on fake time.

import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { WorldClient } from 'wayfield/client';
import { Random } from '../../bench/workloads/random.ts';
import { at, Stage } from '../server/world/stage.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A running world, and a client whose batches arrive in order after a delay. */
async function play(latency: () => number) {
  const { world } = new Stage({ range: 50, leaveRange: 50 });
  const commands = [];
  let lastArrival = 0;
  const client = new WorldClient({
    join: at(0.5, 0.5),
    async transport({ receive, closed }) {
      const send = (bytes: Uint8Array) => {
        lastArrival = Math.max(lastArrival, performance.now() + latency());
        setTimeout(receive, lastArrival - performance.now(), bytes);
      };
      const session = world.connect({ send, close: closed });
      return { send: (bytes) => commands.push(bytes) && session.receive(bytes), close: session.close };
    },
  });
  world.start();
  await Promise.all([client.connect(), vi.advanceTimersByTimeAsync(1000)]);
  return { world, client, commands };
}

/** How far an entity moves in each of some frames of 10 ms. */
function strides(client: WorldClient, id: number, frames: number) {
  return Array.from({ length: frames }, () => {
    client.update();
    const { x, y } = client.entities.get(id);
    vi.advanceTimersByTime(10);
    client.update();
    return Math.hypot(client.entities.get(id).x - x, client.entities.get(id).y - y);
  });
}

describe('under jitter', () => {
  const jitter = () => {
    const random = new Random(1);
    return () => 80 + random.below(20);
  };

  it('a route is followed from its very start to its end at an even speed', async () => {
    const { client } = await play(jitter());
    client.goTo(at(20.5, 0.5));
    const moving = strides(client, client.self.id, 600).filter((stride) => stride > 0);
    expect(Math.max(...moving)).toBeLessThan(0.04 * 1.06);
    expect(Math.min(...moving.slice(1, -1))).toBeGreaterThan(0.04 * 0.94);
    expect(client.self).toMatchObject({ x: 20.5, y: 0.5, dx: 1, isMoving: false });
    client.close();
  });

  it('an entity that is moved directly glides', async () => {
    const { world, client } = await play(jitter());
    const npc = world.spawn(at(0, 0));
    world.on('tick', () => npc.moveTo(npc.x + 0.25, 0));
    vi.advanceTimersByTime(1000);
    const moved = strides(client, npc.id, 300);
    expect([
      Math.min(...moved) > 0.05 * 0.94,
      Math.max(...moved) < 0.05 * 1.06,
      client.entities.get(npc.id).isMoving,
    ]).toEqual([true, true, true]);
    client.close();
  });
});

it('the clock follows a server that has stalled', async () => {
  const { world, client } = await play(() => 0);
  world.stop();
  vi.advanceTimersByTime(4000);
  world.start();
  vi.advanceTimersByTime(5000);
  expect(client.tick).toBeCloseTo(world.tick - 1.5, 0);
  client.close();
});

it('an idle client keeps its link alive, and leaves no timer when closed', async () => {
  const { world, client, commands } = await play(() => 0);
  vi.advanceTimersByTime(60_000);
  expect([client.status, commands.length]).toEqual(['open', 31]);
  world.stop();
  client.close();
  vi.advanceTimersByTime(1);
  expect(vi.getTimerCount()).toBe(0);
});

it('a silent server is given up, and tried again at once and then ever more slowly', async () => {
  const stage = new Stage();
  const { client, link, heard } = stage.client(at(0, 0), {
    timeoutMs: 3000,
    reconnect: { minDelayMs: 100, maxDelayMs: 1000 },
  });
  const connected = client.connect();
  await vi.advanceTimersByTimeAsync(0);
  stage.step();
  await connected;
  const tries = [];
  Object.defineProperty(link, 'isDown', { get: () => tries.push(performance.now()) });
  await vi.advanceTimersByTimeAsync(10_000);
  expect(heard.at(-1)).toEqual(['status', 'reconnecting', 'the server was silent for 3000 ms']);
  expect(tries[0]).toBeLessThanOrEqual(3001);
  [100, 200, 400, 800, 1000, 1000].forEach((most, index) => {
    expect(tries[index + 1] - tries[index]).toBeLessThanOrEqual(most);
    expect(tries[index + 1] - tries[index]).toBeGreaterThanOrEqual(most / 2);
  });
});
