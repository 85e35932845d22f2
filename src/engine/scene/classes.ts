// The classes of the scene graph as the package exports them: each name is a constructor and an interface of `types.ts`.
// A class's own type has private fields, so `node.scene`, which is known only by its interface, would not fit it.

import { Camera as CameraClass } from './camera.ts';
import { SceneNode as SceneNodeClass } from './node.ts';
import type { Projection } from './projection.ts';
import { Scene as SceneClass, type SceneOptions } from './scene.ts';
import type * as types from './types.ts';

/**
 * One level: a tree of nodes, a HUD, a camera and a scheduler. It runs headless, and needs no game.
 *
 * @class
 * @example
 * ```js
 * import { Scene } from 'wayfield/engine';
 *
 * const scene = new Scene();
 * const cart = scene.add({ x: 4, y: 2, tag: 'cart' });
 * const torch = cart.add({ x: 1 }); // a child's position counts from its parent's
 * console.log(torch.worldTransform().x); // 5
 * console.log(scene.within({ x: 0, y: 0 }, 5, 'cart').length); // 1
 * ```
 */
export const Scene: {
  /** Makes an empty scene. */
  new (options?: SceneOptions): Scene;
} = SceneClass;
export interface Scene extends types.Scene {}

/**
 * A thing in a scene, made by `add`. Pausing it stops its behaviours and what it owns, but not its children. Once it is
 * disposed it can still be read, and setting a property has no effect on the scene.
 *
 * @class
 * @hideconstructor
 */
export const SceneNode: new <Data extends object = object>(...internal: never) => SceneNode<Data> = SceneNodeClass;
export interface SceneNode<Data extends object = object> extends types.SceneNode<Data> {}

/**
 * Pans and zooms a scene. The screen is measured in CSS pixels from the canvas's top-left corner.
 *
 * @class
 */
export const Camera: {
  /** A scene makes its own. `onResize` is called when the screen's size has changed. */
  new (projection: Projection, onResize?: () => void): Camera;
} = CameraClass;
export interface Camera extends types.Camera {}
