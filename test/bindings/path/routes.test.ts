import { describe, expect, it } from 'vitest';
import { PathGrid, type Point, Route, type RouteOptions } from 'wayfield';
import { Random } from '../../../bench/workloads/random.ts';
import { forAll } from '../../support/property.ts';
import { inChild } from '../runtime/child.ts';
import { STEPS, TwinGrid, tileOf } from './twin.ts';
import { at, inWorld, parse, type World, withExtras, worlds } from './worlds.ts';

const SPACING = 0.037;
const ROUNDING = 1e-7;

const samplesOf = (route: Route, spacing = SPACING) => route.sample(Math.ceil(route.length / spacing) + 2);
const flat = ({ x, y }: Point) => at(x, y);

function distanceToBox({ x, y }: Point, [left, top, right, bottom]: number[]) {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** The walls and thin walls near a point, and the four half-planes beyond the map, as boxes. */
function obstaclesNear(twin: TwinGrid, point: Point, options: RouteOptions) {
  const right = twin.width - (options.profile?.size ?? options.size ?? 1) + 1;
  const bottom = twin.height - (options.profile?.size ?? options.size ?? 1) + 1;
  const boxes = [
    [-Infinity, -Infinity, 0, Infinity],
    [-Infinity, -Infinity, Infinity, 0],
    [right, -Infinity, Infinity, Infinity],
    [-Infinity, bottom, Infinity, Infinity],
  ];
  for (const [dx, dy] of [[0, 0], ...STEPS]) {
    const tile = at(Math.floor(point.x) + dx, Math.floor(point.y) + dy);
    const { x, y } = tile;
    if (x < 0 || y < 0 || x >= right || y >= bottom) continue;
    if (!twin.fits(tile, options)) boxes.push([x, y, x + 1, y + 1]);
    const isThinWall = (ex: number, ey: number) =>
      !twin.canExit(tile, ex, ey, options) && !twin.canExit(at(x + ex, y + ey), -ex, -ey, options);
    if (x + 1 < right && isThinWall(1, 0)) boxes.push([x + 1, y, x + 1, y + 1]);
    if (y + 1 < bottom && isThinWall(0, 1)) boxes.push([x, y + 1, x + 1, y + 1]);
  }
  return boxes;
}

/** Why a route is unsafe, if it is. */
function findDanger(twin: TwinGrid, route: Route, options: RouteOptions) {
  const samples = samplesOf(route);
  const ends = [samples[0], samples.at(-1)];
  for (const [index, point] of samples.entries()) {
    if (!twin.fits(tileOf(point), options)) return { inWall: point };
    for (const box of obstaclesNear(twin, point, options)) {
      const allowed = Math.min(options.radius ?? 0.25, ...ends.map((end) => distanceToBox(end, box)));
      if (distanceToBox(point, box) < allowed - ROUNDING) return { tooNear: point, box };
    }
    const before = tileOf(samples[Math.max(index - 1, 0)]);
    const [dx, dy] = [Math.floor(point.x) - before.x, Math.floor(point.y) - before.y];
    const isOpen = (tile: Point, ex: number, ey: number) =>
      (ex === 0 && ey === 0) || twin.canExit(tile, ex, ey, options);
    const acrossFirst = isOpen(before, dx, 0) && isOpen(at(before.x + dx, before.y), 0, dy);
    const downFirst = isOpen(before, 0, dy) && isOpen(at(before.x, before.y + dy), dx, 0);
    if (!acrossFirst && !downFirst) return { throughClosedExit: point };
  }
  return undefined;
}

function randomTrip(world: World) {
  const within = ({ x, y }: Point) => {
    const offset = () => world.pick([0.5, 0.5, 0, world.random.between(0, 1)]);
    return at(Math.floor(x) + offset(), Math.floor(y) + offset());
  };
  const options: RouteOptions = {
    ...world.options(),
    maxCost: undefined,
    radius: world.pick([undefined, 0, 0.1, 0.49, 0.5]),
    curve: world.pick([undefined, undefined, 'none']),
  };
  return { from: within(world.point()), to: within(world.point()), options };
}

/** The largest change of heading over a short distance, in degrees. */
function sharpestTurn(route: Route) {
  let leastCosine = 1;
  for (let distance = 0; distance < route.length; distance += 0.01) {
    const [a, b] = [route.pointAt(distance), route.pointAt(distance + 0.01)];
    leastCosine = Math.min(leastCosine, a.dx * b.dx + a.dy * b.dy);
  }
  return (Math.acos(leastCosine) * 180) / Math.PI;
}

describe('findRoute', () => {
  it('starts and ends exactly, and keeps clear of walls and closed exits, on any map', () => {
    forAll(worlds, 120, (layout) =>
      inWorld(layout, (world) => {
        // A route has width, so it gets exactly where straight steps do.
        const straight = Object.assign(new TwinGrid(...layout.size, 'never', world.twin.costs), {
          exits: world.twin.exits,
        });
        for (let trip = 0; trip < 4; trip++) {
          const { from, to, options } = randomTrip(world);
          const search = world.grid.startRoute(from, to, options);
          let result = trip % 2 ? world.grid.findRoute(from, to, options) : undefined;
          while (!result) result = search.step(5);
          const { status, route } = result;
          const expected = straight.search(from, [to], options);
          expect(status).toBe(expected.status);
          expect(route !== undefined).toBe(expected.ends.length > 0);
          if (!route) continue;
          const end = flat(route.pointAt(route.length));
          expect(flat(route.pointAt(0))).toEqual(from);
          if (status === 'found' && !options.range) expect(end).toEqual(to);
          expect(expected.ends).toContainEqual(tileOf(end));
          expect(findDanger(world.twin, route, options)).toBeUndefined();
        }
      }),
    );
  });

  it('is a straight line wherever one is clear', () => {
    const grid = new PathGrid(40, 30, { diagonals: 'never' });
    for (const [from, to] of [
      [at(0.5, 0.5), at(39.5, 17.5)],
      [at(0, 0), at(30, 0)],
      [at(3.2, 28.9), at(3.7, 28.1)],
    ]) {
      expect(grid.findRoute(from, to).route.points.map(flat)).toEqual([from, to]);
    }
    expect(grid.findRoute(at(2.2, 2.2), at(2.2, 2.2)).route.length).toBe(0);
  });

  it('takes one expansion for a goal in plain sight, but still goes by cheaper ground and by links', () => {
    const [from, to] = [at(0.5, 0.5), at(20.5, 10.5)];
    const search = (grid, options = {}) => {
      const steps = grid.startRoute(from, to, options);
      const { status, route, links } = steps.step(Infinity);
      return { status, points: route?.points.length, links: links.length, isOneStep: steps.expansions === 1 };
    };
    const grid = new PathGrid(24, 12);
    // They block both ways that have one bend, and not the line.
    grid.setCost(5, 0, 0);
    grid.setCost(5, 5, 0);
    expect(search(grid)).toEqual({ status: 'found', points: 2, links: 0, isOneStep: true });
    expect(search(grid, { maxCost: 5 }).status).toBe('unreachable');
    expect(search(grid, { maxExpansions: 0 }).status).toBe('out-of-budget');
    expect(search(grid, { avoid: [at(10, 5)] }).points).toBeGreaterThan(2);

    const link = grid.addLink(at(1, 1), at(20, 9), { cost: 0 });
    expect(search(grid).links).toBe(1);
    grid.removeLink(link);
    grid.fill(0, 0, 1, 12, 0.125);
    grid.fill(0, 11, 24, 1, 0.125);
    expect(search(grid).points).toBeGreaterThan(2);
  });

  it('bends at the corner of an obstacle, and nowhere else', () => {
    const grid = new PathGrid(60, 60);
    grid.fill(30, 0, 1, 40, 0);
    const { route } = grid.findRoute(at(5.5, 20.5), at(55.5, 10.5), { curve: 'none' });
    expect(route.points.map(flat)).toEqual([at(5.5, 20.5), at(29.5, 40.5), at(31.5, 40.5), at(55.5, 10.5)]);
  });

  it('rounds a corner in a corridor one tile wide, unless the unit fills it', () => {
    const grid = parse('......../#######./#######./#######./#######.');
    const trip = [at(0.5, 0.5), at(7.5, 4.5)] as const;
    expect(sharpestTurn(grid.findRoute(...trip).route)).toBeLessThan(5);
    expect(sharpestTurn(grid.findRoute(...trip, { radius: 0.5 }).route)).toBeCloseTo(90);
    expect(sharpestTurn(grid.findRoute(...trip, { curve: 'none' }).route)).toBeCloseTo(90);
  });

  it('has no sharp corner at the default radius among plain walls', () => {
    forAll(worlds, 100, (layout) =>
      inWorld({ ...layout, palette: [1], hasExits: false }, (world) => {
        const [from, to] = [world.tile(), world.tile()].map(({ x, y }) => at(x + 0.5, y + 0.5));
        expect(world.grid.findRoute(from, to, { closest: true }).route?.toJSON().sharp).toBeUndefined();
      }),
    );
  });

  it('lies on the ground, and is as long as the climb makes it', () => {
    const grid = parse('......../..####../..####../........');
    const heightAt = (x: number, y: number) => Math.sin(x) + y / 2;
    const { route } = grid.findRoute(at(0.5, 1.5), at(7.5, 2.5), { heightAt });
    const samples = samplesOf(route, 0.005);
    const gaps = samples
      .slice(1)
      .map((b, index) => Math.hypot(b.x - samples[index].x, b.y - samples[index].y, b.z - samples[index].z));
    expect(Math.max(...samples.map(({ x, y, z }) => Math.abs(z - heightAt(x, y))))).toBeLessThan(0.005);
    expect(Math.max(...gaps) / Math.min(...gaps)).toBeLessThan(1.01);
    expect(gaps.reduce((sum, gap) => sum + gap)).toBeCloseTo(route.length, 3);
    expect(route.points.map(flat)).toEqual(grid.findRoute(at(0.5, 1.5), at(7.5, 2.5)).route.points.map(flat));
    expect(route.points.map(({ z }) => z)).toEqual(route.points.map(({ x, y }) => heightAt(x, y)));
    const { dx, dy, dz } = route.pointAt(0.3);
    expect(Math.hypot(dx, dy, dz)).toBeCloseTo(1, 12);
    expect(dz).toBeCloseTo((route.pointAt(0.301).z - route.pointAt(0.3).z) / 0.001, 6);
    expect(Route.fromJSON(JSON.parse(JSON.stringify(route))).sample(50)).toEqual(route.sample(50));
  });

  it('lets heightAt search, edit, throw and dispose', () => {
    const grid = parse('...../.###./.....');
    const trip = [at(0.5, 1.5), at(4.5, 1.5)] as const;
    const avoid = [at(2, 0)];
    const plain = grid.findRoute(...trip, { avoid }).route.points;
    expect(() => grid.findRoute(...trip, { avoid, heightAt: () => NaN })).toThrow(/findRoute: heightAt\(.*got NaN/);
    const heightAt = () => grid.findRoute(at(0.5, 0.5), at(4.5, 0.5)).route.length - 4;
    expect(grid.findRoute(...trip, { avoid, heightAt }).route.points).toEqual(plain);
    expect(grid.findRoute(...trip, { avoid, heightAt: () => grid.dispose() ?? 0 }).route.points).toEqual(plain);
  });
});

describe('smooth', () => {
  it('is safe for any path, and leaves it only for tiles no dearer than its own', () => {
    forAll(worlds, 120, (layout) =>
      inWorld({ ...layout, diagonals: layout.diagonals === 'never' ? 'never' : 'no-cutting' }, (world) => {
        const { from, to, options } = randomTrip(world);
        const { path } = world.grid.findPath(from, to, { ...options, turnsOnly: false });
        if (path.length === 0) return;
        const route = world.grid.smooth(path, { ...options, from });
        expect(findDanger(world.twin, route, options)).toBeUndefined();
        const turns = world.grid.findPath(from, to, { ...options, turnsOnly: true }).path;
        expect(world.grid.smooth(turns, { ...options, from }).toJSON()).toEqual(route.toJSON());
        // A closed exit can force a detour off the path.
        if (layout.hasExits) return;
        const dearest = Math.max(...path.map((tile) => world.twin.costAt(tile)));
        const isOnCorner = ({ x, y }: Point) => Math.hypot(x - Math.round(x), y - Math.round(y)) < ROUNDING;
        expect(
          samplesOf(route).filter((point) => world.twin.costAt(tileOf(point)) > dearest && !isOnCorner(point)),
        ).toEqual([]);
      }),
    );
  });

  it('keeps to a road, also when the trip starts off it', () => {
    const grid = parse('9......./9999999./9999999./9999999./9999999.');
    const { route } = grid.findRoute(at(0.5, 0.5), at(7.5, 4.5));
    const offRoad = samplesOf(route).filter(({ x, y }) => x >= 1 && grid.getCost(x, y) === 9);
    expect(offRoad).toEqual([]);
  });

  it('stays out of dear terrain that its start touches', () => {
    const grid = parse('....../..2.../......');
    const { route } = grid.findRoute(at(3, 1.1), at(0.5, 0.5));
    expect(samplesOf(route).filter(({ x, y }) => grid.getCost(x, y) === 2)).toEqual([]);
  });

  it('walks round a corner that the path cuts', () => {
    const grid = parse('.#/..', 'always');
    const { points } = grid.smooth(grid.findPath(at(0, 0), at(1, 1)).path);
    expect(points.map(flat)).toEqual([at(0.5, 0.5), at(0.5, 1.5), at(1.5, 1.5)]);
  });

  it.each([
    [[], 'path.length must be at least 1'],
    [[at(1, 0)], 'path[0] must be an open tile, got (1, 0)'],
    [[at(-1, 0)], 'path[0] must be an open tile, got (-1, 0)'],
    [[at(0, 0), at(1, 1)], 'path[1] must be'],
    [[at(1, 1), at(2, 1), at(65_538, 1)], 'path[2] must be'],
    [[at(2, 0), at(1, 2)], 'path[1] must be'],
  ])('refuses a path that no route can follow (%#)', (path, message) => {
    expect(() => parse('.#./#../...', 'always').smooth(path)).toThrow(`PathGrid.smooth: ${message}`);
  });

  it('refuses ends outside the path', () => {
    expect(() => parse('...').smooth([at(0, 0), at(1, 0)], { to: at(2.5, 0.5) })).toThrow(
      /to must lie in the tile \(1, 0\)/,
    );
  });
});

describe('lineOfSight', () => {
  it('agrees with a fine walk along the line', () => {
    forAll(worlds, 150, (layout) =>
      inWorld({ ...layout, hasExits: false, walls: layout.walls / 3 }, (world) => {
        const { grid, twin, random } = world;
        const from = at(random.between(0, twin.width), random.between(0, twin.height));
        const to = at(from.x + random.between(-6, 6), from.y + random.between(-6, 6));
        const radius = world.pick([0, 0.1, 0.5, 0.9]);
        const points = samplesOf(Route.through([from, to]), 0.004);
        const gaps = points.map((point) =>
          twin.contains(point)
            ? Math.min(...obstaclesNear(twin, point, {}).map((box) => distanceToBox(point, box)))
            : 0,
        );
        const least = Math.min(...gaps);
        const sees = grid.lineOfSight(from, to, radius);
        if (least === 0 || least < radius) expect(sees).toBe(false);
        if (least > radius + 0.004) expect(sees).toBe(true);
        expect(grid.lineOfSight(to, from, radius)).toBe(sees);
      }),
    );
  });

  it('does not slip through a corner or a closed exit', () => {
    expect(parse('.#/#.').lineOfSight(at(0.5, 0.5), at(1.5, 1.5))).toBe(false);
    expect(parse('../..').lineOfSight(at(0.5, 0.5), at(1.5, 1.5), 0.5)).toBe(true);
    const grid = parse('.../###');
    expect(grid.lineOfSight(at(0, 0), at(2, 0))).toBe(true);
    expect(grid.lineOfSight(at(0, 0), at(1e300, 0))).toBe(false);
    grid.setExits(1, 0, ['w']);
    expect([
      grid.lineOfSight(at(0.5, 0.5), at(2.5, 0.5), 0.2),
      grid.lineOfSight(at(2.5, 0.5), at(0.5, 0.5), 0.2),
    ]).toEqual([false, true]);
  });
});

describe('a long route', () => {
  it('has no needless corner on the far side of an early obstacle', () => {
    const grid = new PathGrid(3000, 400);
    grid.fill(5, 0, 1, 10, 0);
    const { route } = grid.findRoute(at(0.5, 0.5), at(2999.5, 399.5), { curve: 'none' });
    expect(route.points.filter(({ x }) => x > 10).map(flat)).toEqual([at(2999.5, 399.5)]);
    grid.dispose();
  });

  // Walls are read many at a time, by rows or by columns, so one must be seen wherever in a read it falls.
  it.each([
    ['level', at(199.5, 0.5)],
    ['shallow', at(199.5, 2.5)],
    ['diagonal', at(199.5, 199.5)],
    ['steep', at(2.5, 199.5)],
    ['upright', at(0.5, 199.5)],
  ])('goes round a lone wall or costly tile anywhere on a %s line', (_, end) => {
    const grid = new PathGrid(200, 200);
    const start = at(0.5, 0.5);
    const { path } = grid.findPath(start, end);
    for (const point of Route.through([start, end]).sample(200).slice(2, -2)) {
      const { x, y } = tileOf(point);
      for (const cost of [0, 9]) {
        grid.setCost(x, y, cost);
        const samples = samplesOf(grid.findRoute(start, end).route, 0.2);
        const gap = Math.min(...samples.map((sample) => distanceToBox(sample, [x, y, x + 1, y + 1])));
        expect(gap).toBeGreaterThan(cost === 0 ? 0.25 - ROUNDING : 0);
      }
      grid.setCost(x, y, 1);
    }
    expect(grid.smooth(path).points.map(flat)).toEqual([start, end]);
    grid.dispose();
  });

  it('is not changed by odd tiles that are far from it', () => {
    const grid = new PathGrid(300, 100);
    grid.fill(150, 0, 1, 40, 0);
    const { path } = grid.findPath(at(0, 0), at(299, 5));
    const plain = grid.smooth(path).toJSON();
    grid.setCost(10, 90, 0.5);
    grid.setCost(200, 90, 7);
    grid.setExits(100, 90, ['e']);
    expect(grid.smooth(path).toJSON()).toEqual(plain);
    grid.dispose();
  });

  it('takes memory for its turns, and not for its tiles', () => {
    const { length, growth } = inChild([], ({ PathGrid, memoryUsage }) => {
      const grid = new PathGrid(2048, 511);
      for (let y = 1; y < 511; y += 2) grid.fill(y % 4 === 1 ? 0 : 1, y, 2047, 1, 0);
      const { path } = grid.findPath({ x: 0, y: 0 }, { x: 0, y: 510 }, { turnsOnly: true });
      const before = memoryUsage().path;
      return { length: grid.smooth(path).length, growth: memoryUsage().path - before };
    });
    expect(length).toBeGreaterThan(500_000);
    expect(growth).toBeLessThan(500_000);
  });
});

describe('a route that goes nowhere', () => {
  const here = at(1.2, 0.7);

  it.each<[string, (grid: PathGrid) => Route]>([
    ['to where the unit stands', (grid) => grid.findRoute(here, here).route],
    ['on the ground', (grid) => grid.findRoute(here, here, { heightAt: () => 0 }).route],
    ['to a goal already in range', (grid) => grid.findRoute(here, at(0, 0), { range: 2 }).route],
    ['to the wall beside it', (grid) => grid.findRoute(here, at(2.5, 0.5), { closest: true }).route],
    ['out and back', (grid) => grid.smooth([at(1, 0), at(0, 0), at(1, 0)], { from: here, to: here })],
  ])('has one point and a heading, and can be stored: %s', (_, make) => {
    const route = make(parse('..#'));
    expect(route.points).toEqual([{ ...here, z: 0 }]);
    expect(route.pointAt(0)).toEqual({ ...here, z: 0, dx: 1, dy: 0, dz: 0 });
    expect(Route.fromJSON(route.toJSON()).length).toBe(0);
  });
});

describe('smoothing a path that doubles back', () => {
  it('gives a safe route that can be stored', () => {
    const random = new Random(1);
    const costs = Array.from({ length: 16 }, () => Math.floor(random.between(1, 4)));
    const grid = new PathGrid(4, 4, { costs });
    const near = (value: number) => Math.min(Math.max(value + Math.floor(random.between(-1, 2)), 0), 3);
    for (let round = 0; round < 500; round++) {
      const path = [at(round % 4, 1)];
      while (path.length < 12) path.push(at(near(path.at(-1).x), near(path.at(-1).y)));
      const route = grid.smooth(path, { from: at(path[0].x + 0.3, 1.4) });
      expect(Route.fromJSON(route.toJSON()).length).toBe(route.length);
      expect(route.sample(20).every(({ x, y }) => Math.min(x, y, 4 - x, 4 - y) >= 0.25 - ROUNDING)).toBe(true);
    }
  });
});

describe('a route with a profile, links and several goals', () => {
  const layouts = withExtras(worlds).map((layout) => ({ ...layout, hexes: undefined }));

  it('has safe legs that follow the centre, join by links, and end on a goal or truly within range', () => {
    forAll(layouts, 120, (layout) =>
      inWorld(layout, (world) => {
        if (world.chance(0.5)) world.prepare();
        for (let trip = 0; trip < 4; trip++) checkLegs(world);
      }),
    );
  });

  it('stops at the range, stays if it is within it, and gets near a wall that no tile centre is in range of', () => {
    const grid = new PathGrid(40, 40);
    const profile = grid.createProfile();
    const gapAfter = (from: Point, goal: Point, range: number) => {
      const { route } = grid.findRoute(from, goal, { profile, range });
      const { x, y } = route.pointAt(route.length);
      return Math.hypot(x - goal.x, y - goal.y);
    };
    // It stops on the first tile with room in range, a radius inside that tile's edge.
    expect(gapAfter(at(29.02, 30.02), at(30.95, 30.95), 1)).toBeCloseTo(Math.hypot(0.7, 0.45), 8);
    expect(gapAfter(at(20.5, 30.5), at(30.95, 30.5), 1.4)).toBeCloseTo(1.4, 8);
    expect(gapAfter(at(30.01, 30.5), at(29.5, 30.5), 0.6)).toBeCloseTo(0.51, 12);
    grid.setCost(5, 5, 0);
    expect(gapAfter(at(0.5, 5.5), at(5.5, 5.5), 0.8)).toBeCloseTo(0.8, 8);
  });
});

function checkLegs(world: World) {
  const { grid, twin } = world;
  const { from, to, options } = randomTrip(world);
  const target = world.chance(0.3) ? world.target() : { goal: [to, randomTrip(world).to], goals: undefined };
  const isSet = 'has' in target.goal;
  const goals = isSet
    ? target.goals.map(({ x, y }) => at(x + 0.5, y + 0.5))
    : (target.goals ?? (target.goal as Point[]));
  const { profile, range } = options;
  const shift = ((profile?.size ?? 1) - 1) / 2;
  const placeOf = ({ x, y }: Point) => at(x - shift, y - shift);
  const { status, route, legs, links } = grid.findRoute(from, target.goal, options);
  expect([route, links.length]).toEqual([legs[0], Math.max(legs.length - 1, 0)]);

  // A route cuts no corner, so the twin's own steps tell only when it must be found if they cut none either.
  if (!layoutCutsCorners(world) && profile && twin.fits(tileOf(placeOf(from)), options)) {
    const costs = twin.flood([tileOf(placeOf(from))], options);
    const isInRange = ({ x, y }: Point, goal: Point) =>
      range
        ? Math.hypot(x + 0.5 - placeOf(goal).x, y + 0.5 - placeOf(goal).y) <= range
        : tileOf(placeOf(goal)).x === x && tileOf(placeOf(goal)).y === y;
    const mustArrive = twin.tiles.some(
      (tile, index) => costs[index] < Infinity && goals.some((goal) => twin.contains(goal) && isInRange(tile, goal)),
    );
    if (mustArrive) expect(status).toBe('found');
  }
  if (!route) return;

  expect(flat(route.pointAt(0))).toEqual(from);
  const endOf = (leg: Route) => leg.pointAt(leg.length);
  legs.forEach((leg, index) => {
    const places = { length: leg.length, sample: (count: number) => leg.sample(count).map(placeOf) };
    expect(findDanger(twin, places as Route, options)).toBeUndefined();
    if (index === 0) return;
    const link = twin.links.find(({ id }) => id === links[index - 1]);
    const ends = [endOf(legs[index - 1]), leg.pointAt(0)].map((point) => tileOf(placeOf(point)));
    expect([[link.from, link.to], ...(link.oneWay ? [] : [[link.to, link.from]])]).toContainEqual(ends);
  });
  if (status !== 'found' || (range && !profile)) return;
  const end = endOf(legs.at(-1));
  expect(Math.min(...goals.map(({ x, y }) => Math.hypot(x - end.x, y - end.y)))).toBeLessThanOrEqual(range ?? 0);
}

function layoutCutsCorners({ layout }: World) {
  return layout.hasExits || layout.diagonals === 'always' || layout.diagonals === 'cut-corners';
}
