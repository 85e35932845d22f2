import { type Chunk, cellsOf } from './chunks.ts';
import type { Fields } from './fields.ts';
import { GID_MASK, readGids } from './gids.ts';
import { type MembersOf, readProperties } from './properties.ts';
import type { MapResources } from './resources.ts';
import { readImage } from './tileset.ts';
import type { LayerBase, TiledLayer, TiledMap } from './types.ts';

const MAX_COORDINATE = 2 ** 31 - 1;

function multiplyColors(a: string | undefined, b: string | undefined): string | undefined {
  if (!a || !b) return a ?? b;
  const channel = (color: string, at: number) => Number.parseInt(color.slice(at, at + 2) || 'ff', 16);
  const products = [1, 3, 5, 7].map((at) => Math.round((channel(a, at) * channel(b, at)) / 255));
  return `#${products.map((product) => product.toString(16).padStart(2, '0')).join('')}`;
}

function readBase(fields: Fields, group: LayerBase | undefined, membersOf: MembersOf): LayerBase {
  // Before Tiled 0.15, an image layer's offset was its x and y.
  const offset = (axis: 'x' | 'y') =>
    fields.number(`offset${axis}`, fields.raw.type === 'imagelayer' ? fields.number(axis, 0) : 0) +
    (group?.offset[axis] ?? 0);
  const parallax = (axis: 'x' | 'y') => fields.number(`parallax${axis}`, 1) * (group?.parallax[axis] ?? 1);
  return {
    id: fields.count('id', 0),
    name: fields.string('name', ''),
    type: fields.string('class', ''),
    groups: group ? [...group.groups, group.name] : [],
    visible: fields.boolean('visible', true) && (group?.visible ?? true),
    opacity: Math.min(Math.max(fields.number('opacity', 1), 0), 1) * (group?.opacity ?? 1),
    tint: multiplyColors(fields.color('tintcolor'), group?.tint),
    offset: { x: offset('x'), y: offset('y') },
    parallax: { x: parallax('x'), y: parallax('y') },
    blendMode: fields.string('mode', 'normal'),
    properties: readProperties(fields, membersOf),
  };
}

/** Reads the layer tree of one map, and holds it to a total of tiles. */
export class LayerReader {
  readonly #map: Pick<TiledMap, 'width' | 'height' | 'infinite'>;
  readonly #resources: MapResources;
  readonly #maxTiles: number;
  #tiles = 0;

  constructor(map: Pick<TiledMap, 'width' | 'height' | 'infinite'>, resources: MapResources, maxTiles: number) {
    this.#map = map;
    this.#resources = resources;
    this.#maxTiles = maxTiles;
  }

  /** Layers of a kind that Tiled may add one day are skipped. */
  async read(parent: Fields, group?: LayerBase): Promise<TiledLayer[]> {
    const layers: TiledLayer[] = [];
    for (const fields of parent.children('layers', 'layer')) {
      const base = readBase(fields, group, this.#resources.membersOf);
      switch (fields.string('type')) {
        case 'tilelayer':
          layers.push({ ...base, kind: 'tiles', ...cellsOf(this.#readChunks(fields)) });
          break;
        case 'objectgroup': {
          const drawOrder = fields.choice('draworder', ['topdown', 'index']);
          layers.push({ ...base, kind: 'objects', drawOrder, objects: await this.#resources.readObjects(fields) });
          break;
        }
        case 'imagelayer': {
          const [repeatX, repeatY] = [fields.boolean('repeatx', false), fields.boolean('repeaty', false)];
          layers.push({ ...base, kind: 'image', image: readImage(fields), repeatX, repeatY });
          break;
        }
        case 'group':
          layers.push({ ...base, kind: 'group', layers: await this.read(fields, base) });
      }
    }
    return layers;
  }

  #readChunks(layer: Fields): Chunk[] {
    const { data = '' } = layer.raw;
    const isBlank = (typeof data === 'string' && data.trim() === '') || (Array.isArray(data) && data.length === 0);
    const isChunked = layer.has('chunks') || (this.#map.infinite && isBlank);
    return (isChunked ? layer.children('chunks', 'chunk') : [layer]).flatMap((container) =>
      this.#readChunk(layer, container),
    );
  }

  #readChunk(layer: Fields, container: Fields): Chunk[] {
    const [x, y] = ['x', 'y'].map((axis) => container.integer(axis, -MAX_COORDINATE, MAX_COORDINATE, 0));
    const width = container.count('width', container === layer ? this.#map.width : undefined);
    const height = container.count('height', container === layer ? this.#map.height : undefined);
    if (width * height === 0) return [];
    this.#tiles += width * height;
    if (this.#tiles > this.#maxTiles) {
      throw container.error(
        `its ${width} × ${height} tiles take the map past ${this.#maxTiles}, the limit set by options.maxTiles`,
      );
    }
    const gids = readGids(layer, container, width * height);
    let lowest = GID_MASK + 1;
    for (let index = 0; index < gids.length; index++) {
      const gid = gids[index] & GID_MASK;
      if (gid !== 0 && gid < lowest) lowest = gid;
    }
    if (lowest <= GID_MASK) this.#resources.checkGid(container, lowest);
    return [{ x, y, width, height, gids }];
  }
}
