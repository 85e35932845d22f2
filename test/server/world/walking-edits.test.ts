import { describe, expect, it, vi } from 'vitest';
import { PathGrid } from 'wayfield';
import { apart, at, expectViewEqual, Stage } from './stage.ts';
import { meter, record, watchSteps } from './walking-fixtures.ts';

describe('an edit', () => {
  it.each([1, 2, 3])('beside the route of a unit of size %d does not slow it', (size) => {
    const stage = new Stage();
    const { grid } = stage.world;
    const entity = stage.world.spawn(at(0.5, 10.5));
    const work = meter(grid);
    entity.goTo(at(40.5, 10.5), { size });
    stage.step();
    const edit = () => {
      for (const y of [9, 10 + size]) grid.setCost(entity.x + 2, y, stage.world.tick % 2);
      grid.setCost(entity.x + 1, 10, 2);
    };
    expect([stage.stepUntil(() => !entity.isMoving, edit), work.searches]).toEqual([200, 1]);
  });

  it.each([2, 3])('that meets only the far side of a unit of size %d makes it plan again', (size) => {
    const stage = new Stage();
    const entity = stage.world.spawn(at(0.5, 10.5));
    entity.goTo(at(40.5, 10.5), { size });
    stage.step(5);
    stage.world.grid.setCost(20, 9 + size, 0);
    stage.stepUntil(() => !entity.isMoving, watchSteps(stage, entity, size));
    expect([entity.x, entity.y]).toEqual([40.5, 10.5]);
  });

  it('does not stop one whose goal is closer to a wall than its radius', () => {
    const stage = new Stage();
    const { grid } = stage.world;
    grid.setCost(10, 5, 0);
    const entity = stage.world.spawn(at(0.5, 5.5));
    const work = meter(grid);
    entity.goTo(at(9.99, 5.5));
    stage.stepUntil(
      () => !entity.isMoving,
      () => grid.setCost(10, 5, 0),
    );
    expect([entity.x, work.searches]).toEqual([9.99, 1]);
  });

  it('costs nothing for the routes that are far from it', () => {
    const stage = new Stage({ grid: new PathGrid(256, 256), searchBudget: Infinity });
    const { grid } = stage.world;
    const crowd = Array.from({ length: 20_000 }, (_, index) => stage.world.spawn(at(20.5, 20.5 + (index % 200))));
    for (const entity of crowd) entity.goTo(at(200.5, entity.y));
    stage.step();
    const [work, lineOfSight] = [meter(grid), vi.spyOn(grid, 'lineOfSight')];
    for (let edit = 0; edit < 17; edit++) grid.setCost(15 * edit, edit % 2 ? 2 : 250, 0);
    stage.step();
    expect([work.searches, lineOfSight.mock.calls.length]).toEqual([0, 0]);
    grid.setCost(100, 100, 0);
    stage.step();
    expect(work.searches).toBe(100);
  });
});

