import { describe, expect, it } from 'vitest';
import { NOTHING, startServer, TRANSPORTS } from './peers.ts';

/** More than a system's socket buffers take. */
const LARGE = 24_000_000;

describe.each(TRANSPORTS)('on %s, a frame far above maxUnsentBytes', (transport) => {
  async function start() {
    const { dial, starts, stops } = await startServer({ limits: { maxUnsentBytes: 10_000 } });
    return { peer: await dial(transport), connection: await starts.next(), stops };
  }

  it('is delivered, with the frames around it, each time', async () => {
    const { peer, connection } = await start();
    const sizes = [10, LARGE, 3000, 3000];
    for (let round = 0; round < 2; round++) {
      for (const size of sizes) connection.send(1, new Uint8Array(size));
      expect(connection.isOpen).toBe(true);
      expect((await peer.sync()).map(({ body }) => body.length)).toEqual(sizes);
    }
  });

  it('does not excuse a backlog behind it', async () => {
    const { peer, connection, stops } = await start();
    peer.link.pause();
    for (const size of [LARGE, 10_001]) connection.send(1, new Uint8Array(size));
    connection.send(1, NOTHING);
    expect(await stops.next()).toBe('not-reading');
  });
});
