import { cpus } from 'node:os';
import { isMainThread, workerData } from 'node:worker_threads';
import { formatRow, formatTargets, LEGEND } from './harness/report.ts';
import type { RowResult } from './harness/results.ts';
import { evaluate, type TargetResult } from './harness/targets.ts';
import { planJob } from './node/jobs.ts';
import { formatJson } from './node/json.ts';
import { serveMemoryRequest } from './node/memory.ts';
import { type Options, type Part, parseOptions, USAGE } from './node/options.ts';
import { loadSettings } from './node/settings.ts';
import { KERNELS } from './suites.ts';

async function run({ parts, only, release, json, quick }: Options): Promise<void> {
  const settings = loadSettings(quick);
  const isChosen = (name: string): boolean => name.toLowerCase().includes(only.toLowerCase());
  const named = KERNELS.filter((kernel) => parts.includes(kernel));
  const kernels = named.length > 0 ? named : KERNELS;
  const jobs = await Promise.all(
    parts.map(async (part) => ({ part, ...(await planJob(part, settings, isChosen, kernels, release)) })),
  );
  const plan = jobs.filter(({ size }) => size > 0);
  if (plan.length === 0) throw new Error(`no row's name contains "${only}"`);

  const print = json ? () => undefined : console.log;
  const setup = {
    node: process.version,
    cpu: cpus()[0]?.model ?? process.arch,
    maps: settings.maps.description,
    quick,
  };
  print(`Node ${setup.node} on ${setup.cpu}, with ${setup.maps}.\n${LEGEND}`);
  if (quick) print('This is a quick run at tiny sizes: its figures mean nothing.');

  const results: Partial<Record<Part, RowResult[]>> = {};
  const targets: (TargetResult & { part: Part })[] = [];
  for (const job of plan) {
    const { part } = job;
    const measured = await job.measure();
    print(`\n== ${part} ==\n\n${measured.map(formatRow).join('\n\n')}`);
    results[part] = measured;
    targets.push(...evaluate(job.targets, measured).map((result) => ({ part, ...result })));
  }
  print(`\n== targets ==\n\n${formatTargets(targets)}`);
  if (json) console.log(formatJson({ ...setup, results, targets }));
}

if (isMainThread) {
  try {
    const options = parseOptions(process.argv.slice(2));
    if (options.help) console.log(USAGE);
    else await run(options);
  } catch (error) {
    console.error(`bench: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
  }
} else {
  serveMemoryRequest(workerData);
}
