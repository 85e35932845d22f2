import { describe, expect, onTestFinished, test } from 'vitest';
import { launch } from '../../bench/browser/chromium.ts';
import { QUICK_TIMING } from '../../bench/harness/measure.ts';
import { SIZES, TOPICS } from '../../examples/benchmark/catalogue.ts';
import { measure } from '../../examples/benchmark/measure.ts';
import { verdictOf } from '../../examples/benchmark/verdict.ts';
import { startDemo } from '../../scripts/demo-process.mjs';
import { SKIP_BROWSER, watchErrors } from '../support/browser.ts';

describe('the workloads on offer', () => {
  const jobs = TOPICS.flatMap(({ kernel, workloads }) =>
    workloads.map((workload) => ({ kernel, workload, size: SIZES[0] })),
  );

  test.each(jobs)('$kernel: $workload.row times its peer, tuned JS and WASM', async (job) => {
    const { peer, rival, ours } = await measure(job, QUICK_TIMING);
    expect([peer?.name, rival.name, ours.name]).toEqual([
      job.workload.peer,
      expect.stringMatching(/^tuned JS/),
      'wayfield',
    ]);
  });

  test('a peer is left out beyond its limit', async () => {
    const [job] = jobs;
    const workload = { ...job.workload, peerLimit: job.size.items - 1 };
    expect((await measure({ ...job, workload }, QUICK_TIMING)).peer).toBeUndefined();
  });
});

test.each([
  [9, 6, 2, 'WASM wins: 3.0× as fast as tuned JS.'],
  [9, 2, 5, 'JS wins: tuned JS is 2.5× as fast as WASM.'],
  [1, 6, 2, 'JS wins: Array.sort is 2.0× as fast as WASM.'],
  [9, 2.2, 2, 'Too close to call between WASM and tuned JS.'],
])('times of %d, %d and %d read "%s"', (peer, rival, ours, sentence) => {
  const verdict = verdictOf({
    peer: { name: 'Array.sort', role: 'peer', value: peer },
    rival: { name: 'tuned JS, lists', role: 'rival', value: rival },
    ours: { name: 'wayfield', role: 'ours', value: ours },
  });
  expect(verdict.sentence).toBe(sentence);
});

test.skipIf(SKIP_BROWSER)('the page stops, runs again, and draws three bars for each kernel', async () => {
  const server = await startDemo('--port', '0', '--npcs', '0');
  onTestFinished(async () => void (await server.stop()));
  const browser = await launch();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  const errors: string[] = [];
  watchErrors(page, errors);
  const status = page.getByRole('status');

  await page.goto(`${server.url}examples/benchmark/?size=${SIZES[0].items}`);
  await status.filter({ hasText: /Done|Failed/ }).waitFor();
  expect(await status.textContent()).toMatch(/^Done/);

  // Both clicks fall in one task, so that no case can finish between them.
  await page.getByRole('button', { name: 'Run again' }).evaluate((button: HTMLElement) => {
    button.click();
    button.click();
  });
  expect(await status.textContent()).toBe(`Stopped after 0 of ${TOPICS.length} cases.`);
  await page.getByRole('button', { name: 'Run again' }).click();
  await status.filter({ hasText: /Done|Failed/ }).waitFor();

  for (const { title } of TOPICS) {
    const chart = page.getByRole('region', { name: title });
    expect(await chart.locator('.bar:visible').count(), title).toBe(3);
    expect(await chart.locator('.time').allTextContents()).toEqual(
      Array(3).fill(expect.stringMatching(/^[\d.,]+ [nµm]s$/)),
    );
  }

  await page.locator('select:has(option + option)').first().selectOption({ index: 1 });
  await page.getByRole('link', { name: 'Examples' }).click();
  await page.goBack();
  await status.filter({ hasText: /Done|Failed/ }).waitFor();
  expect(await page.locator('.bar:visible').count(), 'after Back').toBe(3 * TOPICS.length);
  for (const { title, workloads } of TOPICS) {
    const chart = page.getByRole('region', { name: title });
    const chosen = await chart.locator('select').inputValue();
    expect(await chart.locator('.detail').textContent()).toBe(workloads.find((each) => each.title === chosen).detail);
  }
  expect(errors).toEqual([]);
});
