import { type Implementation, OURS, type Row, TUNED } from '../harness/row.ts';
import { formatCount, type Settings, type Suite } from '../harness/suite.ts';
import { speedUp } from '../harness/targets.ts';
import type { Timing } from '../harness/timing.ts';
import { generateMap, type Terrain } from '../workloads/maps.ts';
import { fogTicks } from './fog.ts';
import { ROT_JS } from './rot.ts';
import { fieldsOfView, linesOfSight } from './views.ts';

const VIEW = 'field of view';
const FOG = 'fog';

const SHORT: Partial<Timing> = { rounds: 4, minSample: 15, iterations: 3, maxSample: 50 };

function memoryRow(viewers: number): Row {
  // The map is tiny, so that what a team takes per tile does not count.
  const scene = { map: generateMap(16, 2), viewers, radius: 1 };
  const implementations = (): Implementation[] => fogTicks(scene).filter(({ name }) => name === OURS);
  const cases = [{ label: formatCount(viewers), units: viewers, implementations }];
  return { name: 'memory', detail: 'per viewer, of any radius', measure: 'memory', repeats: true, cases };
}

function rows({ quick, maps, sizes }: Settings): Row[] {
  const viewers = sizes?.[0] ?? (quick ? 50 : 2000);
  const row = (name: string, detail: string, units: number, workload: (map: Terrain) => Implementation[]): Row => ({
    name,
    detail,
    timingLimit: SHORT,
    cases: maps.main.map(({ name: label, load }) => ({ label, units, implementations: () => workload(load()) })),
  });
  const viewRow = (name: string, count: number, radius: number): Row => ({
    ...row(name, `per call, of radius ${radius}`, count, (map) => fieldsOfView(map, count, radius)),
    repeats: true,
  });
  const fogRow = (name: string, count: number, hasDoors: boolean): Row => {
    const detail = `per tick, for ${formatCount(count)} viewers of radius 10, a tenth of which change tile`;
    return row(name, detail, 1, (map) => fogTicks({ map, viewers: count, radius: 10, hasDoors }));
  };
  const pairs = 10 * viewers;
  return [
    viewRow(VIEW, viewers, 20),
    viewRow(`${VIEW}, ten times the area`, Math.ceil(viewers / 4), 63),
    { ...row('canSee', 'per pair, up to 20 apart', pairs, (map) => linesOfSight(map, pairs, 20)), repeats: true },
    fogRow(FOG, viewers, false),
    fogRow(`${FOG}, with a door`, viewers, true),
    { ...fogRow(`${FOG}, ten times the viewers`, 10 * viewers, false), timingLimit: { ...SHORT, rounds: 2 } },
    memoryRow(10 * viewers),
  ];
}

export const sightSuite: Suite = {
  rows,
  targets: [speedUp(VIEW, 4, ROT_JS), speedUp(VIEW, 1, TUNED), speedUp(FOG, 20, ROT_JS)],
};
