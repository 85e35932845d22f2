// One process at full load, in real time: clients that click about, and NPCs that never rest, on a map with walls.

import { setTimeout as sleep } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import type { RowResult } from '../harness/results.ts';
import { OURS } from '../harness/row.ts';
import type { ClientProcess } from './client-process.ts';
import { type ServedCrowd, serveCrowd, sideFor, TICK_RATE } from './crowd.ts';
import { type Library, loadLibrary } from './library.ts';
import {
  FULL_SERVER_BYTES,
  FULL_SERVER_TIME,
  MEDIAN_TICK,
  PLAY_BYTES,
  PLAY_CLICKS,
  PLAY_TIME,
  SLOW_TICK,
} from './names.ts';
import { ClickTimer, placeDoors } from './real-play.ts';
import { terrainOf, type Workload } from './workloads.ts';

const FULL = { npcs: 20_000, players: 1000, warmUp: 240, ticks: 300 };
const QUICK = { npcs: 100, players: 5, warmUp: 2, ticks: 30 };

export function sizeOfServer(quick: boolean): typeof FULL {
  return quick ? QUICK : FULL;
}

export function percentile(values: readonly number[], share: number): number {
  return [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

function row(name: string, detail: string, unit: RowResult['unit'], figures: Record<string, number>): RowResult {
  const cases: RowResult['cases'] = Object.entries(figures).map(([label, value]) => ({
    label,
    scores: [{ name: OURS, role: 'ours', value }],
  }));
  return { name, detail, unit, cases };
}

export interface FullServer {
  crowd: ServedCrowd;
  clicks: ClickTimer;
  /** Steps it on schedule. Gives the time of each tick, and by how much the heap has grown since the one before. */
  run(count: number): Promise<{ times: number[]; growths: number[] }>;
  /** Throws unless the clients see what the server does. */
  check(): Promise<void>;
}

export async function startFullServer(
  library: Library,
  clients: ClientProcess,
  quick: boolean,
  workload: Workload,
): Promise<FullServer> {
  const { npcs, players } = sizeOfServer(quick);
  const { isRealPlay } = workload;
  const side = sideFor(npcs + players);
  const clicks = new ClickTimer();
  const crowd = await serveCrowd(library, terrainOf(workload, side), npcs + players, players, {
    allowMove({ entity }) {
      if (isRealPlay) clicks.click(entity);
      return true;
    },
  });
  const { world, loopback } = crowd;
  if (isRealPlay) {
    world.grid.prepare();
    world.on('tick', placeDoors(world.grid));
  }

  async function run(count: number): ReturnType<FullServer['run']> {
    const start = performance.now();
    const times: number[] = [];
    const growths: number[] = [];
    for (let used = getHeapStatistics().used_heap_size; times.length < count; ) {
      const began = performance.now();
      world.step();
      times.push(performance.now() - began);
      clicks.afterTick();
      await sleep(start + (times.length * 1000) / TICK_RATE - performance.now());
      const growth = getHeapStatistics().used_heap_size - used;
      used += growth;
      // A collection hides the garbage of its tick.
      if (growth > 0) growths.push(growth);
    }
    return { times, growths };
  }

  try {
    await clients.joinWorld(crowd, players, { ...workload, side });
  } catch (error) {
    await crowd.close();
    throw error;
  }
  crowd.stroll(players);
  return {
    crowd,
    clicks,
    run,
    check: () => clients.check('the full server', loopback.url, world.tick, crowd, players),
  };
}

export async function measureFullServer(
  clients: ClientProcess,
  quick: boolean,
  workload: Workload,
): Promise<RowResult[]> {
  const { npcs, players, warmUp, ticks } = sizeOfServer(quick);
  const { isRealPlay } = workload;
  const { crowd, clicks, run, check } = await startFullServer(loadLibrary(), clients, quick, workload);
  const { loopback } = crowd;
  try {
    await run(warmUp);
    clicks.waits.length = 0;
    const [bytesBefore, began] = [loopback.bytesSent(), performance.now()];
    const { times, growths } = await run(ticks);
    const elapsed = performance.now() - began;
    const bytesPerSecond = (1000 * (loopback.bytesSent() - bytesBefore)) / elapsed;
    const walking = crowd.entities.filter(({ route }) => route).length;
    const memory = process.memoryUsage.rss();
    await check();

    const detail = `${players} clients and ${npcs} NPCs at ${TICK_RATE} ticks a second, ${walking} of them walking at the end`;
    const rows = [
      row(isRealPlay ? PLAY_TIME : FULL_SERVER_TIME, detail, 'ms', {
        [MEDIAN_TICK]: percentile(times, 0.5),
        [SLOW_TICK]: percentile(times, 0.99),
        'tick to tick': elapsed / ticks,
      }),
      row(isRealPlay ? PLAY_BYTES : FULL_SERVER_BYTES, 'the same run', 'bytes', {
        'per client and second': bytesPerSecond / players,
        'garbage per tick': percentile(growths, 0.5),
        'resident memory': memory,
      }),
    ];
    const waits = { [SLOW_TICK]: percentile(clicks.waits, 0.99) };
    return isRealPlay ? [...rows, row(PLAY_CLICKS, 'from a click within 20 tiles to its route', 'ticks', waits)] : rows;
  } finally {
    await crowd.close();
  }
}
