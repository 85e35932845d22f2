import type { SceneNode } from '../scene/types.ts';

/** Puts a node at a point of the scene, or of the screen if it is fixed, whatever its parents are. */
export function setWorldPosition(node: SceneNode, x: number, y: number, z?: number): void {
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
