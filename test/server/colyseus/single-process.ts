import { afterAll, afterEach, beforeAll } from 'vitest';
import { startZone } from './game.mjs';
import { startColyseus } from './loopback.mjs';
import { connectPlayer } from './players.ts';

export const GATE = { x: 9, y: 8 };

/** A Colyseus server on its local presence for a file's tests. Each test's zones and players end with it. */
export function useColyseus() {
  let colyseus: Awaited<ReturnType<typeof startColyseus>>;
  const cleanups: (() => unknown)[] = [];
  beforeAll(async () => {
    colyseus = await startColyseus();
  });
  afterEach(async () => {
    for (const cleanUp of cleanups.splice(0).reverse()) await cleanUp();
  });
  afterAll(() => colyseus.server.gracefullyShutdown(false));

  async function host(name: string, options = {}) {
    const hosted = await startZone({ name, transferTimeoutMs: 60_000, ...options });
    cleanups.push(() => hosted.zone.close().then(() => hosted.world.dispose()));
    return hosted;
  }

  async function join(zone: string, name: string, reconnect = undefined) {
    const player = await connectPlayer(colyseus.url, zone, name, {}, reconnect);
    cleanups.push(() => player.client.close());
    return player;
  }

  async function adaInTown(townOptions = {}, caveOptions = {}) {
    const [town, cave] = [await host('town', townOptions), await host('cave', caveOptions)];
    const ada = await join('town', 'ada');
    const player = town.playerNamed('ada');
    player.entity.setState({ gold: 5 });
    const life = () =>
      [...town.log, ...cave.log].sort((a, b) => a.at - b.at).map(({ event, zone }) => `${event} ${zone}`);
    return { town, cave, ada, player, life, go: () => town.zone.transfer(player, 'cave', GATE) };
  }

  return { url: () => colyseus.url, host, join, adaInTown };
}
