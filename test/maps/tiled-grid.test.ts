import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { pathGridFromTiled, type TiledGridOptions, type TiledMap } from 'wayfield/maps';
import { forAllAsync } from '../support/property.ts';
import { csvLayer, FLIP_DIAGONAL, FLIP_X, FLIP_Y, loadTmx, sheet } from './tiled-fixtures.ts';

/** Rows joined by slashes: # for a wall, a dot for a cost of 1, and any other cost as it is. */
function picture(map: TiledMap, options: TiledGridOptions): string {
  const { grid } = pathGridFromTiled(map, options);
  const row = (y: number) =>
    Array.from({ length: grid.width }, (_, x) => '#.'[grid.getCost(x, y)] ?? grid.getCost(x, y));
  const rows = Array.from({ length: grid.height }, (_, y) => row(y).join(''));
  grid.dispose();
  return rows.join('/');
}

const properties = (name: string, type: string, value: unknown) =>
  `<properties><property name="${name}" type="${type}" value="${value}"/></properties>`;
const FOUR_SQUARE = { width: 4, height: 4 };
const ISOMETRIC = { ...FOUR_SQUARE, orientation: 'isometric', tilewidth: 32 };

it('takes walls and ground from layers and groups, hidden or not', async () => {
  const map = await loadTmx(`${sheet()}${csvLayer('floor', [1, 1, 1, 1, 1, 0])}
    <group name="solid">${csvLayer('rocks', [0, 2, 0, 0, 0, 0], { visible: 0 })}${csvLayer('trees', [0, 0, 0, 3, 0, 0])}</group>`);
  expect(picture(map, { walls: 'rocks' })).toBe('.#./...');
  expect(picture(map, { walls: ['rocks', 'trees'] })).toBe('.#./#..');
  expect(picture(map, { walls: 'solid', ground: 'floor' })).toBe('.#./#.#');
  expect(() => picture(map, { walls: 'Rocks' })).toThrow(
    'options.walls names the layer "Rocks", but the map has only: "floor", "solid", "rocks", "trees"',
  );
});

it('takes costs from the topmost tile that has one, so a bridge crosses water', async () => {
  const tiles = [properties('cost', 'int', 0), properties('cost', 'string', 3), properties('solid', 'bool', true)];
  const map = await loadTmx(`${sheet(tiles.map((tile, id) => `<tile id="${id}">${tile}</tile>`).join(''))}
    ${csvLayer('low', [1, 1, 2, 3, 4, 0])}${csvLayer('high', [0, 2, 4, 2, 0, 2])}`);
  expect(picture(map, { cost: 'cost' })).toBe('#33/3.3');
  expect(picture(map, { cost: 'cost', wallProperty: 'solid', ground: 'low' })).toBe('#33/#.#');
  expect(picture(map, { cost: (tile) => (tile.id === 3 ? 5 : undefined) })).toBe('..5/.5.');
  expect(picture(map, { cost: 'toString' })).toBe('.../...');
  expect(() => picture(map, { cost: 'solid' })).toThrow('the cost of tile 2 of tileset "land" must be 0 for a wall');
});

it('takes the wall property from layers and objects too', async () => {
  const map = await loadTmx(`${sheet()}
    <layer>${properties('solid', 'string', true)}<data encoding="csv">1,0,0,0,0,0</data></layer>
    <objectgroup><object x="40" y="20">${properties('solid', 'bool', true)}<point/></object>
    <object x="20" y="20">${properties('solid', 'bool', false)}<point/></object></objectgroup>`);
  expect(picture(map, { wallProperty: 'solid' })).toBe('#../..#');
});

it('gives the origin of an infinite map', async () => {
  const layer = (name: string, x: number, gids: string) =>
    `<layer name="${name}"><data encoding="csv"><chunk x="${x}" y="-3" width="2" height="2">${gids}</chunk></data></layer>`;
  const box = '<objectgroup name="walls"><object x="-80" y="-32" width="16" height="16"/></objectgroup>';
  const map = await loadTmx(sheet() + layer('floor', -6, '0,1,0,1') + layer('walls', -4, '0,1,0,0') + box, {
    infinite: 1,
  });
  expect(pathGridFromTiled(map, { walls: 'walls' }).origin).toEqual({ x: -5, y: -3 });
  expect(picture(map, { walls: 'walls' })).toBe('..#/#..');
});

