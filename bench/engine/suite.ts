// The engine's benchmark. It runs in headless Chromium, which paints without a GPU.

import { CHROMIUM, openSite } from '../browser/chromium.ts';
import type { RowResult } from '../harness/results.ts';
import { atMost, ourScores, type Target } from '../harness/targets.ts';
import type { Plan, Times } from './page.ts';

const WHOLE = 'frame';
const SCRIPT = 'frame before painting';
const FULL_PLAN: Plan = { counts: [10_000, 100_000], rounds: 21, framesPerSample: 10 };
const QUICK_PLAN: Plan = { counts: [2000, 4000], rounds: 1, framesPerSample: 2 };

/** One run gives both. */
export const ENGINE_ROWS = [WHOLE, SCRIPT];

export const ENGINE_TARGETS: Target[] = ENGINE_ROWS.map((row) =>
  atMost(`${row} with 100,000 nodes, against 10,000`, 1.5, '×', (casesOf) => {
    const [small, large] = ourScores(casesOf(row));
    return [large / small];
  }),
);

/** Without a browser it says so, and measures nothing. */
export async function measureEngine(quick: boolean): Promise<RowResult[]> {
  if (!CHROMIUM) {
    console.error('engine: skipped, because chromium is not on PATH');
    return [];
  }
  console.error(`engine: ${ENGINE_ROWS.join(', ')}`);
  const { browser, url, close } = await openSite('bench/engine/page.ts');
  try {
    const page = await browser.newPage();
    await page.goto(url);
    const times = await page.evaluate<Times>(`app.measure(${JSON.stringify(quick ? QUICK_PLAN : FULL_PLAN)})`);
    const detail = `1,000 sprites on screen, painted in software by Chromium ${browser.version()}`;
    return [
      { name: WHOLE, detail, unit: 'ms', cases: times.whole },
      { name: SCRIPT, detail: 'culling, ordering and the calls to the canvas', unit: 'ms', cases: times.script },
    ];
  } finally {
    await close();
  }
}
