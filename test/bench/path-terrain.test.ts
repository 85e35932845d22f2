import { describe, expect, it, vi } from 'vitest';
import { PathGrid } from 'wayfield';
import { withCheckedCase } from '../../bench/harness/check.ts';
import { OURS } from '../../bench/harness/row.ts';
import { timeSeries } from '../../bench/harness/series.ts';
import { cheapestCost, costOfPath } from '../../bench/path/reference.ts';
import { pathSuite } from '../../bench/path/suite.ts';
import { planEdits } from '../../bench/workloads/edits.ts';
import { costAt, withPatches } from '../../bench/workloads/map-variants.ts';
import { generatedMaps, generateMap } from '../../bench/workloads/maps.ts';
import { replaceRows, replaceSection } from '../../scripts/figures/patch.mjs';

describe('the reference', () => {
  const rules = { width: 2, height: 2, costs: [1, 0, 1, 2] };
  const [start, corner, goal] = [0, 2, 3].map((tile) => ({ x: tile % 2, y: tile >> 1 }));

  it('knows corners, one-way tiles and range', () => {
    expect(cheapestCost(rules, { start, goal })).toBe(3);
    expect(cheapestCost({ ...rules, cutsCorners: true }, { start, goal })).toBe(2 * Math.SQRT2);
    expect(cheapestCost({ ...rules, oneWay: { ...corner, dx: 0, dy: -1 } }, { start, goal })).toBe(Infinity);
    expect(cheapestCost(rules, { start, goal, rangeSquared: 1 })).toBe(1);
  });

  it('rejects a path that cuts a corner or stops short', () => {
    expect(costOfPath(rules, { start, goal }, [start, corner, goal])).toBe(3);
    expect(costOfPath(rules, { start, goal }, [start, goal])).toBeNaN();
    expect(costOfPath(rules, { start, goal }, [start, corner])).toBeNaN();
  });
});

describe('a row catches a grid that ignores what the row adds', () => {
  const rows = pathSuite.rows({ quick: true, maps: generatedMaps(true) });
  const { findPath } = PathGrid.prototype;
  const ignore = (method) => () => vi.spyOn(PathGrid.prototype, method).mockImplementation(() => undefined);
  const ignoreOptions = () =>
    vi.spyOn(PathGrid.prototype, 'findPath').mockImplementation(function (start, goal) {
      return findPath.call(this, start, goal);
    });

  it.each([
    ['patches, under edits', ignore('setCost')],
    ['single edit, patches', ignore('setCost')],
    ['with one cheap tile', ignore('setCost')],
    ['with one one-way tile', ignore('setExits')],
    ['with size 2', ignoreOptions],
    ['with a profile of size 2', ignoreOptions],
    ['with range 8', ignoreOptions],
    ['with closest', ignoreOptions],
    ['with avoid', ignoreOptions],
    ['connected', () => vi.spyOn(PathGrid.prototype, 'connected').mockReturnValue(true)],
  ])('%s', (name, sabotage) => {
    const row = rows.find((candidate) => candidate.name === name);
    const spy = sabotage();
    try {
      expect(() => row.cases.map((benchCase) => withCheckedCase(row, benchCase, () => undefined))).toThrow(
        'wayfield disagrees',
      );
    } finally {
      spy.mockRestore();
    }
  });
});

it('edits dig, lay and build in turn, each on a new tile', () => {
  const map = withPatches(generateMap(64, 8));
  const edits = planEdits(map, 90);
  const kinds = edits.map(({ x, y, cost }) => `${Math.min(costAt(map, x, y), cost === 0 ? 1 : 2)} to ${cost}`);
  expect(kinds).toEqual(edits.map((_, i) => ['0 to 1', '2 to 1', '1 to 0'][i % 3]));
  expect(new Set(edits.map(({ x, y }) => `${x},${y}`)).size).toBe(90);
});

it('a series gives its median iteration and its worst, each at its least time over the replays', () => {
  const durations = [3, 90, 7, 4, 1, 9];
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const start = () => ({ run: () => (now += durations.shift()), answer: () => [] });
  const benchCase = { label: 'map', units: 1, implementations: () => [{ name: OURS, role: 'ours', start }] };
  const results = timeSeries({ name: 'edits', detail: '', series: 3, cases: [benchCase] }, benchCase, 2);
  clock.mockRestore();
  expect(results.map(({ label, scores }) => [label, scores[0].value])).toEqual([
    ['map, median', 3],
    ['map, worst', 7],
  ]);
});

it('a run of one kernel replaces only its own figures', () => {
  const page =
    '### Targets\n\n| |\n| - |\n| path: a |\n| path: b |\n| aoi: c |\n\n### path\n\nold\n\n### aoi\n\nkept\n';
  const patched = replaceRows(page, 'Targets', ['path: '], '| |\n| - |\n| path: new |');
  expect(replaceSection(patched, 'path', '### path\n\nnew')).toBe(
    '### Targets\n\n| |\n| - |\n| path: new |\n| aoi: c |\n\n### path\n\nnew\n\n### aoi\n\nkept\n',
  );
});
