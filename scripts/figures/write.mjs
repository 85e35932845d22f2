// Rewrites the figures of docs/benchmarks.md and its charts from a run of the benchmark, as JSON on stdin.
// A whole run rewrites them all. A run of some kernels and the browser, or of `units` or `server`, rewrites only theirs.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { KERNELS } from '../kernels.mjs';
import { drawChart } from './chart.mjs';
import { replaceRows, replaceSection } from './patch.mjs';
import { lossTable, rowTable, smallTable, targetTable } from './tables.mjs';

/** @typedef {import('./ratios.mjs').Row} Row */
/** @typedef {import('./tables.mjs').TargetResult} TargetResult */
/** @typedef {{ node: string, cpu: string, maps: string, quick: boolean }} Setup */

const PAGE = 'docs/benchmarks.md';
const FIGURES = '## Figures';
const CHARTED = [...KERNELS, 'units'];
/** The parts that can be rewritten on their own. */
const PATCHED = [...CHARTED, 'server'];

/** @type {Setup & { results: Record<string, Row[]>, targets: TargetResult[] }} */
const run = JSON.parse(await text(process.stdin), (_key, value) =>
  // The JSON calls a row's cases `heats`.
  value?.heats ? { ...value, cases: value.heats } : value,
);
const { small, browser = [], ...parts } = run.results;
if (run.quick) throw new Error('the figures of a quick run mean nothing');
const names = Object.keys(parts);
const isWhole = small && KERNELS.every((kernel) => kernel in parts);
const isPatch = !small && names.length > 0 && names.every((part) => PATCHED.includes(part));
const lacksBrowser = browser.length === 0 && names.some((part) => KERNELS.includes(part));
if (!(isWhole || isPatch) || lacksBrowser || run.targets.some(({ status }) => status === 'not run')) {
  throw new Error(
    'the page needs a whole run, one of units or server, or one of some kernels and the browser; server needs --release, and browser needs chromium on PATH',
  );
}

/** @param {[string, Row[]]} part */
function describePart([name, rows]) {
  if (!CHARTED.includes(name)) return `### ${name}\n\n${rowTable(rows)}`;
  writeFileSync(`docs/charts/${name}.svg`, drawChart(rows.filter(({ unit }) => unit === 'ms')));
  return `### ${name}\n\n![The ${name} ratios of the table below](charts/${name}.svg)\n\n${rowTable(rows)}`;
}

mkdirSync('docs/charts', { recursive: true });
const page = readFileSync(PAGE, 'utf8');
const hosts = [`Node ${run.node}`, ...(browser[0]?.detail.match(/Chromium \d+/) ?? [])];
const setup = `${hosts.join(' and ')} on ${run.cpu}, with ${run.maps}.`;

function wholePage() {
  const sections = [
    `${page.slice(0, page.indexOf(FIGURES))}${FIGURES}`,
    setup,
    `### Targets\n\n${targetTable(run.targets)}`,
    `### Where we lose\n\n${lossTable([...Object.entries(parts), ['in Chromium', browser]])}`,
    `### Small sizes\n\nA size counts items, or a map's tiles. "As good" is within a tenth.\n\n${smallTable(small)}`,
    ...Object.entries(parts).map(describePart),
  ];
  return `${sections.join('\n\n')}\n`;
}

function patchedPage() {
  const prefixes = names.map((part) => `${part}: `);
  const inChromium = browser.map(({ name }) => `in Chromium: ${name} |`);
  let patched = replaceRows(page, 'Targets', prefixes, targetTable(run.targets));
  patched = replaceRows(patched, 'Where we lose', prefixes, lossTable(Object.entries(parts)));
  patched = replaceRows(patched, 'Where we lose', inChromium, lossTable([['in Chromium', browser]]));
  const note = `These rows and their targets come from a run of their own: ${setup}`;
  for (const part of Object.entries(parts))
    patched = replaceSection(patched, part[0], `${describePart(part)}\n\n${note}`);
  return patched;
}

writeFileSync(PAGE, isWhole ? wholePage() : patchedPage());
