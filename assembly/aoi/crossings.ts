// Finds the pairs whose old and new distances lie on different sides of a range, four at a time, and classifies them.
//
// In a busy cell every lane looks around, and later cells then leave that cell out: each pair is compared once. In a
// quiet cell only the lanes that changed look around, so the cost follows the change.

import { ALL_LANES, LANES } from '../common/lanes';
import { List } from '../common/list';
import { Slice } from '../common/slice';
import { Cell, Group, Lane } from './cell';
import { Classify } from './classify';
import { Grid } from './grid';
import { reserve } from './lists';
import { Plane, Role } from './plane';
import { Scratch } from './scratch';
import { BLIND, Traits, widen } from './traits';
import { settleTransitions } from './transitions';

/** Hits are classified in runs of about this many, which stay in the cache. */
const HITS_PER_RUN: i32 = 128;
/** Transitions wait until there are so many, so that their cache misses overlap also where cells have few. */
const TRANSITIONS_PER_RUN: i32 = 128;
/** A hit is two words: a lane's address above the index of a group, then one bit for each lane of 16 groups from there. */
const GROUPS_PER_HIT: i32 = 16;

/** What the test of sized pairs needs of a group besides its positions. The ranges are not squared. */
@unmanaged
class Extents {
  range: v128;
  leaveRange: v128;
  radius: v128;
  visibleWithin: v128;

  @inline static at(extents: Slice<v128>, index: i32): Extents {
    return changetype<Extents>(extents.span(EXTENT_VECTORS * index, EXTENT_VECTORS));
  }
}

const EXTENT_VECTORS: i32 = 4;

/** The squared distance within which one plane's entities can cross a range of another's. */
function crossingLimit(watchers: Plane, targets: Plane): f32 {
  return watchers.role === Role.Watcher ? widen(watchers.outer, targets.radius) : BLIND;
}

/** Pairs in which either has a size take a slower test, so they are listed apart and slow down no others. */
function listSizedGroups(scratch: Scratch, cell: Cell): void {
  cell.listGroups(scratch.sizedGroups);
  const extents = scratch.extents;
  reserve(extents, EXTENT_VECTORS * cell.groupCount);
  for (let index = 0; index < cell.groupCount; index++) {
    const group = cell.group(index);
    const added = Extents.at(extents.items, extents.length / EXTENT_VECTORS);
    // A spare lane, which has no position, reads from address 0.
    const traits = v128.and(group.traits, v128.or(f32x4.eq(group.x, group.x), f32x4.eq(group.oldX, group.oldX)));
    const first = Traits.sizesOf(i32x4.extract_lane(traits, 0), i32x4.extract_lane(traits, 1));
    const second = Traits.sizesOf(i32x4.extract_lane(traits, 2), i32x4.extract_lane(traits, 3));
    added.range = f32x4.sqrt(group.inner);
    added.leaveRange = f32x4.sqrt(group.outer);
    added.radius = v128.shuffle<f32>(first, second, 0, 2, 4, 6);
    added.visibleWithin = v128.shuffle<f32>(first, second, 1, 3, 5, 7);
    extents.length += EXTENT_VECTORS;
  }
}

function listGroups(scratch: Scratch, cells: List<Cell>, areSized: bool): void {
  for (let index = 0; index < cells.length; index++) {
    if (areSized) listSizedGroups(scratch, cells[index]);
    else cells[index].listGroups(scratch.groups);
  }
}

/** Keeps the cells that `cell` has yet to be compared with. No test here could be predicted, so none is a branch. */
function keepUncompared(grid: Grid, cells: List<Cell>, cell: Cell, bounds: v128, limit: f32, done: u64): void {
  const items = cells.items;
  const team = cell.team;
  let kept = 0;
  for (let index = 0, count = cells.length; index < count; index++) {
    const other = items[index];
    const isPending = i32(other !== cell) & i32(other.stamp !== done) & (i32(team === 0) | i32(other.team !== team));
    items[kept] = other;
    kept += isPending & i32(grid.distanceBetween(bounds, other.bounds) <= limit);
  }
  cells.length = kept;
}

/** Lists the groups of the cell, then those of its neighbours. Returns whether the cell's own are among them. */
function listGroupsAround(grid: Grid, cell: Cell, done: u64): bool {
  const scratch = grid.scratch;
  const nearCells = scratch.nearCells;
  const home = Plane.of(cell);
  scratch.groups.length = 0;
  scratch.sizedGroups.length = 0;
  scratch.extents.length = 0;
  // In any other cell, no lane sees another by crossings.
  const looksWithin = home.role === Role.Watcher && cell.team === 0;
  if (looksWithin && home.isSized) listSizedGroups(scratch, cell);
  else if (looksWithin) cell.listGroups(scratch.groups);
  const bounds = cell.isBusy ? cell.bounds : cell.changedBounds;
  const planes = home.instance.planes;
  for (let which = 0; which < planes.length; which++) {
    const plane = planes[which];
    const limit = max(crossingLimit(plane, home), crossingLimit(home, plane));
    if (limit === BLIND || plane.doneCells === plane.size) continue;
    plane.listCellsNear(bounds, limit, nearCells);
    keepUncompared(grid, nearCells, cell, bounds, limit, done);
    listGroups(scratch, nearCells, home.isSized || plane.isSized);
  }
  return looksWithin;
}

