import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { vi } from 'vitest';
import { startRedis } from '../../support/redis.ts';
import { connectPlayer } from './players.ts';

export type Fleet = Awaited<ReturnType<typeof startFleet>>;
export type GameServer = Awaited<ReturnType<Fleet['startProcess']>>;

/** The timeout only catches a hang. */
export const eventually = <Result>(check: () => Promise<Result>) => vi.waitFor(check, { timeout: 90_000 });

async function kill(child: ChildProcess) {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

/** A Redis, with the game servers and the clients that a test starts on it. */
export async function startFleet() {
  const redis = await startRedis();
  const children: ChildProcess[] = [];
  const players: Awaited<ReturnType<typeof connectPlayer>>[] = [];
  return {
    redis,
    /** An impatient process gives up on a Redis command in a tenth of a second, where the default takes ten or more. */
    async startProcess({ port = redis.port, db = 0, isImpatient = false, isQuiet = false } = {}) {
      const settings = JSON.stringify({ port, db, isImpatient, isQuiet });
      const child = fork('test/server/colyseus/zone-process.mjs', [settings], { execArgv: [] });
      children.push(child);
      const [{ url }] = await once(child, 'message');
      const exited = once(child, 'exit').then(([code, signal]) => ({ error: `the process ended: ${code ?? signal}` }));
      let lastId = 0;
      async function ask<Result>(command: string, ...values: unknown[]): Promise<Result> {
        const id = ++lastId;
        const answered = new Promise<{ result?: Result; error?: string }>((resolve) => {
          const listener = (reply: { id: number; result: Result }) => {
            if (reply.id !== id) return;
            child.off('message', listener);
            resolve(reply);
          };
          child.setMaxListeners(0).on('message', listener);
          child.send({ id, command, values }, () => {});
        });
        const reply: Awaited<typeof answered> = await Promise.race([answered, exited]);
        if (reply.error) throw new Error(reply.error);
        return reply.result;
      }
      return {
        url: url as string,
        ask,
        pid: child.pid,
        kill: () => kill(child),
        freeze: () => child.kill('SIGSTOP'),
        thaw: () => child.kill('SIGCONT'),
      };
    },
    async join(...values: Parameters<typeof connectPlayer>) {
      const player = await connectPlayer(...values);
      players.push(player);
      return player;
    },
    async stop() {
      for (const { client } of players) client.close();
      await Promise.all(children.map(kill));
      await redis.stop();
    },
  };
}

/** A player's joins and leaves in some processes, in the order in which they happened. */
export async function lifeIn(servers: GameServer[], name: string) {
  type Entry = { at: number; event: string; name: string; zone: string };
  const log = (await Promise.all(servers.map(({ ask }) => ask<Entry[]>('log')))).flat();
  const entries = log.filter((entry) => entry.name === name).sort((a, b) => a.at - b.at);
  return entries.map(({ event, zone }) => `${event} ${zone}`);
}