describe('objects', () => {
  const wallsOf = async (object: string, header: object = FOUR_SQUARE, tolerance?: number) =>
    picture(await loadTmx(`${sheet()}<objectgroup name="w">${object}</objectgroup>`, header), {
      walls: 'w',
      tolerance,
    });

  it.each([
    ['a box that strays by a pixel', '<object x="15" y="15" width="34" height="18"/>', '..../.##./..../....'],
    ['a box thinner than the tolerance', '<object x="16" y="16" width="32" height="1"/>', '..../.##./..../....'],
    ['a box outside that strays in', '<object x="0" y="-32" width="64" height="33"/>', '..../..../..../....'],
    ['a huge box', '<object x="-1e12" y="32" width="2e12" height="1e12"/>', '..../..../####/####'],
    ['a turned box', '<object x="32" y="0" width="48" height="16" rotation="90"/>', '.#../.#../.#../....'],
    ['an ellipse', '<object x="8" y="8" width="48" height="48"><ellipse/></object>', '.##./####/####/.##.'],
    ['a line inside a row', '<object x="0" y="36"><polyline points="0,0 40,0"/></object>', '..../..../###./....'],
    ['a point on a border', '<object x="24" y="32"><point/></object>', '..../..../.#../....'],
    ['a line through corners', '<object><polyline points="0,0 40,40"/></object>', '#.../##../.##./....'],
    ['a tile, by its bottom left', '<object gid="1" x="16" y="48" width="16" height="32"/>', '..../.#../.#../....'],
    ['text', '<object width="64" height="64"><text>hi</text></object>', '..../..../..../....'],
  ])('%s', async (_, object, expected) => expect(await wallsOf(object)).toBe(expected));

  it('are unprojected on an isometric map, but turn on the screen', async () => {
    expect(await wallsOf('<object x="16" y="32" width="32" height="16"/>', ISOMETRIC)).toBe('..../..../.##./....');
    // 48 pixels down the screen become 48 to the left, which is 1.5 tiles along each axis.
    const line = '<object x="40" y="20" rotation="90"><polyline points="0,0 48,48"/></object>';
    expect(await wallsOf(line, ISOMETRIC)).toBe('..../.##./.#../....');
  });

  it('a polygon covers every tile that holds a point of it, and none that is clear of it', async () => {
    const corner = fc.tuple(fc.integer({ min: -16, max: 80 }), fc.integer({ min: -16, max: 80 }));
    const side = ([ax, ay]: number[], [bx, by]: number[], [x, y]: number[]) =>
      (bx - ax) * (y - ay) - (by - ay) * (x - ax);
    await forAllAsync(fc.tuple(corner, corner, corner), 200, async (triangle) => {
      const turn = Math.sign(side(...triangle));
      if (turn === 0) return;
      // Two convex shapes overlap unless an edge of one separates them.
      const expected = Array.from({ length: 16 }, (_, index) => {
        const low = [(index % 4) * 16, (index >> 2) * 16];
        const corners = [0, 16].flatMap((dx) => [0, 16].map((dy) => [low[0] + dx, low[1] + dy]));
        const byAxis = low.some((at, k) => triangle.every((p) => p[k] <= at) || triangle.every((p) => p[k] >= at + 16));
        const byEdge = triangle.some((a, k) => corners.every((p) => turn * side(a, triangle[(k + 1) % 3], p) <= 0));
        return byAxis || byEdge ? '.' : '#';
      });
      const actual = await wallsOf(`<object><polygon points="${triangle.join(' ')}"/></object>`, FOUR_SQUARE, 0);
      expect(actual.replaceAll('/', '')).toBe(expected.join(''));
    });
  });
});

describe('collision shapes', () => {
  const withShape = (box: string, extra = '') =>
    `${extra}<tile id="0"><objectgroup><object ${box}/></objectgroup></tile>`;
  /** A tile of 2 × 2 cells, solid in its top right quarter. */
  const large = sheet(withShape('x="16" width="16" height="16"'), { tilewidth: 32, tileheight: 32 });

  it.each([
    [0, '.#./...'],
    [FLIP_X, '#../...'],
    [FLIP_Y, '.../.#.'],
    [FLIP_DIAGONAL, '.../#..'],
    [FLIP_DIAGONAL + FLIP_X, '.../.#.'],
  ])('follow an oversized tile with the flags %i', async (flags, expected) => {
    expect(picture(await loadTmx(large + csvLayer('L', [0, 0, 0, flags + 1, 0, 0])), { shapes: true })).toBe(expected);
  });

  it('follow a scaled tile object and the offset of its layer', async () => {
    const objects =
      '<objectgroup offsetx="-16"><object gid="1" y="64" width="64" height="64"/><object gid="2" x="16" y="64"/></objectgroup>';
    expect(picture(await loadTmx(large + objects, FOUR_SQUARE), { shapes: true })).toBe('.##./.##./..../....');
  });

  it('drawn on an isometric grid lie under a tall tile, however it is raised', async () => {
    const body = withShape('width="16" height="16"', '<grid orientation="isometric" width="32" height="16"/>');
    const layer = csvLayer(
      'L',
      Array.from({ length: 16 }, (_, index) => Number(index === 6)),
      { offsety: -16 },
    );
    const map = await loadTmx(sheet(body, { tilewidth: 32, tileheight: 32 }) + layer, ISOMETRIC);
    expect(picture(map, { shapes: true, tolerance: 0 })).toBe('..../..#./..../....');
  });
});

