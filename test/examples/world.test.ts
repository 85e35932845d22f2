import { describe, expect, it } from 'vitest';
import { withRoads } from '../../bench/workloads/map-variants.ts';
import { generateMap } from '../../bench/workloads/maps.ts';
import { Agent } from '../../examples/world/agent.ts';
import { jsSystems } from '../../examples/world/js-systems.ts';
import { SideBySide } from '../../examples/world/side-by-side.ts';
import type { Systems } from '../../examples/world/systems.ts';
import { showProgress } from '../../examples/world/terminal/progress.ts';
import { formatOutcome } from '../../examples/world/terminal/report.ts';
import { wasmSystems } from '../../examples/world/wasm-systems.ts';
import { World } from '../../examples/world/world.ts';

const terrain = withRoads(generateMap(32, 4));

it('an agent keeps its pace round a turn, and stops on its goal', () => {
  const agent = new Agent({ x: 0, y: 0 }, { x: 0, y: 0 }, 0.75);
  agent.follow([
    { x: 0, y: 0 },
    { x: 1, y: 0 },
    { x: 1, y: 1 },
  ]);
  const trail = [1, 2, 3].map(() => {
    agent.walk({ allowsStep: () => true });
    return [agent.x, agent.y, agent.isIdle];
  });
  expect(trail).toEqual([
    [0.75, 0, false],
    [1, 0.5, false],
    [1, 1, true],
  ]);
});

it('an agent stops on the tile before a shut door, and remembers its goal', () => {
  const agent = new Agent({ x: 0, y: 0 }, { x: 0, y: 0 }, 0.4);
  const goal = { x: 5, y: 0 };
  agent.follow([{ x: 0, y: 0 }, goal]);
  for (let tick = 0; tick < 20; tick++) agent.walk({ allowsStep: (_, to) => to.x !== 3 });
  expect([agent.x, agent.isIdle, agent.unreachedGoal]).toEqual([2, true, goal]);
});

it('doors open and shut, both sides agree throughout, and nobody is ever in a shut door', () => {
  const costs = terrain.costs.slice();
  const edited = { shut: 0, opened: 0 };
  const world = new World(terrain, 60, (setting) => {
    const sides = new SideBySide(wasmSystems(setting), jsSystems(setting));
    const findPaths = sides.findPaths.bind(sides);
    sides.findPaths = (trips, edits) => {
      for (const { x, y, cost } of edits) {
        costs[y * terrain.width + x] = cost;
        edited[cost === 0 ? 'shut' : 'opened']++;
        expect([0, terrain.costs[y * terrain.width + x]]).toContain(cost);
      }
      return findPaths(trips, edits);
    };
    return sides;
  });
  const isOnOpenTiles = ({ x, y }) =>
    [Math.floor(y), Math.ceil(y)].every((row) =>
      [Math.floor(x), Math.ceil(x)].every((column) => costs[row * terrain.width + column] > 0),
    );
  for (let tick = 0; tick < 1500; tick++) {
    world.tick();
    expect(world.agents.every(isOnOpenTiles)).toBe(true);
  }
  world.systems.dispose();
  expect(Math.min(edited.shut, edited.opened, world.totals.swings, world.totals.replans)).toBeGreaterThan(10);
});

describe('running side by side', () => {
  it('catches a side that misses the edits', () => {
    const world = new World(terrain, 60, (setting) => {
      const sound = jsSystems(setting);
      return new SideBySide(wasmSystems(setting), { ...sound, findPaths: (trips) => sound.findPaths(trips, []) });
    });
    expect(() => {
      for (let tick = 0; tick < 1500; tick++) world.tick();
    }).toThrow('disagree at the path stage');
  });

  const faults: Record<string, (sound: Systems) => Partial<Systems>> = {
    path: (sound) => ({
      findPaths: (trips, edits) => sound.findPaths(trips, edits).map((way) => ({ ...way, cost: way.cost + 0.1 })),
    }),
    quadtree: (sound) => ({ cull: (bodies, screens) => sound.cull(bodies.subarray(4), screens) }),
    aoi: (sound) => ({ watch: (positions) => ({ ...sound.watch(positions), left: new Uint32Array(0) }) }),
    depth: (sound) => ({ sort: (depths) => sound.sort(depths).reverse() }),
  };

  it.each(Object.keys(faults))('catches a wrong answer at the %s stage', (stage) => {
    const world = new World(terrain, 300, (setting) => {
      const sound = jsSystems(setting);
      return new SideBySide(wasmSystems(setting), { ...sound, ...faults[stage](sound) });
    });
    expect(() => world.tick()).toThrow(`disagree at the ${stage} stage of tick 1`);
  });
});

it('the report gives times per tick, and names the faster side, plain JS included', () => {
  const totals = { paths: 5000, swings: 1200, replans: 34, onScreen: 30, entered: 50, left: 20, drawn: 10 };
  const times = {
    path: { wasm: 10, js: 30 },
    quadtree: { wasm: 20, js: 10 },
    aoi: { wasm: 50, js: 51 },
    depth: { wasm: 0.1, js: 0.2 },
  };
  const report = formatOutcome({ terrain, agents: 1, ticks: 10 }, { totals, times }).replace(/ +/g, ' ');
  expect(report).toContain('path 5,000 paths in all 1.00 ms 3.00 ms WASM, 3.0×');
  expect(report).toContain('quadtree 3 hits a tick 2.00 ms 1.00 ms plain JS, 2.0×');
  expect(report).toContain('aoi 7 events a tick 5.00 ms 5.10 ms neither');
  expect(report).toContain('Doors swung 1,200 times, and made agents plan again 34 times.');
  expect(report).toContain('all four 8.01 ms 9.12 ms WASM, 1.1×');
});

it('progress on a terminal stays on one line, and erases it at the end', () => {
  const writes: string[] = [];
  for (const done of [1, 2]) showProgress({ isTTY: true, write: (text) => writes.push(text) }, done, 2);
  expect(writes).toEqual([`\r[${'#'.repeat(15)}${'.'.repeat(15)}] tick 1 of 2`, '\r\x1b[K']);
});
