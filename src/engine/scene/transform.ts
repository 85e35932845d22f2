import type { Point } from '../../../bindings/types.ts';

/** A position, a size and a turn, in the frame of a scene or its HUD. */
export interface Transform {
  /** In tiles, or on the HUD in CSS pixels. */
  x: number;
  /** In the unit of x. */
  y: number;
  /** Its height, in the same unit. */
  z: number;
  /** The product of its own and its parents'. */
  scale: number;
  /** In radians, from x toward y: the sum of its own and its parents'. */
  rotation: number;
}

/** How a node's look is put on the scene's pixels. */
export interface DrawnPose extends Point {
  /** With that of its parents. */
  scale: number;
  /** Clockwise, in radians. */
  angle: number;
  /** With that of its parents. */
  alpha: number;
}

const FULL_TURN = 2 * Math.PI;

export function identity(): Transform {
  return { x: 0, y: 0, z: 0, scale: 1, rotation: 0 };
}

export function identityPose(): DrawnPose {
  return { x: 0, y: 0, scale: 1, angle: 0, alpha: 1 };
}

export function copyTransform(from: Transform, to: Transform): void {
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
  to.scale = from.scale;
  to.rotation = from.rotation;
}

/** Writes `local`, which is measured from `parent`, in the parent's own frame. `out` may be either of them. */
export function compose(parent: Transform, local: Transform, out: Transform): Transform {
  const { x, y, z, scale, rotation } = parent;
  const cosine = rotation === 0 ? scale : scale * Math.cos(rotation);
  const sine = rotation === 0 ? 0 : scale * Math.sin(rotation);
  const across = local.x * cosine - local.y * sine;
  const down = local.x * sine + local.y * cosine;
  out.x = x + across;
  out.y = y + down;
  out.z = z + local.z * scale;
  out.scale = scale * local.scale;
  out.rotation = rotation + local.rotation;
  return out;
}

export function isSame(a: Transform, b: Transform): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z && a.scale === b.scale && a.rotation === b.rotation;
}

/** Writes the transform that is `fraction` of the way from one to another. It turns the short way round. */
export function interpolate(from: Transform, to: Transform, fraction: number, out: Transform): Transform {
  const rest = 1 - fraction;
  const turn = to.rotation - from.rotation;
  out.x = to.x - rest * (to.x - from.x);
  out.y = to.y - rest * (to.y - from.y);
  out.z = to.z - rest * (to.z - from.z);
  out.scale = to.scale - rest * (to.scale - from.scale);
  out.rotation = to.rotation - rest * (turn - FULL_TURN * Math.round(turn / FULL_TURN));
  return out;
}