/** With only the grid's own ranges, the edges are the same whoever watches. Classifying drops the hits of the others. */
const enum Edges {
  One,
  Two,
  Any,
}

class Scan {
  /**
   * Compares a cell's lanes, from `first` on, with the listed groups until a run of hits is full, and returns the next
   * lane. It is inlined once for each value of the last two arguments.
   */
  @inline static run(grid: Grid, cell: Cell, first: i32, skipsEarlier: bool, isSquare: bool, edges: Edges): i32 {
    const hits = grid.scratch.hits;
    const around = grid.scratch.groups.items;
    const end = grid.scratch.groups.length;
    const found = hits.items;
    const isBusy = cell.isBusy;
    let length = 0;
    let next = first;
    for (; next < cell.count && length <= HITS_PER_RUN; next++) {
      const lane = cell.lane(next);
      if (!isBusy && !lane.hasChanged) continue;
      const oldX = lane.splat(offsetof<Group>('oldX'));
      const oldY = lane.splat(offsetof<Group>('oldY'));
      const x = lane.splat(offsetof<Group>('x'));
      const y = lane.splat(offsetof<Group>('y'));
      const inner = edges !== Edges.Any ? grid.traits.usualInners : lane.splat(offsetof<Group>('inner'));
      const outer = edges !== Edges.Any ? grid.traits.usualOuters : lane.splat(offsetof<Group>('outer'));
      const tag = u64(changetype<usize>(lane)) << 32;
      for (let start = skipsEarlier ? next >> 2 : 0; start < end; start += GROUPS_PER_HIT) {
        let bits: u64 = 0;
        for (let index = min(start + GROUPS_PER_HIT, end) - 1; index >= start; index--) {
          const group = around[index];
          const before = Grid.distances(isSquare, f32x4.sub(group.oldX, oldX), f32x4.sub(group.oldY, oldY));
          const after = Grid.distances(isSquare, f32x4.sub(group.x, x), f32x4.sub(group.y, y));
          let crossed = Scan.crossed(before, after, inner);
          if (edges !== Edges.One) crossed = v128.or(crossed, Scan.crossed(before, after, outer));
          if (edges === Edges.Any) {
            const theirs = v128.or(Scan.crossed(before, after, group.inner), Scan.crossed(before, after, group.outer));
            crossed = v128.or(crossed, theirs);
          }
          bits = (bits << LANES) | u64(u32(i32x4.bitmask(crossed)));
        }
        // Always written, since a branch here could not be predicted.
        found[length] = tag | start;
        found[length + 1] = bits;
        length += 2 * i32(bits !== 0);
      }
    }
    hits.length = length;
    return next;
  }

  @inline static runForEdges(grid: Grid, cell: Cell, first: i32, skipsEarlier: bool, isSquare: bool): i32 {
    const table = grid.traits;
    if (table.irregulars > 0) return Scan.run(grid, cell, first, skipsEarlier, isSquare, Edges.Any);
    if (table.range === table.leaveRange) return Scan.run(grid, cell, first, skipsEarlier, isSquare, Edges.One);
    return Scan.run(grid, cell, first, skipsEarlier, isSquare, Edges.Two);
  }

  @inline static crossed(before: v128, after: v128, limit: v128): v128 {
    return v128.xor(f32x4.le(before, limit), f32x4.le(after, limit));
  }
}

function scanSized(grid: Grid, lane: Lane, first: i32): void {
  const hits = grid.scratch.hits;
  const groups = grid.scratch.sizedGroups;
  const extents = grid.scratch.extents.items;
  const oldX = lane.splat(offsetof<Group>('oldX'));
  const oldY = lane.splat(offsetof<Group>('oldY'));
  const x = lane.splat(offsetof<Group>('x'));
  const y = lane.splat(offsetof<Group>('y'));
  const range = f32x4.sqrt(lane.splat(offsetof<Group>('inner')));
  const leaveRange = f32x4.sqrt(lane.splat(offsetof<Group>('outer')));
  const radius = f32x4.splat(lane.traits.radius);
  const within = f32x4.splat(lane.traits.visibleWithin);
  hits.reserve(2 * groups.length);
  const around = groups.items;
  const isSquare = grid.isSquare;
  for (let start = first; start < groups.length; start += GROUPS_PER_HIT) {
    let bits: u64 = 0;
    for (let index = min(start + GROUPS_PER_HIT, groups.length) - 1; index >= start; index--) {
      const group = around[index];
      const theirs = Extents.at(extents, index);
      const before = Grid.distances(isSquare, f32x4.sub(group.oldX, oldX), f32x4.sub(group.oldY, oldY));
      const after = Grid.distances(isSquare, f32x4.sub(group.x, x), f32x4.sub(group.y, y));
      const asWatcher = v128.or(
        Scan.crossed(before, after, Traits.seenWithinEach(range, theirs.radius, theirs.visibleWithin)),
        Scan.crossed(before, after, Traits.seenWithinEach(leaveRange, theirs.radius, theirs.visibleWithin)),
      );
      const asTarget = v128.or(
        Scan.crossed(before, after, Traits.seenWithinEach(theirs.range, radius, within)),
        Scan.crossed(before, after, Traits.seenWithinEach(theirs.leaveRange, radius, within)),
      );
      bits = (bits << LANES) | u64(u32(i32x4.bitmask(v128.or(asWatcher, asTarget))));
    }
    hits.items[hits.length] = (u64(changetype<usize>(lane)) << 32) | start;
    hits.items[hits.length + 1] = bits;
    hits.length += 2 * i32(bits !== 0);
  }
}