describe('a line along the borders of tiles', () => {
  const loadLine = (points: string, header: object = FOUR_SQUARE) =>
    loadTmx(`<objectgroup name="w"><object><polyline points="${points}"/></object></objectgroup>`, header);

  it.each([
    ['exactly', '16,16 48,16 48,48 16,48 16,16', FOUR_SQUARE],
    ['within the tolerance', '15,17 47,16 47,16 48,17 49,48 30,47 16,48 17,15', FOUR_SQUARE],
    ['on an isometric map', '16,16 48,16 48,48 16,48 16,16', ISOMETRIC],
  ])('%s is a thin wall, with open tiles on both sides', async (_, points, header) => {
    const map = await loadLine(points, header);
    expect(picture(map, { walls: 'w' })).toBe('..../..../..../....');
    for (const diagonals of ['no-cutting', 'cut-corners', 'always', 'never'] as const) {
      const { grid } = pathGridFromTiled(map, { walls: 'w', diagonals });
      expect([0, 1].map((at) => grid.reachable({ x: at, y: at }, 99).length)).toEqual([12, 4]);
    }
  });

  it('closes only the exits that it runs along, however far off the map it starts', async () => {
    const { grid } = pathGridFromTiled(await loadLine('-1e12,32 33,32'), { walls: 'w' });
    expect([0, 1, 2, 3].map((x) => grid.getExits(x, 1).includes('s'))).toEqual([false, false, true, true]);
  });

  it('covers tiles where it leaves the border, and nothing on the edge of the map', async () => {
    expect(picture(await loadLine('0,0 64,0 64,32 24,32 24,60'), { walls: 'w' })).toBe('..../..../.#../.#..');
  });
});

it.each([
  [{ tilewidth: 32 }, { x: -48, y: -40 }],
  [ISOMETRIC, { x: -24, y: -40 }],
])('converts cells and pixels of an infinite map with %o', async (header, centre) => {
  const layer = '<layer><data encoding="csv"><chunk x="-3" y="-5" width="2" height="1">1,1</chunk></data></layer>';
  const level = pathGridFromTiled(await loadTmx(sheet() + layer, { ...header, infinite: 1 }), { walls: [] });
  const [cell, tile, point] = [
    { x: -2, y: -3 },
    { x: 1, y: 2 },
    { x: 1.5, y: 2.5 },
  ];
  expect([level.cellToTile(cell), level.pixelToTile(centre), level.pixelToPoint(centre)]).toEqual([tile, tile, point]);
  expect([level.tileToCell(tile), level.tileToPixel(tile), level.pointToPixel(point)]).toEqual([cell, centre, centre]);
});

it('passes on the cost of a diagonal', async () => {
  const { grid } = pathGridFromTiled(await loadTmx(''), { walls: [], diagonalCost: 1.5 });
  expect(grid.findPath({ x: 0, y: 0 }, { x: 1, y: 1 }).cost).toBe(1.5);
});

it('rejects a hexagonal map by name', async () => {
  const map = await loadTmx('', { orientation: 'hexagonal' });
  expect(() => pathGridFromTiled(map, { shapes: true })).toThrow('a.tmx is hexagonal: use hexGridFromTiled');
});

it('takes a blank cost for none, not for a wall', async () => {
  const tile = '<tile id="0"><properties><property name="cost" value=" "/></properties></tile>';
  expect(picture(await loadTmx(sheet(tile) + csvLayer('L', [1, 1, 1, 1, 1, 1])), { cost: 'cost' })).toBe('.../...');
});

it('checks its input', async () => {
  const loading = loadTmx('');
  const [map, wide] = [await loading, await loadTmx('', { width: 40_000 })];
  expect(() => pathGridFromTiled(loading as never, { shapes: true })).toThrow('got [object Promise]');
  expect(() => pathGridFromTiled(map, {})).toThrow(
    'options must give walls, ground, wallProperty, cost, shapes or terrain',
  );
  expect(() => pathGridFromTiled(wide, { shapes: true })).toThrow('a.tmx spans 40000 × 2 tiles');
});

it('gives the corners of an object, for an area', async () => {
  const map = await loadTmx(
    `${sheet()}${csvLayer('floor', Array(16).fill(1))}<objectgroup offsetx="16">
      <object id="1" x="16" y="16" width="32" height="16" rotation="90"/>
      <object id="2" x="20" y="40"><point/></object>
      <object id="3" x="0" y="0"><polyline points="0,0 16,0 16,32"/></object>
      <object id="4" gid="1" x="0" y="32" width="16" height="32"/>
      <object id="5" x="0" y="0" width="9" height="9"><text>door</text></object></objectgroup>`,
    FOUR_SQUARE,
  );
  const { objectToShape } = pathGridFromTiled(map, { walls: 'floor' });
  const { objects } = map.objectLayers[0];
  expect(
    objects.slice(0, 4).map((object) =>
      objectToShape(object)
        .map(({ x, y }) => `${x},${y}`)
        .join(' '),
    ),
  ).toEqual(['1,3 1,1 2,1 2,3', '2,2 3,2 3,3 2,3', '1,0 2,0 2,2 2,0', '2,2 1,2 1,0 2,0']);
  expect(() => objectToShape(objects[4])).toThrow(/^objectToShape: object 5 of .* has no outline$/);
});
