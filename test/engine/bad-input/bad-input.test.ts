import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { SKIP_BROWSER, startBrowser, type TestBrowser } from '../../support/browser.ts';

describe.skipIf(SKIP_BROWSER)('bad input to the engine', () => {
  let browser: TestBrowser;
  let page: Page;
  beforeAll(async () => {
    browser = await startBrowser('test/engine/bad-input/mutate.ts');
    page = await browser.open();
  });
  afterAll(() => browser?.close());

  it('is tried on every export, method and setter', async () => {
    expect(await page.evaluate('app.findUnlisted()')).toEqual([]);
  });

  it('is rejected by name, and changes nothing', async () => {
    const { faults, count } = await page.evaluate('app.findFaults()');
    expect(faults).toEqual([]);
    expect(count).toBeGreaterThan(3000);
    expect(browser.takeErrors()).toEqual([]);
  });
});
