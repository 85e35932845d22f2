import { describe, expect, it } from 'vitest';
import { AoiGrid } from 'wayfield';
import { forAll } from '../../support/property.ts';
import { expectSameTick } from './compare.ts';
import { amongWalls, change, play } from './play.ts';
import { type Script, scripts } from './scripts.ts';
import { Twin } from './twin.ts';

function playAgainstTwin(script: Script): void {
  const grid = new AoiGrid(script.options);
  const twin = new Twin(script.options);
  play(grid, twin, script);
  // The debug build checks that a grid that was emptied holds on to nothing.
  for (const id of script.ids) expect(grid.delete(id)).toBe(twin.delete(id));
  expectSameTick(grid, twin);
  grid.dispose();
}

function playAmongWalls(script: Script): void {
  const walled = amongWalls(script);
  playAgainstTwin(walled);
  walled.options.sight?.dispose();
}

function record(script: Script): unknown[] {
  const grid = new AoiGrid(script.options);
  const twin = new Twin(script.options);
  const results = script.steps.map((step) => {
    change(grid, twin, script, step);
    if (step.kind !== 'tick') return undefined;
    return [grid.tick(), grid.updates(), script.ids.map((id) => [grid.visibleTo(id), grid.watchersOf(id)])];
  });
  grid.dispose();
  return results;
}

describe('any sequence of calls', () => {
  it('agrees with the twin for a handful of entities', () => forAll(scripts(5), 400, playAgainstTwin));

  it('agrees with the twin for a crowd', () => forAll(scripts(48), 80, playAgainstTwin));

  it('agrees with the twin among walls that are edited', () => forAll(scripts(20), 120, playAmongWalls));

  it('gives the same results in the same order, wherever in memory the grid lies', () => {
    forAll(scripts(24), 15, (script) => {
      const first = record(script);
      const obstacle = new AoiGrid({ range: 1 });
      for (const id of script.ids) obstacle.add(id, id % 9, 0, { range: id % 7 });
      obstacle.tick();
      for (const id of script.ids) if (id % 2) obstacle.delete(id);
      obstacle.tick();
      expect(JSON.stringify(record(script))).toBe(JSON.stringify(first));
      obstacle.dispose();
    });
  });
});
