// Tells watchers how entities move. A change has at most three forms, and each is encoded once for all who get it:
//
//   the entity's own player   its route, or its exact position
//   others, in format 1       the same, but positions in place of a hidden route
//   others, in format 2       the same again, but short steps while one position follows another
//
// A run of steps starts from an exact position, and a `rest` record with the exact position ends it.

import { writeHead, writeRest, writeStep, writeStride } from '../../protocol/world/batch.ts';
import { Writer } from '../../protocol/world/bytes.ts';
import { type Walk, writeMotion } from '../../protocol/world/motion.ts';
import { MAX_STRIDE, quantise } from '../../protocol/world/steps.ts';
import type { EntityCore, StepRun } from './entity-core.ts';
import type { Journal } from './journal.ts';
import type { Viewer } from './viewer.ts';
import type { Watchers } from './watchers.ts';

/** A run outlasts a shorter pause, or an entity that misses a tick now and then would cost more than in format 1. */
const REST_TICKS = 3;

type Change = 'move' | 'teleport';

export class MotionFeed<State> {
  readonly #journal: Journal;
  readonly #watchers: Watchers;
  readonly #walk = new Writer();
  /** The entities that have a run of steps, and until the tick's end those that had one. */
  readonly #stepping: EntityCore<State>[] = [];
  readonly #hiddenWalkers = new Set<EntityCore<State>>();

  constructor(journal: Journal, watchers: Watchers) {
    this.#journal = journal;
    this.#watchers = watchers;
  }

  /** Posts the positions of those on a hidden route, as far as its end. Call it before the tick's `broadcast`s. */
  broadcastHiddenWalks(tick: number): void {
    for (const core of this.#hiddenWalkers) {
      if (!core.walk || !core.hidesRoute) this.#hiddenWalkers.delete(core);
      if (core.change || core.isRemoved || core.walk?.speed === 0) continue;
      this.#postToWatchers(core, 'move', this.#watchers.of(core.slot), tick);
    }
  }

  broadcast(core: EntityCore<State>, change: Change, watchers: readonly Viewer[], tick: number): void {
    if (core.walk && core.hidesRoute) this.#hiddenWalkers.add(core);
    this.#postToWatchers(core, change, watchers, tick);
    if (!core.viewer) return;
    const { records } = this.#journal;
    const start = records.length;
    this.write(writeHead(records, change, core.id), core, true);
    this.#journal.post(core.viewer, start, records.length);
  }

  /** Ends the runs of those that have stopped. Call it after the tick's `broadcast`s. */
  broadcastRests(tick: number): void {
    const { records } = this.#journal;
    const stepping = this.#stepping;
    let count = 0;
    for (const core of stepping) {
      const { run } = core;
      if (!run || core.isRemoved) continue;
      if (tick - run.lastTick < REST_TICKS) {
        stepping[count++] = core;
        continue;
      }
      core.run = undefined;
      if (run.isExact) continue;
      const start = records.length;
      writeRest(records, core.id, core);
      const others = this.#watchers.of(core.slot).filter((viewer) => viewer !== core.viewer);
      this.#journal.postInFormat2(others, start);
    }
    stepping.length = count;
  }

  /** Writes where a removed entity ended, if its watchers cannot know. A teleport may have led out of their sight. */
  writeEnd(writer: Writer, core: EntityCore<State>): void {
    if (core.change === 'teleport') return;
    if (core.change || this.#hiddenWalkers.has(core)) this.write(writeHead(writer, 'move', core.id), core, false);
    else if (core.run && !core.run.isExact) writeRest(writer, core.id, core);
  }

  /** Writes what a newcomer needs to take up a run of steps. */
  writeRun(writer: Writer, { id, run }: EntityCore<State>): void {
    if (run && (run.strideX !== 0 || run.strideY !== 0)) writeStride(writer, id, run.strideX, run.strideY);
  }

  /** Writes an entity's exact motion. */
  write(writer: Writer, core: EntityCore<State>, isForItsPlayer: boolean): void {
    if (!core.isWalking || (core.hidesRoute && !isForItsPlayer)) {
      writeMotion(writer, core);
      return;
    }
    if (!core.encodedWalk) {
      writeMotion(this.#walk, core.walk as Walk);
      core.encodedWalk = this.#walk.take();
    }
    writer.raw(core.encodedWalk);
  }

  #postToWatchers(core: EntityCore<State>, change: Change, watchers: readonly Viewer[], tick: number): void {
    const { viewer: own } = core;
    const journal = this.#journal;
    const { records } = journal;
    const stepStart = records.length;
    const canStep = change === 'move' && (!core.walk || core.hidesRoute) && anyTakesSteps(watchers, own);
    if (!canStep) core.run = undefined;
    const isStep = canStep && this.#tryStep(records, core, tick);
    const stepEnd = records.length;
    for (const viewer of watchers) {
      if (viewer === own) continue;
      if (isStep && viewer.revision >= 2) {
        if (stepEnd > stepStart) journal.post(viewer, stepStart, stepEnd);
      } else {
        if (records.length === stepEnd) this.write(writeHead(records, change, core.id), core, false);
        journal.post(viewer, stepEnd, records.length);
      }
    }
  }

  /** Returns false if a run starts here, from the exact position. A move within one lattice point writes nothing. */
  #tryStep(writer: Writer, core: EntityCore<State>, tick: number): boolean {
    const x = quantise(core.x);
    const y = quantise(core.y);
    const { run } = core;
    if (!run) this.#stepping.push(core);
    if (!run || Math.abs(x - run.x) >= MAX_STRIDE || Math.abs(y - run.y) >= MAX_STRIDE) {
      core.run = { x, y, strideX: 0, strideY: 0, lastTick: tick, isExact: true };
      return false;
    }
    run.lastTick = tick;
    run.isExact = false;
    if (x !== run.x || y !== run.y) advance(writer, core.id, run, x, y);
    return true;
  }
}

function anyTakesSteps(watchers: readonly Viewer[], own: Viewer | undefined): boolean {
  for (const viewer of watchers) if (viewer.revision >= 2 && viewer !== own) return true;
  return false;
}

function advance(writer: Writer, id: number, run: StepRun, x: number, y: number): void {
  const strideX = x - run.x;
  const strideY = y - run.y;
  writeStep(writer, id, strideX - run.strideX, strideY - run.strideY);
  run.x = x;
  run.y = y;
  run.strideX = strideX;
  run.strideY = strideY;
}
