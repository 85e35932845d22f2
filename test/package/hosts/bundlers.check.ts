import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { SKIP_BROWSER } from '../../support/browser.ts';
import { pageCases, useChromium } from '../page-cases.ts';
import { useProject } from '../project.ts';
import { tool } from './tools.ts';

const WARNING = /WARNING|\bwarn\b|Warning|\(!\)|externalized/;
/** webpack gives this advice on a script past 244 KiB, and Vite past 500 kB. One that holds every kernel is past both. */
const SIZE_ADVICE =
  /WARN_WEBPACK_(\w+_OVER_SIZE_LIMIT|RUNTIME_IN_LARGE_CHUNK)|chunks are larger than|chunkSizeWarningLimit/;

const project = useProject();

// None has a configuration file. Each writes to dist/, and `script` is for those that write no page.
describe.each([
  { name: 'vite', args: ['build'] },
  { name: 'webpack', args: ['--mode=production'], script: '/main.js' },
  {
    name: 'esbuild',
    args: ['src/index.js', 'src/worker.js', '--bundle', '--minify', '--format=esm', '--outdir=dist'],
    script: '/index.js',
  },
])('a default project of $name', ({ name, args, script }) => {
  let log: string;
  beforeAll(() => {
    rmSync(project.path('dist'), { recursive: true, force: true });
    const { stdout, stderr } = project.run(tool(name), ...args);
    log = stdout + stderr;
    const page = readFileSync(project.path('index.html'), 'utf8');
    if (script) writeFileSync(project.path('dist/index.html'), page.replace('/src/index.js', script));
  });

  it('builds every browser entry for production with no warning but of its size', () => {
    expect(log.split('\n').filter((line) => WARNING.test(line) && !SIZE_ADVICE.test(line))).toEqual([]);
  });

  describe.skipIf(SKIP_BROWSER)('in Chromium', () => {
    const open = useChromium();
    pageCases(project, () => open(project.path('dist')));
  });
});

// The path kernel alone is past webpack's advice, so `PathGrid` is covered only above.
it.each(['Quadtree, AoiGrid, sortBoxes', 'Crowd, SightGrid, FogOfWar'])(
  'webpack builds %s with no warning at all',
  (names) => {
    writeFileSync(project.path('src/some.js'), `import { ${names} } from 'wayfield';\nconsole.log(${names});\n`);
    expect(project.run(tool('webpack'), '--mode=production', './src/some.js').stdout).toContain(
      'compiled successfully',
    );
  },
);
