import { describe, expect, it } from 'vitest';
import { cheapestCost, costOfPath } from '../../bench/path/reference.ts';
import { Pathfinder } from '../../bench/rivals/path/pathfinder.ts';
import { withNoise, withPatches, withRoads, withWeights } from '../../bench/workloads/map-variants.ts';
import { generateMap, type Terrain } from '../../bench/workloads/maps.ts';
import { Random } from '../../bench/workloads/random.ts';

/** The rival takes 99/70 for √2. */
const TOLERANCE = 1e-4;

function crop(map: Terrain, width: number, height: number): Terrain {
  const costs = new Uint8Array(width * height).map(
    (_, i) => map.costs[Math.floor(i / width) * map.width + (i % width)],
  );
  return { width, height, costs };
}

const steep = (map: Terrain): Terrain => ({ ...map, costs: map.costs.map((cost) => (cost === 4 ? 255 : cost)) });

const GROUNDS: [string, (map: Terrain) => Terrain, number[]][] = [
  ['one cost', (map) => map, [0, 1]],
  ['one cost that gains others', (map) => map, [0, 1, 3]],
  ['patches', withPatches, [0, 1, 2, 4]],
  ['roads', withRoads, [0, 1, 2, 4]],
  ['a cost per tile', withNoise, [0, 1, 2, 4]],
  ['steep patches', (map) => steep(withWeights(map, 5)), [0, 1, 255]],
];

describe.each([true, false])('the tuned pathfinder, prepared: %s', (prepared) => {
  it.each(GROUNDS)('agrees with Dijkstra under edits on %s', (_, lay, editCosts) => {
    const random = new Random(1);
    const outcomes = { found: 0, unreachable: 0 };
    // Sides that end on a block's border, just short of one and just past one.
    for (const [width, height, largestWall] of [
      [65, 64, 8],
      [82, 35, 2],
      [90, 3, 1],
    ]) {
      const map = lay(crop(generateMap(96, largestWall), width, height));
      const finder = new Pathfinder(width, height, map);
      if (prepared) finder.prepare();
      const anyTile = () => ({ x: random.below(width), y: random.below(height) });
      for (let round = 0; round < 150; round++) {
        // Lines of edits build and breach walls, which single tiles seldom do.
        const { x, y } = anyTile();
        const cost = editCosts[random.below(editCosts.length)];
        for (let row = y, end = Math.min(height, y + 1 + random.below(12)); row < end; row++) {
          map.costs[row * width + x] = cost;
          finder.setCost(x, row, cost);
        }
        const query = { start: anyTile(), goal: anyTile() };
        const cheapest = cheapestCost(map, query);
        const found = finder.findPath(query.start, query.goal);
        if (cheapest === Infinity) {
          expect(found).toEqual({ cost: Infinity, path: [] });
          outcomes.unreachable++;
        } else {
          expect(costOfPath(map, query, found.path)).toBeCloseTo(found.cost, 6);
          expect(Math.abs(found.cost - cheapest)).toBeLessThanOrEqual(TOLERANCE * cheapest);
          outcomes.found++;
        }
      }
    }
    expect(Math.min(outcomes.found, outcomes.unreachable)).toBeGreaterThan(50);
  });
});

it('the tuned pathfinder gives each tile of a flow field the cost of its cheapest way', () => {
  const map = withWeights(generateMap(24, 3), 7);
  const [{ goal }] = map.scenarios;
  const { costs } = new Pathfinder(map.width, map.height, map).flowField(goal);
  costs.forEach((cost, tile) => {
    const cheapest = cheapestCost(map, { start: { x: tile % map.width, y: Math.floor(tile / map.width) }, goal });
    expect(cost).toBeCloseTo(cheapest, 1);
  });
});
