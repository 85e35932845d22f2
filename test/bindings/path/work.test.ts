// How much work a search does, counted in expansions and in bytes, never in time.

import { describe, expect, it } from 'vitest';
import { PathGrid, type PathOptions, type PathSearch, type Point } from 'wayfield';
import { generateMap } from '../../../bench/workloads/maps.ts';
import { Random } from '../../../bench/workloads/random.ts';
import { inChild } from '../runtime/child.ts';
import { at, expectNear } from './worlds.ts';

/** Patches of cost 1 and 3, with walls between, and a trip across them. */
function terrain() {
  const { width, height, costs } = generateMap(96, 6);
  const grid = new PathGrid(width, height, { costs: costs.map((cost, index) => cost * (index & 8 ? 3 : 1)) });
  grid.fill(0, 0, 96, 2, 3);
  grid.fill(94, 0, 2, 96, 3);
  return { grid, start: at(0, 0), goal: at(95, 95) };
}

function finish(search: PathSearch, slice: number, between = (_step: number) => {}) {
  for (let steps = 1; steps < 1e5; steps++) {
    const result = search.step(slice);
    if (result) return { ...result, steps };
    between(steps);
  }
  throw new Error('the search is starved');
}

function expansionsNeeded(grid: PathGrid, start, goal, options?: PathOptions) {
  const search = grid.startSearch(start, goal, options);
  expect(search.step(Infinity).path.length).toBeGreaterThan(0);
  return search.expansions;
}

/** Open ground whose rows cost 1 and 2 in turn, so that a search has to go step by step. */
function stripedGrid(side: number) {
  const grid = new PathGrid(side, side);
  for (let y = 1; y < side; y += 2) grid.fill(0, y, side, 1, 2);
  return grid;
}

describe('a search', () => {
  it('needs no flood to get near a goal on a wall, or in a sealed room', () => {
    const grid = stripedGrid(512);
    grid.fill(100, 100, 21, 21, 0);
    grid.fill(101, 101, 19, 19, 1);
    for (const goal of [at(100, 110), at(103, 110)]) {
      const { status, path } = grid.findPath(at(90, 110), goal, { closest: true, maxExpansions: 50 });
      expect([status, path.at(-1)]).toEqual(['partial', at(99, 110)]);
    }
    expect(grid.findPath(at(90, 110), at(110, 110), { range: 5, maxExpansions: 0 }).status).toBe('unreachable');
    grid.dispose();
  });

  describe('needs no flood for a goal that is shut in', () => {
    const goal = at(110, 110);
    const ring = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => at(110 + dx, 110 + dy))).filter((_, i) => i !== 4);

    function expectShutIn(grid: PathGrid, options: PathOptions, nearest: Point) {
      const bounded = { ...options, maxExpansions: 200 };
      expect(grid.findPath(at(90, 110), goal, bounded).status).toBe('unreachable');
      expect(grid.startSearch(at(90, 110), goal, options).step(200)?.status).toBe('unreachable');
      const { status, path } = grid.findPath(at(90, 110), goal, { ...bounded, closest: true });
      expect([status, path.at(-1)]).toEqual(['partial', nearest]);
      grid.dispose();
    }

    it('by other units', () => expectShutIn(stripedGrid(256), { avoid: ring }, at(108, 110)));

    it('by a door too narrow for the unit', () => {
      const grid = stripedGrid(256);
      grid.fill(108, 105, 11, 11, 0);
      grid.fill(109, 106, 9, 9, 1);
      grid.setCost(118, 110, 1);
      expectShutIn(grid, { size: 2 }, at(106, 110));
    });

    it('by exits that only lead away from it', () => {
      const grid = stripedGrid(256);
      for (const { x, y } of ring) grid.setExits(x, y, [x > 110 ? 'e' : 'w']);
      expectShutIn(grid, {}, at(109, 110));
    });
  });

  it('expands no tile over and over where costs barely differ', () => {
    const random = new Random(1);
    const grid = new PathGrid(100, 100, { costs: Array.from({ length: 10_000 }, () => random.between(1, 1.002)) });
    expect(expansionsNeeded(grid, at(0, 0), at(99, 50))).toBeLessThan(10_000);
  });

  it('is quicker after prepare(), and stays so when a tile becomes a wall, costlier or cheaper', () => {
    const { grid, start, goal } = terrain();
    const plain = expansionsNeeded(grid, start, goal);
    grid.prepare();
    expect(expansionsNeeded(grid, start, goal)).toBeLessThan(plain / 3);
    for (const cost of [0, 3, 2, 0.5, 3]) {
      grid.setCost(50, 0, cost);
      expect(expansionsNeeded(grid, start, goal)).toBeLessThan(plain / 3);
    }
  });

  it('stays the cheapest along a path too long for 32-bit sums', () => {
    const grid = new PathGrid(32_768, 3, { diagonals: 'never' });
    grid.fill(0, 0, 20_000, 3, 256);
    grid.fill(20_000, 1, 12_768, 1, 1 / 16);
    grid.prepare();
    expectNear(grid.findPath(at(0, 0), at(32_767, 1)).cost, 19_999 * 256 + 1 + 12_768 / 16, 1e-4);
    expectNear(grid.findPath(at(32_000, 0), at(32_767, 0)).cost, 768 / 16 + 1, 1e-4);
    grid.dispose();
  });

  it('moves a unit wider than a word of the bitboards', () => {
    const grid = new PathGrid(200, 200);
    grid.fill(0, 100, 130, 1, 0);
    expect([70, 71].map((size) => grid.connected(at(0, 0), at(0, 120), { size }))).toEqual([true, false]);
  });
});

