// The scratch memory that all searches share. Only one runs at a time, and a paused one leaves nothing here that it
// cannot do without.

import { BinaryHeap } from '../../common/binary-heap';
import { create } from '../../common/heap';
import { createSparseLabels, SparseLabels } from '../search/labels';
import { LocalSearch } from '../search/local-search';
import { NearestTiles } from '../search/nearest';
import { Overlay } from '../search/overlay';
import { Path } from '../search/path';
import { Reachability } from '../search/reachability';
import { SearchTree, SharedLabels } from '../search/search-tree';

@unmanaged
export class Workspace {
  /** The answer of the search that ended last. */
  path: Path;
  labels: SharedLabels;
  overlay: Overlay;
  local: LocalSearch;
  reachability: Reachability;
  nearest: NearestTiles;
  /** For floods, and for the repair of landmarks. */
  floodTree: SearchTree;
  /** For the reverse search. */
  seen: SparseLabels;
  /** For the placement of landmarks. */
  components: BinaryHeap;

  static create(): Workspace {
    const workspace = create<Workspace>();
    workspace.path = create<Path>();
    workspace.labels = create<SharedLabels>();
    workspace.overlay = Overlay.create();
    workspace.local = LocalSearch.create(workspace.labels);
    workspace.reachability = Reachability.create();
    workspace.nearest = NearestTiles.create(workspace.reachability);
    workspace.floodTree = SearchTree.create();
    workspace.seen = createSparseLabels();
    workspace.components = create<BinaryHeap>();
    return workspace;
  }
}
