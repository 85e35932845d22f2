// Paints a map's layers onto a draft: first the ground, then costs and terrain, and walls over all.

import { layersNamed } from '../../shared/layers.ts';
import type { ObjectLayer, TiledMap, TiledProperties, TileLayer } from '../types.ts';
import type { Draft } from './draft.ts';
import { DEFAULT_TOLERANCE, type TiledHexGridOptions } from './options.ts';
import { cellOutlines, type Outline, objectOutlines } from './outlines.ts';
import type { ThinWalls } from './thin-walls.ts';
import { tileCosts, tileTerrains, type ValueOfGid } from './tile-values.ts';

/** Old versions of Tiled had only string properties. */
function isSet(properties: TiledProperties | undefined, name: string | undefined): boolean {
  const value = name === undefined ? undefined : properties?.[name];
  return value === true || value === 'true' || value === 1 || value === '1';
}

export class Painter {
  readonly #method: string;
  readonly #map: TiledMap;
  readonly #options: TiledHexGridOptions;
  readonly #draft: Draft;
  readonly #thinWalls: ThinWalls | undefined;
  readonly #costOf: ValueOfGid;
  readonly #terrainOf: ValueOfGid;

  /** Without `thinWalls`, a line along a border covers the tiles on one side of it. */
  constructor(method: string, map: TiledMap, options: TiledHexGridOptions, draft: Draft, thinWalls?: ThinWalls) {
    this.#method = method;
    this.#map = map;
    this.#options = options;
    this.#draft = draft;
    this.#thinWalls = thinWalls;
    this.#costOf = tileCosts(method, map, options);
    this.#terrainOf = tileTerrains(method, map, options);
  }

  paint(): void {
    const options = this.#options;
    const layers = [...this.#map.tileLayers, ...this.#map.objectLayers];
    const ground = layersNamed(this.#method, 'options.ground', layers, options.ground);
    const walls = layersNamed(this.#method, 'options.walls', layers, options.walls);

    if (options.ground === undefined) this.#draft.costs.fill(1);
    for (const layer of ground) this.#paintGround(layer);
    if (options.cost !== undefined || options.terrain !== undefined) this.#paintTileValues();
    for (const layer of layers) {
      const isWall = walls.includes(layer) || isSet(layer.properties, options.wallProperty);
      const mayHideTerrain = options.cost !== undefined && options.terrain !== undefined;
      if (!isWall && options.wallProperty === undefined && !options.shapes && !mayHideTerrain) continue;
      if (layer.kind === 'tiles') this.#paintSolidTiles(layer, isWall);
      else this.#paintSolidObjects(layer, isWall);
    }
  }

  #paintGround(layer: TileLayer | ObjectLayer): void {
    const draft = this.#draft;
    if (layer.kind === 'tiles') {
      for (const cell of layer.tiles()) draft.costs[draft.indexOf(cell)] = 1;
      return;
    }
    for (const object of layer.objects) {
      this.#cover(objectOutlines(this.#map, object, layer.offset), (start, end) => draft.costs.fill(1, start, end));
    }
  }

  #paintTileValues(): void {
    const draft = this.#draft;
    const ground = draft.costs.slice();
    for (const layer of this.#map.tileLayers) {
      for (const cell of layer.tiles()) {
        const index = draft.indexOf(cell);
        const [cost, terrain] = [this.#costOf(cell.gid), this.#terrainOf(cell.gid)];
        if (cost !== undefined && ground[index] > 0) draft.costs[index] = cost;
        if (terrain !== undefined) draft.terrain[index] = terrain;
      }
    }
  }

  #paintSolidTiles(layer: TileLayer, isWall: boolean): void {
    const { wallProperty, shapes } = this.#options;
    const draft = this.#draft;
    for (const cell of layer.tiles()) {
      const tile = wallProperty !== undefined || shapes ? this.#map.tile(cell.gid) : undefined;
      const index = draft.indexOf(cell);
      // A tile that costs 0 is a wall unless a bridge has opened it.
      const isSolid =
        isSet(tile?.properties, wallProperty) || (draft.costs[index] === 0 && this.#costOf(cell.gid) === 0);
      if (index >= 0 && (isWall || isSolid)) this.#paintWall(index, index + 1, cell.gid);
      if (shapes && tile?.shapes.length) {
        const outlines = cellOutlines(this.#map, tile, cell, draft.lattice.bottomLeftOf(cell), layer.offset);
        this.#paintShapes(outlines, cell.gid);
      }
    }
  }

  #paintSolidObjects(layer: ObjectLayer, isWall: boolean): void {
    const { wallProperty, shapes } = this.#options;
    for (const object of layer.objects) {
      if (isWall || isSet(object.properties, wallProperty) || (shapes && this.#map.tile(object.gid)?.shapes.length)) {
        this.#paintShapes(objectOutlines(this.#map, object, layer.offset), object.gid);
      }
    }
  }

  #paintShapes(outlines: readonly Outline[], gid: number): void {
    const solid = outlines.flatMap((outline) => this.#thinWalls?.take(outline) ?? outline);
    this.#cover(solid, (start, end) => this.#paintWall(start, end, gid));
  }

  /** A profile's cost for a terrain opens its walls too, so a house that kept the grass under it would let riders in. */
  #paintWall(start: number, end: number, gid: number): void {
    this.#draft.costs.fill(0, start, end);
    this.#draft.terrain.fill(this.#terrainOf(gid) ?? 0, start, end);
  }

  /** Gives `fill` each run of covered tiles by their indices, the end excluded. */
  #cover(outlines: readonly Outline[], fill: (start: number, end: number) => void): void {
    const { orientation, path } = this.#map;
    if (orientation === 'oblique') {
      throw new RangeError(`${this.#method}: ${path}: shapes on oblique maps are not supported`);
    }
    const { lattice } = this.#draft;
    const { tolerance = DEFAULT_TOLERANCE } = this.#options;
    for (const outline of outlines) {
      lattice.cover(outline, tolerance, (y, first, last) =>
        fill(y * lattice.width + first, y * lattice.width + last + 1),
      );
    }
  }
}