describe('a sliced search', () => {
  it('takes many steps, and then keeps its answer', () => {
    const { grid, start, goal } = terrain();
    const search = grid.startSearch(start, goal);
    const { steps, ...result } = finish(search, 50);
    expect(steps).toBeGreaterThan(20);
    expectNear(result.cost, grid.findPath(start, goal).cost, 1e-4);
    expect(search.step(1)).toEqual(result);
  });

  it('is not held up by a door that swings beside it, in ground that it has covered', () => {
    const { grid, start, goal } = terrain();
    const undisturbed = finish(grid.startSearch(start, goal), 50);
    const door = grid
      .reachable(start, 40)
      .findLast(({ x, y }) => !undisturbed.path.some((tile) => Math.hypot(tile.x - x, tile.y - y) < 5));
    const cost = grid.getCost(door.x, door.y);
    const { steps } = finish(grid.startSearch(start, goal), 50, (step) =>
      grid.setCost(door.x, door.y, step > 30 && step % 2 ? 0 : cost),
    );
    expect(Math.abs(steps - undisturbed.steps)).toBeLessThanOrEqual(1);
  });

  it('finishes although its path is blocked again and again', () => {
    const { grid, start, goal } = terrain();
    const { cost, steps } = finish(grid.startSearch(start, goal), 400, () => {
      const { x, y } = grid.findPath(start, goal).path[10];
      grid.setCost(x, y, Math.min(2 * grid.getCost(x, y), 256));
    });
    expect(steps).toBeLessThan(100);
    expectNear(cost, grid.findPath(start, goal).cost, 1e-4);
  });

  it('heads for the tile nearest a goal on a wall, and for the goal once the wall is gone', () => {
    const grid = stripedGrid(256);
    grid.fill(200, 99, 3, 3, 0);
    const begin = () => grid.startSearch(at(10, 100), at(201, 100), { closest: true, turnsOnly: true });
    expect(finish(begin(), 20)).toMatchObject({ status: 'partial', path: [at(10, 100), at(199, 100)], steps: 10 });
    const opened = finish(begin(), 20, (step) => step === 5 && grid.setCost(200, 100, 1));
    expect(opened).toMatchObject({ status: 'partial', cost: 190 });
    const cleared = finish(begin(), 20, (step) => step === 5 && grid.setCost(201, 100, 1));
    expect(cleared).toMatchObject({ status: 'found', cost: 191 });
    grid.dispose();
  });

  it('notices that a wall on its goal has gone, also if it changes algorithm after that', () => {
    const grid = new PathGrid(64, 64);
    grid.fill(31, 1, 1, 63, 0);
    grid.fill(32, 59, 2, 3, 0);
    const search = grid.startSearch(at(30, 60), at(33, 60), { closest: true });
    expect(search.step(1)).toBeUndefined();
    grid.setCost(33, 60, 1);
    expect(finish(search, 5)).toMatchObject({ status: 'found', cost: grid.findPath(at(30, 60), at(33, 60)).cost });
  });

  it('counts all its steps against maxExpansions', () => {
    const { grid, start, goal } = terrain();
    expect(finish(grid.startSearch(start, goal, { maxExpansions: 100 }), 30)).toMatchObject({
      status: 'out-of-budget',
      steps: 4,
    });
  });
});

