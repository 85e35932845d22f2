// A pack that is sent to within a range of its prey.

import { describe, expect, it } from 'vitest';
import { PathGrid } from 'wayfield';
import { distance } from './measures.ts';
import { Stage } from './stage.ts';

function hunt(count: number, range: number, { angle = 0, fixed = true, grid = new PathGrid(80, 80) } = {}) {
  const stage = new Stage(grid);
  const wolves = stage.addBlock(
    count,
    Math.ceil(Math.sqrt(count)),
    40 + 15 * Math.cos(angle),
    40 + 15 * Math.sin(angle),
  );
  const prey = stage.add(40, 40, { fixed });
  return {
    stage,
    wolves,
    chase: () => stage.crowd.goTo(wolves, stage.at(prey), { range }),
    inRange: () => wolves.filter((wolf) => distance(stage.at(wolf), stage.at(prey)) <= range),
  };
}

describe.each([
  [6, 1],
  [8, 1.2],
  [12, 2],
  [30, 5],
])('%i wolves with a range of %d', (count, range) => {
  it.each([0, 2, 4.5])('all end in range after one order, from the angle %d', (angle) => {
    const { stage, chase, inRange } = hunt(count, range, { angle });
    chase();
    stage.run(12);
    expect([stage.arrived.length, inRange().length]).toEqual([count, count]);
    expect(stage.overlap()).toBeLessThan(0.1);
  });

  it('all end in range of a prey that can be pushed', () => {
    const { stage, chase, inRange } = hunt(count, range, { fixed: false });
    stage.run(12, chase);
    expect(inRange().length).toBe(count);
  });
});

it.each([
  [20, 1.2, 8],
  [100, 3, 45],
])('%i with a range of %d fill it, and come to rest', (count, range, room) => {
  const { stage, chase, inRange } = hunt(count, range, { fixed: false });
  stage.run(30, chase);
  const before = stage.crowd.positions(stage.ids);
  stage.run(1, chase);
  expect(stage.crowd.positions(stage.ids)).toEqual(before);
  expect(inRange().length).toBeGreaterThanOrEqual(room);
  expect(stage.overlap()).toBeLessThan(0.1);
});

it('one from behind takes the place of one that is gone', () => {
  const { stage, wolves, chase, inRange } = hunt(12, 1.2);
  stage.run(12, chase);
  for (const wolf of inRange().slice(0, 4)) stage.crowd.delete(wolves.splice(wolves.indexOf(wolf), 1)[0]);
  stage.run(8, chase);
  expect(inRange().length).toBe(8);
});

it('fills the half of the ring that a wall leaves', () => {
  const grid = new PathGrid(80, 80);
  grid.fill(30, 0, 9, 80, 0);
  const { stage, chase, inRange } = hunt(10, 1.2, { grid });
  chase();
  expect(stage.finish(10)).toEqual({ arrived: 10, stuck: 0 });
  expect(inRange().length).toBeGreaterThanOrEqual(5);
});
