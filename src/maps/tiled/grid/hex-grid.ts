import { HexGrid } from '../../../../bindings/path/hex-grid.ts';
import type { Point } from '../../../../bindings/types.ts';
import { hexTransform } from '../../shared/pixel-transform.ts';
import { Stagger } from '../../shared/stagger.ts';
import type { TiledMap } from '../types.ts';
import { conversionsOf, pixelConversionsOf, type TiledConversions } from './conversions.ts';
import { GridData } from './grid-data.ts';
import { hexMapping } from './hex-mapping.ts';
import { LayerRasterizer } from './layer-rasterizer.ts';
import { checkMap, checkSources, type TiledHexGridOptions } from './options.ts';

/** A hexagonal map's walkable tiles. */
export interface TiledHexGrid extends TiledConversions {
  /** The caller's to dispose. If an infinite map starts on an odd line, its `layout` has the other stagger index. */
  grid: HexGrid;
  /** The map's cell that is the grid's (0, 0). It is (0, 0) unless the map is infinite. */
  origin: Point;
  /** The exact point under a position, as the grid's `centreOf` and the map's scene measure it. */
  pixelToPoint(pixel: Point): Point;
  /** Such a point, in pixels. */
  pointToPixel(point: Point): Point;
}

const METHOD = 'hexGridFromTiled';

/** A grid to find paths on, with one hex for each of a hexagonal map's. It needs no images, and rejects other maps. */
export function hexGridFromTiled(map: TiledMap, options: TiledHexGridOptions): TiledHexGrid {
  checkMap(METHOD, map);
  if (map.orientation !== 'hexagonal' || !map.stagger) {
    throw new RangeError(`${METHOD}: ${map.path} is ${map.orientation}: use pathGridFromTiled`);
  }
  checkSources(METHOD, options);
  const stagger = new Stagger(METHOD, map, map.stagger);
  const mapping = hexMapping(map, stagger);
  const data = new GridData(METHOD, map, mapping, 'HexGrid');
  new LayerRasterizer(METHOD, map, options, data).rasterize();

  const grid = new HexGrid(mapping.width, mapping.height, { layout: mapping.layout, costs: data.costs });
  data.copyTerrainTo(grid);
  return {
    grid,
    origin: { x: map.bounds.minX, y: map.bounds.minY },
    ...conversionsOf(mapping),
    ...pixelConversionsOf(hexTransform(map.bounds, stagger)),
  };
}
