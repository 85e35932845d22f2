// Builds the kernels, the library, the tools and the site. Each step is skipped if its input has not changed.

import { bundleLibrary, bundleTools } from './bundles.mjs';
import { whenStale } from './freshness.mjs';
import { compileKernel, KERNELS } from './kernels.mjs';
import { buildSite } from './site.mjs';

const COMPILER = ['package-lock.json', 'asconfig.json', 'scripts/kernels.mjs'];
const BUNDLER = ['package-lock.json', 'tsconfig.json', 'scripts/bundles.mjs'];
/**
 * What a kernel imports from another.
 * @type {Record<string, string[]>}
 */
const BORROWED = { aoi: ['assembly/sight'], crowd: ['assembly/path/collision', 'assembly/path/map'] };

for (const kernel of KERNELS) {
  const inputs = [...COMPILER, 'assembly/common', `assembly/${kernel}`, ...(BORROWED[kernel] ?? [])];
  const outputs = [`build/debug/${kernel}.ts`, `build/release/${kernel}.ts`];
  await whenStale({ stampFile: `build/${kernel}.stamp`, inputs, outputs }, async () => {
    console.error(`Compiling the ${kernel} kernel`);
    await compileKernel(kernel, 'debug');
    await compileKernel(kernel, 'release');
  });
}

await whenStale(
  {
    stampFile: 'build/library.stamp',
    inputs: [...BUNDLER, 'scripts/notices.mjs', 'build/release', 'common', 'bindings', 'src'],
    outputs: ['dist'],
  },
  bundleLibrary,
);
await whenStale(
  { stampFile: 'build/tools.stamp', inputs: [...BUNDLER, 'bench', 'examples'], outputs: ['build/tools'] },
  bundleTools,
);
await whenStale(
  {
    stampFile: 'build/site.stamp',
    inputs: ['build/library.stamp', 'build/tools.stamp', 'scripts/site.mjs', 'scripts/page.mjs'],
    outputs: ['build/site'],
  },
  buildSite,
);
