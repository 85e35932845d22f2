// The import rules. `npm run lint` checks them.

const LIBRARY = '^(common|bindings|src)/';
const ENTRY = '^(bindings|src/(maps|engine|engine/inspector|client|server|server/colyseus))/index\\.ts$';
const CLIENT_SIDE = '^(common/|src/(client/|protocol/|movement/(crossing|exit|obstruction|order|steering|unit)\\.ts$))';
const KERNEL_FREE = '^bindings/(runtime/arrays|path/(route|route-json|types))\\.ts$';
const EMBEDDED_WASM = '^(#wasm|build)/';

/**
 * @param {string} name
 * @param {import('dependency-cruiser').IFromRestriction} from
 * @param {import('dependency-cruiser').IToRestriction} to
 * @returns {import('dependency-cruiser').IRegularForbiddenRuleType}
 */
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/**
 * A folder may import itself, packages, and the given folders.
 * @param {string} folder
 * @param {string[]} others
 */
const layer = (folder, ...others) =>
  forbid(
    `${folder.replace('src/', '')}-imports-one-way`,
    { path: `^${folder}/` },
    {
      path: '^(assembly|common|bindings|src|bench|examples|scripts|soak|test)/',
      pathNot: `^(${[folder, ...others].join('|')})/`,
    },
  );

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    layer('assembly'),
    forbid('a-map-knows-no-profile', { path: '^assembly/path/map/' }, { path: '^assembly/path/(?!map/)' }),
    forbid(
      'a-profile-knows-no-search',
      { path: '^assembly/path/profile/' },
      { path: '^assembly/path/(?!map/|profile/)' },
    ),
    layer('common'),
    layer('bindings', 'common'),
    layer('src/protocol', 'common', 'bindings'),
    layer('src/movement', 'common', 'bindings'),
    layer('src/maps', 'common', 'bindings'),
    layer('src/client', 'common', 'bindings', 'src/movement', 'src/protocol'),
    layer('src/server', 'common', 'bindings', 'src/movement', 'src/protocol'),
    layer('src/engine', 'common', 'bindings', 'src/movement', 'src/maps', 'src/client'),
    layer('examples', 'bindings', 'src', 'bench'),
    forbid(
      'only-types-of-maps-and-client',
      { path: '^src/engine/' },
      { path: '^src/(maps|client)/', pathNot: '^src/maps/shared/', dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'what-the-engine-shares-loads-no-reader',
      { path: '^src/maps/shared/' },
      { path: '^src/maps/(?!shared/)', dependencyTypesNot: ['type-only'] },
    ),
    // The Tiled reader opens a file, and only when it finds itself in Node.
    forbid(
      'only-the-server-knows-node',
      { path: LIBRARY, pathNot: '^src/(server/|maps/tiled/read\\.ts$)' },
      { dependencyTypes: ['core'] },
    ),
    // The client names the type of a PathGrid, and `reachable` would follow that import too. So the rule has two halves.
    forbid(
      'the-client-loads-no-kernel',
      { path: CLIENT_SIDE },
      { path: LIBRARY, pathNot: [CLIENT_SIDE, KERNEL_FREE], dependencyTypesNot: ['type-only'] },
    ),
    {
      name: 'what-the-client-loads-reaches-no-kernel',
      severity: 'error',
      from: { path: KERNEL_FREE },
      to: { path: '^bindings/.*/kernel\\.ts$', reachable: true },
    },
    forbid(
      'only-its-adapter-imports-colyseus',
      { path: LIBRARY, pathNot: '^src/server/colyseus/' },
      { path: 'node_modules/@colyseus/|^src/server/colyseus/' },
    ),
    forbid(
      'one-file-touches-the-loader',
      { pathNot: '^bindings/runtime/compile\\.ts$' },
      { path: '@assemblyscript/loader' },
    ),
    forbid('examples-import-public-entries', { path: '^examples/' }, { path: LIBRARY, pathNot: ENTRY }),
    forbid(
      'examples-import-entries-by-name',
      { path: '^examples/' },
      { path: ENTRY, dependencyTypesNot: ['aliased-tsconfig-paths'] },
    ),
    // Two examples time the benchmark's rivals on its workloads. The demo borrows only its maps and seeded numbers.
    forbid(
      'short-examples-stand-alone',
      { path: '^examples/([^/]+)/', pathNot: '^examples/(world|benchmark|demo|start)/' },
      { path: '^(bench|examples)/', pathNot: '^examples/$1/' },
    ),
    forbid(
      'the-demo-imports-no-rival',
      { path: '^examples/(demo|start)/' },
      { path: '^bench/', pathNot: '^bench/workloads/' },
    ),
    // Imports of types count too.
    forbid('no-circles', {}, { circular: true }),
    forbid('unresolved', {}, { couldNotResolve: true, pathNot: EMBEDDED_WASM }),
  ],
  options: {
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    doNotFollow: { path: ['node_modules', EMBEDDED_WASM] },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
    skipAnalysisNotInRules: true,
  },
};
