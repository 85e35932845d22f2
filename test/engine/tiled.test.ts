import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  Assets,
  circle,
  clickToMove,
  Game,
  rectangle,
  type Scene,
  sceneFromTiled,
  type TileLayer,
  Walker,
} from 'wayfield/engine';
import { loadTiledMap, pathGridFromTiled } from 'wayfield/maps';
import { csvLayer, FLIP_X, loadFolder, loadTmx, sheet, tmx } from '../maps/tiled-fixtures.ts';
import { DATA, readData } from '../support/data.ts';

const EVERYWHERE = { minX: -1e6, minY: -1e6, maxX: 1e6, maxY: 1e6 };
const FULL = [1, 1, 1, 1, 1, 1];

/** Every image is 64 × 32, but for `lost.png`. */
function fakeAssets() {
  const counts = { open: 0, urls: [] as string[] };
  const assets = new Assets({
    baseUrl: 'https://game.test/',
    async fetch(url) {
      counts.urls.push(url);
      return new Response('', { status: url.endsWith('lost.png') ? 404 : 200 });
    },
    decodeImage() {
      counts.open++;
      return { width: 64, height: 32, close: () => void counts.open-- };
    },
  });
  return { assets, counts };
}

async function sceneOf(body: string, header = {}, standing?: string | string[]) {
  return sceneFromTiled(await loadTmx(body, header), { assets: fakeAssets().assets, standing });
}

const drawn = (scene: Scene) => scene.view.visibleIn(EVERYWHERE).map((node) => node.name || node.parent.name);
const addHero = (scene: Scene, x: number, y: number) =>
  scene.add({ name: 'hero', x, y, look: rectangle({ width: 4, height: 4 }) });
const tileObject = (name: string, y: number) => `<object name="${name}" gid="1" y="${y}"/>`;

it('stacks layers in file order, below what is added', async () => {
  const objects = (a: string, b: string) => tileObject(a, 32) + tileObject(b, 16);
  const scene = await sceneOf(`${sheet()}${csvLayer('floor', FULL)}${csvLayer('hidden', FULL, { visible: 0 })}
    <group><objectgroup draworder="index">${objects('first', 'second')}</objectgroup></group>
    <objectgroup>${objects('near', 'far')}</objectgroup><imagelayer name="fog"><image source="fog.png"/></imagelayer>`);
  addHero(scene, 0, 0);
  expect(drawn(scene)).toEqual(['floor', 'first', 'second', 'far', 'near', 'fog', 'hero']);
});

it.each(['orthogonal', 'isometric'])('lets an actor pass behind and before standing tiles: %s', async (orientation) => {
  const body =
    sheet() + csvLayer('floor', FULL) + csvLayer('tree', [0, 2, 0, 0, 0, 0], { offsety: -8 }) + csvLayer('roof', FULL);
  const scene = await sceneOf(body, { orientation }, 'tree');
  const hero = addHero(scene, 1.5, 0.2);
  expect(drawn(scene)).toEqual(['floor', 'hero', 'tree', 'roof']);
  hero.y = 1.2;
  expect(drawn(scene)).toEqual(['floor', 'tree', 'hero', 'roof']);
});

it.each([
  ['orthogonal', {}, { minX: 32, minY: -4, maxX: 52, maxY: 16 }],
  ['isometric', {}, { minX: 6, minY: 4, maxX: 26, maxY: 24 }],
  ['isometric', { objectalignment: 'topright' }, { minX: -4, minY: 24, maxX: 16, maxY: 44 }],
])('anchors a tile object on an %s map %j', async (orientation, alignment, bounds) => {
  const object = '<object name="box" class="loot" gid="1" x="32" y="16" width="20" height="20"/>';
  const scene = await sceneOf(`${sheet('', alignment)}<objectgroup>${object}</objectgroup>`, {
    orientation,
    tilewidth: 32,
  });
  const node = scene.find('box');
  expect(scene.view.boundsOf(node)).toEqual(bounds);
  expect(node.data).toMatchObject({ gid: 1, type: 'loot' });
  expect(scene.within(node.worldTransform(), 0, 'loot')).toEqual([node]);
});

