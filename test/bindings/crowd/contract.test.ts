// Faults between arguments, lifetimes, and the caller's code running in the middle of a call.

import { expect, it } from 'vitest';
import { Crowd, HexGrid, memoryUsage, PathGrid } from 'wayfield';
import { CROWD_HASH, playMatch } from './lockstep.ts';

const GOAL = { x: 5, y: 5 };

function pair(grid?: PathGrid) {
  const crowd = new Crowd({ grid });
  crowd.add(0, 1, 1);
  crowd.add(2 ** 32 - 1, 3, 1);
  return crowd;
}

it('plays a match to the pinned hash, whatever other crowds do meanwhile', () => {
  expect(playMatch()).toBe(CROWD_HASH);
  const other = pair(new PathGrid(30, 30));
  other.goTo(0, { x: 25, y: 25 });
  expect(playMatch(() => other.step(0.01))).toBe(CROWD_HASH);
});

it('keeps agents by any id, and hands out copies', () => {
  const crowd = pair();
  const out = new Float64Array(5);
  expect(crowd.positions(Uint32Array.of(2 ** 32 - 1, 0), out)).toBe(out);
  expect([...out]).toEqual([3, 1, 1, 1, 0]);
  expect([crowd.delete(0), crowd.delete(0), crowd.has(0), crowd.get(0), crowd.size]).toEqual([
    true,
    false,
    false,
    undefined,
    1,
  ]);
  expect(crowd.positions([])).toEqual(new Float64Array(0));
});

it.each<[string, (crowd: Crowd) => unknown]>([
  ['Crowd.add: id must be one that is not in the crowd yet, got 0', (crowd) => crowd.add(0, 5, 5)],
  ['Crowd.configure: id must be the id of an agent in the crowd, got 7', (crowd) => crowd.configure(7, {})],
  ['Crowd.teleport: id must be the id of an agent in the crowd, got 7', (crowd) => crowd.teleport(7, 0, 0)],
  ['Crowd.stop: id must be the id of an agent in the crowd, got 7', (crowd) => crowd.stop(7)],
  ['Crowd.goTo: ids[1] must be the id of an agent in the crowd, got 7', (crowd) => crowd.goTo([0, 7], GOAL)],
  [
    'Crowd.steerMany: ids[1] must be the id of an agent in the crowd, got 7',
    (crowd) => crowd.steerMany([0, 7], [1, 1, 1, 1]),
  ],
  ['Crowd.positions: ids[0] must be the id of an agent in the crowd, got 7', (crowd) => crowd.positions([7])],
  [
    'Crowd.add: profile must be one that this grid has made',
    (crowd) => crowd.add(1, 5, 5, { profile: new PathGrid(2, 2).createProfile() }),
  ],
  ['new Crowd: grid must be a PathGrid', () => new Crowd({ grid: new HexGrid(2, 2) as never })],
  [
    'Crowd.add: profile must be left out in a crowd without a grid',
    () => new Crowd().add(1, 0, 0, { profile: new PathGrid(2, 2).createProfile() }),
  ],
])('refuses, and changes nothing: %s', (message, call) => {
  const crowd = pair(new PathGrid(9, 9));
  expect(() => call(crowd)).toThrow(message);
  crowd.step(1);
  expect([crowd.size, crowd.get(0)]).toEqual([2, { x: 1, y: 1, vx: 0, vy: 0 }]);
});

it('says so when its grid is gone', () => {
  const grid = new PathGrid(9, 9);
  const crowd = pair(grid);
  grid.dispose();
  expect(() => crowd.step(1)).toThrow(new Error('Crowd.step: the grid has been disposed'));
  expect(() => new Crowd({ grid })).toThrow(new Error('new Crowd: the grid has been disposed'));
});

it('does not step while an agent has a profile that is gone', () => {
  const grid = new PathGrid(9, 9);
  const crowd = pair(grid);
  const profile = grid.createProfile();
  crowd.configure(0, { profile });
  profile.dispose();
  grid.setCost(8, 8, 0);
  expect(() => crowd.step(1)).toThrow(new Error('Crowd.step: the profile has been disposed'));
  crowd.configure(0, { profile: null });
  crowd.goTo(0, GOAL);
  expect([...crowd.step(5).arrived]).toEqual([0]);
});

it('knows of an edit in a listener that is older than the crowd', () => {
  const grid = new PathGrid(9, 9);
  grid.onEdit(() => crowd.teleport(0, 4.1, 4.5));
  const crowd = pair(grid);
  grid.setCost(4, 4, 0);
  expect(crowd.get(0).x).toBeCloseTo(3.6);
});

it('survives a getter that removes an agent or disposes of the crowd', () => {
  const crowd = pair();
  const trap = (act: () => void) =>
    Object.defineProperty([0, 0], 1, {
      get() {
        act();
        return 0;
      },
    });
  expect(() =>
    crowd.goTo(
      trap(() => crowd.delete(0)),
      GOAL,
    ),
  ).toThrow('ids[0] must be the id of an agent');
  expect(() =>
    crowd.steerMany(
      [2 ** 32 - 1],
      trap(() => crowd.dispose()),
    ),
  ).toThrow('has been disposed');
});

it('reuses the memory of agents, goals, routes, profiles and crowds', () => {
  const grid = new PathGrid(64, 64);
  grid.fill(30, 0, 1, 60, 0);
  const churn = (rounds: number) => {
    for (let round = 0; round < rounds; round++) {
      const crowd = pair(grid);
      for (let turn = 0; turn < 40; turn++) {
        const profile = turn % 10 === 0 ? grid.createProfile() : null;
        crowd.add(1, 5, 5, { profile });
        crowd.goTo([0, 1], { x: 50, y: (7 * turn) % 60 });
        crowd.step(0.01);
        crowd.delete(1);
        profile?.dispose();
      }
      crowd.dispose();
    }
    return memoryUsage().crowd;
  };
  expect(churn(3)).toBe(churn(60));
});
