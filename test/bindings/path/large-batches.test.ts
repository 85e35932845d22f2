import { describe, expect, it } from 'vitest';
import { inChild } from '../runtime/child.ts';
import { releaseOnly } from '../runtime/release-only.ts';

/** Finds `count` times the 2,047 turns of a corridor that zigzags across a map. */
function findZigzags({ PathGrid, memoryUsage }, count) {
  const side = 1024;
  const costs = new Uint8Array(side * side).map((_, at) =>
    Number([0, 1].includes(Math.floor(at / side) - (at % side))),
  );
  const grid = new PathGrid(side, side, { costs, diagonals: 'never' });
  const query = [0, 0, side - 1, side - 1];
  const one = grid.findPaths(query).turns;
  const before = memoryUsage().path;
  try {
    const { offsets, turns } = grid.findPaths(new Float64Array(4 * count).map((_, at) => query[at % 4]));
    const isRepeated = turns.every((value, at) => value === one[at % one.length]);
    return { isRepeated, lengths: [offsets.at(-1) / one.length, turns.length / one.length] };
  } catch (error) {
    return { error: String(error), growth: memoryUsage().path - before };
  }
}

describe('findPaths', () => {
  releaseOnly();

  it('rejects a result of more than 2²⁷ entries without storing it', () => {
    const { error, growth } = inChild([], findZigzags, 33_000);
    expect(error).toMatch(/^RangeError: PathGrid.findPaths: .* more than 134217728 entries/);
    expect(growth).toBeLessThan(64e6);
  });

  it('gives the whole of a result that it had begun only to count', () => {
    expect(inChild([], findZigzags, 2500)).toEqual({ isRepeated: true, lengths: [2500, 2500] });
  });
});
