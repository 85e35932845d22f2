// Memory never shrinks, so these tests have a file, and thus a kernel, in which nothing large has run before them.

import { describe, expect, it } from 'vitest';
import { AoiGrid, KeyedAoiGrid, memoryUsage } from 'wayfield';
import { Random } from '../../../bench/workloads/random.ts';

const PAGE = 65_536;
const CROWD = 400;

function growthDuring(work: () => void): number {
  const before = memoryUsage().aoi;
  work();
  return memoryUsage().aoi - before;
}

describe('memory', () => {
  it('stays flat while ids, places, instances and options churn', () => {
    const grid = new AoiGrid({ range: 10, leaveRange: 13 });
    const random = new Random(1);
    let nextId = 0;
    const churn = (ticks: number) => {
      for (let tick = 0; tick < ticks; tick++) {
        const near = () => nextId + random.between(0, 40);
        for (const last = nextId + 20; nextId < last; nextId++) {
          const maxVisible = nextId % 3 ? Infinity : 5;
          grid.add(nextId, near(), near(), { range: random.between(5, 30), instance: nextId >> 6, maxVisible });
          if (nextId >= 60) grid.delete(nextId - 60);
          if (nextId >= 30) grid.configure(nextId - 30, { global: nextId % 9 === 0, maxVisible: nextId % 7 });
          if (nextId >= 25) grid.configure(nextId - 25, { team: nextId >> 3, radius: nextId % 4 });
          if (nextId >= 40) grid.reveal(nextId - 40, nextId);
          if (nextId >= 20) grid.move(nextId - 20, near(), near());
        }
        grid.tick();
      }
    };
    churn(100);
    expect(growthDuring(() => churn(600))).toBeLessThanOrEqual(PAGE);
    grid.dispose();
  });

  it('is given back by the cells that a crowd has passed through', () => {
    const grid = new AoiGrid({ range: 10 });
    for (let id = 0; id < CROWD; id++) grid.add(id, 0, 0, { watches: false });
    const march = () => {
      for (let step = 0; step < 300; step++) {
        grid.add(CROWD + step, 100 * step, 0, { watches: false });
        for (let id = 0; id < CROWD; id++) grid.move(id, 100 * step, 0);
        grid.tick();
      }
    };
    expect(growthDuring(march)).toBeLessThan(8 * PAGE);
    grid.dispose();
  });

  it('stays flat while entities come and go between two ticks', () => {
    const grid = new KeyedAoiGrid({ range: 10 });
    const visit = () => {
      for (let key = 0; key < 20_000; key++) {
        grid.add(key, key, 0, { range: key });
        grid.delete(key);
      }
    };
    expect(growthDuring(visit)).toBeLessThanOrEqual(PAGE);
    grid.dispose();
  });

  it('is all given back by dispose, with changes pending', () => {
    const useGrids = (count: number) => {
      for (let round = 0; round < count; round++) {
        const grid = new AoiGrid({ range: 10, leaveRange: 15 });
        for (let id = 0; id < 6; id++) grid.add(id, id, 0, { maxVisible: id % 2 ? 2 : Infinity, instance: id >> 2 });
        grid.tick();
        grid.configure(3, { team: 1 });
        grid.reveal(0, 2);
        grid.move(0, -10, 0);
        grid.tick();
        grid.delete(1);
        grid.configure(2, { range: 3 });
        grid.dispose();
      }
    };
    useGrids(1);
    expect(growthDuring(() => useGrids(10_000))).toBe(0);
  });

  it('follows the count, not the largest id or the farthest place', () => {
    const grid = new AoiGrid({ range: 1, bounds: { minX: -1e15, minY: -1e15, maxX: 1e15, maxY: 1e15 } });
    const scatter = () => {
      grid.add(0, -1e15, -1e15);
      grid.add(2 ** 32 - 1, 1e15, 1e15, { range: 1e15 });
      grid.tick();
    };
    expect(growthDuring(scatter)).toBeLessThanOrEqual(PAGE);
    grid.dispose();
  });
});
