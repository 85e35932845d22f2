// What a renderer, the input or the inspector can ask of a tree of nodes.

import type { Box, Point } from '../../../bindings/types.ts';
import { checkBoolean, checkNumber, checkObject, checkOrder, outOfRange } from '../../../common/check.ts';
import { emptyBox } from '../boxes.ts';
import { checkAlive, checkPixel } from '../check.ts';
import { POINTER_HOOKS } from './behaviour.ts';
import { writeDepthBox } from './depth-order.ts';
import { instanceOf } from './instance-of.ts';
import type { Layout } from './layout.ts';
import { checkNode, placementOf } from './node.ts';
import type { Placement } from './placement.ts';
import type { Projection } from './projection.ts';
import { type DrawnPose, identityPose } from './transform.ts';
import type * as types from './types.ts';

function isInteractive({ properties, node }: Placement): boolean {
  return properties.interactive ?? node.behaviours.some((behaviour) => POINTER_HOOKS.some((hook) => behaviour[hook]));
}

/** Lets the renderer skip a view's checks and copies. */
export let layoutOf: (view: types.SceneView) => Layout;

export class SceneView implements types.SceneView {
  readonly #layout: Layout;

  static {
    layoutOf = (view) => instanceOf(SceneView, view).#layout;
  }

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  get projection(): Projection {
    return this.#layout.projection;
  }

  visibleIn(box: Box): types.SceneNode[] {
    const method = 'SceneView.visibleIn';
    checkObject(method, 'box', box);
    for (const side of ['minX', 'minY', 'maxX', 'maxY'] as const) checkNumber(method, `box.${side}`, box[side]);
    checkOrder(method, 'box.minX', box.minX, 'box.maxX', box.maxX);
    checkOrder(method, 'box.minY', box.minY, 'box.maxY', box.maxY);
    this.#sync(method);
    return this.#nodesOf(this.#layout.visibleIn(box));
  }

  pick(pixel: Point): types.SceneNode | undefined {
    checkPixel('SceneView.pick', 'pixel', pixel);
    this.#sync('SceneView.pick');
    const { x, y } = pixel;
    const { rows } = this.#layout;
    const near = this.#layout.search({ minX: x, minY: y, maxX: x, maxY: y }).map((row) => rows.placementOf(row));
    return this.#inOrder(near.filter((placement) => isInteractive(placement) && this.#isHit(placement, x, y))).at(-1);
  }

  poseOf(node: types.SceneNode, out: DrawnPose = identityPose(), isSettled = false): DrawnPose {
    const placement = this.#placementOf('SceneView.poseOf', node);
    checkObject('SceneView.poseOf', 'out', out);
    checkBoolean('SceneView.poseOf', 'isSettled', isSettled);
    return this.#layout.poseOf(placement, out, isSettled);
  }

  boundsOf(node: types.SceneNode): Box | undefined {
    const placement = this.#placementOf('SceneView.boundsOf', node);
    return placement.extent && this.#layout.coverNode(emptyBox(), placement, this.#layout.drawnAt(placement));
  }

  depthBoxOf(node: types.SceneNode): Float64Array {
    const { depthSource } = this.#placementOf('SceneView.depthBoxOf', node);
    const box = new Float64Array(6);
    writeDepthBox(depthSource, this.#layout.drawnAt(depthSource), this.projection, box, 0);
    return box;
  }

  cacheOf(node: types.SceneNode): types.CachedParts | undefined {
    const root = this.#placementOf('SceneView.cacheOf', node);
    if (root.cacheRoot !== root || !root.extent) return undefined;
    const shown = (): Placement[] => root.subtree().filter(({ properties, isShown }) => properties.look && isShown);
    return {
      revision: root.revision,
      extent: root.extent,
      parts: () => this.#inOrder(shown()),
    };
  }

  cells(): Box[] {
    this.#sync('SceneView.cells');
    return this.#layout.drawn.cells();
  }

  #sync(method: string): void {
    checkAlive(method, 'scene', this.#layout.isDisposed);
    this.#layout.sync();
  }

  #placementOf(method: string, node: types.SceneNode): Placement {
    checkNode(method, 'node', node);
    this.#sync(method);
    if (viewOf(node) !== this) throw outOfRange(method, 'node', 'one that this view shows', node.name);
    return placementOf(node);
  }

  #nodesOf(rows: readonly number[]): types.SceneNode[] {
    return rows.map((row) => this.#layout.rows.placementOf(row).node);
  }

  #inOrder(placements: readonly Placement[]): types.SceneNode[] {
    // A look's own code may have added or disposed of nodes since they were found.
    this.#layout.sync();
    const rows = placements.filter(({ isRemoved }) => !isRemoved).map(({ row }) => row);
    return this.#nodesOf(this.#layout.depthOrder.sort(rows));
  }

  #isHit(placement: Placement, x: number, y: number): boolean {
    const { node, properties } = placement;
    const { look, hitTest } = properties;
    if (!look) return false;
    const pose = this.#layout.poseOf(placement, identityPose());
    const cosine = Math.cos(pose.angle) / pose.scale;
    const sine = Math.sin(pose.angle) / pose.scale;
    const across = (x - pose.x) * cosine + (y - pose.y) * sine;
    const down = (y - pose.y) * cosine - (x - pose.x) * sine;
    const { minX, minY, maxX, maxY } = look.boundsIn(this.projection);
    const isInBounds = across >= minX && across < maxX && down >= minY && down < maxY;
    return isInBounds && (hitTest === 'bounds' || (look.covers?.(across, down, node) ?? true));
  }
}

export function viewOf({ scene, isFixed }: types.SceneNode): types.SceneView {
  return isFixed ? scene.hudView : scene.view;
}
