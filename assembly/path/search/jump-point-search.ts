// Jump point search (Harabor and Grastien, 2014), for maps where most open tiles cost the same. Among the cheapest paths
// there is always one that sweeps diagonally before it runs straight, and that turns otherwise only at a stop of
// `profile/jump-points.ts`. So only those tiles are queued. On a 4-way map the sweeps are vertical and the runs
// horizontal.
//
//        ↑   ↑   ↑
//        │   │   ●─→       A sweep from S, with a run both ways from each of its tiles.
//        │   ●───────J     A run is one look at a bitboard, and queues the stop J that it meets before a wall.
//        ●───────→#
//      S
//
// The stops of a query, at its arrival tiles and around what it avoids, come from the overlay. A goal of one tile needs
// none, because a run can compare itself with that.

import { create } from '../../common/heap';
import { Directions, STRAIGHTS } from '../map/directions';
import { Layout, NO_TILE } from '../map/layout';
import { Rects } from '../map/rect';
import { Profile } from '../profile/profile';
import { crossLinks } from './crossing';
import { Jumps, sweepsOf } from './jump-rules';
import { SOURCE, TileNode } from './labels';
import { NO_NODE } from './open-list';
import { Avoiding, Overlay } from './overlay';
import { PackedPoints, Path } from './path';
import { Search } from './search';

/** In steps. Landmarks leave many nodes with nearly the same priority, and a wide bucket would expand more of them twice. */
const BUCKET_WIDTH: f64 = 1;
const BUCKET_WIDTH_WITH_LANDMARKS: f64 = 0.5;
/**
 * A sweep is queued after so many steps, so that one that leads away from the goal does not cross the whole map. Near
 * the goal it is shorter still. Its steps must fit the bits of an integer.
 */
const FIRST_SWEEP: i32 = 8;
export const LATER_SWEEP: i32 = 30;
/** More nodes than one expansion can add. */
const MAX_SUCCESSORS: i32 = 8 * LATER_SWEEP + 16;
const REPEAT_PENALTY: i32 = 2;

class Lines {
  /** The row or the column that a run from a tile follows, as the overlay numbers them. */
  @inline static at(layout: Layout, x: i32, y: i32, direction: i32): i32 {
    return select(y, layout.height + x, Directions.stepX(direction));
  }
}

/** What jump point search adds to the state of a search. */
@unmanaged
export class JumpSearch {
  /** The bits of the goal's only tile, for a scan in each straight direction in turn. Without one they are 0. */
  goalBits: v128;
  search: Search;
  /** Set if the query has stops. */
  overlay: Overlay | null;
  /** Whether a sweep can end at a stop. */
  maySweepToStop: bool;
  sweeps: i32;
  /** The index of the node that is being expanded. */
  origin: i32;

  static create(search: Search): JumpSearch {
    const jumps = create<JumpSearch>();
    jumps.search = search;
    return jumps;
  }

  /** It must be called before each slice. */
  @inline attach(overlay: Overlay | null): void {
    const profile = this.search.profile;
    const goal = this.search.goal;
    profile.jumpPoints.refresh(profile);
    const south = profile.columnBit(Rects.left(goal.bounds), Rects.top(goal.bounds));
    const bits = i32x4(profile.reversed(south), goal.onlyTile, south, profile.reversed(goal.onlyTile));
    this.goalBits = goal.onlyTile === NO_TILE ? i32x4.splat(0) : bits;
    this.overlay = overlay;
    this.maySweepToStop = overlay !== null || profile.jumpPoints.nearIrregularCount > 0 || profile.cutsCorners;
    this.sweeps = sweepsOf(profile.diagonals);
  }

  /** The line on which a run in a direction can meet that tile. */
  @inline goalLine(direction: i32): i32 {
    const goal = this.search.goal;
    return Lines.at(this.search.profile, Rects.left(goal.bounds), Rects.top(goal.bounds), direction);
  }

  @inline goalBit(direction: i32): i32 {
    return load<i32>(changetype<usize>(this) + (direction >> 1) * sizeof<i32>(), offsetof<JumpSearch>('goalBits'));
  }
}

/** Labels a tile and queues it, if this way to it is the cheapest so far. */
function reach(jumps: JumpSearch, x: i32, y: i32, arrival: i32, cost: f64): void {
  const search = jumps.search;
  const tree = search.tree;
  const nodes = tree.sparse;
  const tile = search.profile.tileAt(x, y);
  const index = nodes.nodeOf(tile);
  const node = nodes.at(index);
  if (!node.label.isImprovedBy(cost)) return;
  if (cost > search.maxCost) return;
  search.repeatCredit -= REPEAT_PENALTY * i32(node.label.isExpanded);
  node.label.set(cost, arrival);
  node.parent = jumps.origin;
  node.point = PackedPoints.of(x, y);
  tree.open.insertInline(index, cost + search.heuristic.estimate(tile, x, y));
}

