import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PathGrid } from 'wayfield';
import { WorldClient } from 'wayfield/client';
import { World } from 'wayfield/server';
import { decodeBatch } from '../../src/protocol/world/batch.ts';
import { MalformedMessage, Reader, Writer } from '../../src/protocol/world/bytes.ts';
import { decodeCommand, encodeCommand } from '../../src/protocol/world/commands.ts';
import { readPair, writePair } from '../../src/protocol/world/steps.ts';
import { forAll } from '../support/property.ts';
import { hex, readSample } from './samples.ts';

const sample = readSample('world-v1');
const added = readSample('world-v1-r1');
const format2 = readSample('world-v2');
const COMMANDS = [...sample.commands, ...added.commands, ...format2.commands].map(({ bytes }) => hex(bytes));
const BATCH = hex(sample.tick.bytes, ...[...sample.records, ...added.records].map(({ bytes }) => bytes));
const BATCH_2 = hex(sample.tick.bytes, ...format2.records.map(({ bytes }) => bytes));

it('JSON whose number overflows to infinity is malformed', () => {
  expect(() => decodeCommand(encodeCommand({ type: 'message', name: 'buy', data: '{"count":[-1e999]}' }))).toThrow(
    MalformedMessage,
  );
});

it('writers append each other exactly, at every length and offset', () => {
  const source = Uint8Array.from({ length: 600 }, (_, index) => (index % 255) + 1);
  for (let length = 0; length <= source.length; length++) {
    const part = new Writer().raw(source.subarray(0, length));
    const thrice = new Writer().append(part).append(part).append(part).take();
    expect(Buffer.compare(thrice, Buffer.concat(Array(3).fill(part.take())))).toBe(0);
  }
});

it('every integer, number and text comes back exactly', () => {
  const numbers = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.float({ noNaN: true, noDefaultInfinity: true }),
    fc.integer().map((value) => value / 2048),
  );
  forAll(
    fc.tuple(fc.nat(2 ** 31 - 1), numbers, fc.string({ unit: 'binary', maxLength: 200 })),
    1000,
    ([integer, number, text]) => {
      const reader = new Reader(
        new Writer()
          .uint(integer * 1000)
          .number(number)
          .text(text)
          .take(),
      );
      expect([reader.uint(), reader.number() === number, reader.text(), reader.isDone]).toEqual([
        integer * 1000,
        true,
        text,
        true,
      ]);
    },
  );
});

it('every pair comes back exactly, and small ones take a byte', () => {
  const part = fc.integer({ min: -(2 ** 14), max: 2 ** 14 - 1 });
  const small = fc.integer({ min: -4, max: 3 });
  forAll(fc.oneof(fc.tuple(part, part), fc.tuple(small, small)), 1000, ([x, y]) => {
    const writer = new Writer();
    writePair(writer, x, y);
    if (Math.max(x, y) < 4 && Math.min(x, y) >= -4) expect(writer.length).toBe(1);
    expect(readPair(new Reader(writer.take()))).toEqual({ x, y });
  });
  expect(() => readPair(new Reader(new Writer().uint(2 ** 30).take()))).toThrow(MalformedMessage);
});

describe('any bytes', () => {
  const damaged = (samples: Uint8Array[]) =>
    fc.oneof(
      fc.uint8Array({ maxLength: 40 }),
      fc
        .tuple(
          fc.constantFrom(...samples),
          fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 2, 9, 0x7f, 0x80, 0xff)), { maxLength: 4 }),
          fc.nat(6),
        )
        .map(([sample, edits, cut]) => {
          const bytes = sample.slice(0, sample.length - cut);
          for (const [index, value] of edits) bytes[index % bytes.length] = value;
          return bytes;
        }),
    );

  it('are a batch, or are rejected as malformed', () => {
    const outcomes = new Set();
    forAll(damaged([BATCH, BATCH_2]), 6000, (bytes) => {
      try {
        outcomes.add(typeof decodeBatch(bytes));
      } catch (error) {
        expect(error).toBeInstanceOf(MalformedMessage);
        outcomes.add('refused');
      }
    });
    expect(outcomes).toEqual(new Set(['object', 'refused']));
  });

  it('leave a client with finite poses, or are reported as malformed', async () => {
    // A welcome, and entity 5 at (1, 1).
    const opening = hex('01', '01 01 05 2a 00', '02 05 00 04 04 00');
    const records = format2.records.map(({ bytes }) => hex('02', bytes));
    const outcomes = new Set();
    for (const messages of fc.sample(fc.array(damaged(records), { minLength: 6 }), { numRuns: 500, seed: 1 })) {
      let receive: (bytes: Uint8Array) => void;
      const transport = async (listener) => {
        receive = listener.receive;
        return { send() {}, close() {} };
      };
      const client = new WorldClient({ transport, reconnect: false, leaves: 'drawn' });
      client.on('error', (error) => outcomes.add(error.constructor));
      client.on('event', () => outcomes.add('event'));
      const connected = client.connect();
      receive(opening);
      await connected;
      for (const bytes of [...records, ...messages]) {
        receive(bytes);
        client.update(client.lastTick);
        for (const { x, y, dx, dy } of client.entities.values()) expect(Number.isFinite(x + y + dx + dy)).toBe(true);
      }
      client.close();
    }
    expect(outcomes).toEqual(new Set(['event', MalformedMessage]));
  });

  it('leave a world without an error and its player on the map', () => {
    const world = new World({ grid: new PathGrid(8, 8), join: () => ({ x: 1, y: 1, speed: 50 }), reconnectGraceMs: 0 });
    const errors = [];
    world.on('error', (error) => errors.push(error));
    forAll(fc.array(damaged(COMMANDS), { minLength: 8 }), 400, (messages) => {
      const session = world.connect({ send: decodeBatch, close() {} });
      session.receive(messages.length % 2 ? COMMANDS[0] : hex(format2.commands[0].bytes));
      for (const bytes of messages) {
        session.receive(bytes);
        world.step();
      }
      expect(world.entities().filter(({ x, y }) => !(x >= 0 && x < 8 && y >= 0 && y < 8))).toEqual([]);
      session.close();
    });
    expect(errors).toEqual([]);
    world.dispose();
  });
});
