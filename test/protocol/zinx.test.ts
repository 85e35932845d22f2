import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { encodeFrame, zinxMessages } from 'wayfield/server';
import { DATA, readData } from '../support/data.ts';
import { forAll } from '../support/property.ts';

const { BroadCast, Position, SyncPid, SyncPlayers, Talk } = zinxMessages;
const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');
const bytes = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const ORIGIN = { x: 0, y: 0, z: 0, v: 0 };

const int32 = fc.integer();
const text = fc.string({ unit: 'binary', maxLength: 200, size: 'medium' });
const position = fc.record({ x: fc.float(), y: fc.float(), z: fc.float(), v: fc.float() });
const MESSAGES = fc.oneof(
  fc.tuple(fc.constant(SyncPid), fc.record({ pid: int32 })),
  fc.tuple(fc.constant(Talk), fc.record({ content: text })),
  fc.tuple(fc.constant(Position), position),
  fc.tuple(fc.constant(BroadCast), fc.record({ pid: int32, tp: int32, content: text })),
  fc.tuple(fc.constant(BroadCast), fc.record({ pid: int32, tp: int32, p: position })),
  fc.tuple(fc.constant(BroadCast), fc.record({ pid: int32, tp: int32, actionData: int32 })),
  fc.tuple(fc.constant(SyncPlayers), fc.record({ ps: fc.array(fc.record({ pid: int32, p: position })) })),
);

describe.skipIf(!DATA)('against the recordings', () => {
  it('every vector encodes byte for byte in both framings, and decodes', () => {
    const vectors = JSON.parse(readData('zinx', 'vectors.json'));
    expect(vectors.length).toBeGreaterThan(10);
    for (const { msgId, type, value, body, ltvLittle, tlvBig } of vectors) {
      const encoded = zinxMessages[type].encode(value);
      expect(hex(encodeFrame('length-first', msgId, encoded))).toBe(ltvLittle);
      expect(hex(encodeFrame('id-first', msgId, encoded))).toBe(tlvBig);
      const decoded = zinxMessages[type].decode(bytes(body));
      expect(decoded).toMatchObject(value);
      expect(hex(zinxMessages[type].encode(decoded))).toBe(body);
    }
  });
});

it('leaves out zeros, but not negative zero or an empty member of a oneof', () => {
  expect(hex(Position.encode({ ...ORIGIN, y: -0, z: 1e-60, v: 2 }))).toBe('15000000802500000040');
  expect(hex(BroadCast.encode({ pid: 0, content: '' }))).toBe('1a00');
  expect(hex(BroadCast.encode({ p: ORIGIN }))).toBe('2200');
  expect(hex(BroadCast.encode({ actionData: 0 }))).toBe('2800');
  expect(hex(SyncPid.encode({ pid: -2 }))).toBe('08feffffffffffffffff01');
});

it('any message survives encoding and decoding', () => {
  forAll(MESSAGES, 500, ([codec, message]) => expect(codec.decode(codec.encode(message))).toEqual(message));
});

it.each([
  ['unknown fields of each type', Talk, '1001 190000000000000000 2201ff 2d00000000 0a0161', { content: 'a' }],
  ['a known field of another type as unknown', Position, '0801', ORIGIN],
  ['a leading byte order mark as text', Talk, '0a04efbbbf61', { content: '\ufeffa' }],
  ['the last of a repeated scalar', SyncPid, '0801 0802', { pid: 2 }],
  ['the last member of a oneof', BroadCast, '1a0161 2807', { pid: 0, tp: 0, actionData: 7 }],
  [
    'a message in two parts',
    BroadCast,
    '22050d0000803f 22051d00000040',
    { pid: 0, tp: 0, p: { ...ORIGIN, x: 1, z: 2 } },
  ],
])('reads %s', (_, codec, body, expected) => expect(codec.decode(bytes(body))).toStrictEqual(expected));

it.each([
  ['a cut float', Position, '0d0000'],
  ['a cut varint', SyncPid, '0880'],
  ['a tag alone', SyncPid, '08'],
  ['a cut unknown field', Talk, '190000'],
  ['cut text', Talk, '0a056162'],
  ['a length of 2⁶³', Talk, '0a80808080808080808001'],
  ['a varint of eleven bytes', Talk, '108080808080808080808001'],
  ['field 0', Talk, '0000'],
  ['wire type 7', Talk, '17'],
  ['bytes that are not UTF-8', Talk, '0a01ff'],
  ['an encoded surrogate', Talk, '0a03eda080'],
  ['a field that runs out of its inner message', BroadCast, '22020d00 08011001'],
])('rejects %s', (_, codec, body) => expect(codec.decode(bytes(body))).toBeUndefined());

it('damaged bytes are rejected or read as a sound message, and what lies beside them is never read', () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 });
  const outcomes = new Set<boolean>();
  forAll(fc.tuple(MESSAGES, edits, fc.nat(6)), 2000, ([[codec, message], edits, cut]) => {
    const whole = codec.encode(message);
    for (const [at, byte] of edits) whole[at % whole.length] = byte;
    const body = whole.subarray(0, Math.max(whole.length - cut, 0));
    const decoded = codec.decode(body);
    outcomes.add(decoded === undefined);
    expect(codec.decode(body.slice())).toEqual(decoded);
    if (decoded) expect(codec.decode(codec.encode(decoded))).toEqual(decoded);
  });
  expect(outcomes.size).toBe(2);
});

it.each([
  [() => SyncPid.encode({ pid: 2 ** 31 }), 'SyncPid.encode: pid must be an integer from -2147483648 to 2147483647'],
  [() => Talk.encode({ content: 5 }), 'Talk.encode: content must be a string, got 5'],
  [() => BroadCast.encode({ p: { x: '1' } }), 'BroadCast.encode: x must be a number, got "1"'],
  [() => BroadCast.encode({ content: '', actionData: 1 }), 'actionData must be left out when content is given, got 1'],
  [() => SyncPlayers.encode({ ps: [null] }), 'SyncPlayers.encode: ps must be an object, got null'],
  [() => Position.decode('0d'), 'Position.decode: body must be a Uint8Array, got "0d"'],
])('rejects bad input: %#', (call, message) => expect(call).toThrow(message));
