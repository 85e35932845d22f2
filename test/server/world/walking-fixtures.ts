// Maps and meters for the tests of walking. They count work, and never time it.

import { expect, vi } from 'vitest';
import { PathGrid } from 'wayfield';
import type { Entity } from 'wayfield/server';
import { Random } from '../../../bench/workloads/random.ts';
import type { Stage } from './stage.ts';

export function record(stage: Stage) {
  const events = [];
  for (const name of ['arrive', 'noRoute'] as const)
    stage.world.on(name, ({ id }, status) => events.push([name, id, status]));
  return events;
}

/** Counts the searches that are started on a grid, and the expansions that they use. */
export function meter(grid: PathGrid) {
  const work = { searches: 0, expansions: 0 };
  const startRoute = grid.startRoute.bind(grid);
  vi.spyOn(grid, 'startRoute').mockImplementation((...query) => {
    const search = startRoute(...query);
    const step = search.step.bind(search);
    work.searches++;
    search.step = (slice) => {
      const before = search.expansions;
      const result = step(slice);
      work.expansions += search.expansions - before;
      return result;
    };
    return search;
  });
  return work;
}

/** Open ground on which each tile costs from 1 to 4. */
export function weightedGrid(side: number) {
  const random = new Random(1);
  return new PathGrid(side, side, { costs: Float32Array.from({ length: side * side }, () => 1 + random.below(4)) });
}

/** A perfect maze, whose cells are the tiles with odd x and y. */
export function maze(side: number) {
  const random = new Random(2);
  const costs = new Float32Array(side * side);
  const stack = [[1, 1]];
  costs[side + 1] = 1;
  while (stack.length > 0) {
    const [x, y] = stack.at(-1);
    const next = [
      [x + 2, y],
      [x - 2, y],
      [x, y + 2],
      [x, y - 2],
    ].filter(([u, v]) => u > 0 && v > 0 && u < side - 1 && v < side - 1 && costs[v * side + u] === 0);
    if (next.length === 0) {
      stack.pop();
      continue;
    }
    const [u, v] = next[random.below(next.length)];
    costs[v * side + u] = costs[((y + v) / 2) * side + (x + u) / 2] = 1;
    stack.push([u, v]);
  }
  return new PathGrid(side, side, { costs });
}

/** Returns a check for after each tick: the entity has not jumped, and is in no wall. It tells how far it went. */
export function watchSteps(stage: Stage, entity: Entity, size = 1) {
  let { x, y } = entity;
  return () => {
    const step = Math.hypot(entity.x - x, entity.y - y);
    expect(step).toBeLessThanOrEqual(entity.speed / stage.world.tickRate + 1e-6);
    expect(stage.world.grid.lineOfSight({ x, y }, entity, 0, { size })).toBe(true);
    ({ x, y } = entity);
    return step;
  };
}
