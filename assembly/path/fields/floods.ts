// The answers that come from a flood: a flow field, and a movement range.

import { create } from '../../common/heap';
import { List } from '../../common/list';
import { Directions } from '../map/directions';
import { Rect, Rects } from '../map/rect';
import { PathSearch, Target } from '../queries/path-search';
import { setGoal } from '../queries/targets';
import { addFloodSource, beginFlood, floodInward, floodOutward, NO_LIMIT } from '../search/flood';
import { UNREACHED } from '../search/labels';
import { Avoiding } from '../search/overlay';
import { PackedPoints } from '../search/path';
import { SearchTree } from '../search/search-tree';

const ACROSS_LINK: u8 = 8;
const NO_STEP: i32 = 255;

/** Row by row, and without a border. */
@unmanaged
export class FlowField {
  costs: List<f32>;
  directions: List<u8>;
  /** For each tile whose step is across a link: its index, and that of the other end. */
  links: List<u32>;

  static create(): FlowField {
    const field = create<FlowField>();
    field.costs = List.create<f32>();
    field.directions = List.create<u8>();
    field.links = List.create<u32>();
    return field;
  }
}

function addSourcesIn(search: PathSearch, tree: SearchTree, rect: Rect, point: i32): void {
  const goal = search.goal;
  for (let y = Rects.top(rect); y <= Rects.bottom(rect); y++) {
    for (let x = Rects.left(rect); x <= Rects.right(rect); x++) {
      if (!Avoiding.fits(search.profile, search.avoided, x, y)) continue;
      const isArrival = point < 0 ? goal.contains(x, y) : goal.isInArea(goal.centreAt(point), Rects.ofTile(x, y));
      if (isArrival) addFloodSource(tree, search.profile.tileAt(x, y));
    }
  }
}

/** Makes every arrival tile of a search's query a source of a flood. */
export function addGoalSources(search: PathSearch, tree: SearchTree): void {
  const goal = search.goal;
  setGoal(search, Target.GOALS);
  if (goal.isEmpty) return;
  const side: f64 = 2 * goal.radius + 1;
  if (side * side * goal.points.length > f64(Rects.width(goal.bounds)) * Rects.height(goal.bounds)) {
    // The areas overlap, so each tile is tested once instead.
    addSourcesIn(search, tree, goal.bounds, -1);
    return;
  }
  for (let point = 0; point < goal.points.length; point++) {
    if (goal.isOnMap(point)) addSourcesIn(search, tree, search.profile.clip(goal.squareAround(point)), point);
  }
}

export function findFlowField(search: PathSearch, field: FlowField): void {
  search.attach();
  const profile = search.profile;
  const tree = search.workspace.floodTree;
  const costs = field.costs.reset(profile.width * profile.height);
  const directions = field.directions.reset(profile.width * profile.height);
  const labels = beginFlood(profile, tree, search.workspace.labels);
  addGoalSources(search, tree);
  floodInward(profile, search.avoided, tree, search.query.maxCost, NO_LIMIT);
  for (let y = 0, entry = 0; y < profile.height; y++) {
    for (let tile = profile.tileAt(0, y), end = tile + profile.width; tile < end; tile++, entry++) {
      const cost = labels.of(tile).cost;
      const hasStep = i32(!labels.of(tile).isSource) & i32(cost < UNREACHED);
      costs[entry] = f32(cost);
      directions[entry] = u8(select(Directions.opposite(labels.of(tile).arrival), NO_STEP, hasStep));
    }
  }
  field.links.length = 0;
  for (let index = 0; index < profile.links.endCount; index++) {
    const end = profile.links.endAt(index);
    if (!labels.of(end.tile).isByLink || tree.linkInto(end.tile) !== end.id) continue;
    const entry = profile.yOf(end.tile) * profile.width + profile.xOf(end.tile);
    directions[entry] = ACROSS_LINK;
    field.links.push(entry);
    field.links.push(profile.yOf(end.otherTile) * profile.width + profile.xOf(end.otherTile));
  }
  tree.clear();
}

/** Lists every tile that the start reaches in the workspace's path, the start first, and its cost in `costs` if that is given. */
export function listReachable(search: PathSearch, costs: List<f64> | null): void {
  search.attach();
  const profile = search.profile;
  const tiles = search.workspace.path;
  const tree = search.workspace.floodTree;
  search.workspace.clearPath();
  if (costs) costs.length = 0;
  if (!Avoiding.fits(profile, search.avoided, search.query.startX, search.query.startY)) return;
  const labels = beginFlood(profile, tree, search.workspace.labels);
  addFloodSource(tree, search.start);
  floodOutward(profile, search.avoided, tree, search.query.maxCost);
  for (let index = 0; index < tree.open.touchedCount; index++) {
    const tile = tree.open.touched(index);
    if (labels[tile] === UNREACHED) continue;
    tiles.pushInline(PackedPoints.of(profile.xOf(tile), profile.yOf(tile)));
    if (costs) costs.push(labels.of(tile).cost);
    labels[tile] = UNREACHED;
  }
  tree.clear();
}
