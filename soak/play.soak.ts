import { it } from 'vitest';
import { play } from '../test/server/world/play.ts';
import { effort, seed } from '../test/support/property.ts';

it.for([
  { rooms: 3, players: 12, monsters: 30 },
  { rooms: 12, players: 24, monsters: 120 },
])('a long match of $players players in $rooms × $rooms rooms', async (scale) => {
  console.log(await play({ ...scale, seed, ticks: Math.max(400, 6000 * effort) }));
});
