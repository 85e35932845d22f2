import type { Point } from 'wayfield';
import { Random } from './random.ts';

export interface Terrain {
  width: number;
  height: number;
  /** Row by row; 0 for a wall. */
  costs: Uint8Array;
}

export interface Scenario {
  start: Point;
  goal: Point;
}

export interface GameMap extends Terrain {
  scenarios: Scenario[];
}

export interface MapSource {
  name: string;
  load(): GameMap;
}

export interface MapSet {
  description: string;
  /** The maps over which targets are averaged. */
  main: MapSource[];
  others: MapSource[];
}

const WALL_SHARE = 0.25;
const SCENARIOS = 100;

export function generatedMaps(quick: boolean): MapSet {
  const source = (kind: string, fullSide: number, largestWall: number): MapSource => {
    const side = quick ? fullSide / 8 : fullSide;
    return { name: `${kind}${side}`, load: () => generateMap(side, Math.min(largestWall, side / 8)) };
  };
  return {
    description: 'generated maps',
    main: [source('village', 256, 12), source('town', 512, 32)],
    others: [source('noise', 512, 1), source('lakes', 512, 96)],
  };
}

/** One generated map of each side. */
export function squareMaps(sides: number[]): MapSet {
  const main = sides.map((side) => ({ name: `${side}²`, load: () => generateMap(side, Math.max(2, side / 16)) }));
  return { description: 'generated maps', main, others: [] };
}

/** A square map, a quarter of it covered by rectangular walls, with scenarios that can all be solved. */
export function generateMap(side: number, largestWall: number): GameMap {
  const random = new Random(5);
  const costs = new Uint8Array(side * side).fill(1);
  for (let walls = 0; walls < WALL_SHARE * costs.length; ) {
    const width = 1 + random.below(largestWall);
    const height = 1 + random.below(largestWall);
    const corner = random.below(side - height + 1) * side + random.below(side - width + 1);
    for (let i = 0; i < width * height; i++) {
      const tile = corner + Math.floor(i / width) * side + (i % width);
      walls += costs[tile];
      costs[tile] = 0;
    }
  }
  const region = largestRegion(costs, side);
  const pick = (): Point => {
    const tile = region[random.below(region.length)];
    return { x: tile % side, y: Math.floor(tile / side) };
  };
  const scenarios = Array.from({ length: SCENARIOS }, () => ({ start: pick(), goal: pick() }));
  return { width: side, height: side, costs, scenarios };
}

/** The open tiles of the largest connected part of a map. */
export function largestRegion(costs: Uint8Array, width: number): number[] {
  const unvisited = costs.slice();
  let largest: number[] = [];
  for (let seed = 0; seed < unvisited.length; seed++) {
    const region: number[] = [];
    const visit = (tile: number): void => {
      if (!unvisited[tile]) return;
      unvisited[tile] = 0;
      region.push(tile);
    };
    visit(seed);
    for (const tile of region) {
      if (tile % width > 0) visit(tile - 1);
      if (tile % width < width - 1) visit(tile + 1);
      visit(tile - width);
      visit(tile + width);
    }
    if (region.length > largest.length) largest = region;
  }
  return largest;
}
