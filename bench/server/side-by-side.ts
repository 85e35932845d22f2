// The full server beside that of the first release. The speed of a shared machine drifts by more than two builds differ, so
// they take short turns. Each has a process to itself, as a real server has, and another for its clients.

import type { CaseResult, RowResult } from '../harness/results.ts';
import { OURS } from '../harness/row.ts';
import { Child } from './child.ts';
import { TICK_RATE } from './crowd.ts';
import { percentile, sizeOfServer } from './full-server.ts';
import { loadLibrary } from './library.ts';
import { FIRST_RELEASE, SIDE_BY_SIDE_TIME } from './names.ts';
import type { ServerRequest } from './requests.ts';

/** Processes of one build differ too, by where their memory happens to lie, so each round starts new ones. */
const ROUNDS = 5;
const TICKS_PER_TURN = TICK_RATE / 2;

type ServerProcess = Child<ServerRequest, number[]>;

/** Returns the times of each server's ticks. */
async function takeTurns(servers: ServerProcess[], ticks: number): Promise<number[][]> {
  const times = servers.map((): number[] => []);
  for (let done = 0; done < ticks; done += TICKS_PER_TURN) {
    const request = { type: 'run', ticks: Math.min(TICKS_PER_TURN, ticks - done) } as const;
    for (const [index, server] of servers.entries()) times[index].push(...(await server.ask(request)));
  }
  return times;
}

async function measureRound(folder: string, quick: boolean): Promise<CaseResult['scores']> {
  const { warmUp, ticks } = sizeOfServer(quick);
  const servers = [[folder], []].map((args): ServerProcess => new Child('bench-server', args));
  try {
    for (const server of servers) await server.ask({ type: 'start', quick });
    await takeTurns(servers, warmUp);
    const [theirs, ours] = await takeTurns(servers, ticks);
    for (const server of servers) await server.ask({ type: 'check' });
    return [
      { name: FIRST_RELEASE, role: 'peer', value: percentile(theirs, 0.5) },
      { name: OURS, role: 'ours', value: percentile(ours, 0.5) },
    ];
  } finally {
    for (const server of servers) server.stop();
  }
}

export async function measureSideBySide(folder: string, quick: boolean): Promise<RowResult[]> {
  // A wrong folder is better reported here than by a child.
  loadLibrary(folder);
  const cases: CaseResult[] = [];
  for (let round = 1; round <= (quick ? 1 : ROUNDS); round++) {
    cases.push({ label: `round ${round}`, scores: await measureRound(folder, quick) });
  }
  return [{ name: SIDE_BY_SIDE_TIME, detail: 'in turns of half a second', unit: 'ms', cases }];
}
