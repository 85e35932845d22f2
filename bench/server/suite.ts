// The server's benchmarks. They need sockets and a second process, so unlike the kernels' they run only in Node.

import { type CaseResult, type RowResult, scoreOf } from '../harness/results.ts';
import { atMost, ourScores, speedUp, type Target } from '../harness/targets.ts';
import { ClientProcess } from './client-process.ts';
import { TICK_RATE } from './crowd.ts';
import { measureFullServer } from './full-server.ts';
import {
  DIRECT,
  FIRST_RELEASE,
  FULL_SERVER_BYTES,
  FULL_SERVER_TIME,
  MEDIAN_TICK,
  PLAY_BYTES,
  PLAY_CLICKS,
  PLAY_TIME,
  REPLICATION_BYTES,
  REPLICATION_TIME,
  SIDE_BY_SIDE_TIME,
  SLOW_TICK,
  STATE_VIEW,
} from './names.ts';
import { measureReplication } from './replication.ts';
import { measureSideBySide } from './side-by-side.ts';
import { REAL_PLAY, STROLL } from './workloads.ts';

/** It gives several rows. */
export interface ServerRun {
  rows: string[];
  measure(quick: boolean): Promise<RowResult[]>;
}

function withClients(measure: (clients: ClientProcess, quick: boolean) => Promise<RowResult[]>): ServerRun['measure'] {
  return (quick) => {
    const clients = new ClientProcess();
    return measure(clients, quick).finally(() => clients.stop());
  };
}

/** `release` is the folder of the first release, built. */
export function serverRuns(release: string | undefined): ServerRun[] {
  const runs: ServerRun[] = [
    {
      rows: [FULL_SERVER_TIME, FULL_SERVER_BYTES],
      measure: withClients((clients, quick) => measureFullServer(clients, quick, STROLL)),
    },
    {
      rows: [PLAY_TIME, PLAY_BYTES, PLAY_CLICKS],
      measure: withClients((clients, quick) => measureFullServer(clients, quick, REAL_PLAY)),
    },
    { rows: [REPLICATION_TIME, REPLICATION_BYTES], measure: withClients(measureReplication) },
  ];
  if (release) runs.push({ rows: [SIDE_BY_SIDE_TIME], measure: (quick) => measureSideBySide(release, quick) });
  return runs;
}

function inIntervals(cases: readonly CaseResult[]): number[] {
  return ourScores(cases).map((time) => (time * TICK_RATE) / 1000);
}

function slowTickTarget(row: string): Target {
  return atMost(`${row}: 99th percentile tick, against the median`, 2, '×', (casesOf) => {
    const [median, slow] = ourScores(casesOf(row).filter(({ label }) => label === MEDIAN_TICK || label === SLOW_TICK));
    return [slow / median];
  });
}

function directTarget(row: string): Target {
  return {
    ...speedUp(`${row} with direct moves`, 3, STATE_VIEW),
    figures: (casesOf) => casesOf(row).map((benchCase) => scoreOf(benchCase, STATE_VIEW) / scoreOf(benchCase, DIRECT)),
  };
}

export const SERVER_TARGETS: Target[] = [
  speedUp(REPLICATION_TIME, 3, STATE_VIEW),
  directTarget(REPLICATION_TIME),
  speedUp(REPLICATION_BYTES, 5, STATE_VIEW),
  directTarget(REPLICATION_BYTES),
  atMost("full server's 99th percentile tick, against the interval", 1, '×', (casesOf) =>
    inIntervals(casesOf(FULL_SERVER_TIME).filter(({ label }) => label === SLOW_TICK)),
  ),
  // The clock is read a moment after the last tick is due, hence the hundredth.
  atMost("full server's time from tick to tick, against its schedule", 1.01, '×', (casesOf) =>
    inIntervals(casesOf(FULL_SERVER_TIME).slice(-1)),
  ),
  speedUp(SIDE_BY_SIDE_TIME, 1.5, FIRST_RELEASE),
  slowTickTarget(FULL_SERVER_TIME),
  slowTickTarget(PLAY_TIME),
  atMost("real play's median tick, against the interval", 1, '×', (casesOf) =>
    inIntervals(casesOf(PLAY_TIME).filter(({ label }) => label === MEDIAN_TICK)),
  ),
  atMost('from a nearby click to its route, 99th percentile', 2, ' ticks', (casesOf) =>
    ourScores(casesOf(PLAY_CLICKS)),
  ),
];

export async function measureServer(runs: readonly ServerRun[], quick: boolean): Promise<RowResult[]> {
  const results: RowResult[] = [];
  for (const { rows, measure } of runs) {
    console.error(`server: ${rows.join(', ')}`);
    results.push(...(await measure(quick)));
  }
  return results;
}
