import { expect, it } from 'vitest';
import { pathGridFromTiled, sightGridFromTiled, type TiledMap, type TiledSightOptions } from 'wayfield/maps';
import { csvLayer, loadTmx, sheet } from './tiled-fixtures.ts';

/** Rows joined by slashes, with # for a tile that is opaque. */
function picture(map: TiledMap, options: TiledSightOptions) {
  const { grid } = sightGridFromTiled(map, options);
  const row = (y: number) => Array.from({ length: grid.width }, (_, x) => (grid.isOpaque(x, y) ? '#' : '.')).join('');
  return Array.from({ length: grid.height }, (_, y) => row(y)).join('/');
}

const OPAQUE_TILE = '<tile id="1"><properties><property name="opaque" type="bool" value="true"/></properties></tile>';
const LAYERS = `${sheet(OPAQUE_TILE)}${csvLayer('floor', [1, 2, 1, 1, 1, 0])}${csvLayer('trees', [0, 0, 0, 3, 0, 0])}`;

it('takes opaque tiles from layers, from a tile property, or from both', async () => {
  const map = await loadTmx(LAYERS);
  expect(picture(map, { walls: 'trees' })).toBe('.../#..');
  expect(picture(map, { wallProperty: 'opaque' })).toBe('.#./...');
  expect(picture(map, { walls: ['trees'], wallProperty: 'opaque' })).toBe('.#./#..');
});

it('takes the options of a path grid, and lets sight pass where there is only no ground', async () => {
  const options = { walls: 'trees', ground: 'floor' };
  expect(picture(await loadTmx(LAYERS), options)).toBe('.../#..');
});

it.each([
  { orientation: 'orthogonal' },
  { orientation: 'isometric', tilewidth: 32 },
  { orientation: 'staggered', tilewidth: 32, staggeraxis: 'y', staggerindex: 'odd' },
])('has the same tiles as the path grid of a map that is $orientation', async (header) => {
  const map = await loadTmx(LAYERS, header);
  const [sight, path] = [sightGridFromTiled(map, { walls: 'trees' }), pathGridFromTiled(map, { walls: 'trees' })];
  expect([sight.grid.width, sight.grid.height]).toEqual([path.grid.width, path.grid.height]);
  for (let index = 0; index < 6; index++) {
    const cell = { x: index % 3, y: Math.floor(index / 3) };
    const { x, y } = sight.cellToTile(cell);
    expect([{ x, y }, sight.grid.isOpaque(x, y)]).toEqual([path.cellToTile(cell), index === 3]);
  }
});

it('rejects an unknown layer, no source at all, and a hexagonal map', async () => {
  const map = await loadTmx(LAYERS);
  expect(() => picture(map, { walls: 'Trees' })).toThrow('sightGridFromTiled: options.walls names the layer "Trees"');
  expect(() => picture(map, {})).toThrow('options must give walls, wallProperty or shapes');
  const header = { orientation: 'hexagonal', hexsidelength: 8, staggeraxis: 'y', staggerindex: 'odd' };
  const hexes = await loadTmx(LAYERS, header);
  expect(() => picture(hexes, { walls: 'trees' })).toThrow('is hexagonal, and a SightGrid has only square tiles');
});
