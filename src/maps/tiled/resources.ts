import { checkInteger, MAX_UINT32 } from '../../../common/check.ts';
import type { Fields } from './fields.ts';
import type { Files } from './files.ts';
import { GID_MASK, MIN_INT32 } from './gids.ts';
import { inheritFromTile, readObject } from './objects.ts';
import type { MembersOf } from './properties.ts';
import { plainTile, readTileset } from './tileset.ts';
import type { TiledObject, TiledTile, Tileset } from './types.ts';

/** Gids kept free after a sheet of unknown size. */
const UNKNOWN_SHEET_TILES = 2 ** 16;

function gidsTakenBy({ image, tileCount, tiles }: Tileset): number {
  let count = tileCount || (image ? UNKNOWN_SHEET_TILES : 1);
  for (const id of tiles.keys()) count = Math.max(count, id + 1);
  return count;
}

/** Looks tiles up by gid, and gives the same object each time. `tilesets` ascend by `firstGid`, and may be added to. */
function tileFinder(tilesets: readonly Tileset[]): (gid: number) => TiledTile | undefined {
  const found = new Map<number, TiledTile>();
  return (rawGid) => {
    checkInteger('TiledMap.tile', 'gid', rawGid, MIN_INT32, MAX_UINT32);
    const gid = rawGid & GID_MASK;
    const known = found.get(gid);
    if (known) return known;
    const tileset = tilesets.filter(({ firstGid }) => firstGid <= gid).at(-1);
    if (!tileset) return undefined;
    const id = gid - tileset.firstGid;
    const isOnSheet = tileset.image !== undefined && id < (tileset.tileCount || UNKNOWN_SHEET_TILES);
    const tile = tileset.tiles.get(id) ?? (isOnSheet ? plainTile(tileset, id) : undefined);
    if (tile) found.set(gid, tile);
    return tile;
  };
}

/** The tilesets, templates and classes that a map refers to. */
export class MapResources {
  readonly tilesets: Tileset[] = [];
  readonly tile = tileFinder(this.tilesets);
  readonly membersOf: MembersOf;
  readonly #files: Files;
  readonly #orientation: string;
  readonly #templates = new Map<string, TiledObject>();
  #hasMapTilesets = false;

  constructor(files: Files, orientation: string, membersOf: MembersOf) {
    this.membersOf = membersOf;
    this.#files = files;
    this.#orientation = orientation;
  }

  async addTilesetsOf(map: Fields): Promise<void> {
    const references = map.children('tilesets', 'tileset');
    this.#files.prefetch(references, 'source');
    for (const reference of references) {
      const firstGid = reference.integer('firstgid', 1, GID_MASK);
      this.tilesets.push(Object.assign(await this.#readTileset(reference), { firstGid }));
    }
    this.tilesets.sort((a, b) => a.firstGid - b.firstGid);
    this.#hasMapTilesets = true;
  }

  /** A gid past the end of its tileset passes, as in Tiled: it is left behind when a tile is deleted. */
  checkGid(owner: Fields, gid: number): void {
    if (gid !== 0 && !(gid >= this.tilesets[0]?.firstGid)) throw owner.error(`gid ${gid} belongs to no tileset`);
  }

  async readObjects(layer: Fields): Promise<TiledObject[]> {
    const objects: TiledObject[] = [];
    const records = layer.children('objects', 'object');
    this.#files.prefetch(records, 'template');
    for (const record of records) {
      const object = readObject(
        record,
        record.has('template') ? await this.#templateOf(record) : undefined,
        this.membersOf,
      );
      if (object.gid && !this.#hasMapTilesets) throw record.error('a collision shape cannot be a tile');
      this.checkGid(record, object.gid);
      const tile = object.gid ? this.tile(object.gid) : undefined;
      if (tile) inheritFromTile(object, tile);
      objects.push(object);
    }
    return objects;
  }

  async #readTileset(reference: Fields): Promise<Tileset> {
    const read = (fields: Fields) =>
      readTileset(fields, this.#orientation, this.membersOf, (group) => this.readObjects(group));
    const source = reference.path('source');
    return source ? Object.assign(await this.#files.open(source, 'tileset', read), { source }) : read(reference);
  }

  async #templateOf(instance: Fields): Promise<TiledObject | undefined> {
    const path = instance.path('template');
    if (!path) return undefined;
    const template =
      this.#templates.get(path) ?? (await this.#files.open(path, 'template', (root) => this.#readTemplate(root)));
    this.#templates.set(path, template);
    return template;
  }

  async #readTemplate(root: Fields): Promise<TiledObject> {
    if (!root.has('object')) throw root.error('object is missing');
    const record = root.child('object');
    const object = readObject(record, await this.#templateOf(record), this.membersOf);
    if (object.gid && record.has('gid')) {
      // A template numbers its tileset in its own way.
      const reference = root.child('tileset');
      const id = object.gid - reference.integer('firstgid', 1, object.gid);
      object.gid = (await this.#mapTilesetFor(reference)).firstGid + id;
    }
    return object;
  }

  async #mapTilesetFor(reference: Fields): Promise<Tileset> {
    const source = reference.path('source');
    const shared = source && this.tilesets.find((tileset) => tileset.source === source);
    if (shared) return shared;
    const tileset = await this.#readTileset(reference);
    const last = this.tilesets.at(-1);
    tileset.firstGid = last ? last.firstGid + gidsTakenBy(last) : 1;
    if (tileset.firstGid + gidsTakenBy(tileset) > GID_MASK) throw reference.error('the map has no gids left for it');
    this.tilesets.push(tileset);
    return tileset;
  }
}
