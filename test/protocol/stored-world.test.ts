import { expect, it } from 'vitest';
import { Route } from 'wayfield';
import { PROTOCOL_VERSION, WORLD_FRAME_ID } from 'wayfield/server';
import * as batch from '../../src/protocol/world/batch.ts';
import { Writer } from '../../src/protocol/world/bytes.ts';
import { COMMAND_TYPES, decodeCommand, encodeCommand } from '../../src/protocol/world/commands.ts';
import { writeMotion } from '../../src/protocol/world/motion.ts';
import { isPredictionRecord, type PredictionRecord } from '../../src/protocol/world/prediction.ts';
import { hex, readSample } from './samples.ts';

const { frameId, tick, ...original } = readSample(`world-v${PROTOCOL_VERSION}`);
const added = ['world-v1-r1', 'world-v2', 'world-v2-r3'].map(readSample);
const commands = [...original.commands, ...added.flatMap(({ commands }) => commands)];
const records = [...original.records, ...added.flatMap(({ records }) => records)];

const jsonOf = (value: unknown) => JSON.stringify(value) ?? '';

/** In a sample, a field that is a key alone has no value. */
function revive({ motion, fields, ...rest }) {
  return {
    ...rest,
    motion: motion?.route ? { ...motion, route: Route.fromJSON(motion.route) } : motion,
    fields: fields?.map(([key, value]) => [key, value]),
  };
}

function write({ type, id, motion, fields, ...rest }) {
  const writer = new Writer();
  if (type === 'close') batch.writeClose(writer, rest.reason);
  else if (type === 'welcome') batch.writeWelcome(writer, id, rest.tickRate, rest.token);
  else if (type === 'chat') batch.writeChat(writer, id, rest.scope, rest.text);
  else if (type === 'message') batch.writeMessage(writer, rest.name, jsonOf(rest.data));
  else if (type === 'noRoute') batch.writeNoRoute(writer, rest.status);
  else if (type === 'sequence') batch.writeSequence(writer, rest.stream, rest.next);
  else if (type === 'chatSequence') batch.writeChatSequence(writer, rest.stream, rest.next);
  else if (type === 'chatDropped') batch.writeChatDropped(writer, rest.reason, rest.scope, rest.text);
  else if (type === 'step') batch.writeStep(writer, id, rest.x, rest.y);
  else if (type === 'stride') batch.writeStride(writer, id, rest.x, rest.y);
  else if (type === 'rest') batch.writeRest(writer, id, rest);
  else if (type === 'face') batch.writeFace(writer, id, rest);
  else if (type === 'event') batch.writeEvent(writer, id, rest.name, jsonOf(rest.data));
  else if (type === 'privateState') batch.writePrivateHead(writer);
  else if (type === 'privateChat') batch.writePrivateChat(writer, id, rest.text);
  else if (type === 'zone') batch.writeZone(writer, rest.name);
  else if (isPredictionRecord({ type })) batch.writePrediction(writer, { type, ...rest } as PredictionRecord);
  else batch.writeHead(writer, type, id);
  if (motion) writeMotion(writer, motion);
  if (fields) batch.writeFields(writer, new Map(fields.map(([key, value]) => [key, jsonOf(value)])));
  return writer.take();
}

it('has a sample of every command and record', () => {
  const typesOf = (samples) => new Set(samples.map(({ means }) => means.type));
  expect(typesOf(commands)).toEqual(new Set(COMMAND_TYPES));
  expect(typesOf(records)).toEqual(new Set([...batch.RECORD_TYPES, 'step']));
  expect(frameId).toBe(WORLD_FRAME_ID);
});

it.each(commands)('reads and writes the command $bytes', ({ bytes, means }) => {
  expect(decodeCommand(hex(bytes))).toEqual(means);
  expect(encodeCommand({ ...means, data: jsonOf(means.data) })).toEqual(hex(bytes));
});

it.each(records)('reads and writes the record $bytes', ({ bytes, means }) => {
  const decoded = batch.decodeBatch(hex(tick.bytes, bytes));
  expect(decoded).toEqual({ tick: tick.means, records: [revive(means)] });
  // A route's points are private, so equality does not see them.
  expect(decoded.records[0].motion?.route?.toJSON()).toEqual(means.motion?.route);
  expect(write(revive(means))).toEqual(hex(bytes));
});

it('reads them all as one batch', () => {
  const decoded = batch.decodeBatch(hex(tick.bytes, ...records.map(({ bytes }) => bytes)));
  expect(decoded.records).toEqual(records.map(({ means }) => revive(means)));
});
