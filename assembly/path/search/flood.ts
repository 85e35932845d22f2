// Dijkstra's algorithm from some sources to everywhere, for the answers that cover an area. A bucket is as wide as the
// cheapest step, so no tile is expanded twice unless a link is cheaper still.

import { Slice } from '../../common/slice';
import { Rect } from '../map/rect';
import { Graph } from '../profile/graph';
import { SymmetricCost } from '../profile/landmarks';
import { hasRoomOn } from './crossing';
import { BY_LINK, DenseLabels, SOURCE, TIE } from './labels';
import { Neighbourhood } from './neighbourhood';
import { NO_NODE, OpenList } from './open-list';
import { Avoiding, Overlay } from './overlay';
import { SearchTree, SharedLabels } from './search-tree';

export const NO_LIMIT: i32 = i32.MAX_VALUE;

const enum Flow {
  OUTWARD,
  INWARD,
  SYMMETRIC,
}

/** No source will have a g-cost below `leastCost`. */
export function beginFlood(graph: Graph, tree: SearchTree, shared: SharedLabels, leastCost: f64 = 0): DenseLabels {
  const labels = tree.clearToDense(shared, graph.tileCount);
  tree.open.begin(graph.map.histogram.leastCost, leastCost);
  return labels;
}

export function addFloodSource(tree: SearchTree, tile: i32, cost: f64 = 0): void {
  const label = changetype<DenseLabels>(tree.dense).of(tile);
  if (!label.isImprovedBy(cost)) return;
  tree.open.insert(tile, cost);
  label.set(cost, SOURCE);
}

/** Labels each tile with the cost of walking from a source to it, up to `maxCost`. */
export function floodOutward(graph: Graph, avoided: Overlay | null, tree: SearchTree, maxCost: f64): void {
  spreadOutward(graph, avoided, tree, maxCost, false, graph.bounds);
}

/** Labels each tile of a window with the cost of walking from a source to it, without leaving the window. */
export function floodWithin(graph: Graph, avoided: Overlay | null, tree: SearchTree, window: Rect): void {
  spreadOutward(graph, avoided, tree, Infinity, true, window);
}

function spreadOutward(
  graph: Graph,
  avoided: Overlay | null,
  tree: SearchTree,
  maxCost: f64,
  isConfined: bool,
  window: Rect,
): void {
  Flood.run(Flow.OUTWARD, graph, graph.costs, avoided, tree, maxCost, NO_LIMIT, isConfined, window);
}

/**
 * Labels each tile with the cost of walking from it to a source, up to `maxCost`. Returns its expansions. If those reach
 * `limit` it has paused, and a later call goes on.
 */
export function floodInward(graph: Graph, avoided: Overlay | null, tree: SearchTree, maxCost: f64, limit: i32): i32 {
  return Flood.run(Flow.INWARD, graph, graph.costs, avoided, tree, maxCost, limit, false, graph.bounds);
}

/** Labels each tile with its distance from a source, as landmarks measure it on their costs. Returns its expansions. */
export function floodSymmetric(graph: Graph, costs: Slice<f32>, tree: SearchTree): i32 {
  return Flood.run(Flow.SYMMETRIC, graph, costs, null, tree, Infinity, NO_LIMIT, false, graph.bounds);
}

function floodAcrossLinks(
  flow: Flow,
  graph: Graph,
  avoided: Overlay | null,
  tree: SearchTree,
  tile: i32,
  maxCost: f64,
): void {
  const labels = changetype<DenseLabels>(tree.dense);
  let end = graph.links.firstEndOn(tile);
  while (end) {
    const other = end.otherTile;
    const cost = labels.of(tile).cost + end.cost;
    const isOpen = (flow === Flow.INWARD ? end.isExit : end.isEntry) && hasRoomOn(graph, avoided, other);
    if ((isOpen || flow === Flow.SYMMETRIC) && cost <= maxCost && labels.of(other).isImprovedByLink(cost)) {
      tree.noteLinkInto(other, end.id);
      tree.open.insert(other, cost);
      labels.of(other).set(cost, BY_LINK);
    }
    end = end.nextOnTile;
  }
}

