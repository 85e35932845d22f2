// Real servers on loopback, with waves of clients that join and then leave in every way.

import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, it, onTestFinished, vi } from 'vitest';
import { PathGrid } from 'wayfield';
import { WorldClient } from 'wayfield/client';
import {
  type Connection,
  createServer,
  createZinxServer,
  encodeFrame,
  serveWorld,
  World,
  ZinxId,
  zinxMessages,
} from 'wayfield/server';
import { WebSocket } from 'ws';
import { Random } from '../bench/workloads/random.ts';
import { seed } from '../test/support/property.ts';
import { expectFlatMemory, perIteration } from './flat-memory.ts';

const HOST = '127.0.0.1';
const SIDE = 64;
const WAVE = 50;
/** Timing decides who is in view of whom, which moves the peak. */
const SLACK = { wasm: 128 * 1024 };

const random = new Random(seed);
const pick = <T>(choices: readonly T[]) => choices[random.below(choices.length)];
const anywhere = () => ({ x: random.between(0, SIDE), y: random.between(0, SIDE) });
const eventually = (check: () => void) => vi.waitFor(check, { interval: 10, timeout: 60_000 });

function soak(total: number, noun: string, visit: () => Promise<unknown>, expectEmpty: () => void): Promise<void> {
  let visits = 0;
  const iteration = async (index: number) => {
    for (; visits < (index + 1) * perIteration(total); visits += WAVE)
      await Promise.all(Array.from({ length: WAVE }, visit));
    await eventually(expectEmpty);
  };
  return expectFlatMemory(iteration, () => `${visits.toLocaleString('en')} ${noun}`, SLACK);
}

it('a world over WebSocket', async () => {
  const errors: unknown[] = [];
  const grid = new PathGrid(SIDE, SIDE);
  const world = new World({ grid, range: 12, tickRate: 50, reconnectGraceMs: 200, join: anywhere });
  const server = createServer({ host: HOST, wsPort: 0 });
  onTestFinished(async () => {
    await server.close();
    world.dispose();
  });
  world.on('error', (error) => errors.push(error));
  server.router.onError((error) => errors.push(error));
  serveWorld(world, server.router);
  const wolves = Array.from({ length: 100 }, () => world.spawn({ ...anywhere(), speed: 20 }));
  world.on('tick', () => pick(wolves).goTo(anywhere()));
  const url = `ws://${HOST}:${(await server.listen()).wsPort}`;
  world.start();

  const nextEvent = (client: WorldClient, name: 'batch' | 'status') =>
    new Promise<void>((resolve) => client.on(name, () => resolve()));
  const playerOf = (client: WorldClient) => world.entity(client.self.id).player;
  const cut = async (client: WorldClient) => {
    const noticed = nextEvent(client, 'status');
    (playerOf(client).context as Connection).close('dropped');
    await noticed;
  };
  const play = (reconnect: false | object, leave: (client: WorldClient) => unknown) => async () => {
    const client = new WorldClient({ url, reconnect });
    client.on('error', (error) => errors.push(error));
    await client.connect();
    client.goTo(anywhere());
    client.say('hello');
    await nextEvent(client, 'batch');
    client.update();
    await leave(client);
    client.close();
  };
  const visits = [
    play(false, () => {}),
    play(false, (client) => playerOf(client).kick('idle')),
    play(false, cut),
    play({ minDelayMs: 1, maxDelayMs: 5 }, async (client) => {
      await cut(client);
      await eventually(() => expect(client.status).toBe('open'));
    }),
    async () => {
      const socket = new WebSocket(url);
      await once(socket, 'open');
      socket.send(Uint8Array.of(9, 0, 0));
      socket.terminate();
    },
  ];
  const expectEmpty = () =>
    expect([server.connections.size, world.players().length, world.entities().length]).toEqual([0, 0, wolves.length]);
  await soak(
    10_000,
    'world clients that left, were kicked, were cut off, resumed or never joined',
    () => pick(visits)(),
    expectEmpty,
  );
  expect(errors).toEqual([]);
});

it('a zinx server over TCP', async () => {
  const errors: unknown[] = [];
  const server = createZinxServer({ host: HOST, port: 0, onError: (error) => errors.push(error) });
  onTestFinished(() => server.close());
  const { port } = await server.listen();
  const visit = async () => {
    const socket = connect(port, HOST);
    await once(socket, 'data');
    const place = { x: random.between(85, 410), y: 0, z: random.between(75, 400), v: 0 };
    const move = encodeFrame('length-first', ZinxId.move, zinxMessages.Position.encode(place));
    socket.write(move);
    pick([() => socket.end(), () => socket.end(move.subarray(0, 5)), () => socket.resetAndDestroy()])();
    await once(socket, 'close');
  };
  const expectEmpty = () => expect(server.players.size).toBe(0);
  await soak(10_000, 'zinx clients that hung up, stopped within a frame or reset', visit, expectEmpty);
  expect(errors).toEqual([]);
});
