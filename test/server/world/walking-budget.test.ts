import { describe, expect, it } from 'vitest';
import { PathGrid } from 'wayfield';
import { Random } from '../../../bench/workloads/random.ts';
import { at, Stage } from './stage.ts';
import { maze, meter, weightedGrid } from './walking-fixtures.ts';

describe('the search budget', () => {
  it('serves a short search at once beside four long ones', async () => {
    const grid = weightedGrid(1024);
    grid.fill(20, 10, 1, 20, 0);
    const stage = new Stage({ grid });
    const far = [];
    for (let index = 0; index < 4; index++) far.push(await stage.join(at(100.5, 0.5 + index)));
    const { client, entity } = await stage.join(at(15.5, 20.5));
    for (const guest of far) guest.client.goTo(at(1020, 1020));
    stage.step(3);
    client.goTo(at(25.5, 20.5));
    expect(stage.stepUntil(() => entity.route)).toBe(1);
    expect(far.filter((guest) => guest.entity.route)).toEqual([]);
  });

  it('charges each search what it used', () => {
    const grid = new PathGrid(64, 64);
    grid.fill(32, 22, 1, 20, 0);
    grid.fill(0, 0, 64, 8, 2);
    const stage = new Stage({ grid });
    const work = meter(grid);
    const crowd = Array.from({ length: 1000 }, () => stage.world.spawn(at(20.5, 32.5)));
    for (const entity of crowd) entity.goTo(at(40.5, 32.5));
    stage.step();
    const served = crowd.filter(({ route }) => route);
    const each = 16 + work.expansions / work.searches + 32 * served[0].route.points.length;
    expect(work.expansions / work.searches).toBeGreaterThan(256);
    expect(Math.abs(served.length - 50_000 / each)).toBeLessThan(2);
  });

  it('lets an NPC finish a long search while players use all that they can', async () => {
    const stage = new Stage({ grid: weightedGrid(128), searchBudget: 1000 });
    const random = new Random(5);
    const players = [];
    for (let index = 0; index < 20; index++) players.push(await stage.join(at(64.5, 64.5)));
    const npc = stage.world.spawn(at(0.5, 0.5));
    npc.goTo(at(127, 127));
    const click = () => {
      for (const { client } of players) client.goTo(at(random.between(0, 128), random.between(0, 128)));
    };
    expect(stage.stepUntil(() => npc.route, click)).toBeLessThan(1000);
  });

  it('serves an NPC that stands before a pack that walks its old routes', () => {
    const stage = new Stage({ grid: weightedGrid(64), searchBudget: 5000 });
    const pack = Array.from({ length: 200 }, () => stage.world.spawn({ ...at(0.5, 0.5), speed: 0.01 }));
    for (const entity of pack) entity.goTo(at(20, 20));
    stage.stepUntil(() => pack.every(({ route }) => route));
    for (const entity of pack) entity.goTo(at(20, 5));
    const npc = stage.world.spawn(at(40.5, 40.5));
    npc.goTo(at(50, 50));
    expect(stage.stepUntil(() => npc.route)).toBe(1);
  });

  it.each(['one point', 'two corners in turn'])('bounds a mouse held across a maze, on %s', async (kind) => {
    const grid = maze(257);
    const stage = new Stage({ grid });
    const work = meter(grid);
    const players = [];
    for (let index = 0; index < 10; index++)
      players.push(await stage.join({ ...at(1.5, 1.5), sight: { visible: false } }));
    const routes = new Set<{ points: readonly unknown[] }>();
    const ticks = 300;
    for (let tick = 0; tick < ticks; tick++) {
      const goal = at(255.5, kind === 'one point' || tick % 20 < 10 ? 255.5 : 1.5);
      for (const { client } of players) client.goTo(goal);
      stage.step();
      for (const { entity } of players) if (entity.route) routes.add(entity.route);
    }
    const lengths = [...routes].map(({ points }) => points.length);
    const points = lengths.reduce((sum, length) => sum + length);
    expect(players.filter(({ entity }) => !entity.route)).toEqual([]);
    if (kind === 'one point') expect([work.searches, routes.size]).toEqual([10, 10]);
    expect(points / players.length).toBeLessThan(32 * (ticks + 128) + Math.max(...lengths));
    expect(work.expansions + 32 * points).toBeLessThan(50_000 * ticks);
  });

  it('answers a nearby click at once when long routes have used up the allowance', async () => {
    const stage = new Stage({ grid: maze(513), searchBudget: Infinity });
    const { client, entity } = await stage.join({ ...at(1.5, 1.5), speed: 0 });
    for (let tick = 0; tick < 20; tick++) {
      client.goTo(at(511.5, tick % 2 ? 511.5 : 1.5));
      stage.step();
    }
    client.goTo(at(1.75, 1.5));
    stage.step();
    expect(entity.route.length).toBe(0.25);
  });

  it.each([
    [50_000, 30],
    [5000, 5],
  ])('of %i answers a nearby click while %i players click about a maze', async (searchBudget, count) => {
    const grid = maze(129);
    grid.prepare();
    const stage = new Stage({ grid, searchBudget });
    const random = new Random(3);
    const anywhere = () => at(1.5 + 2 * random.below(64), 1.5 + 2 * random.below(64));
    const others = [];
    for (let index = 0; index < count; index++)
      others.push(await stage.join({ ...anywhere(), sight: { visible: false } }));
    const { client, entity } = await stage.join(at(1.5, 1.5));
    const { x, y } = grid.findPath(entity, at(127, 127)).path[6];
    for (let round = 0; round < 100; round++) {
      for (const [index, other] of others.entries()) if ((round + index) % 10 === 0) other.client.goTo(anywhere());
      entity.teleport(1.5, 1.5);
      client.goTo(at(x + 0.5, y + 0.5));
      expect(stage.stepUntil(() => entity.route)).toBeLessThanOrEqual(2);
    }
    expect(others.filter((other) => !other.entity.isMoving).length).toBeLessThan(count / 2);
  });

  it('searches only once for a winding route, while nobody else is waiting', () => {
    const grid = maze(65);
    const stage = new Stage({ grid });
    const work = meter(grid);
    const entity = stage.world.spawn(at(1.5, 1.5));
    entity.goTo(at(63.5, 63.5));
    stage.step();
    expect(32 * entity.route.points.length).toBeGreaterThan(4096);
    expect(work.searches).toBe(1);
  });
});

