import { describe, expect, it } from 'vitest';
import { AoiGrid, KeyedAoiGrid } from 'wayfield';
import { withGetter } from '../runtime/getters.ts';

/** In its next tick, watcher 0 loses 1 and gains 2. Entity 3 is far away. */
function eventfulGrid(): AoiGrid {
  const grid = new AoiGrid({ range: 10 });
  grid.add(0, 0, 0, { leaveRange: 12 });
  for (const [id, x] of [1, 50, 90].entries()) grid.add(id + 1, x, 0, { watches: false });
  grid.tick();
  grid.moveMany([1, 2], [50, 0, 1, 0]);
  return grid;
}

const EVENTS = { entered: Uint32Array.of(0, 2), left: Uint32Array.of(0, 1) };
const NO_EVENTS = { entered: Uint32Array.of(), left: Uint32Array.of() };

/** Arguments that clash: the method, its arguments, the kind of error, the argument named, and the value shown. */
const BAD_CALLS: [string, unknown[], ErrorConstructor, string, string][] = [
  ['add', [0, 0, 0], RangeError, 'id', '0'],
  ['add', [9, 0, 0, { leaveRange: 9 }], RangeError, 'leaveRange', '9'],
  ['configure', [9, {}], RangeError, 'id', '9'],
  ['configure', [0, { range: 13, watches: false }], RangeError, 'leaveRange', '12'],
  ['reveal', [9, 3], RangeError, 'watcher', '9'],
  ['reveal', [0, 9], RangeError, 'target', '9'],
  ['unreveal', [0, 9], RangeError, 'target', '9'],
  ['move', [9, 0, 0], RangeError, 'id', '9'],
  ['moveMany', [[3, 2, 3, 9], Float64Array.of(0, 0, 70, 0, 1, 1, 0, 0)], RangeError, 'ids[3]', '9'],
  ['moveMany', [Int32Array.of(3, -1), [0, 0, 0, 0]], RangeError, 'ids[1]', '-1'],
  ['moveMany', [Uint8Array.of(3, 1), Float32Array.of(0, 0, 0, NaN)], RangeError, 'positions[3]', 'NaN'],
];

const BAD_OPTIONS: [unknown, ErrorConstructor, string, string][] = [
  [{ range: 2, leaveRange: 1 }, RangeError, 'leaveRange', '1'],
  [{ range: 2, tileSize: 0 }, RangeError, 'tileSize', '0'],
  [{ range: 2, sight: {} }, TypeError, 'sight', '[object Object]'],
  [{ range: 2, bounds: { minX: 1, minY: 0, maxX: 0, maxY: 0 } }, RangeError, 'bounds.maxX', '0'],
];

function expectRefusal(call: () => unknown, kind: ErrorConstructor, subject: string, value: string): void {
  expect(call).toThrow(kind);
  expect(call).toThrow(`${subject} must be `);
  expect(call).toThrow(`, got ${value}`);
}

describe('bad input', () => {
  it.each(BAD_CALLS)('to %s is refused, and changes nothing (%#)', (method, args, kind, name, value) => {
    const grid = eventfulGrid();
    expectRefusal(() => grid[method](...args), kind, `AoiGrid.${method}: ${name}`, value);
    expect([grid.size, grid.tick()]).toEqual([4, EVENTS]);
    grid.move(3, 0, 0);
    expect([...grid.tick().entered]).toEqual([0, 3]);
  });

  it.each(BAD_OPTIONS)('to the constructors, %j, is refused', (options, kind, name, value) => {
    expectRefusal(() => new AoiGrid(options as never), kind, `new AoiGrid: ${name}`, value);
    expectRefusal(() => new KeyedAoiGrid(options as never), kind, `new KeyedAoiGrid: ${name}`, value);
  });

  it('includes an id that was removed since the last tick, also where a batch expects it', () => {
    const grid = eventfulGrid();
    grid.delete(2);
    expect(() => grid.moveMany([1, 2], [0, 0, 0, 0])).toThrow('ids[1] must be in the grid, got 2');
  });

  it('includes an absent id of 0, which is what a free record holds', () => {
    const grid = new AoiGrid({ range: 10 });
    for (let id = 1; id <= 8; id++) grid.add(id, id, 0);
    grid.tick();
    expect(() => grid.moveMany([0], [0, 0])).toThrow('ids[0] must be in the grid, got 0');
    expect(() => grid.moveMany([8, 0], [99, 0, 0, 0])).toThrow('ids[1] must be in the grid, got 0');
    expect(grid.tick().left).toHaveLength(0);
  });
});

