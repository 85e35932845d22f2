// Lists, per watcher, the targets that moved in the last tick and stayed in view. A tick does none of this work.

import { List } from '../common/list';
import { Cell } from './cell';
import { Entity } from './entity';
import { Grid } from './grid';
import { reset } from './lists';
import { clearMovers, copyMovers, hideMover, listMoversSeen, mayHaveMovers } from './movers';
import { Plane, Role } from './plane';
import { Link, Relation } from './relation';
import { sortByRow } from './row-order';
import { sawByRange, sawUnrevealed } from './views';

const NO_ENTRY: i32 = -1;
/** With so few movers around a cell, many of its watchers see none, and are best passed over early. */
const FEW_MOVERS: i32 = 8;

/** Chains the enter events of the last tick by watcher. Any other entity's `firstEntry` stays stale. */
function chainEntries(grid: Grid): void {
  const events = grid.lastEntered;
  const next = reset(grid.scratch.nextEntries, events.length / 2);
  const chained = grid.freshStamp();
  let watcher: Entity | null = null;
  for (let entry = 0; 2 * entry < events.length; entry++) {
    if (!watcher || watcher.id !== events[2 * entry]) watcher = grid.byId.find(events[2 * entry]);
    if (!watcher) continue;
    next[entry] = watcher.stamp === chained ? watcher.firstEntry : NO_ENTRY;
    watcher.firstEntry = entry;
    watcher.stamp = chained;
  }
}

/** Stamps and hides the watcher and the targets that entered its view, and returns the stamp. */
function exclude(grid: Grid, watcher: Entity): u64 {
  const scratch = grid.scratch;
  const events = grid.lastEntered;
  const excluded = grid.freshStamp();
  watcher.stamp = excluded;
  hideMover(scratch, watcher);
  if (2 * watcher.firstEntry >= events.length || events[2 * watcher.firstEntry] !== watcher.id) return excluded;
  for (let entry = watcher.firstEntry; entry !== NO_ENTRY; entry = scratch.nextEntries.items[entry]) {
    const target = grid.byId.find(events[2 * entry + 1]);
    if (!target) continue;
    target.stamp = excluded;
    hideMover(scratch, target);
  }
  return excluded;
}

/** Lists the cells in which something may have moved. */
function listSources(grid: Grid, sources: List<Cell>): void {
  const changed = grid.lastDirtyCells;
  const dirty = grid.dirtyCells;
  reset(sources, changed.length + dirty.length);
  for (let index = 0; index < changed.length; index++) {
    if (!changed[index].isDirty) sources.push(changed[index]);
  }
  // Only a rejected tick leaves dirty cells, and it may have moved lanes into them.
  for (let index = 0; index < dirty.length; index++) {
    if (dirty[index].count > 0) sources.push(dirty[index]);
  }
  for (let index = 0; index < sources.length; index++) sources[index].changedAt = grid.ticks;
}

/** Lists, once each, the cells of the watchers that may see into any of the sources. */
function listWatcherCells(grid: Grid, sources: List<Cell>, watcherCells: List<Cell>): void {
  const cells = grid.scratch.nearCells;
  const listed = grid.freshStamp();
  watcherCells.length = 0;
  for (let at = 0; at < sources.length; at++) {
    const from = Plane.of(sources[at]);
    const planes = from.instance.planes;
    for (let which = 0; which < planes.length; which++) {
      const plane = planes[which];
      if (plane.role === Role.Target || plane.size === 0) continue;
      plane.listCellsNear(sources[at].bounds, from.reachFrom(plane.outer), cells);
      for (let index = 0; index < cells.length; index++) {
        if (cells[index].stamp !== listed) watcherCells.push(cells[index]);
        cells[index].stamp = listed;
      }
    }
  }
}

/** Lists cells that hold all of a plane's movers within `limit`. For a far view, the sources are the shorter list. */
function listCellsWithMovers(plane: Plane, around: Cell, limit: f32, sources: List<Cell>, cells: List<Cell>): void {
  const side = 2 * sqrt(f64(limit)) * plane.cellsPerUnit;
  if (min(side * side, f64(plane.size)) <= sources.length) {
    plane.listCellsNear(around.bounds, limit, cells);
    return;
  }
  cells.length = 0;
  for (let index = 0; index < sources.length; index++) {
    if (Plane.of(sources[index]) === plane) cells.push(sources[index]);
  }
}

