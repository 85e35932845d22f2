import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { createServer, encodeFrame } from 'wayfield/server';
import { dialTcp, dialWs, ECHO, NOTHING, startServer, TRANSPORTS, watch } from './peers.ts';

describe.each(TRANSPORTS)('on %s', (transport) => {
  it.each(['length-first', 'id-first'] as const)('%s frames may come joined or split', async (framing) => {
    const peer = await (await startServer({ framing })).dial(transport);
    const frames = ['one', '', 'three'].map((text) => encodeFrame(framing, ECHO, Buffer.from(text)));
    // The answer to the first two shows that the server has had to stop in the middle of the third.
    peer.write(Buffer.concat([frames[0], frames[1], frames[2].subarray(0, 3)]));
    expect([`${(await peer.frames.next()).body}`, `${(await peer.frames.next()).body}`]).toEqual(['one', '']);
    for (const byte of frames[2].subarray(3)) peer.write(Uint8Array.of(byte));
    expect(`${(await peer.frames.next()).body}`).toBe('three');
  });

  it('sends a copy of a body of any size', async () => {
    const { dial, starts } = await startServer();
    const [peer, connection] = [await dial(transport), await starts.next()];
    // With the header, these straddle the two sizes at which a WebSocket's length field grows.
    const sizes = [0, 117, 118, 65_527, 65_528, 300_000];
    for (const size of sizes) {
      const body = Buffer.alloc(size, 'abc');
      connection.send(size, body);
      body.fill(0);
    }
    const frames = await peer.sync();
    expect(frames.map(({ id, body }) => [id, body.equals(Buffer.alloc(id, 'abc'))])).toEqual(
      sizes.map((size) => [size, true]),
    );
  });

  it('frames that had to wait for a slow reader all come, in order', async () => {
    const { dial, starts } = await startServer({ limits: { maxUnsentBytes: Infinity } });
    const [peer, connection] = [await dial(transport), await starts.next()];
    const texts = Array.from({ length: 500 }, (_, id) => `${id} `.repeat(id % 50));
    for (let round = 0; round < 2; round++) {
      connection.send(0, new Uint8Array(8_000_000));
      for (const text of texts) connection.send(1, Buffer.from(text));
      expect((await peer.sync()).slice(1).map(({ body }) => `${body}`)).toEqual(texts);
    }
  });

  it('an unknown id and a failing handler leave the connection open', async () => {
    const { dial, router, errors } = await startServer();
    router.on(1, () => JSON.parse('{'));
    const peer = await dial(transport);
    peer.send(77);
    peer.send(1);
    expect(await peer.sync()).toEqual([]);
    expect(errors.items).toEqual([expect.any(SyntaxError)]);
  });

  it('a connection has an address and properties, and is listed until it stops', async () => {
    const { server, dial, starts, stops } = await startServer();
    const [peer, connection] = [await dial(transport), await starts.next()];
    connection.setProperty('__proto__', 1);
    connection.setProperty('name', 'Ann');
    expect([connection.remoteAddress, connection.getProperty('__proto__')]).toEqual(['127.0.0.1', 1]);
    expect([connection.removeProperty('__proto__'), connection.removeProperty('toString')]).toEqual([true, false]);
    expect(() => connection.send(1, 'hi')).toThrow('Connection.send: body must be a Uint8Array, got "hi"');
    expect(() => connection.close(1000)).toThrow('Connection.close: reason must be a string, got 1000');
    expect([...server.connections]).toEqual([connection]);
    peer.end();
    expect(await stops.next()).toBe('client-closed');
    expect([server.connections.size, connection.isOpen, connection.getProperty('name')]).toEqual([0, false, 'Ann']);
  });

  it('close delivers what was sent, then handles and sends nothing, and stops once and later', async () => {
    const { server, router, dial, stops } = await startServer({
      limits: { maxUnsentBytes: Infinity, closeTimeoutMs: Infinity },
    });
    const stopsSeen: number[] = [];
    router.on(1, (connection) => {
      connection.send(2, new Uint8Array(8_000_000));
      connection.send(4, NOTHING);
      connection.close('kicked');
      connection.close('again');
      connection.send(3, NOTHING);
      stopsSeen.push(stops.items.length);
    });
    const peer = await dial(transport);
    peer.write(Buffer.concat([1, 1].map((id) => encodeFrame('length-first', id, NOTHING))));
    expect(await peer.closed).toEqual(transport === 'ws' ? { code: 1000, reason: 'kicked' } : {});
    await server.close();
    expect(peer.frames.items.map(({ id, body }) => [id, body.length])).toEqual([
      [2, 8_000_000],
      [4, 0],
    ]);
    expect([stopsSeen, stops.items]).toEqual([[0], ['kicked']]);
  });

  it('closing the server waits for the stop hooks, but not for ever for a client', async () => {
    const { server, dial, starts, stops } = await startServer({ limits: { closeTimeoutMs: 20 } });
    (await dial(transport)).link.pause();
    await starts.next();
    await server.close();
    expect(stops.items).toEqual(['server-closed']);
    await expect(server.listen()).rejects.toThrow('Server.listen: the server has been closed');
  });
});

