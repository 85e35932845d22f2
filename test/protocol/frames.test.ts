import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { encodeFrame, FrameReader, type Framing } from 'wayfield/server';
import { forAll } from '../support/property.ts';

const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');
const cuts = fc.array(fc.nat(40), { minLength: 1 }).map((sizes) => [...sizes, 1]);

/** Reads a whole stream at once, in a way too simple to be wrong. */
function twin(framing: Framing, stream: Buffer, limit: number) {
  const frames: [number, string][] = [];
  for (let at = 0; at + 8 <= stream.length; ) {
    const [length, id] =
      framing === 'length-first'
        ? [stream.readUInt32LE(at), stream.readUInt32LE(at + 4)]
        : [stream.readUInt32BE(at + 4), stream.readUInt32BE(at)];
    if (length > limit) return { frames, isRefused: true };
    at += 8 + length;
    if (at <= stream.length) frames.push([id, hex(stream.subarray(at - length, at))]);
  }
  return { frames, isRefused: false };
}

function readInPieces(framing: Framing, stream: Buffer, limit: number, sizes: number[]) {
  const reader = new FrameReader(framing, limit);
  const kept: [number, Uint8Array][] = [];
  let isRefused = false;
  try {
    for (let at = 0, turn = 0; at < stream.length; turn++) {
      const end = at + sizes[turn % sizes.length];
      reader.push(stream.subarray(at, end), (id, body) => kept.push([id, body]));
      at = end;
    }
  } catch (error) {
    expect(String(error)).toMatch(/^RangeError: FrameReader.push: a frame's body must be at most/);
    isRefused = true;
  }
  // Bodies are looked at only now, so a buffer that was reused would show.
  return { frames: kept.map(([id, body]) => [id, hex(body)]), isRefused };
}

it('lays out both headers', () => {
  const body = Uint8Array.of(0xaa, 0xbb);
  expect(hex(encodeFrame('length-first', 0xf1020304, body))).toBe('02000000040302f1aabb');
  expect(hex(encodeFrame('id-first', 0xf1020304, body))).toBe('f102030400000002aabb');
});

describe.each(['length-first', 'id-first'] as const)('%s', (framing) => {
  const frame = (id: number, length = 0) => encodeFrame(framing, id, new Uint8Array(length));

  it('frames come out as they went in, however the stream is cut', () => {
    const frames = fc.array(fc.tuple(fc.nat(2 ** 32 - 1), fc.uint8Array({ maxLength: 300, size: 'medium' })));
    forAll(fc.tuple(frames, cuts), 200, ([frames, sizes]) => {
      const stream = Buffer.concat(frames.map(([id, body]) => encodeFrame(framing, id, body)));
      const expected = frames.map(([id, body]) => [id, hex(body)]);
      expect(readInPieces(framing, stream, 300, sizes)).toEqual({ frames: expected, isRefused: false });
    });
  });

  it('any bytes at all are read as the twin reads them', () => {
    const byte = fc.oneof({ arbitrary: fc.constant(0), weight: 12 }, fc.nat(12), fc.nat(255));
    forAll(
      fc.tuple(fc.array(byte, { maxLength: 120, size: 'max' }), cuts, fc.nat(20)),
      500,
      ([bytes, sizes, limit]) => {
        const stream = Buffer.from(bytes);
        expect(readInPieces(framing, stream, limit, sizes)).toEqual(twin(framing, stream, limit));
      },
    );
  });

  it('an oversized frame is rejected with the last byte of its header, and for good', () => {
    const reader = new FrameReader(framing, 10);
    const ids: number[] = [];
    const push = (chunk: Uint8Array) => reader.push(chunk, (id) => ids.push(id));
    push(Buffer.concat([frame(1, 10), frame(2, 11).subarray(0, 7)]));
    expect(() => push(frame(2, 11).subarray(7, 8))).toThrow('at most 10 bytes, got 11');
    expect(() => push(frame(3))).toThrow('at most 10 bytes, got 11');
    expect(ids).toEqual([1]);
  });

  it('a callback that throws or pushes loses no frame and changes no order', () => {
    const reader = new FrameReader(framing, 10);
    const ids: number[] = [];
    const onFrame = (id: number) => {
      ids.push(id);
      if (id === 1) throw new Error('mine');
      if (id === 2) reader.push(frame(5), onFrame);
    };
    expect(() => reader.push(Buffer.concat([frame(1), frame(2), frame(3)]), onFrame)).toThrow('mine');
    reader.push(frame(4), onFrame);
    expect(ids).toEqual([1, 2, 3, 4, 5]);
  });
});

it('a body that trickles in is copied a bounded number of times', () => {
  const frame = encodeFrame('id-first', 1, new Uint8Array(20_000));
  const { set } = Uint8Array.prototype;
  let copied = 0;
  let length = 0;
  Uint8Array.prototype.set = function (source, offset) {
    copied += source.length;
    set.call(this, source, offset);
  };
  try {
    const reader = new FrameReader('id-first', Infinity);
    for (const byte of frame) reader.push(Uint8Array.of(byte), (_, body) => (length += body.length));
  } finally {
    delete Uint8Array.prototype.set;
  }
  expect(length).toBe(20_000);
  expect(copied).toBeGreaterThanOrEqual(frame.length);
  expect(copied).toBeLessThan(4 * frame.length);
});

it('takes bytes from another realm', () => {
  expect(hex(encodeFrame('id-first', 1, runInNewContext('Uint8Array.of(7)')))).toBe('000000010000000107');
});

it.each([
  [() => encodeFrame('ltv', 1, new Uint8Array()), `encodeFrame: framing must be one of 'length-first', 'id-first'`],
  [() => encodeFrame('id-first', -1, new Uint8Array()), 'id must be an integer from 0 to 4294967295, got -1'],
  [() => encodeFrame('id-first', 1, 'hi'), 'encodeFrame: body must be a Uint8Array, got "hi"'],
  [() => encodeFrame('id-first', 1, new Uint16Array()), 'body must be a Uint8Array, got [object Uint16Array]'],
  [() => new FrameReader('id-first'), 'new FrameReader: maxBodyBytes must be an integer of 0 or more'],
  [() => new FrameReader('id-first', 1).push(new ArrayBuffer(1), () => {}), 'push: chunk must be a Uint8Array'],
  [() => new FrameReader('id-first', 1).push(new Uint8Array()), 'push: onFrame must be a function, got undefined'],
])('rejects bad input: %#', (call, message) => expect(call).toThrow(message));
