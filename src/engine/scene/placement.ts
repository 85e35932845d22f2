import type { Box } from '../../../bindings/types.ts';
import { DEFAULTS } from './properties.ts';
import { identity, type Transform } from './transform.ts';
import type { Look, NodeProperties, SceneNode } from './types.ts';

/** A node's place in the tree, and what its layout has worked out from that. */
export class Placement {
  /** As they were set on the node, and so relative to its parent. */
  readonly properties: NodeProperties = { ...DEFAULTS };
  parent: Placement | undefined = undefined;
  children: Set<Placement> | undefined = undefined;
  /** Breaks ties in depth. It rises from parent to child, and from sibling to sibling. */
  order = 0;
  /** Its place in the layout's rows, and its id in the index of what is drawn. */
  row = -1;

  /** Where it is in the scene after the last step. */
  readonly current = identity();
  /** Where it was before the last step, if that moved it. */
  previous: Transform | undefined = undefined;
  /** Set if it should show at its new place at once. */
  snaps = true;
  /** Set if it has changed since it was last placed. */
  isDirty = false;
  /** Set once its node has begun to be disposed. `current` is then where it was last. */
  isRemoved = false;
  alpha = 1;
  layer = 0;
  isShown = true;
  /** The node by whose depth it is ordered. */
  depthSource: Placement = this;
  /** The outermost cached node that it is, or is inside. */
  cacheRoot: Placement | undefined = undefined;
  /** Of a cached node: counts the changes that invalidate its bitmap. */
  revision = 0;
  /** What it draws, in pixels from its position and before its scale and turn. Of a cached node, with its children. */
  extent: Box | undefined = undefined;
  /** Gives what is drawn in place of its look, as for a tint. */
  wrapLook: ((look: Look) => Look) | undefined = undefined;

  constructor(
    readonly id: number,
    readonly node: SceneNode,
  ) {}

  /** It and all below it, parents first. */
  subtree(): Placement[] {
    const found: Placement[] = [];
    for (const pending: Placement[] = [this]; pending.length > 0; ) {
      const placement = pending.pop() as Placement;
      found.push(placement);
      if (placement.children) for (const child of [...placement.children].reverse()) pending.push(child);
    }
    return found;
  }
}
