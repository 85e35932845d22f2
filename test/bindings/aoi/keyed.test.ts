import { describe, expect, it } from 'vitest';
import { KeyedAoiGrid } from 'wayfield';
import { forAll } from '../../support/property.ts';
import { expectPairs } from './compare.ts';
import { type Changeable, change } from './play.ts';
import { OPTION_NAMES, type Script, scripts } from './scripts.ts';
import { type Pair, Twin } from './twin.ts';

/** Drives a keyed grid by ids: the key of an id is its decimal string. */
function byIds(grid: KeyedAoiGrid<string>): Changeable {
  return {
    get size() {
      return grid.size;
    },
    add: (id, x, y, options) => grid.add(`${id}`, x, y, options),
    configure: (id, options) => grid.configure(`${id}`, options),
    move: (id, x, y) => grid.move(`${id}`, x, y),
    moveMany(ids, positions) {
      for (let at = 0; at < ids.length; at++) grid.move(`${ids[at]}`, positions[2 * at], positions[2 * at + 1]);
    },
    delete: (id) => grid.delete(`${id}`),
    reveal: (watcher, target) => grid.reveal(`${watcher}`, `${target}`),
    unreveal: (watcher, target) => grid.unreveal(`${watcher}`, `${target}`),
    has: (id) => grid.has(`${id}`),
  };
}

function playAgainstTwin(script: Script): void {
  const grid = new KeyedAoiGrid<string>(script.options);
  const twin = new Twin(script.options);
  for (const step of script.steps) {
    change(byIds(grid), twin, script, step);
    if (step.kind === 'tick') {
      const [entered, left, moved]: Pair[][] = [[], [], []];
      const into = (pairs: Pair[]) => (watcher: string, target: string) => pairs.push([+watcher, +target]);
      grid.tick({ enter: into(entered), leave: into(left), move: into(moved) });
      const expected = twin.tick();
      expectPairs('entered', entered, expected.entered);
      expectPairs('left', left, expected.left);
      expectPairs('moved', moved, twin.updates);
    }
    if (step.kind !== 'tick' && step.kind !== 'look') continue;
    const byWatcher = script.ids.flatMap((id) => grid.visibleTo(`${id}`).map((target): Pair => [id, +target]));
    const byTarget = script.ids.flatMap((id) => grid.watchersOf(`${id}`).map((watcher): Pair => [+watcher, id]));
    expectPairs('visibleTo', byWatcher, twin.sightings());
    expectPairs('watchersOf', byTarget, twin.sightings());
  }
  grid.dispose();
}

function logTo(log: string[]) {
  const note = (sign: string) => (watcher: unknown, target: unknown) => log.push(`${watcher}${sign}${target}`);
  return { enter: note('+'), leave: note('-'), move: note('~') };
}

/** In its next tick, watcher "w" loses "gone", gains "new", and sees "walker" move. */
function eventfulGrid(): KeyedAoiGrid<string> {
  const grid = new KeyedAoiGrid<string>({ range: 10 });
  grid.add('w', 0, 0);
  for (const key of ['gone', 'walker']) grid.add(key, 1, 0, { watches: false });
  grid.tick();
  grid.delete('gone');
  grid.add('new', 1, 0, { watches: false });
  grid.move('walker', 2, 0);
  return grid;
}

describe('KeyedAoiGrid', () => {
  it('agrees with the twin on any sequence of calls', () => {
    // Keys have no order by which the twin could break ties.
    const options = OPTION_NAMES.filter((name) => name !== 'maxVisible');
    forAll(scripts(10, options), 80, playAgainstTwin);
  });

  it('takes any Map key', () => {
    const keys = [{}, {}, undefined, null, Number.NaN, Symbol('key'), 0, '0'];
    const grid = new KeyedAoiGrid<unknown>({ range: 1 });
    grid.add('watcher', 0, 0, { maxVisible: keys.length });
    for (const key of keys) grid.add(key, 0, 0);
    grid.tick();
    expect(grid.visibleTo('watcher')).toHaveLength(keys.length);
    for (const key of keys) expect(grid.watchersOf(key)).toContain('watcher');
    expect([grid.has({}), grid.delete({}), grid.visibleTo({})]).toEqual([false, false, []]);
  });

  it('tells leaves, then enters, then moves', () => {
    const log: string[] = [];
    const grid = eventfulGrid();
    expect(grid.tick(logTo(log))).toBeUndefined();
    expect(log).toEqual(['w-gone', 'w+new', 'w~walker']);
    expect(grid.updates()).toEqual({ watchers: ['w'], offsets: Uint32Array.of(0, 1), targets: ['walker'] });
  });

  it('tells the right keys although the listener replaces them all and disposes of the grid', () => {
    const log: string[] = [];
    const grid = eventfulGrid();
    const leave = () => {
      for (const key of ['w', 'walker', 'new']) grid.delete(key);
      grid.tick();
      for (const key of ['a', 'b', 'c', 'd']) grid.add(key, 0, 0);
      grid.dispose();
    };
    grid.tick({ ...logTo(log), leave });
    expect(log).toEqual(['w+new', 'w~walker']);
  });

  it('forgets a removed key although the listener throws', () => {
    const log: string[] = [];
    const grid = eventfulGrid();
    expect(() => grid.tick({ leave: () => expect.unreachable('from the listener') })).toThrow('from the listener');
    grid.add('gone', 0, 0, { watches: false });
    grid.tick(logTo(log));
    expect(log).toEqual(['w+gone']);
  });

  it('names the key in an error, and stays as it was', () => {
    const grid = eventfulGrid();
    expect(() => grid.add('w', 0, 0)).toThrow('KeyedAoiGrid.add: key must be new to the grid, got "w"');
    expect(() => grid.move('gone', 0, 0)).toThrow('KeyedAoiGrid.move: key must be in the grid, got "gone"');
    expect(() => grid.configure('x', {})).toThrow('KeyedAoiGrid.configure: key must be in the grid, got "x"');
    expect(() => grid.add('x', Number.NaN, 0)).toThrow('KeyedAoiGrid.add: x must be');
    expect(() => grid.tick({ move: 1 as never })).toThrow('KeyedAoiGrid.tick: listener.move must be a function, got 1');
    const log: string[] = [];
    grid.tick(logTo(log));
    expect([grid.has('x'), grid.size, log]).toEqual([false, 3, ['w-gone', 'w+new', 'w~walker']]);
  });
});
