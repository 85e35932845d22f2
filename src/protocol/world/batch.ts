// What the server sends: a tick, and then the records of all that a client should learn of it.

import { type PathStatus, STATUSES } from '../../../bindings/path/types.ts';
import type { Point } from '../../../bindings/types.ts';
import { MalformedMessage, Reader, Writer } from './bytes.ts';
import { CHAT_SCOPES, type ChatScope, PROTOCOL_VERSION } from './commands.ts';
import { type Motion, readMotion } from './motion.ts';
import {
  PREDICTION_RECORD_TYPES,
  type PredictionRecord,
  readPredictionParts,
  writePredictionParts,
} from './prediction.ts';
import { readPair, writePair } from './steps.ts';

/** Keys with their values. In a change, undefined deletes the key. */
export type Fields = [key: string, value: unknown][];

/** Why a client's chat was not passed on: its length, its sender's rate, `filterChat`, or the world's chat budget. */
export type ChatDropReason = 'too-long' | 'too-fast' | 'filtered' | 'busy';
const CHAT_DROP_REASONS: readonly ChatDropReason[] = ['too-long', 'too-fast', 'filtered', 'busy'];

export type BatchRecord =
  | PredictionRecord
  | { type: 'close'; reason: string }
  | { type: 'welcome'; id: number; tickRate: number; token: string }
  | { type: 'enter'; id: number; motion: Motion; fields: Fields }
  | { type: 'leave'; id: number }
  | { type: 'move' | 'teleport'; id: number; motion: Motion }
  | { type: 'state'; id: number; fields: Fields }
  | { type: 'chat'; id: number; scope: ChatScope; text: string }
  | { type: 'message'; name: string; data: unknown }
  | { type: 'noRoute'; status: PathStatus }
  | { type: 'zone'; name: string }
  | { type: 'sequence'; stream: number; next: number }
  | { type: 'chatSequence'; stream: number; next: number }
  | { type: 'chatDropped'; reason: ChatDropReason; scope: ChatScope; text: string }
  | { type: 'step' | 'stride' | 'rest' | 'face'; id: number; x: number; y: number }
  | { type: 'event'; id: number; name: string; data: unknown }
  | { type: 'privateState'; fields: Fields }
  | { type: 'privateChat'; id: number; text: string };

/** By their code on the wire. */
export const RECORD_TYPES = [
  'close',
  'welcome',
  'enter',
  'leave',
  'move',
  'teleport',
  'state',
  'chat',
  'message',
  'noRoute',
  'sequence',
  'chatDropped',
  'stride',
  'rest',
  'face',
  'event',
  'privateState',
  'privateChat',
  'zone',
  ...PREDICTION_RECORD_TYPES,
  'chatSequence',
] as const;

type Codes = Readonly<Record<(typeof RECORD_TYPES)[number], number>>;
const CODES = /* @__PURE__ */ Object.fromEntries(RECORD_TYPES.map((type, code) => [type, code])) as Codes;

/** A step is the commonest record, so its code and its entity's id share a uint: this plus the id. */
const FIRST_STEP_CODE = 64;

/** In a chat, the id of the server itself. No entity has it. */
export const NOBODY = 0;

/** Starts a record about an entity. The caller adds its motion, its fields, or both. */
export function writeHead(writer: Writer, type: 'enter' | 'leave' | 'move' | 'teleport' | 'state', id: number): Writer {
  return writer.uint(CODES[type]).uint(id);
}

/** The values are JSON texts, or '' to delete the key. */
export function writeFields(writer: Writer, fields: ReadonlyMap<string, string>): void {
  writer.uint(fields.size);
  for (const [key, json] of fields) writer.text(key).text(json);
}

export function writeClose(writer: Writer, reason: string): void {
  writer.uint(CODES.close).text(reason);
}

export function writeWelcome(writer: Writer, id: number, tickRate: number, token: string): void {
  writer.uint(CODES.welcome).uint(PROTOCOL_VERSION).uint(id).number(tickRate).text(token);
}

export function writeZone(writer: Writer, name: string): void {
  writer.uint(CODES.zone).text(name);
}

export function writeChat(writer: Writer, id: number, scope: ChatScope, text: string): void {
  writer.uint(CODES.chat).uint(id).uint(CHAT_SCOPES.indexOf(scope)).text(text);
}

export function writeMessage(writer: Writer, name: string, json: string): void {
  writer.uint(CODES.message).text(name).text(json);
}

export function writeNoRoute(writer: Writer, status: PathStatus): void {
  writer.uint(CODES.noRoute).uint(STATUSES.indexOf(status));
}

/** Numbers the messages that follow on this link, from `next`. */
export function writeSequence(writer: Writer, stream: number, next: number): void {
  writer.uint(CODES.sequence).uint(stream).uint(next);
}

/** Numbers the lines of chat that follow on this link, from `next`. */
export function writeChatSequence(writer: Writer, stream: number, next: number): void {
  writer.uint(CODES.chatSequence).uint(stream).uint(next);
}

