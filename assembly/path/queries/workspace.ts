// The scratch memory that all searches share. Only one runs at a time, and a paused one leaves nothing here that it
// cannot do without.

import { BinaryHeap } from '../../common/binary-heap';
import { create } from '../../common/heap';
import { List } from '../../common/list';
import { Records } from '../../common/records';
import { Obstacles } from '../route/obstacles';
import { Smoother } from '../route/smoother';
import { Passage } from '../search/distance-bound';
import { GoalMarks } from '../search/goal-marks';
import { SparseLabels } from '../search/labels';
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
  /** For each link that it crosses: the index of the point after the link, and the link's id. */
  links: List<u32>;
  /** While it is being laid: the points of the legs after the current one, backward. */
  laterLegs: List<u32>;
  labels: SharedLabels;
  overlay: Overlay;
  goalMarks: GoalMarks;
  local: LocalSearch;
  reachability: Reachability;
  nearest: NearestTiles;
  /** For floods, and for the repair of landmarks. */
  floodTree: SearchTree;
  /** For the reverse search. */
  seen: SparseLabels;
  /** For the heuristic. */
  passages: Records<Passage>;
  /** For the placement of landmarks. */
  components: BinaryHeap;
  /** For routes and lines of sight. */
  obstacles: Obstacles;
  smoother: Smoother;

  static create(): Workspace {
    const workspace = create<Workspace>();
    workspace.path = create<Path>();
    workspace.links = List.create<u32>();
    workspace.laterLegs = List.create<u32>();
    workspace.passages = create<Records<Passage>>();
    workspace.labels = create<SharedLabels>();
    workspace.overlay = Overlay.create();
    workspace.goalMarks = GoalMarks.create();
    workspace.local = LocalSearch.create(workspace.labels);
    workspace.reachability = Reachability.create();
    workspace.nearest = NearestTiles.create(workspace.reachability);
    workspace.floodTree = SearchTree.create();
    workspace.seen = create<SparseLabels>();
    workspace.components = create<BinaryHeap>();
    workspace.obstacles = create<Obstacles>();
    workspace.smoother = Smoother.create();
    return workspace;
  }

  clearPath(): void {
    this.path.clear();
    this.links.length = 0;
  }
}
