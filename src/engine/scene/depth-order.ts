// The drawing order of some nodes: by layer, within a layer by depth, and then by their order in the tree.

import { sortBoxes, sortByDepth } from '../../../bindings/depth/sort.ts';
import { ACTOR_SIDE, ActorBoxes } from './actor-boxes.ts';
import type { Placement } from './placement.ts';
import type { Projection } from './projection.ts';
import { MOVING, type Rows, SOLID } from './rows.ts';
import type { Transform } from './transform.ts';

/** The key by which a node is ordered where boxes are not needed. */
export function depthOf(source: Placement, at: Transform, projection: Projection): number {
  if (projection.kind === 'isometric') return at.x + at.y + at.z;
  return at.y + ((source.properties.solid?.depth ?? 0) * at.scale) / 2;
}

/** Writes minX, minY, minZ, maxX, maxY, maxZ. */
export function writeDepthBox(
  source: Placement,
  at: Transform,
  projection: Projection,
  out: Float64Array,
  start: number,
): void {
  const { solid } = source.properties;
  const halfWidth = (solid ? solid.width * at.scale : ACTOR_SIDE) / 2;
  const halfDepth = (solid ? solid.depth * at.scale : ACTOR_SIDE) / 2;
  const height = solid ? solid.height : Math.max(-(source.extent?.minY ?? 0) / projection.tileHeight, 0);
  out[start] = at.x - halfWidth;
  out[start + 1] = at.y - halfDepth;
  out[start + 2] = at.z;
  out[start + 3] = at.x + halfWidth;
  out[start + 4] = at.y + halfDepth;
  out[start + 5] = at.z + height * at.scale;
}

export class DepthOrder {
  readonly #rows: Rows;
  readonly #projection: Projection | undefined;
  readonly #drawnAt: (placement: Placement) => Transform;
  readonly #actorBoxes = new ActorBoxes();
  #isSolid = new Uint8Array(0);
  #numbers = new Float64Array(0);
  #indices = new Uint32Array(0);

  /** Without a projection there is no depth, as on the HUD. */
  constructor(rows: Rows, projection: Projection | undefined, drawnAt: (placement: Placement) => Transform) {
    this.#rows = rows;
    this.#projection = projection;
    this.#drawnAt = drawnAt;
  }

  /** Takes and returns rows. */
  sort(unsorted: readonly number[]): number[] {
    const rows = this.#rows;
    const count = unsorted.length;
    if (count < 2) return [...unsorted];
    if (count > this.#indices.length) {
      this.#numbers = new Float64Array(12 * count);
      this.#indices = new Uint32Array(2 * count);
      this.#isSolid = new Uint8Array(2 * count);
    }
    // Both sorts give a tie to the smaller index, so the indices must follow the tree and not the culling.
    const keys = this.#numbers.subarray(0, count);
    for (let index = 0; index < count; index++) keys[index] = rows.rankOf(unsorted[index]);
    const byLayer = unsorted.slice();
    arrange(unsorted, 0, sortByDepth(keys, { out: this.#indices }), byLayer);
    if (!this.#projection) return byLayer;

    const sorted = byLayer.slice();
    const topLayer = rows.layerOf(byLayer[count - 1]);
    for (let start = 0, end = 1; start < count; start = end++) {
      const layer = rows.layerOf(byLayer[start]);
      if (layer === topLayer) end = count;
      else while (rows.layerOf(byLayer[end]) === layer) end++;
      if (end - start > 1)
        arrange(byLayer, start, this.#sortLayer(byLayer, start, end - start, this.#projection), sorted);
    }
    return sorted;
  }

  #sortLayer(byLayer: readonly number[], start: number, count: number, projection: Projection): Uint32Array {
    const rows = this.#rows;
    const numbers = this.#numbers;
    const isIsometric = projection.kind === 'isometric';
    for (let index = 0; index < count; index++) {
      const row = byLayer[start + index];
      if (isIsometric && rows.has(row, SOLID)) return this.#sortLayerByBoxes(byLayer, start, count, projection);
      const mover = rows.has(row, MOVING) && rows.placementOf(row).depthSource;
      numbers[index] = mover ? depthOf(mover, this.#drawnAt(mover), projection) : rows.depthOf(row);
    }
    return sortByDepth(numbers.subarray(0, count), { out: this.#indices });
  }

  #sortLayerByBoxes(byLayer: readonly number[], start: number, count: number, projection: Projection): Uint32Array {
    const boxes = this.#numbers.subarray(0, 6 * count);
    for (let index = 0; index < count; index++) {
      const source = this.#rows.placementOf(byLayer[start + index]).depthSource;
      writeDepthBox(source, this.#drawnAt(source), projection, boxes, 6 * index);
      this.#isSolid[index] = source.properties.solid ? 1 : 0;
    }
    this.#actorBoxes.cutAtSolids(boxes, this.#isSolid);
    return sortBoxes(boxes, { out: this.#indices });
  }
}

/** Copies the run that begins at `start`, in an order that is counted from there. */
function arrange(from: readonly number[], start: number, order: Uint32Array, to: number[]): void {
  for (let place = 0; place < order.length; place++) to[start + place] = from[start + order[place]];
}
