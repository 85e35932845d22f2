// A gid names a tile among all of a map's tilesets. Its top four bits are flags.

import { describe, isUint32 } from '../../../common/check.ts';
import { decompress } from './decompress.ts';
import { messageOf } from './error.ts';
import type { Fields } from './fields.ts';

export const FLIP_X = 0x8000_0000;
export const FLIP_Y = 0x4000_0000;
export const FLIP_DIAGONAL = 0x2000_0000;
export const TURN_120 = 0x1000_0000;
export const GID_MASK = 0x0fff_ffff;

export const MIN_INT32 = -(2 ** 31);

/** Some exporters write flipped gids as signed numbers. */
export function toGid(owner: Fields, value: unknown): number {
  const gid = typeof value === 'string' && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value;
  if (isUint32(gid)) return gid;
  if (typeof gid === 'number' && Number.isInteger(gid) && gid < 0 && gid >= MIN_INT32) return gid >>> 0;
  throw owner.error(
    `a gid must be a 32-bit integer, got ${describe(typeof value === 'string' ? value.trim() : value)}`,
  );
}

function fromList(container: Fields, values: readonly unknown[], count: number): Uint32Array {
  if (values.length !== count)
    throw container.error(`the data has ${values.length} tiles, but width × height is ${count}`);
  const gids = new Uint32Array(count);
  for (let index = 0; index < count; index++) gids[index] = toGid(container, values[index]);
  return gids;
}

function splitCsv(text: string): string[] {
  const values = text.split(',');
  if (values.at(-1)?.trim() === '') values.pop();
  return values;
}

function decodeBase64(container: Fields): Uint8Array {
  const text = container.string('data');
  let binary: string;
  try {
    binary = atob(text);
  } catch (cause) {
    throw container.error('the data is not valid base64', cause);
  }
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

function fromBase64(layer: Fields, container: Fields, count: number): Uint32Array {
  const size = count * Uint32Array.BYTES_PER_ELEMENT;
  let bytes = decodeBase64(container);
  const compression = layer.choice('compression', ['none', 'zlib', 'gzip', 'zstd']);
  try {
    if (compression !== 'none') bytes = decompress(compression, bytes, size);
  } catch (cause) {
    throw container.error(`the ${compression} data is broken: ${messageOf(cause)}`, cause);
  }
  if (bytes.length !== size)
    throw container.error(`the data has ${bytes.length} bytes, but ${count} tiles take ${size}`);
  // WebAssembly hosts are little-endian in practice, as the file is.
  return new Uint32Array(bytes.buffer, 0, count);
}

/** The `count` gids of `container`, which is `layer` or one of its chunks. */
export function readGids(layer: Fields, container: Fields, count: number): Uint32Array {
  const encoding = layer.choice('encoding', ['csv', 'base64']);
  if (Array.isArray(container.raw.data)) return fromList(container, container.raw.data, count);
  return encoding === 'csv'
    ? fromList(container, splitCsv(container.string('data')), count)
    : fromBase64(layer, container, count);
}
