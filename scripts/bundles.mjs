// Bundles the published entries into `dist/`, and the programs behind `npm start` and `npm run bench` into `build/tools/`.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build } from 'tsdown';
import { KERNELS } from './kernels.mjs';
import { thirdPartyNotices } from './notices.mjs';

const ENTRIES = {
  index: 'bindings/index.ts',
  maps: 'src/maps/index.ts',
  engine: 'src/engine/index.ts',
  inspector: 'src/engine/inspector/index.ts',
  client: 'src/client/index.ts',
  server: 'src/server/index.ts',
  colyseus: 'src/server/colyseus/index.ts',
};
const TOOLS = {
  bench: 'bench/main.ts',
  'bench-clients': 'bench/server/clients.ts',
  'bench-server': 'bench/server/server.ts',
  start: 'examples/start/main.ts',
};

/** @type {import('tsdown').InlineConfig} */
const COMMON = {
  config: false,
  logLevel: 'warn',
  target: 'es2022',
  fixedExtension: false,
  checks: { pluginTimings: false },
};

/**
 * As it is imported, the loader assigns to `Object.hasOwn`, which throws where the built-ins are frozen.
 * @type {import('tsdown').Rolldown.Plugin}
 */
const DROP_LOADER_POLYFILL = {
  name: 'drop-loader-polyfill',
  transform: {
    filter: { id: /@assemblyscript[\\/]loader/ },
    handler: (code) => code.replace(/^Object\.hasOwn = .*?^};$/ms, ''),
  },
};

/**
 * The loader and pbf each make a TextDecoder as they are imported, and some test environments have none.
 * @type {import('tsdown').Rolldown.Plugin}
 */
const DEFER_TEXT_DECODERS = {
  name: 'defer-text-decoders',
  transform: {
    filter: { id: /node_modules[\\/](@assemblyscript[\\/]loader|pbf)[\\/]index\.js$/ },
    handler(code) {
      const standIn = JSON.stringify(resolve('bindings/runtime/text-decoder.ts'));
      return `import { LazyTextDecoder as TextDecoder } from ${standIn};\n${code}`;
    },
  },
};

/** @type {import('tsdown').InlineConfig} */
const LIBRARY = {
  ...COMMON,
  entry: ENTRIES,
  platform: 'neutral',
  dts: true,
  // pbf is only an ES module, which `require` cannot load before Node 20.19. Of the Tiled reader's three, little is used.
  deps: {
    onlyBundle: ['@assemblyscript/loader', 'pbf', '@rgrove/parse-xml', 'fflate', 'fzstd'],
    neverBundle: [/^node:/],
  },
  // parse-xml has no `exports`, and a neutral platform looks at nothing else.
  inputOptions: { resolve: { mainFields: ['module', 'main'] } },
  plugins: [DROP_LOADER_POLYFILL, DEFER_TEXT_DECODERS],
};

/**
 * In Node, `import` re-exports the CommonJS build, so that a program that uses both has one instance of each kernel.
 * @param {string} entry
 */
function writeNodeEntry(entry) {
  const names = Object.keys(createRequire(import.meta.url)(resolve(`dist/cjs/${entry}.cjs`)));
  const source = `../cjs/${entry}.cjs`;
  writeFileSync(
    `dist/node/${entry}.js`,
    `import entry from '${source}';\n\nexport const { ${names.join(', ')} } = entry;\n`,
  );
}

/**
 * Before Node 20.19, `require` cannot load the copy of Colyseus that `import` does. So in Node this entry is a real ES
 * module, which imports Colyseus as its user does and takes the kernels from the main entry.
 */
async function bundleColyseusForImport() {
  const main = resolve(ENTRIES.index);
  await build({
    ...LIBRARY,
    entry: { colyseus: ENTRIES.colyseus },
    format: 'esm',
    outDir: 'dist/node',
    clean: false,
    dts: false,
    plugins: [
      {
        name: 'share-kernels',
        resolveId: (id, importer) =>
          importer && resolve(importer, '..', id) === main ? { id: './index.js', external: true } : null,
      },
    ],
  });
}

/**
 * @param {string} file
 * @param {(text: string) => string} edit
 */
function rewrite(file, edit) {
  writeFileSync(file, edit(readFileSync(file, 'utf8')));
}

function mendTypings() {
  // The engine's typings name canvases, so they bring the DOM's along for a project that runs it headless.
  for (const file of ['engine', 'inspector'].flatMap((entry) => [`esm/${entry}.d.ts`, `cjs/${entry}.d.cts`])) {
    rewrite(`dist/${file}`, (text) => `/// <reference lib="dom" />\n${text}`);
  }
  // Colyseus's typings are ES modules, which CommonJS typings may import only in this form.
  rewrite('dist/cjs/colyseus.d.cts', (text) =>
    text.replace(/^import (\{.*\} from "@colyseus\/core");/m, 'import type $1 with { "resolution-mode": "import" };'),
  );
}

export async function bundleLibrary() {
  rmSync('dist', { recursive: true, force: true });
  // One file per module lets a bundler leave out the kernels that a program does not import.
  await build({
    ...LIBRARY,
    format: 'esm',
    outDir: 'dist/esm',
    unbundle: true,
    outputOptions: { entryFileNames: vendorOutsideNodeModules },
  });
  // Merging the typings buries this line, and unless it comes first, a project on es2022 lacks `Symbol.dispose`.
  const banner = { dts: '/// <reference lib="esnext.disposable" />' };
  await build({ ...LIBRARY, format: 'cjs', outDir: 'dist/cjs', banner });
  mendTypings();
  mkdirSync('dist/node');
  for (const entry of Object.keys(ENTRIES)) {
    if (entry === 'colyseus') await bundleColyseusForImport();
    else writeNodeEntry(entry);
    writeFileSync(`dist/node/${entry}.d.ts`, `export * from '../cjs/${entry}.cjs';\n`);
  }
  mkdirSync('dist/wasm');
  for (const kernel of KERNELS) copyFileSync(`build/release/${kernel}.wasm`, `dist/wasm/${kernel}.wasm`);
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices());
}

/**
 * Package managers drop a folder named node_modules from a package.
 * @param {{ name: string }} chunk
 */
function vendorOutsideNodeModules({ name }) {
  return `${name.replace(/^.*node_modules\//, 'vendor/')}.js`;
}

export async function bundleTools() {
  await build({
    ...COMMON,
    entry: TOOLS,
    platform: 'node',
    outDir: 'build/tools',
    dts: false,
    tsconfig: false,
    deps: { neverBundle: [/^[^./]/] },
  });
}
