import { describe, expect, it } from 'vitest';
import { PathGrid } from 'wayfield';
import type { Entity } from 'wayfield/server';
import { at, Stage } from './stage.ts';
import { meter, record } from './walking-fixtures.ts';

const [RED_GATE, BLUE_GATE] = [1, 2];
const [START, GOAL] = [at(5.5, 15.5), at(25.5, 15.5)];
const spot = ({ x, y }) => at(x, y);

/** A wall at x = 15, with a red gate in the north, a blue one in the south, and a gap at its north end. */
function border(routes = (_: Record<'red' | 'blue', ReturnType<PathGrid['createProfile']>>) => ({})) {
  const grid = new PathGrid(30, 30);
  grid.fill(15, 0, 1, 30, 0);
  grid.fillTerrain(15, 2, 1, 4, RED_GATE);
  grid.fillTerrain(15, 24, 1, 4, BLUE_GATE);
  grid.setCost(15, 0, 1);
  const red = grid.createProfile({ terrainCosts: { [RED_GATE]: 1 } });
  const blue = grid.createProfile({ terrainCosts: { [BLUE_GATE]: 1 } });
  const stage = new Stage({ grid, routes: routes({ red, blue }), join: () => ({ ...START, profile: blue }) });
  /** Walks to the end, and says where it passed the wall. */
  const gateOf = (entity: Entity) => {
    let gate = 'none';
    stage.stepUntil(
      () => !entity.isMoving,
      () => {
        if (Math.floor(entity.x) === 15) gate = ['gap', 'red', 'blue'][grid.getTerrain(15, entity.y)];
      },
    );
    entity.teleport(START.x, START.y);
    return gate;
  };
  return { grid, red, blue, stage, world: stage.world, events: record(stage), gateOf };
}

describe('the profile of an order', () => {
  it('is the call’s, or else the entity’s, or else the world’s, and a size replaces it', () => {
    const { world, red, blue, gateOf } = border(({ red }) => ({ profile: red }));
    const entity = world.spawn(START);
    const go = (options?: object) => {
      entity.goTo(GOAL, options);
      return gateOf(entity);
    };
    expect([go(), go({ profile: blue }), go({ size: 1 })]).toEqual(['red', 'blue', 'gap']);
    entity.profile = blue;
    expect([go(), go({ range: 1 }), go({ profile: red }), go({ size: 1 })]).toEqual(['blue', 'blue', 'red', 'gap']);
    entity.profile = undefined;
    expect(go()).toBe('red');
  });

  it('replaces the world’s size', () => {
    const { world, red, blue, gateOf } = border(() => ({ size: 2 }));
    const [first, second] = [world.spawn({ ...START, profile: red }), world.spawn(START)];
    first.goTo(GOAL);
    expect(gateOf(first)).toBe('red');
    second.goTo(GOAL, { profile: blue });
    expect(gateOf(second)).toBe('blue');
    expect(() => second.goTo(GOAL, { size: 2, profile: blue })).toThrow(/^Entity.goTo: size must be left out/);
  });

  it('is a player’s own for its clicks', async () => {
    const { stage, red, blue, gateOf } = border();
    const { client, entity } = await stage.join({});
    expect(entity.profile).toBe(blue);
    client.goTo(GOAL);
    expect(gateOf(entity)).toBe('blue');
    entity.profile = red;
    client.goTo(GOAL);
    expect(gateOf(entity)).toBe('red');
  });

  it('changes with the entity’s on the way, unless the call gave it', () => {
    const { stage, world, red, blue, gateOf } = border();
    const entity = world.spawn(START);
    const turnCoat = (options?: object) => {
      entity.profile = red;
      entity.goTo(GOAL, options);
      stage.step(20);
      entity.profile = blue;
      return gateOf(entity);
    };
    expect([turnCoat(), turnCoat({ profile: red })]).toEqual(['blue', 'red']);
  });

  it('tells a repeated order from a new one', () => {
    const { grid, stage, world, red, blue } = border();
    const entity = world.spawn(START);
    const work = meter(grid);
    const searches = [red, red, blue, blue].map((profile) => {
      entity.goTo(GOAL, { profile });
      stage.step();
      return work.searches;
    });
    expect(searches).toEqual([1, 1, 2, 2]);
  });
});