/** Runs from a tile to the goal or to a stop, and queues that. It may be the tile itself that is the goal. */
function run(jumps: JumpSearch, x: i32, y: i32, direction: i32, cost: f64): void {
  const profile = jumps.search.profile;
  const bit = profile.scanBit(x, y, direction);
  const overlay = jumps.overlay;
  const toGoal = i32(min<u32>(jumps.goalBit(direction) - bit, i32.MAX_VALUE));
  let steps = profile.walls.distanceToNext(profile.jumpPoints.stops, bit, toGoal);
  if (overlay) {
    steps = overlay.walls.distanceToNext(overlay.stops, bit, steps);
    if (overlay.walls.has(bit + steps)) return;
  }
  if (profile.walls.has(bit + steps)) return;
  const total = cost + f64(steps) * profile.map.baseCost;
  reach(jumps, x + steps * Directions.stepX(direction), y + steps * Directions.stepY(direction), direction, total);
}

/** How many steps in a direction are allowed from a tile, up to a limit. */
function countSteps(profile: Profile, avoided: Overlay | null, tile: i32, direction: i32, limit: i32): i32 {
  const moves = profile.moves;
  const offset = profile.offset(direction);
  const mask = 1 << direction;
  let steps = 0;
  for (let at = tile; moves[at] & mask; at += offset) {
    if (++steps === limit) break;
  }
  for (let step = 0; avoided && step < steps; step++) {
    if (!avoided.restrict(profile, tile + step * offset, mask)) return step;
  }
  return steps;
}

/** The first step of a sweep that lands on a stop. If none of `steps` does, it is a greater number. */
function firstStop(jumps: JumpSearch, tile: i32, direction: i32, steps: i32): i32 {
  const profile = jumps.search.profile;
  const overlay = jumps.overlay;
  const offset = profile.offset(direction);
  let stops = 0;
  if (profile.jumpPoints.nearIrregularCount > 0) stops |= profile.jumpPoints.nearIrregular.gather(tile, offset, steps);
  if (overlay && jumps.search.goal.onlyTile === NO_TILE) stops |= overlay.stops.gather(tile, offset, steps);
  for (let step = 1; profile.cutsCorners && step <= steps; step++) {
    if (Jumps.isForced(profile, jumps.search.avoided, tile + step * offset, direction)) return min(step, ctz(stops));
  }
  return ctz(stops);
}

/** Makes the runs to one side from the first `steps` tiles of a sweep. Most would find nothing, and are left out. */
function runFromSweep(jumps: JumpSearch, node: TileNode, sweep: i32, side: i32, steps: i32): void {
  const profile = jumps.search.profile;
  const overlay = jumps.overlay;
  const dx = Directions.stepX(sweep);
  const dy = Directions.stepY(sweep);
  const line = Lines.at(profile, node.x, node.y, side);
  const lineStride = select(dy, dx, Directions.stepX(side));
  const stepsToGoal = (jumps.goalLine(side) - line) * lineStride;
  let runs = select(1 << stepsToGoal, 0, u32(stepsToGoal - 1) < u32(steps));
  runs |= profile.jumpPoints.leadsToStop.gather(
    profile.scanBit(node.x, node.y, side),
    profile.scanOffset(dx, dy, side),
    steps,
  );
  if (overlay) runs |= overlay.lines.gather(line, lineStride, steps);
  for (; runs; runs &= runs - 1) {
    const step = ctz(runs);
    const cost = node.label.cost + profile.lengthOf(sweep) * profile.map.baseCost * step;
    run(jumps, node.x + step * dx, node.y + step * dy, side, cost);
  }
}

/** `end` is the step at which it is queued, unless it meets a stop before that. */
function sweep(jumps: JumpSearch, node: TileNode, direction: i32, end: i32): void {
  const profile = jumps.search.profile;
  const steps = countSteps(profile, jumps.search.avoided, node.tile, direction, end);
  if (jumps.maySweepToStop) end = min(end, firstStop(jumps, node.tile, direction, steps));
  // The two runs are the straight directions on either side of the sweep.
  runFromSweep(jumps, node, direction, Directions.turn(direction, (direction & 1) - 2), min(steps, end - 1));
  runFromSweep(jumps, node, direction, Directions.turn(direction, 2 - (direction & 1)), min(steps, end - 1));
  if (steps < end) return;
  const cost = node.label.cost + profile.lengthOf(direction) * profile.map.baseCost * end;
  reach(jumps, node.x + end * Directions.stepX(direction), node.y + end * Directions.stepY(direction), direction, cost);
}

