import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';

it('the server benchmarks run to the end, with clients that see what the server does', () => {
  const output = execFileSync(process.execPath, ['build/tools/bench.js', 'server', '--quick', '--json'], {
    stdio: 'pipe',
    timeout: 100_000,
  });
  const { results, targets } = JSON.parse(output.toString());
  expect(results.server.length).toBe(7);
  expect(targets.filter(({ status }) => status === 'not run')).toEqual([]);
});
