// Random operations, each checked against a brute-force twin. Half go to an object that lasts the whole run.

import { deepStrictEqual as same } from 'node:assert';
import fc from 'fast-check';
import { it } from 'vitest';
import { AoiGrid, sortBoxes, sortByDepth } from 'wayfield';
import { Random } from '../bench/workloads/random.ts';
import { amongWalls, play } from '../test/bindings/aoi/play.ts';
import { scripts } from '../test/bindings/aoi/scripts.ts';
import { Twin as AoiTwin } from '../test/bindings/aoi/twin.ts';
import { draw, SCENES, SPREADS } from '../test/bindings/depth/scenes.ts';
import { everyIndex, needlesslyBroken, orderOfKeys, rulesFor } from '../test/bindings/depth/twin.ts';
import { OPERATIONS } from '../test/bindings/path/operations.ts';
import { inWorld, World, withExtras, worlds } from '../test/bindings/path/worlds.ts';
import { BOUNDS, TERRAINS } from '../test/bindings/quadtree/terrains.ts';
import { Trial } from '../test/bindings/quadtree/trial.ts';
import { seed } from '../test/support/property.ts';
import { expectFlatMemory, perIteration } from './flat-memory.ts';

/** No two iterations are alike, so a late one may set a new peak. */
const SLACK = { wasm: 512 * 1024 };

const random = new Random(seed);
const pick = <T>(choices: readonly T[]) => choices[random.below(choices.length)];
const sample = <T>(arbitrary: fc.Arbitrary<T>) => fc.sample(arbitrary, { seed: random.below(2 ** 31), numRuns: 1 })[0];

/** Repeats `round`, which returns how many operations it made, until there are `total`. */
function soak(total: number, noun: string, round: () => number): Promise<void> {
  let done = 0;
  const iteration = (index: number) => {
    while (done < (index + 1) * perIteration(total)) done += round();
  };
  return expectFlatMemory(iteration, () => `${done.toLocaleString('en')} ${noun}`, SLACK);
}

it('Quadtree and KeyedQuadtree', () => {
  const exercise = (trial: Trial) => {
    let changes = 0;
    trial.random = random;
    for (let step = 0; step < 20; step++) {
      const count = pick([1, 5, 40, 120]);
      const change = pick(['setEach', 'setMany', 'drift', 'delete', 'setLayers'] as const);
      changes += change === 'drift' ? Math.min(2 * count, trial.twin.size) : count;
      trial[change](count);
      if (step % 4 === 3) trial.checkQueries();
    }
    return changes;
  };
  const longLived = new Trial(TERRAINS['all at once'], undefined, 400);
  return soak(2_000_000, 'quadtree items set, moved or deleted, with every kind of query in between', () => {
    const trial = new Trial(pick(Object.values(TERRAINS)), pick(BOUNDS), 400);
    const changes = exercise(trial) + exercise(longLived);
    trial.dispose();
    return changes;
  });
});

it('AoiGrid', () => {
  const anyScript = scripts(24);
  const { ids } = sample(anyScript);
  const options = { range: 10, leaveRange: 13 };
  const [longLived, longLivedTwin] = [new AoiGrid(options), new AoiTwin(options)];
  return soak(200_000, 'AOI changes, batches and ticks', () => {
    const script = sample(anyScript);
    for (const each of [script, amongWalls(script)]) {
      const grid = new AoiGrid(each.options);
      play(grid, new AoiTwin(each.options), each);
      grid.dispose();
      each.options.sight?.dispose();
    }
    play(longLived, longLivedTwin, { ...script, options, ids });
    return 3 * script.steps.length;
  });
});

it('PathGrid and HexGrid', () => {
  const STEPS = 40;
  const operations = [...Object.values(OPERATIONS), ...Array(4).fill(OPERATIONS.edit)];
  const exercise = (world: World) => {
    for (let step = 0; step < STEPS; step++) pick(operations)(world);
  };
  const longLived = new World({ ...sample(worlds), size: [18, 18] });
  return soak(20_000, 'path searches and edits', () => {
    inWorld(sample(pick([worlds, withExtras(worlds)])), exercise);
    exercise(longLived);
    return 2 * STEPS;
  });
});

it('sortByDepth and sortBoxes', () =>
  soak(30_000, 'depth sorts', () => {
    const spread = pick(Object.values(SPREADS));
    const keys = everyIndex(random.below(500)).map((index) => spread(random, index));
    same([...sortByDepth(keys)], orderOfKeys(keys));
    const boxes = draw(pick(Object.values(SCENES)), random.below(60), random);
    const order = sortBoxes(boxes.flat());
    same([...order.toSorted()], everyIndex(boxes.length));
    same(needlesslyBroken(rulesFor(boxes), order), []);
    return 2;
  }));
