import { expect, test, vi } from 'vitest';
import { Route } from 'wayfield';
import { chase, follow, stepRound, Walker, wander } from 'wayfield/engine';
import { at, block, field, gap, spot } from './field.ts';

test('it walks a route at its speed, faces along it, swaps looks and arrives once', () => {
  const { game, actor } = field();
  const looks = { idle: block(), walking: block() };
  const onArrive = vi.fn();
  const { node, walker } = actor(at(1, 1), { speed: 2, looks, onArrive });
  expect(node.look).toBe(looks.idle);
  walker.walk(Route.through([at(1, 1), at(1, 5)]));
  game.step(60);
  expect(node.y).toBeCloseTo(3);
  expect(node.heading).toBeCloseTo(Math.PI / 2);
  expect(node.look).toBe(looks.walking);
  game.step(90);
  expect(spot(node)).toEqual(at(1, 5));
  expect(node.look).toBe(looks.idle);
  expect(onArrive.mock.calls.map(([, status]) => status)).toEqual(['found']);
});

test('it climbs with a route that does, and keeps its height on a flat one', () => {
  const { game, actor } = field();
  const { node, walker } = actor(at(1, 1), { grid: undefined });
  walker.walk(Route.through([at(1, 1), { x: 3, y: 1, z: 2 }]));
  game.step(60);
  walker.goTo(at(3, 3));
  game.step(60);
  expect([node.x, node.y, node.z]).toEqual([3, 3, 2]);
});

test('it goes round the walls of a grid with an origin, inside a parent that is moved and turned', () => {
  const { scene, grid, run } = field();
  grid.fill(10, 0, 1, 15, 0);
  const walker = new Walker({ grid, origin: at(-16, -16), speed: 10 });
  const parent = scene.add({ x: -14, y: -14, rotation: 1, scale: 2 });
  const node = parent.add({ behaviours: [walker] });
  expect(walker.goTo(at(1, -14))).toBe('found');
  run(300, () => expect(grid.getCost(node.worldTransform().x + 16, node.worldTransform().y + 16)).toBe(1));
  expect(gap(node.worldTransform(), at(1, -14))).toBeLessThan(1e-9);
});

test('a large unit walks by its centre', () => {
  const { grid, actor, run } = field();
  grid.fill(10, 0, 1, 15, 0);
  grid.setCost(10, 3, 1);
  const { node, walker } = actor(at(3, 3), { speed: 10, routing: { size: 2 } });
  walker.goTo(at(17, 3));
  run(300, () => expect(grid.lineOfSight(node, node, 0.7)).toBe(true));
  expect(spot(node)).toEqual(at(17, 3));
});

test('it plans again only when an edit blocks what is left of its route', () => {
  const { game, grid, actor, run } = field();
  const { node, walker } = actor(at(1.5, 5.5));
  walker.goTo(at(18.5, 5.5));
  game.step(60);
  const findRoute = vi.spyOn(grid, 'findRoute');
  grid.setCost(2, 5, 0);
  grid.setCost(10, 12, 0);
  game.step();
  expect(findRoute).not.toHaveBeenCalled();
  grid.fill(10, 2, 1, 7, 0);
  run(400, () => expect(grid.getCost(node.x, node.y)).toBe(1));
  expect(findRoute).toHaveBeenCalledOnce();
  expect(spot(node)).toEqual(at(18.5, 5.5));
});

test('shut off from its goal, it walks up to the wall, or without closest says that it is blocked', () => {
  const { game, grid, actor } = field();
  const heard: string[] = [];
  const listeners = {
    onArrive: (_: unknown, status: string) => heard.push(`arrived ${status}`),
    onBlocked: (_: unknown, status: string) => heard.push(`blocked ${status}`),
  };
  const actors = [true, false].map((closest) => actor(at(1.5, 5.5), { ...listeners, routing: { closest } }));
  for (const { walker } of actors) walker.goTo(at(18.5, 5.5));
  grid.fill(10, 0, 1, 20, 0);
  game.step(200);
  expect(heard).toEqual(['blocked unreachable', 'arrived partial']);
  expect(actors.map(({ node }) => node.x)).toEqual([9.5, 1.5]);
});

test('it rejects a second node, keeps working for the first, and moves on once it is detached', () => {
  const { game, scene, actor, errors } = field();
  const { node, walker } = actor(at(1, 1));
  const second = scene.add({ behaviours: [walker] });
  node.addBehaviour(walker);
  expect(errors.splice(0)).toEqual(Array(2).fill('Walker: it is already on the node "actor"; make one for each node'));
  walker.goTo(at(9, 1));
  game.step(60);
  expect([second.x, second.behaviours]).toEqual([0, []]);
  expect(node.x).toBeCloseTo(5);
  node.removeBehaviour(walker);
  second.addBehaviour(walker);
  expect(walker.isWalking).toBe(false);
});

