// Keeps a tree of nodes placed and indexed. Only what has changed is visited, so a still node costs nothing per frame.

import { Quadtree } from '../../../bindings/quadtree/quadtree.ts';
import type { Box, Point } from '../../../bindings/types.ts';
import { emptyBox, include } from '../boxes.ts';
import { DepthOrder, depthOf } from './depth-order.ts';
import type { Placement } from './placement.ts';
import type { Projection } from './projection.ts';
import { Rows, UNDRAWN } from './rows.ts';
import {
  compose,
  copyTransform,
  type DrawnPose,
  identity,
  identityPose,
  interpolate,
  isSame,
  type Transform,
} from './transform.ts';

const IDENTITY: Transform = identity();

export class Layout {
  /** How far drawing is between the last two steps, from 0 to 1. */
  blend = 1;
  isDisposed = false;
  /** The size of the screen, from which the HUD's anchors are measured. */
  readonly screen = { width: 0, height: 0 };
  readonly byId = new Map<number, Placement>();
  readonly rows = new Rows();
  /** By row: what each node draws, in the scene's pixels, over all of its last step. */
  readonly drawn = new Quadtree();
  /** By id: the position of each node with a tag. */
  readonly tagged = new Quadtree();
  readonly depthOrder: DepthOrder;
  readonly #report: (error: unknown) => void;
  #dirty: Placement[] = [];
  #moved: Placement[] = [];
  #isStepping = false;
  #lastOrder = 0;
  readonly #local = identity();
  readonly #next = identity();
  readonly #blended = identity();
  readonly #pose = identityPose();
  readonly #pixel: Point = { x: 0, y: 0 };

  constructor(
    readonly projection: Projection,
    readonly isHud: boolean,
    report: (error: unknown) => void,
  ) {
    this.#report = report;
    this.depthOrder = new DepthOrder(this.rows, isHud ? undefined : projection, (placement) => this.drawnAt(placement));
  }

  /** Takes in a node that is new, or has a new parent. */
  attach(placement: Placement, parent: Placement | undefined): void {
    this.#unlink(placement);
    placement.parent = parent;
    if (parent) {
      parent.children ??= new Set();
      parent.children.add(placement);
    }
    if (!this.byId.has(placement.id)) placement.row = this.rows.add(placement);
    this.byId.set(placement.id, placement);
    for (const each of placement.children ? placement.subtree() : [placement]) each.order = ++this.#lastOrder;
    this.markDirty(placement, false);
  }

  /** Takes parents before their children. */
  remove(placement: Placement): void {
    this.resolve(placement, placement.current);
    this.#unlink(placement);
    placement.isRemoved = true;
    placement.parent = placement.extent = undefined;
    this.byId.delete(placement.id);
    this.rows.remove(placement.row);
    this.drawn.delete(placement.row);
    this.tagged.delete(placement.id);
  }

  /** Notes a change. Moving a cached node as a whole keeps its bitmap. */
  markDirty(placement: Placement, isOnlyMoved: boolean): void {
    if (!isOnlyMoved) placement.revision++;
    if (!placement.isDirty) this.#dirty.push(placement);
    placement.isDirty = true;
  }

  beginStep(): void {
    this.sync();
    for (const placement of this.#moved) {
      placement.previous = undefined;
      if (!placement.isRemoved) this.rows.settle(placement.row);
    }
    this.#moved = [];
    this.#isStepping = true;
  }

  endStep(): void {
    this.sync();
    this.#isStepping = false;
  }

