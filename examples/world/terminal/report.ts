import type { Kernel } from 'wayfield';
import { formatTable, formatTime } from '../../../bench/harness/report.ts';
import type { Outcome, Plan } from '../simulate.ts';

/** Times that differ by less than this factor are within the noise of one run. */
const TIE = 1.1;

const NOTE = `Both sides gave the same answers on every tick. "Plain JS" is the tuned typed-array code of bench/rivals, with no
input checks. For the packages on npm, run: npm run bench`;

const formatCount = (count: number): string => Math.round(count).toLocaleString('en-US');

export function formatPlan({ terrain, agents, ticks }: Plan, mapName: string, hasOwnCosts: boolean): string {
  const ground = hasOwnCosts ? 'The tiles keep their own costs.' : 'Roads cost 1, and the ground between them 2 or 4.';
  return `${formatCount(agents)} agents walk ${mapName} (${terrain.width}×${terrain.height}) for ${formatCount(ticks)} ticks.\n${ground}`;
}

export function formatOutcome({ ticks }: Plan, { totals, times }: Outcome): string {
  const perTick = (total: number): string => formatCount(total / ticks);
  const work: Record<Kernel, string> = {
    path: `${formatCount(totals.paths)} paths in all`,
    quadtree: `${perTick(totals.onScreen)} hits a tick`,
    aoi: `${perTick(totals.entered + totals.left)} events a tick`,
    depth: `${perTick(totals.drawn)} sprites a tick`,
  };
  const line = (name: string, done: string, { wasm, js }: { wasm: number; js: number }): string[] => [
    name,
    done,
    formatTime(wasm / ticks),
    formatTime(js / ticks),
    verdict(wasm, js),
  ];
  const stages = Object.keys(work) as Kernel[];
  const sum = (side: 'wasm' | 'js'): number => stages.reduce((total, stage) => total + times[stage][side], 0);
  const table = formatTable([
    ['stage', 'work', 'WASM/tick', 'plain JS/tick', 'faster'],
    ...stages.map((stage) => line(stage, work[stage], times[stage])),
    line('all four', '', { wasm: sum('wasm'), js: sum('js') }),
  ]);
  const doors = `Doors swung ${formatCount(totals.swings)} times, and made agents plan again ${formatCount(totals.replans)} times. The path stage includes these edits.`;
  return `\n${table}\n\n${doors}\n${NOTE}`;
}

function verdict(wasm: number, js: number): string {
  const ratio = Math.max(wasm, js) / Math.min(wasm, js);
  return ratio >= TIE ? `${wasm < js ? 'WASM' : 'plain JS'}, ${ratio.toFixed(1)}×` : 'neither';
}
