import { PathGrid } from 'wayfield';
import { World } from 'wayfield/server';
import { hostZone } from 'wayfield/server/colyseus';

/** A running zone in which a client joins by its name. Its log is on the clock that all of a machine's processes share. */
export async function startZone({
  hasLogins = true,
  joinTimeoutMs = undefined,
  reconnectGraceMs = Infinity,
  ...options
}) {
  const world = new World({
    grid: new PathGrid(32, 32),
    tickRate: 100,
    prediction: true,
    reconnectGraceMs,
    joinTimeoutMs,
    join: hasLogins ? ({ data: name }) => ({ x: 2.5, y: 3.5, speed: 7, state: { name, gold: 0 } }) : undefined,
  });
  const log = [];
  const note = (event, player, carried) =>
    log.push({ at: Number(process.hrtime.bigint()), event, name: player.data, zone: options.name, carried });
  world.on('join', (player, carried) => note('join', player, carried));
  world.on('leave', (player) => note('leave', player));
  const zone = await hostZone(world, options);
  world.start();
  const playerNamed = (name) => world.players().find((player) => player.data === name);
  return { world, zone, log, playerNamed };
}
