import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Point } from 'wayfield';
import { hexGridFromTiled, loadTiledMap, pathGridFromTiled, type TiledGridOptions, type TiledMap } from 'wayfield/maps';
import { DATA } from '../support/data.ts';
import { forAllAsync } from '../support/property.ts';
import { csvLayer, FLIP_DIAGONAL, FLIP_X, loadTmx, sheet } from './tiled-fixtures.ts';
import { cellsIn, centreOf, key, overlap, polygonOf, scaled, sharedCorners, tilesOf } from './tiled-screen.ts';

const TURN_120 = 0x1000_0000;
const KINDS = ['hexagonal', 'staggered'].flatMap((orientation) =>
  ['x', 'y'].flatMap((staggeraxis) =>
    ['odd', 'even'].map((staggerindex) => ({ orientation, staggeraxis, staggerindex })),
  ),
);

const convert = (map: TiledMap, options: TiledGridOptions) =>
  map.orientation === 'hexagonal'
    ? hexGridFromTiled(map, options)
    : pathGridFromTiled(map, { diagonals: 'never', ...options });

const between = (min: number, max: number) => fc.integer({ min, max });
const layouts = fc.record({
  size: fc.record({ width: between(1, 6), height: between(1, 6) }),
  start: fc.option(fc.record({ x: between(-7, 7), y: between(-7, 7) })),
  tile: fc.record({ tilewidth: between(16, 41), tileheight: between(16, 41), hexsidelength: between(1, 14) }),
});
type Layout = typeof layouts extends fc.Arbitrary<infer Value> ? Value : never;

/** With a layer named floor that fills it. It is infinite if it has a `start`. */
function loadFloor(kind: object, { size, start, tile }: Layout, body = ''): Promise<TiledMap> {
  const gids = new Array(size.width * size.height).fill(1);
  const chunk = start && `<chunk x="${start.x}" y="${start.y}" width="${size.width}" height="${size.height}">`;
  const floor = chunk
    ? `<layer name="floor"><data encoding="csv">${chunk}${gids}</chunk></data></layer>`
    : csvLayer('floor', gids);
  return loadTmx(sheet() + floor + body, { ...kind, ...size, ...tile, infinite: start ? 1 : 0 });
}

function wallsOf(map: TiledMap, options: TiledGridOptions): string[] {
  const { grid, cellToTile } = convert(map, options);
  const walls = cellsIn(map.bounds).filter((cell) => grid.getCost(cellToTile(cell).x, cellToTile(cell).y) === 0);
  grid.dispose();
  return walls.map(key);
}

/** The open tiles are the open cells, and one step joins those that share an edge on the screen. */
function expectSameNeighbours(map: TiledMap, options: TiledGridOptions, open: Point[]) {
  const { grid, cellToTile, tileToCell, tileToPixel } = convert(map, options);
  const openTiles = tilesOf(grid).filter(({ x, y }) => grid.getCost(x, y) > 0);
  expect(openTiles.map(tileToCell).map(key).sort()).toEqual(open.map(key).sort());
  const polygons = open.map((cell) => polygonOf(map, cell));
  for (const [index, cell] of open.entries()) {
    const isNear = (other: Point) => Math.abs(other.x - cell.x) < 4 && Math.abs(other.y - cell.y) < 4;
    const expected = open.filter(
      (other, at) => isNear(other) && sharedCorners(polygons[index], polygons[at]).length === 2,
    );
    const steps = grid.reachable(cellToTile(cell), 1).slice(1);
    expect(steps.map(tileToCell).map(key).sort()).toEqual(expected.map(key).sort());
    expect(tileToPixel(cellToTile(cell))).toEqual(centreOf(polygons[index]));
  }
  grid.dispose();
}

