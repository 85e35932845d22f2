// Proto3 messages from a table of fields, on pbf. pbf trusts its input, so the checks that Go makes are made here.

import { PbfReader, PbfWriter } from 'pbf';
import { checkInteger, checkOptions, wrongType } from '../../common/check.ts';
import { checkBytes } from './frames.ts';

/** Turns one type of message into a frame's body, and back. */
export interface MessageCodec<Message> {
  /** Fields left out count as zero or empty. Throws for a field of the wrong type. A float may be NaN or infinite. */
  encode(message: Partial<Message>): Uint8Array;
  /** Undefined for bytes that are cut short or malformed, or for text that is not UTF-8. Unknown fields are skipped. */
  decode(body: Uint8Array): Message | undefined;
}

interface Field {
  name: string;
  type: 'int32' | 'float' | 'string' | Schema;
  /** A message has at most one oneof, and only messages repeat. */
  rule?: 'oneof' | 'repeated';
}

/** Field number n is at index n − 1. */
export type Schema = readonly Field[];

type Values = Record<string, unknown>;

const WireType = { varint: 0, delimited: 2, fixed32: 5 } as const;
const MAX_TAG = 2 ** 32 - 1;
const INT32_BOUND = 2 ** 31;

let utf8: { decode(bytes: Uint8Array): string } | undefined;

function wireTypeOf({ type }: Field): number {
  if (type === 'int32') return WireType.varint;
  return type === 'float' ? WireType.fixed32 : WireType.delimited;
}

function writeField(method: string, writer: PbfWriter, number: number, field: Field, value: unknown): void {
  const { name, type } = field;
  // Only its presence tells which member of a oneof is set, so it is written even when zero.
  const keepsZero = field.rule === 'oneof';
  if (type === 'int32') {
    checkInteger(method, name, value as number, -INT32_BOUND, INT32_BOUND - 1);
    if (keepsZero || value !== 0) writer.writeVarintField(number, value as number);
  } else if (type === 'float') {
    if (typeof value !== 'number') throw wrongType(method, name, 'a number', value);
    if (keepsZero || !Object.is(Math.fround(value), 0)) writer.writeFloatField(number, value);
  } else if (type === 'string') {
    if (typeof value !== 'string') throw wrongType(method, name, 'a string', value);
    if (keepsZero || value !== '') writer.writeStringField(number, value);
  } else {
    checkOptions(method, value, name);
    writer.writeMessage(number, (inner: Values) => writeMessage(method, writer, type, inner), value as Values);
  }
}

function writeMessage(method: string, writer: PbfWriter, schema: Schema, message: Values): void {
  let chosen: string | undefined;
  schema.forEach((field, index) => {
    const value = message[field.name];
    if (value === undefined) return;
    if (field.rule === 'oneof') {
      if (chosen) throw wrongType(method, field.name, `left out when ${chosen} is given`, value);
      chosen = field.name;
    }
    if (field.rule !== 'repeated') writeField(method, writer, index + 1, field, value);
    else if (Array.isArray(value)) for (const item of value) writeField(method, writer, index + 1, field, item);
    else throw wrongType(method, field.name, 'an array', value);
  });
}

function emptyMessage(schema: Schema): Values {
  const message: Values = {};
  for (const { name, type, rule } of schema) {
    if (rule === 'repeated') message[name] = [];
    else if (rule !== 'oneof' && typeof type === 'string') message[name] = type === 'string' ? '' : 0;
  }
  return message;
}

function readValue(reader: PbfReader, type: Field['type'], previous: unknown): unknown {
  if (type === 'int32') return reader.readVarint(true) | 0;
  if (type === 'float') return reader.readFloat();
  if (type === 'string') {
    // pbf's own decoding replaces bad bytes, and drops a leading U+FEFF.
    utf8 ??= new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
    return utf8.decode(reader.readBytes());
  }
  // A message that comes twice is merged.
  return readMessage(reader.readBytes(), type, (previous as Values | undefined) ?? emptyMessage(type));
}

function readMessage(bytes: Uint8Array, schema: Schema, message: Values): Values {
  const reader = new PbfReader(bytes);
  while (reader.pos < bytes.length) {
    const tag = reader.readVarint();
    if (tag > MAX_TAG || tag >>> 3 === 0) throw new RangeError('a field number is out of range');
    const field: Field | undefined = schema[(tag >>> 3) - 1];
    if (!field || wireTypeOf(field) !== (tag & 7)) {
      // pbf would skip a varint of any length.
      if ((tag & 7) === WireType.varint) reader.readVarint();
      else reader.skip(tag);
    } else if (field.rule === 'repeated') {
      (message[field.name] as unknown[]).push(readValue(reader, field.type, undefined));
    } else {
      const value = readValue(reader, field.type, message[field.name]);
      if (field.rule === 'oneof') for (const { name, rule } of schema) if (rule === 'oneof') delete message[name];
      message[field.name] = value;
    }
  }
  if (reader.pos > bytes.length) throw new RangeError('a field runs past the end of its message');
  return message;
}

export function codecOf<Message>(name: string, schema: Schema): MessageCodec<Message> {
  const [encodeMethod, decodeMethod] = [`${name}.encode`, `${name}.decode`];
  return {
    encode(message) {
      checkOptions(encodeMethod, message, 'message');
      const writer = new PbfWriter();
      writeMessage(encodeMethod, writer, schema, message);
      return writer.finish();
    },
    decode(body) {
      checkBytes(decodeMethod, 'body', body);
      try {
        return readMessage(body, schema, emptyMessage(schema)) as Message;
      } catch {
        return undefined;
      }
    },
  };
}
