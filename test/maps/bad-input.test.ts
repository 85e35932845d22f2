import { expect, it } from 'vitest';
import * as maps from 'wayfield/maps';
import {
  also,
  between,
  callback,
  choice,
  count,
  errorOf,
  expectVerdict,
  finite,
  flag,
  integer,
  notNaN,
  optional,
  options,
  type Parameters,
  probingCalls,
  record,
  refused,
  typed,
  unlistedFields,
} from '../support/bad-input.ts';
import { loadFolder, PACKED_TMX } from './tiled-fixtures.ts';

const DOOR = '<objectgroup><object id="1" x="0" y="0"/></objectgroup>';
const map = await loadFolder({ 'a.tmx': PACKED_TMX.replace('</map>', `${DOOR}</map>`) });
const [layer] = map.tileLayers;
const hexMap = await loadFolder({ 'a.tmx': PACKED_TMX.replace('orthogonal', 'hexagonal') });
const level = maps.pathGridFromTiled(map, { walls: 'Walls' });
const layerNames = typed('Walls', 'string', 'array');
const place = record({ x: between(1, -1e15, 1e15), y: between(1, -1e15, 1e15) });
const gridSources = {
  walls: layerNames,
  ground: layerNames,
  wallProperty: typed('solid', 'string'),
  cost: typed('cost', 'string', 'function'),
  shapes: flag(true),
  terrain: typed('kind', 'string', 'function'),
  terrainNames: also(record({ water: integer(1, 0, 255) }), (name) => [
    refused(TypeError, name, [1], '[object Array]'),
  ]),
  tolerance: between(0.1, 0, 0.49),
};
const { walls, wallProperty, shapes, tolerance } = gridSources;

/** By the name that its errors give: each function, and what its arguments should be. */
const CALLS: Record<string, [call: (...values: never[]) => unknown, Parameters]> = {
  parseMovingAiMap: [maps.parseMovingAiMap, { text: typed('type octile\nheight 1\nwidth 1\nmap\n.', 'string') }],
  parseMovingAiScenarios: [maps.parseMovingAiScenarios, { text: typed('version 1', 'string') }],
  loadTiledMap: [
    maps.loadTiledMap,
    {
      path: also(typed('a.tmx', 'string'), (name) => [refused(TypeError, name, '', '""')]),
      options: optional(
        options(
          {
            read: callback(async (path) => Buffer.from(path === 'a.tmx' ? PACKED_TMX : '{"folders":[]}')),
            project: typed('a.tiled-project', 'string'),
            maxTiles: count(6),
          },
          false,
        ),
      ),
    },
  ],
  pathGridFromTiled: [
    maps.pathGridFromTiled,
    {
      map: typed(map),
      options: options({ ...gridSources, diagonals: choice('never'), diagonalCost: between(1.5, 1, 2) }, false),
    },
  ],
  sightGridFromTiled: [
    maps.sightGridFromTiled,
    { map: typed(map), options: options({ walls, wallProperty, shapes, tolerance }, false) },
  ],
  hexGridFromTiled: [maps.hexGridFromTiled, { map: typed(hexMap), options: options(gridSources, false) }],
  cellToTile: [level.cellToTile, { cell: place }],
  tileToCell: [level.tileToCell, { tile: place }],
  pixelToTile: [level.pixelToTile, { pixel: place }],
  tileToPixel: [level.tileToPixel, { tile: place }],
  pixelToPoint: [level.pixelToPoint, { pixel: place }],
  pointToPixel: [level.pointToPixel, { point: place }],
  objectToShape: [level.objectToShape, { object: typed(map.objectLayers[0].objects[0]) }],
  'TiledMap.tile': [map.tile, { gid: integer(1, -(2 ** 31), 2 ** 32 - 1) }],
  'TiledMap.toTiles': [map.toTiles, { position: record({ x: finite(8), y: finite(8) }) }],
  'TileLayer.tiles': [layer.tiles, {}],
  'TileLayer.tileAt': [layer.tileAt, { x: notNaN(0), y: notNaN(0) }],
};

it('has a row for every function', () => {
  const functions = [maps, map, layer, level].flatMap(Object.values).filter((value) => typeof value === 'function');
  expect(new Set([maps.TiledError, ...Object.values(CALLS).map(([call]) => call)])).toEqual(new Set(functions));
});

it.each(Object.entries(CALLS))('%s rejects bad input by name', async (name, [call, parameters]) => {
  expect(await unlistedFields(parameters, (values) => call(...(values as never[])))).toEqual([]);
  for (const probe of probingCalls(parameters)) {
    const error = await errorOf(() => call(...(probe.values as never[])));
    // Such as a `maxTiles` of 0, which is a fault of the map.
    if (probe.refusal || !(error instanceof maps.TiledError)) expectVerdict(name, probe, error);
  }
});