describe.each(KINDS)('$orientation, axis $staggeraxis, $staggerindex', (kind) => {
  it('joins the cells that share an edge on the screen', () =>
    forAllAsync(layouts, 40, async (layout) => {
      const map = await loadFloor(kind, layout);
      expectSameNeighbours(map, { walls: [] }, cellsIn(map.bounds));
    }));

  it('converts cells and pixels both ways, on the map and off it', () =>
    forAllAsync(layouts, 10, async (layout) => {
      const map = await loadFloor(kind, layout);
      const { grid, cellToTile, tileToCell, pixelToTile } = convert(map, { ground: 'floor' });
      grid.dispose();
      for (const cell of cellsIn({ minX: -4, minY: -4, maxX: 4, maxY: 4 })) {
        const tile = cellToTile(cell);
        expect(tileToCell({ x: tile.x + 0.9, y: tile.y + 0.1 })).toEqual(cell);
        const nearCorners = scaled(polygonOf(map, cell), 0.999);
        expect(nearCorners.map(pixelToTile)).toEqual(nearCorners.map(() => tile));
      }
    }));

  it('covers the cells that a shape enters by more than the tolerance', () => {
    // The fractions keep lines off the borders and corners of cells.
    const corner = fc.record({
      x: between(-60, 160).map((x) => x + 0.137),
      y: between(-60, 160).map((y) => y + 0.291),
    });
    const corners = fc.uniqueArray(corner, { minLength: 1, maxLength: 3, selector: key });
    return forAllAsync(fc.tuple(layouts, corners, fc.constantFrom(0, 0.1, 0.3)), 150, async (values) => {
      const [layout, shape, tolerance] = values;
      const tag = shape.length === 3 ? 'polygon' : 'polyline';
      const objects = `<objectgroup name="w"><object><${tag} points="${shape.map(key).join(' ')}"/></object></objectgroup>`;
      const map = await loadFloor(kind, layout, objects);
      const entered = (bounds: TiledMap['bounds'], factor: number) =>
        cellsIn(bounds).filter((cell) => overlap(scaled(polygonOf(map, cell), factor), shape));
      const actual = wallsOf(map, { walls: 'w', tolerance });
      const [deeply, atAll] = [1 - 2 * tolerance, 1].map((factor) => entered(map.bounds, factor).map(key));
      if (shape.length === 1) expect(actual).toEqual(atAll);
      else if (shape.length === 3) expect(deeply.length > 0 ? [deeply] : [[], atAll]).toContainEqual(actual);
      // On squares, a line that stays within the tolerance of a border is a thin wall.
      else if (tolerance === 0 || kind.orientation === 'hexagonal') expect(actual).toEqual(atAll);
    });
  });

  it('finds the cells of wall tiles, of their shapes, and of tile objects', async () => {
    const header = { ...kind, width: 3, height: 3, tilewidth: 32, tileheight: 16, hexsidelength: 8 };
    // The tile is two cells tall, with a shape on the middle of its cell.
    const shape = '<tile id="0"><objectgroup><object x="14" y="22" width="4" height="4"/></objectgroup></tile>';
    const tileset = sheet(shape, { tilewidth: 32, tileheight: 32 });
    const blank = await loadTmx('', header);
    for (const [index, cell] of cellsIn(blank.bounds).entries()) {
      const map = await loadTmx(tileset + csvLayer('L', new Array(9).fill(0).with(index, 1)), header);
      expect([wallsOf(map, { walls: 'L' }), wallsOf(map, { shapes: true })]).toEqual([[key(cell)], [key(cell)]]);
      const { x, y } = centreOf(polygonOf(map, cell));
      const object = `<objectgroup offsetx="40"><object gid="1" x="${x - 56}" y="${y + 8}"/></objectgroup>`;
      expect(wallsOf(await loadTmx(tileset + object, header), { shapes: true })).toEqual([key(cell)]);
    }
  });
});

const SMALL = { size: { width: 3, height: 4 }, tile: { tilewidth: 32, tileheight: 16, hexsidelength: 8 } };

