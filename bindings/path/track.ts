// What a route moves along, and the geometry that all kinds share.

/** A point with a height. */
export interface Point3 {
  /** Grows eastward. */
  x: number;
  /** Grows southward. */
  y: number;
  /** The height. It is 0 on a route that was given none. */
  z: number;
}

/** A place on a route. dx, dy and dz are the unit heading. */
export interface Pose extends Point3 {
  /** The heading's eastward part. */
  dx: number;
  /** The heading's southward part. */
  dy: number;
  /** The heading's upward part. */
  dz: number;
}

/** Something to move along. */
export interface Track {
  readonly length: number;
  /** Writes the pose at a distance from 0 to `length`, which must not be 0. */
  locate(distance: number, out: Pose): void;
  /**
   * Prepares the path kernel's tracer, whose `memory` holds `count` distances below `length` from the index `distances` on.
   * They become distances along the flat curve. The spans that hold them go to the index `spans`. Returns how many those are.
   */
  writeSpans(memory: Float64Array, distances: number, count: number, spans: number): number;
}

// `Math.hypot` and `Math.pow` differ between engines in their last bits, and `Math.sqrt` does not.
export function magnitude(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function distanceBetween(a: Point3, b: Point3): number {
  return magnitude(b.x - a.x, b.y - a.y, b.z - a.z);
}

/** The index of the last of `count` ascending values that is at most `value`, the final one apart. */
export function intervalOf(values: readonly number[], value: number, count = values.length): number {
  let low = 0;
  for (let high = count - 1; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (values[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}
