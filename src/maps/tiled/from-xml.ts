// Converts Tiled's XML to the shape of its JSON, so that one reader serves both.

import type { XmlElement } from '@rgrove/parse-xml';
import type { Raw } from './fields.ts';

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

function elementsOf(parent: XmlElement | undefined, name?: string): XmlElement[] {
  const elements = (parent?.children ?? []).filter((node): node is XmlElement => node.type === 'element');
  return name ? elements.filter((element) => element.name === name) : elements;
}

function first(parent: XmlElement, name: string): XmlElement | undefined {
  return parent.children.find((node): node is XmlElement => (node as XmlElement).name === name);
}

function optional(parent: XmlElement, name: string, convert: (element: XmlElement) => unknown): unknown {
  const element = first(parent, name);
  return element && convert(element);
}

const attributes = (element: XmlElement): Raw => ({ ...element.attributes });

function property(element: XmlElement): Raw {
  const { name, type, value, propertytype } = element.attributes;
  if (type === 'list') return { name, type, value: elementsOf(element, 'item').map(property) };
  if (type === 'class') return { name, type, propertytype, members: properties(element) };
  // A string of several lines is the element's text.
  return { name, type, value: value ?? element.text };
}

function properties(owner: XmlElement): Raw[] {
  return elementsOf(owner, 'properties').flatMap((list) => elementsOf(list, 'property').map(property));
}

const common = (element: XmlElement): Raw => ({ ...element.attributes, properties: properties(element) });

function image(owner: XmlElement): Raw {
  const element = first(owner, 'image');
  if (!element) return {};
  const { source, format = 'png', width, height, trans } = element.attributes;
  const embedded = first(element, 'data')?.text.replace(/\s/g, '');
  return {
    image: embedded ? `data:image/${format};base64,${embedded}` : source,
    imagewidth: width,
    imageheight: height,
    transparentcolor: trans,
  };
}

function points(element: XmlElement): Raw[] {
  return (element.attributes.points?.match(/\S+/g) ?? []).map((pair) => {
    const [x, ...rest] = pair.split(',');
    return { x, y: rest.join(',') };
  });
}

function object(element: XmlElement): Raw {
  return {
    ...common(element),
    ellipse: optional(element, 'ellipse', () => true),
    capsule: optional(element, 'capsule', () => true),
    point: optional(element, 'point', () => true),
    polygon: optional(element, 'polygon', points),
    polyline: optional(element, 'polyline', points),
    text: optional(element, 'text', (text) => ({ ...text.attributes, text: text.text })),
  };
}

function tileData(layer: XmlElement): Raw {
  const data = first(layer, 'data');
  if (!data) return {};
  const { encoding, compression } = data.attributes;
  const cells = (container: XmlElement) =>
    encoding ? container.text : elementsOf(container, 'tile').map((tile) => tile.attributes.gid ?? 0);
  const chunks = elementsOf(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: cells(chunk) }));
  return chunks.length > 0 ? { encoding, compression, chunks } : { encoding, compression, data: cells(data) };
}

function layer(element: XmlElement): Raw {
  return {
    ...common(element),
    ...tileData(element),
    ...image(element),
    type: LAYER_TYPES.get(element.name),
    objects: elementsOf(element, 'object').map(object),
    layers: layers(element),
  };
}

function layers(parent: XmlElement): Raw[] {
  return elementsOf(parent)
    .filter((element) => LAYER_TYPES.has(element.name))
    .map(layer);
}

function tile(element: XmlElement): Raw {
  return {
    ...common(element),
    ...image(element),
    objectgroup: optional(element, 'objectgroup', layer),
    animation: elementsOf(first(element, 'animation'), 'frame').map(attributes),
  };
}

function tileset(element: XmlElement): Raw {
  return {
    ...common(element),
    ...image(element),
    tileoffset: optional(element, 'tileoffset', attributes),
    grid: optional(element, 'grid', attributes),
    tiles: elementsOf(element, 'tile').map(tile),
  };
}

/** The result's `type` is the name of the root element. */
export function fromXml(root: XmlElement): Raw {
  const type = root.name;
  if (type === 'tileset') return { ...tileset(root), type };
  if (type === 'template') {
    return { type, tileset: optional(root, 'tileset', tileset), object: optional(root, 'object', object) };
  }
  return { ...common(root), type, tilesets: elementsOf(root, 'tileset').map(tileset), layers: layers(root) };
}