describe('input and results', () => {
  it("let a repeated id's last position win, and are not changed", () => {
    const grid = eventfulGrid();
    const [ids, positions] = [Uint32Array.of(3, 1, 3, 1), Float64Array.of(0, 0, 0, 0, 90, 0, 50, 0)];
    grid.moveMany(ids, positions);
    grid.moveMany([], []);
    expect([grid.tick(), ids[2], positions[4]]).toEqual([EVENTS, 3, 90]);
  });

  it('treat an undefined option as not given', () => {
    const grid = eventfulGrid();
    grid.configure(2, { watches: undefined, range: undefined });
    expect(grid.tick()).toEqual(EVENTS);
  });

  it('outlast other ticks and the growth of memory', () => {
    const grid = eventfulGrid();
    const events = grid.tick();
    grid.move(2, 2, 0);
    grid.tick();
    const updates = grid.updates();
    const other = new AoiGrid({ range: 1 });
    for (let id = 0; id < 10_000; id++) other.add(id, id, 0);
    other.tick();
    other.updates();
    expect([events, [...updates.targets], grid.updates()]).toEqual([EVENTS, [2], updates]);
  });

  it('are safe from a getter that calls back', () => {
    const [grid, other] = [eventfulGrid(), eventfulGrid()];
    const meddle = () => {
      other.moveMany([1, 2, 3], [7, 7, 7, 7, 7, 7]);
      other.configure(3, { range: 5 });
      return 99;
    };
    grid.moveMany([1, 2], withGetter([50, 0, 1, 0], 3, meddle));
    grid.configure(3, Object.defineProperty({ visible: true }, 'maxVisible', { get: meddle }));
    expect(grid.tick()).toEqual(EVENTS);
    const disposing = withGetter([1], 0, () => grid.dispose());
    expect(() => grid.moveMany(disposing, [0, 0])).toThrow('disposed');
  });
});

describe('a listener', () => {
  it('hears leaves before enters, as a method, once the tick is complete', () => {
    const grid = eventfulGrid();
    const listener = {
      heard: [],
      enter(watcher: number, target: number) {
        this.heard.push(['enter', watcher, target]);
      },
      leave(watcher: number, target: number) {
        this.heard.push(['leave', watcher, target], grid.visibleTo(watcher));
      },
    };
    expect(grid.tick(listener)).toEqual(EVENTS);
    expect(listener.heard).toEqual([['leave', 0, 1], [2], ['enter', 0, 2]]);
  });

  it('may throw', () => {
    const grid = eventfulGrid();
    expect(() => grid.tick({ leave: () => expect.unreachable('from the listener') })).toThrow('from the listener');
    expect([grid.visibleTo(0), grid.tick()]).toEqual([[2], NO_EVENTS]);
  });

  it('may change the grid, tick it and dispose of it', () => {
    const grid = eventfulGrid();
    const heard: unknown[] = [];
    const leave = () => {
      grid.move(3, 0, 0);
      heard.push([...grid.tick().entered]);
      grid.dispose();
    };
    expect(grid.tick({ leave, enter: (...pair) => heard.push(pair) })).toEqual(EVENTS);
    expect(heard.join(' ')).toBe('0,3 0,2');
  });
});
