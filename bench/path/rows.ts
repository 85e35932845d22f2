// What the path rows are made from.

import type { Case, Implementation, Row } from '../harness/row.ts';
import { atMost, ourScores, type Target } from '../harness/targets.ts';
import { withScenarios } from '../workloads/map-variants.ts';
import type { MapSource } from '../workloads/maps.ts';
import type { Problem } from './workloads.ts';

/** Paths are the cheapest to a relative 1e-4, and two implementations may err in opposite ways. */
const TOLERANCE = 2e-4;

export type Workload = (problem: Problem) => Implementation[];

/** A case per map, each of `units` scenarios. */
export function row(name: string, detail: string, sources: MapSource[], units: number, workload: Workload): Row {
  const cases = sources.map(
    (source): Case => ({
      label: source.name,
      units,
      implementations: () => workload(withScenarios(source.load(), units)),
    }),
  );
  return { name, detail, tolerance: TOLERANCE, repeats: true, cases };
}

/** A row whose implementations answer different questions. Each grades its own answers, and every grade must be 1. */
export function gradedRow(...parts: Parameters<typeof row>): Row {
  const { cases, ...rest } = row(...parts);
  const graded = cases.map((benchCase) => ({ ...benchCase, expected: new Array<number>(benchCase.units).fill(1) }));
  return { ...rest, cases: graded, timingLimit: { rounds: 6, minSample: 15, maxSample: 40 } };
}

export function memoryRow(name: string, sources: MapSource[], workload: Workload): Row {
  const cases = sources.map((source): Case => {
    const map = source.load();
    return {
      label: source.name,
      units: map.width * map.height,
      implementations: () => workload(withScenarios(map, 1)),
    };
  });
  return { name, detail: 'per tile, search scratch apart', measure: 'memory', repeats: true, cases };
}

export function prepared(workload: Workload): Workload {
  return (problem) => workload({ ...problem, prepared: true });
}

/** The bytes per tile of a memory row, beyond those of an unprepared grid. */
export function furtherMemory(name: string, rowName: string, goal: number): Target {
  return atMost(name, goal, ' B', (casesOf) => {
    const before = ourScores(casesOf('memory'));
    return ourScores(casesOf(rowName)).map((bytes, i) => Math.max(bytes - before[i], 0));
  });
}
