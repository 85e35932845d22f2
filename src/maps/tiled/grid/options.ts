// The options of `pathGridFromTiled` and `hexGridFromTiled`, and their checks.

import { MAX_TERRAIN } from '../../../../bindings/path/movement-profile.ts';
import type { Diagonals } from '../../../../bindings/path/types.ts';
import {
  checkBoolean,
  checkDistance,
  checkInteger,
  checkOptions,
  outOfRange,
  wrongType,
} from '../../../../common/check.ts';
import type { TiledMap, TiledTile } from '../types.ts';

/** What decides where units can walk. Give at least one of the first six. Hidden layers count like any other. */
export interface TiledGridOptions {
  /** Layers or groups, by name, whose tiles and objects are walls. */
  walls?: string | readonly string[];
  /** Layers or groups outside whose tiles and objects everything is a wall. */
  ground?: string | readonly string[];
  /** Tiles, objects and whole layers with this property set to true are walls. */
  wallProperty?: string;
  /** A tile's cost: the name of its property, or a function. The topmost tile that has one decides. 0 is a wall. */
  cost?: string | ((tile: TiledTile) => number | undefined);
  /** Whether the collision shapes of tiles are walls, in tile layers and on tile objects. */
  shapes?: boolean;
  /**
   * A tile's terrain, from 0 to 255 or one of `terrainNames`: the name of its property, or a function. The topmost tile
   * that has one decides. A wall hides the terrain under it: it has that of the tile that makes it, or else 0.
   */
  terrain?: string | ((tile: TiledTile) => number | string | undefined);
  /** The number of each terrain that tiles call by a name, such as `{ water: 1 }`. */
  terrainNames?: Readonly<Record<string, number>>;
  /** How far a shape may stray into a tile without covering it, in tiles: 0 to 0.49, default 0.1. */
  tolerance?: number;
  /** As for `PathGrid`. Default `'no-cutting'`. */
  diagonals?: Diagonals;
  /** As for `PathGrid`. Default √2. */
  diagonalCost?: number;
}

/** Options of `hexGridFromTiled`: those of `pathGridFromTiled`, but for diagonal steps. */
export type TiledHexGridOptions = Omit<TiledGridOptions, 'diagonals' | 'diagonalCost'>;

export const DEFAULT_TOLERANCE = 0.1;
const MAX_TOLERANCE = 0.49;

export function checkMap(method: string, map: TiledMap): void {
  if (typeof map?.tile !== 'function') throw wrongType(method, 'map', 'a map that loadTiledMap has loaded', map);
}

function checkTileSource(method: string, name: string, source: unknown): void {
  if (source !== undefined && typeof source !== 'string' && typeof source !== 'function') {
    throw wrongType(method, name, "a property's name or a function", source);
  }
}

function checkTerrainNames(method: string, { terrain, terrainNames }: TiledHexGridOptions): void {
  if (terrainNames === undefined) return;
  checkOptions(method, terrainNames, 'options.terrainNames');
  for (const [name, value] of Object.entries(terrainNames)) {
    checkInteger(method, `options.terrainNames.${name}`, value, 0, MAX_TERRAIN);
  }
  if (terrain === undefined) throw outOfRange(method, 'options.terrain', 'given with options.terrainNames', terrain);
}

/** Checks the options that both kinds of grid take, except the names of layers. */
export function checkSources(method: string, options: TiledHexGridOptions): void {
  checkOptions(method, options);
  const { walls, ground, wallProperty, cost, shapes, terrain, tolerance = DEFAULT_TOLERANCE } = options;
  if ([walls, ground, wallProperty, cost, shapes, terrain].every((source) => source === undefined)) {
    throw new TypeError(`${method}: options must give walls, ground, wallProperty, cost, shapes or terrain`);
  }
  if (wallProperty !== undefined && typeof wallProperty !== 'string') {
    throw wrongType(method, 'options.wallProperty', "a property's name", wallProperty);
  }
  checkTileSource(method, 'options.cost', cost);
  checkTileSource(method, 'options.terrain', terrain);
  checkTerrainNames(method, options);
  if (shapes !== undefined) checkBoolean(method, 'options.shapes', shapes);
  checkDistance(method, 'options.tolerance', tolerance, MAX_TOLERANCE);
}
