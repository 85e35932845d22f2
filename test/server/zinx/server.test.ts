import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createZinxServer, encodeFrame, ZinxId, type ZinxServerOptions, zinxMessages } from 'wayfield/server';
import { type Frame, type Peer, TRANSPORTS, watch } from '../net/peers.ts';

const { BroadCast, Position, SyncPid, SyncPlayers, Talk } = zinxMessages;

const start = (options: ZinxServerOptions = {}) =>
  watch(createZinxServer({ port: 0, wsPort: 0, spawn: () => ({ x: 170, z: 150 }), ...options }), options.framing);
const move = (peer: Peer, x: number, z: number, rest = {}) =>
  peer.send(ZinxId.move, Position.encode({ x, z, ...rest }));

function summarise({ id, body }: Frame): string {
  if (id === ZinxId.syncPid) return `you are ${SyncPid.decode(body).pid}`;
  if (id === ZinxId.playerLeft) return `left ${SyncPid.decode(body).pid}`;
  if (id === ZinxId.syncPlayers) return `list ${SyncPlayers.decode(body).ps.map(({ pid }) => pid)}`;
  const { pid, tp, content, p } = BroadCast.decode(body);
  return tp === 1 ? `chat ${pid} ${content}` : `${tp === 2 ? 'appear' : 'moved'} ${pid} at ${p.x},${p.z}`;
}

const heard = async (peer: Peer) => (await peer.sync()).map(summarise);

/** Logs in so many players, and forgets what they have heard. */
async function logIn({ dial }: Awaited<ReturnType<typeof start>>, count: number): Promise<Peer[]> {
  const peers = [];
  while (peers.length < count) {
    peers.push(await dial('tcp'));
    await peers.at(-1).sync();
  }
  for (const peer of peers) await peer.sync();
  return peers;
}

describe.each(['length-first', 'id-first'] as const)('with %s frames', (framing) => {
  it.each(TRANSPORTS)('a player on %s logs in, moves, chats and leaves', async (transport) => {
    const running = await start({ framing });
    const [first] = await logIn(running, 1);
    const second = await running.dial(transport);
    expect(await heard(second)).toEqual(['you are 2', 'appear 2 at 170,150', 'list 2,1']);
    move(second, 171, 150);
    move(second, 300, 300);
    second.send(ZinxId.talk, Talk.encode({ content: '\ufeff<b>你好\0' }));
    move(second, 200, 150);
    const chat = 'chat 2 \ufeff<b>你好\0';
    expect(await heard(second)).toEqual([
      ...['moved 2 at 171,150', 'left 1', 'moved 2 at 300,300', chat],
      ...['appear 1 at 170,150', 'moved 2 at 200,150'],
    ]);
    second.end();
    await running.stops.next();
    expect(await heard(first)).toEqual([
      ...['appear 2 at 170,150', 'moved 2 at 171,150', 'left 2', chat],
      ...['appear 2 at 200,150', 'moved 2 at 200,150', 'left 2'],
    ]);
    expect((await heard(await running.dial(transport)))[0]).toBe('you are 3');
  });
});

it('shows a mover several newcomers in one list', async () => {
  const [mover] = await logIn(await start(), 3);
  move(mover, 300, 300);
  await mover.sync();
  move(mover, 170, 150);
  expect(await heard(mover)).toEqual([expect.stringMatching(/^list (2,3|3,2)$/), 'moved 1 at 170,150']);
});

it('files a position off the grid in an edge cell, relays it as it came, and survives a logout there', async () => {
  const running = await start();
  const [corner, far] = await logIn(running, 2);
  move(corner, 404, 394);
  await corner.sync();
  move(far, 2 ** 127, 397);
  await far.sync();
  far.end();
  await running.stops.next();
  expect(await heard(corner)).toEqual([`appear 2 at ${2 ** 127},397`, `moved 2 at ${2 ** 127},397`, 'left 2']);
});

it('drops positions that are not finite, damaged bodies and ids that are not for the server', async () => {
  const running = await start();
  const [bad, other] = await logIn(running, 2);
  for (const name of 'xyzv') for (const value of [Number.NaN, Infinity, -Infinity]) move(bad, 1, 1, { [name]: value });
  bad.send(ZinxId.move, Position.encode({ x: 1, z: 1 }).subarray(0, 9));
  bad.send(ZinxId.talk, Uint8Array.of(0x0a, 1, 0xff));
  bad.send(ZinxId.playerLeft, SyncPid.encode({ pid: 2 }));
  expect([await heard(bad), await heard(other), running.errors.items]).toEqual([[], [], []]);
  expect(running.server.players.get(1).position).toEqual({ x: 170, y: 0, z: 150, v: 0 });
});

it('closes a player whose frame passes 4,096 bytes, and tells its neighbours', async () => {
  const running = await start();
  const [loud, other] = await logIn(running, 2);
  for (const length of [4093, 4094]) loud.send(ZinxId.talk, Talk.encode({ content: 'x'.repeat(length) }));
  expect(await running.stops.next()).toBe('frame-too-large');
  expect(await heard(other)).toEqual([`chat 1 ${'x'.repeat(4093)}`, 'left 1']);
});