/** Inlining makes a copy for each flow, without the branches on it. */
class Flood {
  @inline static run(
    flow: Flow,
    graph: Graph,
    costs: Slice<f32>,
    avoided: Overlay | null,
    tree: SearchTree,
    maxCost: f64,
    limit: i32,
    isConfined: bool,
    window: Rect,
  ): i32 {
    const crossesLinks = graph.links.length > 0 && !isConfined;
    const lengths = graph.stepLengths;
    const stride = graph.stride;
    const labels = changetype<DenseLabels>(tree.dense);
    const open = tree.open;
    let expansions = 0;
    while (expansions < limit) {
      const tile = open.pop();
      if (tile === NO_NODE) break;
      const label = labels.of(tile);
      if (label.isExpanded) continue;
      expansions++;
      const soFar = label.cost;
      const here: f64 = costs[tile];
      let steps = Flood.stepsAt(flow, graph, avoided, tile);
      if (isConfined) steps &= Neighbourhood.stepsInside(window, graph.xOf(tile), graph.yOf(tile));
      const above = Neighbourhood.row(costs, tile - stride);
      const level = Neighbourhood.row(costs, tile);
      const below = Neighbourhood.row(costs, tile + stride);
      label.markExpanded();
      if (crossesLinks && graph.links.hasEndOn(tile)) floodAcrossLinks(flow, graph, avoided, tree, tile, maxCost);
      if (Neighbourhood.isEven(graph, tile, steps, above, level, below) && !label.isUnpruned) {
        for (let rest = Neighbourhood.onward(label.arrival); rest; rest &= rest - 1) {
          const direction = ctz(rest);
          const next = tile + graph.offset(direction);
          const total = soFar + graph.lengthOf(direction) * here;
          if (labels.of(next).isImprovedBy(total)) Flood.reach(open, labels, next, direction, total, maxCost);
        }
        continue;
      }
      const north = Flood.totals(flow, lengths, soFar, here, Neighbourhood.north(above));
      const east = Flood.totals(flow, lengths, soFar, here, Neighbourhood.east(level, below));
      const south = Flood.totals(flow, lengths, soFar, here, Neighbourhood.south(below));
      const west = Flood.totals(flow, lengths, soFar, here, Neighbourhood.west(level, above));
      for (steps &= labels.improvedAround(tile, stride, north, east, south, west); steps; steps &= steps - 1) {
        const direction = ctz(steps);
        const next = tile + graph.offset(direction);
        const total = soFar + Flood.weight(flow, here, costs[next], graph.lengthOf(direction));
        Flood.reach(open, labels, next, direction, total, maxCost);
      }
    }
    return expansions;
  }

  @inline private static reach(
    open: OpenList,
    labels: DenseLabels,
    tile: i32,
    direction: i32,
    cost: f64,
    maxCost: f64,
  ): void {
    if (cost > maxCost) return;
    open.insertInline(tile, cost);
    labels.of(tile).set(cost, direction);
  }

  @inline private static stepsAt(flow: Flow, graph: Graph, avoided: Overlay | null, tile: i32): i32 {
    if (flow === Flow.SYMMETRIC) return i32(graph.moves[tile]) | graph.entrances(tile);
    return flow === Flow.INWARD ? Avoiding.entrances(graph, avoided, tile) : Avoiding.moves(graph, avoided, tile);
  }

  @inline private static weight(flow: Flow, here: f64, there: f64, length: f64): f64 {
    if (flow === Flow.SYMMETRIC) return SymmetricCost.ofStep(here, there, length);
    return length * (flow === Flow.INWARD ? here : there);
  }

  /** The same for a straight step and the diagonal after it, with the cost so far. */
  @inline private static totals(flow: Flow, lengths: v128, soFar: f64, here: f64, there: v128): v128 {
    const base = f64x2.splat(soFar * TIE);
    if (flow === Flow.SYMMETRIC) return f64x2.add(base, SymmetricCost.ofPair(f64x2.splat(here), there, lengths));
    return f64x2.add(base, f64x2.mul(lengths, flow === Flow.INWARD ? f64x2.splat(here) : there));
  }
}
