import { execFileSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { expect, it } from 'vitest';

it('the server benchmarks run to the end, with clients that see what the server does', () => {
  // This checkout stands in for the first release.
  const output = execFileSync(
    process.execPath,
    ['build/tools/bench.js', 'server', '--release', '.', '--quick', '--json'],
    {
      stdio: 'pipe',
      timeout: 100_000,
    },
  );
  const { results, targets } = JSON.parse(output.toString());
  expect(results.server.length).toBe(8);
  expect(targets.filter(({ status }) => status === 'not run')).toEqual([]);
});

it('a folder with no build in it is named', () => {
  const command = ['build/tools/bench.js', 'server', '--only', 'side by side', '--release', tmpdir(), '--quick'];
  expect(() => execFileSync(process.execPath, command, { stdio: 'pipe' })).toThrow(
    `${tmpdir()} holds no build of wayfield`,
  );
});