/** For movers that are global or have a size, which the columns cannot test. */
function listUnusualMovers(grid: Grid, cell: Cell, bounds: v128, limit: f32, movers: List<Entity>): void {
  for (let index = 0; index < cell.count; index++) {
    const lane = cell.lane(index);
    if (lane.isArrival || lane.entity.movedAt !== grid.ticks) continue;
    if (grid.distanceBetween(bounds, f32x4(lane.oldX, lane.oldY, -lane.oldX, -lane.oldY)) <= limit)
      movers.push(lane.entity);
  }
}

function gatherMovers(grid: Grid, around: Cell): void {
  const scratch = grid.scratch;
  const cells = scratch.nearCells;
  const moverCells = scratch.sortedCells;
  const home = Plane.of(around);
  moverCells.length = 0;
  scratch.largeTargets.length = 0;
  for (let which = 0; which < home.instance.planes.length; which++) {
    const plane = home.instance.planes[which];
    const limit = plane.reachFrom(home.outer);
    listCellsWithMovers(plane, around, limit, scratch.sourceCells, cells);
    for (let at = 0; at < cells.length; at++) {
      if (cells[at].changedAt !== grid.ticks) continue;
      if (plane.isGlobal || plane.isSized)
        listUnusualMovers(grid, cells[at], around.bounds, limit, scratch.largeTargets);
      else moverCells.pushInline(cells[at]);
    }
  }
  copyMovers(grid, moverCells, around.bounds, home.outer);
}

function listUnusualSeen(grid: Grid, watcher: Entity, excluded: u64): void {
  const movers = grid.scratch.largeTargets;
  const targets = grid.scratch.targets;
  targets.expect(movers.length);
  for (let index = 0; index < movers.length; index++) {
    if (movers[index].stamp !== excluded && sawByRange(grid, watcher, movers[index])) targets.push(movers[index].id);
  }
}

function listFromView(grid: Grid, view: List<Entity>, excluded: u64): void {
  const targets = grid.scratch.targets;
  targets.expect(view.length);
  const ids = targets.items;
  const entities = view.items;
  const tick = grid.ticks;
  let length = targets.length;
  for (let index = 0, count = view.length; index < count; index++) {
    const target = entities[index];
    ids[length] = target.id;
    length += i32(target.movedAt === tick) & i32(target.stamp !== excluded);
  }
  targets.length = length;
}

/** Chains the links whose target moved from the head of their source, and lists those heads. */
function chainMovers(grid: Grid, relation: Relation, heads: List<Link>): void {
  heads.length = 0;
  if (relation.isEmpty) return;
  const sources = grid.scratch.sourceCells;
  const chained = grid.freshStamp();
  for (let at = 0; at < sources.length; at++) {
    for (let index = 0; index < sources[at].count; index++) {
      const lane = sources[at].lane(index);
      const column = relation.headOfTarget(lane.id);
      if (!column || lane.isArrival || lane.entity.movedAt !== grid.ticks) continue;
      for (let link = column.below; !link.isHead; link = link.below) {
        if (link.before === 0) continue;
        const head = changetype<Link>(relation.headOfSource(link.source));
        if (head.stamp !== chained) heads.push(head);
        link.nextMover = head.stamp === chained ? head.nextMover : null;
        head.nextMover = link;
        head.stamp = chained;
      }
    }
  }
}

/** Adds the movers that only a reveal shows, and ends the watcher's row. */
function endRow(grid: Grid, watcher: Entity, excluded: u64): void {
  const scratch = grid.scratch;
  const targets = scratch.targets;
  const head = scratch.watchersWithMovers.length > 0 ? grid.reveals.headOfSource(watcher.id) : null;
  if (head && head.stamp === scratch.watchersWithMovers[0].stamp) {
    for (let link = head.nextMover; link; link = Link.moverAfter(link)) {
      const target = grid.get(link.target);
      targets.expect(1);
      if (target.stamp !== excluded && !sawUnrevealed(grid, watcher, target)) targets.pushInline(target.id);
    }
    head.nextMover = null;
  }
  if (u32(targets.length) === scratch.offsets[scratch.watchers.length]) return;
  scratch.watchers.pushInline(watcher.id);
  scratch.offsets.pushInline(targets.length);
}

