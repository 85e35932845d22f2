// Numbers that a grid takes from each kind of tile, by a property or a function.

import { checkCost } from '../../../../bindings/path/costs.ts';
import { MAX_TERRAIN } from '../../../../bindings/path/movement-profile.ts';
import { checkInteger, describe, outOfRange } from '../../../../common/check.ts';
import type { TiledMap, TiledTile } from '../types.ts';
import type { TiledHexGridOptions } from './options.ts';

/** Undefined for a tile that states none. */
export type ValueOfGid = (gid: number) => number | undefined;

type Source = string | ((tile: TiledTile) => unknown);

function statedBy(tile: TiledTile, source: Source): unknown {
  if (typeof source === 'function') return source(tile);
  return Object.hasOwn(tile.properties, source) ? tile.properties[source] : undefined;
}

/** Asks once for each gid. `parse` gets what a tile states, unless that is blank, and what an error calls the tile. */
function tileValues(
  map: TiledMap,
  source: Source | undefined,
  parse: (stated: unknown, tileName: string) => number,
): ValueOfGid {
  if (source === undefined) return () => undefined;
  const read = (tile: TiledTile): number | undefined => {
    const stated = statedBy(tile, source);
    if (stated === undefined || (typeof stated === 'string' && stated.trim() === '')) return undefined;
    return parse(stated, `tile ${tile.id} of tileset ${describe(tile.tileset.name)}`);
  };
  const known = new Map<number, number | undefined>();
  return (gid) => {
    if (!known.has(gid)) {
      const tile = map.tile(gid);
      known.set(gid, tile && read(tile));
    }
    return known.get(gid);
  };
}

/** Old versions of Tiled had only string properties. */
function parseIfNumeric(stated: unknown): unknown {
  return typeof stated === 'string' && !Number.isNaN(Number(stated)) ? Number(stated) : stated;
}

export function tileCosts(method: string, map: TiledMap, { cost }: TiledHexGridOptions): ValueOfGid {
  return tileValues(map, cost, (stated, tileName) => {
    const value = parseIfNumeric(stated) as number;
    checkCost(method, `the cost of ${tileName}`, value);
    return value;
  });
}

export function tileTerrains(method: string, map: TiledMap, options: TiledHexGridOptions): ValueOfGid {
  const names = new Map(Object.entries(options.terrainNames ?? {}));
  return tileValues(map, options.terrain, (stated, tileName) => {
    const value = names.get(stated as string) ?? parseIfNumeric(stated);
    const subject = `the terrain of ${tileName}`;
    if (typeof value === 'string') {
      const known = [...names.keys()].map(describe).join(', ') || 'it has none';
      const expected = `an integer from 0 to ${MAX_TERRAIN}, or a name in options.terrainNames (${known})`;
      throw outOfRange(method, subject, expected, value);
    }
    checkInteger(method, subject, value as number, 0, MAX_TERRAIN);
    return value as number;
  });
}