test('it stops listening to the grid when its node is disposed, even on arrival', () => {
  const { game, grid, actor } = field();
  const stop = vi.fn();
  vi.spyOn(grid, 'onEdit').mockReturnValue(stop);
  const { walker } = actor(at(1, 1), { onArrive: (node) => node.dispose() });
  walker.goTo(at(2, 1));
  game.step(30);
  expect(stop).toHaveBeenCalledOnce();
  expect(() => walker.goTo(at(1, 1))).toThrow('Walker.goTo: the walker is not on a node');
});

test('bad input is named', () => {
  const { scene, actor, errors } = field();
  expect(() => new Walker({ speed: -1 })).toThrow(/new Walker: speed must be .* got -1/);
  expect(() => new Walker({ looks: { idle: block() } as never })).toThrow(/looks.walking must be .* got undefined/);
  expect(() => actor(at(1, 1)).walker.goTo(at(Number.NaN, 1))).toThrow(/Walker.goTo: goal.x .* got NaN/);
  expect(() => follow('hero' as never)).toThrow('follow: leader must be a node or a function, got "hero"');
  expect(() => chase({ tag: 'a', range: 5, giveUpRange: 2 })).toThrow(/chase: giveUpRange .* got 2/);
  expect(() => stepRound({ spacing: -1 })).toThrow(/stepRound: spacing .* got -1/);
  expect(scene.add({ name: 'rock', behaviours: [wander()] }).behaviours).toEqual([]);
  expect(errors.splice(0)).toEqual(['wander: the node "rock" needs a Walker before it']);
});

test('20,000 walkers share one edit listener, and an edit far from their routes tests none of them', () => {
  const { game, grid, actor } = field(64, 64);
  const onEdit = vi.spyOn(grid, 'onEdit');
  for (let index = 0; index < 20_000; index++) actor(at(1.5, 1.5 + (index % 20))).walker.goTo(at(30.5, 10.5));
  const spies = [vi.spyOn(grid, 'lineOfSight'), vi.spyOn(grid, 'findRoute')];
  grid.setCost(60, 60, 0);
  game.step();
  expect([onEdit, ...spies].map(({ mock }) => mock.calls.length)).toEqual([1, 0, 0]);
});

test('a large unit plans again only for an edit that it cannot pass', () => {
  const { grid, actor, run } = field();
  const { node, walker } = actor(at(2, 6), { routing: { size: 2 } });
  walker.goTo(at(18, 6));
  const findRoute = vi.spyOn(grid, 'findRoute');
  run(30, () => grid.setCost(10, 7, 0));
  expect(findRoute).not.toHaveBeenCalled();
  grid.setCost(10, 6, 0);
  run(400, () => expect(grid.lineOfSight(node, node, 0.7)).toBe(true));
  expect([findRoute.mock.calls.length, spot(node)]).toEqual([1, at(18, 6)]);
});

test('it walks out of a wall that is built on it', () => {
  const { game, grid, actor, run } = field();
  const { node, walker } = actor(at(1.5, 5.5));
  walker.goTo(at(18.5, 5.5));
  game.step(60);
  grid.fill(4, 4, 3, 3, 0);
  let last = spot(node);
  run(300, () => {
    expect(gap(node, last)).toBeLessThan(0.07);
    last = spot(node);
  });
  expect(last).toEqual(at(18.5, 5.5));
});

test('it goes round a wall that is built on its way out', () => {
  const { game, grid, actor, run } = field();
  const { node, walker } = actor(at(5.5, 5.5));
  grid.fill(2, 2, 7, 7, 0);
  walker.goTo(at(18.5, 5.5));
  game.step();
  grid.fill(2, 2, 7, 7, 1);
  grid.setCost(7, 5, 0);
  run(300, () => expect(grid.getCost(node.x, node.y)).toBe(1));
  expect(spot(node)).toEqual(at(18.5, 5.5));
});

test('it does not cross an older wall on its way out', () => {
  const { game, grid, actor, run } = field();
  const { node, walker } = actor(at(8.5, 5.5));
  grid.fill(9, 0, 1, grid.height, 0);
  game.step();
  grid.fill(6, 3, 3, 5, 0);
  expect(walker.goTo(at(18.5, 5.5))).toBe('partial');
  run(300, () => expect(node.x).toBeLessThan(9));
  expect(grid.getCost(node.x, node.y)).toBe(1);
});

test('a repeated order costs no search, unless the grid has changed or the node has been moved', () => {
  const { grid, actor, run } = field();
  const { node, walker } = actor(at(1.5, 5.5));
  const findRoute = vi.spyOn(grid, 'findRoute');
  const searchesAfterRepeats = () => {
    run(10, () => expect(walker.goTo(at(18.5, 5.5))).toBe('found'));
    return findRoute.mock.calls.length;
  };
  expect(searchesAfterRepeats()).toBe(1);
  grid.setCost(10, 5, 9);
  expect(searchesAfterRepeats()).toBe(2);
  node.y = 15;
  walker.goTo(at(18.5, 5.5));
  expect([searchesAfterRepeats(), node.y > 14]).toEqual([3, true]);
});
