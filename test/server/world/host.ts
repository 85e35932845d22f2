// A world behind real sockets on loopback, whose ticks the test steps itself.

import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, vi } from 'vitest';
import { PathGrid } from 'wayfield';
import { type Transport, WorldClient, webSocketTransport } from 'wayfield/client';
import {
  createServer,
  encodeFrame,
  FrameReader,
  serveWorld,
  WORLD_FRAME_ID,
  World,
  type WorldOptions,
} from 'wayfield/server';

function tcpTransport(port: number): Transport {
  return async (listener) => {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true });
    const frames = new FrameReader('length-first', Infinity);
    socket.on('data', (chunk) => frames.push(chunk, (_, body) => listener.receive(body)));
    socket.on('error', () => {}).on('close', () => listener.closed());
    await once(socket, 'connect');
    return {
      send: (bytes) => socket.write(encodeFrame('length-first', WORLD_FRAME_ID, bytes)),
      close: () => socket.end(),
    };
  };
}

export const waitFor = (check: () => void) => vi.waitFor(check, { interval: 2, timeout: 60_000 });

export async function hostWorld(kind: 'tcp' | 'ws', options: Partial<WorldOptions> = {}) {
  const grid = new PathGrid(64, 64);
  const patience = { joinTimeoutMs: Infinity, reconnectGraceMs: Infinity };
  const world = new World({ grid, ...patience, join: () => ({ x: 1, y: 1 }), ...options });
  const server = createServer({ port: 0, wsPort: 0 });
  const [errors, stops] = [[], []];
  world.on('error', (error) => errors.push(error));
  server.router.onStop((_, reason) => stops.push(reason));
  serveWorld(world, server.router);
  const { port, wsPort } = await server.listen();
  onTestFinished(async () => {
    await server.close();
    world.dispose();
    grid.dispose();
    expect(errors).toEqual([]);
  });

  const transport = kind === 'tcp' ? tcpTransport(port) : webSocketTransport(`ws://127.0.0.1:${wsPort}`);
  const makeClient = () => {
    const client = new WorldClient({ transport, timeoutMs: Infinity, reconnect: { minDelayMs: 1, maxDelayMs: 5 } });
    client.on('error', (error) => errors.push(error));
    onTestFinished(() => client.close());
    return client;
  };
  const stepUntil = (check: () => void) =>
    waitFor(() => {
      world.step();
      check();
    });
  const join = async (count: number) => {
    const clients = Array.from({ length: count }, makeClient);
    const areOpen = () => expect(clients.filter(({ status }) => status !== 'open').length).toBe(0);
    await Promise.all([...clients.map((client) => client.connect()), stepUntil(areOpen)]);
    return clients;
  };
  return { world, stops, makeClient, join, stepUntil };
}
