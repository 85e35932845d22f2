import { describe, expect, it } from 'vitest';
import { type AoiEntityOptions, AoiGrid, type AoiOptions } from 'wayfield';
import { pairsOf, sorted, updatesOf } from './compare.ts';

const NPC = { watches: false };

/** Watcher 0 stands at the origin. */
function withWatcher(options: AoiOptions, own?: AoiEntityOptions): AoiGrid {
  const grid = new AoiGrid(options);
  grid.add(0, 0, 0, own);
  return grid;
}

/** A tick's events, as "watcher+target" and "watcher-target". */
function tick(grid: AoiGrid): string {
  const { entered, left } = grid.tick();
  const spell = (flat: Uint32Array, sign: string) => sorted(pairsOf(flat)).map((pair) => pair.join(sign));
  return [...spell(left, '-'), ...spell(entered, '+')].join(' ');
}

/** The events of a tick at each x of target 1. */
function follow(grid: AoiGrid, xs: number[]): string[] {
  grid.add(1, 1e6, 0, NPC);
  return xs.map((x) => {
    grid.move(1, x, 0);
    return tick(grid);
  });
}

describe('ranges', () => {
  it('report a target once on entering and once on leaving', () => {
    expect(follow(withWatcher({ range: 10 }), [5, 5, 20, 5])).toEqual(['0+1', '', '0-1', '0+1']);
  });

  it('do not flicker between range and leaveRange', () => {
    const events = follow(withWatcher({ range: 10, leaveRange: 12 }), [9.9, 10.1, 9.9, 11.9, 12.1, 10.1]);
    expect(events).toEqual(['0+1', '', '', '', '0-1', '']);
  });

  it('include their edge, after rounding to 32 bits', () => {
    expect(follow(withWatcher({ range: 10 }), [10, 10.0000001, 10.000001])).toEqual(['0+1', '', '0-1']);
  });

  it("scale an entity's leaveRange with its range, until one is given", () => {
    const grid = withWatcher({ range: 10, leaveRange: 15 }, { range: 20 });
    expect(follow(grid, [20, 30, 31, 20, 25])).toEqual(['0+1', '', '0-1', '0+1', '']);
    grid.configure(0, { leaveRange: 24 });
    expect(tick(grid)).toBe('0-1');
  });

  it('of 0 see what is on the same spot', () => {
    expect(follow(withWatcher({ range: 0 }), [1e-6, 0, 1e-6])).toEqual(['', '0+1', '0-1']);
  });

  it('reach into the corners of a square', () => {
    const views = (['circle', 'square'] as const).map((shape) => {
      const grid = withWatcher({ range: 10, shape });
      grid.add(1, -10, 10, NPC);
      return tick(grid);
    });
    expect(views).toEqual(['', '0+1']);
  });
});

describe('a tick', () => {
  it('reports nothing when nobody moves, and only the mover when one does', () => {
    const grid = new AoiGrid({ range: 10 });
    for (let id = 0; id < 5000; id++) grid.add(id, 8 * (id % 100), 8 * Math.floor(id / 100), { watches: id < 300 });
    grid.tick();
    expect([tick(grid), updatesOf(grid)]).toEqual(['', []]);
    grid.move(350, 400, 27);
    expect([tick(grid), updatesOf(grid)]).toEqual(['250-350', []]);
  });

  it('swaps the neighbours of one who teleports', () => {
    const grid = withWatcher({ range: 10 });
    grid.add(1, 3, 0);
    grid.add(2, 503, 500);
    grid.tick();
    grid.move(0, 500, 500);
    expect(tick(grid)).toBe('0-1 1-0 0+2 2+0');
  });

  it('keeps two in view of each other who teleport together, also in the margin', () => {
    const grid = withWatcher({ range: 10, leaveRange: 12 });
    grid.add(1, 3, 0);
    grid.tick();
    grid.moveMany([0, 1], [500, 0, 511, 0]);
    expect(tick(grid)).toBe('');
    expect(sorted(updatesOf(grid)).join(' ')).toBe('0,1 1,0');
  });

  it('shows a newcomer idle and walking neighbours before any update of them', () => {
    const grid = new AoiGrid({ range: 10 });
    grid.add(1, 1, 0, NPC);
    grid.add(2, 2, 0, NPC);
    grid.tick();
    grid.move(2, 3, 0);
    grid.add(0, 0, 0);
    expect([tick(grid), updatesOf(grid)]).toEqual(['0+1 0+2', []]);
    grid.move(2, 4, 0);
    expect([tick(grid), updatesOf(grid)]).toEqual(['', [[0, 2]]]);
  });

  it('tells a removed entity nothing, and treats a returning id as new', () => {
    const grid = withWatcher({ range: 10 });
    grid.add(1, 3, 0);
    grid.tick();
    grid.delete(1);
    grid.add(1, 3, 0);
    expect(tick(grid)).toBe('0-1 0+1 1+0');
    grid.delete(1);
    expect([grid.has(1), grid.visibleTo(1), grid.watchersOf(1)]).toEqual([false, [0], [0]]);
    expect([tick(grid), grid.visibleTo(1), grid.watchersOf(1)]).toEqual(['0-1', [], []]);
  });

  it('reports only the net change', () => {
    const grid = withWatcher({ range: 10 });
    grid.add(1, 3, 0);
    grid.tick();
    grid.move(1, 99, 0);
    grid.move(1, 3, 0);
    grid.configure(0, { instance: 1 });
    grid.configure(0, { instance: 0 });
    grid.add(2, 0, 0);
    grid.delete(2);
    expect([tick(grid), updatesOf(grid)]).toEqual(['', []]);
  });
});

describe('maxVisible', () => {
  it('breaks ties by id, and does not count globals', () => {
    const grid = withWatcher({ range: 10 }, { maxVisible: 2 });
    for (const id of [7, 3, 5]) grid.add(id, 4, 0, NPC);
    grid.add(9, 1, 0, { ...NPC, global: true });
    expect(tick(grid)).toBe('0+3 0+5 0+9');
  });

  it('gives up the last place only to one who is clearly nearer', () => {
    const grid = withWatcher({ range: 10, leaveRange: 20 }, { maxVisible: 1 });
    grid.add(2, 0, 8, NPC);
    expect(follow(grid, [9, 4.1, 3.9])).toEqual(['0+2', '', '0-2 0+1']);
  });
});

describe('a watcher that sees far', () => {
  it('is updated on the few movers in its range, and on no others', () => {
    const aoi = new AoiGrid({ range: 10 });
    aoi.add(0, 0, 0, { range: 5000 });
    for (let id = 1; id <= 200; id++) aoi.add(id, 50 * id, 0, { watches: false });
    aoi.tick();
    aoi.moveMany([3, 99, 150], [150, 1, 4950, 1, 7500, 1]);
    aoi.tick();
    const { watchers, targets } = aoi.updates();
    expect([[...watchers], [...targets.sort()]]).toEqual([[0], [3, 99]]);
    aoi.dispose();
  });
});
