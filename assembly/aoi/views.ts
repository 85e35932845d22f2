// Who saw whom as of the last tick.

import { Lanes } from '../common/lanes';
import { List } from '../common/list';
import { Cell, Group } from './cell';
import { oldZone } from './classify';
import { Entity } from './entity';
import { Grid } from './grid';
import { reserve, reset } from './lists';
import { Plane, Role } from './plane';
import { Link } from './relation';
import { NO_TEAM, Zone } from './traits';

/** Appends the entities of a plane that were within the squared distance `limit` of another. */
function searchPlane(grid: Grid, plane: Plane, around: Entity, limit: f32, found: List<Entity>): void {
  const cells = grid.scratch.nearCells;
  const x = f32x4.splat(around.oldX);
  const y = f32x4.splat(around.oldY);
  plane.listCellsNear(f32x4(around.oldX, around.oldY, -around.oldX, -around.oldY), limit, cells);
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at];
    reserve(found, 4 * cell.groupCount);
    const entities = found.items;
    let length = found.length;
    for (let index = 0, count = cell.groupCount; index < count; index++) {
      const group: Group = cell.group(index);
      const distances = Grid.distances(grid.isSquare, f32x4.sub(group.oldX, x), f32x4.sub(group.oldY, y));
      const mask = Lanes.atMost(distances, f32x4.splat(limit));
      entities.setVector(length, Lanes.pack(group.entities, mask));
      length += popcnt(mask);
    }
    found.length = length;
  }
}

export function sawByRange(grid: Grid, watcher: Entity, target: Entity): bool {
  const zone = oldZone(grid, watcher, target);
  if (zone === Zone.Outside || watcher === target) return false;
  if (!watcher.storedView) return zone === Zone.Inside || grid.isHeld(watcher, target);
  const view = changetype<List<Entity>>(watcher.view);
  for (let index = 0; index < view.length; index++) {
    if (view[index] === target) return true;
  }
  return false;
}

export function sawUnrevealed(grid: Grid, watcher: Entity, target: Entity): bool {
  if (!watcher.watched || watcher === target) return false;
  if (watcher.oldTeam === NO_TEAM) return sawByRange(grid, watcher, target);
  const sighting = grid.sightings.find(watcher.oldTeam, target.id);
  return sighting !== null && sighting.before > 0;
}

/** What an entity saw by its own range, for itself or for its team. */
export function listInRange(grid: Grid, watcher: Entity, targets: List<Entity>): void {
  const traits = watcher.oldTraits;
  targets.length = 0;
  if (!traits || traits.sees === 0) return;
  if (traits.storesView) {
    const view = changetype<List<Entity>>(watcher.view);
    reset(targets, view.length).copyFrom(view.items, 0, view.length);
    targets.length = view.length;
    return;
  }
  const planes = Plane.of(Cell.of(watcher)).instance.planes;
  for (let which = 0; which < planes.length; which++) {
    searchPlane(grid, planes[which], watcher, planes[which].reachFrom(traits.outer), targets);
  }
  let kept = 0;
  for (let index = 0; index < targets.length; index++) {
    if (sawByRange(grid, watcher, targets[index])) targets[kept++] = targets[index];
  }
  targets.length = kept;
}

/** Appends the targets of a source's links, as of the last tick or of this one. */
export function listLinked(grid: Grid, head: Link | null, isCurrent: bool, except: Entity, found: List<Entity>): void {
  if (!head) return;
  for (let link = head.next; !link.isHead; link = link.next) {
    if ((isCurrent ? link.after : link.before) > 0 && link.target !== except.id) found.push(grid.get(link.target));
  }
}

export function listUnrevealed(grid: Grid, watcher: Entity, targets: List<Entity>): void {
  targets.length = 0;
  if (!watcher.watched) return;
  if (watcher.oldTeam === NO_TEAM) listInRange(grid, watcher, targets);
  else listLinked(grid, grid.sightings.headOfSource(watcher.oldTeam), false, watcher, targets);
}

export function listTargets(grid: Grid, watcher: Entity, targets: List<Entity>): void {
  listUnrevealed(grid, watcher, targets);
  const head = grid.reveals.headOfSource(watcher.id);
  if (!head) return;
  for (let link = head.next; !link.isHead; link = link.next) {
    if (link.before > 0 && !sawUnrevealed(grid, watcher, grid.get(link.target))) targets.push(grid.get(link.target));
  }
}

export function listWatchers(grid: Grid, target: Entity, watchers: List<Entity>): void {
  watchers.length = 0;
  if (!target.cell) return;
  const home = Plane.of(Cell.of(target));
  const planes = home.instance.planes;
  for (let which = 0; which < planes.length; which++) {
    const plane = planes[which];
    if (plane.role !== Role.Target && plane.size > 0)
      searchPlane(grid, plane, target, home.reachFrom(plane.outer), watchers);
  }
  let kept = 0;
  for (let index = 0; index < watchers.length; index++) {
    const watcher = watchers[index];
    if (watcher.oldTeam === NO_TEAM && sawByRange(grid, watcher, target)) watchers[kept++] = watcher;
  }
  watchers.length = kept;

  const teams = grid.sightings.headOfTarget(target.id);
  if (teams) {
    for (let link = teams.below; !link.isHead; link = link.below) {
      if (link.before > 0) listLinked(grid, grid.audience.headOfSource(link.source), false, target, watchers);
    }
  }
  const reveals = grid.reveals.headOfTarget(target.id);
  if (!reveals) return;
  for (let link = reveals.below; !link.isHead; link = link.below) {
    if (link.before === 0) continue;
    const watcher = grid.get(u32(link.source));
    if (!sawUnrevealed(grid, watcher, target)) watchers.push(watcher);
  }
}