describe('a long search for a goal that keeps moving', () => {
  /** The way round the wall takes some dozens of ticks to find. */
  function behindWall() {
    const grid = weightedGrid(128);
    grid.fill(32, 0, 1, 125, 0);
    const stage = new Stage({ grid, searchBudget: 100 });
    return { stage, hunter: stage.world.spawn(at(30.5, 10.5)) };
  }
  const circle = (tick: number) => at(37 + 3 * Math.cos(tick / 15), 10 + 3 * Math.sin(tick / 15));

  it('ends, so a chaser sets off', () => {
    const { stage, hunter } = behindWall();
    const prey = stage.world.spawn(circle(0));
    stage.world.on('tick', (tick) => prey.moveTo(circle(tick).x, circle(tick).y));
    hunter.chase({ target: prey });
    expect(stage.stepUntil(() => hunter.route)).toBeLessThan(150);
  });

  it.each([1, 20])('ends if the order is renewed every %i ticks', (period) => {
    const { stage, hunter } = behindWall();
    stage.world.on('tick', (tick) => tick % period === 0 && hunter.goTo(circle(tick)));
    expect(stage.stepUntil(() => hunter.route)).toBeLessThan(150);
  });

  it('ends if the goal runs round a pillar', () => {
    const { stage, hunter } = behindWall();
    stage.world.grid.fill(36, 8, 3, 3, 0);
    const lap = [
      at(35.5, 8.5),
      at(36.5, 7.5),
      at(38.5, 7.5),
      at(39.5, 8.5),
      at(39.5, 10.5),
      at(38.5, 11.5),
      at(36.5, 11.5),
      at(35.5, 10.5),
    ];
    stage.world.on('tick', (tick) => hunter.goTo(lap[tick % lap.length]));
    expect(stage.stepUntil(() => hunter.route)).toBeLessThan(150);
  });

  it('ends for each of a pack in a maze, whose routes take long to smooth', () => {
    const grid = maze(129);
    grid.prepare();
    const stage = new Stage({ grid, searchBudget: 5000 });
    const pack = Array.from({ length: 30 }, () => stage.world.spawn(at(1.5, 1.5)));
    stage.world.on('tick', (tick) => {
      for (const entity of pack) entity.goTo(at(127.5 + 0.4 * Math.sin(tick), 127.5));
    });
    expect(stage.stepUntil(() => pack.every(({ route }) => route))).toBeLessThan(300);
  });

  it.each([
    ['jumps to this side of the wall', [at(26.5, 14.5)]],
    ['is dragged to this side of the wall', [33.5, 32.5, 31.5].map((x) => at(x, 14.5))],
    ['is dragged over the wall, to behind a hedge', [at(33.1, 17.5), at(31.9, 17.5)]],
  ])('is given up when the goal %s', (_, goals) => {
    const { stage, hunter } = behindWall();
    stage.world.grid.fill(31, 16, 1, 1, 0);
    for (const goal of [at(34.5, 14.5), ...goals]) {
      hunter.goTo(goal);
      stage.step(3);
    }
    expect(hunter.route.pointAt(Infinity)).toMatchObject(goals.at(-1));
  });
});