describe('a range with a profile', () => {
  function hunt() {
    const stage = new Stage();
    const wolf = stage.world.spawn({ ...at(29.02, 30.02), profile: stage.world.grid.createProfile() });
    const gapAfterGoingTo = (prey) => {
      wolf.goTo(prey, { range: 1 });
      stage.stepUntil(() => !wolf.isMoving);
      return Math.hypot(wolf.x - prey.x, wolf.y - prey.y);
    };
    return { stage, gapAfterGoingTo };
  }

  it('is a true distance, so the wolf can bite', () => {
    const { stage, gapAfterGoingTo } = hunt();
    const gap = gapAfterGoingTo(stage.world.spawn(at(30.95, 30.95)));
    expect(gap).toBeLessThanOrEqual(1);
    expect(gap).toBeGreaterThan(0.75);
  });

  it('follows prey that moves within its tile', () => {
    const { gapAfterGoingTo } = hunt();
    for (const prey of [at(30.05, 30.05), at(30.95, 30.95)]) expect(gapAfterGoingTo(prey)).toBeLessThanOrEqual(1);
  });
});

describe('an edit, to an entity with a profile', () => {
  it('of terrain stops only those whom it bars', () => {
    const { grid, stage, world, red, blue, gateOf } = border();
    const [first, second] = [red, blue].map((profile) => world.spawn({ ...START, profile }));
    for (const entity of [first, second]) entity.goTo(GOAL);
    stage.step(5);
    const work = meter(grid);
    grid.fillTerrain(15, 2, 1, 4, BLUE_GATE);
    expect([gateOf(first), spot(second), work.searches]).toEqual(['gap', GOAL, 1]);
  });

  it.each([2, 3, 4, 15])('stops a centred unit of size %d if and only if it touches the footprint', (size) => {
    const stage = new Stage();
    const { grid } = stage.world;
    const profile = grid.createProfile({ size });
    const work = meter(grid);
    const y = 40 + size / 2;
    const plansAgain = (row: number) => {
      const entity = stage.world.spawn({ ...at(10.5, y), profile });
      entity.goTo(at(80.5, y));
      stage.step(2);
      const before = work.searches;
      grid.setCost(50, row, 0);
      stage.step();
      grid.setCost(50, row, 1);
      entity.remove();
      return work.searches > before;
    };
    expect([39, 40, 39 + size, 40 + size].map(plansAgain)).toEqual([false, true, true, false]);
  });

  it.each([1, 2, 3])('that floods a unit of size %d has it walk out by the nearest side', (size) => {
    const stage = new Stage();
    const { grid } = stage.world;
    const profile = grid.createProfile({ size, terrainCosts: { 1: 0 } });
    const entity = stage.world.spawn({ ...at(20 + size / 2, 20 + size / 2), profile });
    grid.fillTerrain(10, 10, 11 + size, 30, 1);
    entity.goTo(at(5.5, 5.5));
    stage.step();
    expect(entity.route.points.at(-1)).toMatchObject(at(21 + 1.5 * size, 20 + size / 2));
    stage.stepUntil(() => !entity.isMoving);
    expect(spot(entity)).toEqual(at(5.5, 5.5));
  });

  it('that squeezes a large unit does not send it through a wall', () => {
    const stage = new Stage();
    const { grid } = stage.world;
    const entity = stage.world.spawn({
      ...at(20.5, 20.5),
      profile: grid.createProfile({ size: 3, terrainCosts: { 1: 0 } }),
    });
    for (const x of [19, 21]) grid.fillTerrain(x, 15, 1, 20, 1);
    entity.goTo(at(40.5, 20.5));
    stage.step();
    expect(entity.route.points.at(-1)).toMatchObject(at(20.5, 13.5));
  });
});

describe('a disposed profile', () => {
  const messages = (stage: Stage) => stage.errors.splice(0).map((error) => (error as Error).message);

  it('is rejected by name', async () => {
    const { stage, world, blue } = border();
    const { client, entity } = await stage.join({});
    blue.dispose();
    expect(() => entity.goTo(GOAL)).toThrow('Entity.goTo: the profile has been disposed');
    expect(() => world.spawn({ ...START, profile: blue })).toThrow('World.spawn: the profile has been disposed');
    client.goTo(GOAL);
    expect(messages(stage)).toEqual(["World: a client's goTo: the profile has been disposed"]);
  });

  it.each(['a search', 'an edit', 'a link', 'a moved goal'])('stops its entity at %s, and nobody else', (moment) => {
    const { grid, stage, world, red, blue, events } = border();
    if (moment === 'a link') grid.addLink(at(8, 15), at(22, 15), { cost: 1 });
    const [entity, other] = [red, blue].map((profile) => world.spawn({ ...START, profile }));
    for (const each of [entity, other]) each.goTo(GOAL);
    if (moment !== 'a search') stage.step(2);
    if (moment === 'a moved goal') entity.goTo(at(25.6, 15.5));
    red.dispose();
    if (moment === 'an edit') grid.fillTerrain(15, 2, 1, 4, 0);
    stage.stepUntil(() => !other.isMoving);
    expect([entity.isMoving, entity.x < 15, events]).toEqual([false, true, [['arrive', other.id, 'found']]]);
    expect(messages(stage)).toEqual([expect.stringMatching(/: the profile has been disposed$/)]);
  });
});
