import { Bench, type BenchOptions } from 'tinybench';
import { type Starter, withCheckedHeat } from './check.ts';
import { limitPace, type Pace } from './pace.ts';
import type { Score } from './results.ts';
import type { Heat, Row, Runner } from './row.ts';

/** A slow contestant sits out the later rounds once it has run for this long. */
const ENOUGH_LONG_TURNS = 8;

export const FULL_PACE: Pace = { warmUp: 60, rounds: 10, turn: 30, laps: 8, longTurn: 150 };
/** For short laps, and where someone is waiting. */
export const BRISK_PACE: Pace = { warmUp: 40, rounds: 2, turn: 20, laps: 6, longTurn: 60 };
export const QUICK_PACE: Pace = { warmUp: 0, rounds: 1, turn: 0, laps: 1, longTurn: 0 };

/** Checks that a heat's contestants agree, then times them in turns. A score is the mean milliseconds per unit. */
export function race(row: Row, heat: Heat, fullPace: Pace): Score[] {
  const pace = limitPace(fullPace, row.paceLimit);
  return withCheckedHeat(row, heat, (starters) => {
    globalThis.gc?.();
    const lanes = starters.map((starter) => ({ ...starter, lapTime: warmUp(starter, pace), time: 0, laps: 0 }));
    for (let round = 0; round < pace.rounds; round++) {
      // The order flips, so that nobody always follows the same contestant.
      for (const lane of round % 2 ? [...lanes].reverse() : lanes) {
        const hasRunLongEnough = round >= 2 && lane.time > ENOUGH_LONG_TURNS * pace.longTurn;
        if (hasRunLongEnough) continue;
        // Otherwise a quick contestant's turn would go on the garbage and the cold caches that the last one left.
        if (lane.lapTime < pace.turn) runLaps(lane.runner, { time: pace.turn, iterations: 1 });
        const turn = runLaps(lane.runner, { time: pace.turn, iterations: lapsThatFit(lane.lapTime, pace) });
        lane.time += turn.time;
        lane.laps += turn.laps;
      }
    }
    return lanes.map(({ contestant: { name, role }, time, laps }) => ({ name, role, value: time / laps / heat.units }));
  });
}

/**
 * Returns the time of a warm lap. V8 optimises WebAssembly in the background and switches over only at the next call,
 * so a kernel needs several laps however long one takes. JavaScript switches inside a loop, so a slow checked lap has
 * warmed it already.
 */
function warmUp({ contestant, runner, lapTimes }: Starter, pace: Pace): number {
  const lapTime = lapTimes[lapTimes.length - 1];
  const ours = contestant.role === 'ours';
  if (!ours && lapTime > pace.warmUp) return lapTime;
  const { time, laps } = runLaps(runner, { time: pace.warmUp, iterations: ours ? Math.ceil(pace.laps / 2) : 1 });
  return time / laps;
}

function lapsThatFit(lapTime: number, pace: Pace): number {
  return Math.max(1, Math.min(pace.laps, Math.floor(pace.longTurn / lapTime) || 0));
}

function runLaps(runner: Runner, length: Pick<BenchOptions, 'time' | 'iterations'>): { time: number; laps: number } {
  const bench = new Bench({ ...length, warmup: false, throws: true });
  bench.add('lap', () => runner.run(), { async: false, beforeEach: () => runner.advance?.() });
  const [{ result, runs }] = bench.runSync();
  if (result.state !== 'completed') throw new Error(`a turn ended as "${result.state}"`);
  return { time: result.totalTime, laps: runs };
}
