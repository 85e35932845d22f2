// Finds the reachable tiles that are nearest to a goal's points, in squares that grow around each point.

import { create } from '../../common/heap';
import { NO_TILE } from '../map/layout';
import { Rect, Rects } from '../map/rect';
import { CHUNK_SIDE } from '../profile/regions';
import { squaredDistanceTo, squaredLength } from './goal';
import { SparseLabels, UNREACHED } from './labels';
import { Points, Query } from './query';
import { Reachability } from './reachability';
import { Search } from './search';
import { SearchTree } from './search-tree';

@unmanaged
export class NearestTiles {
  /** What is scanned. */
  private area: Rect;
  /** The squared distance of the tiles found so far, or the most that it may be. */
  private least: f64;
  private search: Search;
  private reachability: Reachability;
  /** If set, only its tiles count. */
  private among: SearchTree | null;
  /** If set, its tiles do not count. */
  private except: SparseLabels | null;
  /** The tiles that tie for nearest, sorted. */
  tiles: Points;

  static create(reachability: Reachability): NearestTiles {
    const nearest = create<NearestTiles>();
    nearest.reachability = reachability;
    nearest.tiles = create<Points>();
    return nearest;
  }

  /** Whether the unit fits on some arrival tile that the start's component leads to. If not, there is no path. */
  isAnyArrivalReachable(search: Search, query: Query): bool {
    const goal = search.goal;
    this.begin(search, query, search.profile.bounds);
    if (goal.onlyTile !== NO_TILE) {
      return !search.profile.walls.has(goal.onlyTile) && this.counts(Rects.left(goal.bounds), Rects.top(goal.bounds));
    }
    this.least = goal.squaredRange;
    for (let point = 0; point < goal.points.length && this.tiles.length === 0; point++) {
      if (goal.isOnMap(point)) this.scanAround(goal.points.x(point), goal.points.y(point));
    }
    return this.tiles.length > 0;
  }

  /** Fills `tiles`. The start must not be in `except`. */
  find(search: Search, query: Query, except: SparseLabels | null): void {
    this.begin(search, query, search.profile.bounds);
    this.except = except;
    this.scanAroundGoals(query);
  }

  /** Of the nearest tiles that a search by steps has reached, the cheapest. */
  findReached(search: Search, query: Query): i32 {
    const profile = search.profile;
    const tree = search.tree;
    // A search that stayed near its start spares the rest of the map.
    let area = Rects.empty;
    for (let index = 0; index < tree.open.touchedCount; index++) {
      const tile = tree.open.touched(index);
      area = Rects.union(area, Rects.ofTile(profile.xOf(tile), profile.yOf(tile)));
    }
    this.begin(search, query, area);
    this.among = tree;
    this.scanAroundGoals(query);

    let cheapest = NO_TILE;
    for (let index = 0; index < this.tiles.length; index++) {
      const tile = profile.tileAt(this.tiles.x(index), this.tiles.y(index));
      if (cheapest === NO_TILE || tree.costOf(tile) < tree.costOf(cheapest)) cheapest = tile;
    }
    return cheapest;
  }

  @inline private begin(search: Search, query: Query, area: Rect): void {
    this.reachability.setStart(search.profile, query.startX, query.startY);
    this.search = search;
    this.area = area;
    this.among = null;
    this.except = null;
    this.tiles.length = 0;
  }

  private scanAroundGoals(query: Query): void {
    const goals = query.goals;
    this.least = Infinity;
    for (let index = 0; index < goals.length; index++) {
      this.least = min(this.least, squaredLength(goals.x(index) - query.startX, goals.y(index) - query.startY));
    }
    for (let index = 0; index < goals.length; index++) this.scanAround(goals.x(index), goals.y(index));
    this.tiles.sort();
  }

  private scanAround(goalX: i32, goalY: i32): void {
    const area = this.area;
    const centreX = min(max(goalX, Rects.left(area)), Rects.right(area));
    const centreY = min(max(goalY, Rects.top(area)), Rects.bottom(area));
    for (let radius = 0; ; radius = 2 * radius + 1) {
      const square = Rects.intersection(Rects.grow(Rects.ofTile(centreX, centreY), radius), area);
      for (let y = Rects.top(square) & -CHUNK_SIDE; y <= Rects.bottom(square); y += CHUNK_SIDE) {
        for (let x = Rects.left(square) & -CHUNK_SIDE; x <= Rects.right(square); x += CHUNK_SIDE) {
          this.scanInChunk(
            goalX,
            goalY,
            Rects.intersection(square, Rects.of(x, y, x + CHUNK_SIDE - 1, y + CHUNK_SIDE - 1)),
          );
        }
      }
      const beyond = squaredLength(goalX - centreX, goalY - centreY) + squaredLength(radius + 1, 0);
      if (beyond > this.least || radius >= max(Rects.width(area), Rects.height(area))) return;
    }
  }

  private scanInChunk(goalX: i32, goalY: i32, rect: Rect): void {
    const profile = this.search.profile;
    const left = Rects.left(rect);
    if (squaredDistanceTo(rect, goalX, goalY) > this.least) return;
    if (!this.reachability.includesAnyOf(profile.components.regions.chunkAt(left, Rects.top(rect)))) return;
    const columns = (u64(1) << Rects.width(rect)) - 1;
    for (let y = Rects.top(rect); y <= Rects.bottom(rect); y++) {
      if (squaredDistanceTo(Rects.of(left, y, Rects.right(rect), y), goalX, goalY) > this.least) continue;
      for (let open = ~profile.walls.wordAt(profile.tileAt(left, y)) & columns; open; open &= open - 1) {
        const x = left + i32(ctz(open));
        const distance = squaredLength(x - goalX, y - goalY);
        if (distance > this.least || !this.counts(x, y)) continue;
        if (distance < this.least) this.tiles.length = 0;
        this.least = distance;
        this.tiles.add(x, y);
      }
    }
  }

  /** The tile must be open. */
  private counts(x: i32, y: i32): bool {
    const tile = this.search.profile.tileAt(x, y);
    const avoided = this.search.avoided;
    const among = this.among;
    const except = this.except;
    if (!this.reachability.includes(x, y) || (avoided && avoided.walls.has(tile))) return false;
    return !(among && among.costOf(tile) === UNREACHED) && !(except && except.find(tile));
  }
}
