// How agents treat each other, and their orders.

import { describe, expect, it } from 'vitest';
import { PathGrid } from 'wayfield';
import { distance } from './measures.ts';
import { countSearches, Stage } from './stage.ts';

/** A corridor that runs east, with a room at each end. */
function corridor(width: number) {
  const grid = new PathGrid(40, 15);
  grid.fill(12, 0, 16, 15, 0);
  grid.fill(12, 7, 16, width, 1);
  return grid;
}

describe('one agent', () => {
  it('walks straight to its goal at its speed, and arrives once', () => {
    const stage = new Stage();
    const id = stage.add(0, 0, { speed: 5 });
    stage.crowd.goTo(id, { x: 6, y: -8 });
    stage.run(1);
    expect(Object.values(stage.at(id))).toEqual([3, -4, 3, -4].map((value) => expect.closeTo(value, 9)));
    stage.run(3);
    expect(stage.at(id)).toEqual({ x: expect.closeTo(6, 9), y: expect.closeTo(-8, 9), vx: 0, vy: 0 });
    expect([stage.arrived, stage.stuck]).toEqual([[id], []]);
  });

  it('stops at its range', () => {
    const stage = new Stage();
    stage.walk(stage.add(0, 0), { x: 10, y: 0 }, { range: 3 });
    expect(stage.at(0).x).toBeGreaterThanOrEqual(7);
    expect(stage.at(0).x).toBeLessThan(7.01);
  });

  it('is steered no faster than its speed, until it is stopped', () => {
    const stage = new Stage();
    const [slow, fast] = [stage.add(0, 0), stage.add(0, 50)];
    stage.crowd.steerMany([slow, fast], [1, 0, 100, 0]);
    stage.run(2);
    stage.crowd.stop(slow);
    stage.run(1);
    expect([stage.at(slow).x, stage.at(fast).x]).toEqual([expect.closeTo(2, 9), expect.closeTo(12, 9)]);
  });

  it('reports no order that another, or its removal, has replaced', () => {
    const stage = new Stage();
    const { crowd } = stage;
    const ids = [0, 1, 2, 3].map((row) => stage.add(0, 10 * row));
    for (const id of ids) crowd.goTo(id, { x: 1, y: 10 * id });
    crowd.stop(0);
    crowd.steer(1, 1, 0);
    crowd.delete(2);
    crowd.goTo([3, 3], { x: 5, y: 30 });
    stage.run(5);
    expect([stage.arrived, stage.stuck]).toEqual([[3], []]);
  });

  it('keeps its goal through teleport and configure', () => {
    const stage = new Stage(corridor(3));
    const id = stage.add(2, 2);
    stage.crowd.goTo(id, { x: 35, y: 2 });
    stage.run(2);
    stage.crowd.teleport(id, 2, 13);
    stage.run(1);
    stage.crowd.configure(id, { radius: 1.2, speed: 8 });
    expect(stage.finish(1)).toEqual({ arrived: 1, stuck: 0 });
    expect(distance(stage.at(id), { x: 35, y: 2 })).toBeLessThan(0.05);
  });
});

describe('two who meet', () => {
  function meet(first: object, second: object) {
    const stage = new Stage();
    const ids = [stage.add(0, 0, first), stage.add(10, 0, second)];
    stage.crowd.goTo(0, { x: 10, y: 0 });
    stage.crowd.goTo(1, { x: 0, y: 0 });
    const swerves = [0, 0];
    stage.finish(2, () => {
      for (const id of ids) if (Math.abs(stage.at(id).y) > Math.abs(swerves[id])) swerves[id] = stage.at(id).y;
    });
    expect(stage.arrived.length).toBe(2);
    return swerves;
  }

  it('each keep to their right', () => {
    expect(meet({}, {}).map(Math.sign)).toEqual([1, -1]);
  });

  it.each([0, 1])('give way to agent %i if it has the higher priority', (high) => {
    const swerves = meet({ priority: Number(high === 0) }, { priority: Number(high === 1) }).map(Math.abs);
    expect(swerves[high]).toBeLessThan(swerves[1 - high] / 3);
  });

  it('pass through each other on different layers', () => {
    expect(meet({ layers: 1, avoids: 1 }, { layers: 2, avoids: 2 })).toEqual([0, 0]);
  });

  it('leave it to the one who avoids the other', () => {
    const [heedless, careful] = meet({ avoids: 0 }, {});
    expect(heedless).toBe(0);
    expect(Math.abs(careful)).toBeGreaterThan(0.7);
  });

  it.each([1, 4])('get through a corridor that is one wide, %i from each end', (count) => {
    const stage = new Stage(corridor(1));
    stage.crowd.goTo(stage.addBlock(count, 4, 8.5, 6), { x: 36, y: 7.5 });
    stage.crowd.goTo(stage.addBlock(count, 4, 31.5, 6), { x: 4, y: 7.5 });
    expect(stage.finish(2 * count)).toEqual({ arrived: 2 * count, stuck: 0 });
  });
});

