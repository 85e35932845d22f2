import { describe, expect, it } from 'vitest';
import { PathGrid } from 'wayfield';
import { Random } from '../../../bench/workloads/random.ts';
import { at, expectViewEqual, Stage } from './stage.ts';
import { meter, record, watchSteps, weightedGrid } from './walking-fixtures.ts';

describe('a repeated order', () => {
  it.each([0, 0.4])('keeps twenty entities walking round a wall (goal shaken by %d)', (shake) => {
    const grid = new PathGrid(64, 64);
    grid.fill(32, 0, 1, 60, 0);
    grid.setCost(5, 5, 2);
    const work = meter(grid);
    const stage = new Stage({ grid });
    const random = new Random(1);
    const crowd = Array.from({ length: 20 }, (_, index) => stage.world.spawn(at(26.5, index + 0.5)));
    let goal = at(37.5, 5.5);
    for (let tick = 0; tick < 100; tick++) {
      goal = at(37.5 + shake * random.between(-1, 1), 5.5);
      for (const entity of crowd) entity.goTo(goal);
      stage.step();
    }
    expect(crowd.filter(({ y }, index) => y < index + 19)).toEqual([]);
    expect(work.searches).toBe(20);
    const events = record(stage);
    stage.stepUntil(() => crowd.every(({ isMoving }) => !isMoving));
    expect(crowd.map(({ x, y }) => at(x, y))).toEqual(crowd.map(() => goal));
    expect(events.map(([name]) => name)).toEqual(crowd.map(() => 'arrive'));
  });

  it('is answered again at its goal, with no search and nothing sent', async () => {
    const stage = new Stage();
    const { client, entity, batches } = await stage.join(at(0.5, 0.5));
    client.goTo(at(3.5, 0.5));
    stage.stepUntil(() => !entity.isMoving);
    const [events, work, sent] = [record(stage), meter(stage.world.grid), batches.length];
    client.goTo(at(3.5, 0.5));
    stage.step(2);
    expect([events, work.searches, batches.length]).toEqual([[['arrive', entity.id, 'found']], 0, sent]);
  });

  it.each([
    [false, 'noRoute', 'unreachable'],
    [true, 'arrive', 'partial'],
  ])('to a walled-off goal is seldom searched for, until a door opens (closest: %s)', (closest, name, status) => {
    const stage = new Stage();
    const { grid } = stage.world;
    grid.fill(10, 0, 1, 100, 0);
    const entity = stage.world.spawn(at(9.5, 5.5));
    const [events, work] = [record(stage), meter(grid)];
    const order = () => {
      entity.goTo(at(20.5, 5.5), { closest });
      stage.step();
    };
    for (let tick = 0; tick < 50; tick++) order();
    expect([work.searches, events.at(-1)]).toEqual([1, [name, entity.id, status]]);
    expect(events.splice(0).length).toBeGreaterThanOrEqual(49);
    for (let tick = 0; tick < 50; tick++) {
      grid.setCost(50, 50, tick % 2);
      order();
    }
    expect([work.searches, events.length]).toEqual([6, 5]);
    grid.setCost(10, 5, 1);
    order();
    expect(entity.route.length).toBe(11);
  });

  it('that an edit has put a wall on, at its goal, fails', () => {
    const stage = new Stage();
    const entity = stage.world.spawn(at(1.5, 1.5));
    entity.goTo(at(2.5, 1.5));
    stage.stepUntil(() => !entity.isMoving);
    const events = record(stage);
    stage.world.grid.setCost(2, 1, 0);
    entity.goTo(at(2.5, 1.5));
    stage.step(2);
    expect(events).toEqual([['noRoute', entity.id, 'unreachable']]);
  });
});

describe('a new order', () => {
  it('leaves the entity walking, and it then joins the new route without a jump or a step back', async () => {
    const stage = new Stage({ grid: weightedGrid(128), searchBudget: 600 });
    const { client, entity } = await stage.join(at(5.5, 60.5));
    client.goTo(at(25.5, 60.5));
    stage.stepUntil(() => entity.route);
    const old = entity.route;
    const check = watchSteps(stage, entity);
    client.goTo(at(120.5, 70.5));
    const waited = stage.stepUntil(
      () => entity.route !== old,
      () => expect(check()).toBeGreaterThan(0.1),
    );
    expect(waited).toBeGreaterThan(8);
    const joinedAt = entity.x;
    const events = record(stage);
    stage.stepUntil(
      () => !entity.isMoving,
      () => {
        expect(check()).toBeGreaterThan(0);
        expect(entity.x).toBeGreaterThan(joinedAt - 0.5);
        expectViewEqual(stage.world, client);
      },
    );
    expect([entity.x, entity.y, events]).toEqual([120.5, 70.5, [['arrive', entity.id, 'found']]]);
  });

  it('is planned afresh if the entity has dropped off a ledge meanwhile', () => {
    const grid = weightedGrid(64);
    grid.fill(0, 2, 63, 1, 0);
    grid.fill(0, 0, 64, 2, 1);
    grid.setCost(1, 2, 1);
    for (const y of [0, 1]) grid.setExits(3, y, ['e']);
    const stage = new Stage({ grid, searchBudget: 200 });
    const entity = stage.world.spawn({ ...at(1.5, 0.5), speed: 10 });
    entity.goTo(at(30.5, 0.5));
    stage.stepUntil(() => entity.route);
    entity.goTo(at(2.5, 62.5));
    stage.stepUntil(() => !entity.isMoving, watchSteps(stage, entity));
    expect([entity.x, entity.y]).toEqual([2.5, 62.5]);
  });

  it.each([1, 2, 3])('always takes the entity to the latest goal, among doors (seed %d)', (seed) => {
    const random = new Random(seed);
    const grid = weightedGrid(48);
    for (const x of [12, 24, 36]) grid.fill(x, 4, 1, 44, 0);
    const stage = new Stage({ grid, searchBudget: 1500 });
    const anywhere = () => at(12 * random.below(4) + random.between(3, 8), random.between(2, 44));
    const crowd = Array.from({ length: 12 }, (_, index) => {
      const entity = stage.world.spawn({ ...anywhere(), speed: random.between(2, 8) });
      const size = 1 + (index % 2);
      return { entity, size, aim: anywhere(), goal: at(entity.x, entity.y), check: watchSteps(stage, entity, size) };
    });
    const checkAll = () => {
      for (const { check } of crowd) check();
    };
    for (let tick = 0; tick < 600; tick++) {
      const door = at(12 * (1 + random.below(3)), 10 * (1 + random.below(4)));
      if (stage.world.within(door, 4).length === 0) grid.fill(door.x, door.y, 1, 2, random.below(2));
      for (const unit of crowd) {
        if (random.chance(0.02)) unit.aim = anywhere();
        if (random.chance(0.5)) continue;
        unit.goal = random.chance(0.5) ? unit.aim : at(unit.aim.x + random.between(-1, 1), unit.aim.y);
        unit.entity.goTo(unit.goal, { size: unit.size });
      }
      stage.step();
      checkAll();
    }
    stage.stepUntil(() => crowd.every(({ entity }) => !entity.isMoving), checkAll);
    expect(crowd.map(({ entity: { x, y } }) => at(x, y))).toEqual(crowd.map(({ goal }) => goal));
  });
});
