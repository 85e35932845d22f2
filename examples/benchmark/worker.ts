import { SHORT_TIMING } from '../../bench/harness/measure.ts';
import { type CaseResult, type Job, measure } from './measure.ts';

export type Outcome = { result: CaseResult } | { failure: string };

async function attempt(job: Job): Promise<Outcome> {
  try {
    return { result: await measure(job, SHORT_TIMING) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener('message', async ({ data }: MessageEvent<Job>) => postMessage(await attempt(data)));
