import type { Fields } from './fields.ts';
import { FLIP_X, FLIP_Y, GID_MASK, toGid } from './gids.ts';
import { type MembersOf, readProperties } from './properties.ts';
import type { TiledObject, TiledText, TiledTile } from './types.ts';

type Geometry = Pick<TiledObject, 'shape' | 'gid' | 'flipX' | 'flipY' | 'points' | 'text'>;

function readText(fields: Fields): TiledText {
  return {
    text: fields.string('text', ''),
    fontFamily: fields.string('fontfamily', 'sans-serif'),
    pixelSize: fields.number('pixelsize', 16),
    color: fields.color('color') ?? '#000000',
    wrap: fields.boolean('wrap', false),
    bold: fields.boolean('bold', false),
    italic: fields.boolean('italic', false),
    underline: fields.boolean('underline', false),
    strikeout: fields.boolean('strikeout', false),
    align: fields.choice('halign', ['left', 'center', 'right', 'justify']),
    verticalAlign: fields.choice('valign', ['top', 'center', 'bottom']),
  };
}

function readGeometry(fields: Fields, template: TiledObject | undefined): Geometry {
  const plain: Geometry = { shape: 'rectangle', gid: 0, flipX: false, flipY: false, points: [], text: undefined };
  const rawGid = toGid(fields, fields.raw.gid ?? 0);
  const gid = rawGid & GID_MASK;
  if (gid) return { ...plain, shape: 'tile', gid, flipX: (rawGid & FLIP_X) !== 0, flipY: (rawGid & FLIP_Y) !== 0 };
  if (fields.has('text')) return { ...plain, shape: 'text', text: readText(fields.child('text')) };
  for (const shape of ['polygon', 'polyline'] as const) {
    if (!fields.has(shape)) continue;
    const points = fields.children(shape, 'point').map((point) => ({ x: point.number('x'), y: point.number('y') }));
    return { ...plain, shape, points };
  }
  for (const shape of ['ellipse', 'capsule', 'point'] as const) {
    if (fields.boolean(shape, false)) return { ...plain, shape };
  }
  return template ?? plain;
}

/** An instance of a template states only what it overrides. */
export function readObject(fields: Fields, template: TiledObject | undefined, membersOf: MembersOf): TiledObject {
  const { shape, gid, flipX, flipY, points, text } = readGeometry(fields, template);
  return {
    id: fields.count('id', 0),
    name: fields.string('name', '') || (template?.name ?? ''),
    type: fields.className() || (template?.type ?? ''),
    shape,
    x: fields.number('x', 0),
    y: fields.number('y', 0),
    width: fields.number('width', template?.width ?? 0),
    height: fields.number('height', template?.height ?? 0),
    rotation: fields.number('rotation', template?.rotation ?? 0),
    visible: fields.boolean('visible', template?.visible ?? true),
    opacity: fields.number('opacity', template?.opacity ?? 1),
    gid,
    flipX,
    flipY,
    points,
    text,
    properties: { ...template?.properties, ...readProperties(fields, membersOf) },
  };
}

/** Fills in what neither the object nor its template states. */
export function inheritFromTile(object: TiledObject, tile: TiledTile): void {
  object.type ||= tile.type;
  object.width ||= tile.width;
  object.height ||= tile.height;
  object.properties = { ...tile.properties, ...object.properties };
}
