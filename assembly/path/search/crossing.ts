// Crosses the links on a tile, for any of the algorithms. An exit is labelled as a source, because no step led to it.

import { Graph } from '../profile/graph';
import { BY_LINK } from './labels';
import { NO_NODE } from './open-list';
import { Overlay } from './overlay';
import { PackedPoints } from './path';
import { Search } from './search';

export function hasRoomOn(graph: Graph, avoided: Overlay | null, tile: i32): bool {
  return !graph.walls.has(tile) && !(avoided && avoided.walls.has(tile));
}

/** Labels and queues the exits that a tile improves. The open list holds tiles, or else the indices of sparse labels. */
export function crossLinks(search: Search, tile: i32, soFar: f64, queuesTiles: bool): void {
  const profile = search.profile;
  const tree = search.tree;
  const dense = tree.dense;
  let end = profile.links.firstEndOn(tile);
  while (end) {
    const exit = end.otherTile;
    const cost = soFar + end.cost;
    if (end.isEntry && cost <= search.maxCost && hasRoomOn(profile, search.avoided, exit)) {
      if (!dense) tree.sparse.reserve(1);
      const label = dense ? dense.of(exit) : tree.sparse.of(exit);
      if (label.isImprovedByLink(cost)) {
        const index = dense ? exit : tree.sparse.indexOf(exit);
        tree.noteLinkInto(exit, end.id);
        tree.open.insert(queuesTiles ? exit : index, cost + search.heuristic.estimateAt(profile, exit));
        label.set(cost, BY_LINK);
        if (!dense) {
          tree.sparse.at(index).parent = NO_NODE;
          tree.sparse.at(index).point = PackedPoints.of(profile.xOf(exit), profile.yOf(exit));
        }
      }
    }
    end = end.nextOnTile;
  }
}