  /** Brings the placements and the indexes up to date. */
  sync(): void {
    if (this.#dirty.length === 0) return;
    const dirty = this.#dirty;
    this.#dirty = [];
    for (const placement of dirty) {
      if (!placement.isDirty || placement.isRemoved) continue;
      // Start from the highest node that it depends on, so that each is placed once.
      let top = placement;
      for (let above = placement.parent; above; above = above.parent) {
        if (above.properties.cached) above.revision++;
        if (above.isDirty || above.properties.cached) top = above;
      }
      this.#placeSubtree(top);
    }
  }

  /** A node's transform at this instant, without waiting for `sync`. */
  resolve(placement: Placement, out: Transform): Transform {
    copyTransform(this.#localOf(placement), out);
    for (let above = placement.parent; above; above = above.parent) compose(this.#localOf(above), out, out);
    return out;
  }

  /** Where a node is drawn. The result is reused by the next call. */
  drawnAt({ previous, current }: Placement): Transform {
    return previous ? interpolate(previous, current, this.blend, this.#blended) : current;
  }

  /** The same in the scene's pixels. With `isSettled`, where it is after the last step. */
  poseOf(placement: Placement, out: DrawnPose, isSettled = false): DrawnPose {
    const at = isSettled ? placement.current : this.drawnAt(placement);
    this.projection.toPixel(at.x, at.y, at.z, out);
    out.scale = at.scale;
    out.angle = this.angleOf(at);
    out.alpha = placement.alpha;
    return out;
  }

  /** The rows of the nodes whose looks touch a box of pixels, in no set order, but for those with a flag in `unwanted`. */
  search({ minX, minY, maxX, maxY }: Box, unwanted = 0): number[] {
    this.sync();
    return this.drawn.search(minX, minY, maxX, maxY).filter((row) => !this.rows.has(row, unwanted));
  }

  /** The rows to draw for a box of pixels, far to near. A cached node stands for those inside it. */
  visibleIn(box: Box): number[] {
    return this.depthOrder.sort(this.search(box, UNDRAWN));
  }

  /** How far a look is turned on screen. In an isometric view looks stand upright. */
  angleOf({ rotation }: Transform): number {
    return this.projection.kind === 'isometric' ? 0 : rotation;
  }

  /** Widens a box of the scene's pixels to hold a look's extent at a transform. */
  cover(box: Box, extent: Box, at: Transform, angle = this.angleOf(at), scale = at.scale): Box {
    const { x, y } = this.projection.toPixel(at.x, at.y, at.z, this.#pixel);
    const cosine = angle === 0 ? scale : scale * Math.cos(angle);
    const sine = angle === 0 ? 0 : scale * Math.sin(angle);
    for (let corner = 0; corner < 4; corner++) {
      const across = corner & 1 ? extent.maxX : extent.minX;
      const down = corner & 2 ? extent.maxY : extent.minY;
      include(box, x + across * cosine - down * sine, y + across * sine + down * cosine);
    }
    return box;
  }

  /** The same for a node. A cached one's extent is already scaled and turned. */
  coverNode(box: Box, placement: Placement, at: Transform): Box {
    if (!placement.extent) return box;
    return placement.cacheRoot === placement
      ? this.cover(box, placement.extent, at, 0, 1)
      : this.cover(box, placement.extent, at);
  }

  dispose(): void {
    this.isDisposed = true;
    this.drawn.dispose();
    this.tagged.dispose();
    this.#dirty = [];
    this.#moved = [];
  }

  #unlink(placement: Placement): void {
    const { parent } = placement;
    parent?.children?.delete(placement);
    if (parent?.cacheRoot) this.markDirty(parent, false);
  }

  #localOf({ properties, parent, current, isRemoved }: Placement): Transform {
    if (isRemoved) return current;
    if (!properties.anchor || !this.isHud || parent?.parent || parent?.isRemoved) return properties;
    copyTransform(properties, this.#local);
    this.#local.x += properties.anchor.x * this.screen.width;
    this.#local.y += properties.anchor.y * this.screen.height;
    return this.#local;
  }

  #placeSubtree(top: Placement): void {
    const placements = top.children?.size ? top.subtree() : [top];
    for (const placement of placements) this.#place(placement);
    // Children come first, because a cached node's extent is made of theirs.
    for (let index = placements.length - 1; index >= 0; index--) {
      const placement = placements[index];
      // A listener to the error below may have disposed of it.
      if (placement.isRemoved) continue;
      placement.snaps = false;
      try {
        this.#index(placement);
      } catch (error) {
        // A look gave bad bounds, or nested scales grew past what the quadtree takes.
        placement.extent = undefined;
        this.drawn.delete(placement.row);
        this.#report(error);
      }
    }
  }

  #place(placement: Placement): void {
    const { properties, parent, current } = placement;
    if (placement.isDirty && parent?.cacheRoot) parent.cacheRoot.revision++;
    // A change from above that is more than a move invalidates a bitmap too.
    const next = compose(parent?.current ?? IDENTITY, this.#localOf(placement), this.#next);
    const alpha = properties.alpha * (parent?.alpha ?? 1);
    if (next.scale !== current.scale || next.rotation !== current.rotation || alpha !== placement.alpha)
      placement.revision++;

    placement.snaps ||= parent?.snaps ?? false;
    if (!isSame(next, current)) {
      if (placement.snaps || !this.#isStepping) {
        placement.previous = undefined;
      } else if (!placement.previous) {
        placement.previous = { ...current };
        this.#moved.push(placement);
      }
      copyTransform(next, current);
    }
    placement.isDirty = false;
    placement.alpha = alpha;
    placement.layer = properties.layer ?? parent?.layer ?? 0;
    placement.isShown = properties.visible && (parent?.isShown ?? true);
    placement.cacheRoot = parent?.cacheRoot ?? (properties.cached ? placement : undefined);
    const isPartOfParent = parent?.properties.look && !properties.solid && placement.layer === parent.layer;
    placement.depthSource = isPartOfParent ? parent.depthSource : placement;
  }

  #index(placement: Placement): void {
    const { id, row, properties, current, previous, depthSource } = placement;
    const depth = depthOf(depthSource, depthSource.current, this.projection);
    this.rows.write(placement, this.poseOf(placement, this.#pose, true), depth);
    if (properties.tag === undefined) this.tagged.delete(id);
    else this.tagged.set(id, current.x, current.y);

    placement.extent = placement.isShown ? properties.look?.boundsIn(this.projection) : undefined;
    if (placement.cacheRoot === placement) placement.extent = this.#extentOfSubtree(placement);
    if (!placement.extent) {
      this.drawn.delete(row);
      return;
    }
    const box = this.coverNode(emptyBox(), placement, current);
    if (previous) this.coverNode(box, placement, previous);
    this.drawn.set(row, box.minX, box.minY, box.maxX, box.maxY);
  }

  #extentOfSubtree(root: Placement): Box | undefined {
    const box = emptyBox();
    for (const { extent, current } of root.subtree()) if (extent) this.cover(box, extent, current);
    if (box.minX > box.maxX) return undefined;
    const { x, y } = this.poseOf(root, this.#pose, true);
    return { minX: box.minX - x, minY: box.minY - y, maxX: box.maxX - x, maxY: box.maxY - y };
  }
}
