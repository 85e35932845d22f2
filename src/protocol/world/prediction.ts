// The parts of the commands and records of prediction. docs/protocol.md says how the two ends use them.

import { DIAGONALS, type Diagonals, type ProfileOptions, type RouteOptions } from '../../../bindings/path/types.ts';
import type { Point } from '../../../bindings/types.ts';
import { MalformedMessage, type Reader, type Writer } from './bytes.ts';
import { type Chunk, readChunkParts, writeChunkParts } from './chunks.ts';

/** A `steer` command holds for so long, unless it is sent again. */
export const STEER_SECONDS = 1;
/** A client has no more than so long a run of inputs unanswered, and the server keeps none waiting for longer. */
export const MAX_INPUT_SECONDS = 1;

const ACTIONS = ['stop', 'go', 'steer'] as const;
const DRIVES = ['rest', 'walk', 'step', 'steer'] as const;
const [REJECTED, BACKLOG] = [1, 2];

/** What a player does in one step of its client's clock. x and y are the goal or the direction, and 0 for a stop. */
export interface Input extends Point {
  readonly step: number;
  readonly action: (typeof ACTIONS)[number];
}

/** What moves the entity in the next tick: nothing, its route, one step of steering, or steering until further notice. */
export type Drive =
  | { readonly kind: 'rest' }
  | { readonly kind: 'walk'; readonly startDistance: number; readonly ticks: number }
  | { readonly kind: 'step' | 'steer'; readonly x: number; readonly y: number };

/** The player's own entity, `elapsed` ticks after the server took the input of the step `input`. */
export interface SelfReport extends Point {
  readonly input: number;
  readonly elapsed: number;
  readonly speed: number;
  /** `allowMove` rejected this tick's step. */
  readonly isRejected: boolean;
  /** Inputs wait for longer than they need to. */
  readonly hasBacklog: boolean;
  readonly drive: Drive;
}

/** How the server moves the player's entity. */
export interface UnitRules {
  readonly canSteer: boolean;
  readonly routes: Omit<RouteOptions, 'profile' | 'heightAt'>;
  readonly profile?: ProfileOptions;
}

export interface GridShape {
  readonly width: number;
  readonly height: number;
  readonly diagonals: Diagonals;
  readonly diagonalCost: number;
}

export type PredictionRecord =
  | { type: 'noPrediction' }
  | ({ type: 'grid' } & GridShape)
  | ({ type: 'chunk' } & Chunk)
  | { type: 'rules'; rules: UnitRules }
  | ({ type: 'self' } & SelfReport);

export const PREDICTION_RECORD_TYPES = ['noPrediction', 'grid', 'chunk', 'rules', 'self'] as const;

export function isPredictionRecord(record: { type: string }): record is PredictionRecord {
  return (PREDICTION_RECORD_TYPES as readonly string[]).includes(record.type);
}

export function writeInput(writer: Writer, { step, action, x, y }: Input): void {
  writer.uint(step).uint(ACTIONS.indexOf(action)).number(x).number(y);
}

export function readInput(reader: Reader): Input {
  return { step: reader.uint(), action: reader.choice(ACTIONS), x: reader.number(), y: reader.number() };
}

function writeSelf(writer: Writer, { input, elapsed, x, y, speed, isRejected, hasBacklog, drive }: SelfReport): void {
  writer.uint(input).uint(elapsed).number(x).number(y).number(speed);
  writer.uint((isRejected ? REJECTED : 0) | (hasBacklog ? BACKLOG : 0)).uint(DRIVES.indexOf(drive.kind));
  if (drive.kind === 'walk') writer.number(drive.startDistance).uint(drive.ticks);
  else if (drive.kind !== 'rest') writer.number(drive.x).number(drive.y);
}

function readDrive(reader: Reader): Drive {
  const kind = reader.choice(DRIVES);
  if (kind === 'rest') return { kind };
  if (kind === 'walk') return { kind, startDistance: reader.number(), ticks: reader.uint() };
  return { kind, x: reader.number(), y: reader.number() };
}

function readSelf(reader: Reader): SelfReport {
  const [input, elapsed] = [reader.uint(), reader.uint()];
  const [x, y, speed, flags] = [reader.number(), reader.number(), reader.number(), reader.uint()];
  const [isRejected, hasBacklog] = [(flags & REJECTED) !== 0, (flags & BACKLOG) !== 0];
  return { input, elapsed, x, y, speed, isRejected, hasBacklog, drive: readDrive(reader) };
}

/** The grid checks the options when they are used. */
function readRules(reader: Reader): UnitRules {
  const rules = reader.json() as UnitRules | undefined;
  if (typeof rules?.routes !== 'object') throw new MalformedMessage('the rules of a unit have no routes');
  return rules;
}

/** All of a record but its code. */
export function writePredictionParts(writer: Writer, record: PredictionRecord): void {
  if (record.type === 'self') writeSelf(writer, record);
  else if (record.type === 'chunk') writeChunkParts(writer, record);
  else if (record.type === 'rules') writer.text(JSON.stringify(record.rules));
  else if (record.type === 'grid') {
    writer.uint(record.width).uint(record.height).uint(DIAGONALS.indexOf(record.diagonals)).number(record.diagonalCost);
  }
}

export function readPredictionParts(reader: Reader, type: PredictionRecord['type']): PredictionRecord {
  switch (type) {
    case 'noPrediction':
      return { type };
    case 'grid': {
      const [width, height] = [reader.uint(), reader.uint()];
      return { type, width, height, diagonals: reader.choice(DIAGONALS), diagonalCost: reader.number() };
    }
    case 'chunk':
      return { type, ...readChunkParts(reader) };
    case 'rules':
      return { type, rules: readRules(reader) };
    case 'self':
      return { type, ...readSelf(reader) };
  }
}