describe('in a narrow passage with a bend', () => {
  const passage = () =>
    PathGrid.from(
      ['#...####', '#.######', '#.######', '........', '........'].map((row) =>
        [...row].map((tile) => Number(tile === '.')),
      ),
    );

  it.each([1.5, 2.5, 3.5])('one who comes out from x = %d gets past one who goes to its dead end', (x) => {
    const stage = new Stage(passage());
    stage.crowd.goTo(stage.add(x, 0.5), { x: 7.5, y: 4.5 });
    stage.crowd.goTo(stage.add(1.5, 1.5), { x: 3.5, y: 0.5 });
    expect(stage.finish(2)).toEqual({ arrived: 2, stuck: 0 });
  });
});

describe('those who stand in the way', () => {
  it.each([1, 2])('make way in a corridor %i wide if they are idle', (width) => {
    const stage = new Stage(corridor(width));
    stage.addBlock(3 * width, width, 18.5, 7.5, { priority: 5 });
    stage.walk(stage.add(5, 7.5), { x: 38, y: 2 });
    expect(stage.arrived.length).toBe(1);
  });

  it('are never pushed if they are fixed, and then a walker ends as stuck', () => {
    const stage = new Stage(corridor(1));
    const guard = stage.add(20.5, 7.5, { fixed: true });
    const walkers = stage.addBlock(6, 3, 5, 6);
    stage.crowd.goTo(walkers, { x: 35, y: 7.5 });
    expect(stage.finish(6)).toEqual({ arrived: 0, stuck: 6 });
    expect(stage.time).toBeLessThan(30);
    expect(stage.at(guard)).toEqual({ x: 20.5, y: 7.5, vx: 0, vy: 0 });
    expect(stage.overlap()).toBeLessThan(0.25);
  });

  it('are left for another door if they are fixed', () => {
    const grid = corridor(1);
    grid.fill(12, 13, 16, 1, 1);
    const stage = new Stage(grid);
    stage.add(13.5, 7.5, { fixed: true });
    stage.walk(stage.add(5, 7.5), { x: 35, y: 7.5 });
    expect(stage.arrived).toEqual([1]);
  });

  it.each([
    ['with a grid', () => new PathGrid(40, 40), 15],
    ['without one', () => undefined, 5],
  ])('are walked round if they form a fixed line, %s', (_, grid, length) => {
    const stage = new Stage(grid());
    for (let index = 0; index < length; index++) stage.add(20, 20 + 0.85 * (index - (length - 1) / 2), { fixed: true });
    stage.walk(stage.add(10, 20.3), { x: 30, y: 20 });
    expect(stage.arrived).toEqual([length]);
  });

  it('count as the goal if they stand on it', () => {
    const stage = new Stage();
    stage.add(10, 0, { fixed: true, radius: 2 });
    stage.walk(stage.add(0, 0), { x: 10, y: 0 });
    expect(stage.arrived).toEqual([1]);
    expect(stage.time).toBeLessThan(3);
  });
});

describe('an idle agent that a push cannot free', () => {
  const mapOf = (...rows: string[]) => PathGrid.from(rows.map((row) => [...row].map((tile) => Number(tile === '.'))));
  const deadEnd = () => mapOf('....######', '..........', '....######');

  it.each([1, 2, 3])('leaves a dead end for a walker, and so do %i in a row', (count) => {
    const stage = new Stage(deadEnd());
    stage.addBlock(count, 1, 10.5 - count, 1.5);
    const walker = stage.add(1.5, 1.5);
    const goal = { x: 9.5, y: 1.5 };
    stage.walk(walker, goal);
    expect([stage.arrived, stage.stuck]).toEqual([[walker], []]);
    // It has arrived once it touches one who stands on the goal.
    expect(distance(stage.at(walker), goal)).toBeLessThan(1.3);
  });

  it.each([
    ['once', false],
    ['in every tick', true],
  ])('leaves a bend that it was sent to %s, and that walk is not reported', (_, isRepeated) => {
    const stage = new Stage(mapOf('##########', '.......###', '...###.###', '...###.###', '####......', '####......'));
    const bend = { x: 6.6, y: 1.4 };
    const [idle, walker] = [stage.add(bend.x, bend.y), stage.add(6.5, 5.5)];
    stage.walk(idle, bend);
    stage.crowd.goTo(walker, { x: 0.5, y: 3.5 });
    stage.run(20, () => isRepeated && stage.crowd.goTo(idle, bend));
    expect([stage.arrived.includes(walker), stage.stuck]).toEqual([true, []]);
    if (isRepeated) expect(distance(stage.at(idle), bend)).toBeLessThan(0.5);
    else expect(stage.arrived).toEqual([idle, walker]);
  });
});

