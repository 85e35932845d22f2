// The same crowd through three servers, which take turns at the tick rate. The world that follows routes leads, and
// the other two are given its positions outside the timing.

import { setTimeout as sleep } from 'node:timers/promises';
import { AoiGrid } from 'wayfield';
import type { RowResult } from '../harness/results.ts';
import { type Identity, OURS } from '../harness/row.ts';
import type { ClientProcess } from './client-process.ts';
import { RANGE, serveCrowd, sideFor, TICK_RATE } from './crowd.ts';
import { loadLibrary } from './library.ts';
import type { Loopback } from './loopback.ts';
import { DIRECT, REPLICATION_BYTES, REPLICATION_TIME, STATE_VIEW } from './names.ts';
import { serveRoom } from './state-view.ts';

const FULL = { count: 2000, players: 200, warmUp: 60, ticks: 140 };
const QUICK = { count: 100, players: 5, warmUp: 2, ticks: 4 };

interface TimedServer extends Identity {
  loopback: Loopback;
  /** Sets a tick up, and returns the part that is timed. */
  prepare(): () => void;
}

async function timeTicks(servers: TimedServer[], ticks: number): Promise<{ time: number; bytes: number }[]> {
  const totals = servers.map(({ loopback }) => ({ time: 0, bytes: -loopback.bytesSent() }));
  for (let tick = 0; tick < ticks; tick++) {
    for (const [index, server] of servers.entries()) {
      const run = server.prepare();
      const began = performance.now();
      run();
      // Writes that a library has put off to the end of this turn of the event loop count too.
      await new Promise((resolve) => setImmediate(resolve));
      totals[index].time += performance.now() - began;
      await sleep(1000 / TICK_RATE);
    }
  }
  return totals.map(({ time, bytes }, index) => ({
    time: time / ticks,
    bytes: (bytes + servers[index].loopback.bytesSent()) / ticks,
  }));
}

export async function measureReplication(clients: ClientProcess, quick: boolean): Promise<RowResult[]> {
  const { count, players, warmUp, ticks } = quick ? QUICK : FULL;
  const side = sideFor(count);
  const terrain = { width: side, height: side, costs: new Uint8Array(side * side).fill(1) };
  const library = loadLibrary();
  const routes = await serveCrowd(library, terrain, count, players, { leaveRange: RANGE });
  const direct = await serveCrowd(library, terrain, count, players, { leaveRange: RANGE });
  const room = await serveRoom(count);
  const aoi = new AoiGrid({ range: RANGE });
  try {
    await clients.joinWorld(routes, players);
    await clients.joinWorld(direct, players);
    await clients.ask({ type: 'join', library: 'colyseus', url: room.loopback.url, count: players });
    routes.stroll(0);
    const indices = Uint32Array.from(routes.entities.keys());
    for (const index of indices) aoi.add(index, 0, 0, { watches: index < players });
    const positions = (): Float64Array => Float64Array.from(routes.entities.flatMap(({ x, y }) => [x, y]));

    const servers: TimedServer[] = [
      { name: OURS, role: 'ours', loopback: routes.loopback, prepare: () => () => routes.world.step() },
      {
        name: DIRECT,
        role: 'ours',
        loopback: direct.loopback,
        prepare() {
          const next = positions();
          return () => {
            for (let index = 0; index < count; index++)
              direct.entities[index].moveTo(next[2 * index], next[2 * index + 1]);
            direct.world.step();
          };
        },
      },
      {
        name: STATE_VIEW,
        role: 'peer',
        loopback: room.loopback,
        prepare() {
          const next = positions();
          aoi.moveMany(indices, next);
          const events = aoi.tick();
          return () => room.tick(next, events);
        },
      },
    ];
    await timeTicks(servers, warmUp);
    for (const { name, loopback } of servers) {
      await clients.check(name, loopback.url, (name === DIRECT ? direct : routes).world.tick, routes, players);
    }
    const totals = await timeTicks(servers, ticks);

    const label = `${players} clients, ${count} entities`;
    const cases = (value: (index: number) => number): RowResult['cases'] => [
      { label, scores: servers.map(({ name, role }, index) => ({ name, role, value: value(index) })).reverse() },
    ];
    return [
      {
        name: REPLICATION_TIME,
        detail: 'per tick, sending included',
        unit: 'ms',
        cases: cases((index) => totals[index].time),
      },
      {
        name: REPLICATION_BYTES,
        detail: 'per client and tick',
        unit: 'bytes',
        cases: cases((index) => totals[index].bytes / players),
      },
    ];
  } finally {
    aoi.dispose();
    await Promise.all([routes.close(), direct.close(), room.close()]);
  }
}
