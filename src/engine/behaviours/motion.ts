// What the behaviours that move a node share. They measure in the scene, whatever the node's parents are.

import type { Point } from '../../../bindings/types.ts';
import { checkOptions } from '../../../common/check.ts';
import { checkLook } from '../scene/look.ts';
import type { Look, SceneNode } from '../scene/types.ts';

export type { Walkable } from '../../movement/obstruction.ts';

/** The looks of a node that walks. They are set only when it starts or stops, so another can be shown in between. */
export interface WalkLooks {
  /** While it stands. */
  idle: Look;
  /** While it has a route. */
  walking: Look;
}

export function checkLooks(method: string, looks: WalkLooks): void {
  checkOptions(method, looks, 'looks');
  for (const name of ['idle', 'walking'] as const) checkLook(method, `looks.${name}`, looks[name]);
}

export function distanceBetween(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Puts a node at a point of the scene, or of the screen if it is fixed. */
export function place(node: SceneNode, x: number, y: number, z?: number): void {
  const parent = node.parent?.worldTransform();
  if (!parent?.scale) return;
  // A node's anchor lies between it and its parent.
  const { hud, camera } = node.scene;
  const anchor = node.parent === hud ? node.anchor : undefined;
  const across = (x - parent.x) / parent.scale;
  const down = (y - parent.y) / parent.scale;
  const cosine = Math.cos(parent.rotation);
  const sine = Math.sin(parent.rotation);
  node.x = across * cosine + down * sine - (anchor?.x ?? 0) * camera.width;
  node.y = down * cosine - across * sine - (anchor?.y ?? 0) * camera.height;
  if (z !== undefined) node.z = (z - parent.z) / parent.scale;
}
