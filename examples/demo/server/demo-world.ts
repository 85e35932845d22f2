import { PathGrid } from 'wayfield';
import { World } from 'wayfield/server';
import { costsOf, type Look, MAX_CHAT_LENGTH, type ServerStats, sightOf } from '../shared.ts';
import { isPrey, keepPets, populate } from './creatures.ts';
import { hangGates } from './gates.ts';
import type { Stage } from './stage.ts';

/** Tells every player, once a second, how long the ticks take. */
function reportStats(world: World<Look>): void {
  let total = 0;
  world.on('stepped', (milliseconds) => {
    total += milliseconds;
    if (world.tick % world.tickRate !== 0) return;
    const players = world.players();
    const body: ServerStats = {
      tickMs: total / world.tickRate,
      entities: world.entities().length,
      players: players.length,
    };
    for (const player of players) player.send('server', { to: 'hud', type: 'stats', body });
    total = 0;
  });
}

export function createDemoWorld({ land, spawn }: Stage, npcs: number): World<Look> {
  const grid = new PathGrid(land.width, land.height, { costs: costsOf(land) });
  // With the gates still open, so that working them keeps the speed.
  grid.prepare();
  const world = new World<Look>({
    grid,
    range: land.range,
    sight: land.wallsBlockSight ? sightOf(land) : undefined,
    prediction: true,
    allowChase: isPrey,
    reconnectGraceMs: 3000,
    maxChatLength: MAX_CHAT_LENGTH,
  });
  populate(world, spawn, npcs);
  hangGates(world, land.gates);
  keepPets(world);
  reportStats(world);
  return world;
}