export function writeChatDropped(writer: Writer, reason: ChatDropReason, scope: ChatScope, text: string): void {
  writer.uint(CODES.chatDropped).uint(CHAT_DROP_REASONS.indexOf(reason));
  writer.uint(CHAT_SCOPES.indexOf(scope)).text(text);
}

/** `x` and `y` are how the entity's stride changes, in lattice points. */
export function writeStep(writer: Writer, id: number, x: number, y: number): void {
  writePair(writer.uint(FIRST_STEP_CODE + id), x, y);
}

export function writeStride(writer: Writer, id: number, x: number, y: number): void {
  writePair(writer.uint(CODES.stride).uint(id), x, y);
}

export function writeRest(writer: Writer, id: number, { x, y }: Point): void {
  writer.uint(CODES.rest).uint(id).number(x).number(y);
}

/** With no direction, the entity faces the way that it moves. */
export function writeFace(writer: Writer, id: number, { x, y }: Point = { x: 0, y: 0 }): void {
  writer.uint(CODES.face).uint(id).number(x).number(y);
}

export function writeEvent(writer: Writer, id: number, name: string, json: string): void {
  writer.uint(CODES.event).uint(id).text(name).text(json);
}

/** The caller adds the fields. */
export function writePrivateHead(writer: Writer): Writer {
  return writer.uint(CODES.privateState);
}

export function writePrivateChat(writer: Writer, id: number, text: string): void {
  writer.uint(CODES.privateChat).uint(id).text(text);
}

/** Format 1 has no `privateChat` record, and shows one as a line to all. */
export function toPublicChat(record: Uint8Array): Uint8Array {
  const { id, text } = readRecord(new Reader(record)) as BatchRecord & { type: 'privateChat' };
  const writer = new Writer();
  writeChat(writer, id, 'all', text);
  return writer.take();
}

export function writePrediction(writer: Writer, record: PredictionRecord): void {
  writePredictionParts(writer.uint(CODES[record.type]), record);
}

function readFields(reader: Reader): Fields {
  return reader.list(() => [reader.text(), reader.json()]);
}

function readWelcome(reader: Reader): BatchRecord {
  const version = reader.uint();
  if (version !== PROTOCOL_VERSION)
    throw new MalformedMessage(`the protocol is version ${version}, not ${PROTOCOL_VERSION}`);
  const [id, tickRate, token] = [reader.uint(), reader.number(), reader.text()];
  if (tickRate <= 0) throw new MalformedMessage(`the tick rate is ${tickRate}`);
  return { type: 'welcome', id, tickRate, token };
}

function readRecord(reader: Reader): BatchRecord {
  const code = reader.uint();
  if (code > FIRST_STEP_CODE) {
    const { x, y } = readPair(reader);
    return { type: 'step', id: code - FIRST_STEP_CODE, x, y };
  }
  const type = reader.choice(RECORD_TYPES, code);
  switch (type) {
    case 'close':
      return { type, reason: reader.text() };
    case 'welcome':
      return readWelcome(reader);
    case 'enter':
      return { type, id: reader.uint(), motion: readMotion(reader), fields: readFields(reader) };
    case 'leave':
      return { type, id: reader.uint() };
    case 'move':
    case 'teleport':
      return { type, id: reader.uint(), motion: readMotion(reader) };
    case 'state':
      return { type, id: reader.uint(), fields: readFields(reader) };
    case 'chat':
      return { type, id: reader.uint(), scope: reader.choice(CHAT_SCOPES), text: reader.text() };
    case 'message':
      return { type, name: reader.text(), data: reader.json() };
    case 'noRoute':
      return { type, status: reader.choice(STATUSES) };
    case 'zone':
      return { type, name: reader.text() };
    case 'sequence':
    case 'chatSequence':
      return { type, stream: reader.uint(), next: reader.uint() };
    case 'chatDropped':
      return { type, reason: reader.choice(CHAT_DROP_REASONS), scope: reader.choice(CHAT_SCOPES), text: reader.text() };
    case 'stride':
      return { type, id: reader.uint(), ...readPair(reader) };
    case 'rest':
    case 'face':
      return { type, id: reader.uint(), x: reader.number(), y: reader.number() };
    case 'event':
      return { type, id: reader.uint(), name: reader.text(), data: reader.json() };
    case 'privateState':
      return { type, fields: readFields(reader) };
    case 'privateChat':
      return { type, id: reader.uint(), text: reader.text() };
    default:
      return readPredictionParts(reader, type);
  }
}

/** Reads a whole batch, or throws MalformedMessage. */
export function decodeBatch(bytes: Uint8Array): { tick: number; records: BatchRecord[] } {
  const reader = new Reader(bytes);
  const tick = reader.uint();
  const records: BatchRecord[] = [];
  while (!reader.isDone) records.push(readRecord(reader));
  return { tick, records };
}