it('a reset is a lost connection', async () => {
  const { dial, stops } = await startServer();
  const peer = await dial('tcp');
  await peer.sync();
  peer.link.resetAndDestroy();
  expect(await stops.next()).toBe('connection-lost');
});

it('a WebSocket has its request, and one frame in each message', async () => {
  const { wsPort, starts } = await startServer({ path: '/play' });
  await expect(dialWs(wsPort, '/other')).rejects.toThrow('404');
  const peer = await dialWs(wsPort, '/play?token=a', { headers: { Cookie: 'b' } });
  const connection = await starts.next();
  expect(connection.request).toMatchObject({ url: '/play?token=a', headers: { cookie: 'b' } });
  connection.send(1, Uint8Array.of(9));
  connection.send(2, NOTHING);
  expect(await once(peer.link, 'message')).toEqual([Buffer.from('010000000100000009', 'hex'), true]);
});

it('a long reason is cut between characters for the client, and whole for the hooks', async () => {
  const { dial, starts, stops } = await startServer();
  const peer = await dial('ws');
  (await starts.next()).close('😀'.repeat(40));
  expect([(await peer.closed).reason, await stops.next()]).toEqual(['😀'.repeat(30), '😀'.repeat(40)]);
});

describe('listen', () => {
  it('opens only what was asked for, once', async () => {
    const server = createServer({ wsPort: 0 });
    expect(await server.listen()).toEqual({ wsPort: expect.any(Number) });
    await expect(server.listen()).rejects.toThrow('Server.listen: the server is already listening');
    await server.close();
    await expect(createServer().listen()).rejects.toThrow('needs a port, a wsPort or an httpServer');
  });

  it('binds to loopback, leaves nothing open if a port is taken, and can be tried again', async () => {
    const holder = await startServer();
    const server = createServer({ port: 0, wsPort: holder.port });
    const listeners = () => process.getActiveResourcesInfo().filter((kind) => kind === 'TCPServerWrap').length;
    const before = listeners();
    await expect(server.listen()).rejects.toMatchObject({ code: 'EADDRINUSE', address: '127.0.0.1' });
    await expect.poll(listeners, { timeout: 60_000 }).toBeLessThanOrEqual(before);
    await holder.server.close();
    expect(await (await (await watch(server)).dial('ws')).sync()).toEqual([]);
  });

  it('may be overtaken by close', async () => {
    const server = createServer({ port: 0, wsPort: 0 });
    const [{ port, wsPort }] = await Promise.all([server.listen(), server.close(), server.close()]);
    // Both are free again.
    await startServer({ port, wsPort });
  });

  it('close does not wait for a client that never finishes its upgrade', async () => {
    const { server, wsPort, dial } = await startServer({ limits: { handshakeTimeoutMs: Infinity } });
    const silent = await dialTcp(wsPort);
    await (await dial('ws')).sync();
    await Promise.all([server.close(), silent.closed]);
  });
});

it.each([
  [null, 'createServer: options must be an object, got null'],
  [{ port: '80' }, 'createServer: port must be an integer from 0 to 65535, got "80"'],
  [{ host: '' }, 'host must be a host name or an IP address, got ""'],
  [{ path: 'play' }, `path must be a path such as '/play', with no query, got "play"`],
  [{ router: {} }, 'router must be a Router'],
  [{ httpServer: () => {} }, 'httpServer must be a server from node:http or node:https, got a function'],
  [{ framing: 'tlv' }, 'framing must be one of'],
  [{ origins: 'https://a.test' }, `origins must be an array, a function or '*'`],
  [{ origins: ['a.test'] }, `origins[0] must be an origin such as 'https://example.com', got "a.test"`],
  [{ origins: ['https://*.a.test'] }, 'origins[0] must be an origin'],
  [{ limits: { maxConnections: 0 } }, 'limits.maxConnections must be an integer of 1 or more, or Infinity, got 0'],
  [{ limits: { maxFrames: 1 } }, `a key of limits must be one of 'maxBodyBytes'`],
])('rejects the options %j', (options, message) => expect(() => createServer(options)).toThrow(message));
