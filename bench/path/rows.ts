// What the path rows are made from.

import type { Contestant, Heat, Row } from '../harness/row.ts';
import { atMost, ourScores, type Target } from '../harness/targets.ts';
import { withScenarios } from '../workloads/map-variants.ts';
import type { MapSource } from '../workloads/maps.ts';
import type { Trial } from './games.ts';

/** Paths are the cheapest to a relative 1e-4, and two contestants may err in opposite ways. */
const TOLERANCE = 2e-4;

export type Game = (trial: Trial) => Contestant[];

/** A heat per map, each of `units` scenarios. */
export function row(name: string, detail: string, sources: MapSource[], units: number, game: Game): Row {
  const heats = sources.map(
    (source): Heat => ({ label: source.name, units, contestants: () => game(withScenarios(source.load(), units)) }),
  );
  return { name, detail, tolerance: TOLERANCE, repeats: true, heats };
}

/** A row whose contestants answer different questions. Each grades its own answers, and every grade must be 1. */
export function gradedRow(...parts: Parameters<typeof row>): Row {
  const { heats, ...rest } = row(...parts);
  const graded = heats.map((heat) => ({ ...heat, expected: new Array<number>(heat.units).fill(1) }));
  return { ...rest, heats: graded, paceLimit: { rounds: 6, turn: 15, longTurn: 40 } };
}

export function memoryRow(name: string, sources: MapSource[], game: Game): Row {
  const heats = sources.map((source): Heat => {
    const map = source.load();
    return { label: source.name, units: map.width * map.height, contestants: () => game(withScenarios(map, 1)) };
  });
  return { name, detail: 'per tile, search scratch apart', measure: 'memory', repeats: true, heats };
}

export function prepared(game: Game): Game {
  return (trial) => game({ ...trial, prepared: true });
}

/** The bytes per tile of a memory row, beyond those of an unprepared grid. */
export function furtherMemory(name: string, rowName: string, goal: number): Target {
  return atMost(name, goal, ' B', (heatsOf) => {
    const before = ourScores(heatsOf('memory'));
    return ourScores(heatsOf(rowName)).map((bytes, i) => Math.max(bytes - before[i], 0));
  });
}