it('cuts a sheet of unstated size by its image, and leaves a lost tile empty', async () => {
  const old = '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="old.png"/></tileset>';
  const scene = await sceneOf(old + sheet('', { firstgid: 9 }) + csvLayer('L', [FLIP_X + 6, 99, 0, 0, 0, 0]));
  const look = scene.find('L').look as TileLayer;
  expect(look.get(0, 0)).toMatchObject({ frames: [{ x: 16, y: 16 }], flipX: true });
  expect(look.get(1, 0)).toBeUndefined();
});

it('fits a tile to the grid, keeping its shape', async () => {
  const wide = sheet('', { tilewidth: 64, tileheight: 32, tilerendersize: 'grid', fillmode: 'preserve-aspect-fit' });
  const look = (await sceneOf(wide + csvLayer('L', FULL))).find('L').look as TileLayer;
  expect(look.get(0, 0)).toMatchObject({ width: 16, height: 8, offset: { x: 0, y: -4 } });
});

it('moves a parallax layer in the same frame as the camera', async () => {
  const scene = await sceneOf('<objectgroup name="far" parallaxx="0.25"/>', { parallaxoriginx: 16 });
  const hero = addHero(scene, 0, 0);
  scene.camera.follow(hero);
  hero.teleport({ x: 9, y: 5 });
  scene.prepareFrame(1, 1 / 60);
  expect(scene.view.poseOf(scene.find('far'))).toMatchObject({ x: 0.75 * (9 * 16 - 16), y: 0 });
});

it.each(['orthogonal', 'isometric'])('walks a character round the walls of an infinite %s map', async (orientation) => {
  const chunk = '<chunk x="-3" y="-3" width="3" height="3">0,1,0, 0,1,0, 0,0,0</chunk>';
  const map = await loadTmx(
    `${sheet()}<layer><data encoding="csv">${chunk.replaceAll('0', '2')}</data></layer>
    <layer name="Walls"><data encoding="csv">${chunk}</data></layer>
    <objectgroup><object name="start" x="-40" y="-40"><point/></object></objectgroup>`,
    { orientation, infinite: 1 },
  );
  const scene = await sceneFromTiled(map, { assets: fakeAssets().assets, standing: 'Walls' });
  const { grid, origin } = pathGridFromTiled(map, { walls: 'Walls' });
  scene.hold(() => grid.dispose());
  const game = new Game({ scene });
  const hero = scene.add({
    ...scene.find('start').worldTransform(),
    look: circle({ radius: 8, fill: 'gold', anchor: { x: 0.5, y: 1 } }),
    behaviours: [new Walker({ grid, origin }), clickToMove(game.input)],
  });
  const screen = scene.camera.tileToScreen({ x: -0.5, y: -2.5 });
  game.input.push({ type: 'down', ...screen });
  game.input.push({ type: 'up', ...screen });
  const visited = new Set<string>();
  for (let step = 0; step < 180; step++) {
    game.step();
    visited.add(`${Math.floor(hero.x)},${Math.floor(hero.y)}`);
  }
  expect([...visited].join(' ')).toBe('-3,-3 -3,-2 -3,-1 -2,-1 -1,-1 -1,-2 -1,-3');
  game.dispose();
});

