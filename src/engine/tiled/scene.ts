import type { Point } from '../../../bindings/types.ts';
import { checkOptions, wrongType } from '../../../common/check.ts';
import { flatten, type Leaf, layersNamed } from '../../maps/shared/layers.ts';
import type { TiledMap } from '../../maps/tiled/types.ts';
import { type Assets, readLoadOptions } from '../assets/assets.ts';
import type { LoadOptions } from '../assets/types.ts';
import { Scene } from '../scene/classes.ts';
import type { SceneNode } from '../scene/types.ts';
import { geometryOf, type MapGeometry } from './geometry.ts';
import { MapImages } from './images.ts';
import { addFlatTiles, addObjects, addStandingTiles } from './layers.ts';
import { imageLayerLook, withBlendMode } from './looks.ts';
import { LayerTiles } from './tiles.ts';

/** Options of `sceneFromTiled`. */
export interface TiledSceneOptions extends Omit<LoadOptions, 'owner'> {
  /** Loads the map's images. The scene holds them until it is disposed. */
  assets: Pick<Assets, 'load'>;
  /**
   * Layers or groups, by name, whose tiles and objects are ordered by depth together with the nodes that you add.
   * Other layers lie below if they come before the first of these, and otherwise above. By default all lie below.
   */
  standing?: string | readonly string[];
}

const METHOD = 'sceneFromTiled';

/** The `layer` of each one's node. Standing layers get 0, where nodes are by default. */
function layerNumbersOf(layers: readonly Leaf[], standing: readonly Leaf[]): number[] {
  const heightOf = (layer: Leaf): number => (isInFileOrder(layer) ? layer.objects.length : 1);
  const split = layers.findIndex((layer) => standing.includes(layer));
  let next = -layers.slice(0, split < 0 ? undefined : split).reduce((sum, layer) => sum + heightOf(layer), 0);
  return layers.map((layer, index) => {
    if (index === split) next = 1;
    if (standing.includes(layer)) return 0;
    next += heightOf(layer);
    return next - heightOf(layer);
  });
}

function isInFileOrder(layer: Leaf): layer is Leaf & { kind: 'objects' } {
  return layer.kind === 'objects' && layer.drawOrder === 'index';
}

/** Puts a layer's node at its offset, and with parallax keeps it in step with the camera. */
function positionLayer(node: SceneNode, map: TiledMap, origin: Point, { kind, offset, parallax }: Leaf): void {
  const { camera, projection, scheduler } = node.scene;
  // A tile layer is shifted up to look raised, and its tiles must keep the depth of their cells.
  const lift = { x: 0, y: kind === 'tiles' ? Math.min(offset.y, 0) : 0 };
  node.z = Math.abs(lift.y) / projection.tileHeight;
  const shift = (axis: 'x' | 'y'): number =>
    (kind === 'image' ? origin[axis] : 0) +
    (offset[axis] - lift[axis]) +
    (1 - parallax[axis]) * (camera.centre[axis] - origin[axis] - map.parallaxOrigin[axis]);
  const move = (): void => node.set(projection.toTile(shift('x'), shift('y')));
  move();
  if (parallax.x === 1 && parallax.y === 1) return;
  const follow = (): void => {
    // The camera otherwise catches up with its node only after the frame's commands.
    camera.update(0);
    move();
  };
  scheduler.eachFrame(follow, { owner: node });
}

function addLayers(
  scene: Scene,
  map: TiledMap,
  geometry: MapGeometry,
  standing: readonly Leaf[],
  images: MapImages,
): void {
  const layers = flatten(map.layers);
  const levels = layerNumbersOf(layers, standing);
  for (const [index, layer] of layers.entries()) {
    const { name, visible, opacity } = layer;
    const node = scene.add({ name, visible, alpha: opacity, layer: levels[index], data: layer });
    const tiles = new LayerTiles(map, geometry, layer, images);
    const stands = standing.includes(layer);
    positionLayer(node, map, geometry.screenOrigin, layer);
    if (layer.kind === 'tiles') (stands ? addStandingTiles : addFlatTiles)(node, layer, tiles);
    else if (layer.kind === 'objects')
      addObjects(node, layer, tiles, isInFileOrder(layer) && !stands ? levels[index] : undefined);
    else {
      const image = layer.image && images.get(layer.image, layer);
      node.look = image && withBlendMode(imageLayerLook(image, layer), layer);
    }
  }
}

/**
 * Makes a scene of any map but an oblique one, with the camera on its middle. Each layer is a node of the root, and
 * each object a child of that, with its name, its class as `tag` and itself as `data`. If it fails, nothing stays loaded.
 */
export async function sceneFromTiled(map: TiledMap, options: TiledSceneOptions): Promise<Scene> {
  if (typeof map?.tile !== 'function') throw wrongType(METHOD, 'map', 'a map that loadTiledMap has loaded', map);
  const geometry = geometryOf(METHOD, map);
  checkOptions(METHOD, options);
  const { assets } = options;
  const { priority, signal } = readLoadOptions(METHOD, options);
  if (typeof assets?.load !== 'function') throw wrongType(METHOD, 'options.assets', 'an Assets', assets);
  const standing = layersNamed(METHOD, 'options.standing', flatten(map.layers), options.standing);

  const scene = new Scene({ projection: geometry.projection });
  try {
    const images = new MapImages(scene);
    await images.load(map, assets, { priority, signal });
    scene.camera.lookAt(geometry.middle);
    addLayers(scene, map, geometry, standing, images);
    return scene;
  } catch (cause) {
    scene.dispose();
    if (signal?.aborted || !(cause instanceof Error) || cause.name === 'AbortError') throw cause;
    throw new Error(`${METHOD}: ${map.path}: ${cause.message}`, { cause });
  }
}
