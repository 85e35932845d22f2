import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

const HOST = '127.0.0.1';

/** A TCP proxy to a port on loopback, by which a test cuts one process off from a server that lives on. */
export async function startProxy(targetPort: number) {
  const sockets = new Set<Socket>();
  let isCut = false;
  let trap: { text: string; sprung(): void } | undefined;

  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }

  const server = createServer({ noDelay: true }, (near) => {
    if (isCut) return near.destroy();
    const far = connect({ port: targetPort, host: HOST, noDelay: true });
    for (const socket of [near, far]) {
      sockets.add(socket);
      socket.on('error', () => {});
      socket.on('close', () => {
        sockets.delete(socket);
        near.destroy();
        far.destroy();
      });
    }
    far.pipe(near);
    near.on('data', (bytes) => {
      if (!trap || !bytes.includes(trap.text)) return far.write(bytes);
      trap.sprung();
      trap = undefined;
      cut();
    });
  }).listen(0, HOST);
  await once(server, 'listening');

  return {
    port: (server.address() as AddressInfo).port,
    /** Cuts every connection, and takes no new one, in the instant before this text would reach the server. */
    cutAt: (text: string) =>
      new Promise<void>((sprung) => {
        trap = { text, sprung };
      }),
    mend() {
      isCut = false;
    },
    async stop() {
      cut();
      await once(server.close(), 'close');
    },
  };
}