describe('images', () => {
  const collection = (...sources: string[]) =>
    `<tileset firstgid="1">${sources.map((source, id) => `<tile id="${id}"><image source="${source}"/></tile>`).join('')}</tileset>`;

  it('are loaded only if shown, shared, and freed with the last scene', async () => {
    const { assets, counts } = fakeAssets();
    const map = await loadFolder({ 'maps/a.tmx': tmx(collection('../my #1.png', 'spare.png') + csvLayer('L', FULL)) });
    const scenes = [await sceneFromTiled(map, { assets }), await sceneFromTiled(map, { assets })];
    scenes[0].dispose();
    expect(counts).toEqual({ open: 1, urls: ['https://game.test/my%20%231.png'] });
    scenes[1].dispose();
    expect([counts.open, assets.size]).toEqual([0, 0]);
  });

  it.each([
    '<imagelayer visible="0"><image source="lost.png"/></imagelayer>',
    '<group visible="0"><imagelayer repeatx="1"><image source="lost.png"/></imagelayer></group>',
    csvLayer('L', FULL, { visible: 0 }),
    '<objectgroup><object gid="1" visible="0"/></objectgroup>',
  ])('may be missing if only hidden things use them: %s', async (hidden) => {
    const shown = '<imagelayer name="sky"><image source="sky.png"/></imagelayer>';
    expect(drawn(await sceneOf(collection('lost.png') + hidden + shown))).toEqual(['sky']);
    await expect(sceneOf(collection('lost.png') + hidden + shown.replace('sky.', 'lost.'))).rejects.toThrow('HTTP 404');
  });

  it('are there when a hidden layer is shown', async () => {
    const scene = await sceneOf('<imagelayer name="sky" visible="0"><image source="sky.png"/></imagelayer>');
    scene.find('sky').visible = true;
    expect(drawn(scene)).toEqual(['sky']);
  });

  it.each([
    [16, 16],
    [64, 16],
    [128, 128],
  ])('are cut as they are, though the file says %i × %i', async (width, height) => {
    const stale = sheet().replace('width="64" height="32"', `width="${width}" height="${height}"`);
    const look = (await sceneOf(stale + csvLayer('L', [4, 5, 8, 9, 0, 0]))).find('L').look as TileLayer;
    const frames = [
      [48, 0],
      [0, 16],
      [48, 16],
    ].map(([x, y]) => ({ frames: [{ x, y, width: 16, height: 16 }] }));
    expect([look.get(0, 0), look.get(1, 0), look.get(2, 0), look.get(0, 1)]).toMatchObject([...frames, undefined]);
  });

  it('of a collection have their real size, unless a part is chosen', async () => {
    const image = '<image source="a.png" width="8" height="8"/>';
    const tiles = `<tileset firstgid="1"><tile id="0">${image}</tile><tile id="1" width="4" height="8">${image}</tile></tileset>`;
    const look = (await sceneOf(tiles + csvLayer('L', [1, 2, 0, 0, 0, 0]))).find('L').look as TileLayer;
    expect([look.get(0, 0), look.get(1, 0)]).toMatchObject([
      { width: 64, height: 32 },
      { width: 4, height: 8 },
    ]);
  });

  it('are all released if one fails, or the call is aborted', async () => {
    const { assets } = fakeAssets();
    const map = await loadTmx(collection('fine.png', 'lost.png') + csvLayer('L', [1, 2, 0, 0, 0, 0]));
    await expect(sceneFromTiled(map, { assets })).rejects.toThrow(/^sceneFromTiled: a\.tmx: .*lost\.png: HTTP 404/);
    expect(assets.size).toBe(0);
    const controller = new AbortController();
    const loading = sceneFromTiled(map, { assets, signal: controller.signal });
    controller.abort();
    await expect(loading).rejects.toMatchObject({ name: 'AbortError' });
    expect(assets.size).toBe(0);
  });
});

it('rejects an oblique map by name', async () => {
  await expect(sceneOf('', { orientation: 'oblique' })).rejects.toThrow('a.tmx is oblique');
});

it('checks its input', async () => {
  await expect(sceneFromTiled('a.tmx' as never, fakeAssets())).rejects.toThrow('map must be a map that loadTiledMap');
  await expect(sceneFromTiled(await loadTmx(''), {} as never)).rejects.toThrow('options.assets must be');
  await expect(sceneOf('<objectgroup name="Things"/>', {}, 'things')).rejects.toThrow('the map has only: "Things"');
});

it.skipIf(!DATA)("makes a node for each layer and object of other people's maps", async () => {
  for (const path of Object.keys(JSON.parse(readData('tiled', 'expected.json')))) {
    const map = await loadTiledMap(join(DATA, 'tiled', path));
    if (map.orientation === 'oblique') continue;
    const scene = await sceneFromTiled(map, fakeAssets());
    const objects = map.objectLayers.flatMap((layer) => layer.objects);
    expect(scene.size, path).toBe([...map.tileLayers, ...map.objectLayers, ...map.imageLayers, ...objects].length);
    scene.dispose();
  }
});
