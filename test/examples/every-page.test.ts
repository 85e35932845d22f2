import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { launch } from '../../bench/browser/chromium.ts';
import { startDemo } from '../../scripts/demo-process.mjs';
import { finishPage } from '../../scripts/page.mjs';
import { SKIP_BROWSER } from '../support/browser.ts';

const UPRIGHT = { width: 360, height: 640 };
const SIDEWAYS = { width: 640, height: 360 };
const INDEX = 'examples/';
const PAGES = readdirSync('build/site', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('index.html'))
  .map((file) => (dirname(file) === '.' ? '' : `${dirname(file).replaceAll('\\', '/')}/`));

it('gives a new page a way back, unless it has one', () => {
  const start = (body: string) =>
    finishPage(`<meta charset="utf-8"><body>${body}`, '/examples/new/').split('<body>')[1];
  expect(start('Hi')).toBe('<a href="/examples/">← Examples</a>Hi');
  expect(start('<a href="../">Back</a>')).toBe('<a href="../">Back</a>');
  expect(() => finishPage('<p>Hi', '/examples/new/')).toThrow('/examples/new/ needs a <meta charset> and a <body>');
});

/** What is too small for a finger or an eye, or wider than the screen. */
function findFaults(width: number): string[] {
  const faults = document.documentElement.scrollWidth > width ? ['the page scrolls sideways'] : [];
  for (const details of document.querySelectorAll('details')) details.open = true;
  for (const element of document.body.querySelectorAll('*')) {
    if (!element.checkVisibility()) continue;
    const box = element.getBoundingClientRect();
    const isTarget = element.matches('a, button, label, select, summary, input:not(label input)');
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    const fontSize = Number.parseFloat(getComputedStyle(element).fontSize);
    if (isTarget && Math.min(box.width, box.height) < 43.9) faults.push(`small target: ${element.outerHTML}`);
    if (hasText && fontSize < 12) faults.push(`small text: ${element.outerHTML}`);
  }
  return faults;
}

describe.skipIf(SKIP_BROWSER)('on a phone', () => {
  let server: Awaited<ReturnType<typeof startDemo>>;
  let browser: Browser;

  async function newPhone(): Promise<Page> {
    const page = await browser.newPage({ viewport: UPRIGHT, hasTouch: true, isMobile: true });
    page.setDefaultTimeout(60_000);
    onTestFinished(() => page.close());
    // Layout needs no frames and no benchmarks, which are slow without a GPU.
    await page.addInitScript(() => {
      globalThis.requestAnimationFrame = () => 0;
      Worker.prototype.postMessage = () => {};
    });
    return page;
  }

  beforeAll(async () => {
    [server, browser] = await Promise.all([startDemo('--port', '0', '--npcs', '0'), launch()]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  it.each(PAGES)('/%s is usable both ways up, links back, and says when its script fails', async (path) => {
    const page = await newPhone();
    await page.goto(server.url + path);
    await page.locator('#loading').waitFor({ state: 'hidden' });
    for (const viewport of [UPRIGHT, SIDEWAYS]) {
      await page.setViewportSize(viewport);
      expect(await page.evaluate(findFaults, viewport.width)).toEqual([]);
      if (path.includes('playground')) expect((await page.locator('canvas').boundingBox()).height).toBeGreaterThan(350);
    }
    if (path === INDEX) return;
    const links = await page.$$eval('a', (all) => all.filter((a) => a.checkVisibility()).map((a) => a.pathname));
    expect(links).toContain(`/${INDEX}`);
    expect(await page.locator('#page-failure').isVisible()).toBe(false);

    await page.route('**/main.js', (route) => route.abort());
    await page.reload();
    expect(await page.getByRole('alert').innerText()).toContain("This page's script failed to load.");
  });

  it('a script that throws as it starts says why', async () => {
    const page = await newPhone();
    await page.route('**/main.js', (route) =>
      route.fulfill({ contentType: 'text/javascript', body: 'throw new Error("<no WASM>")' }),
    );
    await page.goto(`${server.url}examples/playground/`);
    expect(await page.getByRole('alert').innerText()).toContain('<no WASM>');
  });
});
