import { expect, it, onTestFinished, vi } from 'vitest';
import { PathGrid } from 'wayfield';
import { WorldClient, webSocketTransport } from 'wayfield/client';
import { type Connection, createServer, serveWorld, WORLD_FRAME_ID, World } from 'wayfield/server';
import { WebSocket } from 'ws';
import { generateMap } from '../../../bench/workloads/maps.ts';
import { Random } from '../../../bench/workloads/random.ts';
import { encodeFrame } from '../../../src/protocol/frames.ts';
import { encodeCommand } from '../../../src/protocol/world/commands.ts';
import { at, expectViewEqual, settle } from './stage.ts';

const SIDE = 48;

async function host(options = {}) {
  const grid = new PathGrid(SIDE, SIDE, { costs: generateMap(SIDE, 4).costs });
  const world = new World({
    grid,
    range: 9,
    reconnectGraceMs: 2000,
    joinTimeoutMs: Infinity,
    join: ({ data }) => data as never,
  });
  const server = createServer({ wsPort: 0, ...options });
  const errors = [];
  world.on('error', (error) => errors.push(error));
  server.router.onError((error) => errors.push(error));
  serveWorld(world, server.router);
  const { wsPort } = await server.listen();
  const close = async () => {
    await server.close();
    world.dispose();
  };
  onTestFinished(async () => {
    await close();
    expect(errors).toEqual([]);
  });
  /** Steps until a check passes. */
  const stepUntil = (check: () => void) =>
    vi.waitFor(
      () => {
        try {
          check();
        } catch (error) {
          world.step();
          throw error;
        }
      },
      { interval: 2, timeout: 60_000 },
    );
  const connect = async (clientOptions) => {
    const client = new WorldClient({
      url: `ws://127.0.0.1:${wsPort}`,
      timeoutMs: Infinity,
      reconnect: { minDelayMs: 1, maxDelayMs: 5 },
      ...clientOptions,
    });
    client.on('error', (error) => errors.push(error));
    onTestFinished(() => client.close());
    await Promise.all([client.connect(), stepUntil(() => expect(client.status).toBe('open'))]);
    return client;
  };
  return { world, server, wsPort, connect, stepUntil, close };
}

it.each([1, 2, 3])(
  "after random joins, moves, teleports and drops, every client's view equals the server's (seed %i)",
  async (seed) => {
    const { world, connect, stepUntil } = await host();
    const random = new Random(seed);
    const anywhere = () => at(random.between(0, SIDE), random.between(0, SIDE));
    const pick = <T>(list: T[]) => list[random.below(list.length)];
    const clients: WorldClient[] = [];
    const join = async () =>
      clients.push(await connect({ join: { ...anywhere(), state: { name: `p${clients.length}` } } }));
    const spawn = () =>
      world.spawn({ ...anywhere(), speed: random.between(1, 20), sight: { global: random.chance(0.05) } });
    const actions = [
      () => pick(clients).goTo(anywhere()),
      () => pick(clients).goTo(anywhere()),
      () => pick(clients).stop(),
      () => pick(clients).say('hello'),
      () => pick(world.entities()).goTo(anywhere(), { closest: true }),
      () => pick(world.entities()).goTo(anywhere()),
      () => pick(world.entities()).teleport(anywhere().x, anywhere().y),
      () => pick(world.entities()).moveTo(anywhere().x, anywhere().y),
      () =>
        pick(world.entities()).setState({ [pick(['a', 'b'])]: pick([undefined, random.below(9), { deep: ['é'] }]) }),
      () => pick(world.entities()).setSight({ visible: random.chance(0.8), range: random.between(2, 20) }),
      () => Object.assign(pick(world.entities()), { speed: random.between(0, 20) }),
      () => world.grid.setCost(anywhere().x, anywhere().y, random.below(3)),
      () => [spawn(), pick(world.entities().filter(({ player }) => !player)).remove()],
      () => random.chance(0.3) && (pick(world.players())?.context as Connection)?.close('dropped'),
      () => random.chance(0.1) && join(),
      () => random.chance(0.07) && clients.length > 4 && clients.splice(random.below(clients.length), 1)[0].close(),
    ];
    for (let count = 0; count < 60; count++) spawn();
    for (let count = 0; count < 6; count++) await join();

    let comparisons = 0;
    for (let tick = 1; tick <= 300; tick++) {
      for (let count = random.below(6); count > 0; count--) await pick(actions)();
      world.step();
      await settle();
      if (tick % 50 > 0) continue;
      await stepUntil(() => {
        expect(
          clients.filter(
            ({ status, self }) => status !== 'open' || !(world.entity(self.id)?.player.context as Connection)?.isOpen,
          ),
        ).toEqual([]);
      });
      // A message makes every client get this tick's batch.
      for (const player of world.players()) player.send('mark');
      world.step();
      await vi.waitFor(() => expect(clients.map(({ lastTick }) => lastTick)).toEqual(clients.map(() => world.tick)), {
        interval: 2,
        timeout: 60_000,
      });
      for (const client of clients) expectViewEqual(world, client);
      comparisons += clients.reduce((sum, { entities }) => sum + entities.size, 0);
    }
    expect(comparisons).toBeGreaterThan(150);
  },
);

it('a client that sends nonsense harms nobody, itself included', async () => {
  const { world, wsPort, connect, stepUntil } = await host();
  const honest = await connect({ join: at(1, 1) });
  const socket = new WebSocket(`ws://127.0.0.1:${wsPort}`);
  await new Promise((resolve) => socket.once('open', resolve));
  const send = (body: Uint8Array, id = WORLD_FRAME_ID) => socket.send(encodeFrame('length-first', id, body));
  send(encodeCommand({ type: 'hello', version: 1, token: '', data: '{"x":2,"y":2}' }));
  for (const x of [NaN, Infinity]) send(encodeCommand({ type: 'go', x, y: 0 }));
  send(encodeCommand({ type: 'go', x: 0.1, y: 0.1 }).subarray(0, 12));
  for (const body of [[], [99], [3, 0, 1, 0xff], [4, 0, 1, 123]]) send(Uint8Array.from(body));
  send(Uint8Array.of(1), 12_345);
  send(encodeCommand({ type: 'chat', scope: 'all', text: 'still here' }));

  const heard = [];
  honest.on('chat', ({ from, text }) => heard.push([from.x, text]));
  await stepUntil(() => expect(heard).toEqual([[2, 'still here']]));
  expect(world.entities().some(({ isMoving }) => isMoving)).toBe(false);
});

it('a client comes back when its server does', async () => {
  const first = await host({ framing: 'id-first' });
  first.world.spawn(at(2, 2));
  const transport = webSocketTransport(`ws://127.0.0.1:${first.wsPort}`, { framing: 'id-first' });
  const client = await first.connect({ url: undefined, transport, join: at(1, 1) });
  await first.close();
  await vi.waitFor(() => expect(client.status).toBe('reconnecting'), { timeout: 60_000 });
  await expect(new WorldClient({ transport }).connect()).rejects.toThrow(
    /^WorldClient.connect: could not connect to ws:/,
  );

  const second = await host({ framing: 'id-first', wsPort: first.wsPort });
  await second.stepUntil(() => expect(client.status).toBe('open'));
  expectViewEqual(second.world, client);
});
