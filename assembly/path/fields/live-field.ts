// A flow field that repairs itself: a dynamic shortest-path tree, as in Ramalingam and Reps (1996).
//
// Each reached tile has a cost and a parent, which is its next step. A repair has four stages, and can pause in the last
// three:
//
//   1. Look at the tiles around each edit. One whose step has gone, or no longer adds up to its cost, loses its label.
//   2. So does every tile whose way led through it. These are the orphans.
//   3. Queue the labelled tiles around the orphans and the edits. These are the seeds.
//   4. Flood on from the seeds. That labels the orphans again, and lowers whatever an edit has made cheaper.
//
// So the work follows the tiles whose way has changed, and not the map.

import { create, free } from '../../common/heap';
import { List } from '../../common/list';
import { DIRECTION_COUNT, Directions } from '../map/directions';
import { NO_TILE } from '../map/layout';
import { Rect, Rects } from '../map/rect';
import { PathSearch, Target } from '../queries/path-search';
import { setGoal } from '../queries/targets';
import { floodInward } from '../search/flood';
import { DenseLabels, SOURCE, TIE, UNREACHED } from '../search/labels';
import { NO_NODE } from '../search/open-list';
import { Avoiding } from '../search/overlay';
import { SharedLabels } from '../search/search-tree';
import { addGoalSources } from './floods';

/** So many seeds take about as long as one expansion. */
const SEEDS_PER_EXPANSION: i32 = 8;
/** An open list that a large flood has grown beyond this is not kept. */
const MAX_KEPT_ENTRIES: i32 = 4096;

@unmanaged
export class LiveField {
  /** It holds the query, the goal test and the tree. */
  search: PathSearch;
  /** Counts the updates that have changed a label. */
  version: u64;
  private ownLabels: SharedLabels;
  private orphans: List<i32>;
  private seeds: List<i32>;
  /** Whether the open list is in use. */
  private isFlooding: bool;
  /** It is not before the first update, nor after one that ran out of memory. */
  private isWhole: bool;

  /** If memory runs out, `destroy` frees what was taken. */
  allocate(): void {
    this.ownLabels = create<SharedLabels>();
    this.orphans = List.create<i32>();
    this.seeds = List.create<i32>();
  }

  destroy(): void {
    if (changetype<usize>(this.search)) this.search.destroy();
    if (changetype<usize>(this.ownLabels)) free(this.ownLabels.labels);
    free(this.ownLabels);
    this.seeds.destroy();
    this.orphans.destroy();
    free(this);
  }

  @inline get labels(): DenseLabels {
    return this.ownLabels.labels;
  }

  /** Where the way from a tile leads next. It is NO_TILE on a goal and where there is no way. */
  nextTile(tile: i32): i32 {
    const label = this.labels.of(tile);
    const map = this.search.grid.map;
    if (label.value === UNREACHED) return NO_TILE;
    if (label.isByLink) return map.links.otherEnd(this.search.tree.linkInto(tile), tile);
    return label.isSource ? NO_TILE : tile - map.offset(label.arrival);
  }

  /** Works for up to `budget` expansions. Returns whether the field is up to date. */
  update(budget: i32): bool {
    const search = this.search;
    const isEdited = search.caughtUpAt !== search.mapVersion || search.goalsReadAt !== search.query.goalVersion;
    if (this.isWhole && !isEdited && !this.isFlooding && this.orphans.length + this.seeds.length === 0) return true;
    const canRepair = this.isWhole && this.hasEveryEdit();
    this.isWhole = false;
    this.version++;
    search.attach();
    if (!canRepair) this.restart();
    else if (isEdited) this.takeInEdits();
    search.caughtUpAt = search.mapVersion;
    search.goalsReadAt = search.query.goalVersion;
    const isDone = this.repair(budget);
    this.isWhole = true;
    return isDone;
  }

  private hasEveryEdit(): bool {
    const search = this.search;
    const set = search.query.goalSet;
    return (
      search.grid.map.edits.reachesBackTo(search.caughtUpAt) && !(set && !set.edits.reachesBackTo(search.goalsReadAt))
    );
  }

  private restart(): void {
    const search = this.search;
    const profile = search.profile;
    const isNew = this.ownLabels.length === 0;
    const labels = search.tree.clearToDense(this.ownLabels, profile.tileCount);
    if (!isNew) labels.fill(UNREACHED, 0, profile.tileCount);
    this.orphans.length = this.seeds.length = 0;
    search.tree.open.begin(profile.map.histogram.leastCost, 0);
    addGoalSources(search, search.tree);
    if (search.query.goalSet) setGoal(search, Target.GOAL_SET);
    this.isFlooding = true;
  }