describe('an entity that a wall is built on', () => {
  it.each([1, 2])('walks out on the side of its goal (size %d)', async (size) => {
    const stage = new Stage({ routes: { size } });
    const { client, entity } = await stage.join(at(10.5, 5.5));
    const events = record(stage);
    stage.world.grid.fill(10, 0, 1, 100, 0);
    client.goTo(at(15.5, 5.5));
    stage.stepUntil(
      () => !entity.isMoving,
      () => expectViewEqual(stage.world, client),
    );
    expect([entity.x, entity.y, events]).toEqual([15.5, 5.5, [['arrive', entity.id, 'found']]]);
  });

  it('walks on by itself if it was under way, without a jump', () => {
    const stage = new Stage();
    const entity = stage.world.spawn(at(0.5, 10.5));
    entity.goTo(at(30.5, 10.5));
    stage.step(51);
    stage.world.grid.fill(8, 8, 5, 5, 0);
    let { x, y } = entity;
    stage.stepUntil(
      () => !entity.isMoving,
      () => {
        expect(Math.hypot(entity.x - x, entity.y - y)).toBeLessThan(0.2001);
        ({ x, y } = entity);
      },
    );
    expect([x, y]).toEqual([30.5, 10.5]);
  });

  it('does not leave through an older wall, and stays if it is buried deep', () => {
    const stage = new Stage();
    const events = record(stage);
    const [shut, buried] = [at(10.5, 5.5), at(70.5, 70.5)].map((point) => stage.world.spawn(point));
    stage.world.grid.fill(11, 0, 1, 100, 0);
    stage.world.grid.setCost(10, 5, 0);
    stage.world.grid.fill(50, 50, 41, 41, 0);
    for (const entity of [shut, buried]) entity.goTo(at(15.5, 5.5));
    stage.step(3);
    expect(events).toEqual([
      ['noRoute', shut.id, 'unreachable'],
      ['noRoute', buried.id, 'blocked-start'],
    ]);
  });

  it.each(['goTo', 'steer'])(
    'leaves a cave-in along its corridor by %s, though the room next door is nearer',
    (order) => {
      const stage = new Stage();
      const { grid } = stage.world;
      for (const y of [1, 3]) grid.fill(0, y, 100, 1, 0);
      const entity = stage.world.spawn(at(15.5, 2.5));
      stage.step();
      for (let x = 13; x <= 17; x++) grid.setCost(x, 2, 0);
      if (order === 'goTo') entity.goTo(at(2.5, 5.5), { closest: true });
      else entity.steer(at(-1, 0.5));
      stage.stepUntil(
        () => entity.x < 5,
        () => expect(Math.floor(entity.y)).toBe(2),
      );
    },
  );

  it('leaves through the newest walls, if a cave-in has closed in on it', () => {
    const stage = new Stage();
    const { grid } = stage.world;
    for (const y of [1, 3]) grid.fill(0, y, 100, 1, 0);
    const entity = stage.world.spawn(at(15.5, 2.5));
    for (const gap of [2, 1, 0]) {
      stage.step();
      for (const x of [15 - gap, 15 + gap]) grid.setCost(x, 2, 0);
    }
    entity.goTo(at(2.5, 5.5), { closest: true });
    stage.stepUntil(() => !entity.isMoving);
    expect([entity.x, entity.y]).toEqual([2.5, 2.5]);
  });

  it('stops at a door that shuts on its way out', () => {
    const grid = new PathGrid(40, 12);
    grid.fill(0, 0, 20, 12, 0);
    grid.fill(0, 5, 20, 1, 1);
    const stage = new Stage({ grid });
    const events = record(stage);
    const entity = stage.world.spawn({ ...at(12, 5.9), profile: grid.createProfile({ size: 2 }) });
    entity.goTo(at(30, 5));
    stage.step(5);
    expect(entity.x).toBeGreaterThan(12.5);
    grid.setCost(17, 5, 0);
    stage.stepUntil(() => !entity.isMoving);
    expect([entity.x < 17, events]).toEqual([true, [['noRoute', entity.id, 'blocked-start']]]);
  });

  it('is not held up if the game sets that wall again in every tick', () => {
    const stage = new Stage();
    const work = meter(stage.world.grid);
    const entity = stage.world.spawn(at(10.5, 10.5));
    stage.world.on('tick', () => stage.world.grid.fill(8, 8, 5, 5, 0));
    entity.goTo(at(30.5, 10.5));
    expect(stage.stepUntil(() => !entity.isMoving)).toBeLessThanOrEqual(103);
    expect(work.searches).toBe(2);
  });

  it.each([2, 3, 4])('walks out with a body of size %i, whose centre is in the open', (size) => {
    const stage = new Stage();
    const unit = { speed: 2, profile: stage.world.grid.createProfile({ size }), body: { radius: size / 2 - 0.1 } };
    const [one, other] = [20.5, 20.4 + size].map((y) => stage.world.spawn({ ...at(20.8, y), ...unit }));
    one.goTo(at(20.8, 35));
    other.goTo(at(20.8, 5));
    stage.step(2);
    stage.world.grid.fill(21, 15, 1, 11, 0);
    for (let tick = 0; tick < 60; tick++) {
      const last = at(one.x, one.y);
      stage.step();
      expect(apart(one, last)).toBeLessThan(0.2);
    }
    expect(stage.world.grid.lineOfSight(one, one, 0, unit)).toBe(true);
  });

  it('leaves through an older wall if there is no other way', () => {
    const stage = new Stage();
    const { grid } = stage.world;
    const entity = stage.world.spawn(at(10.5, 5.5));
    grid.fill(9, 4, 3, 3, 0);
    stage.step();
    grid.setCost(10, 5, 0);
    entity.goTo(at(20.5, 5.5));
    stage.stepUntil(() => !entity.isMoving);
    expect([entity.x, entity.y]).toEqual([20.5, 5.5]);
  });

  it('stays on its side of a thin wall', () => {
    const stage = new Stage();
    const { grid } = stage.world;
    for (let y = 0; y < 100; y++) grid.setExits(9, y, ['n', 's', 'sw', 'w', 'nw']);
    const entity = stage.world.spawn(at(9.5, 4.5));
    grid.setCost(9, 4, 0);
    entity.goTo(at(18.5, 4.5), { closest: true });
    stage.stepUntil(() => !entity.isMoving);
    expect([entity.x, Math.abs(entity.y - 4.5)]).toEqual([9.5, 1]);
  });

  it.each([1, 5, 12])('walks out with a body that another is pressing on (a wall %i wide)', (width) => {
    const stage = new Stage();
    const [one, other] = [30.5, 31.1].map((x) => stage.world.spawn({ ...at(x, 30.5), speed: 2, body: {} }));
    one.goTo(at(60, 30.5));
    other.goTo(at(2, 30.5));
    stage.step(2);
    stage.world.grid.fill(30 - (width >> 1), 30 - (width >> 1), width, width, 0);
    let last = at(one.x, one.y);
    stage.stepUntil(
      () => !one.isMoving,
      () => {
        expect(apart(one, last)).toBeLessThan(0.2);
        last = at(one.x, one.y);
      },
    );
    expect(apart(one, at(60, 30.5))).toBeLessThan(0.1);
  });
});
