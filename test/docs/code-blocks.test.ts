import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SKIP_BROWSER } from '../support/browser.ts';
import { blocksOfMarkdown, blocksOfSource, isScript } from './blocks.ts';
import { runFaults } from './check.ts';
import { typeFaults } from './type-check.ts';

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file));
const read = (files, ending, blocksOf) =>
  files.filter((file) => file.endsWith(ending)).map((file) => ({ file, blocks: blocksOf(readFileSync(file, 'utf8')) }));

const pages = [
  ...read([...readdirSync('.'), ...['docs', 'examples'].flatMap(filesIn)], '.md', blocksOfMarkdown),
  ...read(['common', 'bindings', 'src'].flatMap(filesIn), '.ts', blocksOfSource),
].filter(({ blocks }) => blocks.length > 0);

let typed: ReturnType<typeof typeFaults>;

for (const { file, blocks } of pages) {
  describe(file, () => {
    if (blocks.some(isScript)) {
      it('passes the type check', () => {
        typed ??= typeFaults(pages.flatMap((page) => page.blocks));
        expect(blocks.filter(isScript).flatMap((block) => typed.get(block))).toEqual([]);
      });
    }

    for (const block of blocks.filter(({ whyNotRun }) => !whyNotRun)) {
      it.skipIf(block.inBrowser && SKIP_BROWSER)(`line ${block.line} does what it says`, async () => {
        expect(await runFaults(block)).toEqual([]);
      });
    }
  });
}
