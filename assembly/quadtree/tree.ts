import { create, free, hasRoom } from '../common/heap';
import { throwOutOfMemory } from '../common/host';
import { Branch } from './branch';
import { Items } from './items';
import { isLeaf } from './layout';
import { Leaf } from './leaf';

export const MAX_ITEMS: i32 = 1 << 24;

/** Half the side of the root's cell: a power of two beyond any coordinate less any origin. */
const WORLD_RADIUS: f64 = f64(i64(1) << 52);

/** Enough for the largest change of shape, a split at about 3 kB, yet easy to find in a full and fragmented heap. */
export const NODE_ROOM: u64 = 4000;

@unmanaged
export class Tree {
  /** Two doubles, subtracted from every coordinate before it is rounded for a lane. */
  origin: v128;
  root: Branch;
  items: Items;
  /** The size at which the origin was last looked at. */
  centredSize: i32;
  /** Whether any item has been given layers. Until then all masks are full, and need no upkeep. */
  hasLayers: bool;
  /** The state of the generator that picks an overflow node's lanes. */
  private randomState: u32;

  static create(originX: f64, originY: f64): Tree {
    if (!hasRoom(NODE_ROOM)) throwOutOfMemory();
    const tree = create<Tree>();
    tree.origin = f64x2(originX, originY);
    tree.root = Branch.create(f64x2.splat(-WORLD_RADIUS), 2 * WORLD_RADIUS);
    tree.items = Items.create();
    return tree;
  }

  destroy(): void {
    this.clear();
    free(this.root);
    this.items.destroy();
    free(this);
  }

  clear(): void {
    freeChildren(this.root);
    this.root.clear();
    this.items.clear();
    this.randomState = this.centredSize = 0;
    this.hasLayers = false;
  }

  @inline get size(): i32 {
    return this.items.size;
  }

  @inline randomLane(): i32 {
    this.randomState = this.randomState * 1664525 + 1013904223;
    return i32(this.randomState >> 30);
  }
}

function freeChildren(branch: Branch): void {
  for (let lanes = branch.filledLanes; lanes; lanes &= lanes - 1) {
    const child = branch.content(ctz(lanes));
    if (isLeaf(child)) {
      free(Leaf.of(child));
    } else {
      freeChildren(Branch.of(child));
      free(child);
    }
  }
}
