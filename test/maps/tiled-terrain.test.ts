import { expect, it } from 'vitest';
import { hexGridFromTiled, pathGridFromTiled, type TiledGridOptions, type TiledMap } from 'wayfield/maps';
import { csvLayer, loadFolder, loadTmx, sheet, tmj } from './tiled-fixtures.ts';
import { cellsIn } from './tiled-screen.ts';

type Property = { name: string; type: string; value: unknown; propertytype?: string };

const kind = (type: string, value: unknown, propertytype?: string): Property => ({
  name: 'kind',
  type,
  value,
  propertytype,
});
const tileOf = (properties: Property[], id: number) =>
  `<tile id="${id}"><properties>${properties
    .map(
      ({ name, type, value, propertytype = '' }) =>
        `<property name="${name}" type="${type}" propertytype="${propertytype}" value="${value}"/>`,
    )
    .join('')}</properties></tile>`;
const sheetOf = (tiles: Property[][]) => sheet(tiles.map(tileOf).join(''));
const convert = (map: TiledMap, options: TiledGridOptions) =>
  (map.orientation === 'hexagonal' ? hexGridFromTiled : pathGridFromTiled)(map, options);

/** Cell by cell. */
function terrainOf(map: TiledMap, options: TiledGridOptions): number[] {
  const { grid, cellToTile } = convert(map, options);
  return cellsIn(map.bounds)
    .map(cellToTile)
    .map(({ x, y }) => grid.getTerrain(x, y));
}

it.each(['orthogonal', 'isometric', 'staggered', 'hexagonal'])(
  'a map that is %s takes terrain from the topmost tile that has one, in XML and in JSON',
  async (orientation) => {
    const tiles = [
      [kind('int', 255)],
      [kind('string', 'water', 'Ground')],
      [kind('int', 2, 'Ground')],
      [kind('string', '7')],
      [kind('string', '')],
      [kind('float', 0)],
    ];
    const layers = { low: [1, 2, 3, 4, 2, 2], high: [0, 5, 8, 0, 6, 1] };
    const xml = await loadTmx(sheetOf(tiles) + csvLayer('low', layers.low) + csvLayer('high', layers.high), {
      orientation,
    });
    const image = { image: 'land.png', imagewidth: 64, imageheight: 32, tilewidth: 16, tileheight: 16 };
    const json = await loadFolder({
      'a.tmj': tmj({
        orientation,
        tilesets: [{ firstgid: 1, ...image, tiles: tiles.map((properties, id) => ({ id, properties })) }],
        layers: Object.entries(layers).map(([name, data]) => ({ type: 'tilelayer', name, data })),
      }),
    });
    const options = { terrain: 'kind', terrainNames: { water: 9 } };
    expect(terrainOf(xml, options)).toEqual([255, 9, 2, 7, 0, 255]);
    expect(convert(json, options).grid.toBytes()).toEqual(convert(xml, options).grid.toBytes());
  },
);

it('takes terrain from a function, such as of the class', async () => {
  const map = await loadTmx(sheet('<tile id="0" type="Sand"/>') + csvLayer('L', [1, 1, 2, 0, 1, 1]));
  expect(terrainOf(map, { terrain: (tile) => tile.type, terrainNames: { Sand: 3 } })).toEqual([3, 3, 0, 0, 3, 3]);
});

it('gives a wall its own terrain, not that of the ground under it', async () => {
  const tiles = [[kind('int', 1)], [kind('int', 2)], [], [{ name: 'cost', type: 'int', value: 0 }]];
  const objects = '<object x="24" y="24"><point/></object><object gid="2" x="32" y="32" width="16" height="16"/>';
  const map = await loadTmx(`${sheetOf(tiles)}${csvLayer('sea', [1, 1, 1, 1, 1, 1])}
    ${csvLayer('reef', [0, 0, 0, 4, 0, 0])}${csvLayer('w', [0, 2, 3, 0, 0, 0])}<objectgroup name="w">${objects}</objectgroup>`);
  for (const walls of [['w'], ['sea', 'w']]) {
    expect(terrainOf(map, { terrain: 'kind', cost: 'cost', walls })).toEqual([1, 2, 0, 0, 0, 2]);
  }
});

it.each([
  [kind('int', 256), ', got 256'],
  [kind('int', -1), ', got -1'],
  [kind('float', 1.5), ', got 1.5'],
  [kind('bool', true), ', got true'],
  [kind('string', 'Water'), ', or a name in options.terrainNames ("water"), got "Water"'],
  [kind('string', 'toString'), ', or a name in options.terrainNames ("water"), got "toString"'],
])('rejects the terrain %o, and names its tile', async (property, ending) => {
  const map = await loadTmx(sheetOf([[], [property]]) + csvLayer('L', [1, 2, 0, 0, 0, 0]));
  expect(() => pathGridFromTiled(map, { terrain: 'kind', terrainNames: { water: 1 } })).toThrow(
    `pathGridFromTiled: the terrain of tile 1 of tileset "land" must be an integer from 0 to 255${ending}`,
  );
});

it('rejects names with no terrain to use them for', async () => {
  const map = await loadTmx('');
  expect(() => pathGridFromTiled(map, { walls: [], terrainNames: { water: 1 } })).toThrow(
    'options.terrain must be given',
  );
});
