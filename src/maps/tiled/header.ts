// What a map says of itself, apart from its tilesets and layers.

import { checkFinite, checkObject } from '../../../common/check.ts';
import type { Fields } from './fields.ts';
import { GID_MASK } from './gids.ts';
import { type MembersOf, readProperties } from './properties.ts';
import type { TiledMap } from './types.ts';

type Header = Omit<TiledMap, 'bounds' | 'tilesets' | 'layers' | `${string}Layers` | 'tile' | 'toTiles'>;

function readStagger(root: Fields, orientation: string): TiledMap['stagger'] {
  if (orientation !== 'staggered' && orientation !== 'hexagonal') return undefined;
  return {
    axis: root.choice('staggeraxis', ['y', 'x']),
    index: root.choice('staggerindex', ['odd', 'even']),
    hexSideLength: root.number('hexsidelength', 0),
  };
}

export function readHeader(root: Fields, membersOf: MembersOf): Header {
  const orientation = root.choice('orientation', ['orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique']);
  return {
    path: root.file,
    orientation,
    width: root.count('width'),
    height: root.count('height'),
    tileWidth: root.integer('tilewidth', 1, GID_MASK),
    tileHeight: root.integer('tileheight', 1, GID_MASK),
    infinite: root.boolean('infinite', false),
    renderOrder: root.choice('renderorder', ['right-down', 'right-up', 'left-down', 'left-up']),
    stagger: readStagger(root, orientation),
    skew: { x: root.number('skewx', 0), y: root.number('skewy', 0) },
    parallaxOrigin: { x: root.number('parallaxoriginx', 0), y: root.number('parallaxoriginy', 0) },
    backgroundColor: root.color('backgroundcolor'),
    type: root.string('class', ''),
    properties: readProperties(root, membersOf),
  };
}

export function tileConverter({ orientation, stagger, tileWidth, tileHeight }: Header): TiledMap['toTiles'] {
  const method = 'TiledMap.toTiles';
  return (position) => {
    if (stagger) throw new RangeError(`${method}: ${orientation} maps are not supported: use the grid's pixelToTile`);
    checkObject(method, 'position', position);
    checkFinite(method, 'position.x', position.x);
    checkFinite(method, 'position.y', position.y);
    return { x: position.x / (orientation === 'isometric' ? tileHeight : tileWidth), y: position.y / tileHeight };
  };
}
