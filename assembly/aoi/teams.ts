// A team's view is a reference count per target: one for each member that sees it by range, and one if it is a member
// itself. The members' own events only change the counts. A count that leaves or reaches 0 is an event for the team's
// audience, its members that watch. So a team costs what changed, and a quiet one nothing.

import { markSeen, reportDifference } from './difference';
import { Entity } from './entity';
import { Grid } from './grid';
import { reset } from './lists';
import { Pairs } from './pairs';
import { Link } from './relation';
import { NO_TEAM } from './traits';
import { listInRange, listLinked, listUnrevealed } from './views';

const EVENTS_PER_RUN: i32 = 64;

/** An entity that has left its last team counts as a team of one for this tick, under a key that no team has. */
function countingKey(entity: Entity): u64 {
  return entity.team === NO_TEAM ? u64(entity.id) : entity.team;
}

function isTeamOfOne(key: u64): bool {
  return key >> 32 === 0;
}

/** Whether it joins or leaves a team, or a team's audience. */
function isTransferred(entity: Entity): bool {
  if (entity.team === NO_TEAM && entity.oldTeam === NO_TEAM) return false;
  return entity.team !== entity.oldTeam || entity.watches !== entity.watched || entity.wasRemoved;
}

function countMember(grid: Grid, team: u64, id: u32, watches: bool, change: i32): void {
  if (team === NO_TEAM) return;
  grid.members.open(team, id).after += change;
  grid.sightings.open(team, id).after += change;
  if (watches) grid.audience.open(team, id).after += change;
}

/** Moves an entity, and all that it saw, from its previous team to its current one. */
function transfer(grid: Grid, entity: Entity): void {
  countMember(grid, entity.oldTeam, entity.id, entity.watched, -1);
  countMember(grid, entity.team, entity.id, entity.watches, 1);
  const view = grid.scratch.oldView;
  listInRange(grid, entity, view);
  for (let index = 0; index < view.length; index++) {
    if (entity.oldTeam !== NO_TEAM) grid.sightings.open(entity.oldTeam, view[index].id).after--;
    if (!entity.wasRemoved) grid.sightings.open(countingKey(entity), view[index].id).after++;
  }
}

/** Takes the members' events out of the list, and counts them. */
function countEvents(grid: Grid, events: Pairs, change: i32): void {
  const members = reset(grid.scratch.counted, EVENTS_PER_RUN);
  let kept = 0;
  for (let start = 0; start < events.length; start += 2 * EVENTS_PER_RUN) {
    const count = min(EVENTS_PER_RUN, (events.length - start) / 2);
    // In short loops of their own, the look-ups miss the cache together, not one after another.
    for (let index = 0; index < count; index++) {
      const watcher = grid.get(events[start + 2 * index]);
      members[index] = (watcher.team | watcher.oldTeam) === NO_TEAM ? null : watcher;
    }
    let sum = 0;
    for (let index = 0; index < count; index++) {
      const member = members[index];
      if (member) sum += grid.sightings.prefetch(countingKey(member), events[start + 2 * index + 1]);
    }
    grid.lastFetched = sum;
    for (let index = 0; index < count; index++) {
      const at = start + 2 * index;
      const member = members[index];
      if (member) grid.sightings.open(countingKey(member), events[at + 1]).after += change;
      else kept = Pairs.offer(events.items, kept, events.pairAt(at), 1);
    }
  }
  events.length = kept;
}

function tellAudiences(grid: Grid, entered: Pairs, left: Pairs, hasReadded: bool): void {
  for (let sighting = grid.sightings.firstTouched; sighting; sighting = Link.touchedAfter(sighting)) {
    const wasSeen = sighting.before > 0;
    const isSeen = sighting.after > 0;
    // Only a target that was removed and added again has events without a change of count.
    if (wasSeen === isSeen && (!wasSeen || !hasReadded)) continue;
    const target = grid.get(sighting.target);
    if (wasSeen === isSeen && !target.wasRemoved) continue;
    const head = grid.audience.headOfSource(sighting.source);
    if (!head) continue;
    for (let seat = head.next; !seat.isHead; seat = seat.next) {
      if (seat.target === target.id || seat.before === 0 || (seat.isTouched && isTransferred(grid.get(seat.target))))
        continue;
      if (wasSeen) left.pushPair(seat.target, target.id);
      if (isSeen) entered.pushPair(seat.target, target.id);
    }
  }
}

function tellTransferred(grid: Grid, entered: Pairs, left: Pairs): void {
  const oldView = grid.scratch.oldView;
  const view = grid.scratch.view;
  const transferred = grid.scratch.transferred;
  for (let index = 0; index < transferred.length; index++) {
    const watcher = transferred[index];
    listUnrevealed(grid, watcher, oldView);
    view.length = 0;
    if (watcher.watches) listLinked(grid, grid.sightings.headOfSource(countingKey(watcher)), true, watcher, view);
    reportDifference(watcher, oldView, view, markSeen(grid, watcher, oldView), entered, left);
  }
}

/** Replaces the members' own events by those of their teams. */
export function shareSight(grid: Grid): void {
  const scratch = grid.scratch;
  grid.members.rollBack();
  grid.audience.rollBack();
  grid.sightings.rollBack();
  scratch.transferred.length = 0;
  if (grid.traits.teams === 0) return;
  let hasReadded = false;
  for (let index = 0; index < grid.reconfiguredCount; index++) {
    const entity = grid.changes[index];
    if (entity.wasRemoved && entity.traits) hasReadded = true;
    if (!entity.isReconfigured || !isTransferred(entity)) continue;
    scratch.transferred.push(entity);
    transfer(grid, entity);
  }
  countEvents(grid, scratch.entered, 1);
  countEvents(grid, scratch.left, -1);

  const entered = scratch.teamEntered;
  const left = scratch.teamLeft;
  entered.begin();
  left.begin();
  tellAudiences(grid, entered, left, hasReadded);
  tellTransferred(grid, entered, left);
  if (entered.isIncomplete || left.isIncomplete) {
    entered.beginAgain();
    left.beginAgain();
    tellAudiences(grid, entered, left, hasReadded);
    tellTransferred(grid, entered, left);
  }
  scratch.entered.append(entered);
  scratch.left.append(left);
}

export function commitTeams(grid: Grid): void {
  // Without a transfer, a team of one can be left only by a rejected tick, and has no count.
  if (grid.scratch.transferred.length > 0) {
    for (let sighting = grid.sightings.firstTouched; sighting; sighting = Link.touchedAfter(sighting)) {
      if (isTeamOfOne(sighting.source)) sighting.after = 0;
    }
  }
  grid.members.commit();
  grid.audience.commit();
  grid.sightings.commit();
}
