import type { Point } from 'wayfield';
import { type GameMap, largestRegion, type Scenario, type Terrain } from './maps.ts';
import { Random } from './random.ts';

const PATCH_COSTS = [1, 1, 2, 4];
/** Not a power of two, so that patches do not line up with any implementation's blocks. */
const UNALIGNED_SIDE = 13;
const ROAD_WIDTH = 2;
const ROAD_SPACING = { least: 35, spread: 11 };

/** Keeps `count` evenly spaced scenarios. Published ones are sorted by length, so these span all lengths. */
export function withScenarios(map: GameMap, count: number): GameMap {
  const spacing = map.scenarios.length / count;
  return { ...map, scenarios: Array.from({ length: count }, (_, i) => map.scenarios[Math.floor((i + 0.5) * spacing)]) };
}

/** Each square patch of open tiles costs 1, 1, 2 or 4, at random. */
export function withWeights<Variant extends Terrain>(map: Variant, side = 16): Variant {
  const { width, height } = map;
  const random = new Random(6);
  const columns = Math.ceil(width / side);
  const patches = Array.from(
    { length: columns * Math.ceil(height / side) },
    () => PATCH_COSTS[random.below(PATCH_COSTS.length)],
  );
  const patchOf = (tile: number): number =>
    Math.floor(tile / width / side) * columns + Math.floor((tile % width) / side);
  return { ...map, costs: map.costs.map((cost, tile) => cost && patches[patchOf(tile)]) };
}

/** Patches of 13×13 tiles. */
export function withPatches<Variant extends Terrain>(map: Variant): Variant {
  return withWeights(map, UNALIGNED_SIDE);
}

/** Roads of cost 1 run both ways, about every 40 tiles, through patches that cost 2 or 4. */
export function withRoads<Variant extends Terrain>(map: Variant): Variant {
  const random = new Random(8);
  const layRoads = (length: number): Uint8Array => {
    const isRoad = new Uint8Array(length);
    const gap = (): number => ROAD_SPACING.least + random.below(ROAD_SPACING.spread);
    for (let at = gap() >> 1; at < length; at += gap()) isRoad.fill(1, at, at + ROAD_WIDTH);
    return isRoad;
  };
  const [columns, rows] = [layRoads(map.width), layRoads(map.height)];
  const costs = withPatches(map).costs.map((patch, tile) => {
    if (patch === 0) return 0;
    if (columns[tile % map.width] || rows[Math.floor(tile / map.width)]) return 1;
    return patch === 1 ? 2 : 4;
  });
  return { ...map, costs };
}

/** Each open tile costs 1, 1, 2 or 4, whatever its neighbours do. */
export function withNoise<Variant extends Terrain>(map: Variant): Variant {
  return withWeights(map, 1);
}

/** The map as a unit of `size` × `size` tiles sees it: open only where its top-left tile can stand. */
export function eroded<Variant extends Terrain>(map: Variant, size: number): Variant {
  const costs = map.costs.map((cost, tile) => {
    const [x, y] = [tile % map.width, Math.floor(tile / map.width)];
    for (let i = 1; i < size * size; i++) if (costAt(map, x + (i % size), y + Math.floor(i / size)) === 0) return 0;
    return cost;
  });
  return { ...map, costs };
}

/** Keeps the scenarios whose ends both lie in the largest area that a unit of `size` can roam. */
export function withRoomFor(map: GameMap, size: number): GameMap {
  const isInside = new Uint8Array(map.costs.length);
  for (const tile of largestRegion(eroded(map, size).costs, map.width)) isInside[tile] = 1;
  const fits = ({ x, y }: Point): boolean => isInside[y * map.width + x] === 1;
  return { ...map, scenarios: map.scenarios.filter(({ start, goal }) => fits(start) && fits(goal)) };
}

/** Walls in every goal, leaving the goal itself open. */
export function withSealedGoals(map: GameMap): GameMap {
  const costs = map.costs.slice();
  for (const { goal } of map.scenarios) {
    for (const { x, y } of neighbours(goal)) if (costAt(map, x, y) > 0) costs[y * map.width + x] = 0;
  }
  return { ...map, costs };
}

/** Replaces the scenarios with paths of three tiles, each across a tile whose neighbours are all open. */
export function withShortHops(map: GameMap, count: number): GameMap {
  const random = new Random(7);
  const scenarios: Scenario[] = [];
  while (scenarios.length < count) {
    const x = random.below(map.width);
    const y = random.below(map.height);
    if (![{ x, y }, ...neighbours({ x, y })].every((tile) => costAt(map, tile.x, tile.y) > 0)) continue;
    scenarios.push({ start: { x: x - 1, y }, goal: { x: x + 1, y } });
  }
  return { ...map, scenarios };
}

/** 0 off the map. */
export function costAt({ width, height, costs }: Terrain, x: number, y: number): number {
  return x >= 0 && x < width && y >= 0 && y < height ? costs[y * width + x] : 0;
}

export function neighbours({ x, y }: Point): Point[] {
  return [-1, 0, 1].flatMap((dy) => (dy === 0 ? [-1, 1] : [-1, 0, 1]).map((dx) => ({ x: x + dx, y: y + dy })));
}
