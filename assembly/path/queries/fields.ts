// The answers that come from a flood: a flow field, and a movement range.

import { create } from '../../common/heap';
import { List } from '../../common/list';
import { Directions } from '../map/directions';
import { addFloodSource, beginFlood, floodInward, floodOutward } from '../search/flood';
import { UNREACHED } from '../search/labels';
import { Avoiding } from '../search/overlay';
import { PackedPoints } from '../search/path';
import { PathSearch } from './path-search';

const NO_STEP: i32 = 255;

/** Row by row, and without a border. */
@unmanaged
export class FlowField {
  costs: List<f32>;
  directions: List<u8>;

  static create(): FlowField {
    const field = create<FlowField>();
    field.costs = List.create<f32>();
    field.directions = List.create<u8>();
    return field;
  }
}

export function findFlowField(search: PathSearch, field: FlowField): void {
  search.attach();
  const profile = search.profile;
  const goals = search.query.goals;
  const tree = search.workspace.floodTree;
  const costs = field.costs.reset(profile.width * profile.height);
  const directions = field.directions.reset(profile.width * profile.height);
  const labels = beginFlood(profile, tree, search.workspace.labels);
  for (let index = 0; index < goals.length; index++) {
    const x = goals.x(index);
    const y = goals.y(index);
    if (Avoiding.fits(profile, search.avoided, x, y)) addFloodSource(tree, profile.tileAt(x, y));
  }
  floodInward(profile, search.avoided, tree, search.query.maxCost);
  for (let y = 0, entry = 0; y < profile.height; y++) {
    for (let tile = profile.tileAt(0, y), end = tile + profile.width; tile < end; tile++, entry++) {
      const cost = labels.of(tile).cost;
      const hasStep = i32(cost > 0) & i32(cost < UNREACHED);
      costs[entry] = f32(cost);
      directions[entry] = u8(select(Directions.opposite(labels.of(tile).arrival), NO_STEP, hasStep));
    }
  }
  tree.clear();
}

/** Lists every tile that the start reaches in the workspace's path, the start first. */
export function listReachable(search: PathSearch): void {
  search.attach();
  const profile = search.profile;
  const tiles = search.workspace.path;
  const tree = search.workspace.floodTree;
  tiles.clear();
  if (!Avoiding.fits(profile, search.avoided, search.query.startX, search.query.startY)) return;
  const labels = beginFlood(profile, tree, search.workspace.labels);
  addFloodSource(tree, search.start);
  floodOutward(profile, search.avoided, tree, search.query.maxCost);
  for (let index = 0; index < tree.open.touchedCount; index++) {
    const tile = tree.open.touched(index);
    if (labels[tile] !== UNREACHED) tiles.push(PackedPoints.of(profile.xOf(tile), profile.yOf(tile)));
    labels[tile] = UNREACHED;
  }
  tree.clear();
}
