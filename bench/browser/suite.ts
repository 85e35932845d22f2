// The kernels' targets of speed once more, in headless Chromium.

import type { KernelName } from 'wayfield';
import type { RowResult } from '../harness/results.ts';
import type { Settings } from '../harness/suite.ts';
import type { Target } from '../harness/targets.ts';
import { KERNELS, SUITES } from '../suites.ts';
import { CHROMIUM, openSite } from './chromium.ts';
import type { PageRequest, SentMap } from './page.ts';

/** The kernels whose rows run on the maps. */
const MAP_KERNELS: KernelName[] = ['path', 'sight'];

const BROWSER_TARGETS: Target[] = KERNELS.flatMap((kernel) => SUITES[kernel].targets).filter(
  ({ comparison }) => comparison,
);

export const BROWSER_ROWS: [KernelName, string][] = KERNELS.flatMap((kernel) => {
  const names = new Set(SUITES[kernel].targets.flatMap(({ comparison }) => comparison?.row ?? []));
  return [...names].map((name): [KernelName, string] => [kernel, name]);
});

/** Without a browser it says so, and measures nothing. */
export async function measureInBrowser(rows: [KernelName, string][], { maps, quick }: Settings): Promise<RowResult[]> {
  if (!CHROMIUM) {
    console.error('browser: skipped, because chromium is not on PATH');
    return [];
  }
  const sent = maps.main.map(({ name, load }): SentMap => {
    const map = load();
    return { ...map, name, costs: [...map.costs] };
  });
  const { browser, url, close } = await openSite('bench/browser/page.ts');
  try {
    const results: RowResult[] = [];
    for (const [kernel, name] of rows) {
      console.error(`browser: ${kernel}, ${name}`);
      const peers = BROWSER_TARGETS.flatMap(({ comparison }) => (comparison?.row === name ? comparison.others : []));
      const request: PageRequest = { kernel, name, peers, maps: MAP_KERNELS.includes(kernel) ? sent : [], quick };
      const page = await browser.newPage();
      await page.goto(url);
      const result = await page.evaluate<RowResult>(`app.measure(${JSON.stringify(request)})`);
      results.push({ ...result, detail: `${result.detail}, in Chromium ${Number.parseInt(browser.version(), 10)}` });
      await page.close();
    }
    return results;
  } finally {
    await close();
  }
}
