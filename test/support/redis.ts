import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';

const HOST = '127.0.0.1';
const PORT_ATTEMPTS = 5;

/** Where `WAYFIELD_REQUIRE_REDIS` is set, as in CI, a missing server fails the tests. */
export const SKIP_REDIS = !process.env.WAYFIELD_REQUIRE_REDIS && spawnSync('redis-server', ['--version']).status !== 0;

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, HOST);
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Resolves to the function that kills the server, or to what it printed if it did not start. */
async function launch(port: number): Promise<(() => Promise<void>) | string> {
  const settings = ['--bind', HOST, '--port', `${port}`, '--save', '', '--dir', tmpdir()];
  const child = spawn('redis-server', settings, { stdio: ['ignore', 'pipe', 'inherit'] });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  let log = '';
  for await (const line of createInterface(child.stdout)) {
    log += `${line}\n`;
    if (!line.includes('Ready to accept connections')) continue;
    return async () => {
      child.kill('SIGKILL');
      await exited;
    };
  }
  return log;
}

/** Starts a server that keeps nothing on disk. After `stop`, `start` brings it back empty on the same port. */
export async function startRedis() {
  let port: number;
  let kill: () => Promise<void>;
  /** Redis cannot pick its port, and another test may be using the one chosen. */
  async function start(choosePort: () => Promise<number>) {
    let log = '';
    for (let attempt = 0; attempt < PORT_ATTEMPTS; attempt++) {
      port = await choosePort();
      const result = await launch(port);
      if (typeof result === 'function') {
        kill = result;
        return;
      }
      log += result;
    }
    throw new Error(`redis-server did not start:\n${log}`);
  }
  await start(freePort);
  return { port, stop: () => kill(), start: () => start(async () => port) };
}
