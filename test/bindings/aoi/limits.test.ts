// These run the built package in a process of their own, and so only once.

import { beforeEach, describe, expect, it } from 'vitest';
import { inChild } from '../runtime/child.ts';

beforeEach(({ skip, task }) => skip(task.file.projectName === 'debug'));

describe('limits', () => {
  it('a tick of more than 2²⁷ entries is refused, and keeps its changes', () => {
    const outcome = inChild([], ({ AoiGrid, memoryUsage }) => {
      const grid = new AoiGrid({ range: 10 });
      for (const id of [0, 1, 2]) grid.add(id, 500 + id, 0);
      grid.add(3, 501, 0, { watches: false });
      grid.tick();
      grid.move(3, 502, 0);
      grid.tick();
      grid.moveMany([0, 3], [900, 0, 510, 0]);
      for (let id = 10; id < 8300; id++) grid.add(id, 0, 0);
      let error = '';
      try {
        grid.tick();
      } catch (refusal) {
        error = String(refusal);
      }
      const views = [grid.visibleTo(0).sort(), grid.visibleTo(10), [...grid.updates().targets]];
      for (let id = 12; id < 8300; id++) grid.delete(id);
      grid.configure(11, { watches: false });
      const { entered, left } = grid.tick();
      return { error, views, entered: [...entered], leaves: left.length / 2, isSmall: memoryUsage().aoi < 2 ** 27 };
    });
    const views = [[1, 2, 3], [], [3, 3, 3]];
    const error = expect.stringMatching(/^RangeError: AoiGrid.tick: .*more than 134217728 entries/);
    expect(outcome).toEqual({ error, views, entered: [10, 11], leaves: 5, isSmall: true });
  });

  it('a tick and its updates that are very long, but within the limit, are complete', () => {
    const count = 3600;
    const outcome = inChild(
      [],
      ({ AoiGrid }, count) => {
        const grid = new AoiGrid({ range: 10 });
        const sum = (ids) => ids.reduce((total, id) => total + id, 0);
        for (let id = 0; id < count; id++) grid.add(id, 0, 0);
        const { entered } = grid.tick();
        for (let id = 0; id < count; id++) grid.move(id, 1, 0);
        grid.tick();
        const { offsets, targets } = grid.updates();
        const isEven = offsets.every((offset, index) => offset === index * (count - 1));
        return [entered.length / 2, sum(entered) / 2, targets.length, sum(targets), isEven];
      },
      count,
    );
    const pairs = count * (count - 1);
    expect(outcome).toEqual([pairs, (pairs * (count - 1)) / 2, pairs, (pairs * (count - 1)) / 2, true]);
  });

  it('a grid holds 2²² entities', () => {
    const outcome = inChild([], ({ AoiGrid }) => {
      const grid = new AoiGrid({ range: 1 });
      try {
        for (let id = 0; ; id++) grid.add(id, 0, 0);
      } catch (error) {
        const size = grid.size;
        grid.delete(5);
        grid.add(size, 0, 0);
        return [String(error), size];
      }
    });
    expect(outcome).toEqual(['RangeError: AoiGrid.add: a grid holds at most 4194304 entities, the limit', 2 ** 22]);
  });
});

describe('when memory cannot grow', () => {
  it.each([1, 2, 3])('refused calls change nothing, at whatever step they run out (seed %i)', (seed) => {
    const { refusers, recoveredTicks, underPressure, replayed } = inChild(
      ['--wasm-max-mem-pages=8'],
      ({ AoiGrid }, seed) => {
        const below = (limit) => {
          seed = (seed * 48271) % 2147483647;
          return seed % limit;
        };
        const refusers = new Set<string>();
        const attempt = (call) => {
          try {
            return { result: call() };
          } catch (error) {
            if (!/out of memory/.test(error.message)) throw error;
            refusers.add(error.message.split(':')[0]);
          }
        };
        const pairs = (flat) => [...flat].flatMap((id, at) => (at % 2 ? [] : `${id},${flat[at + 1]}`)).sort();
        const perform = (grid, [method, ...args]: unknown[]) => {
          const result = grid[method as string](...args);
          if (method === 'tick') return [pairs(result.entered), pairs(result.left)];
          if (method === 'updates') return [[...result.watchers].sort(), [...result.targets].sort()];
          return Array.isArray(result) ? result.sort() : result;
        };
        const options = () => ({
          range: 5 + below(30),
          instance: below(9) >> 3,
          global: !below(20),
          maxVisible: below(3) ? 1e12 : below(9),
          team: below(9) >> 2,
          radius: below(9) >> 2,
        });
        const anyCall = (grid) => {
          const id = below(60);
          if (!grid.has(id)) return ['add', id, below(60), below(60), options()];
          const move = ['move', id, below(60), below(60)];
          const reveal = [below(3) ? 'reveal' : 'unreveal', grid.has(id % 5) ? id % 5 : id, id];
          const queries = [['tick'], ['updates'], ['visibleTo', id], ['watchersOf', id]];
          return [move, move, move, ['configure', id, options()], ['delete', id], reveal, ...queries][below(10)];
        };

        const takeAllMemory = (hogs) => {
          while (attempt(() => hogs.push(new AoiGrid({ range: 1 }))));
          // Distinct options fill the holes that are too small for a grid.
          for (const hog of hogs.slice(-4)) while (attempt(() => hog.add(hog.size, 0, 0, { range: hog.size })));
        };

        const underPressure = [];
        const replayed = [];
        let recoveredTicks = 0;
        for (let round = 0; round < 6; round++) {
          const grid = new AoiGrid({ range: 10, leaveRange: 14 });
          const hogs = [];
          const calls = [];
          for (let step = 0; step < 600; step++) {
            const call = anyCall(grid);
            if (below(call[0] === 'tick' ? 2 : 20) === 0) takeAllMemory(hogs);
            let outcome = attempt(() => perform(grid, call));
            // Each retry has a little more memory, and so gets a little further. Some calls are given up.
            while (!outcome && hogs.length > 0 && below(12) > 0) {
              hogs.pop().dispose();
              outcome = attempt(() => perform(grid, call));
              if (outcome && call[0] === 'tick') recoveredTicks++;
            }
            if (!outcome) continue;
            calls.push(call);
            underPressure.push(outcome.result);
          }
          for (const each of [grid, ...hogs]) each.dispose();
          const control = new AoiGrid({ range: 10, leaveRange: 14 });
          for (const call of calls) replayed.push(perform(control, call));
          control.dispose();
        }
        return {
          refusers: [...refusers],
          recoveredTicks,
          underPressure: underPressure.map(String),
          replayed: replayed.map(String),
        };
      },
      seed,
    );
    expect(refusers).toEqual(expect.arrayContaining(['new AoiGrid', 'AoiGrid.add', 'AoiGrid.tick']));
    expect(underPressure).toEqual(replayed);
    // Otherwise the comparison would say little.
    expect(recoveredTicks).toBeGreaterThan(10);
  });
});
