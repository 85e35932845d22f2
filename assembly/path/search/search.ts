// The state of a best-first search. Nothing of it lives on the stack or in the profile, so it can pause after any
// expansion. `a-star.ts`, `jump-point-search.ts` and `block-search.ts` are three ways to expand a node.

import { create } from '../../common/heap';
import { NO_TILE } from '../map/layout';
import { Rect } from '../map/rect';
import { Profile } from '../profile/profile';
import { Goal } from './goal';
import { Heuristic } from './heuristic';
import { Label } from './labels';
import { Overlay } from './overlay';
import { SearchTree } from './search-tree';

/** A search stops looking for paths that are cheaper than its best by less than this factor. */
const GOOD_ENOUGH: f64 = 1 - 2e-5;

/** Where costs differ by much less than a bucket, nodes are expanded over and over. Then order has to be exact. */
const FREE_REPEAT_CREDIT: i32 = 256;
const REPEAT_PENALTY: i32 = 4;

@unmanaged
export class Search {
  /** If `isConfined`, no step leaves it, and no link is crossed. */
  window: Rect;
  maxCost: f64;
  /** The cost of the best path so far, which ends on `end`. */
  bestCost: f64;
  /** Paths that cost more are of no interest. */
  bound: f64;
  expansions: i64;
  /** It pauses when `expansions` gets here. */
  limit: i64;
  profile: Profile;
  /** Set if the query avoids any tile. */
  avoided: Overlay | null;
  goal: Goal;
  heuristic: Heuristic;
  tree: SearchTree;
  end: i32;
  /** Each expansion earns one, and a repeated one costs several. */
  repeatCredit: i32;
  isConfined: bool;

  allocateSearch(): void {
    this.goal = create<Goal>();
    this.heuristic = Heuristic.create();
    this.tree = SearchTree.create();
  }

  freeSearch(): void {
    this.tree.destroy();
    this.heuristic.destroy();
    this.goal.destroy();
  }

  /** Forgets the tree and the best path. */
  @inline reset(maxCost: f64): void {
    this.tree.clear();
    this.end = NO_TILE;
    this.bestCost = Infinity;
    this.bound = this.maxCost = maxCost;
  }

  /** Empties the open list, but keeps the labels. No priority will be below `least`. */
  beginQueue(bucketWidth: f64, least: f64): void {
    this.repeatCredit = FREE_REPEAT_CREDIT;
    this.tree.open.begin(bucketWidth, max(least, 0));
    this.tree.open.endAt(this.bound);
  }

  /** Records a path to the goal, unless it is over the bound. Returns whether it did. */
  arrive(tile: i32, cost: f64): bool {
    if (cost > this.bound || cost >= this.bestCost) return false;
    this.end = tile;
    this.bestCost = cost;
    this.bound = cost * GOOD_ENOUGH;
    this.tree.open.endAt(this.bound);
    return true;
  }

  /** To be called before a step improves a label. */
  @inline noteImprovement(label: Label): void {
    this.repeatCredit -= REPEAT_PENALTY * i32(label.isExpanded);
  }

  /** Counts the expansion of a node that was just popped. If the limit is reached it puts the node back instead. */
  @inline mayExpand(node: i32): bool {
    if (this.expansions >= this.limit) {
      this.tree.open.putBack(node);
      return false;
    }
    this.expansions++;
    if (++this.repeatCredit < 0) this.tree.open.keepExactOrder();
    return true;
  }
}
