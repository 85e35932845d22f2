import { describe, expect, it, vi } from 'vitest';
import { PathGrid } from 'wayfield';
import { generateMap } from '../../../bench/workloads/maps.ts';
import { Random } from '../../../bench/workloads/random.ts';
import { at, Stage } from './stage.ts';
import { record } from './walking-fixtures.ts';

/** Ground so uneven that a long search takes thousands of expansions. */
function roughGrid(diagonals?) {
  const { costs, scenarios } = generateMap(96, 4);
  const grid = new PathGrid(96, 96, { diagonals, costs: costs.map((cost, index) => cost * (1 + (index % 5))) });
  const trips = scenarios.filter(({ start, goal }) => Math.hypot(start.x - goal.x, start.y - goal.y) > 50);
  return { grid, trips };
}

describe('an entity', () => {
  it('walks where its client asks, at its own speed, and nobody else does', async () => {
    const stage = new Stage();
    const events = record(stage);
    const other = await stage.join(at(1.5, 3.5));
    const { client, entity } = await stage.join({ ...at(0.5, 0.5), speed: 5 });
    client.goTo(at(10.5, 0.5));
    stage.step(21);
    expect([entity.x, entity.y]).toEqual([5.5, 0.5]);
    expect(stage.stepUntil(() => !entity.isMoving)).toBe(20);
    expect(events).toEqual([['arrive', entity.id, 'found']]);
    expect([other.entity.x, other.entity.y]).toEqual([1.5, 3.5]);
  });

  it('gets as near as it can to a wall or to a point off the map, for a client', async () => {
    const stage = new Stage({ grid: new PathGrid(4, 4) });
    const events = record(stage);
    const { client, entity } = await stage.join(at(0.5, 0.5));
    for (const [x, end] of [
      [4, 3.5],
      [-0.5, 0.5],
      [2 ** 32, 3.5],
      [-1e300, 0.5],
    ]) {
      client.goTo(at(x, 0));
      stage.stepUntil(() => !entity.isMoving);
      expect([entity.x, entity.y, events.pop()]).toEqual([end, 0.5, ['arrive', entity.id, 'partial']]);
    }
  });

  it('obeys its client only as the game allows', async () => {
    const stage = new Stage({ allowMove: (_player, to) => to !== undefined && to.x < 5 });
    const { client, entity } = await stage.join(at(0.5, 0.5));
    client.goTo(at(9, 9));
    expect(entity.isMoving).toBe(false);
    client.goTo(at(4, 4));
    client.stop();
    expect(entity.isMoving).toBe(true);
  });

  it('plans again when an edit blocks its way, and only then', async () => {
    const stage = new Stage();
    const { grid } = stage.world;
    const { client, entity, news } = await stage.join(at(0.5, 10.5));
    const events = record(stage);
    client.goTo(at(30.5, 10.5));
    stage.step(20);
    const { route } = entity;
    grid.setCost(1, 10, 0);
    grid.setCost(15, 11, 0);
    grid.setCost(20, 10, 3);
    stage.step();
    expect(entity.route).toBe(route);

    grid.fill(Math.ceil(entity.x + 0.01), 0, 1, 20, 0);
    const staysOutOfWalls = () => expect(grid.getCost(entity.x, entity.y)).toBeGreaterThan(0);
    stage.step();
    expect(entity.route.length).toBeGreaterThan(route.length);
    stage.stepUntil(() => !entity.isMoving, staysOutOfWalls);
    expect([entity.x, entity.y, events]).toEqual([30.5, 10.5, [['arrive', entity.id, 'found']]]);

    entity.goTo(at(60, 10));
    stage.step();
    for (let y = 0; y < 100; y++) grid.setExits(40, y, ['n', 's', 'w']);
    stage.stepUntil(() => !entity.isMoving);
    expect([news(), entity.x < 40]).toEqual([[['noRoute', 'unreachable']], true]);
  });

  it('never stands in a wall while walls come and go around a crowd', () => {
    const stage = new Stage({ grid: new PathGrid(30, 30), searchBudget: 2000 });
    const { world } = stage;
    const random = new Random(4);
    const anywhere = () => at(random.between(0, 30), random.between(0, 30));
    const crowd = Array.from({ length: 30 }, () => world.spawn({ ...anywhere(), speed: random.between(2, 30) }));
    const events = record(stage);
    const edit = () => {
      const { x, y } = anywhere();
      const centre = at(Math.floor(x) + 0.5, Math.floor(y) + 0.5);
      if (world.within(centre, 0.75).length === 0) world.grid.setCost(x, y, random.chance(0.3) ? 0 : 1);
    };
    world.on('tick', edit);
    for (let tick = 0; tick < 600; tick++) {
      for (const entity of crowd) if (!entity.isMoving) entity.goTo(anywhere());
      for (let edits = random.below(tick % 50 ? 3 : 40); edits > 0; edits--) edit();
      world.step();
      expect(crowd.filter(({ x, y }) => world.grid.getCost(x, y) === 0)).toEqual([]);
    }
    expect(events.filter(([name]) => name === 'arrive').length).toBeGreaterThan(200);
  });
});

