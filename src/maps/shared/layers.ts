// Finding the layers of a Tiled map, for the reader and for the engine, which must not import the reader.

import { describe, wrongType } from '../../../common/check.ts';
import type { GroupLayer, TiledLayer } from '../tiled/types.ts';

export type Leaf = Exclude<TiledLayer, GroupLayer>;

export function flatten(layers: readonly TiledLayer[]): Leaf[] {
  return layers.flatMap((layer) => (layer.kind === 'group' ? flatten(layer.layers) : [layer]));
}

/** The layers that have one of the names, or lie in a group that has. A name that finds none is an error. */
export function layersNamed<Layer extends Leaf>(
  method: string,
  option: string,
  layers: readonly Layer[],
  names: string | readonly string[] = [],
): Layer[] {
  const list: unknown = typeof names === 'string' ? [names] : names;
  if (!Array.isArray(list)) throw wrongType(method, option, "a layer's name or a list of names", names);
  return list.flatMap((name) => {
    const found = layers.filter((layer) => layer.name === name || layer.groups.includes(name));
    if (found.length > 0) return found;
    const known = [...new Set(layers.flatMap((layer) => [...layer.groups, layer.name]))].map(describe).join(', ');
    throw new RangeError(`${method}: ${option} names the layer ${describe(name)}, but the map has only: ${known}`);
  });
}
