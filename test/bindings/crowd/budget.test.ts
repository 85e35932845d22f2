// The budget for searches, and how a scattered group shares them.

import { describe, expect, it } from 'vitest';
import { PathGrid } from 'wayfield';
import { generateMap } from '../../../bench/workloads/maps.ts';
import { Random } from '../../../bench/workloads/random.ts';
import { distance } from './measures.ts';
import { countSearches, Stage } from './stage.ts';

const SIDE = 256;
const { costs } = generateMap(SIDE, 3);

function cluttered() {
  const grid = new PathGrid(SIDE, SIDE, { costs });
  const random = new Random(1);
  const middle = grid.nearestOpen({ x: SIDE / 2, y: SIDE / 2 });
  /** The centre of a tile between two columns, from which the middle can be reached. */
  const spot = (left = 0, right = SIDE) => {
    const tile = { x: left + random.below(right - left), y: random.below(SIDE) };
    return grid.connected(tile, middle) ? { x: tile.x + 0.5, y: tile.y + 0.5 } : spot(left, right);
  };
  const stage = new Stage(grid);
  const addAt = ({ x, y }, options = {}) => stage.add(x, y, { avoids: 0, ...options });
  const isMoving = (id: number) => stage.at(id).vx !== 0 || stage.at(id).vy !== 0;
  const sendAcross = (count: number, options = {}) =>
    Array.from({ length: count }, () => {
      const id = addAt(spot(0, 40), options);
      stage.crowd.goTo(id, spot(SIDE - 40));
      return id;
    });
  return { grid, stage, middle, spot, addAt, isMoving, sendAcross };
}

describe('many long orders at once', () => {
  it('start in turn, as many in one long step as in several short ones', () => {
    const [long, short] = [1, 10].map((steps) => {
      const { stage, isMoving, sendAcross } = cluttered();
      const ids = sendAcross(500);
      for (let step = 0; step < steps; step++) stage.step(0.2 / steps);
      const started = ids.filter(isMoving);
      expect(started).toEqual(ids.slice(0, started.length));
      return started.length;
    });
    expect(long).toBeGreaterThan(10);
    expect(long).toBeLessThan(200);
    expect(Math.abs(long - short)).toBeLessThanOrEqual(1);
  });

  it('hold up neither a short order, nor one who keeps its route to a moving goal', () => {
    const { grid, stage, middle, spot, addAt, isMoving, sendAcross } = cluttered();
    const hunter = addAt(spot(0, 10));
    stage.crowd.goTo(hunter, middle);
    stage.step();
    const last = sendAcross(500).at(-1);
    stage.step();
    const short = addAt(middle);
    for (const id of [short, hunter]) stage.crowd.goTo(id, grid.nearestOpen({ x: middle.x + 20, y: middle.y }));
    stage.step(1 / 60);
    expect([short, hunter, last].map(isMoving)).toEqual([true, true, false]);
  });

  it('let one of them go first if it is given a short order instead', () => {
    const { grid, stage, isMoving, sendAcross } = cluttered();
    const last = sendAcross(500).at(-1);
    stage.step();
    stage.crowd.goTo(last, grid.nearestOpen({ x: stage.at(last).x + 20, y: stage.at(last).y }));
    stage.step();
    expect(isMoving(last)).toBe(true);
  });
});

describe('a search that takes many steps', () => {
  /** Its only way winds through every row, and the costs keep the search from jumping. */
  function maze(side: number) {
    const grid = new PathGrid(side, side, {
      costs: Array.from({ length: side * side }, (_, at) => 1 + (at % 3) / 100),
    });
    for (let row = 7; row < side - 1; row += 8) grid.fill(row % 16 === 7 ? 0 : 2, row, side - 2, 1, 0);
    return grid;
  }
  const FAR = { x: 100.5, y: 254.5 };

  it('makes nobody stuck for waiting, and serves the last in the end', () => {
    const stage = new Stage(maze(SIDE));
    const ids = stage.addBlock(90, 3, 1.5, 1.5, { speed: 0.5 });
    for (const id of ids) stage.crowd.goTo(id, { x: 0.5 + 2 * id, y: FAR.y });
    stage.run(9);
    expect([stage.stuck, stage.at(89).vx]).toEqual([[], 0]);
    stage.run(5);
    expect([stage.stuck, stage.at(89).vx > 0]).toEqual([[], true]);
  });

  it.each<[string, (stage: Stage, grid: PathGrid) => unknown]>([
    ['is removed', ({ crowd }) => crowd.delete(0)],
    ['is stopped', ({ crowd }) => crowd.stop(0)],
    ['is teleported', ({ crowd }) => crowd.teleport(0, 100, 250)],
    ['is sent elsewhere', ({ crowd }) => crowd.goTo(0, { x: 200, y: 100 })],
    ['is built on', (_, grid) => grid.fill(0, 0, 5, 5, 0)],
  ])('does not hold up the next if its agent %s', (_, interrupt) => {
    const grid = maze(SIDE);
    const stage = new Stage(grid);
    stage.crowd.goTo(stage.add(2, 2), FAR);
    stage.crowd.goTo(stage.add(20, 2), { x: 50, y: FAR.y });
    stage.step(0.01);
    expect(stage.at(0).vx).toBe(0);
    interrupt(stage, grid);
    stage.run(1);
    expect([stage.stuck, stage.at(1).vx > 3]).toEqual([[], true]);
  });

  it('survives the end of its profile', () => {
    const grid = maze(SIDE);
    const stage = new Stage(grid);
    const profile = grid.createProfile({ terrainCosts: { 0: 2 } });
    stage.crowd.goTo(stage.add(2, 2, { profile }), FAR);
    stage.step(0.001);
    stage.crowd.configure(0, { profile: null });
    profile.dispose();
    expect(grid.findPath({ x: 0, y: 0 }, FAR).status).toBe('found');
    stage.run(1);
    expect(stage.at(0).vx).toBeGreaterThan(3);
  });
});

it('a scattered group sets off at once, and walks hardly farther than on routes of its own', () => {
  const { grid, stage, middle, spot, addAt, isMoving } = cluttered();
  const goal = { x: middle.x + 0.5, y: middle.y + 0.5 };
  const starts = Array.from({ length: 2000 }, () => spot());
  const searches = countSearches();
  stage.crowd.goTo(
    starts.map((start) => addAt(start)),
    goal,
  );
  stage.run(0.5);
  expect(stage.ids.filter((id) => !isMoving(id) && distance(stage.at(id), goal) > 0.1)).toEqual([]);
  expect(searches()).toBeLessThan(1000);
  const seconds = new Map<number, number>();
  const ends = stage.finish(2000, () => {
    for (const id of stage.arrived.slice(seconds.size)) seconds.set(id, stage.time);
  });
  expect(ends).toEqual({ arrived: 2000, stuck: 0 });
  const sample = stage.ids.filter((id) => id % 10 === 0);
  const walked = sample.reduce((sum, id) => sum + 4 * seconds.get(id), 0);
  const shortest = sample.reduce((sum, id) => sum + grid.findRoute(starts[id], goal).route.length, 0);
  expect(walked / shortest).toBeLessThan(1.1);
});
