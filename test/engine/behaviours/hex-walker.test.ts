import { expect, it, onTestFinished } from 'vitest';
import { HexGrid } from 'wayfield';
import { follow, HexWalker, type HexWalkerOptions, Scene, topDown, wander } from 'wayfield/engine';

const EAST = { x: 6, y: 1 };

function field(options: Partial<HexWalkerOptions> = {}) {
  const grid = new HexGrid(7, 4);
  const scene = new Scene({ projection: topDown() });
  const events: unknown[] = [];
  scene.on('error', (error) => void events.push(error));
  const walker = new HexWalker({
    grid,
    onArrive: (_, status) => events.push(`arrived ${status}`),
    onBlocked: (_, status) => events.push(`blocked ${status}`),
    onCross: (_, link) => events.push(link),
    ...options,
  });
  const node = scene.add({ ...grid.centreOf({ x: 0, y: 1 }), behaviours: [walker] });
  onTestFinished(() => {
    scene.dispose();
    grid.dispose();
  });
  /** The hexes that it stands on. */
  const run = (steps = 100) =>
    Array.from({ length: steps }, () => {
      scene.step(0.05);
      return grid.tileAt(node);
    });
  const walls = (hexes) => hexes.filter(({ x, y }) => grid.getCost(x, y) === 0);
  return { grid, scene, walker, node, events, run, walls, east: grid.centreOf(EAST) };
}

it('ends on the centre of the hex that holds its goal', () => {
  const { walker, node, events, run, east } = field();
  expect([walker.goTo({ x: east.x + 0.3, y: east.y }), walker.remaining]).toEqual(['found', 6]);
  run();
  expect([node.x, node.y, events]).toEqual([east.x, east.y, ['arrived found']]);
  walker.goTo(east);
  run(1);
  expect(events).toHaveLength(2);
});

it('goes round a wall that is built on its way', () => {
  const { grid, walker, run, walls, east } = field();
  walker.goTo(east);
  run(3);
  grid.fill(3, 0, 1, 3, 0);
  const hexes = run();
  expect([walls(hexes), hexes.at(-1)]).toEqual([[], EAST]);
});

it.each([
  [true, 'arrived partial'],
  [false, 'blocked unreachable'],
])('says when it is cut off, with closest: %s', (closest, event) => {
  const { grid, walker, events, run, east } = field({ routing: { closest } });
  walker.goTo(east);
  grid.fill(3, 0, 1, 4, 0);
  run();
  expect(events).toEqual([event]);
});

it('leaves a wall that is built on it', () => {
  const { grid, walker, run, east } = field();
  grid.setCost(0, 1, 0);
  expect([walker.goTo(east), run().at(-1)]).toEqual(['found', EAST]);
});

it('crosses a link, and walks on', () => {
  const { grid, walker, events, run, walls, east } = field();
  grid.fill(3, 0, 1, 4, 0);
  const [from, to] = [
    { x: 1, y: 1 },
    { x: 5, y: 3 },
  ];
  const id = grid.addLink(to, from, { cost: 1 });
  walker.goTo(east);
  const hexes = run();
  expect([walls(hexes), hexes.at(-1), events]).toEqual([[], EAST, [{ id, from, to }, 'arrived found']]);
});

it('plans again with a new profile, and sees where that lets it go', () => {
  const { grid, walker, node, run, east } = field();
  grid.fill(3, 0, 1, 4, 0);
  grid.fillTerrain(3, 0, 1, 4, 1);
  expect([walker.goTo(east), walker.canSee(node, east), walker.canStep(node, east)]).toEqual(['partial', false, false]);
  walker.profile = grid.createProfile({ terrainCosts: { 1: 1 } });
  expect([walker.canSee(node, east), walker.canStep(node, east)]).toEqual([true, true]);
  expect(run().at(-1)).toEqual(EAST);
});

it('is steered by follow and by wander', () => {
  const { grid, scene, node, run, walls, east } = field();
  grid.fill(3, 0, 1, 3, 0);
  const leader = scene.add(east);
  node.addBehaviour(follow(leader, { distance: 1 }));
  const followed = run();
  expect([walls(followed), grid.distance(followed.at(-1), EAST)]).toEqual([[], 1]);
  leader.dispose();
  let seed = 1;
  const random = () => {
    seed = (seed * 16807) % 2147483647;
    return seed / 2147483647;
  };
  node.addBehaviour(wander({ radius: 3, rest: 0.1, random }));
  const wandered = run(300);
  expect(walls(wandered)).toEqual([]);
  expect(new Set(wandered.map(({ x, y }) => `${x},${y}`)).size).toBeGreaterThan(3);
});
