// Puts the camera on whole device pixels.
//
// Nodes are rounded to whole pixels too. If a followed node and a lagging camera were each rounded alone, the gap between
// them would flip between two values, and the node would shake. So the gap is what is rounded, and the camera is put at
// that distance from the node's pixel.

import type { Point } from '../../../bindings/types.ts';
import type { Scene } from '../scene/types.ts';

/** More than a half, so that a gap that lies between two pixels keeps to one of them. */
const GAP_HYSTERESIS = 0.6;

/** One axis, in device pixels. It remembers the last frame. */
class Axis {
  #centre = Number.NaN;
  #node = Number.NaN;
  #gap = 0;
  #drawn = 0;

  snap(centre: number, node: number): number {
    const travel = centre - this.#centre;
    if (travel === 0 && node === this.#node) return this.#drawn;
    if (Math.abs(node - centre - this.#gap) > GAP_HYSTERESIS) this.#gap = Math.round(node - centre);
    // A camera that its bounds hold still must not move with the node's rounding.
    const drawn = travel === 0 ? Math.round(centre) : Math.round(node) - this.#gap;
    // While the gap changes, the two roundings could take the ground a pixel backward.
    if (!((drawn - this.#drawn) * travel < 0)) this.#drawn = drawn;
    this.#centre = centre;
    this.#node = node;
    return this.#drawn;
  }
}

export class CameraSnap {
  #axes: { x: Axis; y: Axis } | undefined;

  /** The camera's centre in device pixels, of which there are `scale` to a pixel of the scene. */
  centreOf({ camera }: Scene, scale: number): Point {
    const { centre, target } = camera;
    if (!target || target.isDisposed) {
      this.#axes = undefined;
      return { x: Math.round(centre.x * scale), y: Math.round(centre.y * scale) };
    }
    const node = target.scene.view.poseOf(target);
    this.#axes ??= { x: new Axis(), y: new Axis() };
    return {
      x: this.#axes.x.snap(centre.x * scale, node.x * scale),
      y: this.#axes.y.snap(centre.y * scale, node.y * scale),
    };
  }
}
