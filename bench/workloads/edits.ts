import type { Point } from 'wayfield';
import { costAt } from './map-variants.ts';
import type { GameMap, Terrain } from './maps.ts';
import { Random } from './random.ts';

export interface Edit extends Point {
  cost: number;
}

const CHEAPEST = 1;
const MOST_TRIES = 100_000;

/** What each kind of edit sets a tile to, and where it may. */
const KINDS: { cost: number; suits(map: Terrain, x: number, y: number): boolean }[] = [
  {
    cost: CHEAPEST,
    suits: (map, x, y) =>
      costAt(map, x, y) === 0 && [-1, 1].some((side) => costAt(map, x + side, y) + costAt(map, x, y + side) > 0),
  },
  { cost: CHEAPEST, suits: (map, x, y) => costAt(map, x, y) > CHEAPEST },
  { cost: 0, suits: (map, x, y) => costAt(map, x, y) > 0 },
];

/**
 * Edits of a weighted map that in turn dig a wall tile beside open ground, lay a cheapest tile, and build a wall tile.
 * No tile is edited twice, since undoing an edit is cheaper than making one, and no end of a scenario is edited.
 * `pick` proposes tiles; by default, any on the map.
 */
export function planEdits(map: GameMap, count: number, pick?: (random: Random) => Point): Edit[] {
  const { width, height } = map;
  const random = new Random(9);
  const taken = new Set(map.scenarios.flatMap(({ start, goal }) => [start, goal]).map(({ x, y }) => y * width + x));
  return Array.from({ length: count }, (_, index) => {
    const { cost, suits } = KINDS[index % KINDS.length];
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const { x, y } = pick?.(random) ?? { x: random.below(width), y: random.below(height) };
      if (x < 0 || x >= width || y < 0 || y >= height || taken.has(y * width + x) || !suits(map, x, y)) continue;
      taken.add(y * width + x);
      return { x, y, cost };
    }
    throw new Error(`the map has no tile left for edit ${index + 1} of ${count}`);
  });
}

/** A tile at most `reach` tiles across and down from a random one of `path`. It may be off the map. */
export function tileNear(path: readonly Point[], reach: number, random: Random): Point {
  const { x, y } = path[random.below(path.length)];
  return { x: x - reach + random.below(2 * reach + 1), y: y - reach + random.below(2 * reach + 1) };
}
