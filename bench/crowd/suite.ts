import {
  type Adapter,
  type Case,
  type Implementation,
  implementationsOf,
  OURS,
  type Row,
  TUNED,
} from '../harness/row.ts';
import { formatCount, type Settings, type Suite } from '../harness/suite.ts';
import { atMost, ourScores, speedUp } from '../harness/targets.ts';
import type { Timing } from '../harness/timing.ts';
import { CROWD_SCENES, playScene, type SceneOutcome } from '../workloads/crowd-scenes.ts';
import { Random } from '../workloads/random.ts';
import { loadRecast, RECAST, recast } from './recast.ts';
import { makeSquare, ours, oursOnGrid, type Simulation, type Square, stepping, tuned } from './square.ts';

const STEP = 'crowd step';
const ARRIVAL = 'last arrival';
const OVERLAP = 'deepest overlap';

const SHORT: Partial<Timing> = { rounds: 6, iterations: 4, maxSample: 100 };

function caseOf(count: number, adapters: Adapter<Square, Simulation>[], units = 1): Case {
  const implementations = (): Implementation[] => {
    const square = makeSquare(count);
    return implementationsOf(adapters, (create) => stepping(square, create));
  };
  return { label: formatCount(count), units, implementations };
}

function sceneCases(factor: number, figureOf: (outcome: SceneOutcome) => number): Case[] {
  return Object.entries(CROWD_SCENES).map(([label, make]) => {
    const run = (): SceneOutcome => playScene(make(new Random(1), factor));
    const answer = (outcome: SceneOutcome): number[] => [figureOf(outcome)];
    return { label, units: 1, implementations: () => [{ name: OURS, role: 'ours', start: () => ({ run, answer }) }] };
  });
}

function rows({ quick, sizes }: Settings): Row[] {
  const counts = sizes ?? (quick ? [50, 200] : [1000, 10_000]);
  const largest = Math.max(...counts);
  const factor = quick ? 0.2 : 1;
  return [
    {
      name: STEP,
      detail: 'a step of 0.1 s, and reading every position',
      timingLimit: SHORT,
      cases: counts.map((count) => caseOf(count, [recast, tuned, oursOnGrid, ours])),
    },
    {
      name: `${STEP}, ten times the agents`,
      detail: 'the same',
      timingLimit: { ...SHORT, rounds: 3 },
      cases: [caseOf(10 * largest, [tuned, ours])],
    },
    {
      name: ARRIVAL,
      detail: 'simulated time until everyone in a scene has arrived',
      measure: 's',
      repeats: true,
      cases: sceneCases(factor, ({ lastArrival }) => lastArrival),
    },
    {
      name: OVERLAP,
      detail: 'in a scene, as a share of the diameter',
      measure: '%',
      repeats: true,
      cases: sceneCases(factor, ({ deepestOverlap }) => 100 * deepestOverlap),
    },
    {
      name: 'memory',
      detail: 'per agent with a goal of its own',
      measure: 'memory',
      repeats: true,
      cases: [caseOf(Math.min(largest, 1000), [ours], Math.min(largest, 1000))],
    },
  ];
}

export const crowdSuite: Suite = {
  load: loadRecast,
  rows,
  targets: [
    speedUp(STEP, 6, RECAST),
    speedUp(STEP, 1, TUNED),
    atMost(`${ARRIVAL} in any scene`, 150, ' s', (casesOf) => worstOf(ourScores(casesOf(ARRIVAL)))),
    atMost(`${OVERLAP} in any scene`, 25, '%', (casesOf) => worstOf(ourScores(casesOf(OVERLAP)))),
  ],
};

function worstOf(figures: number[]): number[] {
  return figures.length === 0 ? [] : [Math.max(...figures)];
}
