// The world behind the Phaser page. It knows nothing of Phaser.

import type { Server } from 'node:http';
import { PathGrid } from 'wayfield';
import { createServer, serveWorld, World } from 'wayfield/server';
import { SOCKET_PATH, type State, TILES } from './shared.ts';

/** Adds the world to an HTTP server that is listening. */
export async function servePhaserWorld(httpServer: Server): Promise<void> {
  const grid = new PathGrid(TILES[0].length, TILES.length);
  for (const [y, row] of TILES.entries()) for (const [x, tile] of row.entries()) grid.setCost(x, y, tile === 0 ? 1 : 0);

  const world = new World<State>({
    grid,
    range: 30,
    prediction: true,
    join: () => ({ x: 7.5, y: 6.5, state: { kind: 'player' } }),
  });
  for (const x of [13.5, 16.5, 19.5]) {
    const sheep = world.spawn({ x, y: 6.5, speed: 1.5, state: { kind: 'sheep' } });
    const roam = () => sheep.goTo({ x: 12.5 + 10 * Math.random(), y: 1.5 + 11 * Math.random() }, { closest: true });
    world.every(3 + 2 * Math.random(), roam);
  }

  const server = createServer({ httpServer, path: SOCKET_PATH });
  serveWorld(world, server.router);
  await server.listen();
  world.start();
}
