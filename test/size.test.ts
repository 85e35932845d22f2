import { gzipSync } from 'node:zlib';
import { Rolldown } from 'tsdown';
import { expect, it } from 'vitest';
import { kernelsIn } from './support/kernels-in.ts';

async function bundle(source: string) {
  const { output } = await Rolldown.build({
    input: 'entry',
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === 'entry' ? id : null),
        load: (id) => (id === 'entry' ? source : null),
      },
    ],
    // The client loads it only in a Node without a WebSocket of its own.
    external: ['ws'],
    tsconfig: false,
    platform: 'browser',
    write: false,
    output: { minify: true },
  });
  return output;
}

it.each([
  ["export { Quadtree } from 'wayfield'", 22_000, ['quadtree']],
  ["export { AoiGrid } from 'wayfield'", 35_000, ['aoi']],
  ["export { sortBoxes } from 'wayfield'", 14_000, ['depth']],
  ["export { PathGrid } from 'wayfield'", 80_000, ['path']],
  ["export { Crowd } from 'wayfield'", 30_000, ['crowd']],
  ["export { FogOfWar, SightGrid } from 'wayfield'", 14_000, ['sight']],
  ["export { WorldClient } from 'wayfield/client'", 22_000, []],
  ["export { Game, Scene, sprite } from 'wayfield/engine'", 60_000, ['quadtree', 'depth']],
])('%s is at most %i bytes, minified and gzipped with its kernels', async (source, limit, kernels) => {
  const output = await bundle(source);
  const [{ code, moduleIds, imports }] = output;
  expect([output.length, imports]).toEqual([1, []]);
  expect(kernelsIn(code)).toEqual(kernels);
  expect(moduleIds.filter((id) => /dist.esm.*(maps.tiled|inspector|parse-xml|fzstd)/.test(id))).toEqual([]);
  expect(gzipSync(code).length).toBeLessThanOrEqual(limit);
});

it('bundles no path kernel for walkers, which may have no grid', async () => {
  const [{ code }] = await bundle("export { Game, HexWalker, Scene, Walker } from 'wayfield/engine'");
  expect(kernelsIn(code)).toEqual(['quadtree', 'depth']);
});

it('bundles actions, the held pointer and camera bounds only for a game that imports them', async () => {
  const marks = ['new Actions', 'getGamepads', 'holdToMove', 'cameraBounds'];
  const marksIn = async (names: string) => {
    const [{ code }] = await bundle(`export { ${names} } from 'wayfield/engine'`);
    return marks.filter((mark) => code.includes(mark));
  };
  expect(await marksIn('Game, Scene, sprite, Walker, clickToMove, cameraControls')).toEqual([]);
  expect(await marksIn('Actions, holdToMove, cameraBounds')).toEqual(marks);
});

it('bundles each of the effects, sounds and fog only for a game that imports it', async () => {
  const files = { playOnce: 'play-once', tween: 'tween', tint: 'tinter', fogLayer: 'looks.fog', Mixer: 'audio.mixer' };
  for (const wanted of ['animation', ...Object.keys(files)]) {
    const [{ code, modules }] = await bundle(`export { Assets, Game, Scene, ${wanted} } from 'wayfield/engine'`);
    const kept = Object.keys(modules).filter((id) => modules[id].renderedLength > 0);
    const found = Object.keys(files).filter((name) => kept.some((id) => new RegExp(`${files[name]}\\.js$`).test(id)));
    expect(found).toEqual(wanted in files ? [wanted] : []);
    expect(kernelsIn(code)).toEqual(['quadtree', 'depth']);
  }
});
