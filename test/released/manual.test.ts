// `manual/` holds the code samples of the manual of 0.1.0, as they were. Never edit them: they stand for users' programs.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { blocksOfMarkdown, isScript } from '../docs/blocks.ts';
import { runFaults } from '../docs/check.ts';
import { typeFaults } from '../docs/type-check.ts';
import { SKIP_BROWSER } from '../support/browser.ts';

const FOLDER = 'test/released/manual';
/** `memoryUsage` lists every kernel, so it has gained a key for each new one. */
const withNewKernels = (text: string) => text.replace('depth: 0, aoi: 0 }', 'depth: 0, aoi: 0, sight: 0, crowd: 0 }');
const pages = readdirSync(FOLDER).map((file) => ({
  file,
  blocks: blocksOfMarkdown(withNewKernels(readFileSync(join(FOLDER, file), 'utf8'))),
}));

it('still passes the type check', () => {
  const faults = typeFaults(pages.flatMap(({ blocks }) => blocks));
  const ofPage = ({ file, blocks }) =>
    blocks.filter(isScript).flatMap((block) => faults.get(block).map((fault) => `${file}, ${fault}`));
  // A deprecated name still compiles. Only today's manual must avoid them.
  expect(pages.flatMap(ofPage).filter((fault) => !fault.endsWith(' is deprecated'))).toEqual([]);
});

for (const { file, blocks } of pages.filter((page) => page.blocks.some(({ whyNotRun }) => !whyNotRun))) {
  describe(file, () => {
    for (const block of blocks.filter(({ whyNotRun }) => !whyNotRun)) {
      it.skipIf(block.inBrowser && SKIP_BROWSER)(`line ${block.line} still does what it says`, async () => {
        expect(await runFaults(block)).toEqual([]);
      });
    }
  });
}