function classifyHits(grid: Grid, groups: Slice<Group>, inBusyCell: bool): void {
  const hits = grid.scratch.hits;
  if (hits.length === 0) return;
  const transitions = grid.scratch.transitions;
  const isPlain = grid.traits.selectives === 0;
  for (let index = 0; index < hits.length; index += 2) {
    const lane = changetype<Lane>(usize(hits[index] >> 32));
    const start = i32(hits[index]);
    transitions.reserve(2 * LANES * GROUPS_PER_HIT);
    for (let bits = hits[index + 1]; bits; bits &= bits - 1) {
      const group = groups[start + (i32(ctz(bits)) >> 2)];
      const other = group.lane(i32(ctz(bits)) & 3);
      // Where both lanes look at each other, one of them stands back.
      const looksBack = inBusyCell
        ? (changetype<usize>(lane) ^ changetype<usize>(group)) <= usize(ALL_LANES)
        : other.hasChanged;
      if (looksBack && other.id <= lane.id) continue;
      Classify.pair(grid, transitions, lane, other, isPlain);
    }
  }
  hits.length = 0;
  if (transitions.length >= TRANSITIONS_PER_RUN) settleTransitions(grid);
}

function scanPlainGroups(grid: Grid, cell: Cell, skipsEarlier: bool): void {
  grid.scratch.hits.reset(HITS_PER_RUN + 2 * grid.scratch.groups.length);
  for (let next = 0; next < cell.count; ) {
    next = grid.isSquare
      ? Scan.runForEdges(grid, cell, next, skipsEarlier, true)
      : Scan.runForEdges(grid, cell, next, skipsEarlier, false);
    classifyHits(grid, grid.scratch.groups.items, cell.isBusy);
  }
}

function scanSizedGroups(grid: Grid, cell: Cell, skipsEarlier: bool): void {
  for (let index = 0; index < cell.count; index++) {
    if (cell.isBusy || cell.lane(index).hasChanged) scanSized(grid, cell.lane(index), skipsEarlier ? index >> 2 : 0);
    if (grid.scratch.hits.length > HITS_PER_RUN) classifyHits(grid, grid.scratch.sizedGroups.items, cell.isBusy);
  }
  classifyHits(grid, grid.scratch.sizedGroups.items, cell.isBusy);
}

function scanCell(grid: Grid, cell: Cell, done: u64): void {
  // In a busy cell, a lane has already been compared with the cell's earlier groups.
  const skipsEarlier = listGroupsAround(grid, cell, done) && cell.isBusy;
  if (grid.scratch.groups.length > 0) scanPlainGroups(grid, cell, skipsEarlier);
  if (grid.scratch.sizedGroups.length > 0) scanSizedGroups(grid, cell, skipsEarlier && Plane.of(cell).isSized);
}

/** Whether any watchers of a plane's instance have not yet looked around. */
function hasWatchersLeft(home: Plane): bool {
  const planes = home.instance.planes;
  for (let which = 0; which < planes.length; which++) {
    if (planes[which].role === Role.Watcher && planes[which].doneCells < planes[which].size) return true;
  }
  return false;
}

function scanBusyCells(grid: Grid, ofWatchers: bool, done: u64): void {
  const cells = grid.dirtyCells;
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    if (cell.count === 0 || !cell.isBusy || (Plane.of(cell).role === Role.Watcher) !== ofWatchers) continue;
    if (ofWatchers || hasWatchersLeft(Plane.of(cell))) scanCell(grid, cell, done);
    cell.stamp = done;
    Plane.of(cell).doneCells++;
  }
}

export function findCrossings(grid: Grid): void {
  const cells = grid.dirtyCells;
  const done = grid.freshStamp();
  grid.scratch.hits.length = 0;
  // The counts start anew, as the search may be run again. An emptied cell is done already.
  for (let index = 0; index < cells.length; index++) Plane.of(cells[index]).doneCells = 0;
  for (let index = 0; index < cells.length; index++) Plane.of(cells[index]).doneCells += i32(cells[index].count === 0);
  // Watchers go first: where they are few, they leave nothing for the many others to do.
  scanBusyCells(grid, true, done);
  scanBusyCells(grid, false, done);
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    if (cell.changes > 0 && !cell.isBusy) scanCell(grid, cell, done);
  }
  settleTransitions(grid);
}