describe('a hexagonal map', () => {
  const HEXES = { orientation: 'hexagonal', staggeraxis: 'y', staggerindex: 'odd' };

  it('has the other layout if it starts on an odd line', async () => {
    const { grid, origin } = hexGridFromTiled(await loadFloor(HEXES, { ...SMALL, start: { x: -2, y: -3 } }), {
      walls: [],
    });
    expect([grid.layout, origin]).toEqual(['even-r', { x: -2, y: -3 }]);
  });

  it.each([
    [0, '2,1'],
    [FLIP_DIAGONAL, '2,2'],
    [TURN_120, '1,2'],
    [FLIP_DIAGONAL + TURN_120, '0,1'],
    [FLIP_X + FLIP_DIAGONAL, '1,0'],
  ])('turns the shapes of a tile with the flags %i', async (flags, expected) => {
    const eastward = '<tile id="0"><objectgroup><object x="42" y="16"><point/></object></objectgroup></tile>';
    const size = { tilewidth: 28, tileheight: 32 };
    const body = sheet(eastward, size) + csvLayer('L', new Array(9).fill(0).with(4, flags + 1));
    const map = await loadTmx(body, { ...HEXES, ...size, height: 3, hexsidelength: 16 });
    expect(wallsOf(map, { shapes: true })).toEqual([expected]);
  });

  it.each([0, 16])('may have sides of %i pixels', async (hexsidelength) => {
    const map = await loadTmx('', { ...HEXES, hexsidelength });
    const { pixelToTile } = hexGridFromTiled(map, { walls: [] });
    for (const cell of cellsIn(map.bounds)) {
      for (const corner of scaled(polygonOf(map, cell), 0.99)) expect(pixelToTile(corner)).toEqual(cell);
    }
  });

  it.each([
    [{ hexsidelength: 17 }, 'a.tmx: hexsidelength must be from 0 to the tile height (16), got 17'],
    [{ tilewidth: 1 }, 'a.tmx: tiles of 1 × 16 pixels are too small for a hexagonal map'],
    [{ width: 40_000 }, 'a.tmx spans 40000 × 2 tiles, but a HexGrid takes'],
    [{ orientation: 'staggered' }, 'a.tmx is staggered: use pathGridFromTiled'],
  ])('is rejected with %o', async (header, message) => {
    const map = await loadTmx('', { ...HEXES, ...header });
    expect(() => hexGridFromTiled(map, { walls: [] })).toThrow(`hexGridFromTiled: ${message}`);
  });
});

describe('a staggered map', () => {
  const DIAMONDS = { orientation: 'staggered', staggeraxis: 'y', staggerindex: 'odd' };
  const loadSmall = (body = '') => loadFloor(DIAMONDS, { ...SMALL, start: null }, body);

  it('has no origin, but its result can be copied', async () => {
    const result = pathGridFromTiled(await loadSmall(), { walls: [] });
    expect(() => result.origin).toThrow('a.tmx is staggered, so its grid has no origin: use cellToTile');
    expect({ ...result }.grid).toBe(result.grid);
  });

  it('keeps the corners of its grid shut, to ground objects and to a unit that crosses walls', async () => {
    const map = await loadSmall(
      '<objectgroup name="g"><object x="-999" y="-999" width="2e3" height="2e3"/></objectgroup>',
    );
    expectSameNeighbours(map, { ground: 'g' }, cellsIn(map.bounds));
    const { grid, cellToTile } = pathGridFromTiled(map, { walls: 'floor', terrain: 't', terrainNames: { sky: 255 } });
    const profile = grid.createProfile({ terrainCosts: { 0: 1, 255: 1 } });
    expect(grid.reachable(cellToTile({ x: 1, y: 1 }), 99, { profile })).toHaveLength(12);
  });

  it('takes a line between two diamonds for a thin wall', async () => {
    const map = await loadSmall('<objectgroup name="w"><object><polyline points="32,8 16,16"/></object></objectgroup>');
    const { grid, cellToTile } = convert(map, { walls: 'w' });
    expect(wallsOf(map, { walls: 'w' })).toEqual([]);
    expect(grid.connected(cellToTile({ x: 0, y: 0 }), cellToTile({ x: 0, y: 1 }))).toBe(false);
  });

  it.each([
    [
      { width: 4000, height: 400 },
      'spans 4000 × 400 tiles, which turned by 45° need 4200 × 4199, but a PathGrid takes',
    ],
    [{ width: 0 }, 'spans 0 × 2 tiles'],
  ])('is rejected at the size %o', async (size, message) => {
    const map = await loadTmx('', { ...DIAMONDS, ...size });
    expect(() => pathGridFromTiled(map, { walls: [] })).toThrow(message);
  });
});

describe.skipIf(!DATA)("Tiled's own examples", () => {
  it.each(['test_hexagonal_tile_60x60x30', 'isometric_staggered_grass_and_water'])('%s', async (name) => {
    const map = await loadTiledMap(join(DATA, 'tiled/tiled/examples', `${name}.tmx`));
    const [layer] = map.tileLayers;
    const cells = [...layer.tiles()];
    expectSameNeighbours(map, { ground: layer.name }, cells);
    const { grid, cellToTile } = convert(map, { terrain: (tile) => tile.id + 1 });
    expect(cells.map(cellToTile).map(({ x, y }) => grid.getTerrain(x, y))).toEqual(cells.map(({ gid }) => gid));
  });
});