/** Brings what each watcher of a cell will read into the cache, all at once. WebAssembly has no prefetch, so these are loads. */
function prefetchWatchers(grid: Grid, cell: Cell): void {
  const events = grid.lastEntered;
  let sum = 0;
  for (let index = 0; index < cell.count; index++) {
    const watcher = cell.lane(index).entity;
    if (changetype<usize>(watcher.held)) sum += watcher.held.spilled;
    if (2 * watcher.firstEntry < events.length) sum += events[2 * watcher.firstEntry];
  }
  grid.lastFetched = sum;
}

function listForCell(grid: Grid, cell: Cell): void {
  const storesViews = Plane.of(cell).role === Role.StoringWatcher;
  if (storesViews) clearMovers(grid.scratch);
  else gatherMovers(grid, cell);
  const hasFewMovers = !storesViews && grid.scratch.ids.length <= FEW_MOVERS && grid.scratch.largeTargets.length === 0;
  if (!hasFewMovers) prefetchWatchers(grid, cell);
  for (let index = 0; index < cell.count; index++) {
    const lane = cell.lane(index);
    if (lane.isArrival || lane.traits.team !== 0 || (hasFewMovers && !mayHaveMovers(grid, lane))) continue;
    const watcher = lane.entity;
    const excluded = exclude(grid, watcher);
    if (storesViews) {
      listFromView(grid, changetype<List<Entity>>(watcher.view), excluded);
    } else {
      listMoversSeen(grid, lane, grid.scratch.targets);
      if (grid.scratch.largeTargets.length > 0) listUnusualSeen(grid, watcher, excluded);
    }
    endRow(grid, watcher, excluded);
  }
}

function listForTeam(grid: Grid, team: Link): void {
  const audience = grid.audience.headOfSource(team.source);
  if (!audience) return;
  const movers = grid.scratch.view;
  movers.length = 0;
  for (let link = team.nextMover; link; link = Link.moverAfter(link)) movers.push(grid.get(link.target));
  for (let seat = audience.next; !seat.isHead; seat = seat.next) {
    if (seat.before === 0) continue;
    const watcher = grid.get(seat.target);
    const excluded = exclude(grid, watcher);
    listFromView(grid, movers, excluded);
    endRow(grid, watcher, excluded);
  }
}

function listRows(grid: Grid): void {
  const scratch = grid.scratch;
  const cells = scratch.watcherCells;
  const teams = scratch.teamsWithMovers;
  const revealed = scratch.watchersWithMovers;
  chainMovers(grid, grid.sightings, teams);
  chainMovers(grid, grid.reveals, revealed);
  scratch.watchers.length = 0;
  scratch.offsets.length = 0;
  scratch.offsets.push(0);
  for (let at = 0; at < cells.length; at++) {
    if (cells[at].count > 0 && cells[at].team === 0) listForCell(grid, cells[at]);
  }
  clearMovers(scratch);
  for (let at = 0; at < teams.length; at++) listForTeam(grid, teams[at]);
  for (let at = 0; at < revealed.length; at++) {
    if (!revealed[at].nextMover) continue;
    const watcher = grid.get(u32(revealed[at].source));
    endRow(grid, watcher, exclude(grid, watcher));
  }
}

/** Leaves the result in the scratch lists `watchers`, `offsets` and `targets`. */
export function listUpdates(grid: Grid): void {
  const scratch = grid.scratch;
  listSources(grid, scratch.sourceCells);
  listWatcherCells(grid, scratch.sourceCells, scratch.watcherCells);
  sortByRow(scratch.watcherCells, scratch);
  chainEntries(grid);
  scratch.targets.begin();
  listRows(grid);
  if (!scratch.targets.isIncomplete) return;
  scratch.targets.beginAgain();
  listRows(grid);
}
