// The invariants that the debug build checks after every change to a small grid.

import { DEBUG, MAX_CHECKED_SIZE } from '../common/debug';
import { Grid } from './grid';
import { Directions } from './map/directions';
import { TileMap } from './map/tile-map';
import { forcedArrivals } from './profile/jump-points';
import { LANDMARK_COUNT, Landmarks, NO_DISTANCE, SymmetricCost } from './profile/landmarks';
import { Moves } from './profile/moves';
import { Profile } from './profile/profile';

function checkMap(map: TileMap): void {
  let tilesWithClosedExits = 0;
  let discount: f64 = 0;
  for (let tile = 0; tile < map.tileCount; tile++) {
    const cost = map.costs[tile];
    assert(map.tileAt(map.xOf(tile), map.yOf(tile)) === tile, 'a tile does not lead back to its point');
    assert(map.walls.has(tile) === (cost === 0), 'the walls disagree with the costs');
    assert(cost === 0 || cost >= map.histogram.leastCost, 'a tile costs less than the least');
    if (cost > 0 && cost < map.baseCost) discount += f64(map.baseCost) - cost;
    tilesWithClosedExits += i32(map.closedExits[tile] !== 0);
  }
  assert(tilesWithClosedExits === map.tilesWithClosedExits, 'the tiles with closed exits are miscounted');
  assert(discount * map.diagonalLength === map.greatestDiscount, 'the discount is stale');
}

function isCoveringWall(profile: Profile, left: i32, top: i32): bool {
  for (let y = top; y < top + profile.size; y++) {
    for (let x = left; x < left + profile.size; x++) {
      if (!profile.contains(x, y) || profile.costs[profile.tileAt(x, y)] === 0) return true;
    }
  }
  return false;
}

function checkJumpPoints(profile: Profile, x: i32, y: i32): void {
  const points = profile.jumpPoints;
  const tile = profile.tileAt(x, y);
  const forced = profile.walls.has(tile) ? 0 : forcedArrivals(profile.openAround(tile), profile.cutsCorners);
  for (let direction = 0; direction < 8; direction += 2) {
    const bit = profile.scanBit(x, y, direction);
    const isStop = points.nearIrregular.has(tile) || Directions.has(forced, direction);
    assert(points.stops.has(bit) === isStop, 'a stop is stale');
    const leads = points.stops.has(bit + 1) || (!profile.walls.has(bit + 1) && points.leadsToStop.has(bit + 1));
    assert(points.leadsToStop.has(bit) === leads, 'a lead to a stop is stale');
  }
}

function checkProfile(profile: Profile): void {
  const components = profile.components;
  let openCount = 0;
  for (let y = 0; y < profile.height; y++) {
    for (let x = 0; x < profile.width; x++) {
      const tile = profile.tileAt(x, y);
      const isWall = isCoveringWall(profile, x, y);
      openCount += i32(!isWall);
      for (let direction = 0; direction < 8; direction += 2) {
        assert(profile.walls.has(profile.scanBit(x, y, direction)) === isWall, 'the eroded walls are stale');
      }
      assert(i32(profile.moves[tile]) === Moves.find(profile, tile), 'the moves are stale');
      if (profile.jumpPoints.stale.count === 0) checkJumpPoints(profile, x, y);
      for (
        let rest = i32(profile.moves[tile]) & profile.entrances(tile) & 0x55;
        rest && !components.isStale;
        rest &= rest - 1
      ) {
        const next = components.at(profile, x + Directions.stepX(ctz(rest)), y + Directions.stepY(ctz(rest)));
        assert(next === components.at(profile, x, y), 'a two-way step leaves its component');
      }
    }
  }
  assert(openCount === profile.openCount, 'the open tiles are miscounted');
}

function checkLandmarks(profile: Profile, landmarks: Landmarks): void {
  for (let tile = 0; tile < profile.tileCount; tile++) {
    for (let rest = i32(profile.moves[tile]); rest; rest &= rest - 1) {
      const next = tile + profile.offset(ctz(rest));
      const step = SymmetricCost.ofStep(profile.costs[tile], profile.costs[next], profile.lengthOf(ctz(rest)));
      checkDistances(landmarks, tile, next, step);
    }
  }
  for (let index = 0; index < profile.links.length; index++) {
    const link = profile.links[index];
    checkDistances(landmarks, link.tile, link.otherTile, link.cost);
  }
}

function checkDistances(landmarks: Landmarks, tile: i32, next: i32, cost: f64): void {
  for (let landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
    const here: f64 = landmarks.distances[LANDMARK_COUNT * tile + landmark];
    const there: f64 = landmarks.distances[LANDMARK_COUNT * next + landmark];
    const rounding = here === NO_DISTANCE ? 0 : 3e-7 * here;
    assert(
      abs(there - here) * landmarks.scale <= cost * (1 + 3e-7) + rounding,
      'a step changes a distance by more than it costs',
    );
  }
}

/** A derived map must be what deriving it again would make it. */
function checkDerived(grid: Grid): void {
  const rules = grid.rules;
  if (rules) assert(!rules.derive(grid.map, rules.placesOver(grid.map.bounds)), 'a derived map is stale');
}

export function checkInvariants(grid: Grid): void {
  if (DEBUG) {
    if (grid.map.width * grid.map.height > MAX_CHECKED_SIZE) return;
    checkMap(grid.map);
    checkDerived(grid);
    checkProfile(grid.defaultProfile);
    for (let index = 0; index < grid.cachedProfiles.length; index++) {
      if (grid.cachedProfiles[index].isBuilt) checkProfile(grid.cachedProfiles[index]);
    }
    const landmarks = grid.defaultProfile.landmarks;
    if (landmarks && !landmarks.needsRepair) checkLandmarks(grid.defaultProfile, landmarks);
    const next = grid.next;
    if (next) checkInvariants(next);
  }
}
