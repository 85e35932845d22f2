// Generates the API reference from the TSDoc into `build/reference/`. It takes a while, so only `start.mjs` asks for it.

import { resolve } from 'node:path';
import { whenStale } from './freshness.mjs';

const FOLDER = 'build/reference';

const ENTRIES = [
  ['wayfield', 'bindings/index.ts', 'The kernels: quadtree, paths, depth sort, area of interest, sight and crowds.'],
  ['wayfield/client', 'src/client/index.ts', "A player's connection to a world, in a browser or in Node."],
  ['wayfield/engine', 'src/engine/index.ts', 'A canvas engine: the loop, scenes, drawing, input, assets and UI.'],
  ['wayfield/engine/inspector', 'src/engine/inspector/index.ts', "A game's nodes, timings and debug overlays."],
  ['wayfield/maps', 'src/maps/index.ts', 'Readers of Tiled and Moving AI maps.'],
  ['wayfield/server', 'src/server/index.ts', 'Worlds, zones, TCP and WebSocket transports, and the zinx drop-in.'],
  ['wayfield/server/colyseus', 'src/server/colyseus/index.ts', 'Area of interest and zones for Colyseus rooms.'],
];

async function generate() {
  console.error('Generating the API reference');
  // Loading TypeDoc loads the compiler, which a start with a fresh reference need not wait for.
  const { Application, Comment, Converter, ReflectionKind } = await import('typedoc');
  const app = await Application.bootstrap({
    name: 'wayfield',
    entryPoints: ENTRIES.map(([, file]) => file),
    tsconfig: 'tsconfig.json',
    readme: 'none',
    navigationLinks: { Demo: '/', Examples: '/examples/' },
    disableSources: true,
    excludeProtected: true,
    // Such as all that an error inherits from `Error`.
    excludeExternals: true,
    // That is the job of `npm run typecheck`, and would double the time.
    skipErrorChecking: true,
    logLevel: 'Warn',
  });
  // TypeDoc names a module after its file. A user knows it by the name that they import.
  app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
    if (!reflection.kindOf(ReflectionKind.Module)) return;
    const source = context.getSymbolFromReflection(reflection)?.declarations?.[0].getSourceFile().fileName;
    const entry = ENTRIES.find(([, file]) => source && resolve(file) === resolve(source));
    if (!entry) return;
    const [name, , text] = entry;
    reflection.name = name;
    reflection.comment = new Comment([{ kind: 'text', text }]);
  });
  // The engine exports each of these as a class and as its interface. Signatures name the interface, so link it to the class.
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const name of ['Camera', 'Scene', 'SceneNode']) {
      const [target, source] = [name, `${name}Interface`].map((each) =>
        project.getChildByName(['wayfield/engine', each]),
      );
      const symbol = source && project.getSymbolIdFromReflection(source);
      if (!symbol || !target?.isDeclaration()) throw new Error(`The reference lacks ${name}`);
      project.removeReflection(source);
      project.registerSymbolId(target, symbol);
    }
  });
  const project = await app.convert();
  if (project) await app.generateDocs(project, FOLDER);
  if (!project || app.logger.hasErrors()) throw new Error('TypeDoc could not generate the API reference');
}

await whenStale(
  {
    stampFile: 'build/reference.stamp',
    inputs: ['package-lock.json', 'tsconfig.json', 'scripts/reference.mjs', 'common', 'bindings', 'src'],
    outputs: [`${FOLDER}/index.html`],
  },
  generate,
);
