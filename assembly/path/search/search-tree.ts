// A search's open list and labels.
//
// Going tile by tile is quickest with a label for every tile, but a thousand paused searches cannot each have that. So
// there is one dense array, which the search that ran last holds. If another needs it while that one is only paused,
// the paused one moves its labels to a pool of its own, once, and goes on there, two to three times slower.

import { create, free } from '../../common/heap';
import { Slice } from '../../common/slice';
import { DenseLabels, Label, SparseLabels, UNREACHED } from './labels';
import { NodePool } from './node-pool';
import { OpenList } from './open-list';

/** The dense array. Every label in it that its holder has not touched is UNREACHED. */
@unmanaged
export class SharedLabels {
  labels: DenseLabels;
  length: i32;
  holder: SearchTree | null;
}

@unmanaged
class LinkExit {
  tile: i32;
  link: u32;
}

@unmanaged
export class SearchTree {
  open: OpenList;
  sparse: SparseLabels;
  /** The parents of the tiles that are labelled BY_LINK. */
  private exits: NodePool<LinkExit>;
  /** Set while it holds the dense array. */
  private shared: SharedLabels | null;
  /** Whether it is between two slices, and whole. One that is left by a lack of memory is not. */
  isPaused: bool;

  static create(): SearchTree {
    const tree = create<SearchTree>();
    tree.open = OpenList.allocate();
    tree.sparse = create<SparseLabels>();
    tree.exits = create<NodePool<LinkExit>>();
    return tree;
  }

  destroy(): void {
    this.clear();
    this.exits.destroy();
    this.sparse.destroy();
    this.open.dispose();
    free(this);
  }

  @inline get dense(): DenseLabels | null {
    const shared = this.shared;
    return shared ? shared.labels : null;
  }

  clear(): void {
    this.giveBackDense();
    this.sparse.clear();
    this.exits.clear();
    this.open.forgetTouched();
  }

  /** Clears the tree, and has it use the dense array. The nodes of its open list must then be tiles. */
  clearToDense(shared: SharedLabels, tileCount: i32): DenseLabels {
    this.clear();
    const holder = shared.holder;
    if (holder) holder.moveToSparse();
    if (shared.length < tileCount) {
      free(shared.labels);
      shared.labels = changetype<DenseLabels>(0);
      shared.length = 0;
      shared.labels = changetype<DenseLabels>(Slice.allocate<f64>(tileCount));
      shared.labels.fill(UNREACHED, 0, tileCount);
      shared.length = tileCount;
    }
    shared.holder = this;
    this.shared = shared;
    return shared.labels;
  }

  /** It may be null for a tile that is not reached. */
  labelOf(tile: i32): Label | null {
    const dense = this.dense;
    return dense ? dense.of(tile) : this.sparse.find(tile);
  }

  costOf(tile: i32): f64 {
    const label = this.labelOf(tile);
    return label ? label.cost : UNREACHED;
  }

  noteLinkInto(tile: i32, link: u32): void {
    this.exits.reserve(1);
    this.exits.at(this.exits.findOrAdd(tile)).link = link;
  }

  /** The id of the link by which a tile is labelled. */
  linkInto(tile: i32): u32 {
    return this.exits.at(this.exits.indexOf(tile)).link;
  }

  /** Without the memory for it, the search is lost and will start again. */
  private moveToSparse(): void {
    const open = this.open;
    const dense = changetype<DenseLabels>(this.dense);
    for (let index = 0; this.isPaused && index < open.touchedCount; index++) {
      this.isPaused = this.sparse.tryReserveOne();
      if (this.isPaused) this.sparse.of(open.touched(index)).value = dense[open.touched(index)];
    }
    this.giveBackDense();
  }

  private giveBackDense(): void {
    const shared = this.shared;
    if (!shared) return;
    const open = this.open;
    const labels = shared.labels;
    for (let index = 0, count = open.touchedCount; index < count; index++) labels[open.touched(index)] = UNREACHED;
    shared.holder = null;
    this.shared = null;
  }
}
