// Fills the node of one layer.

import type * as Tiled from '../../maps/tiled/types.ts';
import { TileLayer } from '../draw/tiles/tile-layer.ts';
import type { Look, SceneNode } from '../scene/types.ts';
import { artOf } from './frames.ts';
import { textObjectLook, withBlendMode } from './looks.ts';
import { type LayerTiles, tileLook } from './tiles.ts';

/** Cells that show the same tile in the same way share one result. */
function perKindOfCell<Result>(make: (cell: Tiled.TiledCell) => Result): (cell: Tiled.TiledCell) => Result {
  const made = new Map<number, Result>();
  return (cell) => {
    const key =
      cell.gid * 16 +
      (cell.turn120 ? 8 : 0) +
      (cell.flipX ? 4 : 0) +
      (cell.flipY ? 2 : 0) +
      (cell.flipDiagonal ? 1 : 0);
    if (!made.has(key)) made.set(key, make(cell));
    return made.get(key) as Result;
  };
}

/** As one look, which is cached in chunks. */
export function addFlatTiles(node: SceneNode, layer: Tiled.TileLayer, tiles: LayerTiles): void {
  const { bounds, renderOrder } = tiles.map;
  const { minX, minY, maxX, maxY } = layer.bounds ?? bounds;
  const [x, y] = [Math.min(minX, bounds.minX), Math.min(minY, bounds.minY)];
  const [width, height] = [Math.max(maxX, bounds.maxX, x + 1) - x, Math.max(maxY, bounds.maxY, y + 1) - y];
  const look = new TileLayer({ x, y, width, height, order: renderOrder, layout: tiles.geometry.layout });
  const tileOf = perKindOfCell((cell) => tiles.ofCell(cell));
  for (const cell of layer.tiles()) look.set(cell.x, cell.y, tileOf(cell));
  node.look = withBlendMode(look, layer);
}

/** As a node in the middle of each cell, so that actors pass behind and before them. */
export function addStandingTiles(node: SceneNode, layer: Tiled.TileLayer, tiles: LayerTiles): void {
  const { foot, centreOf } = tiles.geometry;
  const lookOf = perKindOfCell((cell) => {
    const tile = tiles.ofCell(cell);
    return tile && withBlendMode(tileLook(tile, foot), layer);
  });
  for (const cell of layer.tiles()) node.add({ ...centreOf(cell), look: lookOf(cell), data: cell });
}

function objectLook(object: Tiled.TiledObject, tiles: LayerTiles, angle: number): Look | undefined {
  if (object.text) return textObjectLook(object, object.text);
  // An object has no size only where an old file gives its image none.
  const size = object.width > 0 && object.height > 0 ? object : undefined;
  const tile = tiles.get(object, size);
  const anchor = artOf(tiles.map, object.gid)?.tileset.objectAnchor;
  if (!tile || !anchor) return undefined;
  const { width, height } = size ?? tile;
  return tileLook(tile, { x: -anchor.x * width, y: (1 - anchor.y) * height }, angle);
}

/** Given `firstLayer`, each object gets a layer of its own, and so is drawn in file order and not by depth. */
export function addObjects(node: SceneNode, layer: Tiled.ObjectLayer, tiles: LayerTiles, firstLayer?: number): void {
  const { projection, pointOf } = tiles.geometry;
  // In an isometric view a node's rotation leaves its look upright.
  const turnsLook = projection.kind === 'isometric';
  for (const [index, object] of layer.objects.entries()) {
    const angle = (object.rotation * Math.PI) / 180;
    const look = objectLook(object, tiles, turnsLook ? angle : 0);
    node.add({
      ...pointOf(object),
      name: object.name,
      tag: object.type || undefined,
      data: object,
      rotation: turnsLook ? 0 : angle,
      visible: object.visible,
      alpha: Math.min(Math.max(object.opacity, 0), 1),
      layer: firstLayer === undefined ? undefined : firstLayer + index,
      look: look && withBlendMode(look, layer),
    });
  }
}
