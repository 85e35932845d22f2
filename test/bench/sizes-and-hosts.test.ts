import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { measureSmall, SMALL_ROWS } from '../../bench/small/suite.ts';
import { drawChart } from '../../scripts/figures/chart.mjs';
import { lossTable, smallTable } from '../../scripts/figures/tables.mjs';
import { SKIP_BROWSER } from '../support/browser.ts';

it.each(SMALL_ROWS)('the implementations agree on %s %s at the smallest size', (...row) => {
  const [{ scores }] = measureSmall(row, true).cases;
  expect(new Set(scores.map(({ role }) => role))).toEqual(new Set(['peer', 'rival', 'ours']));
});

it.skipIf(SKIP_BROWSER)('a row runs in Chromium, against the peer of its target', () => {
  const command = ['build/tools/bench.js', 'browser', '--only', 'one range', '--quick', '--json'];
  const { results, targets } = JSON.parse(execFileSync(process.execPath, command, { stdio: 'pipe' }).toString());
  expect(Object.keys(targets[0])).toContain('duel');
  const peers = results.browser[0].heats[0].scores.filter(({ role }) => role === 'peer');
  expect(peers.map(({ name }) => name)).toEqual(['kdbush']);
});

const sums = {
  name: 'sums',
  detail: '',
  unit: 'ms',
  cases: Object.entries({ 10: 1, 100: 2.1, 1000: 8 }).map(([label, value]) => ({
    label,
    scores: [
      { name: 'slow', role: 'peer', value: 200 },
      { name: 'loop', role: 'rival', value },
      { name: 'wayfield', role: 'ours', value: 2 },
    ],
  })),
};

it('the page lists each loss, and the size up to which plain JS is as good', () => {
  expect(
    lossTable([['maths', [sums]]])
      .split('\n')
      .slice(2),
  ).toEqual(['| maths: sums | 10: loop 0.5× |']);
  expect(smallTable([sums])).toContain('| sums | up to 100 | 10: 0.5× · 100: 1.05× · 1000: 4× |');
  expect(smallTable([{ ...sums, cases: [...sums.cases].reverse() }])).toContain('| sums | at 100, 10 |');
});

it('a chart has a bar for the geometric mean of each kind of implementation', () => {
  const bars = [...drawChart([sums]).matchAll(/<rect [^>]*width="(\d+)"[^>]*>\n<text[^>]*>([\d.]+)×/g)];
  expect(bars.map(([, width, ratio]) => [Number(width), Number(ratio)])).toEqual([
    [426, 100],
    [23, 1.28],
  ]);
});

it('the bar of a great loss ends short of the names of the rows', () => {
  const scores = [
    { name: 'loop', role: 'rival', value: 1 },
    { name: 'wayfield', role: 'ours', value: 50 },
  ];
  const chart = drawChart([{ ...sums, cases: [{ label: '10', scores }] }]);
  const [, nameEnd] = chart.match(/<text x="(\d+)"[^>]*>sums</);
  const [, barStart] = chart.match(/<rect x="(\d+)"[^>]*>\n<text[^>]*>0\.02×/);
  expect(Number(barStart)).toBeGreaterThan(Number(nameEnd));
});
