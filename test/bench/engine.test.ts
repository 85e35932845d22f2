import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { SKIP_BROWSER } from '../support/browser.ts';

function statuses(env = process.env): string[] {
  const command = ['build/tools/bench.js', 'engine', '--quick', '--json'];
  const output = execFileSync(process.execPath, command, { env, stdio: 'pipe', timeout: 100_000 });
  return JSON.parse(output.toString()).targets.map(({ status }) => status.replace(/met|missed/, 'run'));
}

it.skipIf(SKIP_BROWSER)(
  "the engine's benchmark runs to the end, with implementations that draw the same pixels",
  () => {
    expect(statuses()).toEqual(['run', 'run']);
  },
);

it("the engine's benchmark is skipped without a browser", () => {
  expect(statuses({ PATH: '' })).toEqual(['not run', 'not run']);
});
