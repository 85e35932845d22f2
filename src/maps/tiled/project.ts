// The classes of a `.tiled-project` file. A map holds only the members that differ from their defaults.

import { type Fields, MAX_NESTING } from './fields.ts';
import { type MembersOf, readAll } from './properties.ts';
import type { TiledLayer, TiledMap, TiledObject, TiledProperties } from './types.ts';

type HasClass = Pick<TiledObject, 'type' | 'properties'>;

export class Project {
  readonly #classes = new Map<string, Fields>();
  /** As the value of a property, and as the properties of a thing. Only the second resolves its files. */
  readonly #asValue = new Map<string, TiledProperties>();
  readonly #asProperties = new Map<string, TiledProperties>();
  /** The classes being read, each a member of the one before. */
  readonly #chain: string[] = [];

  /** Without a file it has no classes. */
  constructor(root?: Fields) {
    for (const type of root?.children('propertyTypes', 'class') ?? []) {
      if (type.string('type', '') === 'class') this.#classes.set(type.string('name'), type);
    }
  }

  readonly membersOf: MembersOf = (name) => this.#read(name, true);

  /** It comes last, since what an object has from its template or its tile overrides the defaults of its class. */
  fillIn(map: TiledMap): void {
    this.#fill(map, 'map');
    for (const tileset of map.tilesets) {
      this.#fill(tileset, 'tileset');
      for (const tile of tileset.tiles.values()) {
        this.#fill(tile, 'tile');
        for (const shape of tile.shapes) this.#fill(shape, 'object');
      }
    }
    this.#fillLayers(map.layers);
    for (const object of map.objectLayers.flatMap(({ objects }) => objects)) {
      this.#fill(object, 'object');
      if (map.tile(object.gid)?.type === object.type) this.#fill(object, 'tile');
    }
  }

  #fillLayers(layers: readonly TiledLayer[]): void {
    for (const layer of layers) {
      this.#fill(layer, 'layer');
      if (layer.kind === 'group') this.#fillLayers(layer.layers);
    }
  }

  /** A class lists the kinds of thing that it is for. */
  #fill(thing: HasClass, use: 'map' | 'tileset' | 'tile' | 'layer' | 'object'): void {
    const type = this.#classes.get(thing.type);
    if (!type || (Array.isArray(type.raw.useAs) && !type.raw.useAs.includes(use))) return;
    thing.properties = { ...this.#read(thing.type, false), ...thing.properties };
  }

  #read(name: string, isValue: boolean): TiledProperties {
    const type = this.#classes.get(name);
    if (!type) return {};
    const known = isValue ? this.#asValue : this.#asProperties;
    let members = known.get(name);
    if (members) return members;
    if (this.#chain.includes(name)) throw type.error('it is a member of itself');
    if (this.#chain.length > MAX_NESTING) throw type.error(`it is nested more than ${MAX_NESTING} deep, the limit`);
    this.#chain.push(name);
    members = readAll(type.children('members', 'member'), this.membersOf, isValue);
    this.#chain.pop();
    known.set(name, members);
    return members;
  }
}