describe('the search budget', () => {
  it.each(['no-cutting', 'always'])('is kept in every tick, and everyone still gets a route (%s)', (diagonals) => {
    const { grid, trips } = roughGrid(diagonals);
    let spent = 0;
    const findRoute = grid.findRoute.bind(grid);
    const startRoute = grid.startRoute.bind(grid);
    vi.spyOn(grid, 'findRoute').mockImplementation((from, to, options) => {
      spent += options.maxExpansions;
      return findRoute(from, to, options);
    });
    vi.spyOn(grid, 'startRoute').mockImplementation((...trip) => {
      const search = startRoute(...trip);
      const step = (slice: number) => {
        spent += slice;
        return search.step(slice);
      };
      return {
        step,
        cancel: () => search.cancel(),
        get expansions() {
          return search.expansions;
        },
      };
    });
    const stage = new Stage({ grid, searchBudget: 1000 });
    const events = record(stage);
    const crowd = trips.map(({ start }) => stage.world.spawn({ ...start, speed: 100 }));
    for (const [index, entity] of crowd.entries()) entity.goTo(trips[index].goal);
    const steps = stage.stepUntil(
      () => events.length === crowd.length,
      () => {
        expect(spent).toBeLessThanOrEqual(1000);
        spent = 0;
      },
    );
    expect(steps).toBeGreaterThan(crowd.length);
    expect(crowd.map(({ x, y }) => at(x, y))).toEqual(trips.map(({ goal }) => goal));
  });

  it('serves a player before a crowd of NPCs', async () => {
    const stage = new Stage({ searchBudget: 1000 });
    const { client, entity } = await stage.join(at(0.5, 0.5));
    const crowd = Array.from({ length: 100 }, () => stage.world.spawn(at(50, 50)));
    for (const npc of crowd) npc.goTo(at(60, 70));
    client.goTo(at(5, 5));
    stage.step();
    expect(entity.route).toBeDefined();
    // Each of these straight routes is charged 80: 16 to start, and 32 for each end.
    expect(crowd.filter(({ route }) => route).length).toBe(12);
  });

  it('is not spent on an order that was replaced, or on an entity that is gone', () => {
    const { grid, trips } = roughGrid();
    const stage = new Stage({ grid, searchBudget: 300 });
    const events = record(stage);
    const crowd = [0, 1, 2].map(() => stage.world.spawn(trips[0].start));
    for (const entity of crowd) entity.goTo(trips[0].goal);
    stage.step(8);
    crowd[0].remove();
    crowd[1].teleport(3, 3);
    crowd[2].goTo(trips[0].start);
    stage.step(100);
    expect([events, crowd[1].x, crowd[1].isMoving]).toEqual([[['arrive', crowd[2].id, 'found']], 3, false]);
  });
});

it('NPCs find what is near them now', () => {
  const { world } = new Stage();
  const [wolf, sheep, dog, gone] = [
    [0, 'wolf'],
    [20, 'sheep'],
    [1, 'dog'],
    [0.5, 'sheep'],
  ].map(([x, kind]) => world.spawn({ x: Number(x), y: 0, state: { kind } }));
  expect(world.nearest(wolf)[0]).toBe(gone);
  gone.remove();
  sheep.moveTo(3, 0);
  expect(
    world
      .within(wolf, 3)
      .map(({ id }) => id)
      .sort(),
  ).toEqual([wolf.id, sheep.id, dog.id]);
  expect(world.nearest(wolf, { filter: ({ state }) => state.kind === 'sheep', maxDistance: 5 })[0]).toBe(sheep);
});
