import { expect, it } from 'vitest';
import { MATCH_HASH } from '../bindings/path/lockstep.ts';
import { SKIP_BROWSER, startBrowser } from '../support/browser.ts';

it.skipIf(SKIP_BROWSER)('Chromium finds the same paths and routes as Node, to the last bit', async () => {
  const browser = await startBrowser('test/bindings/path/lockstep.ts');
  try {
    const page = await browser.open();
    expect(await page.evaluate('app.playMatch()')).toBe(MATCH_HASH);
    expect(browser.takeErrors()).toEqual([]);
  } finally {
    await browser.close();
  }
});
