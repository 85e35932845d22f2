import { describe, expect, it, vi } from 'vitest';
import { HexGrid, PathGrid } from 'wayfield';
import { withCheckedCase } from '../../bench/harness/check.ts';
import { cheapestCost, costOfPath, isCheapestField } from '../../bench/path/reference.ts';
import { RepairedField } from '../../bench/rivals/path/repaired-field.ts';
import { unitsSuite } from '../../bench/units/suite.ts';
import { scatter } from '../../bench/workloads/fixtures.ts';
import { withPatches } from '../../bench/workloads/map-variants.ts';
import { generatedMaps, generateMap } from '../../bench/workloads/maps.ts';
import { Random } from '../../bench/workloads/random.ts';

describe('the reference', () => {
  const rules = { width: 2, height: 2, costs: [1, 1, 1, 1] };
  const [northWest, northEast, southWest, southEast] = [0, 1, 2, 3].map((tile) => ({ x: tile % 2, y: tile >> 1 }));
  const across = { start: northWest, goal: southEast };

  it('knows which hexes touch', () => {
    const hexes = { ...rules, isHex: true };
    expect(cheapestCost(hexes, { start: northEast, goal: southWest })).toBe(1);
    expect(cheapestCost(hexes, across)).toBe(2);
    expect(costOfPath(hexes, across, [northWest, southEast])).toBeNaN();
  });

  it('crosses a link only from its own tile', () => {
    const linked = { ...rules, costs: [1, 0, 0, 1], linkFrom: new Map([[0, { to: southEast, cost: 5 }]]) };
    expect(cheapestCost(linked, across)).toBe(5);
    expect(costOfPath(linked, across, [northWest, southEast])).toBe(5);
    expect(cheapestCost(linked, { start: southEast, goal: northWest })).toBe(Infinity);
  });

  it('stops at the nearest of several goals', () => {
    expect(cheapestCost(rules, { ...across, isGoal: (x) => x === 1 })).toBe(1);
  });

  it('rejects a field with one cost that is too high or too low', () => {
    const accepts = (last) => isCheapestField(rules, northWest, (x, y) => [0, 1, 1, last][2 * y + x]);
    expect([Math.SQRT2, 2, 1, Infinity].map(accepts)).toEqual([true, false, false, false]);
  });
});

describe('a row catches a grid that ignores what the row adds', () => {
  const rows = unitsSuite.rows({ quick: true, maps: generatedMaps(true) });
  const { findPath, createGoalSet, liveFlowField } = PathGrid.prototype;

  function withEvenRows(start, goal) {
    const { width, height } = this;
    const costs = Array.from({ length: width * height }, (_, i) => this.getCost(i % width, Math.floor(i / width)));
    return findPath.call(new HexGrid(width, height, { costs, layout: 'even-r' }), start, goal);
  }

  function withoutUpdates(goal) {
    return Object.assign(liveFlowField.call(this, goal), { update: () => true });
  }

  function withHalfTheGoals() {
    const set = createGoalSet.call(this);
    const add = set.add.bind(set);
    return Object.assign(set, { add: (tile) => tile.x % 2 === 0 && add(tile) });
  }

  function withoutOptions(start, goal) {
    return findPath.call(this, start, goal);
  }

  it.each([
    ['hex path', HexGrid, 'findPath', withEvenRows],
    ['field repair', PathGrid, 'liveFlowField', withoutUpdates],
    ['nearest goal', PathGrid, 'createGoalSet', withHalfTheGoals],
    ['with links', PathGrid, 'addLink', () => 0],
    ['with a profile of size 1', PathGrid, 'findPath', withoutOptions],
  ])('%s', (name, Grid, method, faulty) => {
    const row = rows.find((candidate) => candidate.name === name);
    const spy = vi.spyOn(Grid.prototype, method).mockImplementation(faulty);
    try {
      expect(() => row.cases.map((benchCase) => withCheckedCase(row, benchCase, () => undefined))).toThrow(
        'wayfield disagrees',
      );
    } finally {
      spy.mockRestore();
    }
  });
});

it("the tuned rival's field stays the cheapest under edits of every kind", () => {
  const map = withPatches(generateMap(40, 5));
  const [goal] = scatter(map, 1, 1);
  const field = new RepairedField(map, goal);
  const random = new Random(2);
  for (let edit = 0; edit < 600; edit++) {
    const [x, y, cost] = [random.below(map.width), random.below(map.height), random.below(5)];
    if (x === goal.x && y === goal.y) continue;
    map.costs[y * map.width + x] = cost;
    field.fill(x, y, 1, 1, cost);
    if (random.chance(0.5)) continue;
    field.update();
    expect(isCheapestField(map, goal, field.costAt.bind(field))).toBe(true);
  }
});