describe('memory', () => {
  it('is at most 12 bytes a tile, 48 more when prepared, and follows what a sliced search has visited', () => {
    const bytes = inChild([], ({ PathGrid, memoryUsage }) => {
      const growth = (work) => {
        const before = memoryUsage().path;
        work();
        return memoryUsage().path - before;
      };
      const grids = [];
      const searches = [];
      const build = () => grids.push(new PathGrid(1024, 1024));
      const grid = growth(build) / 2 ** 20;
      for (let y = 0; y < 1024; y += 2) grids[0].fill(0, y, 1024, 1, 2);
      const begin = () => {
        searches.push(grids[0].startSearch({ x: 500, y: 500 }, { x: 0, y: 1000 }));
        for (let step = 0; step < 3; step++) searches.at(-1).step(50);
      };
      begin();
      const search = growth(() => Array.from({ length: 500 }, begin)) / 500;
      grids[0].fill(0, 0, 1024, 1024, 1);
      grids[0].prepare();
      build();
      return { grid, search, prepared: growth(() => grids[1].prepare()) / 2 ** 20 };
    });
    expect(bytes.grid).toBeLessThanOrEqual(12);
    expect(bytes.prepared).toBeLessThanOrEqual(48);
    expect(bytes.search).toBeLessThan(16_000);
  });

  it('is at most 128 bytes more a tile on prepared weighted ground, also where there is no wall', () => {
    const bytes = inChild([], ({ PathGrid, memoryUsage }) => {
      const costs = new Uint8Array(512 * 512).map((_, tile) => 1 + ((tile >> 2) % 3));
      const grids = [0, 1].map(() => new PathGrid(512, 512, { costs }));
      return grids.map((grid) => {
        const before = memoryUsage().path;
        grid.prepare();
        grid.findPath({ x: 0, y: 0 }, { x: 511, y: 400 });
        return (memoryUsage().path - before) / costs.length;
      });
    });
    expect(bytes[1]).toBeLessThanOrEqual(128);
  });

  it('stays flat as grids and searches come and go', () => {
    const [early, late] = inChild([], ({ PathGrid, memoryUsage }) =>
      [0, 1].map(() => {
        for (let round = 0; round < 300; round++) {
          const grid = new PathGrid(40, 40);
          const trip = [
            { x: 0, y: 0 },
            { x: 39, y: 30 },
          ];
          for (const cost of [0, 5]) {
            grid.fill(20, 0, 1, 35, cost);
            grid.prepare();
          }
          const searches = [grid.startSearch(...trip), grid.startSearch(...trip)];
          while (!searches[0].step(100));
          for (let step = 0; step < 3; step++) searches[1].step(20);
          searches[1].cancel();
          grid.findRoute(...trip);
          grid.dispose();
        }
        return memoryUsage().path;
      }),
    );
    expect(late).toBe(early);
  });

  it('stays flat as grids with profiles, links, goal sets and live fields are forgotten, and keeps one that a field needs', () => {
    const { sizes, cost } = inChild(['--expose-gc'], async ({ PathGrid, memoryUsage }) => {
      const makeField = () => {
        const grid = new PathGrid(90, 90);
        const [profile, goals] = [grid.createProfile({ size: 2 }), grid.createGoalSet()];
        grid.fillTerrain(0, 0, 9, 9, 1);
        grid.addLink({ x: 0, y: 0 }, { x: 80, y: 80 }, { cost: 2 });
        goals.add({ x: 80, y: 83 });
        profile.prepare();
        const field = grid.liveFlowField(goals, { profile });
        field.headingAt(5, 5);
        return field;
      };
      const kept = makeField();
      const sizes = [];
      for (let round = 0; round < 30; round++) {
        makeField();
        sizes.push(memoryUsage().path);
        globalThis.gc();
        await new Promise((resolve) => setTimeout(resolve, 1));
      }
      return { sizes, cost: kept.update() && kept.costAt(0, 0) };
    });
    expect(sizes.at(-1)).toBeLessThan(3 * sizes[0]);
    expect(cost).toBe(5);
  });

  it('stays flat as unfinished searches are forgotten, and keeps one that is held', () => {
    const { sizes, status } = inChild(['--expose-gc'], async ({ PathGrid, memoryUsage }) => {
      const costs = Float32Array.from({ length: 200 * 200 }, (_, tile) => 1 + ((tile * tile) % 7));
      const grid = new PathGrid(200, 200, { costs });
      const begin = () => {
        const search = grid.startSearch({ x: 0, y: 0 }, { x: 199, y: 199 });
        search.step(2000);
        return search;
      };
      const kept = begin();
      const sizes = [];
      for (let round = 0; round < 30; round++) {
        for (let count = 0; count < 20; count++) begin();
        sizes.push(memoryUsage().path);
        globalThis.gc();
        await new Promise((resolve) => setTimeout(resolve, 1));
      }
      return { sizes, status: kept.step(Infinity).status };
    });
    expect(sizes.at(-1)).toBeLessThan(3 * sizes[0]);
    expect(status).toBe('found');
  });

  it('runs out without harm to a grid that is given terrain, a link, a profile, a goal set or a live field', () => {
    const outcome = inChild(['--wasm-max-mem-pages=80'], ({ PathGrid }) => {
      const grid = new PathGrid(400, 400);
      const [from, to] = [0, 399].map((x) => ({ x, y: 0 }));
      const before = grid.toBytes().join();
      const ballast = [];
      const errors = [
        () => {
          while (true) ballast.push(new PathGrid(4, 4));
        },
        () => grid.fillTerrain(0, 0, 1, 1, 1),
        () => grid.addLink(from, to, { cost: 1 }),
        () => grid.createProfile(),
        () => grid.createGoalSet(),
        () => grid.liveFlowField(to),
      ].map((call) => {
        try {
          return call();
        } catch (error) {
          return String(error).replace(/: the path kernel is out of memory.*/, '');
        }
      });
      const isUnchanged = grid.toBytes().join() === before;
      for (const each of ballast) each.dispose();
      return { errors, isUnchanged, id: grid.addLink(from, to, { cost: 1 }), cost: grid.findPath(from, to).cost };
    });
    const methods = ['fillTerrain', 'addLink', 'createProfile', 'createGoalSet', 'liveFlowField'];
    const errors = ['new PathGrid', ...methods.map((name) => `PathGrid.${name}`)].map((name) => `RangeError: ${name}`);
    expect(outcome).toEqual({ errors, isUnchanged: true, id: 1, cost: 1 });
  });

  it('runs out with an error, after which a grid is as it was', () => {
    const outcome = inChild(['--wasm-max-mem-pages=80'], ({ PathGrid }) => {
      const grid = new PathGrid(400, 400);
      const trip = [
        { x: 0, y: 0 },
        { x: 2, y: 0 },
      ];
      grid.setCost(1, 0, 9);
      const before = grid.findPath(...trip);
      const search = grid.startSearch({ x: 0, y: 0 }, { x: 399, y: 399 }, { size: 2, closest: true });
      const ballast = [];
      const errors = [
        () => {
          while (true) ballast.push(new PathGrid(4, 4));
        },
        () => grid.prepare(),
        () => {
          while (!search.step(1000));
        },
        () => grid.flowField({ x: 0, y: 0 }, { avoid: [{ x: 1, y: 1 }] }),
      ].map((call) => {
        try {
          call();
          return 'no error';
        } catch (error) {
          return String(error).replace(/: the path kernel is out of memory.*/, '');
        }
      });
      return { errors, before, after: grid.findPath(...trip) };
    });
    const methods = ['new PathGrid', 'PathGrid.prepare', 'PathSearch.step', 'PathGrid.flowField'];
    expect(outcome.errors).toEqual(methods.map((method) => `RangeError: ${method}`));
    expect(outcome.after).toEqual(outcome.before);
  });
});
