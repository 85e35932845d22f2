import { expect, test, vi } from 'vitest';
import { chase, follow, stepRound, wander } from 'wayfield/engine';
import { at, field, gap, seeded, spot } from './field.ts';

test('a follower goes round a wall to its leader, rests beside it, and stops when it is gone', () => {
  const { game, scene, grid, actor } = field();
  grid.fill(10, 0, 1, 8, 0);
  const leader = scene.add(at(11.3, 2));
  const onReach = vi.fn();
  const { node, walker } = actor(at(9.7, 2), {}, follow(leader, { distance: 2, onReach }));
  game.step(300);
  expect(node.x).toBeGreaterThan(11);
  expect(gap(node, leader)).toBeCloseTo(2, 0);
  expect(onReach).toHaveBeenCalledOnce();
  leader.set(at(18, 18));
  game.step(2);
  expect(walker.isWalking).toBe(true);
  leader.dispose();
  game.step();
  expect([walker.isWalking, walker.focus]).toEqual([false, undefined]);
});

test('a wanderer stays near home and off walls, and repeats with the same random source', () => {
  const roam = (seed: number) => {
    const { grid, actor, run } = field();
    grid.fill(11, 1, 1, 19, 0);
    const { node } = actor(at(10, 15), {}, wander({ radius: 3, rest: 0.2, random: seeded(seed) }));
    const tiles = new Set<string>();
    run(1500, () => {
      expect(gap(node, at(10, 15)) <= 3 && node.x < 11).toBe(true);
      tiles.add(`${Math.floor(node.x)},${Math.floor(node.y)}`);
    });
    expect(tiles.size).toBeGreaterThan(8);
    return spot(node);
  };
  expect(roam(1)).toEqual(roam(1));
  expect(roam(1)).not.toEqual(roam(2));
});

test('a wanderer chases the nearest that passes the filter, stays by it, gives up and goes home', () => {
  const { game, scene, actor, run } = field(40, 20);
  const onReach = vi.fn();
  const hunting = chase({ tag: 'prey', range: 8, onReach, filter: ({ name }) => name !== 'hidden' });
  const { node, walker } = actor(at(5, 5), {}, wander({ radius: 1, rest: 0.1, random: seeded(1) }), hunting);
  scene.add({ ...at(6, 6), tag: 'prey', name: 'hidden' });
  const prey = scene.add({ ...at(30, 5), tag: 'prey' });
  run(60, () => expect(walker.focus).toBeUndefined());
  prey.x = 11;
  game.step(150);
  run(120, () => expect(gap(node, prey)).toBeLessThanOrEqual(1));
  expect(onReach).toHaveBeenCalledOnce();
  prey.x = 20;
  game.step(20);
  expect(walker.focus).toBe(prey);
  prey.x = 39;
  game.step(300);
  expect(gap(node, at(5, 5))).toBeLessThanOrEqual(1);
});

test.each([false, true])('a pet leaves its leader for a chase, and comes back (chase first: %s)', (isChaseFirst) => {
  const { game, scene, actor } = field();
  const leader = scene.add(at(2, 2));
  const behaviours = [follow(() => leader), chase({ tag: 'rat' })];
  const { node } = actor(at(3, 3), {}, ...(isChaseFirst ? behaviours.reverse() : behaviours));
  game.step(30);
  const rat = scene.add({ ...at(7, 3), tag: 'rat' });
  game.step(120);
  expect(gap(node, rat)).toBeLessThanOrEqual(1);
  rat.dispose();
  game.step(120);
  expect(gap(node, leader)).toBeLessThanOrEqual(1);
});

test.each([
  ['head on', at(15, 5), at(5, 5)],
  ['standing', at(10, 5), undefined],
  ['crossing', at(10, 0.5), at(10, 10)],
])('it passes an actor who is %s, smoothly, and ends on its goal', (_name, start, goal) => {
  const { actor, run } = field();
  const [a, b] = [at(5, 5), start].map((point) => actor(point, {}, stepRound()));
  a.walker.goTo(at(15, 5));
  if (goal) b.walker.goTo(goal);
  let last = spot(a.node);
  run(200, () => {
    expect(gap(a.node, b.node)).toBeGreaterThan(0.5);
    expect(gap(a.node, last)).toBeLessThan((2 * a.walker.speed) / 60);
    last = spot(a.node);
  });
  expect(last).toEqual(at(15, 5));
});

test('it passes on the open side of an actor beside a wall', () => {
  for (const wallRow of [4, 6]) {
    const { grid, scene, actor, run } = field();
    grid.fill(0, wallRow, 20, 1, 0);
    const other = scene.add({ ...at(10, 5.5), tag: 'actor' });
    const { node, walker } = actor(at(5, 5.5), {}, stepRound());
    walker.goTo(at(15, 5.5));
    run(200, () => expect(gap(node, other)).toBeGreaterThan(0.55));
  }
});

test('actors on one spot part', () => {
  const { game, actor } = field();
  const nodes = [1, 2, 3].map(() => actor(at(5, 5), {}, stepRound()).node);
  game.step(120);
  for (const [index, node] of nodes.entries()) expect(gap(node, nodes[(index + 1) % 3])).toBeGreaterThan(0.55);
});

test('a crowd in a maze is never pushed into a wall or through one', () => {
  const { grid, actor, run } = field(9, 9);
  const random = seeded(7);
  for (const x of [2, 4, 6]) grid.fill(x, x % 4 ? 0 : 2, 1, 7, 0);
  const roaming = () => wander({ home: at(4.5, 4.5), radius: 5, rest: 0.3, random });
  const nodes = Array.from({ length: 25 }, () => actor(at(3.5, 4.5), {}, roaming(), stepRound()).node);
  let before = nodes.map(spot);
  run(600, () => {
    expect(nodes.filter((node, index) => !grid.lineOfSight(before[index], node, 0.1)).map(spot)).toEqual([]);
    before = nodes.map(spot);
  });
  expect(new Set(nodes.map(({ x }) => Math.floor(x))).size).toBeGreaterThan(3);
});
