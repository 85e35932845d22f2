// A search for the path of a query: the state of a best-first search, and how far the query as a whole has got.

import { create, free, hasRoom } from '../../common/heap';
import { throwOutOfMemory } from '../../common/host';
import { Grid } from '../grid';
import { BlockSearch } from '../search/block-nodes';
import { JumpSearch } from '../search/jump-point-search';
import { Points } from '../search/points';
import { Query } from '../search/query';
import { Search } from '../search/search';
import { Workspace } from './workspace';

/** More than the parts of a new search take together. */
const NEW_SEARCH_BYTES: u64 = 8192;

/** Where a search is heading. `closest` goes down this list until one gives a path. */
export const enum Target {
  /** Not chosen yet, or there is none. */
  NONE,
  /** The goals of a large set or a long list, as bits that are not read. It gives way to GOALS if none is near. */
  GOAL_SET,
  GOALS,
  /** The tiles nearest to the goals among those that the components say can be reached. */
  SUBSTITUTES,
  /** Every tile that can be reached. Only `avoid` and `maxCost` can make this necessary. */
  EVERYWHERE,
}

export const enum Algorithm {
  JUMPS,
  STEPS,
  BLOCKS,
}

@unmanaged
export class PathSearch extends Search {
  /** How many expansions its slices have allowed so far. */
  allowance: i64;
  /** A search by steps goes over to another algorithm when its expansions get here. */
  stepsUntil: i64;
  // The versions of the map when the tree was begun, when it last took in edits, and when the heuristic was aimed.
  begunAt: u64;
  caughtUpAt: u64;
  aimedAt: u64;
  /** The version of the goals that the goal test has. */
  goalsReadAt: u64;
  grid: Grid;
  workspace: Workspace;
  query: Query;
  substitutes: Points;
  jumps: JumpSearch;
  blocks: BlockSearch;
  target: Target;
  algorithm: Algorithm;
  /** How often edits have held it up. */
  setbacks: i32;
  /** Set when the tables' floats cannot tell whether a path is within `maxCost`. */
  needsExactCosts: bool;
  /** Set once GOAL_SET has been tried. */
  readsGoals: bool;
  /** Set if the answer is a route that needs no smoothing. */
  isStraight: bool;

  static create(workspace: Workspace): PathSearch {
    if (!hasRoom(NEW_SEARCH_BYTES)) throwOutOfMemory();
    const search = create<PathSearch>();
    search.allocateSearch();
    search.workspace = workspace;
    search.query = Query.create();
    search.substitutes = create<Points>();
    search.jumps = JumpSearch.create(search);
    search.blocks = BlockSearch.create(search, workspace.local);
    return search;
  }

  destroy(): void {
    this.workspace.overlay.disown(this.query);
    this.blocks.destroy();
    free(this.jumps);
    this.substitutes.destroy();
    this.query.destroy();
    this.freeSearch();
    free(this);
  }

  /** States a query with no goals and no options. */
  begin(grid: Grid, startX: i32, startY: i32): void {
    this.workspace.overlay.disown(this.query);
    this.query.clear();
    this.grid = grid;
    this.beginAgain(startX, startY);
  }

  /** States another query with the same options, and no goals. */
  beginAgain(startX: i32, startY: i32): void {
    this.query.begin(startX, startY);
    this.tree.isPaused = this.needsExactCosts = this.readsGoals = this.isStraight = false;
    this.expansions = this.allowance = 0;
    this.setbacks = 0;
  }

  /** Looks up the query's profile and draws its avoided tiles. Another query may have replaced either. */
  attach(): void {
    const query = this.query;
    this.profile = this.grid.profileFor(query.size, query.isForRoute);
    this.heuristic.bound.graph = this.profile;
    this.avoided = null;
    if (query.avoid.length === 0) return;
    this.workspace.overlay.drawWalls(this.profile, query);
    this.avoided = this.workspace.overlay;
  }

  @inline get start(): i32 {
    return this.profile.tileAt(this.query.startX, this.query.startY);
  }

  @inline get mapVersion(): u64 {
    return this.grid.map.edits.version;
  }
}
