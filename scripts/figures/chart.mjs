// Draws a kernel's ratios as bars on a logarithmic axis.

import { meanRatio, round } from './ratios.mjs';

const SERIES = [
  { role: 'peer', colour: '#2f6fb3', label: 'than the fastest peer' },
  { role: 'rival', colour: '#e08a2b', label: 'than the fastest tuned JS' },
];
const WIDTH = 780;
const LABEL_WIDTH = 210;
/** The width of the axis, losses included. */
const AXIS_WIDTH = 490;
const LEGEND_LEFT = 270;
const TOP = 44;
const BAR = 13;
const ROW = SERIES.length * BAR + 10;

/**
 * @param {number} x
 * @param {number} y
 * @param {string} content
 */
const text = (x, y, content, anchor = 'start') =>
  `<text x="${x.toFixed()}" y="${y}" text-anchor="${anchor}">${content}</text>`;

/**
 * @param {number} from
 * @param {number} to
 * @param {number} y
 * @param {string} colour
 */
const bar = (from, to, y, colour) =>
  `<rect x="${Math.min(from, to).toFixed()}" y="${y}" width="${Math.abs(to - from).toFixed()}" height="${BAR - 1}" fill="${colour}"/>`;

/** @param {import('./ratios.mjs').Row[]} allRows Those that compare only our own calls are left out. */
export function drawChart(allRows) {
  const rows = allRows.filter((row) => !Number.isNaN(meanRatio(row, ({ role }) => role !== 'ours')));
  const ratios = rows.map((row) => SERIES.map(({ role }) => meanRatio(row, (score) => score.role === role)));
  const known = ratios.flat().filter(Number.isFinite);
  const decades = Math.ceil(Math.log10(Math.max(10, ...known)));
  const lossDecades = -Math.log10(Math.min(0.5, ...known));
  /** @param {number} ratio */
  const xOf = (ratio) => LABEL_WIDTH + 10 + (AXIS_WIDTH * (lossDecades + Math.log10(ratio))) / (lossDecades + decades);
  // A loss runs to the left of it.
  const origin = xOf(1);
  const bottom = TOP + ROW * rows.length;

  const legend = SERIES.flatMap(({ colour, label }, index) => {
    const x = LEGEND_LEFT + 200 * index;
    return [bar(x, x + BAR, 13, colour), text(x + BAR + 5, 23, label)];
  });
  const axis = Array.from({ length: decades + 1 }, (_, decade) => 10 ** decade).flatMap((ratio) => [
    `<path d="M${xOf(ratio).toFixed()} ${TOP - 6}V${bottom}" stroke="${ratio === 1 ? '#444' : '#ddd'}"/>`,
    text(xOf(ratio), bottom + 14, `${round(ratio)}×`, 'middle'),
  ]);
  const bars = rows.flatMap(({ name }, index) => [
    text(LABEL_WIDTH, TOP + ROW * index + BAR + 4, name, 'end'),
    ...ratios[index].flatMap((ratio, series) => {
      if (Number.isNaN(ratio)) return [];
      const y = TOP + ROW * index + BAR * series;
      const end = xOf(ratio);
      return [bar(origin, end, y, SERIES[series].colour), text(Math.max(end, origin) + 4, y + 10, `${round(ratio)}×`)];
    }),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 24}" width="${WIDTH}" font-family="sans-serif" font-size="12" fill="#222">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(LEGEND_LEFT - 10, 23, 'wayfield is so many times faster', 'end'),
    ...legend,
    ...axis,
    ...bars,
    '</svg>\n',
  ].join('\n');
}
