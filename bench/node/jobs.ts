// What each part of the benchmark measures, and how.

import type { KernelName } from 'wayfield';
import { BROWSER_ROWS, measureInBrowser } from '../browser/suite.ts';
import { ENGINE_ROWS, ENGINE_TARGETS, measureEngine } from '../engine/suite.ts';
import { withCheckedCase } from '../harness/check.ts';
import { FULL_TIMING, QUICK_TIMING, timeCase } from '../harness/measure.ts';
import type { CaseResult, RowResult, Score } from '../harness/results.ts';
import type { Implementation, Row } from '../harness/row.ts';
import { REPLAYS, timeSeries } from '../harness/series.ts';
import type { Settings, Suite } from '../harness/suite.ts';
import type { Target } from '../harness/targets.ts';
import { measureSmall, SMALL_ROWS } from '../small/suite.ts';
import { SUITES } from '../suites.ts';
import { unitsSuite } from '../units/suite.ts';
import { measureWorld, WORLD_ROW } from '../world/suite.ts';
import { measureMemory } from './memory.ts';
import type { Part } from './options.ts';

export interface Job {
  /** How many rows or runs were chosen. */
  size: number;
  targets: Target[];
  measure(): Promise<RowResult[]>;
}

function scoreByAnswer({ name, role, start }: Implementation): Score {
  const runner = start();
  return { name, role, value: runner.answer(runner.run())[0] };
}

async function measureRow(part: Part, kernel: KernelName, row: Row, quick: boolean): Promise<RowResult> {
  const cases: CaseResult[] = [];
  for (const benchCase of row.cases) {
    const { label } = benchCase;
    console.error(`${part}: ${row.name}, ${label}`);
    if (row.measure === 'memory') {
      const request = { kernel, row: row.name, benchCase: label, quick };
      withCheckedCase(row, benchCase, () => undefined);
      // Once bundled, this file is the program, which measures memory when it is started as a worker.
      cases.push({ label, scores: await measureMemory(new URL(import.meta.url), request) });
    } else if (row.measure) {
      cases.push({ label, scores: benchCase.implementations().map(scoreByAnswer) });
    } else if (row.series) {
      cases.push(...timeSeries(row, benchCase, quick ? 1 : REPLAYS));
    } else {
      cases.push({ label, scores: timeCase(row, benchCase, quick ? QUICK_TIMING : FULL_TIMING) });
    }
  }
  return {
    name: row.name,
    detail: row.detail,
    unit: row.measure === 'memory' ? 'bytes' : (row.measure ?? 'ms'),
    cases,
  };
}

/** `kernel` is the one whose memory the suite's rows measure, if any do. */
function planSuite(
  part: Part,
  suite: Suite,
  kernel: KernelName,
  settings: Settings,
  isChosen: (name: string) => boolean,
): Job {
  const rows = suite.rows(settings).filter(({ name }) => isChosen(name));
  async function measure(): Promise<RowResult[]> {
    await suite.load?.();
    const measured: RowResult[] = [];
    for (const row of rows) measured.push(await measureRow(part, kernel, row, settings.quick));
    return measured;
  }
  return { size: rows.length, targets: suite.targets, measure };
}

/** `kernels` are those whose rows the browser runs, and `release` is the folder of the first release. */
export async function planJob(
  part: Part,
  settings: Settings,
  isChosen: (name: string) => boolean,
  kernels: readonly KernelName[],
  release: string | undefined,
): Promise<Job> {
  const { quick } = settings;
  switch (part) {
    case 'server': {
      // Colyseus takes a while to load.
      const { measureServer, SERVER_TARGETS, serverRuns } = await import('../server/suite.ts');
      const runs = serverRuns(release).filter(({ rows }) => rows.some(isChosen));
      return { size: runs.length, targets: SERVER_TARGETS, measure: () => measureServer(runs, quick) };
    }
    case 'engine':
      return {
        size: ENGINE_ROWS.filter(isChosen).length,
        targets: ENGINE_TARGETS,
        measure: () => measureEngine(quick),
      };
    case 'units':
      return planSuite(part, unitsSuite, 'path', settings, isChosen);
    case 'world':
      return { size: Number(isChosen(WORLD_ROW)), targets: [], measure: async () => measureWorld(quick) };
    case 'small': {
      const rows = SMALL_ROWS.filter(([, name]) => isChosen(name));
      return { size: rows.length, targets: [], measure: async () => rows.map((row) => measureSmall(row, quick)) };
    }
    case 'browser': {
      const rows = BROWSER_ROWS.filter(([kernel, name]) => kernels.includes(kernel) && isChosen(name));
      const targets = kernels.flatMap((kernel) => SUITES[kernel].targets).filter(({ comparison }) => comparison);
      return { size: rows.length, targets, measure: () => measureInBrowser(rows, settings) };
    }
    default:
      return planSuite(part, SUITES[part], part, settings, isChosen);
  }
}
