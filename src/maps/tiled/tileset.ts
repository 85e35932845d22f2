import type { Point } from '../../../bindings/types.ts';
import { type Fields, isRecord } from './fields.ts';
import { GID_MASK } from './gids.ts';
import { type MembersOf, readProperties } from './properties.ts';
import type { TiledImage, TiledObject, TiledTile, Tileset } from './types.ts';

/** In reading order, three to a row. */
const ALIGNMENTS = ['topleft', 'top', 'topright', 'left', 'center', 'right', 'bottomleft', 'bottom', 'bottomright'];

export function readImage(owner: Fields): TiledImage | undefined {
  const source = owner.path('image');
  if (!source) return undefined;
  return {
    source,
    // Tiled writes -1 for an image that it could not find.
    width: Math.max(owner.number('imagewidth', 0), 0),
    height: Math.max(owner.number('imageheight', 0), 0),
    transparentColor: owner.color('transparentcolor'),
  };
}

function readAnchor(fields: Fields, orientation: string): Point {
  const stated = fields.choice('objectalignment', ['unspecified', ...ALIGNMENTS]);
  const usual = orientation === 'isometric' ? 'bottom' : 'bottomleft';
  const index = ALIGNMENTS.indexOf(stated === 'unspecified' ? usual : stated);
  return { x: (index % 3) / 2, y: Math.floor(index / 3) / 2 };
}

/** A tile as it is when the file says nothing about it. */
export function plainTile(tileset: Tileset, id: number): TiledTile {
  const { image, columns, margin, spacing, tileWidth: width, tileHeight: height } = tileset;
  const corner =
    columns > 0
      ? { x: margin + (id % columns) * (width + spacing), y: margin + Math.floor(id / columns) * (height + spacing) }
      : undefined;
  return { tileset, id, type: '', properties: {}, image, corner, width, height, animation: [], shapes: [] };
}

/** Before Tiled 1.2, JSON keyed tiles by id, and kept their properties apart. */
function tileRecords(fields: Fields): Fields[] {
  if (!isRecord(fields.raw.tiles) && !fields.has('tileproperties')) return fields.children('tiles', 'tile');
  const [tiles, properties, types] = ['tiles', 'tileproperties', 'tilepropertytypes'].map((key) => fields.child(key));
  return Object.keys({ ...tiles.raw, ...properties.raw }).map((id) =>
    fields.nested({ properties: properties.raw[id], propertytypes: types.raw[id], ...tiles.child(id).raw, id }, 'tile'),
  );
}

function readTile(fields: Fields, tileset: Tileset, membersOf: MembersOf): TiledTile {
  const tile = plainTile(tileset, fields.integer('id', 0, GID_MASK));
  tile.type = fields.className();
  tile.properties = readProperties(fields, membersOf);
  tile.animation = fields
    .children('animation', 'frame')
    .map((frame) => ({ id: frame.integer('tileid', 0, GID_MASK), duration: frame.count('duration') }));
  const image = readImage(fields);
  if (image) {
    tile.image = image;
    tile.corner = { x: fields.count('x', 0), y: fields.count('y', 0) };
    tile.width = fields.number('width', image.width);
    tile.height = fields.number('height', image.height);
  }
  return tile;
}

/** Its `firstGid` and `source` are left for the map to set. */
export async function readTileset(
  fields: Fields,
  orientation: string,
  membersOf: MembersOf,
  readShapes: (group: Fields) => Promise<TiledObject[]>,
): Promise<Tileset> {
  const image = readImage(fields);
  const [tileWidth, tileHeight] = ['tilewidth', 'tileheight'].map((key) =>
    image ? fields.integer(key, 1, GID_MASK) : fields.count(key, 0),
  );
  const margin = fields.count('margin', 0);
  const spacing = fields.count('spacing', 0);
  const tilesAlong = (length: number, tile: number) =>
    Math.max(Math.floor((length - margin + spacing) / (tile + spacing)), 0);
  // As in Tiled, the sheet's size overrides the stated counts, which go stale.
  const columns = image?.width ? tilesAlong(image.width, tileWidth) : fields.count('columns', 0);
  const offset = fields.child('tileoffset');
  const grid = fields.child('grid');
  const tileset: Tileset = {
    name: fields.string('name', ''),
    type: fields.string('class', ''),
    source: undefined,
    firstGid: 0,
    tileWidth,
    tileHeight,
    image,
    tileCount: image?.height && columns ? columns * tilesAlong(image.height, tileHeight) : fields.count('tilecount', 0),
    columns,
    margin,
    spacing,
    tileOffset: { x: offset.number('x', 0), y: offset.number('y', 0) },
    objectAnchor: readAnchor(fields, orientation),
    renderSize: fields.choice('tilerendersize', ['tile', 'grid']),
    fillMode: fields.choice('fillmode', ['stretch', 'preserve-aspect-fit']),
    grid: {
      orientation: grid.choice('orientation', ['orthogonal', 'isometric']),
      width: grid.count('width', 0) || tileWidth,
      height: grid.count('height', 0) || tileHeight,
    },
    properties: readProperties(fields, membersOf),
    tiles: new Map(),
  };
  for (const record of tileRecords(fields)) {
    const tile = readTile(record, tileset, membersOf);
    if (record.has('objectgroup')) tile.shapes = await readShapes(record.child('objectgroup'));
    tileset.tiles.set(tile.id, tile);
  }
  return tileset;
}
