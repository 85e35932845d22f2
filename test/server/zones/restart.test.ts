import { expect, expectTypeOf, it, onTestFinished } from 'vitest';
import { PathGrid } from 'wayfield';
import { WorldClient } from 'wayfield/client';
import { createServer, serveWorld, World, Zones } from 'wayfield/server';
import { WorldClient as ReleasedClient } from '../../client/released/client.mjs';
import { waitFor } from '../world/host.ts';
import { at } from '../world/stage.ts';

type Account = { id: number };

async function boot(wsPort: number, saves: string[] = []) {
  const zones = new Zones<{ gold: number }, Account>({
    join: () => ({ zone: 'town', ...at(1.5, 1.5), state: { gold: 5 }, account: { id: 12 } }),
  });
  const [town, cave] = ['town', 'cave'].map((name, index) => {
    const world = new World<{ gold: number }, Account>({ grid: new PathGrid(16, 16), reconnectGraceMs: Infinity });
    world.on('join', (player, id) => {
      player.account ??= { id: id as number };
    });
    if (saves[index]) world.restore(saves[index]);
    return zones.host(world, { name });
  });
  town.world.addArea([at(3, 0), at(3, 9)], { enter: ({ player }) => town.transfer(player, 'cave', at(8.5, 8.5)) });
  const worlds = [town.world, cave.world];
  const server = createServer({ wsPort });
  const connections = [];
  server.router.onStart((connection) => connections.push(connection));
  serveWorld(zones, server.router);
  const stop = async () => {
    await server.close();
    for (const world of worlds) world.dispose();
  };
  onTestFinished(stop);
  const stepUntil = (check: () => void) =>
    waitFor(() => {
      for (const world of worlds) world.step();
      check();
    });
  return { ...(await server.listen()), town, cave, worlds, connections, stop, stepUntil };
}

it.each([
  ['today', WorldClient],
  ['the release', ReleasedClient],
])(
  'takes a client of %s between two worlds, and through a save and a restart, over real sockets',
  async (_, Client) => {
    const first = await boot(0);
    const client = new Client({ url: `ws://127.0.0.1:${first.wsPort}`, reconnect: { minDelay: 1, maxDelay: 5 } });
    onTestFinished(() => client.close());
    await Promise.all([client.connect(), first.stepUntil(() => expect(client.status).toBe('open'))]);
    client.goTo(at(5.5, 1.5));
    await first.stepUntil(() => expect(client.self.x).toBe(8.5));
    const [{ entity }] = first.cave.world.players();
    entity.setState({ gold: 6 });
    entity.player.setPrivateState({ key: 1 });
    client.goTo(at(14.5, 8.5));
    await first.stepUntil(() => expect(entity.x).toBeGreaterThan(9));
    expect([first.connections.length, entity.isMoving]).toEqual([1, true]);
    const saves = first.worlds.map((world) => JSON.stringify(world.save({ carry: ({ account }) => account.id })));
    await first.stop();

    const second = await boot(first.wsPort, saves);
    const [player] = second.cave.world.players();
    await second.stepUntil(() =>
      expect([player.isConnected, client.status, player.entity.x]).toEqual([true, 'open', 14.5]),
    );
    expect(client.privateState).toEqual(Client === WorldClient ? { key: 1 } : undefined);
    expectTypeOf(player.account).toEqualTypeOf<Account>();
    expect([client.zone, client.self.id, client.self.state, player.account]).toEqual([
      Client === WorldClient ? 'cave' : undefined,
      entity.id,
      { gold: 6 },
      { id: 12 },
    ]);
    expect([client.self.poseAt(second.cave.world.tick).x, second.town.world.players()]).toEqual([14.5, []]);
  },
);