function stepEveryWay(jumps: JumpSearch, node: TileNode): void {
  const profile = jumps.search.profile;
  for (let rest = Avoiding.moves(profile, jumps.search.avoided, node.tile); rest; rest &= rest - 1) {
    const direction = ctz(rest);
    const cost = node.label.cost + profile.lengthOf(direction) * profile.costs[node.tile + profile.offset(direction)];
    reach(jumps, node.x + Directions.stepX(direction), node.y + Directions.stepY(direction), direction, cost);
  }
}

function expand(jumps: JumpSearch, node: TileNode): void {
  const profile = jumps.search.profile;
  const label = node.label;
  label.markExpanded();
  if (profile.jumpPoints.nearIrregularCount > 0 && profile.jumpPoints.nearIrregular.has(node.tile)) {
    stepEveryWay(jumps, node);
    if (profile.links.hasEndOn(node.tile)) crossLinks(jumps.search, node.tile, label.cost, false);
    return;
  }
  const avoided = jumps.search.avoided;
  const successors = select(0xff, Jumps.successors(profile, avoided, node.tile, label.arrival), label.isUnpruned);
  const onward = successors & Avoiding.moves(profile, avoided, node.tile);
  for (let rest = onward & STRAIGHTS & ~jumps.sweeps; rest; rest &= rest - 1) {
    const direction = ctz(rest);
    const leads = profile.jumpPoints.leadsToStop.has(profile.scanBit(node.x, node.y, direction));
    const isInLine = Lines.at(profile, node.x, node.y, direction) === jumps.goalLine(direction);
    if (i32(leads) | i32(isInLine) | i32(jumps.overlay !== null)) run(jumps, node.x, node.y, direction, label.cost);
  }
  const toGoal = jumps.search.goal.stepsToFarSide(node.x, node.y);
  const end = min(max(toGoal, 1), select(FIRST_SWEEP, LATER_SWEEP, label.isSource));
  for (let rest = onward & jumps.sweeps; rest; rest &= rest - 1) sweep(jumps, node, ctz(rest), end);
}

/** No priority will be below `least`. */
export function beginJumpQueue(search: Search, least: f64): void {
  const width = search.heuristic.isByDistanceAlone ? BUCKET_WIDTH : BUCKET_WIDTH_WITH_LANDMARKS;
  search.beginQueue(width * search.profile.map.baseCost, least);
}

/** The tree must be clear. */
export function beginJumps(jumps: JumpSearch, x: i32, y: i32): void {
  const search = jumps.search;
  const profile = search.profile;
  beginJumpQueue(search, search.heuristic.estimateAt(profile, profile.tileAt(x, y)));
  search.tree.sparse.reserve(1);
  jumps.origin = NO_NODE;
  reach(jumps, x, y, SOURCE, 0);
}

/** Returns false if it has paused. */
export function runJumps(jumps: JumpSearch): bool {
  const search = jumps.search;
  const profile = search.profile;
  const nodes = search.tree.sparse;
  const open = search.tree.open;
  while (true) {
    const index = open.pop();
    if (index === NO_NODE) break;
    if (nodes.at(index).label.isExpanded) continue;
    nodes.reserve(MAX_SUCCESSORS);
    const node = nodes.at(index);
    if ((search.end !== NO_TILE && isHopeless(search, node)) || profile.walls.has(node.tile)) continue;
    if (search.goal.contains(node.x, node.y)) {
      search.arrive(node.tile, node.label.cost);
      continue;
    }
    if (!search.mayExpand(index)) return false;
    jumps.origin = index;
    expand(jumps, node);
  }
  return true;
}

/** Whether no path through a node can beat the one that has been found. */
function isHopeless(search: Search, node: TileNode): bool {
  return node.label.cost + search.heuristic.estimateAt(search.profile, node.tile) > search.bound;
}

/** Lays a path back from where it is to the source that it came from: over each jump's run, and then over its sweep. */
export function retraceJumps(jumps: JumpSearch, path: Path): void {
  const profile = jumps.search.profile;
  const nodes = jumps.search.tree.sparse;
  let node = nodes.at(nodes.indexOf(PackedPoints.tile(profile, path.head)));
  while (node.parent !== NO_NODE) {
    const from = nodes.at(node.parent);
    const corner = Jumps.corner(profile, from.point, node.point);
    if (corner !== node.point) path.retraceTo(corner);
    if (corner !== from.point) path.retraceTo(from.point);
    node = from;
  }
}
