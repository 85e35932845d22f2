import { describe, expect, it } from 'vitest';
import {
  Assets,
  clickToMove,
  Game,
  HexWalker,
  rectangle,
  sceneFromTiled,
  type TileLayer,
  Walker,
} from 'wayfield/engine';
import { hexGridFromTiled, pathGridFromTiled, type TiledCell } from 'wayfield/maps';
import { loadTmx, sheet } from '../maps/tiled-fixtures.ts';
import { cellsIn, centreOf, key, polygonOf, scaled } from '../maps/tiled-screen.ts';

const EVERYWHERE = { minX: -1e6, minY: -1e6, maxX: 1e6, maxY: 1e6 };
const assets = new Assets({ fetch: async () => new Response(''), decodeImage: () => ({ width: 64, height: 32 }) });
const KINDS = ['staggered', 'hexagonal'].flatMap((orientation) =>
  ['x', 'y'].flatMap((axis) =>
    ['odd', 'even'].flatMap((index) => [0, -3].map((first) => [orientation, axis, index, first] as const)),
  ),
);

describe.each(KINDS)('a %s map, axis %s, index %s, from cell %i', (orientation, staggeraxis, staggerindex, first) => {
  /** Seven cells by seven of irregular shape, with a wall across the middle that is open at its lower end. */
  async function level() {
    const layer = (name: string, has: (x: number, y: number) => boolean) => {
      const gids = Array.from({ length: 49 }, (_, at) => Number(has(at % 7, Math.floor(at / 7))));
      return `<layer name="${name}"><data encoding="csv"><chunk x="${first}" y="${first}" width="7" height="7">${gids}</chunk></data></layer>`;
    };
    const map = await loadTmx(
      `${sheet()}${layer('Floor', () => true)}${layer('Walls', (x, y) => (x === 3 || x === 4) && y < 5)}
      <objectgroup><object name="chest" x="21" y="34"><point/></object></objectgroup>`,
      { orientation, staggeraxis, staggerindex, hexsidelength: 8, tilewidth: 30, tileheight: 22, infinite: 1 },
    );
    const scene = await sceneFromTiled(map, { assets, standing: 'Walls' });
    const parts = (orientation === 'hexagonal' ? hexGridFromTiled : pathGridFromTiled)(map, { walls: 'Walls' });
    scene.hold(() => parts.grid.dispose());
    return { map, scene, ...parts };
  }

  it('has the points of its grid, and the cell under the pointer is the one that Tiled outlines', async () => {
    const { map, scene, grid, cellToTile, tileToCell, pixelToTile, pixelToPoint, pointToPixel } = await level();
    const chest = scene.find('chest');
    expect(chest.worldTransform()).toMatchObject(pixelToPoint({ x: 21, y: 34 }));
    const onScreen = scene.camera.tileToScreen(chest);
    const pointAt = ({ x, y }) => scene.camera.screenToTile({ x: x - 21 + onScreen.x, y: y - 34 + onScreen.y });
    for (const cell of cellsIn(map.bounds)) {
      const polygon = polygonOf(map, cell);
      for (const pixel of scaled(polygon, 0.95))
        expect(tileToCell(pixelToTile(pointToPixel(pointAt(pixel))))).toEqual(cell);
      const tile = cellToTile(cell);
      const centre = 'layout' in grid ? grid.centreOf(tile) : { x: tile.x + 0.5, y: tile.y + 0.5 };
      const [ours, tileds] = [pointToPixel(centre), centreOf(polygon)];
      expect(Math.hypot(ours.x - tileds.x, ours.y - tileds.y)).toBeLessThanOrEqual(0.5001);
    }
    expect((scene.find('Floor').look as TileLayer).get(first, first)).toBeDefined();
    scene.dispose();
  });

  it('orders standing tiles and an actor from the top of the screen down', async () => {
    const { map, scene, pixelToPoint } = await level();
    const heightOf = (cell) => centreOf(polygonOf(map, cell)).y;
    const wall = centreOf(polygonOf(map, { x: first + 3, y: first + 2 }));
    for (const y of [wall.y - 2, wall.y + 2]) {
      const hero = scene.add({ ...pixelToPoint({ x: wall.x, y }), look: rectangle({ width: 4, height: 4 }) });
      const [, ...nodes] = scene.view.visibleIn(EVERYWHERE);
      const heights = nodes.map((node) => (node === hero ? y : heightOf(node.data as TiledCell)));
      expect(heights).toHaveLength(11);
      expect(heights).toEqual([...heights].sort((a, b) => a - b));
      hero.dispose();
    }
    scene.dispose();
  });

  it('walks round the wall to a click', async () => {
    const { map, scene, grid, pixelToTile, pixelToPoint, pointToPixel, tileToCell } = await level();
    const [start, goal] = [1, 6].map((x) => ({ x: first + x, y: first + 1 }));
    const pointOf = (cell) => pixelToPoint(centreOf(polygonOf(map, cell)));
    const game = new Game({ scene });
    const walker = 'layout' in grid ? new HexWalker({ grid, speed: 12 }) : new Walker({ grid, speed: 12 });
    const hero = scene.add({ ...pointOf(start), behaviours: [walker, clickToMove(game.input)] });
    for (const type of ['down', 'up'] as const) game.input.push({ type, ...scene.camera.tileToScreen(pointOf(goal)) });
    const visited = Array.from({ length: 120 }, () => {
      game.step();
      return tileToCell(pixelToTile(pointToPixel(hero)));
    });
    expect(visited.filter(({ x, y }) => map.tileLayers[1].tileAt(x, y))).toEqual([]);
    expect(key(visited.at(-1))).toBe(key(goal));
    game.dispose();
  });
});