describe('a group', () => {
  it('shares one search, keeps a broad front, and settles round the goal', () => {
    const grid = new PathGrid(100, 60);
    grid.fill(30, 0, 2, 30, 0);
    const stage = new Stage(grid);
    const searches = countSearches();
    const goal = { x: 85, y: 25 };
    stage.crowd.goTo(stage.addBlock(100, 10, 5, 35), goal);
    stage.run(11);
    const rows = stage.ids.map((id) => stage.at(id).y);
    expect(Math.max(...rows) - Math.min(...rows)).toBeGreaterThan(6);
    expect(stage.finish(100)).toEqual({ arrived: 100, stuck: 0 });
    expect(searches()).toBe(1);
    const places = stage.ids.map((id) => stage.at(id));
    const mean = (axis: 'x' | 'y') => places.reduce((sum, place) => sum + place[axis], 0) / 100;
    expect(distance({ x: mean('x'), y: mean('y') }, goal)).toBeLessThan(1.5);
    expect(Math.max(...places.map((place) => distance(place, goal)))).toBeLessThan(7);
  });

  it.each([
    ['in the open', () => new PathGrid(40, 15), { x: 30, y: 7 }],
    ['in a corner', () => new PathGrid(40, 15), { x: 39.9, y: 0.1 }],
    ['in a corridor', () => corridor(2), { x: 20, y: 8 }],
  ])('comes to a complete rest %s, even if the order is repeated', (_, grid, goal) => {
    const stage = new Stage(grid());
    stage.crowd.goTo(stage.addBlock(60, 10, 2, 2), goal);
    expect(stage.finish(60)).toEqual({ arrived: 60, stuck: 0 });
    stage.run(10, () => stage.crowd.goTo(stage.ids, goal));
    const before = stage.crowd.positions(stage.ids);
    stage.arrived.length = 0;
    stage.run(1, () => stage.crowd.goTo(stage.ids, goal));
    expect(stage.crowd.positions(stage.ids)).toEqual(before);
    expect(stage.arrived.length).toBe(600);
  });

  it.each([
    [32, 20],
    [80, 150],
  ])('of %i comes to rest in a room that is too small for it', (count, seconds) => {
    const stage = new Stage(new PathGrid(4, 4));
    for (let index = 0; index < count; index++) stage.add(0.5 + (index % 6) * 0.6, 0.5 + Math.floor(index / 6) * 0.6);
    stage.run(seconds);
    const before = stage.crowd.positions(stage.ids);
    stage.run(1);
    expect(stage.crowd.positions(stage.ids)).toEqual(before);
  });
});

describe('an order in every tick', () => {
  function walled() {
    const grid = new PathGrid(80, 40);
    grid.fill(25, 8, 2, 32, 0);
    return grid;
  }

  it('is as fast as one order, and needs no more searches', () => {
    const goal = { x: 60, y: 30 };
    const [once, held] = [false, true].map((isHeld) => {
      const stage = new Stage(walled());
      const searches = countSearches();
      stage.crowd.goTo(stage.addBlock(20, 5, 5, 30), goal);
      stage.run(15, () => isHeld && stage.crowd.goTo(stage.ids, goal));
      return [searches(), stage.crowd.positions(stage.ids)];
    });
    expect(held).toEqual(once);
  });

  it('brings wolves round a player who runs and then stands', () => {
    const stage = new Stage(walled());
    const wolves = stage.addBlock(8, 4, 5, 30);
    const player = stage.add(40, 30, { speed: 2, fixed: true });
    const searches = countSearches();
    const chase = () => {
      for (const wolf of wolves) stage.crowd.goTo(wolf, stage.at(player), { range: 1.2 });
    };
    stage.crowd.steer(player, 1, -0.3);
    stage.run(28, chase);
    expect(Math.max(...wolves.map((wolf) => distance(stage.at(wolf), stage.at(player))))).toBeLessThan(3);
    stage.crowd.stop(player);
    stage.run(6, chase);
    const prey = stage.at(player);
    const angles = wolves
      .map((wolf) => Math.atan2(stage.at(wolf).y - prey.y, stage.at(wolf).x - prey.x))
      .sort((a, b) => a - b);
    const widestOpening = Math.max(
      ...angles.map((angle, index) => (angles[index + 1] ?? angles[0] + 2 * Math.PI) - angle),
    );
    expect(widestOpening).toBeLessThan(Math.PI / 2);
    expect(Math.max(...wolves.map((wolf) => distance(stage.at(wolf), prey)))).toBeLessThanOrEqual(1.2);
    expect(stage.overlap()).toBeLessThan(0.1);
    expect(stage.stuck).toEqual([]);
    expect(searches()).toBeLessThan(12);
  });

  it('does not make wolves shove an idle player across the map', () => {
    const stage = new Stage();
    const wolves = stage.addBlock(8, 4, 0, -2);
    const player = stage.add(10, 0);
    stage.run(20, () => stage.crowd.goTo(wolves, stage.at(player)));
    expect(distance(stage.at(player), { x: 10, y: 0 })).toBeLessThan(2);
    expect(Math.max(...wolves.map((wolf) => distance(stage.at(wolf), stage.at(player))))).toBeLessThan(2.2);
  });

  it('searches once for a goal that cannot be reached', () => {
    const stage = new Stage(corridor(0));
    const id = stage.add(2, 2);
    const searches = countSearches();
    stage.run(10, () => stage.crowd.goTo(id, { x: 35, y: 7.5 }));
    expect([searches(), stage.arrived.length, stage.stuck[0]]).toEqual([1, 0, id]);
  });
});