  private takeInEdits(): void {
    const search = this.search;
    const open = search.tree.open;
    // The new seeds may cost less than the flood has got to, so what it has queued waits among them.
    while (this.isFlooding) {
      const tile = open.pop();
      if (tile === NO_NODE) break;
      if (this.labels.of(tile).isExpanded) continue;
      this.labels.of(tile).markExpanded();
      this.seeds.push(tile);
    }
    this.isFlooding = false;
    const edits = search.grid.map.edits;
    for (let edit = search.caughtUpAt; edit < edits.version; edit++) {
      this.examineAll(Rects.grow(Rects.placesOver(edits.rectOf(edit), search.profile.size), 1));
    }
    const set = search.query.goalSet;
    if (!set) return;
    for (let edit = search.goalsReadAt; edit < set.edits.version; edit++) {
      this.examineAll(Rects.grow(set.edits.rectOf(edit), search.goal.margin));
    }
  }

  private examineAll(places: Rect): void {
    const rect = this.search.profile.clip(places);
    for (let y = Rects.top(rect); y <= Rects.bottom(rect); y++) {
      for (let x = Rects.left(rect); x <= Rects.right(rect); x++) this.examine(x, y);
    }
  }

  private examine(x: i32, y: i32): void {
    const search = this.search;
    const profile = search.profile;
    const tile = profile.tileAt(x, y);
    const label = this.labels.of(tile);
    const fits = Avoiding.fits(profile, search.avoided, x, y);
    if (fits && search.goal.contains(x, y)) {
      label.set(0, SOURCE);
      label.markExpanded();
    } else if (label.value !== UNREACHED && !(fits && this.isSupported(tile))) {
      this.orphan(tile);
    }
    if (label.value !== UNREACHED) this.seeds.push(tile);
    else this.visitLinks(tile);
  }

  /** Whether a tile's step is still there, and still adds up to its cost. */
  private isSupported(tile: i32): bool {
    const search = this.search;
    const profile = search.profile;
    const label = this.labels.of(tile);
    const next = this.nextTile(tile);
    if (next === NO_TILE) return false;
    if (label.isByLink) return true;
    if (!Directions.has(Avoiding.moves(profile, search.avoided, tile), Directions.opposite(label.arrival)))
      return false;
    return this.labels.of(next).cost + profile.lengthOf(label.arrival) * profile.costs[next] <= label.cost * TIE;
  }

  @inline private orphan(tile: i32): void {
    this.orphans.push(tile);
    this.labels[tile] = UNREACHED;
  }

  /** Makes orphans of an orphan's children, and seeds of its other neighbours. */
  private visitNeighbours(tile: i32): void {
    const profile = this.search.profile;
    for (let direction = 0; direction < DIRECTION_COUNT; direction++) {
      const next = tile + profile.offset(direction);
      const label = this.labels.of(next);
      if (label.value === UNREACHED) continue;
      if (label.isReachedBy(direction)) this.orphan(next);
      else this.seeds.push(next);
    }
    this.visitLinks(tile);
  }

  /** The same for the tiles that links join to one without a label. */
  private visitLinks(tile: i32): void {
    const links = this.search.profile.links;
    let end = links.hasEndOn(tile) ? links.firstEndOn(tile) : null;
    while (end) {
      const other = end.otherTile;
      if (this.labels.of(other).isByLink && this.nextTile(other) === tile) this.orphan(other);
      else this.seeds.push(other);
      end = end.nextOnTile;
    }
  }

  private repair(budget: i32): bool {
    const search = this.search;
    const open = search.tree.open;
    const orphans = this.orphans;
    const seeds = this.seeds;
    for (; orphans.length > 0; budget--) {
      if (budget === 0) return false;
      this.visitNeighbours(orphans.items[--orphans.length]);
    }
    if (!this.isFlooding) this.beginFlood();
    for (; seeds.length > 0; budget -= i32(seeds.length % SEEDS_PER_EXPANSION === 0)) {
      if (budget === 0) return false;
      const tile = seeds.items[--seeds.length];
      const label = this.labels.of(tile);
      if (label.isExpanded) open.insert(tile, label.cost);
      label.reopen();
    }
    if (floodInward(search.profile, search.avoided, search.tree, search.query.maxCost, budget) === budget) return false;
    this.isFlooding = false;
    if (open.capacity > MAX_KEPT_ENTRIES) open.release();
    return true;
  }

  /** Drops the seeds that have become orphans, and starts the open list at the cheapest of the others. */
  private beginFlood(): void {
    const seeds = this.seeds;
    let least = f64x2.splat(Infinity);
    let count = 0;
    for (let index = 0; index < seeds.length; index++) {
      const cost = this.labels[seeds[index]];
      seeds[count] = seeds[index];
      count += i32(cost !== UNREACHED);
      least = f64x2.pmin(least, f64x2.splat(cost));
    }
    seeds.length = count;
    const open = this.search.tree.open;
    open.forgetTouched();
    open.begin(this.search.profile.map.histogram.leastCost, count > 0 ? f64x2.extract_lane(least, 0) : 0);
    this.isFlooding = true;
  }
}
