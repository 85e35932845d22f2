// Rasterizes a map's layers into a grid's data: first the ground, then costs and terrain, and walls over all.

import { layersNamed } from '../../shared/layers.ts';
import type { ObjectLayer, TiledMap, TiledProperties, TileLayer } from '../types.ts';
import type { GridData } from './grid-data.ts';
import { DEFAULT_TOLERANCE, type TiledHexGridOptions } from './options.ts';
import { cellOutlines, type Outline, objectOutlines } from './outlines.ts';
import type { ThinWalls } from './thin-walls.ts';
import { tileCosts, tileTerrains, type ValueOfGid } from './tile-values.ts';

/** Old versions of Tiled had only string properties. */
function isSet(properties: TiledProperties | undefined, name: string | undefined): boolean {
  const value = name === undefined ? undefined : properties?.[name];
  return value === true || value === 'true' || value === 1 || value === '1';
}

export class LayerRasterizer {
  readonly #method: string;
  readonly #map: TiledMap;
  readonly #options: TiledHexGridOptions;
  readonly #data: GridData;
  readonly #thinWalls: ThinWalls | undefined;
  readonly #costOf: ValueOfGid;
  readonly #terrainOf: ValueOfGid;

  /** Without `thinWalls`, a line along a border covers the tiles on one side of it. */
  constructor(method: string, map: TiledMap, options: TiledHexGridOptions, data: GridData, thinWalls?: ThinWalls) {
    this.#method = method;
    this.#map = map;
    this.#options = options;
    this.#data = data;
    this.#thinWalls = thinWalls;
    this.#costOf = tileCosts(method, map, options);
    this.#terrainOf = tileTerrains(method, map, options);
  }

  rasterize(): void {
    const options = this.#options;
    const layers = [...this.#map.tileLayers, ...this.#map.objectLayers];
    const ground = layersNamed(this.#method, 'options.ground', layers, options.ground);
    const walls = layersNamed(this.#method, 'options.walls', layers, options.walls);

    if (options.ground === undefined) this.#data.costs.fill(1);
    for (const layer of ground) this.#fillGround(layer);
    if (options.cost !== undefined || options.terrain !== undefined) this.#fillTileValues();
    for (const layer of layers) {
      const isWall = walls.includes(layer) || isSet(layer.properties, options.wallProperty);
      const mayHideTerrain = options.cost !== undefined && options.terrain !== undefined;
      if (!isWall && options.wallProperty === undefined && !options.shapes && !mayHideTerrain) continue;
      if (layer.kind === 'tiles') this.#fillSolidTiles(layer, isWall);
      else this.#fillSolidObjects(layer, isWall);
    }
  }

  #fillGround(layer: TileLayer | ObjectLayer): void {
    const data = this.#data;
    if (layer.kind === 'tiles') {
      for (const cell of layer.tiles()) data.costs[data.indexOf(cell)] = 1;
      return;
    }
    for (const object of layer.objects) {
      this.#forEachSpan(objectOutlines(this.#map, object, layer.offset), (start, end) =>
        data.costs.fill(1, start, end),
      );
    }
  }

  #fillTileValues(): void {
    const data = this.#data;
    const ground = data.costs.slice();
    for (const layer of this.#map.tileLayers) {
      for (const cell of layer.tiles()) {
        const index = data.indexOf(cell);
        const [cost, terrain] = [this.#costOf(cell.gid), this.#terrainOf(cell.gid)];
        if (cost !== undefined && ground[index] > 0) data.costs[index] = cost;
        if (terrain !== undefined) data.terrain[index] = terrain;
      }
    }
  }

  #fillSolidTiles(layer: TileLayer, isWall: boolean): void {
    const { wallProperty, shapes } = this.#options;
    const data = this.#data;
    for (const cell of layer.tiles()) {
      const tile = wallProperty !== undefined || shapes ? this.#map.tile(cell.gid) : undefined;
      const index = data.indexOf(cell);
      // A tile that costs 0 is a wall unless a bridge has opened it.
      const isSolid =
        isSet(tile?.properties, wallProperty) || (data.costs[index] === 0 && this.#costOf(cell.gid) === 0);
      if (index >= 0 && (isWall || isSolid)) this.#fillWall(index, index + 1, cell.gid);
      if (shapes && tile?.shapes.length) {
        const outlines = cellOutlines(this.#map, tile, cell, data.mapping.bottomLeftOf(cell), layer.offset);
        this.#fillShapes(outlines, cell.gid);
      }
    }
  }

  #fillSolidObjects(layer: ObjectLayer, isWall: boolean): void {
    const { wallProperty, shapes } = this.#options;
    for (const object of layer.objects) {
      if (isWall || isSet(object.properties, wallProperty) || (shapes && this.#map.tile(object.gid)?.shapes.length)) {
        this.#fillShapes(objectOutlines(this.#map, object, layer.offset), object.gid);
      }
    }
  }

  #fillShapes(outlines: readonly Outline[], gid: number): void {
    const solid = outlines.flatMap((outline) => this.#thinWalls?.extract(outline) ?? outline);
    this.#forEachSpan(solid, (start, end) => this.#fillWall(start, end, gid));
  }

  /** A profile's cost for a terrain opens its walls too, so a house that kept the grass under it would let riders in. */
  #fillWall(start: number, end: number, gid: number): void {
    this.#data.costs.fill(0, start, end);
    this.#data.terrain.fill(this.#terrainOf(gid) ?? 0, start, end);
  }

  /** Gives `fill` each run of covered tiles by their indices, the end excluded. */
  #forEachSpan(outlines: readonly Outline[], fill: (start: number, end: number) => void): void {
    const { orientation, path } = this.#map;
    if (orientation === 'oblique') {
      throw new RangeError(`${this.#method}: ${path}: shapes on oblique maps are not supported`);
    }
    const { mapping } = this.#data;
    const { tolerance = DEFAULT_TOLERANCE } = this.#options;
    for (const outline of outlines) {
      mapping.rasterize(outline, tolerance, (y, first, last) =>
        fill(y * mapping.width + first, y * mapping.width + last + 1),
      );
    }
  }
}
