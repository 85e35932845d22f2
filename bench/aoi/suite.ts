import { digestPairs, PairDigest } from '../harness/digest.ts';
import { type Case, implementationsOf, type Row, type Runner } from '../harness/row.ts';
import { formatCount, type Settings, type Suite, sizesFor } from '../harness/suite.ts';
import { atMost, ourScores, speedUp } from '../harness/targets.ts';
import type { AoiUpdates } from '../rivals/views.ts';
import { Crowd, type CrowdLayout } from '../workloads/crowd.ts';
import type { IdScheme } from '../workloads/ids.ts';
import {
  type AoiAdapter,
  crossings,
  type Events,
  kdbush,
  lists,
  moversOnly,
  nineCells,
  ours,
  oursWithRandomIds,
  type Tracker,
} from './adapters.ts';

/** How many times larger the largest crowd is than the larger of the usual ones. */
const SCALE_UP = 10;

interface Ticks extends CrowdLayout {
  /** The share of entities that move in a tick; all, unless given. */
  moving?: number;
  withUpdates?: boolean;
}

function ticks(crowd: Crowd, tracker: Tracker, { moving, withUpdates }: Ticks): Runner<[Events, AoiUpdates?]> {
  const { ids } = tracker;
  return {
    advance() {
      if (moving === undefined) {
        crowd.stepAll();
      } else {
        const movers = crowd.patrols.stepSome(Math.round(moving * crowd.count));
        tracker.expect?.(movers);
      }
    },
    run: () => [tracker.tick(), withUpdates ? tracker.updates?.() : undefined],
    answer: ([{ entered, left }, updates]) => [
      ...digestPairs(entered, ids),
      ...digestPairs(left, ids),
      ...(updates ? digestUpdates(updates, ids) : []),
    ],
    dispose: () => tracker.dispose?.(),
  };
}

function digestUpdates({ watchers, offsets, targets }: AoiUpdates, ids: IdScheme): number[] {
  const digest = new PairDigest();
  watchers.forEach((watcher, i) => {
    for (let at = offsets[i]; at < offsets[i + 1]; at++) digest.add(ids.indexOf(watcher), ids.indexOf(targets[at]));
  });
  return digest.answer;
}

function caseOf(workload: Ticks, adapters: AoiAdapter[]): Case {
  return {
    label: formatCount(workload.count),
    units: 1,
    implementations: () =>
      implementationsOf(adapters, (create) => {
        const crowd = new Crowd(workload);
        return ticks(crowd, create(crowd), workload);
      }),
  };
}

function rows(settings: Settings): Row[] {
  const sizes = sizesFor(settings);
  const large = Math.max(...sizes);
  const spot = settings.quick ? { count: 200, maxVisible: 10 } : { count: 2000, maxVisible: 100 };
  const packed = settings.quick ? { count: 400, maxVisible: 5 } : { count: 4000, maxVisible: 50 };
  const town = settings.quick ? 1000 : 20_000;
  const inTown = { count: town, watchers: town / 20, hysteresis: true };
  const single = (name: string, detail: string, workload: Ticks): Row => ({
    name,
    detail,
    cases: [caseOf(workload, [kdbush, lists, ours])],
  });
  const cases = (workload: Omit<Ticks, 'count'>, adapters: AoiAdapter[]): Case[] =>
    sizes.map((count) => caseOf({ count, ...workload }, adapters));
  return [
    {
      name: 'one range',
      detail: 'move everyone and tick',
      cases: cases({}, [nineCells, kdbush, lists, crossings, ours, oursWithRandomIds]),
    },
    {
      name: 'mixed ranges',
      detail: 'ranges of 80 and 100, left at 88 and 110',
      cases: cases({ mixed: true }, [kdbush, lists, ours, oursWithRandomIds]),
    },
    {
      name: 'updates',
      detail: 'move everyone, tick, and list who moved in each view',
      cases: cases({ withUpdates: true }, [kdbush, lists, ours]),
    },
    { name: '1% moving', detail: 'per tick', cases: cases({ moving: 0.01 }, [kdbush, crossings, moversOnly, ours]) },
    { name: 'nothing moving', detail: 'per tick', cases: cases({ moving: 0 }, [crossings, moversOnly, ours]) },
    {
      name: 'few watchers',
      detail: 'everyone moves and 1% watch',
      cases: [caseOf({ count: large, watchers: large / 100 }, [kdbush, lists, ours])],
    },
    {
      name: 'one spot',
      detail: `everyone moves and sees the nearest ${spot.maxVisible}`,
      cases: [caseOf(spot, [kdbush, lists, ours])],
    },
    single('hysteresis and updates', 'move everyone, tick with a leave range of 110, and list updates', {
      count: Math.min(...sizes),
      hysteresis: true,
      withUpdates: true,
    }),
    single('zooming', 'everyone moves, and the 1% that watch change their range', {
      count: town,
      watchers: town / 100,
      zooms: true,
    }),
    single('capped crowd', `everyone moves within one range and sees the nearest ${packed.maxVisible}`, packed),
    single('without sight', 'everyone moves on a map and 5% watch', { ...inTown, walls: 'transparent' }),
    single('with sight', 'the same, with walls that block sight', { ...inTown, walls: 'opaque' }),
    {
      name: 'huge crowd',
      detail: 'move everyone and tick',
      cases: [caseOf({ count: SCALE_UP * large }, [crossings, ours])],
    },
  ];
}

export const aoiSuite: Suite = {
  rows,
  targets: [
    speedUp('one range', 8, kdbush.name),
    speedUp('mixed ranges', 5, kdbush.name),
    atMost('1% moving, against all moving', 0.1, '×', (casesOf) => {
      const allMoving = ourScores(casesOf('one range'));
      return ourScores(casesOf('1% moving')).map((time, i) => time / allMoving[i]);
    }),
    atMost('with sight, against without', 3, '×', (casesOf) => {
      const [without] = ourScores(casesOf('without sight'));
      return ourScores(casesOf('with sight')).map((time) => time / without);
    }),
    atMost('time per entity at 1M, against 100k', 2, '×', (casesOf) => {
      const [, usual] = ourScores(casesOf('one range'));
      return ourScores(casesOf('huge crowd')).map((time) => time / SCALE_UP / usual);
    }),
  ],
};
