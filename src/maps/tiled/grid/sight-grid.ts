import { SightGrid } from '../../../../bindings/sight/sight-grid.ts';
import { checkOptions } from '../../../../common/check.ts';
import { Stagger } from '../../shared/stagger.ts';
import type { TiledMap } from '../types.ts';
import { pointConversionsOf, type TiledPointConversions } from './conversions.ts';
import { GridData } from './grid-data.ts';
import { LayerRasterizer } from './layer-rasterizer.ts';
import { checkMap, checkSources, type TiledGridOptions } from './options.ts';
import { squareMapping, staggeredMapping } from './square-mapping.ts';

/** What blocks sight: the tiles that these options would make walls. Give `walls`, `wallProperty` or `shapes`. */
export type TiledSightOptions = Pick<TiledGridOptions, 'walls' | 'wallProperty' | 'shapes' | 'tolerance'>;

/** A map's opaque tiles. */
export interface TiledSightGrid extends TiledPointConversions {
  /** The caller's to dispose. Its tiles are those that `pathGridFromTiled` gives the same map. */
  grid: SightGrid;
}

const METHOD = 'sightGridFromTiled';

/** A copy without the options of a path grid, which may be there too, but say nothing about sight. */
function readOptions(options: TiledSightOptions): TiledSightOptions {
  checkOptions(METHOD, options);
  const { walls, wallProperty, shapes, tolerance } = options;
  if ([walls, wallProperty, shapes].every((source) => source === undefined)) {
    throw new TypeError(`${METHOD}: options must give walls, wallProperty or shapes`);
  }
  const sources = { walls, wallProperty, shapes, tolerance };
  checkSources(METHOD, sources);
  return sources;
}

/**
 * A grid for sight and fog of war. It needs no images, and rejects hexagonal maps. Sight has no thin walls, so a line
 * along a border makes the tiles on one side of it opaque.
 */
export function sightGridFromTiled(map: TiledMap, options: TiledSightOptions): TiledSightGrid {
  checkMap(METHOD, map);
  if (map.orientation === 'hexagonal') {
    throw new RangeError(`${METHOD}: ${map.path} is hexagonal, and a SightGrid has only square tiles`);
  }
  const sources = readOptions(options);
  const mapping = map.stagger ? staggeredMapping(map, new Stagger(METHOD, map, map.stagger)) : squareMapping(map);
  const data = new GridData(METHOD, map, mapping, 'SightGrid');
  new LayerRasterizer(METHOD, map, sources, data).rasterize();
  const opaque = data.costs.map((cost) => Number(cost === 0));
  return { grid: new SightGrid(mapping.width, mapping.height, { opaque }), ...pointConversionsOf(map, mapping) };
}
