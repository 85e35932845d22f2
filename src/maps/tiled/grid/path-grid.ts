import { isDiagonalCost } from '../../../../bindings/path/costs.ts';
import { MAX_TERRAIN } from '../../../../bindings/path/movement-profile.ts';
import { PathGrid } from '../../../../bindings/path/path-grid.ts';
import { DIAGONALS } from '../../../../bindings/path/types.ts';
import type { Point } from '../../../../bindings/types.ts';
import { badNumber, checkChoice } from '../../../../common/check.ts';
import { Stagger } from '../../shared/stagger.ts';
import type { TiledMap } from '../types.ts';
import { pointConversionsOf, type TiledPointConversions } from './conversions.ts';
import { GridData } from './grid-data.ts';
import { LayerRasterizer } from './layer-rasterizer.ts';
import { checkMap, checkSources, DEFAULT_TOLERANCE, type TiledGridOptions } from './options.ts';
import { squareMapping, staggeredMapping } from './square-mapping.ts';
import { ThinWalls } from './thin-walls.ts';

/** A map's walkable tiles. */
export interface TiledGrid {
  /** The caller's to dispose. */
  grid: PathGrid;
  /**
   * The map's tile that is the grid's (0, 0). It is (0, 0) unless the map is infinite. The grid of a staggered map is
   * turned, so that no origin would be right, and reading it throws.
   */
  origin: Point;
}

const METHOD = 'pathGridFromTiled';

function checkInput(map: TiledMap, options: TiledGridOptions): void {
  checkMap(METHOD, map);
  if (map.orientation === 'hexagonal')
    throw new RangeError(`${METHOD}: ${map.path} is hexagonal: use hexGridFromTiled`);
  checkSources(METHOD, options);
  const { diagonals = 'no-cutting', diagonalCost = Math.SQRT2 } = options;
  checkChoice(METHOD, 'options.diagonals', diagonals, DIAGONALS);
  if (!isDiagonalCost(diagonalCost)) {
    throw badNumber(METHOD, 'options.diagonalCost', 'a number from 1 to 2', diagonalCost);
  }
}

/** The highest terrain that means nothing on this map, or if all do, the highest. */
function spareTerrain({ terrain }: GridData, { terrainNames = {} }: TiledGridOptions): number {
  const isUsed = new Uint8Array(MAX_TERRAIN + 1);
  for (const value of terrain) isUsed[value] = 1;
  for (const value of Object.values(terrainNames)) isUsed[value] = 1;
  const spare = isUsed.lastIndexOf(0);
  return spare > 0 ? spare : MAX_TERRAIN;
}

/** The corners of a turned grid are off the map. With terrain 0, a flyer's profile would open them with the other walls. */
function wallOffCorners(data: GridData, { bounds }: TiledMap, terrain: number): void {
  const { width, height, cellOf } = data.mapping;
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0; x < width; x++, index++) {
      const cell = cellOf({ x, y });
      if (cell.x >= bounds.minX && cell.x < bounds.maxX && cell.y >= bounds.minY && cell.y < bounds.maxY) continue;
      data.costs[index] = 0;
      data.terrain[index] = terrain;
    }
  }
}

/** Code that shifts by `origin` would find wrong tiles. It is not enumerable, so that copying or logging the result is safe. */
function makeOriginThrow(result: TiledGrid, path: string): void {
  Object.defineProperty(result, 'origin', {
    enumerable: false,
    get(): never {
      throw new RangeError(`${METHOD}: ${path} is staggered, so its grid has no origin: use cellToTile and tileToCell`);
    },
  });
}

/**
 * A grid to find paths on, with one tile for each of the map's cells. It needs no images, and rejects hexagonal maps.
 * The grid of a staggered map is turned by 45°, and its corners, which are off the map, are walls.
 */
export function pathGridFromTiled(map: TiledMap, options: TiledGridOptions): TiledGrid & TiledPointConversions {
  checkInput(map, options);
  const { tolerance = DEFAULT_TOLERANCE, diagonals, diagonalCost } = options;
  const mapping = map.stagger ? staggeredMapping(map, new Stagger(METHOD, map, map.stagger)) : squareMapping(map);
  const data = new GridData(METHOD, map, mapping, 'PathGrid');
  const thinWalls = new ThinWalls(mapping, tolerance);
  new LayerRasterizer(METHOD, map, options, data, thinWalls).rasterize();
  if (map.stagger) wallOffCorners(data, map, spareTerrain(data, options));

  const grid = new PathGrid(mapping.width, mapping.height, { costs: data.costs, diagonals, diagonalCost });
  data.copyTerrainTo(grid);
  thinWalls.closeExitsOf(grid);
  const result = { grid, origin: { x: map.bounds.minX, y: map.bounds.minY }, ...pointConversionsOf(map, mapping) };
  if (map.stagger) makeOriginThrow(result, map.path);
  return result;
}