it.each([
  ['chat', ZinxId.talk, Talk.encode({ content: 'x'.repeat(4000) })],
  ['moves', ZinxId.move, Position.encode({ x: 170, z: 150 })],
])('a flood of %s closes its sender, and not a neighbour who is slow to read', async (_, id, body) => {
  const running = await start();
  const [flooder, slow] = await logIn(running, 2);
  slow.link.pause();
  flooder.write(Buffer.alloc(16_000_000, encodeFrame('length-first', id, body)));
  expect(await running.stops.next()).toBe('rate-exceeded');
  slow.link.resume();
  expect((await heard(slow)).at(-1)).toBe('left 1');
  expect([...running.server.players.keys()]).toEqual([2]);
});

it('takes ten seconds of moves at 240 frames a second in one lump', async () => {
  const [peer] = await logIn(await start(), 1);
  const frame = encodeFrame('length-first', ZinxId.move, Position.encode({ x: 170, y: 1, z: 150, v: 90 }));
  peer.write(Buffer.alloc(2400 * frame.length, frame));
  expect(await peer.sync()).toHaveLength(2400);
});

it("after random joins, moves and drops, each client's view is the nine cells around it", async () => {
  const grid = { minX: 0, maxX: 50, cntsX: 5, minY: 0, maxY: 40, cntsY: 4 };
  const { dial, stops } = await start({ grid, spawn: () => ({ x: 25, z: 25 }) });
  const place = fc.integer({ min: -10, max: 60 });
  const steps = fc.sample(fc.tuple(fc.nat(5), fc.nat(9), place, place), { seed: 1, numRuns: 300 });
  const players = new Map<number, { peer: Peer; pid: number; x: number; z: number; view: Map<number, string> }>();
  const index = (value: number, count: number) => Math.min(Math.max(Math.floor(value / 10), 0), count - 1);
  const isNear = (a, b) => Math.abs(index(a.x, 5) - index(b.x, 5)) < 2 && Math.abs(index(a.z, 4) - index(b.z, 4)) < 2;

  function apply(view: Map<number, string>, { id, body }: Frame) {
    if (id === ZinxId.playerLeft) expect(view.delete(SyncPid.decode(body).pid)).toBe(true);
    if (id === ZinxId.syncPlayers) for (const { pid, p } of SyncPlayers.decode(body).ps) view.set(pid, `${p.x},${p.z}`);
    if (id !== ZinxId.broadCast) return;
    const { pid, tp, p } = BroadCast.decode(body);
    expect(view.has(pid), 'only a known player moves, and only an unknown one appears').toBe(tp === 4);
    view.set(pid, `${p.x},${p.z}`);
  }

  let lastPid = 0;
  for (const [seat, roll, x, z] of steps) {
    const player = players.get(seat);
    if (!player) {
      players.set(seat, { peer: await dial(TRANSPORTS[seat % 2]), pid: ++lastPid, x: 25, z: 25, view: new Map() });
    } else if (roll === 0) {
      players.delete(seat);
      player.peer.destroy();
      await stops.next();
    } else {
      move(Object.assign(player, { x, z }).peer, x, z);
    }
    const all = [...players.values()];
    for (const viewer of new Set([players.get(seat), ...all].filter(Boolean))) {
      for (const frame of await viewer.peer.sync()) apply(viewer.view, frame);
      const near = all.filter((other) => isNear(viewer, other));
      expect(viewer.view).toEqual(new Map(near.map(({ pid, x, z }) => [pid, `${x},${z}`])));
    }
  }
});

it("spawns within mmo_game's square by default", async () => {
  const running = await start({ spawn: undefined });
  await logIn(running, 10);
  const places = [...running.server.players.values()].map(({ position }) => position);
  expect(places.filter(({ x, z }) => x >= 160 && x <= 209 && z >= 134 && z <= 183 && (x + z) % 1 === 0)).toHaveLength(
    10,
  );
  expect(new Set(places.map(({ x }) => x)).size).toBeGreaterThan(1);
});

it('runs the hooks after login and after logout', async () => {
  const log: string[] = [];
  const note = (connection, reason = 'started') => {
    const pid = connection.getProperty('pid');
    log.push(`${pid} ${reason} ${running.server.players.has(pid)}`);
  };
  const running = await start({ onStart: note, onStop: note });
  await logIn(running, 1);
  await running.server.close();
  expect(log).toEqual(['1 started true', '1 server-closed false']);
});

it('turns away a player whose spawn fails, and reports why', async () => {
  const errors: string[] = [];
  const running = await start({ spawn: () => ({ x: 1, y: 2 }), onError: (error) => errors.push(error.message) });
  const peer = await running.dial('ws');
  expect([(await peer.closed).reason, peer.frames.items]).toEqual(['login-failed', []]);
  expect(errors).toEqual(['createZinxServer: spawn().z must be a finite number within ±1e15, got undefined']);
});

it.each([
  [{ port: -1 }, 'createZinxServer: port must be an integer from 0 to 65535, got -1'],
  [{ spawn: { x: 1 } }, 'createZinxServer: spawn must be a function'],
  [{ grid: { minX: 0, maxX: 9 } }, 'createZinxServer: grid.cntsX must be an integer from 1 to 9, got undefined'],
])('rejects the options %j', (options, message) => expect(() => createZinxServer(options)).toThrow(message));
